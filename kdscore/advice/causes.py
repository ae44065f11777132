"""The likely cause of a problem: a forgotten rule, a forgotten row, or a hidden misplay."""

from collections import Counter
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
from kdscore.referee.legality import KingdomCheck, examine, shortage
from kdscore.referee.misplays import least_stranded
from kdscore.referee.sharing import HandIndex, share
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
    # A doubt may explain any other square, but not the size of a kingdom that is seen well.
    about = [player] if player else game.players
    is_seen = problem.code == Code.TOO_LARGE and not any(each.hopeless_doubt for each in about)
    is_sure = is_seen or not any(d.reason != "expansion" for each in about for d in each.doubts)
    if is_sure and (rule := _forgotten_rule(problem, game, player.kingdom if player else None)):
        return rule
    is_typed = player and not player.photographed and game.draft is None
    return _missing_line(problem, player.kingdom, game.rules) if player and is_typed else None


def same_kingdom(game: Game) -> SameKingdom | None:
    """Two players with one kingdom, turned any way. Two photos may differ in a square or two."""
    large = [each for each in game.players if each.kingdom.landscape.bit_count() > 8]
    for one, other in combinations(large, 2):
        ours, turned = (Kingdom.of(each.kingdom.squares) for each in (one, other))
        allowed = 4 * (one.photographed and other.photographed)  # each difference counts twice
        for _ in range(4):
            if len(ours.squares.items() ^ turned.squares.items()) <= allowed:
                return SameKingdom(one.name, other.name)
            turned = Kingdom(zip(*reversed(turned.rows), strict=True))
    return None


def _hidden_misplay(game: Game, checks: Sequence[KingdomCheck]) -> HiddenMisplay | None:
    """A kingdom that looks legal may be so only with dominoes that the others must have."""
    box, budget = game.rules.box, StepBudget(_STEPS_FOR_A_MISPLAY)
    if shortage(Counter(s for c in checks if c.hands for s in c.kingdom.squares.values()), box):
        return None
    indexes = [HandIndex(check.hands, box) for check in checks]
    fewest = {
        i: c.tiling.stranded.bit_count() for i, c in enumerate(checks) if c.tiling and c.hands
    }
    illegal = {index: count for index, count in fewest.items() if count}
    found = []
    with suppress(OutOfStepsError):
        for index in (index for index in fewest if index not in illegal):
            any_cut = HandIndex(all_hands(checks[index].kingdom, box, budget), box)
            if share([*indexes[:index], any_cut, *indexes[index + 1 :]], budget) is not None:
                cuts = least_stranded(
                    game.players,
                    checks,
                    game.rules,
                    budget,
                    suspects=illegal | {index: 2},
                    shared=True,
                )
                cells = checks[index].kingdom.cells(cuts[index].stranded)
                found.append(HiddenMisplay(game.players[index].name, cells))
    return min(found, key=lambda misplay: len(misplay.cells), default=None)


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
