"""Likely causes of a problem: a forgotten row or a forgotten rule comes before any cheating."""

from dataclasses import replace

from kdscore.model.game import Game
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem
from kdscore.model.rules import VARIANTS, Rules
from kdscore.referee.cuts import cuts
from kdscore.referee.judging import referee
from kdscore.referee.legality import check

_CAUSED_BY_A_LOST_ROW = {Code.NO_CASTLE, Code.DETACHED, Code.NOT_DOMINOES, Code.NO_CONNECTION}
_CURED_BY_A_RULE = {Code.TOO_LARGE, Code.NOT_IN_BOX, Code.BOX_EXCEEDED, Code.PLAYER_COUNT}


def with_hint(problem: Problem, game: Game, kingdom: Kingdom | None) -> Problem:
    """The problem, with its likely cause if one stands out. A game problem has no kingdom."""
    hint = _forgotten_rule(problem, game, kingdom)
    if kingdom and not hint and game.draft is None:
        hint = _forgotten_row(problem, kingdom, game.rules)
    # Many a slip makes a domino of an expansion, so there one that explains everything leads.
    slip_leads = not problem.is_error and any(fix.clears_all for fix in problem.fixes)
    return replace(problem, hint=hint, likely_cause=not slip_leads) if hint else problem


def _forgotten_row(problem: Problem, kingdom: Kingdom, rules: Rules) -> str:
    rows, columns = len(kingdom.rows), len(kingdom.rows[0])
    if problem.code not in _CAUSED_BY_A_LOST_ROW:
        return ""
    if rows == rules.size - 1:
        return f"Only {rows} rows: is a row missing? {problem.hint}"
    if (rows, columns) == (rules.size, rules.size - 1) and problem.code != Code.NO_CONNECTION:
        return f"Only {columns} columns: is one missing? {problem.hint}"
    return ""


def _forgotten_rule(problem: Problem, game: Game, kingdom: Kingdom | None) -> str:
    if problem.code not in _CURED_BY_A_RULE:
        return ""
    for name, variant in VARIANTS.items():
        rules = game.rules.plus(name)
        if (rules.size, rules.box) == (game.rules.size, game.rules.box):
            continue
        if game.draft is not None and not variant.has_records:
            continue
        if _cures(rules, problem, game, kingdom):
            return f"Did you play {variant.title}? Then add --{name}, and this fits."
    return ""


def _cures(rules: Rules, problem: Problem, game: Game, kingdom: Kingdom | None) -> bool:
    if len(game.players) > rules.most_players:
        return False
    if problem.code == Code.PLAYER_COUNT:
        return True
    if problem.code == Code.TOO_LARGE and game.draft is None and kingdom:
        return check(kingdom, rules).legal
    if problem.code == Code.TOO_LARGE:
        return referee(replace(game, rules=rules)).legal
    if rules.box == game.rules.box:
        return False
    if kingdom:
        return any(cuts(kingdom.as_printed(), rules.box))
    return not referee(replace(game, rules=rules)).problems
