"""The step at which a phone left the counting. A cookie holds it, so it survives a restart."""

from flask import Response, after_this_request, g, request

from kdscore.entry.entry import Entry
from kdscore.model.player import Player
from kdscore.phone.stamps import player_stamp, stamp
from kdscore.phone.standing import standing_of

_COOKIE = "counting"


def note_the_step(player: Player, entry: Entry, step: int) -> None:
    """Store in the phone's cookie that it has reached this step of this player's counting."""
    _set_the_cookie(f"{_stamp_of_game_and_player(player)}-{_what_is_counted(player, entry)}-{step}")


def note_the_ending() -> None:
    """Store in the phone's cookie that it has reached the crowning of the request's game."""
    _set_the_cookie(stamp(g.address))


def forget() -> None:
    """Clear the cookie that says where the phone left the counting."""
    _set_the_cookie("")


def step_reached(player: Player, entry: Entry) -> int | None:
    """Return the step at which this phone left "Count together" for a player, from its cookie.

    Return 0 if the player's kingdom or score in the game has changed since, and None if the cookie
    is about another player or game.
    """
    match request.cookies.get(_COOKIE, "").split("-"):
        case [whose, counted, step] if (
            whose == _stamp_of_game_and_player(player) and step.isdecimal()
        ):
            return int(step) if counted == _what_is_counted(player, entry) else 0
    return None


def has_reached_the_ending() -> bool:
    """Return whether the phone's cookie says that it left this game during the crowning."""
    return request.cookies.get(_COOKIE) == stamp(g.address)


def _stamp_of_game_and_player(player: Player) -> str:
    """Return a short hash that identifies this player in the request's game."""
    return stamp(g.address, player.key)


def _what_is_counted(player: Player, entry: Entry) -> str:
    """Return a short hash of the player's kingdom, counting level and total, to detect a change."""
    standing = standing_of(entry.player(player.name), entry)
    return stamp(
        player_stamp(player), player.preferences.counting, standing and standing.score.total
    )


def _set_the_cookie(value: str) -> None:
    """Set the counting cookie to this value on the response to the current request.

    The cookie's path leaves out the link's secret, which a restart may change.
    """

    @after_this_request
    def with_the_cookie(response: Response) -> Response:
        response.set_cookie(_COOKIE, value, httponly=True, samesite="Lax")
        return response
