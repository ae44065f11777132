"""Figures that score for the eight squares around them, as in The Court and in Origins."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from kdscore.model.contestant import Contestant
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.score import LineItem
from kdscore.model.square import Piece, Square
from kdscore.model.text import pluralise


class Scoring(NamedTuple):
    """How a figure scores: `base`, plus `each` for every unit that `count` finds around it."""

    base: int = 0
    each: int = 0
    unit: str = ""
    count: Callable[[Square], int] = bool

    def __str__(self) -> str:
        parts = []
        if self.base:
            parts.append(pluralise(self.base, "point"))
        if self.unit:
            parts.append(f"{self.each} for each {self.unit} around")
        return ", and ".join(parts)


def score_figures(
    figures: Mapping[Piece, Scoring], player: Contestant, _: frozenset[str]
) -> Iterator[LineItem]:
    """Yield one sum for each piece in the player's kingdom that is among these figures."""
    for cell, square in player.kingdom.squares.items():
        for piece in square.pieces:
            if piece in figures:
                yield _score_figure(piece, figures[piece], player.kingdom, cell)


def _score_figure(piece: Piece, scoring: Scoring, kingdom: Kingdom, cell: Cell) -> LineItem:
    """Return the sum that the figure on this cell earns, with the cells that contribute to it."""
    around = kingdom.around(cell) if scoring.unit else {}
    found = sum(scoring.count(square) for square in around.values())
    counted = [near for near, square in around.items() if scoring.count(square)]
    cells = (cell, *counted)
    return LineItem(piece.name, scoring.base, found, scoring.unit, scoring.each, cells=cells)


def crowns_on(square: Square) -> int:
    """Return the number of crowns or fires that count on a square."""
    return square.crowns
