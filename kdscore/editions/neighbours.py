"""Figures that score for the eight squares around them, as in The Court and in Origins."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from kdscore.model.player import Player
from kdscore.model.score import LineItem
from kdscore.model.square import Piece, Square
from kdscore.model.text import pluralise


class Scoring(NamedTuple):
    """`base`, and `each` for every unit that `count` finds on a neighbouring square."""

    base: int = 0
    each: int = 0
    unit: str = ""
    count: Callable[[Square], int] = bool

    def __str__(self) -> str:
        for_each = f"{self.each} for each {self.unit} around" if self.unit else ""
        return ", and ".join(
            filter(None, [pluralise(self.base, "point") if self.base else "", for_each])
        )


def score_figures(
    figures: Mapping[Piece, Scoring], player: Player, _: frozenset[str]
) -> Iterator[LineItem]:
    """One sum for each of these figures in the player's kingdom."""
    for cell, square in player.kingdom.squares.items():
        for piece in square.pieces:
            if scoring := figures.get(piece):
                around = player.kingdom.around(cell) if scoring.unit else {}
                found = sum(map(scoring.count, around.values()))
                cells = cell, *(near for near in around if scoring.count(around[near]))
                yield LineItem(
                    piece.name, scoring.base, found, scoring.unit, scoring.each, 1, cells
                )


def crowns_on(square: Square) -> int:
    """The crowns or fires that count on a square."""
    return square.crowns
