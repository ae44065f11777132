"""The search for the typing slip behind a problem: in one square, two neighbours or a row."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from kdscore.advice.typo_candidates import TypoCandidate, squares_too_many, typo_candidates
from kdscore.model.box import Hand
from kdscore.model.contestant import Contestant
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Changes, Kingdom
from kdscore.model.problem import Code, Fix, Problem, Slip
from kdscore.model.square import Square
from kdscore.referee.explanations import outcome_of
from kdscore.referee.grids import shares_one_box
from kdscore.referee.legality import KingdomCheck, examine
from kdscore.referee.open_winner import players_after
from kdscore.referee.pieces import piece_problems
from kdscore.referee.result import GameResult
from kdscore.referee.shape import outline_problem
from kdscore.referee.sharing import HandIndex, share
from kdscore.referee.tilings import OutOfStepsError, StepBudget, tilings

MOST_FIXES = 5
STEPS_A_GAME = 40_000

_MAY_BE_A_SLIP = {
    Code.NO_CASTLE,
    Code.MANY_CASTLES,
    Code.TOO_LARGE,
    Code.DETACHED,
    Code.NOT_DOMINOES,
    Code.NO_CONNECTION,
    Code.NOT_IN_BOX,
    Code.BOX_EXCEEDED,
    Code.BAD_PIECES,
}
_MAY_OUTLAST_A_FIX = {Code.NO_CONNECTION, Code.BOX_EXCEEDED}


class FixTarget(NamedTuple):
    """What a correction to one player's kingdom has to achieve."""

    player: int
    may_remain: set[StrEnum]  # existing problems that the correction need not clear
    rivals: list[HandIndex]  # the other kingdoms that share the box
    taken: Hand  # the dominoes that the rivals hold however they are cut
    spare: Counter[Square] | None  # the squares left in the box; None if it is not checked


