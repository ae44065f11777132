"""The results of the commands other than scoring: a dynasty, a move, the best kingdom."""

from typing import NamedTuple

from kdscore.model.box import Domino
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.referee.result import GameResult, Standing


class DynastyRow(NamedTuple):
    """One player's part in a dynasty."""

    name: str
    rank: int
    scores: tuple[int | None, ...]  # None for a game that the player is missing from
    total: int
    wins: int


class Dynasty(NamedTuple):
    games: tuple[GameResult, ...]
    rows: tuple[DynastyRow, ...]
    winner_is_open: bool  # whether the answer to a game's open question could change the winners
    possible_winners: tuple[str, ...]

    @property
    def leaders(self) -> list[str]:
        return [row.name for row in self.rows if row.rank == 1]

    @property
    def winners(self) -> list[str]:
        return [] if self.winner_is_open else self.leaders


class Placement(NamedTuple):
    """A legal place for a domino, with the score and the kingdom after it."""

    cells: tuple[Cell, Cell]
    score: int
    kingdom: Kingdom


class PlacementOptions(NamedTuple):
    """The legal places for one player's domino, which show whether it must be placed."""

    standing: Standing
    domino: Domino
    placements: tuple[Placement, ...]  # best first
    has_gap: bool  # whether the frame has room for any domino at all
    is_on_the_table: bool  # whether every copy of the domino has been laid already


class Best(NamedTuple):
    """The best kingdom found for some dominoes, in territory points."""

    kingdom: Kingdom
    points: int
    upper_bound: int
    left_out: tuple[Domino, ...]

    @property
    def proven(self) -> bool:
        """Return whether the search has shown that no kingdom scores more."""
        return self.points == self.upper_bound


class BestComparison(NamedTuple):
    """A kingdom as played, beside the best that its dominoes allowed."""

    standing: Standing | None  # None for dominoes that were given as a list
    dominoes: tuple[Domino, ...]
    best: Best | None  # None if the dominoes are unknown, or more than a player gets

    @property
    def name(self) -> str:
        return self.standing.name if self.standing else "Player"

    @property
    def played(self) -> Kingdom | None:
        """Return the kingdom as played, without its pieces, or None if there is no grid."""
        if not self.standing or self.standing.score.by_hand:
            return None
        return self.standing.kingdom.as_printed()
