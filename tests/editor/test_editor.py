"""The editor's keys, without a terminal."""

from pathlib import Path
from textwrap import dedent

from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import kdscore
from kdscore.cli.app import app
from kdscore.games.folder import games_folder, games_in
from tests.editor.driver import BLUE, ROWS, Editor
from tests.helpers import EITHER_END, games, kingdom_of, rounds


def test_every_key_is_saved_and_summed_at_once(editor):
    editor.type("Blue\nw1w")
    assert editor.saved == {"Blue": ["W1 W . . ."]}
    assert "2 wheat × 1 crown = 2" in editor.screen
    assert kdscore.load(editor.file).half_entered


def test_the_equals_key_inserts_a_forgotten_hole(editor):
    editor.type(f"Blue\n{BLUE[1:]}").press("cell 1 1", "=")
    assert editor.saved == {"Blue": ROWS}


def test_rows_are_shifted_swapped_and_inserted(editor):
    editor.type(f"Blue\nffff.g2wfclgffl1l{BLUE[17:]}").press("cell 1 1", ">", "down", "shift+down")
    assert editor.saved == {"Blue": ROWS}
    editor.choose("Move squares").choose("Insert a row above")
    assert editor.saved["Blue"] == [*ROWS[:2], ". . . . .", *ROWS[2:]]
    editor.choose("Move squares").choose("Delete this row").press("cell 2 1", ">")
    assert editor.saved["Blue"][:2] == [". F F F F .", ". G F F L1 L"]


def test_enter_after_every_row_does_no_harm(editor):
    editor.type("Blue\n" + "".join(row.replace(" ", "").lower() + "\n" for row in ROWS))
    assert editor.saved == {"Blue": ROWS}


def test_a_full_frame_is_not_overwritten(editor):
    editor.type(f"Blue\n{BLUE}l")
    assert editor.saved == {"Blue": [*ROWS, "L . . . ."]}
    editor.press("backspace", "enter", "shift+tab", "cell 5 5").type("m2l")
    assert (editor.saved, "The frame is full" in editor.screen) == ({"Blue": ROWS}, True)


def test_players_are_renamed_swapped_and_removed_and_undo_takes_all_back(editor):
    editor.type("Blue\ncww/\n\nPink\ncff").press("ctrl+n").type("blue\n")
    assert "already a player" in editor.screen
    editor.press("ctrl+u").type("Green\n").choose("Swap Green's").choose("Blue")
    assert editor.saved == {"Blue": ["C F F . ."], "Green": ["C W W . ."]}
    editor.choose("Remove Green")
    assert list(editor.saved) == ["Blue"]
    editor.press(*["ctrl+z"] * 3)
    assert editor.saved == {"Blue": ["C W W . ."], "Pink": ["C F F . ."]}
    assert list(editor.press("ctrl+y").saved) == ["Blue", "Green"]


def test_the_rules_change_at_any_time_and_keep_what_is_typed(editor):
    editor.type(f"Blue\n{BLUE}").press("ctrl+r").choose("Harmony")
    editor.choose("Mighty Duel").choose("Ties")
    rules = kdscore.Rules(["harmony", "mighty-duel"], tiebreak="territory-then-crowns")
    assert (kdscore.load(editor.file).rules, editor.saved) == (rules, {"Blue": ROWS})
    assert len(editor.session.rows) == 7
    editor.choose("Other games").choose("Origins")
    assert "Blue has squares" in editor.screen


def test_the_letters_of_a_legend_are_shown_and_can_be_typed(tmp_path):
    editor = Editor(tmp_path / "game.yaml", legend={"F": "wheat", "M": "swamp", "T": "forest"})
    assert all(words in editor.screen for words in ["F wheat T forest", "M swamp I mine"])
    editor.type("Blue\ncf1tmi2")
    assert (editor.saved, "C F1 T M I2" in editor.screen) == ({"Blue": ["C W1 F S M2"]}, True)


