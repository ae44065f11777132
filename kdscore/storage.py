"""Writing files: never half a file, and never over something that the user wrote."""

import errno
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from kdscore.formats import limits
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.formats.dates import read_date
from kdscore.formats.files import is_game_file, read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.source import STDIN, Source
from kdscore.formats.yaml.writer import write_game_file
from kdscore.language import tr
from kdscore.model.errors import InputError, SaveError, SourceLocation, WriteError
from kdscore.output.png import MARK, as_png
from kdscore.output.svg import SIGNATURE

_PICTURES = "avif bmp eps gif heic heif ico jpeg jpg pdf png svg svgz tif tiff webp"
_GAME_SUFFIXES = ".bgsplay .csv .json .md .ods .tsv .txt .xlsx .xml .yaml .yml"
_DISK_FAILURES = {errno.ENOSPC, errno.EIO, errno.EFBIG, errno.EDQUOT}
_PAUSES = 0.05, 0.1, 0.2, 0.4, 0.8  # seconds between tries to replace a file


@contextmanager
def _writing(file: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = str(getattr(error, "strerror", None) or error)
        if getattr(error, "errno", None) in _DISK_FAILURES:
            raise WriteError(file, reason, tr("Make room, or use another disk.")) from None
        raise SaveError(file, reason, tr("Choose another name or folder.")) from None


def _writable(file: str) -> Path:
    """The file itself, past any links, if it looks as if it can be written."""
    with _writing(file):
        target = Path(os.path.realpath(file))
        if not target.parent.is_dir():
            raise OSError(tr("its folder does not exist"))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(tr("it is read-only, or not a regular file"))
        return target


def _save(file: str, data: bytes, mode: int | None = None) -> None:
    """Write a file so that a kill leaves either the old one or the new one."""
    target = _writable(file)
    draft = target.with_name(f".kdscore-{os.urandom(4).hex()}.tmp")
    with _writing(file):
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):  # there may be no old file, or no modes on this disk
                if mode:
                    draft.chmod(mode)
                else:
                    shutil.copymode(target, draft)
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _replace(draft: Path, target: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):  # Windows refuses while a virus scanner holds the file
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def make_private_folder(folder: Path) -> None:
    with _writing(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)


def save_privately(file: Path, data: bytes) -> None:
    """Write a file that only this user can read."""
    make_private_folder(file.parent)
    _save(str(file), data, 0o600)


def unused_name(file: str | Path) -> str:
    """This name if no file has it, and else the first of NAME-2, NAME-3 and so on that is free."""
    path = Path(file)
    name = path
    number = 1
    while os.path.lexists(name):
        number += 1
        name = path.with_stem(f"{path.stem}-{number}")
    return str(name)


class SavedGame:
    """The file of a game that is being entered."""

    def __init__(self, file: str | None, added: RuleOptions = NO_OPTIONS) -> None:
        """Read what the file holds. One that cannot be read is an error, and is left alone.

        Without a file, it is a new game of the games folder, which its first save names.
        """
        if file == STDIN:
            raise InputError("The game needs a file to be saved in. Give a name such as game.yaml.")
        self._needs_a_name = file is None
        self.file = str(games_folder()) if file is None else file
        self.contents = GameFile(date=str(date.today()) if file is None else "")
        self._converts = False
        self._on_disk: bytes | None = None
        if file is not None and _writable(file).exists():
            self.read(added)

    @property
    def is_written(self) -> bool:
        """Whether the file was there when it was last read or saved."""
        return self._on_disk is not None

    def is_at(self, file: str) -> bool:
        return self.is_written and real_path(file) == real_path(self.file)

    def is_deleted(self) -> bool:
        """Raises `SaveError` if the folder cannot be reached."""
        return self.is_written and self._bytes() is None

    def has_changed(self) -> bool:
        """Whether something else has written the file. Raises `SaveError` like `is_deleted`."""
        return self._bytes() not in (None, self._on_disk)

    def read(self, added: RuleOptions = NO_OPTIONS, *, wanted_id: str | None = None) -> bool:
        """Read the file into `contents`, unless it is not the game that is wanted."""
        data = self._bytes()
        source = open_input(self.file)
        if not isinstance(source, Source):
            message = "A game cannot be saved in a photo. Give a name such as game.yaml."
            raise InputError(message, SourceLocation(self.file))
        lines = [line.strip() for line in source.text.split("\n") if line.strip()]
        if all(line.startswith("#") for line in lines):
            contents = GameFile(comments=source.comments())
            converts = False
        else:
            (contents,) = read_files([source], added)
            converts = not is_game_file(source) or lines[0].startswith(("{", "["))
        if contents.draft is not None:
            message = (
                "This is a move-by-move record, which 'enter' cannot change. Use another file."
            )
            raise InputError(message, contents.places["draft"])
        if wanted_id not in (None, contents.id):
            return False
        self.contents = contents
        self._converts = converts
        self._on_disk = data
        return True

    def save(self, contents: GameFile) -> str:
        """Write the game. Returns what the user must be told about a second file, if anything."""
        file = self.file
        path = Path(file)
        notice = ""
        if self._needs_a_name:
            file = NewGameFiles().name_for(contents)
        elif self.has_changed():
            file = unused_name(path.with_suffix(".yaml"))
            notice = tr(
                "{file} was changed by something else, and is kept. This game is in {other}.",
                file=path,
                other=file,
            )
        elif self._converts and self._on_disk:
            original = unused_name(path.with_stem(f"{path.stem}.original"))
            _save(original, self._on_disk)
            self._converts = False
            notice = tr(
                "{file} is now a YAML game file. The original is kept as {other}.",
                file=path,
                other=original,
            )
        data = write_game_file(contents).encode()
        _save(file, data)
        self.file = file
        self.contents = contents
        self._on_disk = data
        self._needs_a_name = False
        self._converts = False
        return notice

    def _bytes(self) -> bytes | None:
        if self._needs_a_name:
            return None
        with _writing(self.file):
            try:
                with Path(self.file).open("rb") as stream:
                    return stream.read(limits.FILE_BYTES + 1)
            except FileNotFoundError:
                if Path(os.path.realpath(self.file)).parent.is_dir():
                    return None
                raise OSError(tr("its folder does not exist")) from None


