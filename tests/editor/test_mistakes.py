"""What people really press, paste and drop, and that none of it changes a board unasked."""

from pathlib import Path

import pytest

import kdscore
from kdscore.entry import seats
from kdscore.model.player import Player
from kdscore.model.reading import Doubt, KingdomReading
from tests.editor.driver import Editor

PHOTO = str(Path("examples/drawing.png").absolute())


def test_repeated_enter_on_a_problem_changes_nothing_and_leaves_the_editor(editor):
    editor.type("Blue\ncm3w2/\n\nPink\ncw1fll\n\n" + "\n" * 5)
    assert editor.saved == {"Blue": ["C M3 W2 . ."], "Pink": ["C W1 F L L"]}
    assert kdscore.judge(kdscore.load(editor.file)).provisional
    assert editor.controller.has_left


def test_the_result_lists_a_guess_that_was_taken(editor, run):
    editor.type("Blue\ncm3w2/\n\n\n\n").choose("Blue's row 1, column 3 be wheat with no crown")
    guess = "A guess was taken: row 1, column 3 is wheat with no crown, and was wheat with 2 crowns"
    assert guess in editor.screen
    assert guess in run("score", editor.file).said


@pytest.mark.parametrize(("answer", "half_entered"), [("enter", True), ("2", False)])
def test_leaving_asks_whether_that_was_everyone(editor, answer, half_entered):
    assert "Was that everyone?" in editor.type("Blue\ncww/\n\nPink\ncff/").press("ctrl+q").screen
    assert editor.press(answer).controller.has_left
    assert kdscore.load(editor.file).half_entered == half_entered


def test_leaving_the_editor_finishes_a_photographed_game(editor):
    editor.type("Blue\n").paste(PHOTO).type("\nPink\n").paste(PHOTO).press("ctrl+q")
    assert (editor.controller.has_left, kdscore.load(editor.file).half_entered) == (True, False)


def test_a_second_photo_may_replace_the_first_and_cancel_changes_nothing(editor):
    before = editor.type("Blue\ncww").file.read_text()
    for key in "escape", "enter":
        assert editor.paste(PHOTO).press(key).file.read_text() == before
    editor.paste(PHOTO).choose("Replace Blue's kingdom")
    assert editor.saved == {"Blue": kdscore.load(PHOTO).players[0].kingdom.lines()}


def test_each_of_several_kingdoms_is_shown_when_its_name_is_asked(editor):
    assert "C W1 F" in editor.paste("cw1f\n...\n\ncl1f\n...").screen
    assert "C L1 F" in editor.type("Blue\n").screen
    assert list(editor.type("Pink\n").saved) == ["Blue", "Pink"]


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        ("ct(5)w(farmer)", "C T(5) W(farmer) . ."),
        ("ct1\nw", "C T(crown) W . ."),
        ("ct1w", "C T1 W . ."),
    ],
)
def test_pieces_are_typed_as_the_manual_writes_them(tmp_path, keys, row):
    editor = Editor(tmp_path / "game.yaml", "queendomino", "the-court")
    assert editor.type(f"Blue\n{keys}").saved == {"Blue": [row]}


def test_a_paste_is_read_as_a_file_is(editor):
    assert editor.type("Pink\n").paste("W1,,C,,F").saved == {"Pink": ["W1 . C . F"]}
    editor.type("\n\nBlue\n").press("ctrl+a").paste("blue: l1ff1/lcw/lm2s")
    assert editor.saved["Blue"] == ["L1 F F1", "L C W", "L M2 S"]


@pytest.mark.parametrize("key", ["ctrl+e", "ctrl+q"])
def test_a_score_is_kept_without_enter(editor, key):
    editor.type("Blue: 45\nPink: 50").press(key)
    assert kdscore.judge(kdscore.load(editor.file)).winners == ["Pink"]


@pytest.mark.parametrize("typed", [f"'{PHOTO}'", f"& '{PHOTO}'", PHOTO])
def test_a_path_that_arrives_as_keys_is_read(editor, typed):
    editor.type(f"Blue\n{typed}\n")
    assert (len(editor.saved["Blue"]), "Not entered" in editor.screen) == (5, False)


@pytest.mark.parametrize("typed", [r"& 'C:\a b\c.jpg'", r"c:\well.jpg"])
def test_a_windows_path_paints_no_squares(editor, typed):
    assert editor.type(f"Blue\nw1{typed}\n").saved == {"Blue": ["W1 . . . ."]}
    assert "There is no file" in editor.screen


def test_the_notice_of_a_refused_key_stays_until_the_cursor_is_moved(editor):
    assert "'é' after row 1, column 2" in editor.type("Blue\ncméswf\n\n").screen
    assert "é" not in editor.press("tab", "left").screen


def test_a_saved_game_keeps_its_photo_and_its_doubts(editor):
    (player,) = kdscore.load(PHOTO).players
    doubts = (
        Doubt(
            "close-call", ((1, 1), (1, 2)), ({(1, 1): None}, {(1, 2): player.kingdom.rows[1][1]})
        ),
        Doubt("hidden", ((2, 2),)),
    )
    reading = KingdomReading(is_of_a_photo=True, doubts=doubts)
    editor.session.entry.apply(
        seats.put_players,
        editor.session.entry.household,
        [Player(player.name, player.kingdom, reading=reading)],
    )
    (saved,) = kdscore.load(editor.file).players
    assert (saved.reading.is_of_a_photo, saved.reading.doubts) == (True, doubts)


def test_a_name_that_is_typed_too_early_paints_nothing(editor):
    editor.paste("Blue: l1ff1/lcw/lm2s").type("Green")
    assert editor.saved == {"Blue": ["L1 F F1", "L C W", "L M2 S"]}
    assert editor.press("right").type("w").saved["Blue"][0] == "L1 W F1 . ."


def test_two_forgotten_holes_are_the_first_guess_and_are_shown_on_the_board(editor):
    editor.type("Pink: 40\nBlue\ngf1wwlff1ww1fcw1wff1fff1llfff\n").choose("was left out")
    row_with_its_hole = "2 [.] F F1 W W1"
    assert row_with_its_hole not in editor.screen
    editor.controller.dialog.index = 1
    assert row_with_its_hole in editor.screen
    editor.press("enter")
    assert editor.saved["Blue"][1:3] == [". F F1 W W1", ". F C W1 W"]


def test_an_answer_is_changed_in_a_reopened_game(editor):
    editor.type("Blue: 41\nPink: 41\n\n").choose("Pink's is bigger")
    Editor(editor.file).choose("Change an answer").choose("Pink").choose("They are equal")
    result = kdscore.judge(kdscore.load(editor.file))
    assert (result.winners, result.remarks) == (["Blue", "Pink"], ())


def test_a_square_that_was_typed_twice_is_taken_out(editor):
    editor.type("Blue\nwwww1mgwf1www1f1fcwwf1flg1g2wggg1w\n").choose("one square too many")
    editor.choose("row 1, column 3")
    assert editor.saved["Blue"][::4] == ["W W W1 M G", "W G G G1 W"]
