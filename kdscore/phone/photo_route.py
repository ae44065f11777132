"""The route that takes a photo, or asks what it is for."""

import time
from typing import Any, TypedDict

from flask import g, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.language import tr
from kdscore.phone.routing import table
from kdscore.phone.table import LeftError
from kdscore.phone.uploads import Upload, take_photo

_MULTIPLE_CHOICES = 300


class _Choice(TypedDict):
    label: str
    url: str  # to which the phone sends the photo again


def photo() -> ResponseReturnValue:
    """The reply names the page of the game that the photo is in."""
    table().last_used = time.monotonic()
    address = _next_game() if "next" in request.args else g.address
    upload = Upload(
        read=request.stream.read,
        address=address,
        player=request.args.get("player", ""),
        stamp=request.args.get("stamp", ""),
        phone=g.phone,
        game_was_new="new" in request.args,
        tap=request.args.get("tap", ""),
        is_a_correction="correction" in request.args,
    )
    try:
        take_photo(table(), upload)
    except LeftError:
        question = tr("That game is over. Which game is this photo for?")
        correction = _same(tr("To correct the earlier game"), correction=1)
        choices = [*_current_games(), correction]
    else:
        return {"page": url_for("game.show", address=address, earlier=1)}
    return {"question": question, "choices": choices}, _MULTIPLE_CHOICES


def _next_game() -> str:
    """Several photos may come with this answer, and only the first starts a game."""
    with table().lock:
        evening = table().evening
        current = evening.tonight()
        table().note_a_change()
        return (current if not current.entry.finished else evening.start_another()).address


def _same(label: str, **added: int) -> _Choice:
    """For the game that the photo was sent to."""
    kept = "player", "stamp", "correction", "next"
    values: dict[str, Any] = {key: request.args.get(key) for key in kept}
    values |= added
    return _Choice(label=label, url=url_for("game.photo", **values))


def _another(label: str, address: str, **added: int) -> _Choice:
    """Without a stamp, the photo replaces no kingdom there."""
    values: dict[str, Any] = {key: request.args.get(key) for key in ("player",)}
    values |= added
    return _Choice(label=label, url=url_for("game.photo", address=address, **values))


def _current_games() -> list[_Choice]:
    with table().lock:
        current = table().evening.tonight()
        if not current.entry.finished:
            return [_another(tr("For the current game"), current.address)]
        label = tr("For the game that has just ended")
        following = tr("For the next game")
        return [_another(following, current.address, next=1), _another(label, current.address)]
