import os
import signal
from pathlib import Path

import pytest

import kdscore
from kdscore.cli import keyboard
from kdscore.cli.keyboard import Keyboard
from kdscore.cli.screen import Screen
from tests.helpers import spawn

BLUE = ["L1 F F1", "L C W", "L M2 S"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.yaml"


def saved(file):
    return {player.name: player.kingdom.lines() for player in kdscore.load(file).players}


class Terminal:
    """`enter` in a real pseudo-terminal."""

    def __init__(self, file, *options):
        arguments = ["enter", str(file), *options]
        environment = {**os.environ, "NO_COLOR": "1", "TERM": "dumb"}
        self.child = spawn(*arguments, env=environment)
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
        self.child.read()
        self.child.close()
        return self.child.exitstatus


def test_piped_input_is_asked_no_questions(run, file):
    result = run("enter", file, stdin=Path("examples/keystrokes.in").read_bytes())
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Blue wins with 7 points" in result.said
    assert saved(file)["Blue"] == BLUE


def test_bad_piped_lines_are_explained_and_leave_the_game_unfinished(run, file):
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
    assert (result.exit_code, kdscore.load(file).half_entered) == (2, True)
    assert result.stderr.count("<stdin>") == 7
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


def test_no_file_is_saved_if_nothing_was_entered(run, file):
    assert (run("enter", file, stdin="done\n").exit_code, file.exists()) == (2, False)


@pytest.mark.parametrize("text", ["players: [", "C Q Q", "players: [Blue, Pink]\ndraft: []"])
def test_a_file_that_cannot_be_taken_over_is_left_alone(run, file, text):
    file.write_text(text)
    assert run("enter", file, stdin="Blue\ncww\n").exit_code == 2
    assert file.read_text("utf-8") == text


def test_adding_to_a_file_keeps_its_comments_title_notes_rules_and_legend(run, file):
    file.write_text(
        "# after dinner\ntitle: 'Game #1'\nnotes: rematch\nrules: harmony\n"
        "legend: {M: swamp, O: mine}\nplayers:\n  Blue: |\n    C O2 M  # check this\n"
    )
    before = file.read_text("utf-8")
    run("enter", file)
    assert file.read_text("utf-8") == before
    run("enter", file, "--quest", "bleak-king", stdin="Pink\ncwm1\n")
    assert saved(file) == {"Blue": ["C M2 S"], "Pink": ["C W S1"]}
    text = file.read_text("utf-8")
    assert all(
        text.count(kept) == 1 for kept in ["after dinner", "Game #1", "rematch", "check this"]
    )
    assert kdscore.load(file).rules == kdscore.Rules("harmony", quests="bleak-king")


def test_a_failed_save_leaves_the_old_file(run, file, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    run("enter", file, stdin="Blue\ncww\n\ndone\n")
    before = file.read_bytes()
    monkeypatch.setattr(os, "fsync", disk_full)
    result = run("enter", file, stdin="Pink\ncff\n\ndone\n")
    assert (result.exit_code, f"{file.name}: error: Cannot write" in result.said) == (74, True)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


def test_a_plain_terminal_gets_prompts_and_may_retype_a_row(file):
    terminal = Terminal(file, "--legend", "F=wheat,T=forest")
    assert "F wheat, T forest" in terminal.answer("Name: ", "Blue")
    terminal.rows("cm3t2", "w")
    assert "where the other rows have 3" in terminal.answer("row 2: ", "")
    assert "Check Blue's row 1, column 3" in terminal.answer("done: ", "rename Blue Pink")
    assert "no command 'rename'" in terminal.answer("done: ", "edit blue 1")
    assert "Row 1 is C M3 T2" in terminal.answer("keep it: ", "cm3f")
    terminal.answer("done: ", "done")
    assert (terminal.exit_code(), saved(file)) == (0, {"Blue": ["C M3 W"]})


@pytest.mark.parametrize(
    ("accident", "rows_typed"), [("ctrl-c", 2), ("kill", 0), ("closed terminal", 2)]
)
def test_an_interrupted_entry_goes_on_with_the_next_row(file, accident, rows_typed):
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


def test_an_option_replaces_an_entry_of_the_legend_whatever_its_case(run, file):
    file.write_text("legend: {t: lake}\nplayers: {Blue: C W W}")
    run("enter", file, "--legend", "T=forest", stdin="Pink\nctt\n")
    assert saved(file)["Pink"] == ["C F F"]


def test_score_says_that_a_game_is_only_half_entered(run):
    assert "not entered to its end" in run("score", "tests/saved/format-1.yaml").said


def test_the_tiebreak_option_is_saved_with_the_game(run, file):
    run("enter", file, "--tiebreak", "territory-then-crowns", stdin="Blue\ncww\n")
    assert kdscore.load(file).rules.tiebreak == "territory-then-crowns"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-8-sig", "cp1252"])
def test_piped_input_is_read_in_any_encoding(run, file, encoding):
    run("enter", file, stdin="Grün\r\ncww\r\n\r\nPink\r\ncw1f\r\n".encode(encoding))
    assert saved(file) == {"Grün": ["C W W"], "Pink": ["C W1 F"]}


def test_a_title_settings_and_a_footer_are_kept(run, file):
    run("enter", file, stdin="Friday\nRules: harmony\n\nBlue\ncww\n\nSent from my phone\n")
    game = kdscore.load(file)
    assert (game.title, game.rules.variants, saved(file)) == (
        "Friday",
        ("harmony",),
        {"Blue": ["C W W"]},
    )
    assert "Sent from my phone" in file.read_text("utf-8")


def test_undoing_the_only_name_is_saved(run, file):
    run("enter", file, stdin="Blue\nundo\n")
    assert "Blue" not in file.read_text("utf-8")
    assert "No kingdom has been entered" in run("score", file).said
    run("enter", file, stdin="Pink\ncww\n")
    assert saved(file) == {"Pink": ["C W W"]}


def test_a_file_that_changes_meanwhile_is_kept_and_so_is_the_game(file):
    terminal = Terminal(file)
    terminal.answer("Name: ", "Blue")
    terminal.child.expect_exact("row 1: ")
    file.write_text("Pink:\nC W1 F")
    terminal.child.sendline("cww")
    assert "game-2.yaml" in terminal.answer("row 2: ", "done")
    assert terminal.exit_code() == 0
    assert saved(file) == {"Pink": ["C W1 F"]}
    assert saved(file.with_name("game-2.yaml")) == {"Blue": ["C W W"]}


def test_the_original_of_a_csv_file_that_becomes_a_game_file_is_kept(run, tmp_path):
    sheet, original = tmp_path / "game.csv", b"\xef\xbb\xbfBlue,,\r\nC,W1,F\r\n"
    sheet.write_bytes(original)
    assert "game.original.csv" in run("enter", sheet, stdin="Pink\ncww\n").stderr
    assert (tmp_path / "game.original.csv").read_bytes() == original
    assert list(saved(sheet)) == ["Blue", "Pink"]
    assert len(list(tmp_path.iterdir())) == 2


def test_a_save_is_tried_again_while_another_program_holds_the_file(run, file, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def as_on_windows(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert (run("enter", file, stdin="Blue\ncww\n").exit_code, refusals) == (0, [])
    assert saved(file) == {"Blue": ["C W W"]}


@pytest.mark.parametrize("key", ["\x04", "\x1a"])
def test_ctrl_d_and_ctrl_z_from_a_windows_console_end_the_input(monkeypatch, key):
    monkeypatch.setattr("builtins.input", lambda _: key)
    keys = Keyboard(Screen())
    keys.is_tty = True
    assert keys.line("Name: ") is None


def test_a_piped_score_counts_beside_a_typed_kingdom(run, file):
    assert "Blue wins with 45" in run("enter", file, stdin="Blue: 45\nPink\ncw1w\n").said


def test_retyping_a_row_clears_only_its_own_doubts(run, file):
    file.write_text("players: {Blue: {kingdom: cww/.ff, unsure: [[1, 2], [2, 3]]}}")
    run("enter", file, stdin="edit Blue 2\n.ll\n")
    assert [doubt.cells for doubt in kdscore.load(file).players[0].reading.doubts] == [((1, 2),)]


def test_a_first_row_of_one_hole_is_a_row(run, file):
    run("enter", file, stdin="Blue\n.\nc\nw\nw\n")
    assert saved(file) == {"Blue": [".", "C", "W", "W"]}


HALF_ENTERED = "id: abcdef12\nplayers: {Blue: C W1 F, Pink: {kingdom: ., unfinished: true}}"


def test_input_that_ends_with_an_empty_seat_is_refused_and_changes_no_file(run, tmp_path):
    (file := tmp_path / "game.yaml").write_text(HALF_ENTERED)
    result = run("enter", file)
    assert (result.exit_code, "no kingdom yet for Pink" in result.said) == (2, True)
    assert file.read_text() == HALF_ENTERED


def test_piped_rows_fill_an_empty_seat(run, tmp_path):
    (file := tmp_path / "game.yaml").write_text(HALF_ENTERED)
    assert "Pink wins with 3" in run("enter", file, stdin="Pink:\ncm3w\n").said


@pytest.mark.parametrize("text", ["Blue: 5x3+4x3+10", "players: {Blue: {score: 5x3+4x3+10}}"])
def test_a_sum_is_still_a_sum_when_its_file_is_saved_again(run, file, text):
    file.write_text(text)
    assert "Blue wins with 37" in run("enter", file, stdin="Pink: 30 + 2 = 32\n").said
    assert "  Blue: 5x3+4x3+10\n  Pink: 30 + 2 = 32\n" in file.read_text("utf-8")
    assert "Blue wins with 37 points, 5 more" in run("score", file).said


@pytest.mark.parametrize(
    "text",
    [
        "blue\nl1ff1\nlcw\nlm2s\npink\ncw1f\n",
        "C M3 W\n",
        "Blue:\nC M3 W\nScore: 4\n\nPink:\nC W1 F\nGreen: 45\n",
        "Blue: 45\nPink: 45\nWinner: Pink\n",
        "rules: harmony\nplayers:\n  Blue: C M3 W\n  Pink: 2\n",
    ],
)
def test_piped_text_gives_the_game_that_score_gives(run, file, text):
    scored = run("score", "-", "--json", stdin=text).json
    entered = run("enter", file, stdin=text)
    assert (entered.exit_code, "error" in entered.stderr) == (0, False)
    again = run("score", file, "--json").json
    assert all(again[key] == scored[key] for key in ("players", "winners", "rules"))


@pytest.mark.parametrize("text", ["Blue\ncww\nlql\n", "Blue:\ncww\n\nPink:\n", "Blue: 4\nblue: 5"])
def test_piped_text_that_score_refuses_leaves_no_finished_game(run, file, text):
    assert run("score", "-", stdin=text).exit_code == run("enter", file, stdin=text).exit_code == 2
    assert kdscore.load(file).half_entered


def test_a_refused_name_does_not_finish_a_game_that_is_added_to(run, file):
    file.write_text("players: {Green: 5}")
    result = run("enter", file, stdin="blue\nl1ff1\nlcw\nlm2s\npink\ncw1f\n")
    assert (result.exit_code, kdscore.load(file).half_entered) == (2, True)


def test_a_piped_line_with_a_players_own_total_adds_no_player(run, file):
    file.write_text("players: {Green: 5}")
    assert "Green wins" in run("enter", file, stdin="Blue:\ncm3w\nScore: 40\nBlue: 40\n").said


def test_piped_text_keeps_a_player_whom_another_program_added_meanwhile(run, file, monkeypatch):
    def lines_so_far():
        yield ["Blue: 4"]
        file.write_text(file.read_text().replace("players:\n", "players:\n  Green: 9\n"))
        yield ["Blue: 4", "Pink: 5"]

    monkeypatch.setattr(keyboard, "_lines_so_far", lines_so_far)
    assert run("enter", file).exit_code == 0
    assert list(saved(file)) == ["Green", "Blue", "Pink"]
