"""Opens what a command is given to read: a file, standard input, or a grid as an argument."""

import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from io import BytesIO
from pathlib import Path, PurePath
from typing import BinaryIO

from kdscore.formats import limits
from kdscore.formats.grid.lines import lines_of
from kdscore.formats.grid.rows import WrittenRow
from kdscore.formats.grid.tokens import complaint
from kdscore.formats.photos import Photo, check_photo_size, is_photo
from kdscore.formats.rule_options import RuleOptions
from kdscore.formats.source import STDIN, Source
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.square import CASTLE
from kdscore.photo.facts import MAX_BYTES

Input = Source | Photo


def open_input(file: str) -> Input:
    """Read a file, or standard input for `-`, and return it as a photo or as decoded text.

    Reading stops just past the size limit. Raise `InputError` if the file cannot be read.
    """
    try:
        with _stream(file) as stream:
            data = stream.read(limits.FILE_BYTES + 1)
            if is_photo(data):
                check_photo_size(0 if file == STDIN else Path(file).stat().st_size, file)
                data += stream.read(MAX_BYTES + 1 - len(data))
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        message = f"Cannot read this file: {reason}. Check its name and folder."
        raise InputError(message, SourceLocation(file)) from None
    return input_of(data, file)


def _stream(file: str) -> AbstractContextManager[BinaryIO]:
    """Open a file for reading bytes, or for `-` return standard input, which is left open."""
    if file != STDIN:
        return Path(file).open("rb")
    return nullcontext(sys.stdin.buffer if sys.stdin else BytesIO())


def input_of(data: bytes, file: str | None = None) -> Input:
    """Return these bytes as a `Photo` if they are a picture, and else as decoded text."""
    return Photo(data, file) if is_photo(data) else Source.decode(data, file)


def open_argument(argument: str, added: RuleOptions) -> Input:
    """Read the file that a command-line argument names, or else read the argument as a grid.

    A grid is a whole kingdom such as `l1ff1/lcw/lm2s`, and is read under the rule options in
    `added`. Raise `InputError` if the argument is neither a file nor a grid.
    """
    if argument == STDIN or os.path.lexists(argument):
        return open_input(argument)
    notation = added.notation()
    lines = []
    with suppress(InputError):
        lines = lines_of(Source(argument).whole, notation)
    rows = [row for line in lines for row in line.rows]
    has_castle = any(CASTLE in row.squares for row in rows)
    if has_castle and "#" not in argument and all(line.is_squares for line in lines):
        return Source(argument)
    try:
        return open_input(argument)
    except InputError as error:
        if not _is_meant_as_a_grid(argument, rows):
            raise
        faults = [fault for row in rows for fault in row.faults]
        if faults:
            why = complaint(faults[0], notation)
        elif has_castle:
            why = "A # starts a comment. Remove it."
        else:
            why = "It has no castle. Write C where it stands."
        message = f"There is no such file, and it is no grid either. {why}"
        raise InputError(message, error.place) from None


def _is_meant_as_a_grid(argument: str, rows: Sequence[WrittenRow]) -> bool:
    """Return whether an argument looks more like a faulty grid than like a missing file's name.

    `rows` is the argument read as rows of squares.
    """
    if PurePath(argument).suffix[1:].isalpha():
        return False
    faults = sum(len(row.faults) for row in rows)
    squares = sum(len(row.tokens) for row in rows) - faults
    is_spaced = " " in argument
    if any(CASTLE in row.squares for row in rows):
        return is_spaced or squares > faults
    return faults <= 1 and squares > 1 and (is_spaced or len(rows) > 1)


def is_photo_file(file: str) -> bool:
    """Return whether this is a readable regular file whose first bytes are those of a photo."""
    with suppress(OSError, ValueError):
        if Path(file).is_file():
            with Path(file).open("rb") as stream:
                return is_photo(stream.read(16))
    return False
