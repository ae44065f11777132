"""Lines from a person at a terminal, or from a pipe."""

import importlib
import io
import re
import sys
from collections import deque
from collections.abc import Mapping
from contextlib import suppress

from kdscore.cli.screen import Screen
from kdscore.formats import limits
from kdscore.formats.source import STDIN, Source
from kdscore.model.errors import InputError, SourceLocation, match_name
from kdscore.model.text import printable
from kdscore.output.page import text

_MOST_PIPED_LINES = 1000


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.is_tty = bool(sys.stdin) and sys.stdin.isatty()
        self._ahead: deque[str | None] = deque()
        self._lines = self._bytes = 0
        if self.is_tty and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
            with suppress(ImportError):
                importlib.import_module("readline")  # loading it gives input() its arrow keys

    def complain(self, error: InputError) -> None:
        """Explain what is wrong with the latest line."""
        place = SourceLocation() if self.is_tty else SourceLocation(STDIN, self._lines)
        self.screen.complain(InputError(error.message, place))

    def line(self, prompt: str) -> str | None:
        """The next line, or None at the end of the input."""
        while not self._ahead:
            self._ahead.extend([self._typed(prompt)] if self.is_tty else self._piped())
        self._lines += 1
        return self._ahead.popleft()

    def _typed(self, prompt: str) -> str | None:
        try:
            return input(printable(prompt))
        except (EOFError, OSError):
            if not sys.stdin.isatty():  # the terminal was closed, which does not end the game
                raise KeyboardInterrupt from None
            print()
            return None

    def _piped(self) -> list[str] | list[None]:
        data = sys.stdin.buffer.readline(limits.FILE_BYTES + 1) if sys.stdin else b""
        self._bytes += len(data)
        if self._bytes > limits.FILE_BYTES or self._lines > _MOST_PIPED_LINES:
            limit = f"{limits.FILE_SIZE} or {_MOST_PIPED_LINES} lines"
            raise InputError(
                f"The input is past the limit of {limit}. Send one game.", SourceLocation(STDIN)
            )
        if not data:
            return [None]
        try:
            lines = Source.decode(data, STDIN).text.removesuffix("\n").split("\n")
        except InputError as error:
            self._lines += 1
            self.complain(error)
            return []
        return lines[: _MOST_PIPED_LINES + 2]

    def confirm(self, question: str, *, default: bool) -> bool:
        """Any answer but yes or no is a no, and is kept as the next line. A pipe is not asked."""
        if not self.is_tty:
            return False
        answer = self.line(f"{question} [{'Y/n' if default else 'y/N'}] ")
        word = answer and answer.strip().casefold()
        if word not in ("", "y", "yes", "n", "no"):
            self._ahead.appendleft(answer)
        return word in ("y", "yes") or (word == "" and default)

    def pick(self, question: str, titles: Mapping[str, str], what: str) -> tuple[str, ...] | None:
        """Any number of names from a menu, by number or by name. None if the input ends."""
        numbers = {str(number): name for number, name in enumerate(titles, 1)}
        with self.screen.page() as page:
            page.say(question, "bold")
            page.side_by_side([[text(f"{n:>2} {titles[name]}")] for n, name in numbers.items()])
        while (answer := self.line("Numbers, or Enter for none: ")) is not None:
            if answer.strip().casefold() in ("n", "no", "none"):
                return ()
            words = re.findall(r"[0-9]+|[^\s,0-9][^,0-9]*", answer)
            if len(numbers) < 10:
                words = [part for word in words for part in (word if word.isdigit() else [word])]
            try:
                return tuple(numbers.get(word) or match_name(word, titles, what) for word in words)
            except InputError as error:
                self.screen.complain(error)
        self._ahead.appendleft(None)
        return None
