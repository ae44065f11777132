"""The referee's result, with the likely cause and the likely fixes of each problem."""

from dataclasses import replace

from kdscore.advice.causes import likely_cause, same_kingdom
from kdscore.advice.typos import MOST_FIXES, TypoFinder, make_fix
from kdscore.editions.game import Game
from kdscore.model.facts import SameKingdom, Unsure
from kdscore.model.problem import Code, Note, Problem, Topic
from kdscore.referee.judge import examine_all, referee
from kdscore.referee.result import GameResult


def review(game: Game) -> GameResult:
    """Check, score and rank a game, and look for the slips behind its problems."""
    checks = examine_all(game)
    result = referee(game, checks)
    if not result.provisional:
        same = same_kingdom(game)
        if not same:
            return result
        return replace(result, notes=(*result.notes, Note(Topic.SAME_KINGDOM, players=same)))
    finder = TypoFinder(result, checks)
    players = {standing.name: standing.player for standing in result.players}

    def advised(problem: Problem) -> Problem:
        if problem.settled:
            return problem
        if problem.code == Code.UNSURE_SQUARE:
            return _with_other_readings(problem, result)
        cause = likely_cause(problem, game, checks, players.get(problem.player or ""))
        if isinstance(cause, SameKingdom):
            return replace(problem, cause=cause)
        return replace(problem, fixes=finder.fixes(problem), cause=cause)

    advice = result.with_problems(advised)
    if finder.cut_short:
        return replace(advice, notes=(*result.notes, Note(Topic.TYPO_SEARCH_CUT_SHORT)))
    return advice


def _with_other_readings(problem: Problem, result: GameResult) -> Problem:
    """A photo's doubt, with what else it may show and whether that could change the winner."""
    names = [standing.name for standing in result.players]
    index = names.index(str(problem.player))
    player = result.players[index].player
    unsure = problem.facts
    assert isinstance(unsure, Unsure)
    doubt = next(d for d in player.doubts if (d.reason, d.cells) == (unsure.reason, problem.cells))
    fixes = tuple(make_fix(result, index, changes) for changes in doubt.alternatives)
    # Without a short list of readings, anything may be there.
    open_ended = doubt.reason != "close-call" or not fixes
    matters = any(fix.changes_winner for fix in fixes) or (open_ended and len(result.players) > 1)
    return replace(
        problem, facts=unsure._replace(could_change_winner=matters), fixes=fixes[:MOST_FIXES]
    )