def test_a_suggested_correction_can_be_chosen_from_a_list_of_more_than_three(editor):
    editor.type("Blue\ncm3w2/\n\n\n\n")
    assert len(editor.controller.dialog.options) > 3
    editor.choose("Blue's row 1, column 3 be wheat with no crown")
    assert editor.saved == {"Blue": ["C M3 W . ."]}
    assert "The kingdom can be built by the rules" in editor.screen


def test_taking_off_a_misplay_settles_the_game_and_its_sheet_can_be_saved(editor):
    editor.type("Blue\ncw1fll\n\n\n\n")
    assert ("this is a misplay" in editor.screen, "winner" in editor.screen) == (True, False)
    editor.choose("Take off")
    assert not kdscore.judge(kdscore.load(editor.file)).provisional
    editor.type("s")
    assert "<svg" in editor.file.with_suffix(".svg").read_text("utf-8")


def test_a_score_by_hand_can_be_typed_after_the_name(editor):
    editor.type("Blue: 45\nPink\ncww/\n\n\n")
    assert kdscore.judge(kdscore.load(editor.file)).players[0].score.total == 45


def test_queendomino_pieces_counts_and_the_holder_of_the_queen_can_be_entered(tmp_path):
    editor = Editor(tmp_path / "game.yaml", "queendomino")
    editor.type("Blue\nct(").choose("2 for each separate forest").type("f/\n\n7\n2\n\n")
    editor.type("Pink\ncll/\n\n\n2\n\n\n").choose("Pink has the Queen")
    result = kdscore.judge(kdscore.load(editor.file))
    assert ([each.score.total for each in result.players], result.provisional) == ([4, 2], False)


def test_the_last_players_and_an_unfinished_game_are_offered():
    Editor(games_folder() / "1.yaml", "harmony").type("Blue\ncww/\n\nPink\ncff/\n\n\n")
    again = Editor(games_folder() / "3.yaml").press("ctrl+l").type("cll/\n\ncgg/\n\n\n")
    assert again.saved == {"Blue": ["C L L . ."], "Pink": ["C G G . ."]}
    assert kdscore.load(again.file).rules.variants == ("harmony",)
    Editor(games_folder() / "2.yaml").type("Green\ncw")
    resumed = Editor(games_folder() / "4.yaml").press("ctrl+g").type("w")
    assert not resumed.file.exists()
    assert kdscore.load(games_folder() / "2.yaml").players[0].kingdom.lines() == ["C W W . ."]


def test_a_dropped_photo_fills_the_kingdom(editor, tmp_path):
    photo = tmp_path / "my photo.png"
    photo.write_bytes(Path("examples/drawing.png").read_bytes())
    editor.type("Blue\n").paste(f"'{photo}' ")
    assert editor.saved == {"Blue": kdscore.load(photo).players[0].kingdom.lines()}


def test_the_cursor_starts_on_a_doubt_and_confirming_removes_the_doubt(tmp_path):
    file = tmp_path / "game.yaml"
    file.write_text("players: {Blue: {kingdom: C W1 F, unsure: [[1, 3]]}}")
    editor = Editor(file).type("e")
    assert editor.session.at.cursor == (1, 3)
    editor.press("ctrl+f").choose("as shown")
    assert "unsure" not in file.read_text()


