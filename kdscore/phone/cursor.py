"""Where a phone is on a kingdom's board. It is kept in the page's address."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from kdscore.entry.grid_edits import Move, Rows, cells_in_order, next_cell
from kdscore.entry.progress import cells_to_come
from kdscore.model.geometry import Cell
from kdscore.model.player import Player


class Cursor(NamedTuple):
    at: Cell | None = None  # where the next terrain goes
    last: Cell | None = None  # the square just painted, which takes the next crown

    @property
    def target(self) -> Cell | None:
        return self.last or self.at

    def on(self, rows: Rows) -> "Cursor":
        """Return the cursor without a cell that is below a full board."""
        return Cursor(*(cell if cell and cell[0] <= len(rows) else None for cell in self))

    @property
    def values(self) -> dict[str, str]:
        return {"at": _written(self.at), "last": _written(self.last)}

    def __str__(self) -> str:
        return urlencode(self.values)


def _written(cell: Cell | None) -> str:
    return f"{cell[0]},{cell[1]}" if cell else ""


def read_cursor(values: Mapping[str, str] | str, player: Player, rows: Rows) -> Cursor:
    """What an address or a form says. Without a cursor, entering goes on where it stopped."""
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
    """Entering goes on at the next empty square. After a correction the cursor stays."""
    cell = cursor.at or (1, 1)
    if _is_being_entered(player):
        return Cursor(_next_to_come(player, rows, after=cell), cell)
    was_done_too_early = all(cell > each for each in before.kingdom.squares)
    return Cursor(next_cell(rows, cell) if was_done_too_early else cell, cell)


def after_a_mark(cursor: Cursor, player: Player, rows: Rows) -> Cursor:
    return cursor if cursor.last else after_a_square(cursor, player, player, rows)


def after_a_move(name: str, move: Move, player: Player) -> Cursor:
    if not _is_being_entered(player):
        return Cursor(move.cursor)
    last = move.cursor if name in ("left", "right", "up", "down") else None
    return Cursor(_next_to_come(player, move.rows), last)


def _is_being_entered(player: Player) -> bool:
    return player.is_in_progress or not player.kingdom.squares


def _next_to_come(player: Player, rows: Rows, after: Cell = (0, 0)) -> Cell | None:
    """Return the next empty cell. A full board still takes a square, so that no tap is lost."""
    later = (cell for cell in cells_to_come(player, rows) if cell > after)
    return next(later, _below(rows) if player.progress else None)


def _below(rows: Rows) -> Cell:
    return len(rows) + 1, 1
