"""Writing files: never half a file, and never over something that the user wrote."""

import errno
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path

from kdscore.formats import limits
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.files import is_game_file, read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.source import STDIN, Source
from kdscore.formats.yaml.writer import write_game_file
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.output.png import MARK, as_png
from kdscore.output.svg import SIGNATURE

_PICTURES = "avif bmp eps gif heic heif ico jpeg jpg pdf png svg svgz tif tiff webp"
_GAME_SUFFIXES = ".csv .json .md .tsv .txt .xml .yaml .yml"
_DISK_FAILURES = {errno.ENOSPC, errno.EIO, errno.EFBIG, errno.EDQUOT}
_PAUSES = 0.05, 0.1, 0.2, 0.4, 0.8  # seconds between tries to replace a file


class WriteError(InputError):
    """The name was fine, but the disk did not take the file."""


@contextmanager
def _writing(file: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        message = tr(
            "Cannot write this file: {reason}.", reason=getattr(error, "strerror", None) or error
        )
        place = SourceLocation(file)
        if getattr(error, "errno", None) in _DISK_FAILURES:
            raise WriteError(f"{message} {tr('Make room, or use another disk.')}", place) from None
        raise InputError(f"{message} {tr('Choose another name or folder.')}", place) from None


def _writable(file: str) -> Path:
    """The file itself, past any links, if it looks as if it can be written."""
    with _writing(file):
        target = Path(os.path.realpath(file))
        if not target.parent.is_dir():
            raise OSError(tr("its folder does not exist"))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(tr("it is read-only, or not a regular file"))
        return target


def _save(file: str, data: bytes) -> None:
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


def unused_name(file: str | Path) -> str:
    """This name if no file has it, and else the first of NAME-2, NAME-3 and so on that is free."""
    path = Path(file)
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return str(next(name for name in names if not os.path.lexists(name)))


class SavedGame:
    """The file of a game that is being entered."""

    def __init__(self, file: str, added: RuleOptions) -> None:
        """Read what the file holds. One that cannot be read is an error, and is left alone."""
        if file == STDIN:
            raise InputError("The game needs a file to be saved in. Give a name such as game.yaml.")
        self.file = file
        self.contents, self._converts = GameFile(), False
        self._on_disk = self._read() if _writable(file).exists() else None
        source = open_input(file) if self._on_disk is not None else Source("")
        if not isinstance(source, Source):
            raise InputError(
                "A game cannot be saved in a photo. Give a name such as game.yaml.",
                SourceLocation(file),
            )
        if all(line.lstrip().startswith("#") for line in source.text.split("\n") if line.strip()):
            self.contents = GameFile(comments=source.comments())
            return
        (self.contents,) = read_files([source], added)
        self._converts = not is_game_file(source) or source.text.lstrip().startswith(("{", "["))
        if self.contents.draft is not None:
            message = (
                "This is a move-by-move record, which 'enter' cannot change. Use another file."
            )
            raise InputError(message, self.contents.places["draft"])

    def save(self, contents: GameFile) -> str:
        """Write the game. Returns what the user must be told about a second file, if anything."""
        notice, path = "", Path(self.file)
        if (now := self._read()) is not None and now != self._on_disk:
            self.file, now = unused_name(path.with_suffix(".yaml")), None
            notice = tr(
                "{file} was changed by something else, and is kept. This game is in {other}.",
                file=path,
                other=self.file,
            )
        elif self._converts and now is not None:
            original = unused_name(path.with_stem(f"{path.stem}.original"))
            _save(original, now)
            notice = tr(
                "{file} is now a YAML game file. The original is kept as {other}.",
                file=path,
                other=original,
            )
        self._converts, self._on_disk = False, now
        data = write_game_file(contents).encode()
        _save(self.file, data)
        self._on_disk = data
        return notice

    def _read(self) -> bytes | None:
        try:
            with Path(self.file).open("rb") as stream:
                return stream.read(limits.FILE_BYTES + 1)
        except FileNotFoundError:
            return None
        except OSError:
            return b""  # something is there, so it must not be replaced


def save_sheet(file: str, svg: str, kind: str = "svg") -> None:
    """Write a sheet as "svg" or "png". It replaces an earlier sheet and nothing else."""
    path, place = Path(file), SourceLocation(file)
    if (suffix := path.suffix.casefold()[1:]) != kind and suffix in _PICTURES.split():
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
        return bool(data) and not is_our_svg and MARK not in data[:100]
    return False


def games_folder() -> Path:
    """Where `enter` keeps its games unless it is given a file. It may not exist yet."""
    from platformdirs import user_data_path  # most runs do not need it

    return Path(
        os.environ.get("KDSCORE_HOME") or user_data_path("kdscore", appauthor=False)
    ).expanduser()


def games_in(path: str | Path) -> list[str]:
    """The game files of a folder, by name. A file that is named stands for itself."""
    if not Path(path).is_dir():
        return [path] if isinstance(path, str) else []
    try:
        files = sorted(Path(path).iterdir(), key=_in_counting_order)
    except OSError:
        return [str(path)]  # reading it gives the reason
    return [
        str(file)
        for file in files
        if file.suffix.casefold() in _GAME_SUFFIXES.split()
        and not file.name.startswith(".")
        and not re.search(r"\.original(-[0-9]+)?$", file.stem)
    ]


def _in_counting_order(file: Path) -> str:
    """Puts a day's first game before its NAME-2, and that before NAME-10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), f"{file.stem} {file.suffix}")


def _new_game_file(day: date) -> str:
    """A free name in the games folder, which is made if need be."""
    folder = games_folder()
    with _writing(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
    return unused_name(folder / f"{day}.yaml")


def new_game() -> SavedGame:
    """A game of today in the games folder. Its file is made by the first save."""
    saved = SavedGame(_new_game_file(date.today()), RuleOptions())
    saved.contents = saved.contents._replace(date=str(date.today()))
    return saved