def test_a_failed_save_is_shown_and_tried_again(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    editor = Editor(folder / "game.yaml")
    folder.rmdir()
    assert "NOT SAVED" in editor.type("Blue\nc").screen
    folder.mkdir()
    assert editor.type("w").saved == {"Blue": ["C W . . ."]}


KEYS = [*"cwflt.12!+(<>x9 ", *["enter"] * 5, "up", "down", "right", "left", "tab", "backspace"]
KEYS += ["delete", "insert", "escape", "shift+up", "shift+down"]
KEYS += [f"ctrl+{letter}" for letter in "zzyrnefkat"]


@rounds(40)
@given(
    st.lists(st.sampled_from(KEYS) | st.integers(0, 30), min_size=20, max_size=60),
    st.sampled_from([(), ("queendomino", "the-court")]),
    st.sampled_from([(80, 24), (36, 20)]),
)
def test_no_keys_break_the_editor_or_its_file(tmp_path_factory, keys, rules, size):
    editor = Editor(tmp_path_factory.mktemp("keys") / "game.yaml", *rules).type("Blue\ncw1f")
    for key in keys:
        if isinstance(key, str):
            editor.press(key)
        elif (menu := editor.controller.dialog) and menu.options:
            editor.press(f"option {key % len(menu.options) + 1}")
        assert len(editor.lines(*size)) <= size[1]
    players = Editor(editor.file).session.entry.players
    assert [(p.name, p.kingdom) for p in players] == [
        (p.name, p.kingdom) for p in editor.session.entry.players
    ]


def test_a_forgotten_hole_is_offered_as_a_correction(editor):
    editor.type(f"Blue\n{BLUE[1:]}\n")
    editor.choose("The rest are holes").press("ctrl+f")
    editor.choose("a hole left out at Blue's row 1, column 1")
    assert editor.saved == {"Blue": ROWS}


def test_a_pasted_kingdom_replaces_no_other_and_its_name_is_asked_for(editor):
    editor.type("Blue\ncww").paste("cff/\n\n.ll")
    editor.type("Pink\n")
    assert editor.saved == {"Blue": ["C W W . ."], "Pink": ["C F F", ". L L"]}


def test_a_player_without_a_kingdom_is_not_left_out_unasked(editor):
    editor.type("Blue\ncww/\n\nPink\n").press("ctrl+e")
    assert kdscore.load(editor.file).half_entered
    assert list(editor.choose("Finish without Pink").saved) == ["Blue"]


@rounds(10)
@given(games)
def test_the_editor_and_the_line_mode_save_the_same_file(tmp_path_factory, played):
    folder, rules = tmp_path_factory.mktemp("modes"), ["mighty-duel"] * (played.size == 7)
    keys = lines = ""
    for number, grid in enumerate(played.grids.values(), 1):
        rows = [row.split() for row in kingdom_of(grid).lines()]
        rows = ["".join(row).lower() + "." * (played.size - len(row)) for row in rows]
        keys += f"Seat {number}\n{''.join(rows)}\n" + "\n" * (len(rows) < played.size)
        lines += "\n".join([f"Seat {number}:", *rows, "", ""])
    Editor(folder / "editor.yaml", *rules).type(keys + "\n")
    CliRunner().invoke(
        app, ["enter", str(folder / "lines.yaml"), *(f"--{r}" for r in rules)], lines
    )
    one, other = ((folder / name).read_text() for name in ("editor.yaml", "lines.yaml"))
    assert one.partition("\n")[2] == other.partition("\n")[2]  # the first line is the id


def test_a_tie_by_hand_is_asked_about_and_enter_leaves_it_open(editor):
    assert "Whose largest territory is bigger?" in editor.type("Blue: 41\nPink: 40+1\n\n").screen
    assert "the winner is not settled" in editor.type("\n").screen
    editor.type("\n").choose("Pink's is bigger")
    assert kdscore.judge(kdscore.load(editor.file)).winners == ["Pink"]


def test_an_earlier_game_is_redated_reopened_and_deleted_after_asking(editor):
    (file := games_folder() / "a.yaml").write_text("players: {Blue: 9, Pink: 50}")
    editor.press("ctrl+o", "enter").choose("Change its date").type("4.12.2025\n")
    assert kdscore.load(file).date == "2025-12-04"
    assert "Pink wins" in editor.type("\n\n").screen
    editor.press("ctrl+o").choose("Pink").choose("Delete").type("\n")
    assert file.exists()
    editor.choose("Pink").choose("Delete").choose("Yes")
    assert (games_in(games_folder()), editor.session.entry.players) == ([], ())


def test_the_legend_of_the_last_game_is_offered(editor):
    Editor(games_folder() / "1.yaml", legend={"T": "forest"}).type("Blue\nctt/\n\n\n")
    assert "T=forest" in (again := Editor(editor.file)).screen
    assert again.press("ctrl+l").type("ctt").saved == {"Blue": ["C F F . ."]}


def test_a_new_game_takes_the_last_rules_and_the_duel_only_while_two_play(editor):
    rules = "rules: [harmony, mighty-duel, any-dominoes]\nmisplays: stand"
    (games_folder() / "a.yaml").write_text(f"{rules}\nplayers: {{Blue: 9, Pink: 50}}")
    Editor(editor.file).type("Blue: 1\nPink: 2\n")
    assert kdscore.load(editor.file).rules == kdscore.Rules(["harmony", "mighty-duel"])
    three = Editor(editor.file.with_stem("three")).type("Blue: 1\nPink: 2\nGreen: 3\n")
    assert kdscore.load(three.file).rules == kdscore.Rules(["harmony"])


def test_a_small_kingdom_in_two_player_queendomino_raises_the_frame_question(tmp_path):
    editor = Editor(tmp_path / "game.yaml", "queendomino")
    editor.type(f"Blue\n{BLUE}\n\n\n\nPink: 3\n\n")
    assert "Was this an ordinary game?" in editor.screen
    assert kdscore.load(editor.choose("Yes, we played 5×5").file).rules.size == 5


def test_a_photo_that_a_phone_left_without_a_player_is_asked_about(editor):
    seats = "{Blue: 3, Pink: {kingdom: ., unfinished: true}}"
    editor.file.write_text(f"players: {seats}\nunclaimed: [{{kingdom: C W1 F}}]")
    again = Editor(editor.file).press("ctrl+e").choose("Pink").press("ctrl+e")
    assert (again.saved["Pink"], "Blue wins" in again.screen) == (["C W1 F"], True)


def test_a_game_that_is_redated_elsewhere_stays_one_file(editor):
    editor.type("Blue\ncw")
    editor.file.write_text(f"date: 2025-03-06\n{editor.file.read_text()}")
    assert editor.type("f").saved == {"Blue": ["C W F . ."]}
    assert kdscore.load(editor.file).date == "2025-03-06"


def test_a_phones_game_goes_on_at_the_missing_kingdom_and_is_unchanged_until_then(editor):
    editor.file.write_text(before := "players: {Blue: 3, Pink: {kingdom: ., unfinished: true}}")
    again = Editor(editor.file).press("right", "left")
    assert editor.file.read_text() == before
    assert "Blue wins" in again.type("cw1f/\n\n").screen


def test_a_head_start_is_set_kept_through_a_swap_and_remembered():
    first = Editor(games_folder() / "1.yaml").type("Blue\ncw1f/\n\nPink\ncff/")
    first.choose("a head start").type("10\n").choose("Swap Pink's").choose("Blue").press("ctrl+e")
    assert "Pink wins with 11" in first.screen
    second = Editor(games_folder() / "2.yaml")
    assert "Pink (+10)" in second.screen
    assert "Head start = 10" in second.type("Pink\ncww").screen


def test_each_explanation_is_marked_on_the_board_and_the_chosen_one_is_saved(tmp_path):
    (file := tmp_path / "game.txt").write_text(dedent(EITHER_END))
    editor = Editor(file).press("up")
    assert ("Green leads, but" in editor.screen, " wins" in editor.screen) == (True, False)
    options = editor.type("\n").controller.dialog.options
    marked = [each.boards[0].marked for each in options if each.label.startswith("Take off")]
    assert marked == [((1, 6), (2, 6)), ((1, 1), (1, 2))]
    assert "Blue wins with 2 points" in editor.choose("Then Blue would win").screen
    assert kdscore.load(file).players[1].taken_off == ((1, 1), (1, 2))
