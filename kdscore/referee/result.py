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
        """Return the domino's number, or None if it has none."""
        return self.tile.number


@dataclass(frozen=True, eq=False)
class Verdict:
    """Whether one kingdom is legal, with the proof or the problems."""

    problems: tuple[Problem, ...]
    find_steps: Callable[[], Iterable[Step]] = field(default=tuple, repr=False)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Return the dominoes of the likeliest cut in laying order, even for an illegal kingdom.

        They are worked out on first use, because a season does not need them.
        """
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
        """Return whether the kingdom has an error that the table has not settled."""
        return any(problem.is_error and not problem.settled for problem in self.problems)

    @property
    def faulty_cells(self) -> set[Cell]:
        return cells_of(self.problems)

    @property
    def build(self) -> tuple[Step, ...] | None:
        """Return the dominoes in an order in which they can be laid, or None if not legal."""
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
        """Return whether the kingdom has an unsettled error, unless its photo is unusable."""
        return self.verdict.has_open_error and not self.player.hopeless_doubt


@dataclass(frozen=True)
class GameResult:
    """A whole game, checked, scored and ranked."""

    game: Game
    players: tuple[Standing, ...]  # in the order of the input
    problems: tuple[Problem, ...]  # the problems of the game as a whole
    decided_by: str
    one_box: bool  # whether the kingdoms were shown to fit one box together
    explanations: tuple[Explanation, ...] = ()  # for the misplays, the fewest points lost first
    winners_as_it_lies: tuple[str, ...] = ()  # with nothing taken off; empty without explanations
    has_an_open_tie: bool = False  # whether a tie with a score by hand is still to be settled
    prospects: Prospects = UNDECIDED
    notes: tuple[Note, ...] = ()
    remarks: tuple[str, ...] = ()  # the notes in words, written by `messages`

    @property
    def winners(self) -> list[str]:
        """Return the names of the players ranked first, even while the winner is open."""
        return [standing.name for standing in self.players if standing.rank == 1]

    @property
    def winner_is_open(self) -> bool:
        """Return whether the answer to an open question could change the winners."""
        return self.prospects.is_open

    @property
    def possible_winners(self) -> list[str]:
        """Return the name of everyone who wins under some answer to the open questions."""
        return list(self.prospects.possible_winners)

    @property
    def crowned(self) -> list[Standing]:
        """Return the players to show as winners: none if the winner is open or only one played."""
        if self.winner_is_open or len(self.players) == 1:
            return []
        return [standing for standing in self.players if standing.rank == 1]

    @property
    def ranked(self) -> list[Standing]:
        return sorted(self.players, key=lambda standing: standing.rank)

    @property
    def all_problems(self) -> list[Problem]:
        """Return every player's problems, and then those of the game as a whole."""
        of_players = [problem for each in self.players for problem in each.verdict.problems]
        return [*of_players, *self.problems]

    @property
    def legal(self) -> bool:
        return not any(problem.is_error for problem in self.all_problems)

    @property
    def open_problems(self) -> list[Problem]:
        """Return the problems that the table has not settled."""
        return [problem for problem in self.all_problems if not problem.settled]

    @property
    def problems_to_tell(self) -> list[Problem]:
        """Return the problems to show to a family, in order and without those that add nothing.

        A forgotten larger frame comes first and only once, and then kingdoms given twice. An
        unusable photo gives only the problem that asks for a new photo.
        """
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
        """Return whether a problem, the size of the frame or a tie is still to be settled."""
        return bool(self.open_problems) or self.game.frame_is_in_doubt or self.has_an_open_tie

    @property
    def has_open_error(self) -> bool:
        return any(problem.is_error for problem in self.open_problems)

    @property
    def misplays_change_winner(self) -> bool:
        """Return whether some way to take off the misplaced dominoes changes the winners."""
        return any(each.outcome.winners != self.winners_as_it_lies for each in self.explanations)

    @property
    def has_every_explanation(self) -> bool:
        """Return whether the search for the misplaced dominoes ran to its end."""
        return Note(Topic.STRANDED_UNPROVEN) not in self.notes

    @property
    def explanations_to_tell(self) -> list[Explanation]:
        """Return the explanations to show: the first few, and one for each other set of winners."""
        told: list[Explanation] = []
        seen = set()
        for each in self.explanations:
            if len(told) < _MOST_EXPLANATIONS or each.outcome.winners not in seen:
                told.append(each)
                seen.add(each.outcome.winners)
        return told

    def explanations_for(self, problem: Problem) -> list[Explanation]:
        """Return the explanations to show with a problem.

        There are none if the problem is not a misplay, or if none takes a square off its kingdom.
        """
        told = self.explanations_to_tell if problem.is_a_misplay else []
        touched = {name for each in told for name, _ in self.taken_off_by(each)}
        return told if problem.player in touched else []

    def taken_off_by(self, explanation: Explanation) -> list[tuple[str, tuple[Cell, ...]]]:
        """Return the name of each player who loses squares in an explanation, with their cells."""
        pairs = zip(self.players, explanation.cells, strict=True)
        return [(standing.name, cells) for standing, cells in pairs if cells]

    def still_to_come_off(self, explanation: Explanation) -> list[tuple[str, tuple[Cell, ...]]]:
        """Return the names and cells of an explanation, for players with nothing taken off yet."""
        done = {standing.name for standing in self.players if standing.removed}
        return [each for each in self.taken_off_by(explanation) if each[0] not in done]

    @property
    def tied(self) -> list[Standing]:
        """Return the players with the most points, in order of rank. There may be only one."""
        most = max(each.score.total for each in self.players)
        return [each for each in self.ranked if each.score.total == most]

    @property
    def tied_by_hand(self) -> list[str]:
        """Return who can have won a tie for first place that involves a score counted by hand."""
        scores = [each.score for each in self.players]
        return [self.players[index].name for index in may_be_named(scores, self.game.rules)]

    def tie_breaking_cells(self, standing: Standing) -> tuple[Cell, ...]:
        """Return the cells of a player's largest territory if it helped to break the tie for first.

        Otherwise return no cells.
        """
        was_compared = self.decided_by == "largest-territory" and standing in self.tied
        return standing.score.largest.cells if was_compared and standing.score.largest else ()

    def with_problems(self, change: Callable[[Problem], Problem]) -> Self:
        """Return a copy in which every problem is replaced by what `change` returns for it."""

        def changed(verdict: Verdict) -> Verdict:
            return replace(verdict, problems=tuple(map(change, verdict.problems)))

        players = tuple(replace(each, verdict=changed(each.verdict)) for each in self.players)
        return replace(self, players=players, problems=tuple(map(change, self.problems)))
