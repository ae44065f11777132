"""The two routes of a photo: one reads it, and one puts it into its game and says where it is.

| A reply's `outcome` | The phone then |
|---|---|
| `read` | sends the next photo, or asks for all to be used |
| `not-used` | shows the notice for this photo, and goes on with the others |
| `stopped` | shows the notice for all that were chosen together |
| `unknown` | sends them all again |
| `held` | keeps them, and asks again later |
| `saved` | forgets them |
"""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, TypedDict

from flask import g, request, url_for

from kdscore.entry.one_game import SeveralGamesError
from kdscore.language import tr
from kdscore.phone.open_games import GoneError
from kdscore.phone.received import UnknownPhotoError
from kdscore.phone.routing import game_routes, shared
from kdscore.phone.uploads import Upload, UsedBeforeError, Whereabouts, read_photo, use_photos

_Reply = dict[str, Any]


class _Choice(TypedDict):
    label: str
    url: str  # to which the phone sends the photo again, or nothing if it is to be forgotten


def _photo_route(answer: Callable[[Upload], _Reply]) -> Callable[[], _Reply]:
    """Make a route that is given the request's upload, and replies to what stops all its photos."""

    @wraps(answer)
    def route() -> _Reply:
        try:
            return answer(_upload())
        except UnknownPhotoError:
            return {"outcome": "unknown"}
        except SeveralGamesError as error:
            return {"outcome": "stopped", "notice": _final_notice(error.message)}
        except GoneError:
            return {"outcome": "stopped", "notice": _question_about_a_deleted_game()}

    return route


def _upload() -> Upload:
    values = request.args
    return Upload(
        ids=values["photos"].split(","),
        address=g.address,
        phone=g.phone,
        player=values.get("player", ""),
        stamp=values.get("stamp", ""),
        is_from_the_gallery="player" not in values and "table" not in values,
        was_sent_before="again" in values,
        may_be_used_twice="twice" in values,
    )


@game_routes.post("/photo")
@_photo_route
def photo(upload: Upload) -> _Reply:
    shared().last_used = time.monotonic()
    try:
        read_photo(shared(), upload, request.stream.read)
    except UsedBeforeError as error:
        choices = [_Choice(label=tr("Leave it out"), url=""), _use_again(_link(twice=1))]
        return {"outcome": "not-used", "notice": _final_notice(str(error), choices)}
    return {"outcome": "read"}


@game_routes.post("/photo/use")
@_photo_route
def use(upload: Upload) -> _Reply:
    whereabouts = use_photos(shared(), upload)
    if whereabouts is Whereabouts.IN_NO_GAME:
        text = tr("The correction has ended without this photo.")
        choices = [_use_again(_link()), _Choice(label=tr("Throw it away"), url="")]
        return {"outcome": "stopped", "notice": _final_notice(text, choices)}
    reply: _Reply = {"outcome": "saved" if whereabouts is Whereabouts.SAVED else "held"}
    if whereabouts is Whereabouts.IN_AN_UNSAVED_GAME:
        reply["notice"] = {"text": tr("The photo is kept here until the game is saved.")}
    return reply


def _use_again(url: str) -> _Choice:
    return _Choice(label=tr("Use it again"), url=url)


def _final_notice(text: str, choices: list[_Choice] | None = None) -> _Reply:
    """Return a notice after which the phone sends the photo only if a person chooses that."""
    return {"text": text, "choices": choices, "isFinal": True}


def _question_about_a_deleted_game() -> _Reply:
    """It is not final, so that the phone asks again and its answer follows the current game."""
    with shared().lock:
        current = shared().evening.current_game()
    url = _link(address=current.address, stamp=None)  # so it replaces no kingdom
    choices = [_Choice(label=tr("Use the photo for the current game"), url=url)]
    return {"text": tr("The computer no longer has that game."), "choices": choices}


def _link(**changes: Any) -> str:
    """Return where to send this request's photos again. It lacks the secret, which may change."""
    kept = "player", "stamp", "table", "twice"
    values: dict[str, Any] = {key: request.args.get(key) for key in kept}
    return url_for("game.photo", **values | changes).removeprefix(request.script_root)
