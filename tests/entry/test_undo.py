import pytest

from kdscore import InputError
from kdscore.entry import rules, scores, seats, squares, stages
from kdscore.entry.step_names import whom_undo_changes
from kdscore.formats.rule_options import RuleOptions
from kdscore.model.square import CASTLE
from tests.entry.helpers import board, names, opened, square
from tests.helpers import contents_of


@pytest.fixture
def entry():
    return opened("Blue: C W1 F . .\nPink: C M3 W . .\nGreen: C L L . .")


def paint(entry, name, text):
    entry.apply_to(name, squares.set_squares, {(1, 4): square(text)})


def boards(entry):
    return [board(entry, name).split()[3] for name in ("Blue", "Pink")]


def test_undo_and_redo_go_through_the_steps_and_save_each(entry):
    paint(entry, "Blue", "S")
    paint(entry, "Pink", "G")
    assert whom_undo_changes(entry) == ["Pink"]
    seen = []
    for step in entry.undo, entry.undo, entry.redo, entry.redo:
        step()
        seen.append(boards(entry))
        assert contents_of(entry.files[-1]).players[0].kingdom == entry.players[0].kingdom
    assert seen == [["S", "."], [".", "."], ["S", "."], ["S", "G"]]


def test_there_is_nothing_to_undo_or_redo_at_first(entry):
    with pytest.raises(InputError, match="nothing to undo"):
        entry.undo()
    with pytest.raises(InputError, match="nothing to redo"):
        entry.redo()


def test_one_kingdom_is_undone_and_redone_whatever_others_did_since(entry):
    paint(entry, "Blue", "S")
    paint(entry, "Pink", "G")
    entry.apply(rules.set_options, RuleOptions(("harmony",)))
    entry.undo(entry.player("Blue"))
    assert (boards(entry), entry.options.variants) == ([".", "G"], ("harmony",))
    entry.undo(entry.player("Pink"))
    paint(entry, "Green", "M")
    entry.redo(entry.player("Blue"))
    assert (boards(entry), board(entry, "Green")) == (["S", "."], "C L L M .")


def test_a_change_clears_redo_for_that_kingdom(entry):
    paint(entry, "Blue", "S")
    entry.undo()
    paint(entry, "Blue", "G")
    assert entry.step_to_redo() is None


def test_setting_a_square_to_what_it_was_is_still_an_undo_step(entry):
    paint(entry, "Blue", "S")
    entry.apply_to("Blue", squares.set_squares, {(1, 5): None})
    entry.undo(entry.player("Blue"))
    assert boards(entry) == ["S", "."]


def test_a_score_by_hand_is_undone_by_the_undo_of_its_kingdom(entry):
    entry.apply(scores.set_score, entry.household, "Blue", "40")
    paint(entry, "Pink", "G")
    entry.undo(entry.player("Blue"))
    assert boards(entry) == [".", "G"]


def test_a_swap_is_not_undone_from_one_kingdom(entry):
    paint(entry, "Blue", "S")
    entry.apply(seats.swap_kingdoms, "Blue", "Pink")
    assert not entry.step_to_undo(entry.player("Blue"))


def test_a_kingdoms_undo_never_removes_its_player_or_changes_the_rules(entry):
    entry.apply(seats.add_player, entry.household, "Yellow")
    assert not entry.step_to_undo(entry.player("Yellow"))
    pasted = contents_of("Rules: harmony\nBlue: C G G")
    entry.apply(seats.put_players, entry.household, pasted.players, pasted.options)
    assert not entry.step_to_undo(entry.player("Blue"))


def test_undoing_a_step_of_the_game_keeps_a_kingdom_that_was_finished_since(entry):
    entry.apply_to("Blue", squares.set_rows, [])
    entry.apply_to("Blue", squares.set_row, 1, (CASTLE,))
    entry.apply(seats.remove, "Green")
    entry.apply_without_undo(stages.finish)
    entry.undo()
    assert (names(entry.players), entry.finished) == (["Blue", "Pink", "Green"], True)


def test_a_renamed_player_is_found_by_the_old_name(entry):
    entry.apply(seats.rename, entry.household, "Pink", "Plum")
    assert entry.find_even_if_renamed("pink").name == "Plum"
    entry.undo()
    assert entry.find_even_if_renamed("Plum").name == "Pink"
    assert entry.find_even_if_renamed("Yellow") is None


def test_the_name_of_a_removed_player_finds_nobody(entry):
    entry.apply(seats.remove, "Pink")
    assert entry.find_even_if_renamed("Pink") is None
    entry.apply(seats.add_player, entry.household, "Yellow")
    assert entry.find_even_if_renamed("Pink") is None


def test_a_step_remembers_the_cursor(entry):
    for text in "S", "G", "M":
        paint(entry, "Blue", text)
    entry.history.note_the_cursor("here", "there")
    assert [entry.undo().cursors, entry.undo().cursors] == [("here", "there"), ("", "")]


def test_a_step_that_was_redone_can_be_undone_again(entry):
    entry.apply(rules.set_options, RuleOptions(("harmony",)))
    seen = []
    for step in entry.undo, entry.redo, entry.undo:
        step()
        seen.append(entry.options.variants)
    assert seen == [(), ("harmony",), ()]


def test_undoing_a_swap_gives_both_kingdoms_back(entry):
    entry.apply(seats.swap_kingdoms, "Blue", "Pink")
    entry.undo()
    assert [board(entry, name) for name in ("Blue", "Pink")] == ["C W1 F . .", "C M3 W . ."]
