"""Where a phone was when it closed the counting. A cookie holds that, so a restart keeps it."""

from flask import Response, after_this_request, g, request

from kdscore.entry.entry import Entry
from kdscore.model.player import Player
from kdscore.phone.stamps import player_stamp, stamp
from kdscore.phone.standing import standing_of

_COOKIE = "counting"


def note_the_step(player: Player, entry: Entry, step: int) -> None:
    _set_the_cookie(f"{_whose(player)}-{_what_is_counted(player, entry)}-{step}")


def note_the_ending() -> None:
    _set_the_cookie(stamp(g.address))


def forget() -> None:
    _set_the_cookie("")


def step_reached(player: Player, entry: Entry) -> int | None:
    """Return the step at which this player's turn was closed, or 0 if its sums have changed."""
    match request.cookies.get(_COOKIE, "").split("-"):
        case [whose, counted, step] if whose == _whose(player) and step.isdecimal():
            return int(step) if counted == _what_is_counted(player, entry) else 0
    return None


def has_reached_the_ending() -> bool:
    return request.cookies.get(_COOKIE) == stamp(g.address)


def _whose(player: Player) -> str:
    return stamp(g.address, player.key)


def _what_is_counted(player: Player, entry: Entry) -> str:
    standing = standing_of(entry.player(player.name), entry)
    return stamp(
        player_stamp(player), player.preferences.counting, standing and standing.score.total
    )


def _set_the_cookie(value: str) -> None:
    """Its path lacks the link's secret, which a restart may change."""

    @after_this_request
    def with_the_cookie(response: Response) -> Response:
        response.set_cookie(_COOKIE, value, httponly=True, samesite="Lax")
        return response
