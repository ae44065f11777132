"""The search for the typing slip behind a problem: one wrong square, or two swapped."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kdscore.advice.suspects import suspects
from kdscore.model.box import Hand
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Changes, Code, Fix, Problem
from kdscore.model.result import Result
from kdscore.model.square import Square
from kdscore.referee.cuts import Effort, OutOfEffortError, cuts
from kdscore.referee.judging import shares_one_box
from kdscore.referee.legality import examine
from kdscore.referee.ranking import rank
from kdscore.referee.scoring import score
from kdscore.referee.shape import outline_problem
from kdscore.referee.sharing import Choices, share

MOST_FIXES = 5
STEPS_A_GAME = 40_000

_NEVER_A_SLIP = {Code.PLAYER_COUNT, Code.TOO_MANY_GIANTS}
_MAY_OUTLAST_A_FIX = {Code.NO_CONNECTION, Code.BOX_EXCEEDED}


class Trial(NamedTuple):
    """What a correction to one player's kingdom has to achieve."""

    player: int
    may_remain: set[Code]  # problems that were there before, and that it need not clear
    rivals: list[Choices]  # the kingdoms with which it must share the box
    taken: Hand  # the dominoes that they surely hold
    spare: Counter[Square] | None  # the squares left in the box, if the box counts


class SlipFinder:
    """Finds fixes within a fixed number of steps, divided evenly among a game's problems."""

    def __init__(self, result: Result) -> None:
        self.result, self.rules = result, result.game.rules
        self.cut_short = False
        self._waiting = sum(problem.code not in _NEVER_A_SLIP for problem in result.all_problems)
        self._unspent: float = STEPS_A_GAME
        self._effort = Effort()

    def fixes(self, problem: Problem) -> tuple[Fix, ...]:
        """Corrections that clear this problem and add none, the likeliest first."""
        if problem.code in _NEVER_A_SLIP or self.result.game.draft is not None:
            return ()
        allowance = self._unspent / self._waiting
        self._effort = Effort(allowance)
        found: dict[str, Fix] = {}
        try:
            for trial, changes in self._search(problem):
                found.setdefault(f"{trial.player}{changes}", self._fix(trial, changes))
                if len(found) == MOST_FIXES:
                    break
        except OutOfEffortError:
            self.cut_short = True
        self._unspent -= allowance - max(self._effort.left, 0)
        self._waiting -= 1
        return tuple(found.values())

    def _search(self, problem: Problem) -> Iterator[tuple[Trial, Changes]]:
        """One slip often raises two problems, so fixes that clear both come first."""
        excusable = {
            index: ({p.code for p in each.verdict.problems + self.result.problems} - {problem.code})
            & _MAY_OUTLAST_A_FIX
            for index, each in enumerate(self.result.players)
            if each.name == problem.player or (not problem.player and each.verdict.hands)
        }
        yield from self._passing([self._trial(index, set()) for index in excusable])
        yield from self._passing([self._trial(*each) for each in excusable.items() if each[1]])

    def _trial(self, player: int, may_remain: set[Code]) -> Trial | None:
        """None if the other kingdoms overrun the box whatever this one holds."""
        box, standings = self.rules.box, self.result.players
        must_share = shares_one_box(self.result.game) and Code.BOX_EXCEEDED not in may_remain
        rivals = [
            s for i, s in enumerate(standings) if must_share and i != player and s.verdict.hands
        ]
        choices = [Choices(rival.verdict.hands, box) for rival in rivals]
        if share(choices, self._effort) is None:
            return None
        spare = box.squares.copy()
        for standing in [*rivals, standings[player]]:
            spare.subtract(s.as_printed for s in standing.kingdom.squares.values() if s.terrain)
        taken = sum(box.common(each.hands) for each in choices)
        return Trial(player, may_remain, choices, taken, spare if self.rules.checks_box else None)

    def _passing(self, trials: list[Trial | None]) -> Iterator[tuple[Trial, Changes]]:
        lineup = [
            (odds, trial, changes)
            for trial in filter(None, trials)
            for odds, changes in suspects(self._kingdom(trial), self.rules, trial.spare)
        ]
        for _, trial, changes in sorted(lineup, key=lambda each: -each[0]):
            printed = {cell: square and square.as_printed for cell, square in changes.items()}
            kingdom = self._kingdom(trial).as_printed().changed(printed)
            self._effort.spend(len(kingdom.rows) * kingdom.stride)
            if self._passes(kingdom, trial):
                yield trial, changes

    def _kingdom(self, trial: Trial) -> Kingdom:
        return self.result.players[trial.player].kingdom

    def _passes(self, kingdom: Kingdom, trial: Trial) -> bool:
        """For most suspects, so few dominoes are left that the search for a cut dies early."""
        if outline_problem(kingdom, self.rules):
            return False
        box = self.rules.box if self.rules.checks_box else None
        only_legal = Code.NO_CONNECTION not in trial.may_remain
        found = cuts(kingdom, box, taken=trial.taken, only_legal=only_legal, effort=self._effort)
        if only_legal:
            return any(self._shares([cut.hand], trial) for cut in found)
        if not any(found):
            return False
        # If the kingdom may stay illegal, it takes the referee to say which hands count.
        return self._shares(list(examine(kingdom, self.rules, effort=self._effort).from_box), trial)

    def _shares(self, hands: list[Hand], trial: Trial) -> bool:
        return share([Choices(hands, self.rules.box), *trial.rivals], self._effort) is not None

    def _fix(self, trial: Trial, changes: Changes) -> Fix:
        result, name = self.result, self.result.players[trial.player].name
        scores = [standing.score for standing in result.players]
        scores[trial.player] = score(self._kingdom(trial).changed(changes), self.rules)
        ranks, _ = rank(scores, self.rules)
        winners = [
            each.name for each, place in zip(result.players, ranks, strict=True) if place == 1
        ]
        cleared = (p.player == name or p.code == Code.BOX_EXCEEDED for p in result.all_problems)
        clears_all = not trial.may_remain and all(cleared)
        return Fix(name, changes, winners != result.winners, tuple(winners), clears_all)
