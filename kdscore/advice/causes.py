"""The likely cause of a problem: a forgotten rule, a forgotten row, or a hidden misplay."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from kdscore.editions.game import Game
from kdscore.editions.rules import Rules
from kdscore.model.facts import Cause, ForgottenRule, HiddenMisplay, MissingLine, SameKingdom
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player
from kdscore.model.problem import Code, Problem
from kdscore.referee.judge import referee
from kdscore.referee.legality import KingdomCheck, examine
from kdscore.referee.misplays import least_stranded
from kdscore.referee.sharing import HandIndex, share, shared_shortage
from kdscore.referee.tilings import OutOfStepsError, StepBudget, all_hands, tilings

_STEPS_FOR_A_MISPLAY = 15_000
_CAUSED_BY_A_MISSING_ROW = {Code.NO_CASTLE, Code.DETACHED, Code.NOT_DOMINOES, Code.NO_CONNECTION}
_CURED_BY_A_RULE = {Code.TOO_LARGE, Code.NOT_IN_BOX, Code.BOX_EXCEEDED, Code.PLAYER_COUNT}


def likely_cause(
    problem: Problem, game: Game, checks: Sequence[KingdomCheck], player: Player | None
) -> Cause | None:
    """The cause, if one stands out. A problem of the whole game has no player."""
    if problem.code in (Code.BOX_EXCEEDED, Code.PLAYER_COUNT) and (same := same_kingdom(game)):
        return same
    if problem.code == Code.BOX_EXCEEDED and (misplay := _hidden_misplay(game, checks)):
        return misplay
    if not _may_be_a_misread(problem, [player] if player else game.players):
        rule = _forgotten_rule(problem, game, player.kingdom if player else None)
        if rule:
            return rule
    if not player or player.photographed or game.draft is not None:
        return None
    return _missing_line(problem, player.kingdom, game.rules)


def _may_be_a_misread(problem: Problem, players: Sequence[Player]) -> bool:
    """A doubt may explain any other square, but not the size of a kingdom that is seen well."""
    if problem.code == Code.TOO_LARGE and not any(each.hopeless_doubt for each in players):
        return False
    return any(
        doubt.reason not in ("expansion", "loose") for each in players for doubt in each.doubts
    )


def same_kingdom(game: Game) -> SameKingdom | None:
    """Two players with one kingdom, turned any way. Two photos may differ in a square or two."""
    large = [each for each in game.players if each.kingdom.landscape.bit_count() > 8]
    for one, other in combinations(large, 2):
        ours = Kingdom.of(one.kingdom.squares)
        turned = Kingdom.of(other.kingdom.squares)
        # A square that differs is counted once for each kingdom.
        allowed = 4 if one.photographed and other.photographed else 0
        for _ in range(4):
            if len(ours.squares.items() ^ turned.squares.items()) <= allowed:
                return SameKingdom(one.name, other.name)
            turned = Kingdom(zip(*reversed(turned.rows), strict=True))
    return None


def _hidden_misplay(game: Game, checks: Sequence[KingdomCheck]) -> HiddenMisplay | None:
    """A kingdom that looks legal may be so only with dominoes that the others must have."""
    box = game.rules.box
    budget = StepBudget(_STEPS_FOR_A_MISPLAY)
    if shared_shortage(checks, box):
        return None
    indexes = [HandIndex(check.hands, box) for check in checks]
    stranded = {}
    for index, check in enumerate(checks):
        if check.tiling and check.hands:
            stranded[index] = check.tiling.stranded.bit_count()
    illegal = {index: count for index, count in stranded.items() if count}
    legal = [index for index in stranded if index not in illegal]
    found = []
    with suppress(OutOfStepsError):
        for index in legal:
            kingdom = checks[index].kingdom
            with_any_cut = indexes.copy()
            with_any_cut[index] = HandIndex(all_hands(kingdom, box, budget), box)
            if share(with_any_cut, budget) is None:
                continue
            suspects = illegal | {index: 2}
            cuts = least_stranded(
                game.players, checks, game.rules, budget, suspects=suspects, shared=True
            )
            cells = kingdom.cells(cuts[index].stranded)
            found.append(HiddenMisplay(game.players[index].name, cells))
    return min(found, key=lambda misplay: len(misplay.cells), default=None)


def _missing_line(problem: Problem, kingdom: Kingdom, rules: Rules) -> MissingLine | None:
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
        if kingdom.extent.height == kingdom.extent.width == rules.size:
            return True  # whatever else is wrong with it
        tiling = examine(kingdom, rules).tiling
        return tiling is not None and not tiling.stranded
    if problem.code == Code.TOO_LARGE:
        return referee(replace(game, rules=rules)).legal
    if rules.box == game.rules.box:
        return False
    if kingdom:
        return any(tilings(kingdom.as_printed(), rules.box))
    return not referee(replace(game, rules=rules)).problems
