import re
from pathlib import Path

import pytest
from hypothesis import given
from rich.cells import cell_len
from rich.color import Color, ColorSystem

import kdscore
from kdscore.editions.rules import STANDARD
from kdscore.model.square import CASTLE, Square
from kdscore.output.boards import board
from kdscore.output.colours import ground
from tests.helpers import grids, kingdom_of

FOUR = "examples/four-players.yaml"


def test_the_sums_are_spelt_out(run):
    said = run("score", "-", "--harmony", stdin="C M1 M1 M2 / . M M W").stdout
    assert "5 mine × 4 crowns = 20" in said
    assert "4 crowns, 3 of 12 dominoes" in said
    assert "= 0" not in said


def test_four_players_fit_one_screen(run):
    lines = run("score", FOUR).stdout.splitlines()
    assert len(lines) <= 24
    assert lines[1].split() == ["Blue", "Green", "Pink", "Yellow"]


@pytest.mark.parametrize(
    ("file", "verdict"),
    [
        ("four-players.yaml", r"Yellow wins with 63 points, 19 more than Green\."),
        ("tie-largest-territory.txt", r"wins the tie at \d+ points with the largest territory"),
        (
            "tie-largest-territory.txt",
            r"<W1>.*Green's wheat field has 11 squares, Blue's grass has 6",
        ),
        ("tie-crowns.yaml", r"wins the tie at \d+ points with the most crowns"),
        ("tie-shared.txt", r"Blue and Green share the victory"),
        (
            "typing-slip.txt",
            r"Pink's row \d, column \d be forest with 1 crown\? That changes the winner",
        ),
        ("typing-slip.txt", r"Yellow leads, but the winner is not settled\. Should Pink's row"),
        ("invalid/not-in-box.txt", r"provisional: 1 problem to settle\. Blue scores"),
    ],
)
def test_the_verdict_says_what_decided_the_game(run, file, verdict):
    assert re.search(verdict, run("score", f"examples/{file}").said)


def test_check_prints_a_problem_in_the_format_of_a_compiler_error(run):
    assert run("check", "-", stdin="Pink:\nC W1 F S S").stdout.splitlines()[:4] == [
        "<stdin>:2:8: error[no-connection]: Pink's swamp-swamp domino (12) touches",
        "neither the castle nor any other swamp",
        "      1   2   3   4   5",
        "   1  C   W1  F  [S] [S]",
    ]


def test_explain_draws_the_dominoes_and_their_order(run):
    assert run("check", "--explain", "-", stdin="C F W1 / . F .  / . L .").stdout.splitlines()[
        1:9
    ] == [
        "+---+---+---+  +---+---+---+",
        "| C | F   W1|  | C | 1   1 |",
        "+---+---+---+  +---+---+---+",
        "    | F |          | 2 |",
        "    +   +          +   +",
        "    | L |          | 2 |",
        "    +---+          +---+",
        " 1. W1-F (19)   2. F-L (17)",
    ]


@pytest.mark.parametrize("columns", [40, 80])
def test_nothing_is_wider_than_the_terminal(run, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    files = [path for path in Path("examples").rglob("*.*") if path.suffix not in (".in", ".png")]
    commands = [["score", "--explain", file] for file in files]
    commands += [["best", FOUR], ["dynasty", *files[:12]], ["place", "examples/unfinished.txt", 19]]
    outputs = [run(*command).stdout for command in commands]
    outputs.append(run("score", "-", stdin="青" * 80 + ":\nC W1 F\nPink:\nC W W").stdout)
    assert 0 < max(cell_len(line) for said in outputs for line in said.splitlines()) <= columns


@given(grids())
def test_a_board_without_colour_reads_back(grid):
    kingdom = kingdom_of(grid)
    assert kdscore.parse_kingdom("\n".join(line.plain for line in board(kingdom))) == kingdom


def test_a_board_reads_back_with_its_name_and_totals(run):
    pasted = run("score", "-", stdin="Pink:\nC M2! W / . . W").stdout.split("\n\n")[0]
    again = run("score", "-", "--json", stdin=pasted).json["players"][0]
    assert (again["name"], again["grid"]) == ("Pink", ["C M2! W", ". . W"])


def test_names_are_text_and_never_markup(run):
    game = "[bob]:\nC W W\n[/x] :smile: x:\nC F3 W"
    for command in "score", "best", "dynasty":
        said = run(command, "-", stdin=game).stdout
        assert "[bob]" in said
        assert "[/x] :smile: x" in said
    assert "\x1b" not in run("score", "-", stdin='title: "\\e[2J"\nkingdom: C').stdout


def test_boards_are_in_colour_unless_it_is_turned_off(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert ";48;" in run("score", FOUR).stdout
    monkeypatch.setenv("NO_COLOR", "1")
    assert ";48;" not in run("score", FOUR).stdout


@pytest.mark.parametrize(
    "system", [ColorSystem.STANDARD, ColorSystem.WINDOWS, ColorSystem.EIGHT_BIT]
)
def test_terrains_stay_apart_on_a_terminal_with_few_colours(system):
    grounds = [ground(square) for square in [CASTLE, *map(Square, STANDARD.terrains)]]
    assert len({Color.parse(each).downgrade(system).number for each in grounds}) == len(grounds)


def test_score_uses_plain_words_and_ends_with_the_standings(run):
    result = run("score", "-", stdin="Pink:\nC W1 F S S")
    assert "Pink's two swamp squares don't touch another swamp square or the castle." in result.said
    assert result.said.count("W1") == 1
    assert not re.search(r"stdin|no-connection|\bcut\b", result.said)
    last_screen = "\n".join(run("score", "examples/typing-slip.txt").stdout.splitlines()[-22:])
    assert all(words in last_screen for words in ["1st", "4th", "Yellow leads"])


def test_an_odd_square_is_counted_apart_from_the_dominoes(run):
    assert "1 of 12 dominoes, 1 odd square" in run("score", "cwwf").said
