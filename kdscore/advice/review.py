"""The referee's result, with the likely cause and the likely fixes of each problem."""

from dataclasses import replace

from kdscore.advice.causes import likely_cause
from kdscore.advice.typos import TypoFinder
from kdscore.model.game import Game
from kdscore.model.problem import Note, Problem, Topic
from kdscore.model.result import Result
from kdscore.referee.judge import examine_all, referee


def review(game: Game) -> Result:
    """Check, score and rank a game, and look for the slips behind its problems."""
    checks = examine_all(game)
    result = referee(game, checks)
    if not result.provisional:
        return result
    finder = TypoFinder(result, checks)
    kingdoms = {standing.name: standing.kingdom for standing in result.players}

    def advised(problem: Problem) -> Problem:
        cause = likely_cause(problem, game, kingdoms.get(problem.player or ""))
        return replace(problem, fixes=finder.fixes(problem), cause=cause)

    advice = result.with_problems(advised)
    if finder.cut_short:
        return replace(advice, notes=(*result.notes, Note(Topic.TYPO_SEARCH_CUT_SHORT)))
    return advice
