"""What people really press, paste and drop, and that none of it changes a board unasked."""

from pathlib import Path

import pytest

import kdscore
from kdscore.entry import seats
from kdscore.model.player import Player
from kdscore.model.reading import Doubt, KingdomReading
from tests.editor.test_editor import Table

PHOTO = str(Path("examples/drawing.png").absolute())


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game.yaml")


def test_enter_on_a_problem_changes_nothing_and_in_the_end_leaves(table):
    table.type("Blue\ncm3w2/\n\nPink\ncw1fll\n\n" + "\n" * 5)
    assert table.saved == {"Blue": ["C M3 W2 . ."], "Pink": ["C W1 F L L"]}
    assert kdscore.judge(kdscore.load(table.file)).provisional
    assert table.controller.has_left


def test_the_result_lists_a_guess_that_was_taken(table, run):
    table.type("Blue\ncm3w2/\n\n\n\n").choose("Blue's row 1, column 3 be wheat with no crown")
    guess = "A guess was taken: row 1, column 3 is wheat with no crown, and was wheat with 2 crowns"
    assert guess in table.screen
    assert guess in run("score", table.file).said


@pytest.mark.parametrize(("answer", "half_entered"), [("enter", True), ("2", False)])
def test_leaving_asks_whether_that_was_everyone(table, answer, half_entered):
    assert "Was that everyone?" in table.type("Blue\ncww/\n\nPink\ncff/").press("ctrl+q").screen
    assert table.press(answer).controller.has_left
    assert kdscore.load(table.file).half_entered == half_entered


def test_a_photographed_game_counts_on_leaving(table):
    table.type("Blue\n").paste(PHOTO).type("\nPink\n").paste(PHOTO).press("ctrl+q")
    assert (table.controller.has_left, kdscore.load(table.file).half_entered) == (True, False)


def test_a_second_photo_may_replace_the_first_and_cancel_changes_nothing(table):
    before = table.type("Blue\ncww").file.read_text()
    for key in "escape", "enter":
        assert table.paste(PHOTO).press(key).file.read_text() == before
    table.paste(PHOTO).choose("Replace Blue's kingdom")
    assert table.saved == {"Blue": kdscore.load(PHOTO).players[0].kingdom.lines()}


def test_each_of_several_kingdoms_is_shown_when_its_name_is_asked(table):
    assert "C W1 F" in table.paste("cw1f\n...\n\ncl1f\n...").screen
    assert "C L1 F" in table.type("Blue\n").screen
    assert list(table.type("Pink\n").saved) == ["Blue", "Pink"]


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        ("ct(5)w(farmer)", "C T(5) W(farmer) . ."),
        ("ct1\nw", "C T(crown) W . ."),
        ("ct1w", "C T1 W . ."),
    ],
)
def test_pieces_are_typed_as_the_manual_writes_them(tmp_path, keys, row):
    table = Table(tmp_path / "game.yaml", "queendomino", "the-court")
    assert table.type(f"Blue\n{keys}").saved == {"Blue": [row]}


def test_a_paste_is_read_as_a_file_is(table):
    assert table.type("Pink\n").paste("W1,,C,,F").saved == {"Pink": ["W1 . C . F"]}
    table.type("\n\nBlue\n").press("ctrl+a").paste("blue: l1ff1/lcw/lm2s")
    assert table.saved["Blue"] == ["L1 F F1", "L C W", "L M2 S"]


@pytest.mark.parametrize("key", ["ctrl+e", "ctrl+q"])
def test_a_score_is_kept_without_enter(table, key):
    table.type("Blue: 45\nPink: 50").press(key)
    assert kdscore.judge(kdscore.load(table.file)).winners == ["Pink"]


@pytest.mark.parametrize("typed", [f"'{PHOTO}'", f"& '{PHOTO}'", PHOTO])
def test_a_path_that_arrives_as_keys_is_read(table, typed):
    table.type(f"Blue\n{typed}\n")
    assert (len(table.saved["Blue"]), "Not entered" in table.screen) == (5, False)


@pytest.mark.parametrize("typed", [r"& 'C:\a b\c.jpg'", r"c:\well.jpg"])
def test_a_windows_path_paints_no_squares(table, typed):
    assert table.type(f"Blue\nw1{typed}\n").saved == {"Blue": ["W1 . . . ."]}
    assert "There is no file" in table.screen


def test_a_refused_key_stays_in_view(table):
    assert "'é' after row 1, column 2" in table.type("Blue\ncméswf\n\n").screen
    assert "é" not in table.press("tab", "left").screen


def test_a_saved_game_keeps_its_photo_and_its_doubts(table):
    (player,) = kdscore.load(PHOTO).players
    doubts = (
        Doubt(
            "close-call", ((1, 1), (1, 2)), ({(1, 1): None}, {(1, 2): player.kingdom.rows[1][1]})
        ),
        Doubt("hidden", ((2, 2),)),
    )
    reading = KingdomReading(is_of_a_photo=True, doubts=doubts)
    table.session.entry.apply(
        seats.put_players,
        table.session.entry.household,
        [Player(player.name, player.kingdom, reading=reading)],
    )
    (saved,) = kdscore.load(table.file).players
    assert (saved.reading.is_of_a_photo, saved.reading.doubts) == (True, doubts)


def test_a_name_that_is_typed_too_early_paints_nothing(table):
    table.paste("Blue: l1ff1/lcw/lm2s").type("Green")
    assert table.saved == {"Blue": ["L1 F F1", "L C W", "L M2 S"]}
    assert table.press("right").type("w").saved["Blue"][0] == "L1 W F1 . ."


def test_two_forgotten_holes_are_the_first_guess_and_are_shown_on_the_board(table):
    table.type("Pink: 40\nBlue\ngf1wwlff1ww1fcw1wff1fff1llfff\n").choose("was left out")
    row_with_its_hole = "2 [.] F F1 W W1"
    assert row_with_its_hole not in table.screen
    table.controller.dialog.index = 1
    assert row_with_its_hole in table.screen
    table.press("enter")
    assert table.saved["Blue"][1:3] == [". F F1 W W1", ". F C W1 W"]


def test_an_answer_is_changed_in_a_reopened_game(table):
    table.type("Blue: 41\nPink: 41\n\n").choose("Pink's is bigger")
    Table(table.file).choose("Change an answer").choose("Pink").choose("They are equal")
    result = kdscore.judge(kdscore.load(table.file))
    assert (result.winners, result.remarks) == (["Blue", "Pink"], ())


def test_a_square_that_was_typed_twice_is_taken_out(table):
    table.type("Blue\nwwww1mgwf1www1f1fcwwf1flg1g2wggg1w\n").choose("one square too many")
    table.choose("row 1, column 3")
    assert table.saved["Blue"][::4] == ["W W W1 M G", "W G G G1 W"]
