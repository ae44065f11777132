import pytest

from kdscore.entry.grid_edits import at_least, moves, next_cell, trimmed
from tests.entry.helpers import drawn, rows

FULL = "C W F/L G S/M W1 F1"
ROOMY = "C W ./L G ./. . ."


@pytest.mark.parametrize(
    ("before", "move", "after", "cursor"),
    [
        (FULL, "push", "C W F/L . G/S M W1/F1 . .", (2, 2)),
        (ROOMY, "push", "C W ./L . G/. . .", (2, 2)),
        (FULL, "pull", "C W F/L S M/W1 F1 .", (2, 2)),
        (FULL, "right", "C W F ./. L G S/M W1 F1 .", (2, 2)),
        (ROOMY, "right", "C W ./. L G/. . .", (2, 2)),
        (FULL, "left", ". C W F/L G S ./. M W1 F1", (2, 2)),
        (ROOMY, "left", ". C W/L G ./. . .", (2, 2)),
        (FULL, "up", "L G S/C W F/M W1 F1", (1, 2)),
        (FULL, "down", "C W F/M W1 F1/L G S", (3, 2)),
        (FULL, "above", "C W F/. . ./L G S/M W1 F1", (2, 1)),
        (ROOMY, "above", "C W ./. . ./L G .", (2, 1)),
        (FULL, "below", "C W F/L G S/. . ./M W1 F1", (3, 1)),
        (ROOMY, "below", "C W ./L G ./. . ./. . .", (3, 1)),
        (FULL, "before", "C . W F/L . G S/M . W1 F1", (2, 2)),
        (FULL, "behind", "C W . F/L G . S/M W1 . F1", (2, 3)),
        (FULL, "delete", "C W F/M W1 F1", (2, 2)),
    ],
)
def test_each_move_gives_the_expected_board_and_cursor(before, move, after, cursor):
    made = moves(rows(before), (2, 2), (2, 2), size=3)[move]
    assert (drawn(made.rows), made.cursor) == (after, cursor)


def test_rows_are_not_swapped_past_the_edge():
    assert moves(rows(FULL), (1, 3), (1, 3), size=3)["up"][1:3] == (rows(FULL), (1, 3))
    assert moves(rows(FULL), (3, 1), (3, 1), size=3)["down"][1:3] == (rows(FULL), (3, 1))


def test_a_shift_at_the_start_of_a_row_applies_to_the_row_that_was_just_typed():
    offered = moves(rows("C W ./L G ./. . ."), here=(2, 1), last=(1, 3), size=3)
    assert drawn(offered["right"].rows) == ". C W/L G ./. . ."
    assert drawn(offered["push"].rows) == "C W ./. L G/. . ."
    assert drawn(offered["delete"].rows) == "C W ./. . ."


def test_a_row_that_is_shifted_off_the_frame_takes_the_empty_margin_opposite():
    assert drawn(moves(rows(". C W/. L G"), (2, 2), (2, 2), size=3)["right"].rows) == "C W ./. L G"


def test_the_only_row_or_square_leaves_holes_when_it_is_deleted():
    assert drawn(moves(rows("C W F"), (1, 1), (1, 1), size=3)["delete"].rows) == ". . ."
    assert drawn(moves(rows("C/W"), (1, 1), (1, 1), size=3)["right"].rows) == ". C/W ."


@pytest.mark.parametrize(
    ("cell", "step", "following"),
    [
        ((1, 1), 1, (1, 2)),
        ((1, 3), 1, (2, 1)),
        ((2, 1), -1, (1, 3)),
        ((1, 1), -1, (1, 1)),
        ((3, 3), 1, (3, 3)),
    ],
)
def test_the_next_cell_is_in_reading_order_and_on_the_board(cell, step, following):
    assert next_cell(rows(FULL), cell, step) == following


def test_the_next_cell_is_one_step_forward_by_default():
    assert next_cell(rows(FULL), (1, 1)) == (1, 2)


def test_a_board_is_filled_up_below_and_on_the_right():
    assert drawn(at_least(rows("C W"), 2, 3)) == "C W ./. . ."
    assert drawn(at_least(rows(FULL), 2, 2)) == FULL


def test_only_as_much_margin_is_trimmed_as_the_frame_needs():
    wide = rows(". . . ./. C W ./. L G ./. . . .")
    assert drawn(trimmed(wide, 3)) == ". . ./. C W/. L G"
    assert drawn(trimmed(wide, 2)) == "C W/L G"
    assert drawn(trimmed(wide, 1)) == "C W/L G"


def test_a_row_is_swapped_with_its_neighbour_and_no_other():
    tall = rows("C/W/F/L/G")
    offered = moves(tall, (3, 1), (3, 1), size=5)
    assert (drawn(offered["up"].rows), drawn(offered["down"].rows)) == ("C/F/W/L/G", "C/W/L/F/G")


def test_every_move_has_its_own_label():
    labels = {move.label for move in moves(rows(FULL), (2, 2), (2, 2), size=3).values()}
    assert len(labels) == 11
    assert all(labels)


def test_a_new_row_pushes_all_the_rows_below_it_down():
    assert drawn(moves(rows("C/W/F/."), (1, 1), (1, 1), size=4)["above"].rows) == "./C/W/F"


def test_a_push_adds_a_row_only_for_a_square_that_it_pushes_off():
    assert drawn(moves(rows("C W ."), (1, 1), (1, 1), size=3)["push"].rows) == ". C W"
    assert drawn(moves(rows("C . W"), (1, 1), (1, 1), size=3)["push"].rows) == ". C ./W . ."


def test_a_board_of_one_row_or_column_stays_so_when_it_is_shifted():
    assert drawn(moves(rows("C W ."), (1, 1), (1, 1), size=3)["right"].rows) == ". C W"
    assert drawn(moves(rows("C/."), (2, 1), (2, 1), size=3)["right"].rows) == "C/."
