"""Printing: pages, JSON lines, errors, and a progress bar for long runs."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from kdscore.model.errors import InputError
from kdscore.writers.as_json import error_json

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

    from kdscore.writers.page import Page

_PATIENCE = 0.5  # seconds before a run counts as long


class Screen:
    """rich is loaded when it is first needed, which with --json is never."""

    def __init__(self, *, json: bool = False) -> None:
        self.json = json
        self._started = time.monotonic()
        self._bar: Progress | None = None

    @cached_property
    def _out(self) -> "Console":
        from rich.console import Console

        return Console(highlight=False)

    @cached_property
    def _err(self) -> "Console":
        from rich.console import Console

        return Console(highlight=False, stderr=True)

    @contextmanager
    def page(self) -> Iterator["Page"]:
        from kdscore.writers.page import Page

        # On a shared terminal, only the bar's own console can print without tearing the bar.
        console = self._err if self._bar and sys.stdout.isatty() else self._out
        page = Page(console)
        yield page
        if page.lines:
            console.print(page, soft_wrap=True)

    def say(self, words: str, style: str = "") -> None:
        with self.page() as page:
            page.say(words, style)

    def part_with(self, words: str) -> None:
        """A last word, to a terminal that may be gone."""
        with suppress(OSError):
            os.write(sys.stderr.fileno(), f"\n{words}\n".encode())

    def complain(self, error: InputError) -> None:
        if self.json:
            print(error_json(error))
        else:
            from kdscore.writers.problems import input_error

            self._err.print(input_error(error), soft_wrap=not self._err.is_terminal)

    def progress(self, label: str, done: float, total: float) -> None:
        """Show how far a long run has got, if somebody is watching."""
        if not self._bar:
            if time.monotonic() - self._started < _PATIENCE or not sys.stderr.isatty():
                return
            from kdscore.cli.bar import start_bar

            self._bar = start_bar(self._err)
        self._bar.update(self._bar.task_ids[0], description=label, completed=done, total=total)

    def end_progress(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
