"""Every legal place for one domino, with the score after each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from kdscore.editions.rules import Rules
from kdscore.model.box import Domino
from kdscore.model.contestant import Contestant
from kdscore.model.kingdom import Kingdom
from kdscore.referee.answers import Placement, PlacementOptions
from kdscore.referee.grids import examine_all, shares_one_box
from kdscore.referee.placement import Cells, gaps, legal_positions, outgrows
from kdscore.referee.result import GameResult, Standing
from kdscore.referee.scoring import score_players
from kdscore.referee.sharing import STEPS_TO_SHARE, HandIndex, share
from kdscore.referee.tilings import OutOfStepsError, StepBudget


def placement_options(result: GameResult, standing: Standing, domino: Domino) -> PlacementOptions:
    """Return where one player of a game may lay a domino, with the score after each place.

    Misplaced dominoes that were taken off are gone from every kingdom.
    """
    rules = result.game.rules
    rivals = [each.player.without(each.removed) for each in result.players if each is not standing]
    standing = replace(standing, player=standing.player.without(standing.removed))
    squares = standing.kingdom.squares
    has_gap = not all(outgrows(squares, cells, rules.size) for cells in gaps(squares))
    found = placements(standing.player, domino, rules, rivals)
    return PlacementOptions(standing, domino, found, has_gap, _is_on_the_table(domino, result))


def _is_on_the_table(domino: Domino, result: GameResult) -> bool:
    """Return whether every copy of the domino must already be in the game's kingdoms.

    In a record, it is enough that this very domino was laid.
    """
    game = result.game
    box = game.rules.box
    kind = box.kinds.get((domino.first.as_printed, domino.second.as_printed))
    if not kind or not shares_one_box(game):
        return False
    if game.draft is not None:
        laid = [step.tile for each in result.players for step in each.verdict.steps]
        return domino in laid or all(copy in laid for copy in box.copies[kind])
    kingdoms = [HandIndex(check.hands, box) for check in examine_all(game)]
    budget = StepBudget(STEPS_TO_SHARE)
    with suppress(OutOfStepsError):
        if share(kingdoms, budget) is not None:
            return share([HandIndex([kind], box), *kingdoms], budget) is None
    return False


def placements(
    player: Contestant, domino: Domino, rules: Rules, rivals: Sequence[Contestant] = ()
) -> tuple[Placement, ...]:
    """Return the legal places for a domino in a player's kingdom, the highest score first.

    The rivals matter only for awards.
    """
    squares = player.kingdom.squares

    def placement(cells: Cells) -> Placement:
        laid = {cells[0]: domino.first, cells[1]: domino.second}
        after = Kingdom.of(squares | laid)
        scores = score_players([replace(player, kingdom=after), *rivals], rules)
        return Placement(cells, scores[0].total, after)

    found = map(placement, legal_positions(squares, domino, rules.size))
    return tuple(sorted(found, key=lambda each: -each.score))
