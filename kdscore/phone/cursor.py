"""A phone's cursor on a kingdom's board. The page's address holds it."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from kdscore.entry.grid_edits import Move, Rows, cells_in_order, next_cell
from kdscore.entry.progress import cells_to_come
from kdscore.model.geometry import Cell
from kdscore.model.player import Player


class Cursor(NamedTuple):
    """The cell that takes the next terrain, and the cell that takes the next crown."""

    at: Cell | None = None  # where the next terrain goes
    last: Cell | None = None  # the square just painted, which takes the next crown

    @property
    def target(self) -> Cell | None:
        """Return the cell that a crown or a piece goes on: the last painted, or else `at`."""
        return self.last or self.at

    def on(self, rows: Rows) -> "Cursor":
        """Return a copy of the cursor in which any cell below the board's last row is None."""
        return Cursor(*(cell if cell and cell[0] <= len(rows) else None for cell in self))

    @property
    def values(self) -> dict[str, str]:
        """Return the cursor as the parameters of an address or a form."""
        return {"at": _written(self.at), "last": _written(self.last)}

    def __str__(self) -> str:
        return urlencode(self.values)


def _written(cell: Cell | None) -> str:
    """Return a cell as "row,column", or "" for None."""
    return f"{cell[0]},{cell[1]}" if cell else ""


def read_cursor(values: Mapping[str, str] | str, player: Player, rows: Rows) -> Cursor:
    """Return the cursor that an address's or a form's values give, ignoring cells off the board.

    If they give none and the kingdom is being entered, the cursor is where entering stopped.
    """
    said = dict(parse_qsl(values, keep_blank_values=True)) if isinstance(values, str) else values
    on_the_board = {_written(cell): cell for cell in cells_in_order(rows)}
    if _is_being_entered(player):
        on_the_board[_written(_below(rows))] = _below(rows)
    at = on_the_board.get(said.get("at", ""))
    last = on_the_board.get(said.get("last", ""))
    if not said.get("at") and not last and _is_being_entered(player):
        at = _next_to_come(player, rows)
    return Cursor(at, last)


def after_a_square(cursor: Cursor, before: Player, player: Player, rows: Rows) -> Cursor:
    """Return the new cursor after a square was painted. `before` is the player before that.

    While the kingdom is being entered, the cursor moves to the next empty cell. In a kingdom that
    is done it stays, unless the square lies after all the others.
    """
    cell = cursor.at or (1, 1)
    if _is_being_entered(player):
        return Cursor(_next_to_come(player, rows, after=cell), cell)
    was_done_too_early = all(cell > each for each in before.kingdom.squares)
    return Cursor(next_cell(rows, cell) if was_done_too_early else cell, cell)


def after_a_mark(cursor: Cursor, player: Player, rows: Rows) -> Cursor:
    """Return the new cursor after crowns or a piece were put on a square.

    It stays if the square was just painted, and otherwise moves as it does after painting.
    """
    return cursor if cursor.last else after_a_square(cursor, player, player, rows)


def after_a_move(name: str, move: Move, player: Player) -> Cursor:
    """Return the new cursor after squares, rows or columns were moved by the move `name`."""
    if not _is_being_entered(player):
        return Cursor(move.cursor)
    last = move.cursor if name in ("left", "right", "up", "down") else None
    return Cursor(_next_to_come(player, move.rows), last)


def _is_being_entered(player: Player) -> bool:
    """Return whether the player's kingdom is empty, or begun and not yet done."""
    return player.is_in_progress or not player.kingdom.squares


def _next_to_come(player: Player, rows: Rows, after: Cell = (0, 0)) -> Cell | None:
    """Return the next cell to enter after the cell `after`, or None if there is none.

    On a full board that is being entered square by square, it is the cell below the board, so that
    no tap is lost.
    """
    later = (cell for cell in cells_to_come(player, rows) if cell > after)
    return next(later, _below(rows) if player.progress else None)


def _below(rows: Rows) -> Cell:
    """Return the first cell of the row below the board."""
    return len(rows) + 1, 1
