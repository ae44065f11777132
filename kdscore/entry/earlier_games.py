"""The games folder: what it offers to a new game, and its list, to reopen, redate or delete."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kdscore.archive import games_of, real_path, season_of
from kdscore.entry.entry import Entry
from kdscore.formats.contents import NO_OPTIONS, GameFile
from kdscore.formats.dates import read_date
from kdscore.formats.files import read_files
from kdscore.formats.inputs import open_input
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.season import Played, Season
from kdscore.model.text import quoted
from kdscore.storage import SavedGame, games_folder, games_in

_RECENT_FILES = 10


class Offers(NamedTuple):
    last: tuple[str, GameFile] | None = None
    unfinished: tuple[str, GameFile] | None = None


def find_offers() -> Offers:
    """From the files that were changed most recently."""
    last = unfinished = None
    for file in sorted(games_in(games_folder()), key=_changed_at)[-_RECENT_FILES:]:
        with suppress(InputError):
            (contents,) = read_files([open_input(file)])
            if contents.is_finished:
                last = file, contents
            elif contents.players:
                unfinished = file, contents
    return Offers(last, unfinished)


def namesake(file: str) -> str | None:
    """The game of this name in the games folder, if the name is no file where it was given."""
    found = (
        each for each in games_in(games_folder()) if file in (Path(each).name, Path(each).stem)
    )
    return None if Path(file).exists() else next(found, None)


def folder_season() -> Season:
    return season_of(games_in(games_folder()), lambda file: _games_of(file, _changed_at(file)))


def own_games(season: Season) -> list[Played]:
    """Those that have a file of their own, the newest first."""
    return [game for game in season.played if game.number is None]


@lru_cache(maxsize=5000)
def _games_of(file: str, _changed: int) -> list[Played]:
    return games_of(file)


def _changed_at(file: str) -> int:
    with suppress(OSError):
        return Path(file).stat().st_mtime_ns
    return 0


def is_open(file: str, saved: SavedGame) -> bool:
    return real_path(file) == real_path(saved.file)


def change_date(file: str, text: str, entry: Entry, saved: SavedGame) -> None:
    """The game may be the one that is open in `entry`."""
    if not (day := read_date(text)):
        raise InputError(
            tr("{text} is not one clear day. Write it like 2026-12-24.", text=quoted(text))
        )
    if not is_open(file, saved):
        saved = SavedGame(file, NO_OPTIONS)
        entry = Entry(saved.contents, saved.save, NO_OPTIONS)
    entry.set_date(str(day))
    entry.check_saved()


def delete(file: str) -> None:
    try:
        Path(file).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            tr("This game cannot be deleted: {reason}.", reason=error.strerror)
        ) from None
