"""Which game somebody who comes now expects."""

import time
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.games.folder import Listed, listed_games, read_game_file

_RECENT_FILES = 10
_EVENING_SECONDS = 6 * 60 * 60


class Offer(NamedTuple):
    file: str
    contents: GameFile


class Offers(NamedTuple):
    last: Offer | None = None  # the finished game that was played last
    unfinished: Offer | None = None


def find_offers(games: Sequence[Listed] | None = None) -> Offers:
    """From the games that were played last, however lately an older one was corrected."""
    finished = None
    unfinished = None
    possible = [each for each in games or listed_games() if not each.has_an_impossible_date]
    for game in reversed(possible[-_RECENT_FILES:]):
        contents = read_game_file(game)
        if not contents or not contents.players:
            continue
        if contents.is_finished:
            finished = finished or Offer(game.file, contents)
        else:
            unfinished = unfinished or Offer(game.file, contents)
    return Offers(finished, unfinished)


def is_this_evening(moment: float) -> bool:
    """An evening may go past midnight."""
    return time.time() - moment < _EVENING_SECONDS


def _is_dated_tonight(game: Listed) -> bool:
    today = date.today()
    return game.day in (today, today - timedelta(days=1))


def is_of_tonight(game: Listed, contents: GameFile) -> bool:
    """Whether it was played or finished this evening, or begun today and is still unfinished."""
    if game.is_imported or game.has_an_impossible_date:
        return False
    was_played = is_this_evening(game.played_at)
    if contents.is_finished:
        return was_played and _is_dated_tonight(game)
    if game.day == date.today() or contents.is_empty:
        return True
    return was_played and (_is_dated_tonight(game) or bool(game.noted_at))


def tonights_game(games: Sequence[Listed]) -> Listed | None:
    """The last of this evening's. One that has tonight's date comes before an old one."""
    own = [each for each in games if not each.is_imported]
    today = date.today()
    candidates = [each for each in own if each.day == today or is_this_evening(each.played_at)]
    candidates = candidates or own[-1:]  # seats that were set up may wait for days
    candidates.sort(key=lambda game: (_is_dated_tonight(game), game.played_at))
    for game in reversed(candidates[-_RECENT_FILES:]):
        contents = read_game_file(game)
        if contents and contents.players and is_of_tonight(game, contents):
            return game
    return None


def damaged_game(games: Sequence[Listed]) -> str:
    """A file that may be tonight's game, but cannot be read."""
    own = (each for each in games if each.file.endswith(".yaml") and not each.is_imported)
    changed = [each for each in own if is_this_evening(each.changed_at)]
    changed.sort(key=lambda game: game.changed_at)
    latest = changed[-_RECENT_FILES:]
    return next((each.file for each in reversed(latest) if not read_game_file(each)), "")
