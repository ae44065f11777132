"""Lines from a person at a terminal, or from a pipe."""

import importlib
import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from kdscore.cli.screen import Screen
from kdscore.formats import limits
from kdscore.formats.source import STDIN, Source, decoded
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.text import printable

_MOST_PIPED_LINES = 1000
_LINE_END = re.compile(r"\r*\n|\r")


class Keyboard:
    """Standard input, one line at a time."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.is_tty = bool(sys.stdin) and sys.stdin.isatty()
        self.lines_read = 0
        self.piped_text = ""  # the lines that have been read from a pipe
        # The errors in piped lines, which are kept until the end shows whether they matter.
        self.refusals: list[InputError] = []
        self._piped = self._piped_lines()
        if self.is_tty and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
            with suppress(ImportError):
                importlib.import_module("readline")  # loading it gives input() its arrow keys

    def complain(self, error: InputError) -> None:
        """Report an error in the latest line. For a pipe, the error gets the line's number."""
        place = NOWHERE if self.is_tty else SourceLocation(STDIN, self.lines_read)
        self.refuse(InputError(error.message, place))

    def refuse(self, error: InputError) -> None:
        """Show an error at a terminal, or keep it among the `refusals` of a pipe."""
        if self.is_tty:
            self.screen.complain(error)
        else:
            self.refusals.append(error)

    def line(self, prompt: str) -> str | None:
        """Return the next line, or None at the end of the input. Only a terminal is prompted."""
        return self._typed(prompt) if self.is_tty else next(self._piped, None)

    def _typed(self, prompt: str) -> str | None:
        """Prompt at the terminal, and return the typed line, or None at the end of the input.

        Raise `KeyboardInterrupt` if the terminal was closed.
        """
        try:
            line = input(printable(prompt))
        except (EOFError, OSError):
            if not sys.stdin.isatty():  # the terminal was closed, which does not end the game
                raise KeyboardInterrupt from None
            print()
            return None
        return None if line.strip() in ("\x04", "\x1a") else line  # Windows passes Ctrl-D on

    def _piped_lines(self) -> Iterator[str]:
        """Yield each piped line as it arrives. A line that is not valid text is reported."""
        for lines in _lines_so_far():
            for line in lines[self.lines_read :]:
                self.lines_read += 1
                if self.lines_read > _MOST_PIPED_LINES + 1:
                    raise _too_much()
                self.piped_text += f"{line}\n"
                try:
                    yield Source(line).text
                except InputError as error:
                    self.complain(error)


def _lines_so_far() -> Iterator[list[str]]:
    """Yield all the complete lines of standard input so far, each time that more arrive.

    It does not read to the end first, because a program may wait between two lines.
    """
    data = b""
    while sys.stdin and (chunk := sys.stdin.buffer.read1()):  # type: ignore[union-attr]
        data += chunk
        if len(data) > limits.FILE_BYTES:
            raise _too_much()
        if b"\n" in data[-4:]:
            yield _LINE_END.split(decoded(data) or "")[:-1]
    text = decoded(data)
    if text is None:
        raise InputError("This is not text. Send the game as UTF-8.", SourceLocation(STDIN))
    yield _LINE_END.split(text.rstrip("\r\n"))


def _too_much() -> InputError:
    """Return the error for piped input that is past the size limit."""
    limit = f"{limits.FILE_SIZE} or {_MOST_PIPED_LINES} lines"
    message = f"The input is past the limit of {limit}. Send one game."
    return InputError(message, SourceLocation(STDIN))