class TypoFinder:
    """A search for fixes in a fixed number of steps, divided evenly among a game's problems."""

    def __init__(self, result: GameResult, checks: Sequence[KingdomCheck]) -> None:
        self.result = result
        self.checks = checks
        self.rules = result.game.rules
        self.cut_short = False
        self._problems = list(map(_as_a_slip_shows, result.all_problems))
        self._waiting = sum(problem.code in _MAY_BE_A_SLIP for problem in result.open_problems)
        self._unspent: float = STEPS_A_GAME
        self._budget = StepBudget()

    def fixes(self, problem: Problem) -> tuple[Fix, ...]:
        """Return a few corrections that clear this problem and add none, the likeliest first."""
        if problem.code not in _MAY_BE_A_SLIP or self.result.game.draft is not None:
            return ()
        allowance = self._unspent / self._waiting
        self._budget = StepBudget(allowance)
        found = self._first_few(self._search(_as_a_slip_shows(problem)))
        spent = allowance - max(self._budget.left, 0)
        self._unspent -= spent
        self._waiting -= 1
        return found

    def left_out(self, player: int) -> tuple[Fix, ...]:
        """Return fixes that insert a square or hole that a kingdom may lack, even if it is legal.

        `player` is the index of the kingdom's player.
        """
        self._budget = StepBudget(STEPS_A_GAME)
        return self._first_few(self._search_for_left_out(player))

    def too_many(self, player: int) -> tuple[Fix, ...]:
        """Return fixes that each remove a square that may have been entered twice.

        `player` is the index of the kingdom's player. Fixes that make the kingdom legal come first.
        The others are kept, because the crowns of the last square may be still to come.
        """
        self._budget = StepBudget(STEPS_A_GAME)
        target = self._target(player, set())
        search = self._successful_corrections(
            [target], lambda _, each: each.slip is Slip.ONE_TOO_MANY
        )
        fixes = list(self._first_few(search))
        for each in squares_too_many(self.result.players[player].kingdom, self.rules.size):
            if each.changes not in [fix.changes for fix in fixes]:
                fixes.append(replace(make_fix(self.result, player, each.changes), slip=each.slip))
        return tuple(fixes)

    def _first_few(self, search: Iterator[tuple[FixTarget, TypoCandidate]]) -> tuple[Fix, ...]:
        """Return the first `MOST_FIXES` different results of a search, as fixes.

        If the steps run out, return those found so far and set `cut_short`.
        """
        found: dict[str, Fix] = {}
        try:
            for target, candidate in search:
                key = f"{target.player}{candidate.changes}"
                if key not in found:
                    found[key] = self._fix(target, candidate)
                if len(found) == MOST_FIXES:
                    break
        except OutOfStepsError:
            self.cut_short = True
        return tuple(found.values())

    def _search(self, problem: Problem) -> Iterator[tuple[FixTarget, TypoCandidate]]:
        """Yield the corrections that clear a problem, each with its target.

        One slip often raises two problems, so corrections that clear both come first.
        """
        if problem.code == Code.BAD_PIECES:
            yield from self._with_fewer_bad_pieces()
            return
        # The players who may have made the slip, by index, with the problems that may remain.
        suspects: dict[int, set[StrEnum]] = {}
        for index, standing in enumerate(self.result.players):
            is_suspect = standing.name == problem.player
            if not problem.player:
                is_suspect = bool(self.checks[index].hands)
            if is_suspect:
                codes = {
                    each.code for each in self._problems if each.player in (standing.name, None)
                }
                suspects[index] = (codes - {problem.code}) & _MAY_OUTLAST_A_FIX
        has_found_one = False
        for found in self._clearing(suspects):
            has_found_one = True
            yield found
        if problem.player and not has_found_one:
            yield from self._beside_another_slip(*suspects)

    def _clearing(
        self, suspects: dict[int, set[StrEnum]]
    ) -> Iterator[tuple[FixTarget, TypoCandidate]]:
        """Yield the corrections that clear all of a suspect's problems, then those that leave some.

        `suspects` maps each player's index to the problems that may remain.
        """
        yield from self._successful_corrections([self._target(index, set()) for index in suspects])
        lenient = [self._target(index, codes) for index, codes in suspects.items() if codes]
        yield from self._successful_corrections(lenient)

    def _with_fewer_bad_pieces(self) -> Iterator[tuple[FixTarget, TypoCandidate]]:
        """Yield the corrections that reduce the number of problems with the game's pieces."""
        with_pieces = [n for n, each in enumerate(self.result.players) if each.kingdom.pieces]
        targets = [self._target(index, set()) for index in with_pieces]
        return self._successful_corrections(
            targets, lambda target, each: self._more_bad_pieces(target, each) < 0
        )

    def _more_bad_pieces(self, target: FixTarget, candidate: TypoCandidate) -> int:
        """Return how many problems with pieces a correction adds, or below 0 if it removes some."""
        if candidate.slip is not Slip.PRINTED_OR_A_PIECE:
            return 0
        players = [each.player for each in self.result.players]
        before = len(list(piece_problems(players, self.rules)))
        kingdom = self._kingdom(target).changed(candidate.changes)
        players[target.player] = replace(players[target.player], kingdom=kingdom)
        return len(list(piece_problems(players, self.rules))) - before

    def _puts_in(self, target: FixTarget, candidate: TypoCandidate) -> bool:
        """Return whether a correction inserts a square or hole that was left out.

        Filling a hole counts too, because a square left out at the end of a row moves nothing.
        """
        fills_a_hole = self._kingdom(target).squares.keys().isdisjoint(candidate.changes)
        return bool(candidate.left_out) or fills_a_hole

    def _search_for_left_out(self, player: int) -> Iterator[tuple[FixTarget, TypoCandidate]]:
        """Yield the corrections that insert a square or hole into this player's kingdom.

        Corrections that overrun the shared box are yielded only if there are no others.
        """
        passing = self._successful_corrections([self._target(player, set())], self._puts_in)
        found = list(islice(passing, MOST_FIXES))
        yield from found or self._beside_another_slip(player)

    def _beside_another_slip(self, player: int) -> Iterator[tuple[FixTarget, TypoCandidate]]:
        """Yield corrections that insert what was left out, even if the shared box is overrun.

        A slip in another kingdom may overrun the box only once this kingdom is right.
        """
        target = self._target(player, {Code.BOX_EXCEEDED})
        return self._successful_corrections([target], self._puts_in)

    def _target(self, player: int, may_remain: set[StrEnum]) -> FixTarget | None:
        """Return what a correction to the kingdom of the player at this index has to achieve.

        Return None if the other kingdoms overrun the box whatever this kingdom holds.
        """
        box = self.rules.box
        must_share = shares_one_box(self.result.game) and Code.BOX_EXCEEDED not in may_remain
        rivals = []
        if must_share:
            rivals = [check for i, check in enumerate(self.checks) if i != player and check.hands]
        choices = [HandIndex(rival.hands, box) for rival in rivals]
        if share(choices, self._budget) is None:
            return None
        spare = box.squares.copy()
        for check in [*rivals, self.checks[player]]:
            spare.subtract(s for s in check.kingdom.squares.values() if s.terrain)
        taken = sum(box.common(each.hands) for each in choices)
        return FixTarget(
            player, may_remain, choices, taken, spare if self.rules.checks_box else None
        )

    def _successful_corrections(
        self,
        targets: list[FixTarget | None],
        is_wanted: Callable[[FixTarget, TypoCandidate], bool] = lambda *_: True,
    ) -> Iterator[tuple[FixTarget, TypoCandidate]]:
        """Yield the wanted corrections that achieve their target, the likeliest first.

        Each comes with its target. A target of None is skipped.
        """
        candidates = [
            (target, candidate)
            for target in filter(None, targets)
            for candidate in typo_candidates(self._kingdom(target), self.rules, target.spare)
            if _is_plausible(candidate.changes, self.result.players[target.player].player)
            and is_wanted(target, candidate)
            and self._more_bad_pieces(target, candidate) <= 0
        ]
        for target, candidate in sorted(candidates, key=lambda each: each[1].order):
            changes = candidate.changes
            printed = {cell: square and square.as_printed for cell, square in changes.items()}
            kingdom = self._kingdom(target).as_printed().changed(printed)
            self._budget.spend(len(kingdom.rows) * kingdom.stride)
            if self._achieves(kingdom, target):
                yield target, candidate

    def _kingdom(self, target: FixTarget) -> Kingdom:
        return self.result.players[target.player].kingdom

    def _achieves(self, kingdom: Kingdom, target: FixTarget) -> bool:
        """Return whether a corrected kingdom is free of all the problems that it has to clear.

        For most candidates, so few dominoes are left that the search for a cut ends early.
        """
        if outline_problem(kingdom, self.rules.size):
            return False
        box = self.rules.box if self.rules.checks_box else None
        only_legal = Code.NO_CONNECTION not in target.may_remain
        found = tilings(
            kingdom,
            box,
            taken=target.taken,
            most_stranded=0 if only_legal else None,
            budget=self._budget,
        )
        if only_legal:
            return any(self._fits_the_box([cut.hand], target) for cut in found)
        if not any(found):
            return False
        # If the kingdom may stay illegal, only `examine` can say which of its hands count.
        return self._fits_the_box(
            list(examine(kingdom, self.rules, budget=self._budget).hands), target
        )

    def _fits_the_box(self, hands: list[Hand], target: FixTarget) -> bool:
        """Return whether the box can supply one of these hands and the target's rivals at once."""
        return share([HandIndex(hands, self.rules.box), *target.rivals], self._budget) is not None

    def _fix(self, target: FixTarget, candidate: TypoCandidate) -> Fix:
        """Turn a successful correction into a `Fix`, which says who wins and what it clears."""
        is_legal = Code.NO_CONNECTION not in target.may_remain
        fix = make_fix(self.result, target.player, candidate.changes, is_legal=is_legal)
        problems = map(_as_a_slip_shows, self.result.open_problems)
        cleared = (p.player == fix.player or p.code == Code.BOX_EXCEEDED for p in problems)
        clears_all = not target.may_remain and all(cleared)
        fix = replace(fix, slip=candidate.slip, left_out=candidate.left_out, odds=candidate.odds)
        return replace(fix, clears_all=clears_all)


