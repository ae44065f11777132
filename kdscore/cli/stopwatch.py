"""The time limit of a search, which Ctrl-C ends early."""

import signal
import time
from collections.abc import Callable
from typing import Self

from kdscore.cli.screen import Screen
from kdscore.model.text import shortened
from kdscore.referee.answers import Best


class Stopwatch:
    """A context in which each search has a time limit, and Ctrl-C only stops the searching."""

    def __init__(self, seconds: float, screen: Screen) -> None:
        self.seconds = seconds
        self.screen = screen
        self.interrupted = False

    def __enter__(self) -> Self:
        self._usual_handler = signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGINT, self._usual_handler)
        self.screen.end_progress()

    def _interrupt(self, *_: object) -> None:
        self.interrupted = True

    def start(self, name: str) -> Callable[[Best], bool]:
        """Start timing one search, and return the function that tells it whether to go on.

        `name` labels the progress bar.
        """
        started = time.monotonic()

        def keep_going(best: Best) -> bool:
            """Show the best score so far, and return whether the search may go on."""
            spent = time.monotonic() - started
            label = f"{shortened(name, 12)}: {best.points} to {best.upper_bound}"
            self.screen.progress(label, spent, self.seconds)
            return spent < self.seconds and not self.interrupted

        return keep_going
