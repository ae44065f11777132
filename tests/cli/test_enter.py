import os
import signal
from pathlib import Path

import pexpect
import pytest

import kdscore
from tests.helpers import KDSCORE

BLUE = ["L1 F F1", "L C W", "L M2 S"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.yaml"


def saved(file):
    return {player.name: player.kingdom.lines() for player in kdscore.load(file).players}


class Terminal:
    """`enter` in a real pseudo-terminal."""

    def __init__(self, file, *options):
        arguments = [*KDSCORE[1:], "enter", str(file), *options]
        environment = {**os.environ, "NO_COLOR": "1", "TERM": "dumb"}
        self.child = pexpect.spawn(
            KDSCORE[0], arguments, env=environment, encoding="utf-8", timeout=60
        )
        self.child.delaybeforesend = None
        self.keystrokes = 0

    def answer(self, prompt, line):
        """Wait for the prompt, type the line, and return what came before the prompt."""
        self.child.expect_exact(prompt)
        self.child.sendline(line)
        self.keystrokes += len(line) + 1
        return " ".join(self.child.before.split())

    def rows(self, *rows, first=1):
        for number, row in enumerate(rows, first):
            self.answer(f"row {number}: ", row)

    def exit_code(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus


def test_piped_input_is_asked_no_questions(run, file):
    result = run("enter", file, stdin=Path("examples/keystrokes.in").read_text())
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Blue wins with 7 points" in result.said
    assert saved(file)["Blue"] == BLUE


def test_stray_lines_and_bad_rows_do_no_harm(run, file):
    lines = (
        "",
        "wwfll",
        "wfqll",
        "Blue",
        "",
        "l1ff1",
        "lqw",
        "lc",
        "\x1b[A",
        "www",
        "undo",
        "lcw/lm2s",
    )
    result = run("enter", file, stdin="\n".join([*lines, "", "", "lll", "blue", "Black", "cww"]))
    assert saved(file) == {"Blue": BLUE, "Black": ["C W W"]}
    assert result.stderr.count("error") == 7
    assert "<stdin>:7: error: 'q' is not a square" in result.stderr


@pytest.mark.parametrize(("options", "rows"), [([], 5), (["--mighty-duel"], 7)])
def test_a_kingdom_ends_after_its_last_row(run, file, options, rows):
    run(
        "enter",
        file,
        *options,
        stdin="Blue\nc\n" + "w\n" * (rows - 1) + "Pink\ncww\ndone\nGreen\nc",
    )
    assert [len(lines) for lines in saved(file).values()] == [rows, 1]


def test_nothing_entered_saves_nothing(run, file):
    assert (run("enter", file, stdin="done\n").exit_code, file.exists()) == (2, False)


@pytest.mark.parametrize("text", ["players: [", "C Q Q", "players: [Blue, Pink]\ndraft: []"])
def test_a_file_that_cannot_be_taken_over_is_left_alone(run, file, text):
    file.write_text(text)
    assert run("enter", file, stdin="Blue\ncww\n").exit_code == 2
    assert file.read_text() == text


def test_what_a_file_holds_is_kept(run, file):
    file.write_text(
        "# after dinner\ntitle: 'Game #1'\nnotes: rematch\nrules: harmony\n"
        "legend: {M: swamp, O: mine}\nplayers:\n  Blue: |\n    C O2 M  # check this\n"
    )
    before = file.read_text()
    run("enter", file)
    assert file.read_text() == before
    run("enter", file, "--quest", "bleak-king", stdin="Pink\ncwm1\n")
    assert saved(file) == {"Blue": ["C M2 S"], "Pink": ["C W S1"]}
    text = file.read_text()
    assert all(
        text.count(kept) == 1 for kept in ["after dinner", "Game #1", "rematch", "check this"]
    )
    assert kdscore.load(file).rules == kdscore.Rules("harmony", quests="bleak-king")


def test_a_failed_save_leaves_the_old_file(run, file, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    file.write_text("Blue:\nC W W")
    monkeypatch.setattr(os, "fsync", disk_full)
    assert "No space left" in run("enter", file, stdin="Pink\n").said
    assert (saved(file), list(file.parent.iterdir())) == ({"Blue": ["C W W"]}, [file])


def test_four_players_take_at_most_200_keystrokes(file):
    game, terminal = kdscore.load("examples/four-players.yaml"), Terminal(file)
    terminal.answer("Enter for none: ", "12")
    for player in game.players:
        terminal.answer("done: " if file.exists() else "Name: ", player.name)
        terminal.rows(*(line.replace(" ", "").lower() for line in player.kingdom.lines()))
    terminal.answer("done: ", "done")
    assert "Yellow wins with 63 points" in terminal.answer("Enter to leave: ", "")
    assert terminal.exit_code() == 0
    assert terminal.keystrokes - sum(len(player.name) for player in game.players) <= 200
    assert saved(file) == saved("examples/four-players.yaml")


def test_a_terminal_is_asked_about_holes_and_slips_and_may_retype_a_row(file):
    terminal = Terminal(file, "--harmony")
    terminal.answer("Name: ", "Blue")
    terminal.rows("cm3w2", "w")
    terminal.answer("Holes at the end? [Y/n] ", "")
    terminal.rows("w", first=3)
    terminal.answer("[Y/n] ", "w..")  # not an answer, so it is the row again
    terminal.rows("", first=4)
    assert "with W there, everything fits" in terminal.answer("changes? [y/N] ", "y")
    terminal.answer("done: ", "done")
    assert "scores 3 points" in terminal.answer("Enter to leave: ", "edit blue 1")
    terminal.answer("keep it: ", "cm2w")
    assert "scores 2 points" in terminal.answer("Enter to leave: ", "")
    assert (terminal.exit_code(), saved(file)) == (0, {"Blue": ["C M2 W", "W . .", "W . ."]})


@pytest.mark.parametrize("rows_typed", [0, 2])
@pytest.mark.parametrize("accident", ["ctrl-c", "kill", "closed terminal"])
def test_after_an_accident_it_goes_on_with_the_next_row(file, accident, rows_typed):
    terminal = Terminal(file, "--harmony")
    terminal.answer("Name: ", "Blue")
    terminal.rows(*BLUE[:rows_typed])
    terminal.child.expect_exact(f"row {rows_typed + 1}: ")
    if accident == "ctrl-c":
        terminal.child.sendintr()
        assert terminal.exit_code() == 130
    elif accident == "kill":
        terminal.child.kill(signal.SIGKILL)
    terminal.child.close()
    assert list(saved(file)) == ["Blue"]

    terminal = Terminal(file)
    terminal.rows(*BLUE[rows_typed:], "", first=rows_typed + 1)
    terminal.child.expect_exact("done: ")
    terminal.child.sendeof()
    assert (terminal.exit_code(), saved(file)) == (0, {"Blue": BLUE})
    assert kdscore.load(file).rules.variants == ("harmony",)


def test_a_finished_game_is_shown_and_may_be_changed(file):
    file.write_text("Blue:\nC W1 F")
    terminal = Terminal(file)
    assert "Blue scores 1 point" in terminal.answer("Enter to leave: ", "rules")
    terminal.answer("Enter for none: ", "5")
    terminal.answer("Enter for none: ", "lost corner")
    assert "Blue scores 21 points" in terminal.answer("Enter to leave: ", "")
    assert terminal.exit_code() == 0


def test_an_option_replaces_an_entry_of_the_legend_whatever_its_case(run, file):
    file.write_text("legend: {t: lake}\nplayers: {Blue: C W W}")
    run("enter", file, "--legend", "T=forest", stdin="Pink\nctt\n")
    assert saved(file)["Pink"] == ["C F F"]


def test_score_says_that_a_game_is_only_half_entered(run):
    assert "not entered to its end" in run("score", "tests/saved/format-1.yaml").said


def test_a_tie_break_is_saved(run, file):
    run("enter", file, "--tiebreak", "territory-then-crowns", stdin="Blue\ncww\n")
    assert kdscore.load(file).rules.tiebreak == "territory-then-crowns"
