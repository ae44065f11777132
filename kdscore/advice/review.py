"""The referee's result, with the likely cause and the likely fixes of each problem."""

from dataclasses import replace

from kdscore.model.game import Game
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Problem
from kdscore.model.result import Result
from kdscore.referee.judging import referee

CUT_SHORT = "The search for typing slips was cut short, so it may have missed a fix."


def judge(game: Game) -> Result:
    """Check, score and rank a game, and look for the slips behind its problems."""
    result = referee(game)
    if not result.provisional:
        return result
    # A clean game need not wait for these to load.
    from kdscore.advice.hints import with_hint
    from kdscore.advice.slips import SlipFinder

    finder = SlipFinder(result)

    def advised(problems: tuple[Problem, ...], kingdom: Kingdom | None) -> tuple[Problem, ...]:
        return tuple(with_hint(replace(p, fixes=finder.fixes(p)), game, kingdom) for p in problems)

    players = tuple(
        replace(s, verdict=replace(s.verdict, problems=advised(s.verdict.problems, s.kingdom)))
        for s in result.players
    )
    problems = advised(result.problems, None)
    remarks = (*result.remarks, CUT_SHORT) if finder.cut_short else result.remarks
    return replace(result, players=players, problems=problems, remarks=remarks)
