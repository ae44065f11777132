"""What the referee finds: scores, verdicts and standings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kdscore.model.box import Domino, Hand
from kdscore.model.game import Game, Player
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom, Territory
from kdscore.model.problem import Problem


@dataclass(slots=True)  # not frozen, because a frozen one is slow to make
class Score:
    kingdom: Kingdom
    bonuses: Mapping[str, int]
    total: int

    @property
    def territories(self) -> tuple[Territory, ...]:
        return self.kingdom.territories()

    @property
    def largest_territory(self) -> int:
        return max((territory.squares for territory in self.territories), default=0)

    @property
    def crowns(self) -> int:
        return self.kingdom.crowns


@dataclass(frozen=True, slots=True)
class Step:
    """A domino laid on two cells, which are in the order of its halves."""

    tile: Domino
    cells: tuple[Cell, Cell]

    @property
    def domino(self) -> str | None:
        return self.tile.number


@dataclass(frozen=True)
class Verdict:
    problems: tuple[Problem, ...]
    steps: tuple[Step, ...] = ()  # the likeliest cut, even of an illegal kingdom
    hands: tuple[Hand, ...] = field(default=(), repr=False)  # what it may take from a shared box

    @property
    def legal(self) -> bool:
        return not any(problem.is_error for problem in self.problems)

    @property
    def build(self) -> tuple[Step, ...] | None:
        """The proof: the dominoes in an order in which they can be laid."""
        return self.steps if self.legal else None


@dataclass(frozen=True)
class Standing:
    player: Player
    rank: int
    score: Score
    verdict: Verdict
    remarks: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def kingdom(self) -> Kingdom:
        return self.player.kingdom


@dataclass(frozen=True)
class Result:
    game: Game
    players: tuple[Standing, ...]  # in the order of the input
    problems: tuple[Problem, ...]  # those of the game as a whole
    decided_by: str
    one_box: bool  # whether the kingdoms were shown to fit one box together
    remarks: tuple[str, ...] = ()

    @property
    def winners(self) -> list[str]:
        return [standing.name for standing in self.players if standing.rank == 1]

    @property
    def ranked(self) -> list[Standing]:
        return sorted(self.players, key=lambda standing: standing.rank)

    @property
    def all_problems(self) -> list[Problem]:
        return [*(p for each in self.players for p in each.verdict.problems), *self.problems]

    @property
    def legal(self) -> bool:
        return not any(problem.is_error for problem in self.all_problems)

    @property
    def provisional(self) -> bool:
        return bool(self.all_problems)
