"""The editor through Textual's pilot, and through a real pseudo-terminal."""

import asyncio
import os
import signal
from pathlib import Path

import pytest

import kdscore
from kdscore.editor.app import EditorApp
from kdscore.games.folder import games_folder
from tests.editor.driver import Editor
from tests.helpers import spawn


def test_keys_and_a_mouse_click_edit_the_board_in_the_textual_app(tmp_path):
    editor = Editor(tmp_path / "game.yaml")

    async def play():
        async with EditorApp(editor.controller).run_test(size=(80, 24)) as pilot:
            await pilot.press(*"Blue", "enter", *"cwf")
            await pilot.click(offset=(8, 4))
            await pilot.pause()
            await pilot.press("1")
            return pilot.app.query("Static").first().render_line(4).text

    assert asyncio.run(play()).split()[:4] == ["1", "C", "[W1]", "F"]
    assert editor.saved == {"Blue": ["C W1 F . ."]}


def spawn_editor(*arguments):
    child = spawn("enter", *arguments, env=os.environ | {"TERM": "xterm-256color"})
    child.expect("Name:")
    return child


def test_four_players_take_at_most_150_keys():
    game, child = (
        kdscore.load("examples/four-players.yaml"),
        spawn_editor("--middle-kingdom", "--harmony"),
    )
    keys = (
        "".join(f"{p.name}\r{''.join(str(p.kingdom).split()).lower()}\r" for p in game.players)
        + "\r\r"
    )
    child.send(keys)
    printed = child.read()
    child.close()
    assert len(keys) - sum(len(player.name) for player in game.players) <= 150
    assert (child.exitstatus, "The game is saved as" in printed) == (0, True)
    (file,) = games_folder().glob("*.yaml")
    assert [p.kingdom for p in kdscore.load(file).players] == [p.kingdom for p in game.players]
    assert kdscore.load(file).date == file.stem


@pytest.mark.parametrize(("key", "code"), [("\x03", 130), ("\x11", 0)])
def test_leaving_early_keeps_what_was_typed(tmp_path, key, code):
    child = spawn_editor(tmp_path / "game.yaml")
    child.send(f"Blue\rcww{key}")
    child.read()
    child.close()
    game = kdscore.load(tmp_path / "game.yaml")
    assert (child.exitstatus, game.half_entered, str(game.players[0].kingdom)) == (
        code,
        True,
        "C W W . .",
    )


def test_the_editor_opens_even_if_one_photo_is_damaged(tmp_path):
    bad, file = tmp_path / "bad.png", tmp_path / "game.yaml"
    bad.write_bytes(Path("examples/drawing.png").read_bytes()[:500])
    arguments = file, bad, "examples/drawing.png", "--names", "Blue,Pink"
    child = spawn("enter", *arguments, env=os.environ | {"TERM": "xterm-256color"})
    child.expect("damaged")
    child.send("\x11")
    child.read()
    assert [(p.name, len(p.kingdom.squares)) for p in kdscore.load(file).players] == [
        ("Pink", 25),
        ("Blue", 0),
    ]


def test_pressing_shift_alone_is_ignored(tmp_path):
    child = spawn_editor(tmp_path / "game.yaml")
    child.send("Bleu\rcww\x0e\x1b[57441;2uBlue\r\x11")
    child.read()
    assert kdscore.load(tmp_path / "game.yaml").players[0].name == "Blue"


@pytest.mark.parametrize(("accident", "code"), [("sigterm", 143), ("latin-1", 2)])
def test_sigterm_or_bad_bytes_restore_the_terminal_and_report_no_game(tmp_path, accident, code):
    child = spawn_editor(tmp_path / "game.yaml")
    if accident == "sigterm":
        child.kill(signal.SIGTERM)
    else:
        os.write(child.child_fd, b"\xe9a")
    printed = child.read()
    child.close()
    assert (child.exitstatus, "\x1b[?1049l" in printed) == (code, True)
    assert "No kingdom was entered" in printed
    assert "Traceback" not in printed


def test_a_file_name_that_exists_in_the_games_folder_is_offered(tmp_path):
    (games_folder() / "old.yaml").write_text("players: {Blue: 9, Pink: 50}")
    child = spawn("enter", "old.yaml", cwd=tmp_path, env=os.environ | {"TERM": "xterm-256color"})
    child.expect("Open that game")
    child.send("\r\r")
    assert "Pink wins" in child.read()
