"""Printing: pages, JSON lines, errors, and a progress bar for long runs."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from rich.console import Console, RenderableType
from rich.constrain import Constrain

from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.output.as_json import error_json
from kdscore.output.page import Page, text
from kdscore.output.problems import input_error

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.5  # seconds before a run counts as long


class Screen:
    """Standard output and standard error, for one command."""

    def __init__(self, *, json: bool = False) -> None:
        self.json = json
        self._started = time.monotonic()
        self._bar: Progress | None = None

    @cached_property
    def _out(self) -> Console:
        return Console(highlight=False)

    @cached_property
    def _err(self) -> Console:
        return Console(highlight=False, stderr=True)

    @contextmanager
    def page(self) -> Iterator[Page]:
        """Yield a page to write on, and print it at the end of the block."""
        # On a shared terminal, only the bar's own console can print without tearing the bar.
        console = self._err if self._bar and sys.stdout.isatty() else self._out
        page = Page(console)
        yield page
        if page.lines:
            console.print(page, soft_wrap=True)

    def show(self, as_json: Callable[[], str], write: Callable[[Page], None]) -> None:
        """Print an answer as JSON or as a page, whichever was asked for."""
        if self.json:
            print(as_json())
        else:
            with self.page() as page:
                write(page)

    def notify(self, words: str) -> None:
        """Print words that are not part of the answer, on standard error."""
        self._err.print(text(words), soft_wrap=True)

    def print_on_exit(self, words: str) -> None:
        """Print last words on standard error, ignoring errors from a closed terminal."""
        with suppress(OSError):
            os.write(sys.stderr.fileno(), f"\n{words}\n".encode())

    def complain(self, error: InputError) -> None:
        """Print an input error: as JSON on standard output, or else as text on standard error."""
        if self.json:
            print(error_json(error))
        else:
            self._err.print(input_error(error), soft_wrap=not self._err.is_terminal)

    def progress(self, label: str, done: float, total: float, *, at_once: bool = False) -> None:
        """Update the progress bar, if standard error is a terminal.

        The bar appears only after half a second, unless `at_once` is true.
        """
        if not self._bar:
            is_long = at_once or time.monotonic() - self._started >= _PATIENCE
            if not is_long or not sys.stderr.isatty():
                return
            self._bar = start_bar(self._err)
        self._bar.update(self._bar.task_ids[0], description=label, completed=done, total=total)

    def photo_progress(self, done: int, total: int) -> None:
        """Show how many photos have been read. The bar appears at once, as even one is slow."""
        self.progress(tr("Reading photos"), done, total, at_once=True)

    def end_progress(self) -> None:
        """Remove the progress bar, if one is shown."""
        if self._bar:
            self._bar.stop()
            self._bar = None


def start_bar(console: Console) -> "Progress":
    """Start and return the progress bar of a long run."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn  # slow to load

    class Bar(Progress):
        def get_renderable(self) -> RenderableType:
            # Room for the terminal's "^C", which would wrap a full line and leave the bar behind.
            return Constrain(super().get_renderable(), console.width - len("^C "))

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Bar(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty())
    bar.add_task("")
    bar.start()
    return bar
