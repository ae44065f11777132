"""The route that takes a photo, or asks what it is for. The phone keeps it until it is taken."""

import time
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any, TypedDict

from flask import g, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.games.folder import Listed, listed_games
from kdscore.games.tonight import is_this_evening
from kdscore.language import tr
from kdscore.phone.open_games import GoneError, OpenGame, address_of
from kdscore.phone.routing import table
from kdscore.phone.table import LeftError
from kdscore.phone.uploads import Upload, UsedBeforeError, take_photo

_MULTIPLE_CHOICES = 300
_MOST_OTHER_GAMES = 3


class _Choice(TypedDict):
    label: str
    url: str  # to which the phone sends the photo again, or nothing if it is not to be used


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
        tap=request.args.get("tap", ""),
        is_late="late" in request.args,
        is_a_correction="correction" in request.args,
        may_be_used_twice="twice" in request.args,
    )
    try:
        take_photo(table(), upload)
    except UsedBeforeError as error:
        question = str(error)
        choices = [_Choice(label=tr("Leave it out"), url=""), _same(tr("Use it again"), twice=1)]
    except LeftError:
        question = tr("That game is over. Which game is this photo for?")
        correction = _same(tr("To correct the earlier game"), correction=1)
        choices = [*_current_games(), correction]
    except GoneError:
        question = tr("The computer no longer has that game. Which game is this photo for?")
        choices = [*_current_games(), *_other_games()]
    else:
        return {"page": url_for("game.show", address=address, earlier=1)}
    return {"question": question, "choices": choices}, _MULTIPLE_CHOICES


def _next_game() -> str:
    """Several photos may come with this answer, and only the first starts a game."""
    with table().lock:
        evening = table().evening
        current = evening.tonight()
        table().note_a_change()
        return (current if _is_being_played(current) else evening.start_another()).address


def _is_being_played(game: OpenGame) -> bool:
    """Not one of another day, whose photos are only being sorted."""
    return not game.entry.finished and not _earlier_day_of(game)


def _earlier_day_of(game: OpenGame) -> str:
    day = game.entry.contents.date
    return day if table().batch.has(game) and day != str(date.today()) else ""


def _same(label: str, **added: int) -> _Choice:
    """For the game that the photo was sent to."""
    kept = "player", "stamp", "correction", "twice", "next"
    values: dict[str, Any] = {key: request.args.get(key) for key in kept}
    values |= added
    return _Choice(label=label, url=url_for("game.photo", **values))


def _another(label: str, address: str, **added: int) -> _Choice:
    """Without a stamp, the photo replaces no kingdom there."""
    values: dict[str, Any] = {key: request.args.get(key) for key in ("player", "twice")}
    values |= added
    return _Choice(label=label, url=url_for("game.photo", address=address, late=1, **values))


def _current_games() -> list[_Choice]:
    with table().lock:
        current = table().evening.tonight()
        if _is_being_played(current):
            return [_another(tr("For the current game"), current.address)]
        label = tr("For the game that has just ended")
        if day := _earlier_day_of(current):
            label = tr("For the game of {date}", date=day)
        following = tr("For a new game today") if day else tr("For the next game")
        return [_another(following, current.address, next=1), _another(label, current.address)]


def _other_games() -> Iterator[_Choice]:
    """Those that were entered this evening. Games of one day are numbered."""
    with table().lock:
        current = table().evening.tonight()
    games = [each for each in listed_games() if _was_just_entered(each)]
    games = [each for each in games if not current.saved.is_at(each.file)]
    games = games[-_MOST_OTHER_GAMES:]
    of_a_day = Counter(each.day for each in games)
    so_far: Counter[object] = Counter()
    for game in games:
        so_far[game.day] += 1
        label = tr("For the game of {date}", date=game.day)
        if of_a_day[game.day] > 1:
            label += f" ({so_far[game.day]})"
        yield _another(label, address_of(game), correction=1)


def _was_just_entered(game: Listed) -> bool:
    return bool(game.day) and not game.is_imported and is_this_evening(game.changed_at)
