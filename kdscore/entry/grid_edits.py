"""Changes to a grid's rows. None of them pushes a square off the board: the board grows."""

from collections.abc import Sequence

from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row, padded

Rows = Sequence[Row]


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
