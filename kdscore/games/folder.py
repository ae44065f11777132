"""The games folder: listing, naming, locking and deleting its games."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path

from kdscore.formats import limits
from kdscore.formats.contents import GameFile
from kdscore.formats.dates import can_be_a_games_day, read_date
from kdscore.formats.files import read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.yaml.writer import write_game_file
from kdscore.games.file_cache import MOST_CACHED_FILES, FileCache
from kdscore.games.import_record import note_a_deletion
from kdscore.games.summary import GameSummary, summary_of
from kdscore.language import tr
from kdscore.model.errors import InputError, SaveError
from kdscore.model.text import quoted
from kdscore.storage import real_path, save_file, unused_name, writing

_GAME_SUFFIXES = "bgsplay", "csv", "json", "md", "ods", "tsv", "txt", "xlsx", "xml", "yaml", "yml"
_AN_ORIGINAL = re.compile(r"\.original(-[0-9]+)?$")
_NUMBER = re.compile("[0-9]+")
_SECONDS_TO_WAIT = 10
_SECONDS_FOR_AN_IMPORT = 600


def games_folder() -> Path:
    """Return the folder in which games are saved unless a file is named. It may not exist yet."""
    from platformdirs import user_data_path  # most runs do not need it

    folder = os.environ.get("KDSCORE_HOME") or user_data_path("kdscore", appauthor=False)
    return Path(folder).expanduser()


def games_in(path: str | Path) -> list[str]:
    """Return the paths of a folder's games and logs, in the order of their names.

    A path that is given as text and is no folder is returned alone.
    """
    try:
        if not Path(path).is_dir():
            return [path] if isinstance(path, str) else []
        names = os.listdir(path)  # noqa: PTH208  (paths are slow for thousands of files)
    except OSError:
        return [str(path)]  # the caller then tries to read it, and so learns the reason
    folder = prefix_of(path)
    return [folder + name for name in sorted(filter(_is_a_games_name, names), key=_counting_order)]


def prefix_of(folder: str | Path) -> str:
    """Return the folder's path as it stands before each file name that `games_in` returns."""
    return str(Path(folder) / "_").removesuffix("_")


@lru_cache(maxsize=MOST_CACHED_FILES)
def _is_a_games_name(name: str) -> bool:
    """Return whether a file name has a game's or a log's suffix, and is not hidden or a backup."""
    stem, _, suffix = name.rpartition(".")
    is_hidden = name.startswith((".", "~$"))  # "~$" starts the lock file of an open workbook
    if not stem or is_hidden or _AN_ORIGINAL.search(stem):
        return False
    return suffix.casefold() in _GAME_SUFFIXES


@lru_cache(maxsize=MOST_CACHED_FILES)
def _counting_order(name: str) -> str:
    """Return a sort key that puts a day's first game before its NAME-2, and that before NAME-10."""
    stem, _, suffix = name.rpartition(".")
    return _NUMBER.sub(lambda number: number[0].zfill(9), f"{stem} .{suffix}")


def is_in_the_folder(file: str) -> bool:
    """Return whether a file lies directly in the games folder."""
    return real_path(str(Path(file).parent)) == real_path(str(games_folder()))


def one_writer() -> AbstractContextManager[None]:
    """Return the lock that lets only one kdscore save games at a time. It may be nested.

    Hold it from reading a game's file until that file is replaced.
    """
    return _locked("saving.lock", _SECONDS_TO_WAIT)


def one_import() -> AbstractContextManager[None]:
    """Return the lock that lets only one kdscore import at a time. A phone can still save.

    Hold it from reading the record of imports until that record is saved.
    """
    return _locked("importing.lock", _SECONDS_FOR_AN_IMPORT)


