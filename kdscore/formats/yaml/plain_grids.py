"""A fast way to read a grid in the form that kdscore saves, since a season reads thousands.

Such a grid has no decoration to look for, and the places of its squares in the file are needed only
to report a problem.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from kdscore.formats import limits
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.players import places_of, read_player
from kdscore.formats.grid.tokens import meaning_of
from kdscore.formats.yaml.grids import read_rows
from kdscore.formats.yaml.tree import Node
from kdscore.model.errors import SourceLocation
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player

_SQUARE = r"(?:[A-Z][1-3]?|\.)"
_PLAIN_ROW = re.compile(rf"{_SQUARE}(?: +{_SQUARE})+ *")


def player_with_grid(name: str, place: SourceLocation, grid: Node, notation: Notation) -> Player:
    """Read a YAML grid, and return a player with this name and that kingdom.

    A grid in the form that kdscore saves is read by a faster method, with the same result.
    """
    if kingdom := _plain_kingdom(grid, notation):
        return Player(name, kingdom, place, _PlacesOnDemand(grid, notation))
    return read_player(name, place, read_rows(grid, notation), notation)


def _plain_kingdom(grid: Node, notation: Notation) -> Kingdom | None:
    """Return the kingdom of a grid in the form that kdscore saves, or None for any other grid.

    That form is a block or a list of equally long rows such as `W1 F . C`, with only valid squares.
    """
    if grid.style == "|":
        lines = (grid.value or "").splitlines()
    else:
        lines = [item.value or "" for item in grid.items or []]
    if not lines or not all(map(_PLAIN_ROW.fullmatch, lines)):
        return None
    rows = []
    for line in lines:
        row = []
        for word in line.split():
            meaning = meaning_of(word, notation)
            if not meaning or meaning.fault:
                return None
            row.append(meaning.square)
        rows.append(tuple(row))
    widths = set(map(len, rows))
    if len(widths) > 1 or max(len(rows), *widths) > limits.GRID_SIDE:
        return None
    return Kingdom(rows)


class _PlacesOnDemand(Mapping[Cell, SourceLocation]):
    """The place in the file of each cell of a grid, worked out when it is first asked for."""

    def __init__(self, grid: Node, notation: Notation) -> None:
        self._grid = grid
        self._notation = notation

    @cached_property
    def _places(self) -> dict[Cell, SourceLocation]:
        """Read the grid in full, and return where each of its cells is written in the file."""
        return places_of(read_rows(self._grid, self._notation))

    def __getitem__(self, cell: Cell) -> SourceLocation:
        return self._places[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
