"""Stamps, which are short hashes of what a screen showed. A tap with an old stamp is refused."""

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
    """The error for a tap on a screen that does not show the game as it is."""

    def __init__(self, *, by_another_phone: bool = False) -> None:
        if by_another_phone:
            message = tr("Another phone has just changed this. Look again, and tap once more.")
        else:
            message = tr("The page was out of date. Look again, and tap once more.")
        super().__init__(message)


def still_there(value: _T | None) -> _T:
    """Return the value, or raise `StaleError` if it is None or empty.

    The value is something that the phone's screen showed, and that may have gone since.
    """
    if not value:
        raise StaleError
    return value


def check_as_shown(shown: object, now: object) -> None:
    """Raise `StaleError` if the value that the screen showed differs from the present one."""
    if shown != now:
        raise StaleError


def check_is_offered(chosen: str, offered: Container[str]) -> None:
    """Raise `StaleError` if the chosen value is not one of those on offer."""
    if chosen not in offered:
        raise StaleError


def stamp(*values: object) -> str:
    """Return a short hash of these values."""
    return blake2s(repr(values).encode(), digest_size=8).hexdigest()


def player_stamp(player: Contestant) -> str:
    """Return a short hash of a player's kingdom and score by hand."""
    return stamp(player.kingdom, player.points_by_hand)


def game_stamp(entry: Entry) -> str:
    """Return a short hash of the whole game, apart from its id and the time when it was begun."""
    return stamp(write_game_file(entry.contents.with_id("").with_begun_at("")))


def answer_stamp(chosen: Answer) -> str:
    """Return a short hash that identifies an answer to a question in a form.

    A guess at a slip keeps its hash when only its effect on the winner changes.
    """
    return stamp(chosen.player, chosen.changes) if isinstance(chosen, Fix) else stamp(chosen)


def switch_stamp(switch: Switch) -> str:
    """Return a short hash that identifies a rule's switch, and whether it is on, in a form."""
    return stamp(switch.name, switch.label, switch.is_on)
