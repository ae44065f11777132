"""The games folder: what it offers to a new game, and its list, to reopen, redate or delete."""

import re
import time
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kdscore.archive import Found, games_of, read_all, season_of
from kdscore.formats import limits
from kdscore.formats.contents import GameFile
from kdscore.formats.dates import can_be_a_games_day, read_date
from kdscore.formats.files import read_files
from kdscore.formats.inputs import open_input
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.season import Played, Season
from kdscore.model.text import quoted
from kdscore.storage import changed_at, games_folder, games_in

_RECENT_FILES = 10
_MOST_CACHED_FILES = 20_000
_EVENING_SECONDS = 6 * 60 * 60
_ID = re.compile(r'(?m)^id: "?([0-9a-f]{8,32})"?\s*$')
_DATE = re.compile(r"""(?im)^date: *["']?([^"'#\r\n]+)""")


class Listed(NamedTuple):
    """What a glance at a file shows. Reading thousands of games whole would take seconds."""

    file: str
    id: str  # empty unless it has one as kdscore writes it
    day: date | None
    has_unclaimed: bool


class Offer(NamedTuple):
    file: str
    contents: GameFile


class Offers(NamedTuple):
    last: Offer | None = None  # the finished game that was played last
    unfinished: Offer | None = None
    newest: Offer | None = None  # the later of the two


def glance_at(file: str) -> Listed:
    return _glance_at(file, changed_at(file))


@lru_cache(maxsize=_MOST_CACHED_FILES)
def _glance_at(file: str, _changed_at: float) -> Listed:
    text = ""
    with suppress(OSError), Path(file).open(encoding="utf-8-sig", errors="replace") as stream:
        text = stream.read(limits.FILE_BYTES)
    game_id = _ID.search(text)
    written = _DATE.search(text)
    day = read_date(written[1].strip()) if written else None
    return Listed(file, game_id[1] if game_id else "", day, "\nunclaimed:" in text)


def listed_games() -> list[Listed]:
    """In the order in which they were played, as in a season."""
    games = map(glance_at, games_in(games_folder()))
    return sorted(games, key=lambda game: game.day or date.min)


def find_offers() -> Offers:
    """From the games that were played last, however lately an older one was corrected."""
    finished = None
    unfinished = None
    newest = None
    for game in reversed(listed_games()[-_RECENT_FILES:]):
        try:
            (contents,) = read_files([open_input(game.file)])
        except InputError:
            continue
        if not contents.players:
            continue
        offer = Offer(game.file, contents)
        newest = newest or offer
        if contents.is_finished:
            finished = finished or offer
        else:
            unfinished = unfinished or offer
    return Offers(finished, unfinished, newest)


def is_fresh(file: str) -> bool:
    """Whether a file was changed in this same evening, which may have gone past midnight."""
    changed = changed_at(file)
    return not changed or time.time() - changed < _EVENING_SECONDS  # in doubt, it is


def is_tonights(file: str, contents: GameFile) -> bool:
    """Whether somebody who comes now would expect to find this game, and not a new one."""
    day = read_date(contents.date)
    today = date.today()
    if contents.is_finished:
        return day == today and is_fresh(file)
    if contents.is_empty or day == today:
        return True
    return day == today - timedelta(days=1) and is_fresh(file)


def namesake(file: str) -> str | None:
    """The game of this name in the games folder, if the name is no file where it was given."""
    if Path(file).exists():
        return None
    for each in games_in(games_folder()):
        if file in (Path(each).name, Path(each).stem):
            return each
    return None


def folder_games() -> list[Found]:
    return read_all(games_in(games_folder()), lambda file: _games_of(file, changed_at(file)))


def folder_season() -> Season:
    return season_of(folder_games())


def own_games(season: Season) -> list[Played]:
    """Those that have a file of their own, the newest first."""
    return [game for game in season.played if game.number is None]


@lru_cache(maxsize=_MOST_CACHED_FILES)
def _games_of(file: str, _changed_at: float) -> Found:
    return games_of(file)


def checked_date(text: str) -> str:
    """A game's new date, as it is written in its file."""
    day = read_date(text)
    if not day:
        raise InputError(
            tr("{text} is not one clear day. Write it like 2026-12-24.", text=quoted(text))
        )
    if not can_be_a_games_day(day):
        raise InputError(
            tr("No game was played on {text}. Choose a day from 2016 to today.", text=quoted(text))
        )
    return str(day)


def delete(file: str) -> None:
    try:
        Path(file).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            tr("This game cannot be deleted: {reason}.", reason=error.strerror)
        ) from None
