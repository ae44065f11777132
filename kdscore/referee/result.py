"""What the referee finds: verdicts, standings and the result of a game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from kdscore.editions.game import Game
from kdscore.model.box import Domino
from kdscore.model.contestant import Contestant
from kdscore.model.facts import ForgottenRule, SameKingdom
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Note, Problem, Topic, cells_of
from kdscore.model.score import Score
from kdscore.referee.outcomes import UNDECIDED, Explanation, Prospects
from kdscore.referee.standings import may_be_named

_MOST_EXPLANATIONS = 12


@dataclass(frozen=True, slots=True)
class Step:
    """A domino laid on two cells, which are in the order of its halves."""

    tile: Domino
    cells: tuple[Cell, Cell]

    @property
    def domino(self) -> str | None:
        return self.tile.number


@dataclass(frozen=True, eq=False)
class Verdict:
    """Whether one kingdom is legal, with the proof or the problems."""

    problems: tuple[Problem, ...]
    find_steps: Callable[[], Iterable[Step]] = field(default=tuple, repr=False)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The likeliest cut in laying order, even of an illegal kingdom. A season needs none."""
        return tuple(self.find_steps())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Verdict):
            return NotImplemented
        return self.problems == other.problems and self.steps == other.steps

    def __hash__(self) -> int:
        return hash((self.problems, self.steps))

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

    player: Contestant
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
    explanations: tuple[Explanation, ...] = ()  # of the misplays, the cheapest first
    winners_as_it_lies: tuple[str, ...] = ()  # if there are explanations, and none is used
    has_an_open_tie: bool = False  # that involves a score by hand
    prospects: Prospects = UNDECIDED
    notes: tuple[Note, ...] = ()
    remarks: tuple[str, ...] = ()  # the notes in words, written by `messages`

    @property
    def winners(self) -> list[str]:
        return [standing.name for standing in self.players if standing.rank == 1]

    @property
    def winner_is_open(self) -> bool:
        """Whether the answer to an open question could change the winners."""
        return self.prospects.is_open

    @property
    def possible_winners(self) -> list[str]:
        """Everyone who wins under some answer to the open questions."""
        return list(self.prospects.possible_winners)

    @property
    def crowned(self) -> list[Standing]:
        """Those who may be shown as winners: nobody while that is open, or in a lone kingdom."""
        if self.winner_is_open or len(self.players) == 1:
            return []
        return [standing for standing in self.players if standing.rank == 1]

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
        return bool(self.open_problems) or self.game.frame_is_in_doubt or self.has_an_open_tie

    @property
    def has_open_error(self) -> bool:
        return any(problem.is_error for problem in self.open_problems)

    @property
    def misplays_change_winner(self) -> bool:
        return any(each.outcome.winners != self.winners_as_it_lies for each in self.explanations)

    @property
    def has_every_explanation(self) -> bool:
        return Note(Topic.STRANDED_UNPROVEN) not in self.notes

    @property
    def explanations_to_tell(self) -> list[Explanation]:
        """The cheapest explanations, and one for each set of winners that those leave out."""
        told: list[Explanation] = []
        seen = set()
        for each in self.explanations:
            if len(told) < _MOST_EXPLANATIONS or each.outcome.winners not in seen:
                told.append(each)
                seen.add(each.outcome.winners)
        return told

    def explanations_for(self, problem: Problem) -> list[Explanation]:
        """Those to tell, unless the problem is no misplay or none of them touches its kingdom."""
        told = self.explanations_to_tell if problem.is_a_misplay else []
        touched = {name for each in told for name, _ in self.taken_off_by(each)}
        return told if problem.player in touched else []

    def taken_off_by(self, explanation: Explanation) -> list[tuple[str, tuple[Cell, ...]]]:
        """Each player who loses squares under an explanation, with those squares."""
        pairs = zip(self.players, explanation.cells, strict=True)
        return [(standing.name, cells) for standing, cells in pairs if cells]

    def still_to_come_off(self, explanation: Explanation) -> list[tuple[str, tuple[Cell, ...]]]:
        """The same, without the squares that the table has taken off already."""
        done = {standing.name for standing in self.players if standing.removed}
        return [each for each in self.taken_off_by(explanation) if each[0] not in done]

    @property
    def tied(self) -> list[Standing]:
        """Those with the most points, the best first."""
        most = max(each.score.total for each in self.players)
        return [each for each in self.ranked if each.score.total == most]

    @property
    def tied_by_hand(self) -> list[str]:
        """Who can have won a tie for first place that involves a score counted by hand."""
        scores = [each.score for each in self.players]
        return [self.players[index].name for index in may_be_named(scores, self.game.rules)]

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
