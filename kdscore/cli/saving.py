"""Writing files so that a kill leaves either the old one or the new one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.result import Result
from kdscore.output.svg import score_sheet


@contextmanager
def _writing(file: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        message = f"Cannot write this file: {reason}. Choose another name or folder."
        raise InputError(message, SourceLocation(file)) from None


def check_writable(file: str) -> Path:
    """The file itself, past any links, if it looks as if it can be written."""
    with _writing(file):
        target = Path(os.path.realpath(file))
        if not target.parent.is_dir():
            raise OSError("its folder does not exist")
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError("it is read-only, or not a regular file")
        return target


def save(file: str, text: str) -> None:
    target = check_writable(file)
    with _writing(file):
        _replace(target, text.encode())


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".kdscore-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):  # there may be no old file, or no modes on this disk
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def save_score_sheet(file: str, result: Result) -> None:
    if file == "-" or _holds_something_else(file) or _is_among(file, result.game.files):
        message = "The score sheet needs a file of its own. Give a name such as sheet.svg."
        raise InputError(message, SourceLocation(file))
    save(file, score_sheet(result))


def _holds_something_else(file: str) -> bool:
    """`score --svg blue.txt pink.txt` must not write over Blue's kingdom."""
    path = Path(file)
    with suppress(OSError, ValueError):
        if path.is_file() and path.suffix.casefold() != ".svg":
            with path.open("rb") as stream:
                return stream.read(4) not in (b"", b"<svg")
    return False


def _is_among(file: str, others: tuple[str, ...]) -> bool:
    return os.path.realpath(file) in map(os.path.realpath, others)
