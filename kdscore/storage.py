"""Writes files safely: never half a file, and never a picture over the user's own file."""

import errno
import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kdscore.formats import limits
from kdscore.formats.source import STDIN
from kdscore.language import tr
from kdscore.model.errors import InputError, SaveError, SourceLocation, WriteError
from kdscore.output.png import MARK, as_png
from kdscore.output.svg import SIGNATURE

_PICTURES = "avif bmp eps gif heic heif ico jpeg jpg pdf png svg svgz tif tiff webp"
_DISK_FAILURES = {errno.ENOSPC, errno.EIO, errno.EFBIG, errno.EDQUOT}
_PAUSES = 0.05, 0.1, 0.2, 0.4, 0.8  # seconds between tries to replace a file


@contextmanager
def writing(file: str) -> Iterator[None]:
    """Turn an `OSError` or `ValueError` inside the block into an error about saving this file.

    A full or failing disk raises `WriteError`, and any other cause raises `SaveError`.
    """
    try:
        yield
    except (OSError, ValueError) as error:
        reason = str(getattr(error, "strerror", None) or error)
        if getattr(error, "errno", None) in _DISK_FAILURES:
            raise WriteError(file, reason, tr("Make room, or use another disk.")) from None
        raise SaveError(file, reason, tr("Choose another name or folder.")) from None


def writable_path(file: str) -> Path:
    """Return a file's path with links followed, or raise `SaveError` if it looks unwritable."""
    with writing(file):
        target = Path(os.path.realpath(file))
        if not target.parent.is_dir():
            raise OSError(tr("its folder does not exist"))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(tr("it is read-only, or not a regular file"))
        return target


def save_file(file: str, data: bytes, mode: int | None = None) -> None:
    """Write a file so that, if the process is killed, either the old or the new file is left.

    `mode` gives the permissions. Without it, an existing file keeps its own.
    """
    target = writable_path(file)
    draft = target.with_name(f".kdscore-{os.urandom(4).hex()}.tmp")
    with writing(file):
        try:
            with draft.open("xb") as stream:
                # The permissions come first, so that private data is never open to others.
                if mode := mode or mode_of(str(target)):
                    with suppress(OSError):  # there may be no modes on this disk
                        draft.chmod(mode)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def mode_of(file: str) -> int | None:
    """Return a file's permissions, or None if there is no such file."""
    with suppress(OSError):
        return stat.S_IMODE(Path(file).stat().st_mode)
    return None


def _replace(draft: Path, target: Path) -> None:
    """Rename the draft over the target, trying again for a short time if permission is denied."""
    for pause in _PAUSES:
        with suppress(PermissionError):  # Windows refuses while a virus scanner holds the file
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def make_private_folder(folder: Path) -> None:
    """Create a folder if it is missing, and make it accessible to this user only."""
    with writing(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)


def save_privately(file: Path, data: bytes) -> None:
    """Write a file that only this user can read, and make its folder private too."""
    make_private_folder(file.parent)
    save_file(str(file), data, 0o600)


def unused_name(file: str | Path) -> str:
    """Return this path if it is free, and else the first free one of NAME-2, NAME-3 and so on."""
    path = Path(file)
    name = path
    number = 1
    while os.path.lexists(name):
        number += 1
        name = path.with_stem(f"{path.stem}-{number}")
    return str(name)


def save_sheet(file: str, svg: str, kind: str = "svg") -> None:
    """Save an SVG score sheet in the format that `kind` names, "svg" or "png".

    Raise `InputError` if the name has another picture format's ending, or if the file holds
    anything but an earlier sheet.
    """
    path = Path(file)
    place = SourceLocation(file)
    suffix = path.suffix.casefold().removeprefix(".")
    if suffix != kind and suffix in _PICTURES.split():
        instead = f", or use --{suffix}" if suffix in ("svg", "png") else ""
        message = f"This writes {kind.upper()}. Give a name such as {path.stem}.{kind}{instead}."
        raise InputError(message, place)
    if file == STDIN or _holds_something_else(writable_path(file)):
        message = f"A sheet replaces only an earlier sheet. Give a new name, ending in .{kind}."
        raise InputError(message, place)
    save_file(file, as_png(svg) if kind == "png" else svg.encode())


def _holds_something_else(path: Path) -> bool:
    """Return whether a file exists, is not empty, and is not a sheet that kdscore drew."""
    with writing(str(path)), suppress(FileNotFoundError), path.open("rb") as stream:
        data = stream.read(64 * limits.FILE_BYTES)
        ending = b" ".join(re.findall(rb">([^<>]+)</(?:text|metadata)>", data[-1000:]))
        is_our_svg = data.startswith(b"<svg xmlns=") and SIGNATURE.encode() in ending
        is_our_png = MARK in data[:100]
        return bool(data) and not is_our_svg and not is_our_png
    return False


def real_path(file: str) -> str:
    """Return a form of a path that is the same however it is spelt, with links followed."""
    return os.path.normcase(os.path.realpath(file))
