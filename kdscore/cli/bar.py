"""The progress bar of a long run."""

import sys

from rich.console import Console, RenderableType
from rich.constrain import Constrain
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn


def start_bar(console: Console) -> Progress:
    class Bar(Progress):
        def get_renderable(self) -> RenderableType:
            # Room for the terminal's "^C", which would wrap a full line and leave the bar behind.
            return Constrain(super().get_renderable(), console.width - len("^C "))

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Bar(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty())
    bar.add_task("")
    bar.start()
    return bar
