"""The referee's result, with the likely cause and the likely fixes of each problem."""

from dataclasses import replace

from kdscore.advice.causes import likely_cause, same_kingdom
from kdscore.advice.typos import MOST_FIXES, TypoFinder, make_fix
from kdscore.editions.game import Game
from kdscore.model.facts import SameKingdom, Unsure
from kdscore.model.problem import Code, Note, Problem, Topic
from kdscore.referee.grids import examine_all
from kdscore.referee.judge import referee
from kdscore.referee.open_winner import with_prospects
from kdscore.referee.result import GameResult


def review(game: Game) -> GameResult:
    """Check, score and rank a game, and look for the slips behind its problems."""
    checks = examine_all(game)
    result = referee(game, checks)
    if not result.open_problems:
        return result
    finder = TypoFinder(result, checks)

    def advised(problem: Problem) -> Problem:
        """Return the problem with its likely cause and fixes, unless the table has settled it."""
        if problem.settled:
            return problem
        if problem.code == Code.UNSURE_SQUARE:
            return _with_other_readings(problem, result)
        cause = likely_cause(problem, result)
        if isinstance(cause, SameKingdom):
            return replace(problem, cause=cause)
        return replace(problem, fixes=finder.fixes(problem), cause=cause)

    advice = result.with_problems(advised)
    if finder.cut_short:
        advice = replace(advice, notes=(*result.notes, Note(Topic.TYPO_SEARCH_CUT_SHORT)))
    return with_prospects(advice, has_fixes=True)


def with_a_note_on_copies(result: GameResult) -> GameResult:
    """Return the result with a note added if two players have the same kingdom.

    A result with open problems gets no note, because there the copy is given as a problem's cause.
    """
    same = None if result.open_problems else same_kingdom(result.game)
    if not same:
        return result
    return replace(result, notes=(*result.notes, Note(Topic.SAME_KINGDOM, players=same)))


def _with_other_readings(problem: Problem, result: GameResult) -> Problem:
    """Return the problem of a photo's doubt, with the other likely readings as its fixes.

    Its facts also say whether those readings could change the winner.
    """
    names = [standing.name for standing in result.players]
    index = names.index(str(problem.player))
    player = result.players[index].player
    unsure = problem.facts
    assert isinstance(unsure, Unsure)
    doubt = next(
        d for d in player.reading.doubts if (d.reason, d.cells) == (unsure.reason, problem.cells)
    )
    fixes = tuple(make_fix(result, index, changes) for changes in doubt.alternatives[:MOST_FIXES])
    matters = None
    if any(fix.changes_winner for fix in fixes):
        matters = True
    elif doubt.reason == "close-call" and fixes and len(result.players) > 1:
        matters = False  # only a close call is limited to its listed readings
    return replace(problem, facts=unsure._replace(could_change_winner=matters), fixes=fixes)
