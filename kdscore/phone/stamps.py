"""Short stand-ins for what a screen showed. A tap is refused if its stamp is out of date."""

from collections.abc import Container
from hashlib import blake2s
from typing import TypeVar

from kdscore.entry.answers import Answer
from kdscore.entry.entry import Entry
from kdscore.entry.switches import Switch
from kdscore.formats.yaml.writer import write_game_file
from kdscore.language import tr
from kdscore.model.contestant import Contestant
from kdscore.model.errors import InputError
from kdscore.model.problem import Fix

_T = TypeVar("_T")


class StaleError(InputError):
    """A tap on a screen that no longer shows the game as it is."""

    def __init__(self, *, by_another_phone: bool = False) -> None:
        if by_another_phone:
            message = tr("Another phone has just changed this. Look again, and tap once more.")
        else:
            message = tr("The page was out of date. Look again, and tap once more.")
        super().__init__(message)


def still_there(value: _T | None) -> _T:
    """What a screen showed must still be there."""
    if not value:
        raise StaleError
    return value


def check_as_shown(shown: object, now: object) -> None:
    if shown != now:
        raise StaleError


def check_is_offered(chosen: str, offered: Container[str]) -> None:
    if chosen not in offered:
        raise StaleError


def stamp(*values: object) -> str:
    return blake2s(repr(values).encode(), digest_size=8).hexdigest()


def player_stamp(player: Contestant) -> str:
    return stamp(player.kingdom, player.points_by_hand)


def game_stamp(entry: Entry) -> str:
    return stamp(write_game_file(entry.contents.with_id("").with_begun_at("")))


def answer_stamp(chosen: Answer) -> str:
    """A guess stays the same when only its effect on the winner changes."""
    return stamp(chosen.player, chosen.changes) if isinstance(chosen, Fix) else stamp(chosen)


def switch_stamp(switch: Switch) -> str:
    return stamp(switch.name, switch.label, switch.is_on)
