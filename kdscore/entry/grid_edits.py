"""Changes to a grid's rows. None of them pushes a square off the board: the board grows instead."""

from collections.abc import Sequence
from typing import NamedTuple

from kdscore.language import tr
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row, padded
from kdscore.model.square import Square

Rows = Sequence[Row]


class Move(NamedTuple):
    """One way to move squares, with the board and the cursor as they would be afterwards."""

    label: str
    rows: list[Row]
    cursor: Cell
    step: int = 0  # how far the squares from the cursor on move in reading order, if they all do
    adds_a_row: bool = False  # whether an empty row is inserted at the cursor


def moves(
    rows: Rows, here: Cell, last: Cell, size: int, *, within_the_row: bool = False
) -> dict[str, Move]:
    """Return by name every way to move squares, rows or columns on a board with this frame size.

    `here` is the cursor. `last` is the square just painted, or else the cursor too. With
    `within_the_row`, pushing and pulling leave the later rows alone.
    """
    row, column = last
    cursor_row, _ = here
    above = max(row - 1, 1)
    below = min(row + 1, len(rows))
    end = cursor_row if within_the_row else len(rows)
    pushed = [*push_squares(rows[:end], here), *rows[end:]]
    pulled = [*pull_squares(rows[:end], here), *rows[end:]]
    with_one_above = insert_row(rows, cursor_row)
    with_one_below = insert_row(rows, cursor_row + 1)
    shifted_right = trimmed(shift_row_right(rows, row), size)
    shifted_left = trimmed(shift_row_left(rows, row), size)
    return {
        "push": Move(tr("Insert a hole here, and push the rest on"), pushed, here, step=1),
        "pull": Move(tr("Take this square out, and pull the rest back"), pulled, here, step=-1),
        "right": Move(tr("Shift this row right"), shifted_right, last),
        "left": Move(tr("Shift this row left"), shifted_left, last),
        "up": Move(
            tr("Swap this row with the one above"), swap_rows(rows, row, above), (above, column)
        ),
        "down": Move(
            tr("Swap this row with the one below"), swap_rows(rows, row, below), (below, column)
        ),
        "above": Move(tr("Insert a row above"), with_one_above, (cursor_row, 1), adds_a_row=True),
        "below": Move(
            tr("Insert a row below"), with_one_below, (cursor_row + 1, 1), adds_a_row=True
        ),
        "before": Move(tr("Insert a column on the left"), insert_column(rows, column), last),
        "behind": Move(
            tr("Insert a column on the right"), insert_column(rows, column + 1), (row, column + 1)
        ),
        "delete": Move(tr("Delete this row"), delete_row(rows, cursor_row), here),
    }


def next_cell(rows: Rows, cell: Cell, step: int = 1) -> Cell:
    """Return the cell `step` places on in reading order, or this cell if that is off the board."""
    row, column = cell_after(rows, cell, step)
    return (row, column) if 1 <= row <= len(rows) else cell


def cell_after(rows: Rows, cell: Cell, step: int = 1) -> Cell:
    """Return the cell `step` places on in reading order, even if that is off the board."""
    row, column = divmod(_index_of(cell, rows) + step, len(rows[0]))
    return row + 1, column + 1


def cells_in_order(rows: Rows) -> list[Cell]:
    """Return every cell of the board in reading order, as a row and a column counted from 1."""
    return [(r, c) for r in range(1, len(rows) + 1) for c in range(1, len(rows[0]) + 1)]


def _index_of(cell: Cell, rows: Rows) -> int:
    """Return a cell's position in reading order, counted from 0."""
    row, column = cell
    return (row - 1) * len(rows[0]) + column - 1


def at_least(rows: Rows, height: int, width: int) -> list[Row]:
    """Return the rows, with holes added below and on the right until they are at least this big."""
    width = max([width, *map(len, rows)])
    missing_rows = [()] * (height - len(rows))
    return [padded(row, width) for row in [*rows, *missing_rows]]


def trimmed(rows: Rows, size: int) -> list[Row]:
    """Return the rows with as many empty outer rows and columns cut off as `size` needs."""
    kept = list(rows)
    for _ in "rows", "columns":
        for end in -1, 0:
            while len(kept) > size and not any(kept[end]):
                del kept[end]
        kept = list(zip(*kept, strict=True))  # the columns become the rows
    return kept


def shift_row_right(rows: Rows, row: int) -> list[Row]:
    """Return the board with one row moved a cell to the right. It widens if that row is full."""
    shifted = list(rows)
    squares = rows[row - 1]
    if squares[-1] is None:
        squares = squares[:-1]
    shifted[row - 1] = (None, *squares)
    return at_least(shifted, 1, 1)


def shift_row_left(rows: Rows, row: int) -> list[Row]:
    """Return the board with one row moved a cell to the left. It widens if that row is full."""
    mirrored = shift_row_right(_mirrored(rows), row)
    return _mirrored(mirrored)


def _mirrored(rows: Rows) -> list[Row]:
    """Return the board with left and right exchanged."""
    return [row[::-1] for row in rows]


def swap_rows(rows: Rows, one: int, other: int) -> list[Row]:
    """Return the board with two rows exchanged, which are counted from 1."""
    swapped = list(rows)
    swapped[one - 1], swapped[other - 1] = rows[other - 1], rows[one - 1]
    return swapped


def insert_row(rows: Rows, row: int) -> list[Row]:
    """Return the board with an empty row above this one. An empty last row is dropped for it."""
    below = rows[row - 1 :]
    if row < len(rows) and not any(rows[-1]):
        below = below[:-1]
    empty = (None,) * len(rows[0])
    return [*rows[: row - 1], empty, *below]


def insert_column(rows: Rows, column: int) -> list[Row]:
    """Return the board with an empty column to the left of this one."""
    return [(*row[: column - 1], None, *row[column - 1 :]) for row in rows]


def delete_row(rows: Rows, row: int) -> list[Row]:
    """Return the board without this row. If it was the only one, an empty row is left."""
    return at_least([*rows[: row - 1], *rows[row:]], 1, len(rows[0]))


def push_squares(rows: Rows, cell: Cell) -> list[Row]:
    """Return the board with a hole at a cell, and all later squares moved one place on."""
    squares = [square for row in rows for square in row]
    squares.insert(_index_of(cell, rows), None)
    if not squares[-1]:
        squares.pop()
    return wrapped(squares, len(rows[0]))


def pull_squares(rows: Rows, cell: Cell) -> list[Row]:
    """Return the board without a cell's square, and all later squares one place back."""
    squares = [square for row in rows for square in row]
    del squares[_index_of(cell, rows)]
    return wrapped(squares, len(rows[0]))


def wrapped(squares: Sequence[Square | None], width: int) -> list[Row]:
    """Cut a run of squares into rows of this width, and pad the last row with holes."""
    rows = [tuple(squares[start : start + width]) for start in range(0, len(squares), width)]
    return at_least(rows, 1, width)