@contextmanager
def _locked(name: str, seconds: float) -> Iterator[None]:
    """Hold the lock file of this name, or raise `SaveError` after waiting so many seconds.

    The lock lies in the user's cache folder, so that no lock file lies among the games.
    """
    from filelock import FileLock, Timeout  # only what saves a game needs them
    from platformdirs import user_cache_path

    file = user_cache_path("kdscore", appauthor=False) / name
    with ExitStack() as held:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(file, is_singleton=True)
            held.enter_context(lock.acquire(seconds, 0.005))
        except Timeout:
            reason = tr("another kdscore is saving")
            raise SaveError(str(games_folder()), reason, tr("End it, or try again.")) from None
        except OSError:
            pass  # even without the lock, a save keeps a file that was changed meanwhile
        yield


def make_games_folder() -> Path:
    """Create the games folder if it is missing, and return it."""
    folder = games_folder()
    with writing(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


class NewGameFiles:
    """Names new files in the games folder by their day, numbered after that day's others."""

    def __init__(self) -> None:
        self._folder = make_games_folder()
        with writing(str(self._folder)):
            names = "\n".join(os.listdir(self._folder))  # noqa: PTH208
        self._last: dict[str, int] = {}  # the highest number of each day
        for day, number in re.findall(r"(?m)^(undated|[0-9-]{10})(?:-([0-9]+))?\.yaml$", names):
            self._last[day] = max(self._last.get(day, 0), int(number or 1))

    def name_for(self, contents: GameFile) -> str:
        """Return an unused path for a game, such as 2026-12-24-2.yaml, and count it as taken."""
        day = str(read_date(contents.date) or "undated")
        number = self._last.get(day, 0) + 1
        self._last[day] = number
        name = f"{day}-{number}.yaml" if number > 1 else f"{day}.yaml"
        return unused_name(self._folder / name)

    def save(self, contents: GameFile) -> None:
        """Write a game to a new file in the games folder."""
        with one_writer():
            save_file(self.name_for(contents), write_game_file(contents).encode())


_game_files = FileCache[GameFile](most_files=200)


def listed_games() -> list[GameSummary]:
    """Return a summary of each file in the games folder, in the order in which they were begun.

    Games that do not say when that was come first: by their date, and then by name.
    """
    return sorted(map(summary_of, games_in(games_folder())), key=_playing_order)


def _playing_order(game: GameSummary) -> tuple[datetime, date, datetime]:
    """Return a game's sort key: when it was begun, its date, and when it was last played."""
    day = game.day if game.day and can_be_a_games_day(game.day) else date.min
    return game.begun_at or datetime.min, day, game.played or datetime.min


def read_game_file(game: GameSummary) -> GameFile | None:
    """Read all of a listed game, or return None for a log or a file that cannot be read."""
    with suppress(InputError):
        return _game_files.get(game.file, lambda _: read_files([open_input(game.file)])[0])
    return None


def game_with_the_photo(fingerprint: str) -> GameSummary | None:
    """Return a saved game that holds the photo with this fingerprint, or None if none does."""
    wanted = fingerprint.encode()
    for file in reversed(games_in(games_folder())):
        with suppress(OSError), Path(file).open("rb") as stream:
            if wanted in stream.read(limits.FILE_BYTES):
                return summary_of(file)
    return None


def namesake(file: str) -> str | None:
    """Return the path of the games folder's game with this name, with or without its suffix.

    It returns None if there is none, or if a file of that name exists where it was given.
    """
    if Path(file).exists():
        return None
    for each in games_in(games_folder()):
        if file in (Path(each).name, Path(each).stem):
            return each
    return None


def checked_date(text: str) -> str:
    """Return a typed date as 2026-12-24, or raise `InputError` if it is unclear or impossible."""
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


def delete_game(file: str) -> None:
    """Delete a game's file. An imported game is noted, so that no later import brings it back."""
    game = summary_of(file)
    if game.is_imported and game.id and is_in_the_folder(file):
        note_a_deletion(games_folder(), game.id)
    try:
        Path(file).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            tr("This game cannot be deleted: {reason}.", reason=error.strerror)
        ) from None
