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
from kdscore.phone.uploads import PhotoLocation, Upload, UsedBeforeError, read_photo, use_photos

_Reply = dict[str, Any]


class _Choice(TypedDict):
    """A button on a notice about a photo."""

    label: str
    url: str  # where the phone sends the photo again, or "" if it should forget the photo


def _photo_route(answer: Callable[[Upload], _Reply]) -> Callable[[], _Reply]:
    """Turn a function of an `Upload` into a route that reads the upload from the request.

    The route turns each error that stops all the upload's photos into a reply.
    """

    @wraps(answer)
    def route() -> _Reply:
        """Return the JSON reply for the request's upload, or for the error that stopped it."""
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
    """Return the upload that the request's parameters describe."""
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
    """Read the kingdoms in the posted photo, without changing the game, and return a JSON reply.

    Its outcome is `read`, or `not-used` if a game already has this photo.
    """
    shared().last_used = time.monotonic()
    try:
        read_photo(shared(), upload, request.stream.read)
    except UsedBeforeError as error:
        choices = [_Choice(label=tr("Leave it out"), url=""), _use_again(_resend_link(twice=1))]
        return {"outcome": "not-used", "notice": _final_notice(str(error), choices)}
    return {"outcome": "read"}


@game_routes.post("/photo/use")
@_photo_route
def use(upload: Upload) -> _Reply:
    """Put photos that have been read into their game, and return a JSON reply.

    Its outcome is `saved`, `held` while they are in a draft or an unsaved game, or `stopped` if
    their draft was dropped.
    """
    whereabouts = use_photos(shared(), upload)
    if whereabouts is PhotoLocation.IN_NO_GAME:
        text = tr("The correction has ended without this photo.")
        choices = [_use_again(_resend_link()), _Choice(label=tr("Throw it away"), url="")]
        return {"outcome": "stopped", "notice": _final_notice(text, choices)}
    reply: _Reply = {"outcome": "saved" if whereabouts is PhotoLocation.SAVED else "held"}
    if whereabouts is PhotoLocation.IN_AN_UNSAVED_GAME:
        reply["notice"] = {"text": tr("The photo is kept here until the game is saved.")}
    return reply


def _use_again(url: str) -> _Choice:
    """Return the "Use it again" button, which sends the photo to this address."""
    return _Choice(label=tr("Use it again"), url=url)


def _final_notice(text: str, choices: list[_Choice] | None = None) -> _Reply:
    """Return a notice that stops the phone from sending the photo again, unless a person asks."""
    return {"text": text, "choices": choices, "isFinal": True}


def _question_about_a_deleted_game() -> _Reply:
    """Return the notice that a photo's game is gone, which offers the current game instead.

    The notice is not final, so the phone keeps asking, and the offer follows the current game.
    """
    with shared().lock:
        current = shared().evening.current_game()
    url = _resend_link(
        address=current.address, stamp=None
    )  # without a stamp it replaces no kingdom
    choices = [_Choice(label=tr("Use the photo for the current game"), url=url)]
    return {"text": tr("The computer no longer has that game."), "choices": choices}


def _resend_link(**changes: Any) -> str:
    """Return the address to which to send this request's photos again, with these changes.

    It leaves out the link's secret, which may change.
    """
    kept = "player", "stamp", "table", "twice"
    values: dict[str, Any] = {key: request.args.get(key) for key in kept}
    return url_for("game.photo", **values | changes).removeprefix(request.script_root)
