import io

import pytest
from rich.console import Console

from kdscore.cli.screen import start_bar


@pytest.mark.parametrize("columns", [30, 40, 80])
@pytest.mark.parametrize("label", ["Checking", "Light purple: 157 to 162"])
def test_the_bar_leaves_room_for_an_echoed_ctrl_c(columns, label):
    console = Console(file=io.StringIO(), width=columns)
    bar = start_bar(console)
    bar.update(bar.task_ids[0], description=label)
    bar.stop()
    console.print(bar)
    assert 0 < max(map(len, console.file.getvalue().splitlines())) < columns - len("^C")
