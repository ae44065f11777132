"""The likely cause of a problem: a rule that was not named, or a row that was not typed."""

from dataclasses import replace

from kdscore.editions.rules import Rules
from kdscore.model.facts import Cause, ForgottenRule, MissingLine
from kdscore.model.game import Game
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem
from kdscore.referee.judge import referee
from kdscore.referee.legality import examine
from kdscore.referee.tilings import tilings

_CAUSED_BY_A_MISSING_ROW = {Code.NO_CASTLE, Code.DETACHED, Code.NOT_DOMINOES, Code.NO_CONNECTION}
_CURED_BY_A_RULE = {Code.TOO_LARGE, Code.NOT_IN_BOX, Code.BOX_EXCEEDED, Code.PLAYER_COUNT}


def likely_cause(problem: Problem, game: Game, kingdom: Kingdom | None) -> Cause | None:
    """The cause, if one stands out. A problem of the whole game has no kingdom."""
    if rule := _forgotten_rule(problem, game, kingdom):
        return rule
    return _missing_line(problem, kingdom, game.rules) if kingdom and game.draft is None else None


def _missing_line(problem: Problem, kingdom: Kingdom, rules: Rules) -> MissingLine | None:
    rows, columns = len(kingdom.rows), len(kingdom.rows[0])
    if problem.code not in _CAUSED_BY_A_MISSING_ROW:
        return None
    if rows == rules.size - 1:
        return MissingLine("row", rows)
    if (rows, columns) == (rules.size, rules.size - 1) and problem.code != Code.NO_CONNECTION:
        return MissingLine("column", columns)
    return None


def _forgotten_rule(problem: Problem, game: Game, kingdom: Kingdom | None) -> ForgottenRule | None:
    if problem.code not in _CURED_BY_A_RULE:
        return None
    for edition, rules in game.rules.extensions():
        changes_little = (rules.size, rules.box) == (game.rules.size, game.rules.box)
        # Another game would have shown itself by its letters.
        if changes_little or rules.terrains != game.rules.terrains:
            continue
        if (game.draft is None or edition.has_records) and _cures(rules, problem, game, kingdom):
            return ForgottenRule(edition.name)
    return None


def _cures(rules: Rules, problem: Problem, game: Game, kingdom: Kingdom | None) -> bool:
    if len(game.players) > rules.most_players:
        return False
    if problem.code == Code.PLAYER_COUNT:
        return True
    if problem.code == Code.TOO_LARGE and game.draft is None and kingdom:
        tiling = examine(kingdom, rules).tiling
        return tiling is not None and not tiling.stranded
    if problem.code == Code.TOO_LARGE:
        return referee(replace(game, rules=rules)).legal
    if rules.box == game.rules.box:
        return False
    if kingdom:
        return any(tilings(kingdom.as_printed(), rules.box))
    return not referee(replace(game, rules=rules)).problems
