"""Where a phone is on a kingdom's board. It is kept in the page's address."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from kdscore.entry.grid_edits import Move, Rows, next_cell
from kdscore.model.geometry import Cell
from kdscore.model.player import Player


class Cursor(NamedTuple):
    at: Cell | None = None  # where the next terrain goes
    last: Cell | None = None  # the square just painted, which takes the next crown
    holes: frozenset[Cell] = frozenset()  # that were entered, and so are not still to come

    @property
    def target(self) -> Cell | None:
        return self.last or self.at

    @property
    def values(self) -> dict[str, str]:
        return {
            "at": _written([self.at]),
            "last": _written([self.last]),
            "holes": _written(sorted(self.holes)),
        }

    def __str__(self) -> str:
        return urlencode(self.values)


def _written(cells: Iterable[Cell | None]) -> str:
    return "_".join(f"{cell[0]},{cell[1]}" for cell in cells if cell)


def read_cursor(values: Mapping[str, str] | str, player: Player, rows: Rows) -> Cursor:
    """What an address or a form says. Without a cursor, entering goes on after the last square."""
    said = dict(parse_qsl(values, keep_blank_values=True)) if isinstance(values, str) else values
    on_the_board = set(_cells(rows))

    def cells(key: str) -> list[Cell]:
        pairs = re.findall("([0-9]{1,2}),([0-9]{1,2})", said.get(key, ""))
        return [cell for cell in ((int(r), int(c)) for r, c in pairs) if cell in on_the_board]

    at = next(iter(cells("at")), None)
    last = next(iter(cells("last")), None)
    passed = _holes_up_to(rows, max(player.kingdom.squares, default=(0, 0)))
    holes = frozenset(cells("holes")) if "holes" in said else passed
    if not said.get("at") and not last and _is_being_entered(player):
        at = _next_empty(rows, (0, 0), holes)
    return Cursor(at, last, holes)


def after_a_square(cursor: Cursor, player: Player, rows: Rows) -> Cursor:
    """Entering goes on at the next empty square. In a finished kingdom the cursor stays."""
    cell = cursor.at or (1, 1)
    is_a_hole = cell not in player.kingdom.squares
    holes = cursor.holes | {cell} if is_a_hole else cursor.holes - {cell}
    at = _next_empty(rows, cell, holes) if _is_being_entered(player) else cell
    return Cursor(at, cell, holes)


def after_a_mark(cursor: Cursor, player: Player, rows: Rows) -> Cursor:
    return cursor if cursor.last else after_a_square(cursor, player, rows)


def after_a_move(cursor: Cursor, name: str, move: Move, before: Rows, player: Player) -> Cursor:
    """The holes move with the squares, so they are all those before where entering goes on."""
    rows = move.rows
    if not _is_being_entered(player):
        return Cursor(move.cursor)
    end = max(player.kingdom.squares, default=(0, 0))
    if name in ("push", "pull"):
        entered = [c for c in _cells(before) if c in cursor.holes or before[c[0] - 1][c[1] - 1]]
        last_entered = max(entered, default=(1, 1))
        step = 1 if name == "push" else -1
        end = max(end, next_cell(rows, last_entered, step))
    holes = _holes_up_to(rows, end)
    if name in ("above", "below"):  # the new row is to be entered
        holes = frozenset(cell for cell in holes if cell[0] != move.cursor[0])
    last = move.cursor if name in ("left", "right", "up", "down") else None
    return Cursor(_next_empty(rows, (0, 0), holes), last, holes)


def _is_being_entered(player: Player) -> bool:
    return player.is_half_entered or not player.kingdom.squares


def _cells(rows: Rows) -> list[Cell]:
    return [(r, c) for r in range(1, len(rows) + 1) for c in range(1, len(rows[0]) + 1)]


def _empty_cells(rows: Rows) -> list[Cell]:
    return [(r, c) for r, c in _cells(rows) if not rows[r - 1][c - 1]]


def _holes_up_to(rows: Rows, end: Cell) -> frozenset[Cell]:
    return frozenset(cell for cell in _empty_cells(rows) if cell <= end)


def _next_empty(rows: Rows, after: Cell, holes: frozenset[Cell]) -> Cell | None:
    return next((cell for cell in _empty_cells(rows) if cell > after and cell not in holes), None)
