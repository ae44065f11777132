"""The route that takes a photo, or asks what it is for. The phone keeps it until it is taken."""

import time
from typing import Any, TypedDict

from flask import g, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.language import tr
from kdscore.phone.open_games import GoneError
from kdscore.phone.routing import table
from kdscore.phone.uploads import Upload, UsedBeforeError, take_photo

_MULTIPLE_CHOICES = 300


class _Choice(TypedDict):
    label: str
    url: str  # to which the phone sends the photo again, or nothing if it is not to be used


def photo() -> ResponseReturnValue:
    """The reply names the page of the game that the photo is in."""
    table().last_used = time.monotonic()
    upload = Upload(
        read=request.stream.read,
        address=g.address,
        player=request.args.get("player", ""),
        stamp=request.args.get("stamp", ""),
        phone=g.phone,
        tap=request.args.get("tap", ""),
        is_late="late" in request.args,
        may_be_used_twice="twice" in request.args,
    )
    try:
        take_photo(table(), upload)
    except UsedBeforeError as error:
        question = str(error)
        url = _link("player", "stamp", twice=1)
        choices = [
            _Choice(label=tr("Leave it out"), url=""),
            _Choice(label=tr("Use it again"), url=url),
        ]
    except GoneError:
        question = tr("The computer no longer has that game.")
        with table().lock:
            current = table().evening.current_game()
        url = _link("player", "twice", address=current.address, late=1)  # it replaces no kingdom
        choices = [_Choice(label=tr("Use the photo for the current game"), url=url)]
    else:
        return {"page": url_for("game.show")}
    return {"question": question, "choices": choices}, _MULTIPLE_CHOICES


def _link(*kept: str, **added: Any) -> str:
    """Return where to send the photo again, with some of what this request's address says."""
    values: dict[str, Any] = {key: request.args.get(key) for key in kept}
    return url_for("game.photo", **values | added)