def save_sheet(file: str, svg: str, kind: str = "svg") -> None:
    """Write a sheet as "svg" or "png". It replaces an earlier sheet and nothing else."""
    path = Path(file)
    place = SourceLocation(file)
    suffix = path.suffix.casefold().removeprefix(".")
    if suffix != kind and suffix in _PICTURES.split():
        instead = f", or use --{suffix}" if suffix in ("svg", "png") else ""
        message = f"This writes {kind.upper()}. Give a name such as {path.stem}.{kind}{instead}."
        raise InputError(message, place)
    if file == STDIN or _holds_something_else(_writable(file)):
        message = f"A sheet replaces only an earlier sheet. Give a new name, ending in .{kind}."
        raise InputError(message, place)
    _save(file, as_png(svg) if kind == "png" else svg.encode())


def _holds_something_else(path: Path) -> bool:
    with _writing(str(path)), suppress(FileNotFoundError), path.open("rb") as stream:
        data = stream.read(64 * limits.FILE_BYTES)
        ending = b" ".join(re.findall(rb">([^<>]+)</(?:text|metadata)>", data[-1000:]))
        is_our_svg = data.startswith(b"<svg xmlns=") and SIGNATURE.encode() in ending
        is_our_png = MARK in data[:100]
        return bool(data) and not is_our_svg and not is_our_png
    return False


def games_folder() -> Path:
    """Where `enter` keeps its games unless it is given a file. It may not exist yet."""
    from platformdirs import user_data_path  # most runs do not need it

    folder = os.environ.get("KDSCORE_HOME") or user_data_path("kdscore", appauthor=False)
    return Path(folder).expanduser()


def games_in(path: str | Path) -> list[str]:
    """The game files of a folder, by name. A file that is named stands for itself."""
    try:
        if not Path(path).is_dir():
            return [path] if isinstance(path, str) else []
        files = sorted(Path(path).iterdir(), key=_in_counting_order)
    except OSError:
        return [str(path)]  # reading it gives the reason
    return [
        str(file)
        for file in files
        if file.suffix.casefold() in _GAME_SUFFIXES.split()
        and not file.name.startswith((".", "~$"))  # or the lock of a workbook that is open
        and not re.search(r"\.original(-[0-9]+)?$", file.stem)
    ]


def _in_counting_order(file: Path) -> str:
    """Puts a day's first game before its NAME-2, and that before NAME-10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), f"{file.stem} {file.suffix}")


def make_games_folder() -> Path:
    folder = games_folder()
    with _writing(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


class NewGameFiles:
    """Names in the games folder. Each comes after its day's others, even if one was deleted."""

    def __init__(self) -> None:
        self._folder = make_games_folder()
        with _writing(str(self._folder)):
            names = "\n".join(os.listdir(self._folder))  # noqa: PTH208
        self._last: dict[str, int] = {}
        for day, number in re.findall(r"(?m)^(undated|[0-9-]{10})(?:-([0-9]+))?\.yaml$", names):
            self._last[day] = max(self._last.get(day, 0), int(number or 1))

    def name_for(self, contents: GameFile) -> str:
        day = str(read_date(contents.date) or "undated")
        number = self._last.get(day, 0) + 1
        self._last[day] = number
        name = f"{day}-{number}.yaml" if number > 1 else f"{day}.yaml"
        return unused_name(self._folder / name)

    def save(self, contents: GameFile) -> None:
        _save(self.name_for(contents), write_game_file(contents).encode())


def changed_at(file: str) -> float:
    """When a file was last written, or 0 if that cannot be told."""
    with suppress(OSError, ValueError):
        return Path(file).stat().st_mtime
    return 0


def real_path(file: str) -> str:
    """The same for every spelling of a file's path."""
    return os.path.normcase(os.path.realpath(file))
