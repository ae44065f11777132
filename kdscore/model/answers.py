"""The answers to the questions beside the score: a dynasty, a move, the best kingdom."""

from typing import NamedTuple

from kdscore.model.box import Domino
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.result import Result, Standing


class House(NamedTuple):
    """One player's part in a dynasty."""

    name: str
    rank: int
    scores: tuple[int | None, ...]  # None for a game that they are missing from
    total: int
    wins: int


class Dynasty(NamedTuple):
    games: tuple[Result, ...]
    houses: tuple[House, ...]
    warnings: tuple[str, ...]

    @property
    def winners(self) -> list[str]:
        return [house.name for house in self.houses if house.rank == 1]


class Placement(NamedTuple):
    cells: tuple[Cell, Cell]
    score: int


class Ruling(NamedTuple):
    """The answer to "do I have to place this?"."""

    standing: Standing
    domino: Domino
    placements: tuple[Placement, ...]  # best first
    why_not: str  # if there are none


class Best(NamedTuple):
    """The best kingdom found for some dominoes, in territory points."""

    kingdom: Kingdom
    points: int
    upper_bound: int
    left_out: tuple[Domino, ...]

    @property
    def proven(self) -> bool:
        return self.points == self.upper_bound


class Hindsight(NamedTuple):
    """A kingdom as played, beside the best that its dominoes allowed."""

    name: str
    played: Kingdom | None
    dominoes: tuple[Domino, ...]
    best: Best | None = None
    remark: str = ""
