"""Every usual way to type a kingdom gives the kingdom that is on the table."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kdscore
from kdscore.entry import seats
from kdscore.entry.questions import questions
from kdscore.games.folder import games_folder
from tests.editor.driver import BLUE, ROWS, Editor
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


def cells_of(grid, size):
    rows = [row.lower().split() for row in kingdom_of(grid).lines()]
    return [row + ["."] * (size - len(row)) for row in rows]


def type_a_kingdom(editor, way, rows):
    """Type the rows and Enter, and a second Enter if the screen asks for one."""
    editor.type(WAYS[way](["".join(row) for row in rows]) + "\n")
    if editor.session.enter_ends:
        editor.type("\n")


def outcome(result):
    scores = [(each.score.total, each.score.largest_territory) for each in result.players]
    return scores, result.legal, result.provisional, result.winners


@rounds(30)
@given(games, st.sampled_from(list(WAYS)), st.booleans())
def test_each_way_of_typing_gives_the_result_of_the_file(tmp_path_factory, played, way, seated):
    rules = ["mighty-duel"] * (played.size == 7)
    editor = Editor(tmp_path_factory.mktemp("ways") / "game.yaml", *rules)
    if seated:
        for name in played.grids:
            editor.session.entry.apply(seats.add_player, editor.session.entry.household, name)
    for name, grid in played.grids.items():
        editor.type("" if seated else f"{name}:\n")
        type_a_kingdom(editor, way, cells_of(grid, played.size))
        if editor.controller.dialog:
            assert "without the last holes" in way
            editor.choose("The rest are holes")
    typed = kdscore.load(editor.type("\n").file)
    assert not typed.half_entered
    assert outcome(kdscore.judge(typed)) == outcome(kdscore.judge(kdscore.loads(played.as_grids())))


@rounds(8)
@given(randoms, st.sampled_from(["in one run", "with Enter", "with slashes"]))
def test_a_left_out_square_raises_a_question_or_does_not_change_the_result(
    tmp_path_factory, random, way
):
    (grid, _) = play(random, 2, careful=random.random() < 0.5, lines=6).grids.values()
    rows = cells_of(grid, 5)
    meant = outcome(kdscore.judge(kdscore.loads(f"Blue:\n{kingdom_of(grid)}")))
    for r, c in ((r, c) for r in range(len(rows)) for c in range(5)):
        typed = [*rows[:r], rows[r][:c] + rows[r][c + 1 :], *rows[r + 1 :]]
        editor = Editor(tmp_path_factory.mktemp("slips") / "game.yaml").type("Blue\n")
        type_a_kingdom(editor, way, typed)
        entry = editor.session.entry
        if editor.controller.dialog:
            assert entry.player("Blue").is_in_progress
        else:
            assert questions(entry) or outcome(entry.result()) == meant


def test_enter_after_a_row_never_ends_the_kingdom_of_a_seated_player(editor):
    (games_folder() / "last.yaml").write_text("players: {Blue: 9, Pink: 50}")
    again = Editor(editor.file).press("ctrl+l").type("gg...\nggg1ll\n")
    assert again.saved == {"Blue": ["G G . . .", "G G G1 L L"], "Pink": ["."]}


def test_a_second_enter_does_not_skip_the_next_seated_player(editor):
    (games_folder() / "last.yaml").write_text("players: {Blue: 9, Pink: 50, Green: 1}")
    again = Editor(editor.file).press("ctrl+l").type(f"{BLUE}\n\ncww")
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
def test_a_long_row_widens_the_board(editor, keys, rows):
    editor.type(f"Blue\n{keys}\n\n").press("ctrl+e")
    assert editor.saved == {"Blue": rows}
    assert not kdscore.judge(kdscore.load(editor.file)).legal


def test_rows_that_wrapped_too_early_are_widened_on_request(editor):
    editor.type("Blue\nffwwllffcwll..w...\n").choose("wider than the frame").type("\n\n")
    assert editor.saved == {"Blue": ["F F W W L L", "F F C W L L", ". . W . . ."]}
    assert not kdscore.load(editor.file).half_entered


@pytest.mark.parametrize("keys", [["enter"] * 6, ["ctrl+e", "enter"], ["ctrl+q", "2", "enter"]])
def test_a_kingdom_that_stops_within_a_row_stays_half_entered(editor, keys):
    editor.type(f"Pink: 3\nBlue\n{BLUE[1:]}").press(*keys)
    assert kdscore.load(editor.file).half_entered
    assert "stops in the middle of row 5" in Editor(editor.file).press("enter").screen


def test_a_hole_is_put_into_a_short_row_without_moving_the_later_ones(editor):
    editor.type("Blue\nffff/gffl1l/g2wfcl/lww1wm1/lw1.wm2").press("cell 1 1", "=", "enter")
    assert (editor.saved, editor.controller.field) == ({"Blue": ROWS}, editor.controller.name)


def test_a_restart_goes_on_after_the_holes_that_were_typed(editor):
    editor.type("Blue\ngg.../gc/")
    assert Editor(editor.file).type("l").saved["Blue"] == ["G G . . .", "G C . . .", "L . . . ."]


def test_backspace_takes_a_slash_back(editor):
    assert editor.type("Blue\ncw/").press("backspace").type("f").saved == {"Blue": ["C W F . ."]}


def test_a_sixth_row_does_not_become_a_player(editor):
    assert "That is a row" in editor.type(f"Blue\n{BLUE}\n..ww.\n").screen
    assert list(editor.saved) == ["Blue"]


def test_undo_and_redo_of_enter_lead_back_to_the_name(editor):
    editor.type(f"Blue\n{BLUE}\n").press("ctrl+z", "ctrl+y").type("Green\n")
    assert editor.saved == {"Blue": ROWS, "Green": ["."]}


def test_a_half_typed_name_is_dropped_when_another_game_is_resumed(editor):
    Editor(games_folder() / "1.yaml").type(f"Blue\n{BLUE}\n")
    Editor(editor.file).type("Gre").press("ctrl+g").type("Pink\n")
    assert [each.name for each in kdscore.load(games_folder() / "1.yaml").players] == [
        "Blue",
        "Pink",
    ]


def test_a_guess_is_shown_on_its_board_and_the_cursor_hides_no_mark(editor):
    example = Path("examples/four-players.yaml").read_text("utf-8")
    editor.file.write_text(example.replace("G2 C  G  F1 F", "G2 C  G  F  F"))
    again = Editor(editor.file).press("ctrl+f")
    assert "G2 C G [F] F" in again.screen
    labels = [option.label for option in again.controller.dialog.options]
    index = next(n for n, label in enumerate(labels) if "Pink's row 3, column 4" in label)
    again.controller.dialog.index = index
    assert "G2 C G [F1] F" in again.screen
    assert "G2 C G ?F] F" in again.choose("Correct Pink").screen


def test_typing_on_past_the_question_answers_nothing_and_joins_no_kingdoms(editor):
    editor.type("Blue\nwm2gg\nw1wgg2l\nmcggl\nlf1f1fl\nl1ffw\n")
    before = editor.file.read_text()
    editor.type("Green\n.m1lwl/www1wf1/wwwwc/w1s1swl/g.fl2l\n\n")
    assert (editor.file.read_text(), "Answer first" in editor.screen) == (before, True)
    editor.controller.dialog.move_to(1)
    assert editor.press("enter").controller.field is editor.controller.name


def test_a_kingdom_of_five_rows_of_six_in_one_run_is_asked_about(editor):
    editor.type("Blue\nllll1fwll1wg1g.ll1l1ww1.f1ffcw.f1wf1ww.\n").choose("wider than the frame")
    assert editor.saved["Blue"][:2] == ["L L L L1 F W", "L L1 W G1 G ."]


def test_the_rest_of_a_kingdom_does_not_become_a_name(editor):
    assert "That is a row" in editor.type("fcl/lww1wm1/lw1.wm2\n").screen
