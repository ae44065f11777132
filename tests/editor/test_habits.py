"""Every usual way to type a kingdom gives the kingdom that is on the table."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kdscore
from kdscore.entry import seats
from kdscore.entry.questions import questions
from kdscore.games.folder import games_folder
from tests.editor.test_editor import BLUE, ROWS, Table
from tests.helpers import games, kingdom_of, randoms, rounds
from tests.simulate import play

WAYS = {
    "in one run": lambda rows: "".join(rows),
    "in one run, without the last holes": lambda rows: "".join(rows).rstrip("."),
    "with Enter": lambda rows: "\n".join(rows),
    "with Enter, without the last holes": lambda rows: "\n".join(r.rstrip(".") for r in rows),
    "with slashes": lambda rows: "/".join(rows),
    "with slashes, without the last holes": lambda rows: "/".join(r.rstrip(".") for r in rows),
}


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game.yaml")


def cells_of(grid, size):
    rows = [row.lower().split() for row in kingdom_of(grid).lines()]
    return [row + ["."] * (size - len(row)) for row in rows]


def type_a_kingdom(table, way, rows):
    """With the second Enter that the screen asks for after a kingdom of few rows."""
    table.type(WAYS[way](["".join(row) for row in rows]) + "\n")
    if table.session.enter_ends:
        table.type("\n")


def outcome(result):
    scores = [(each.score.total, each.score.largest_territory) for each in result.players]
    return scores, result.legal, result.provisional, result.winners


@rounds(30)
@given(games, st.sampled_from(list(WAYS)), st.booleans())
def test_each_way_of_typing_gives_the_result_of_the_file(tmp_path_factory, played, way, seated):
    table = Table(
        tmp_path_factory.mktemp("ways") / "game.yaml", *["mighty-duel"] * (played.size == 7)
    )
    if seated:
        for name in played.grids:
            table.session.entry.apply(seats.add_player, table.session.entry.household, name)
    for name, grid in played.grids.items():
        table.type("" if seated else f"{name}:\n")
        type_a_kingdom(table, way, cells_of(grid, played.size))
        if table.controller.dialog:
            assert "without the last holes" in way
            table.choose("The rest are holes")
    typed = kdscore.load(table.type("\n").file)
    assert not typed.half_entered
    assert outcome(kdscore.judge(typed)) == outcome(kdscore.judge(kdscore.loads(played.as_grids())))


@rounds(8)
@given(randoms, st.sampled_from(["in one run", "with Enter", "with slashes"]))
def test_whatever_is_left_out_the_result_is_the_same_or_a_question_is_open(
    tmp_path_factory, random, way
):
    (grid, _) = play(random, 2, careful=random.random() < 0.5, lines=6).grids.values()
    rows = cells_of(grid, 5)
    meant = outcome(kdscore.judge(kdscore.loads(f"Blue:\n{kingdom_of(grid)}")))
    for r, c in ((r, c) for r in range(len(rows)) for c in range(5)):
        typed = [*rows[:r], rows[r][:c] + rows[r][c + 1 :], *rows[r + 1 :]]
        table = Table(tmp_path_factory.mktemp("slips") / "game.yaml").type("Blue\n")
        type_a_kingdom(table, way, typed)
        entry = table.session.entry
        if table.controller.dialog:
            assert entry.player("Blue").is_in_progress
        else:
            assert questions(entry) or outcome(entry.result()) == meant


def test_enter_after_a_row_never_ends_the_kingdom_of_a_seated_player(table):
    (games_folder() / "last.yaml").write_text("players: {Blue: 9, Pink: 50}")
    again = Table(table.file).press("ctrl+l").type("gg...\nggg1ll\n")
    assert again.saved == {"Blue": ["G G . . .", "G G G1 L L"], "Pink": ["."]}


def test_a_second_enter_does_not_skip_the_next_seated_player(table):
    (games_folder() / "last.yaml").write_text("players: {Blue: 9, Pink: 50, Green: 1}")
    again = Table(table.file).press("ctrl+l").type(f"{BLUE}\n\ncww")
    assert again.saved["Pink"] == ["C W W . ."]


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        ("ffwwll/ffcwll/..w...", ["F F W W L L", "F F C W L L", ". . W . . ."]),
        ("ffwwll\nffcwll\n..w...", ["F F W W L L", "F F C W L L", ". . W . . ."]),
        ("ff/fcwwll/.w/", ["F F . . . .", "F C W W L L", ". W . . . ."]),
        ("f/f/f/f/cwwlll/", [*["F . . . . ."] * 4, "C W W L L L"]),
        ("c/w/w/l/l/l/l", ["C . . . .", *["W . . . ."] * 2, *["L . . . ."] * 4]),
    ],
)
def test_a_long_row_widens_the_board(table, keys, rows):
    table.type(f"Blue\n{keys}\n\n").press("ctrl+e")
    assert table.saved == {"Blue": rows}
    assert not kdscore.judge(kdscore.load(table.file)).legal


def test_rows_that_wrapped_too_early_are_widened_on_request(table):
    table.type("Blue\nffwwllffcwll..w...\n").choose("wider than the frame").type("\n\n")
    assert table.saved == {"Blue": ["F F W W L L", "F F C W L L", ". . W . . ."]}
    assert not kdscore.load(table.file).half_entered


@pytest.mark.parametrize("keys", [["enter"] * 6, ["ctrl+e", "enter"], ["ctrl+q", "2", "enter"]])
def test_a_kingdom_that_stops_in_a_row_stays_half_entered_until_it_is_answered(table, keys):
    table.type(f"Pink: 3\nBlue\n{BLUE[1:]}").press(*keys)
    assert kdscore.load(table.file).half_entered
    assert "stops in the middle of row 5" in Table(table.file).press("enter").screen


def test_a_hole_is_put_into_a_short_row_without_moving_the_later_ones(table):
    table.type("Blue\nffff/gffl1l/g2wfcl/lww1wm1/lw1.wm2").press("cell 1 1", "=", "enter")
    assert (table.saved, table.controller.field) == ({"Blue": ROWS}, table.controller.name)


def test_a_restart_goes_on_after_the_holes_that_were_typed(table):
    table.type("Blue\ngg.../gc/")
    assert Table(table.file).type("l").saved["Blue"] == ["G G . . .", "G C . . .", "L . . . ."]


def test_backspace_takes_a_slash_back(table):
    assert table.type("Blue\ncw/").press("backspace").type("f").saved == {"Blue": ["C W F . ."]}


def test_a_sixth_row_does_not_become_a_player(table):
    assert "That is a row" in table.type(f"Blue\n{BLUE}\n..ww.\n").screen
    assert list(table.saved) == ["Blue"]


def test_undo_and_redo_of_enter_lead_back_to_the_name(table):
    table.type(f"Blue\n{BLUE}\n").press("ctrl+z", "ctrl+y").type("Green\n")
    assert table.saved == {"Blue": ROWS, "Green": ["."]}


def test_a_half_typed_name_stays_behind_when_another_game_is_resumed(table):
    Table(games_folder() / "1.yaml").type(f"Blue\n{BLUE}\n")
    Table(table.file).type("Gre").press("ctrl+g").type("Pink\n")
    assert [each.name for each in kdscore.load(games_folder() / "1.yaml").players] == [
        "Blue",
        "Pink",
    ]


def test_a_guess_is_shown_on_its_board_and_the_cursor_hides_no_mark(table):
    example = Path("examples/four-players.yaml").read_text("utf-8")
    table.file.write_text(example.replace("G2 C  G  F1 F", "G2 C  G  F  F"))
    again = Table(table.file).press("ctrl+f")
    assert "G2 C G [F] F" in again.screen
    labels = [option.label for option in again.controller.dialog.options]
    index = next(n for n, label in enumerate(labels) if "Pink's row 3, column 4" in label)
    again.controller.dialog.index = index
    assert "G2 C G [F1] F" in again.screen
    assert "G2 C G ?F] F" in again.choose("Correct Pink").screen


def test_typing_on_past_the_question_answers_nothing_and_joins_no_kingdoms(table):
    table.type("Blue\nwm2gg\nw1wgg2l\nmcggl\nlf1f1fl\nl1ffw\n")
    before = table.file.read_text()
    table.type("Green\n.m1lwl/www1wf1/wwwwc/w1s1swl/g.fl2l\n\n")
    assert (table.file.read_text(), "Answer first" in table.screen) == (before, True)
    table.controller.dialog.move_to(1)
    assert table.press("enter").controller.field is table.controller.name


def test_a_kingdom_of_five_rows_of_six_in_one_run_is_asked_about(table):
    table.type("Blue\nllll1fwll1wg1g.ll1l1ww1.f1ffcw.f1wf1ww.\n").choose("wider than the frame")
    assert table.saved["Blue"][:2] == ["L L L L1 F W", "L L1 W G1 G ."]


def test_the_rest_of_a_kingdom_does_not_become_a_name(table):
    assert "That is a row" in table.type("fcl/lww1wm1/lw1.wm2\n").screen
