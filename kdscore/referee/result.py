"""What the referee finds: verdicts, standings and the result of a game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from kdscore.editions.game import Game
from kdscore.model.box import Domino
from kdscore.model.facts import ForgottenRule, SameKingdom
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player
from kdscore.model.problem import Code, Note, Problem, cells_of
from kdscore.model.score import Score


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
    """Whether one kingdom is legal, with the proof or the problems."""

    problems: tuple[Problem, ...]
    steps: tuple[Step, ...] = ()  # the likeliest cut, even of an illegal kingdom

    @property
    def legal(self) -> bool:
        return not any(problem.is_error for problem in self.problems)

    @property
    def has_open_error(self) -> bool:
        return any(problem.is_error and not problem.settled for problem in self.problems)

    @property
    def faulty_cells(self) -> set[Cell]:
        return cells_of(self.problems)

    @property
    def build(self) -> tuple[Step, ...] | None:
        """The proof: the dominoes in an order in which they can be laid."""
        return self.steps if self.legal else None


@dataclass(frozen=True)
class Standing:
    """One player's part in a result."""

    player: Player
    rank: int
    score: Score
    verdict: Verdict
    removed: tuple[Cell, ...] = ()  # misplaced squares that the score leaves out
    notes: tuple[Note, ...] = ()
    remarks: tuple[str, ...] = ()  # the notes in words, written by `messages`

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def kingdom(self) -> Kingdom:
        return self.player.kingdom

    @property
    def is_shown_illegal(self) -> bool:
        """A hopeless photo shows nothing either way."""
        return self.verdict.has_open_error and not self.player.hopeless_doubt


@dataclass(frozen=True)
class GameResult:
    """A whole game, checked, scored and ranked."""

    game: Game
    players: tuple[Standing, ...]  # in the order of the input
    problems: tuple[Problem, ...]  # those of the game as a whole
    decided_by: str
    one_box: bool  # whether the kingdoms were shown to fit one box together
    winners_by_misplays: tuple[tuple[str, ...], ...] = ()  # if they stand, and if they are removed
    notes: tuple[Note, ...] = ()
    remarks: tuple[str, ...] = ()  # the notes in words, written by `messages`

    @property
    def winners(self) -> list[str]:
        return [standing.name for standing in self.players if standing.rank == 1]

    @property
    def ranked(self) -> list[Standing]:
        return sorted(self.players, key=lambda standing: standing.rank)

    @property
    def all_problems(self) -> list[Problem]:
        """Every player's problems, and then the game's."""
        of_players = [problem for each in self.players for problem in each.verdict.problems]
        return [*of_players, *self.problems]

    @property
    def legal(self) -> bool:
        return not any(problem.is_error for problem in self.all_problems)

    @property
    def open_problems(self) -> list[Problem]:
        """The problems that the table has not settled."""
        return [problem for problem in self.all_problems if not problem.settled]

    @property
    def problems_to_tell(self) -> list[Problem]:
        """For a family: a forgotten frame once and first, and one problem for a hopeless photo."""
        hopeless = {each.name for each in self.players if each.player.hopeless_doubt}
        frames = []
        copies = []
        others = []
        for problem in self.all_problems:
            if problem.player in hopeless and not problem.asks_for_a_retake:
                continue
            if hopeless and problem.code == Code.BOX_EXCEEDED:
                continue
            if problem.code == Code.TOO_LARGE and isinstance(problem.cause, ForgottenRule):
                frames.append(problem)
            elif isinstance(problem.cause, SameKingdom):
                copies.append(problem)
            else:
                others.append(problem)
        return frames[:1] + copies + others

    @property
    def provisional(self) -> bool:
        return bool(self.open_problems) or self.game.frame_is_in_doubt

    @property
    def has_open_error(self) -> bool:
        return any(problem.is_error for problem in self.open_problems)

    @property
    def misplays_change_winner(self) -> bool:
        return len(set(self.winners_by_misplays)) > 1

    @property
    def tied(self) -> list[Standing]:
        """Those with the most points, the best first."""
        most = max(each.score.total for each in self.players)
        return [each for each in self.ranked if each.score.total == most]

    def tie_breaking_cells(self, standing: Standing) -> tuple[Cell, ...]:
        """A player's largest territory, if it is one of those that decided the game."""
        was_compared = self.decided_by == "largest-territory" and standing in self.tied
        return standing.score.largest.cells if was_compared and standing.score.largest else ()

    def with_problems(self, change: Callable[[Problem], Problem]) -> Self:
        """A copy in which every problem has been through this function."""

        def changed(verdict: Verdict) -> Verdict:
            return replace(verdict, problems=tuple(map(change, verdict.problems)))

        players = tuple(replace(each, verdict=changed(each.verdict)) for each in self.players)
        return replace(self, players=players, problems=tuple(map(change, self.problems)))
