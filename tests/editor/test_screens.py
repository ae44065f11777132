"""Snapshots of the main screens. To renew them, set KDSCORE_NEW_SNAPSHOTS=1 and read the diff."""

import asyncio
import os
from pathlib import Path

import pytest
from textual import events

from kdscore.editor.app import EditorApp
from tests.editor.test_editor import BLUE, Table

MISPLAY = f"Blue\r{BLUE}\rPink\rcw1fll\r\r"
SCREENS = {
    "name": "Blu",
    "board": f"Blue\r{BLUE[:14]}",
    "menu": "Blue\rcw\x1b",
    "short": f"Blue\r{BLUE[1:]}\r",
    "rename": "Blue\rcw\x0e",
    "rules": "\x12",
    "result": f"{MISPLAY}\r",
    "problem": f"{MISPLAY}\r\r",
}
KEYS = {"\r": "enter", "\x1b": "escape", "\x0e": "ctrl+n", "\x12": "ctrl+r", "\x02": "left"}


def screen_after(table, keys, width=80):
    """The keys are all sent at once, faster than anybody types."""

    async def play():
        async with (app := EditorApp(table.controller)).run_test(size=(width, 24)) as pilot:
            for key in keys:
                app.post_message(events.Key(KEYS.get(key, key), None if key in KEYS else key))
            await pilot.pause()
            while table.controller.waiting:
                await pilot.pause(0.02)
            await pilot.pause(0.05)
            strips = app.screen._compositor.render_strips()
            return "".join(f"{strip.text.rstrip()}\n" for strip in strips)

    return asyncio.run(play())


@pytest.mark.parametrize("width", [80, 40])
@pytest.mark.parametrize("name", SCREENS)
def test_snapshot(tmp_path, name, width):
    screen = screen_after(Table(tmp_path / "game.yaml"), SCREENS[name], width)
    snapshot = Path(__file__).parent / "snapshots" / f"{name}-{width}.txt"
    if os.environ.get("KDSCORE_NEW_SNAPSHOTS"):
        snapshot.write_text(screen, "utf-8")
    assert screen == snapshot.read_text("utf-8")


def test_a_name_has_a_cursor(tmp_path):
    screen_after(table := Table(tmp_path / "game.yaml"), "Bue\x02\x02l\rcww")
    assert table.saved == {"Blue": ["C W W . ."]}


def test_keys_that_are_typed_during_a_search_are_kept(tmp_path):
    screen_after(table := Table(tmp_path / "game.yaml"), f"{MISPLAY}\rnGreen\rcgg")
    assert table.saved["Green"] == ["C G G . ."]
