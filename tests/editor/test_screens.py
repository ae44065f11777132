"""Snapshots of the main screens. To renew them, set KDSCORE_NEW_SNAPSHOTS=1 and read the diff."""

import os
from pathlib import Path

import pytest

from tests.editor.driver import Editor
from tests.editor.screens import MISPLAY, SCREENS, screen_after


@pytest.mark.parametrize("width", [80, 40])
@pytest.mark.parametrize("name", SCREENS)
def test_each_main_screen_matches_its_snapshot(tmp_path, name, width):
    screen = screen_after(Editor(tmp_path / "game.yaml"), SCREENS[name], width)
    snapshot = Path(__file__).parent / "snapshots" / f"{name}-{width}.txt"
    if os.environ.get("KDSCORE_NEW_SNAPSHOTS"):
        snapshot.write_text(screen, "utf-8")
    assert screen == snapshot.read_text("utf-8")


def test_a_letter_can_be_inserted_in_the_middle_of_a_name(tmp_path):
    screen_after(editor := Editor(tmp_path / "game.yaml"), "Bue\x02\x02l\rcww")
    assert editor.saved == {"Blue": ["C W W . ."]}


def test_keys_that_are_typed_during_a_search_are_kept(tmp_path):
    screen_after(editor := Editor(tmp_path / "game.yaml"), f"{MISPLAY}\rnGreen\rcgg")
    assert editor.saved["Green"] == ["C G G . ."]
