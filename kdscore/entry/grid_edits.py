"""Changes to a grid's rows. None of them pushes a square off the board: the board grows."""

from collections.abc import Sequence
from typing import NamedTuple

from kdscore.language import tr
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row, padded

Rows = Sequence[Row]


class Move(NamedTuple):
    label: str
    rows: list[Row]  # afterwards
    cursor: Cell


def moves(rows: Rows, here: Cell, last: Cell, size: int) -> dict[str, Move]:
    """Every way to move squares, by name. `last` is the square just painted, or else `here`."""
    row, column = last
    up, down = max(row - 1, 1), min(row + 1, len(rows))
    right, left = (trimmed(shift_row(rows, row, step), size) for step in (1, -1))
    before, behind = (insert_column(rows, at) for at in (column, column + 1))
    return {
        "push": Move(
            tr("Insert a hole here, and push the rest on"), push_squares(rows, here, 1), here
        ),
        "pull": Move(
            tr("Take this square out, and pull the rest back"), push_squares(rows, here, -1), here
        ),
        "right": Move(tr("Shift this row right"), right, last),
        "left": Move(tr("Shift this row left"), left, last),
        "up": Move(tr("Swap this row with the one above"), swap_rows(rows, row, up), (up, column)),
        "down": Move(
            tr("Swap this row with the one below"), swap_rows(rows, row, down), (down, column)
        ),
        "above": Move(tr("Insert a row above"), insert_row(rows, here[0]), (here[0], 1)),
        "below": Move(tr("Insert a row below"), insert_row(rows, here[0] + 1), (here[0] + 1, 1)),
        "before": Move(tr("Insert a column on the left"), before, last),
        "behind": Move(tr("Insert a column on the right"), behind, (row, column + 1)),
        "delete": Move(tr("Delete this row"), delete_row(rows, here[0]), here),
    }


def next_cell(rows: Rows, cell: Cell, step: int = 1) -> Cell:
    """The cell after or before this one in reading order, as far as the board goes."""
    row, column = divmod((cell[0] - 1) * len(rows[0]) + cell[1] - 1 + step, len(rows[0]))
    return (row + 1, column + 1) if 0 <= row < len(rows) else cell


def at_least(rows: Rows, height: int, width: int) -> list[Row]:
    """The rows, with holes added below and on the right."""
    width = max([width, *map(len, rows)])
    return [padded(row, width) for row in [*rows, *[()] * (height - len(rows))]]


def trimmed(rows: Rows, size: int) -> list[Row]:
    """The rows without as much empty margin as it takes to fit a frame."""
    kept = list(rows)
    for _ in "rows", "columns":
        for end in -1, 0:
            while len(kept) > size and not any(kept[end]):
                del kept[end]
        kept = list(zip(*kept, strict=True))
    return kept


def shift_row(rows: Rows, row: int, step: int) -> list[Row]:
    """One row moved a square to the right, or with a step of -1 to the left."""
    moved = [
        (None, *each) if (number == row) == (step > 0) else (*each, None)
        for number, each in enumerate(rows, 1)
    ]
    spare_end = -1 if step > 0 else 0
    if rows[row - 1][spare_end] is None:
        return [each[:-1] if step > 0 else each[1:] for each in moved]
    return moved


def swap_rows(rows: Rows, one: int, other: int) -> list[Row]:
    swapped = list(rows)
    swapped[one - 1], swapped[other - 1] = rows[other - 1], rows[one - 1]
    return swapped


def insert_row(rows: Rows, row: int) -> list[Row]:
    """An empty row above this one. An empty last row makes room for it."""
    below = rows[row - 1 :] if any(rows[-1]) or row == len(rows) else rows[row - 1 : -1]
    return [*rows[: row - 1], (None,) * len(rows[0]), *below]


def insert_column(rows: Rows, column: int) -> list[Row]:
    return [(*row[: column - 1], None, *row[column - 1 :]) for row in rows]


def delete_row(rows: Rows, row: int) -> list[Row]:
    return at_least([*rows[: row - 1], *rows[row:]], 1, len(rows[0]))


def push_squares(rows: Rows, cell: Cell, step: int) -> list[Row]:
    """A hole put in at a cell, or with a step of -1 its square taken out, as in a line of text."""
    width, squares = len(rows[0]), [square for row in rows for square in row]
    index = (cell[0] - 1) * width + cell[1] - 1
    if step < 0:
        del squares[index]
    else:
        squares.insert(index, None)
        if not squares[-1]:
            squares.pop()
    return at_least(
        [tuple(squares[at : at + width]) for at in range(0, len(squares), width)], 1, width
    )
