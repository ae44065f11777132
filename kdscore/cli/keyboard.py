"""Lines from a person at a terminal, or from a pipe."""

import codecs
import importlib
import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from kdscore.cli.screen import Screen
from kdscore.formats import limits
from kdscore.formats.source import STDIN, Source, encodings_of
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.text import printable

_MOST_PIPED_LINES = 1000


class Keyboard:
    """Standard input, one line at a time."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.is_tty = bool(sys.stdin) and sys.stdin.isatty()
        self.lines_read = 0
        self._piped = self._piped_lines()
        if self.is_tty and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
            with suppress(ImportError):
                importlib.import_module("readline")  # loading it gives input() its arrow keys

    def complain(self, error: InputError) -> None:
        """Explain what is wrong with the latest line."""
        place = NOWHERE if self.is_tty else SourceLocation(STDIN, self.lines_read)
        self.screen.complain(InputError(error.message, place))

    def line(self, prompt: str) -> str | None:
        """The next line, or None at the end of the input."""
        return self._typed(prompt) if self.is_tty else next(self._piped, None)

    def _typed(self, prompt: str) -> str | None:
        try:
            line = input(printable(prompt))
        except (EOFError, OSError):
            if not sys.stdin.isatty():  # the terminal was closed, which does not end the game
                raise KeyboardInterrupt from None
            print()
            return None
        return None if line.strip() in ("\x04", "\x1a") else line  # Windows passes Ctrl-D on

    def _piped_lines(self) -> Iterator[str]:
        for data in _encoded_lines():
            try:
                lines = Source.decode(data, STDIN).text.removesuffix("\n").split("\n")
            except InputError as error:
                self.lines_read += 1
                self.complain(error)
                continue
            for line in lines:
                self.lines_read += 1
                if self.lines_read > _MOST_PIPED_LINES + 1:
                    raise _too_much()
                yield line


def _encoded_lines() -> Iterator[bytes]:
    """Each line as it arrives. UTF-16, which PowerShell pipes, is decoded before it is split."""
    chunks = _chunks()
    first = next(chunks, b"")
    if 0 < len(first) < 4 and first[0] in b"\xff\xfe":  # a byte-order mark that arrived alone
        first += next(chunks, b"")
    chunks = chain([first], chunks)
    if (encoding := encodings_of(first)[0]).startswith(("utf-16", "utf-32")):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    waiting = b""
    for chunk in chunks:
        *lines, waiting = re.split(b"(?<=\n)", waiting + chunk)
        yield from lines
    if waiting:
        yield waiting


def _chunks() -> Iterator[bytes]:
    total = 0
    while sys.stdin and (chunk := sys.stdin.buffer.read1(4096)):  # type: ignore[union-attr]
        if (total := total + len(chunk)) > limits.FILE_BYTES:
            raise _too_much()
        yield chunk


def _too_much() -> InputError:
    limit = f"{limits.FILE_SIZE} or {_MOST_PIPED_LINES} lines"
    return InputError(
        f"The input is past the limit of {limit}. Send one game.", SourceLocation(STDIN)
    )
