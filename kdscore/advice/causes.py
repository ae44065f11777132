"""The likely cause of a problem: a forgotten rule, a forgotten row, or a kingdom given twice."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from kdscore.editions.game import Game
from kdscore.editions.rules import Rules
from kdscore.model.contestant import Contestant
from kdscore.model.facts import Cause, ForgottenRule, MissingLine, SameKingdom
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem
from kdscore.referee.judge import referee
from kdscore.referee.legality import examine
from kdscore.referee.result import GameResult
from kdscore.referee.tilings import tilings

_CAUSED_BY_A_MISSING_ROW = {Code.NO_CASTLE, Code.DETACHED, Code.NOT_DOMINOES, Code.NO_CONNECTION}
_CURED_BY_A_RULE = {Code.TOO_LARGE, Code.NOT_IN_BOX, Code.BOX_EXCEEDED, Code.PLAYER_COUNT}


def likely_cause(problem: Problem, result: GameResult) -> Cause | None:
    """Return a problem's likely cause, or None if no cause stands out.

    The cause is a forgotten rule, a missing row or column, or a kingdom that was given twice.
    """
    game = result.game
    player = next((each.player for each in result.players if each.name == problem.player), None)
    is_of_the_box = problem.code == Code.BOX_EXCEEDED or problem.is_shown_by_the_box
    if (is_of_the_box or problem.code == Code.PLAYER_COUNT) and (same := same_kingdom(game)):
        return same
    if problem.is_shown_by_the_box:
        return None
    may_be_forgotten = problem.code != Code.TOO_LARGE or _has_too_many_dominoes(result)
    if may_be_forgotten and not _may_be_a_misread(problem, [player] if player else game.players):
        rule = _forgotten_rule(problem, game, player.kingdom if player else None)
        if rule:
            return rule
    if not player or player.reading.is_of_a_photo or game.draft is not None:
        return None
    return _missing_line(problem, player.kingdom, game.rules)


def _has_too_many_dominoes(result: GameResult) -> bool:
    """Return whether some kingdom has more dominoes than a player gets.

    Only a larger frame explains that.
    """
    most = result.game.rules.dominoes_each
    return any(each.kingdom.landscape.bit_count() // 2 > most for each in result.players)


def _may_be_a_misread(problem: Problem, players: Sequence[Contestant]) -> bool:
    """Return whether a doubt in one of these players' photos could explain the problem.

    A doubt does not explain a kingdom that is too large, unless a photo is too poor to use.
    """
    if problem.code == Code.TOO_LARGE and not any(each.hopeless_doubt for each in players):
        return False
    return any(doubt.may_be_misread for each in players for doubt in each.reading.doubts)


def same_kingdom(game: Game) -> SameKingdom | None:
    """Return two players who have the same kingdom, turned any way, or None.

    Two photos may differ in up to two squares. Kingdoms of four dominoes or fewer are ignored.
    """
    large = [each for each in game.players if each.kingdom.landscape.bit_count() > 8]
    for one, other in combinations(large, 2):
        ours = Kingdom.of(one.kingdom.squares)
        turned = Kingdom.of(other.kingdom.squares)
        # A square that differs is counted once for each kingdom.
        allowed = 4 if one.reading.is_of_a_photo and other.reading.is_of_a_photo else 0
        for _ in range(4):
            if len(ours.squares.items() ^ turned.squares.items()) <= allowed:
                return SameKingdom(one.name, other.name)
            turned = Kingdom(zip(*reversed(turned.rows), strict=True))
    return None


def _missing_line(problem: Problem, kingdom: Kingdom, rules: Rules) -> MissingLine | None:
    """Return a missing row or column as the problem's cause if the grid is one short, or None."""
    rows = len(kingdom.rows)
    columns = len(kingdom.rows[0])
    if problem.code not in _CAUSED_BY_A_MISSING_ROW:
        return None
    if rows == rules.size - 1:
        return MissingLine("row", rows)
    if (rows, columns) == (rules.size, rules.size - 1) and problem.code != Code.NO_CONNECTION:
        return MissingLine("column", columns)
    return None


def _forgotten_rule(problem: Problem, game: Game, kingdom: Kingdom | None) -> ForgottenRule | None:
    """Return a rule that is not in play but would make the problem go away, or None.

    `kingdom` is the kingdom with the problem, or None for a problem of the whole game.
    """
    if problem.code not in _CURED_BY_A_RULE:
        return None
    for edition, rules in game.rules.extensions():
        changes_little = (rules.size, rules.box) == (game.rules.size, game.rules.box)
        # A game with other terrains would have been noticed from the letters in the grids.
        if changes_little or rules.terrains != game.rules.terrains:
            continue
        if (game.draft is None or edition.has_records) and _cures(rules, problem, game, kingdom):
            return ForgottenRule(edition.name)
    return None


def _cures(rules: Rules, problem: Problem, game: Game, kingdom: Kingdom | None) -> bool:
    """Return whether the problem would go away if the game were played by these rules.

    `kingdom` is the kingdom with the problem, or None for a problem of the whole game.
    """
    if len(game.players) > rules.most_players:
        return False
    if problem.code == Code.PLAYER_COUNT:
        return True
    if problem.code == Code.TOO_LARGE and game.draft is None and kingdom:
        if kingdom.extent.height == kingdom.extent.width == rules.size:
            return True  # the kingdom is as large as that frame, whatever else is wrong with it
        tiling = examine(kingdom, rules).tiling
        return tiling is not None and not tiling.stranded
    if problem.code == Code.TOO_LARGE:
        return referee(replace(game, rules=rules)).legal
    if rules.box == game.rules.box:
        return False
    if kingdom:
        return any(tilings(kingdom.as_printed(), rules.box))
    return not referee(replace(game, rules=rules)).problems