def _as_a_slip_shows(problem: Problem) -> Problem:
    """Return `box-exceeded` for a misplay that only the shared box shows, or else the problem.

    Instead of such a misplay, a slip in any kingdom may have overrun the box.
    """
    return Problem(Code.BOX_EXCEEDED) if problem.is_shown_by_the_box else problem


def _is_plausible(changes: Changes, player: Contestant) -> bool:
    """Return whether the changes could correct a real mistake, as any can in a typed kingdom.

    In a photo they must be another reading that the photo reader considered, or change a single
    square that it could not see clearly.
    """
    if not player.reading.is_of_a_photo:
        return True
    readings = [each for doubt in player.reading.doubts for each in doubt.alternatives]
    readings += [{each.cell: each.seen} for each in player.reading.overruled]
    unclear: set[Cell] = set()
    for doubt in player.reading.doubts:
        if doubt.may_be_anything:
            unclear.update(doubt.cells)
    return changes in readings or (len(changes) == 1 and changes.keys() <= unclear)


def make_fix(result: GameResult, index: int, changes: Changes, *, is_legal: bool = False) -> Fix:
    """Return a `Fix` for changes to the kingdom at `index`, with who would win after them.

    `is_legal` says that the changed kingdom is known to have no misplay.
    """
    name = result.players[index].name
    fix = Fix(name, changes, changes_winner=False, winners=(), clears_all=False, is_legal=is_legal)
    names = outcome_of(result.game, players_after(result, [fix])).winners
    return replace(fix, changes_winner=list(names) != result.winners, winners=names)
