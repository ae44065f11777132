"""Judging a game of finished grids: sharing out the box, and finding misplaced dominoes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from kdscore.editions.game import Game
from kdscore.model.box import Hand
from kdscore.model.contestant import Contestant
from kdscore.model.facts import Unsure
from kdscore.model.problem import Code, Problem
from kdscore.referee.explanations import Findings, TakeOff, explained
from kdscore.referee.legality import KingdomCheck, examine
from kdscore.referee.misplays import cuts_without, fewest_misplaced
from kdscore.referee.result import Verdict
from kdscore.referee.sharing import NOT_SHARED, STEPS_TO_SHARE, Deal, HandIndex, share, share_out
from kdscore.referee.tilings import OutOfStepsError, StepBudget, Tiling

STEPS_TO_NAME_MISPLAYS = 20_000
_STEPS_TO_CHECK_A_CHOICE = 100_000


def examine_all(game: Game) -> list[KingdomCheck]:
    """Examine each player's kingdom on its own. A player without a grid gets an empty check."""
    checks = []
    for player in game.players:
        if player.points_by_hand is None and not player.is_to_come:
            checks.append(examine(player.kingdom, game.rules, kingdoms=len(game.players)))
        else:
            checks.append(KingdomCheck(player.kingdom, (), None, {}))
    return checks


def shares_one_box(game: Game) -> bool:
    """Return whether the game's kingdoms are to be checked together against one box."""
    return game.rules.checks_box and len(game.players) <= game.rules.most_players


def judge_grids(game: Game, checks: Sequence[KingdomCheck]) -> Findings:
    """Share the box among the kingdoms, explain any misplays, and return all the verdicts.

    `checks` are the results of `examine_all`.
    """
    deal = share_out(checks, game.rules.box) if shares_one_box(game) else NOT_SHARED
    suspects = [
        index
        for index, check in enumerate(checks)
        if check.can_be_explained or (deal.hides_a_misplay and check.hands)
    ]
    named = _named_by_the_table(game, checks, suspects, deal)
    ways: dict[TakeOff, dict[int, Tiling]] = {}
    is_complete = deal.is_complete
    if suspects:
        ways, is_searched = _ways_to_take_off(game, checks, suspects, named, deal)
        is_complete = is_complete and is_searched
    explanations = explained(game, game.players, [each for each in ways if any(each)])
    chosen = ways[explanations[0].cells] if explanations else deal.cuts
    dealt: list[Hand] = []
    verdicts = []
    for index, (player, check) in enumerate(zip(game.players, checks, strict=True)):
        cut = chosen.get(index, check.tiling)
        verdict = check.verdict(game.rules.box, cut, dealt)
        if cut and not cut.stranded and not check.is_too_large:
            dealt.append(cut.hand)
        verdicts.append(_as_the_players(verdict, player, is_taken_off=index in named))
    problems = [deal.problem] if deal.problem else []
    return Findings(game.players, verdicts, problems, explanations, frozenset(named), is_complete)


def _named_by_the_table(
    game: Game, checks: Sequence[KingdomCheck], suspects: Sequence[int], deal: Deal
) -> dict[int, KingdomCheck]:
    """Return, by index, the checks of the kingdoms whose `taken-off` explains their misplay.

    Each check keeps only the cuts that agree with its `taken-off`. `suspects` are the indexes of
    the kingdoms that may have a misplay.
    """
    named = {}
    choices = list(deal.choices)
    for index in suspects:
        check = checks[index]
        cells = game.players[index].taken_off
        if not cells:
            continue
        with suppress(OutOfStepsError):
            cuts = cuts_without(check, cells, game.rules, StepBudget(_STEPS_TO_CHECK_A_CHOICE))
            if check.is_legal:  # a hand that can be laid legally has no misplaced domino
                cuts = {hand: cut for hand, cut in cuts.items() if hand not in check.hands}
            if not cuts:
                continue
            if choices and check.hands:
                trial = [*choices[:index], HandIndex(cuts, game.rules.box), *choices[index + 1 :]]
                if share(trial, StepBudget(STEPS_TO_SHARE)) is None:
                    continue
                choices = trial
            first = next(iter(cuts.values()))
            named[index] = check._replace(tiling=first, hands=cuts if check.hands else {})
    return named


def _ways_to_take_off(
    game: Game,
    checks: Sequence[KingdomCheck],
    suspects: Sequence[int],
    named: dict[int, KingdomCheck],
    deal: Deal,
) -> tuple[dict[TakeOff, dict[int, Tiling]], bool]:
    """Search for the ways to take misplaced dominoes off the suspects' kingdoms.

    Return each way with a cut of each kingdom by index, and whether the search finished. `named`
    holds the kingdoms for which the table has said what comes off.
    """
    narrowed = [named.get(index, check) for index, check in enumerate(checks)]
    own = {i: check.tiling for i, check in enumerate(checks) if check.tiling}
    of_the_table = {i: check.tiling for i, check in named.items() if check.tiling}
    known = own | deal.cuts | of_the_table
    search = fewest_misplaced(
        narrowed,
        game.rules,
        StepBudget(STEPS_TO_NAME_MISPLAYS),
        suspects=[index for index in suspects if index not in named],
        shared=bool(deal.choices),
    )
    ways: dict[TakeOff, dict[int, Tiling]] = {}
    try:
        for found in search:
            cuts = known | found
            ways.setdefault(_take_off(checks, cuts), cuts)
    except OutOfStepsError:
        return ways or {_take_off(checks, known): known}, False
    return ways, True


def _take_off(checks: Sequence[KingdomCheck], cuts: dict[int, Tiling]) -> TakeOff:
    """Return the cells that each kingdom's cut strands, and none for a kingdom without a cut."""
    areas = (cuts[index].stranded if index in cuts else 0 for index in range(len(checks)))
    return tuple(check.kingdom.cells(area) for check, area in zip(checks, areas, strict=True))


def _as_the_players(verdict: Verdict, player: Contestant, *, is_taken_off: bool) -> Verdict:
    """Return the verdict with the player's name and place on each problem.

    Problems are added for a photo's doubts, and for a `taken-off` that explains no misplay.
    `is_taken_off` says that the player's `taken-off` was accepted.
    """
    problems = [*_doubt_problems(player), *verdict.problems]
    if player.taken_off and not is_taken_off:
        problems.append(Problem(Code.BAD_TAKEN_OFF, cells=player.taken_off))
    return replace(verdict, problems=tuple(problem.of(player) for problem in problems))


def _doubt_problems(player: Contestant) -> Iterator[Problem]:
    """Yield a problem for each doubt that the player's photo left."""
    for doubt in player.reading.doubts:
        facts = Unsure(doubt.reason, is_hopeless=doubt is player.hopeless_doubt)
        yield Problem(Code.UNSURE_SQUARE, facts, doubt.cells)
