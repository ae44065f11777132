"""The time limit of a search, which Ctrl-C brings forward."""

import signal
import time
from collections.abc import Callable
from typing import Self

from kdscore.cli.screen import Screen
from kdscore.model.text import shortened
from kdscore.referee.answers import Best


class Stopwatch:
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
        """What one search asks to learn whether it may go on."""
        started = time.monotonic()

        def keep_going(best: Best) -> bool:
            spent = time.monotonic() - started
            label = f"{shortened(name, 12)}: {best.points} to {best.upper_bound}"
            self.screen.progress(label, spent, self.seconds)
            return spent < self.seconds and not self.interrupted

        return keep_going
