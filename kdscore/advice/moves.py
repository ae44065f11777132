"""Every legal place for one domino, with the score after each."""

from collections.abc import Sequence
from dataclasses import replace

from kdscore.editions.rules import Rules
from kdscore.model.answers import Placement, PlacementOptions
from kdscore.model.box import Domino
from kdscore.model.game import Player
from kdscore.model.kingdom import Kingdom
from kdscore.model.result import Result, Standing
from kdscore.referee.placement import Cells, gaps, legal_places, outgrows
from kdscore.referee.scoring import score_players


def placement_options(result: Result, standing: Standing, domino: Domino) -> PlacementOptions:
    """Where one player of a game may lay a domino."""
    rules, squares = result.game.rules, standing.kingdom.squares
    rivals = [other.player for other in result.players if other is not standing]
    has_gap = not all(outgrows(squares, cells, rules.size) for cells in gaps(squares))
    found = placements(standing.player, domino, rules, rivals)
    return PlacementOptions(standing, domino, found, has_gap)


def placements(
    player: Player, domino: Domino, rules: Rules, rivals: Sequence[Player] = ()
) -> tuple[Placement, ...]:
    """The legal places, best first. The rivals matter only for awards."""
    squares = player.kingdom.squares

    def placement(cells: Cells) -> Placement:
        after = Kingdom.of(squares | dict(zip(cells, domino.halves, strict=True)))
        scores = score_players([replace(player, kingdom=after), *rivals], rules)
        return Placement(cells, scores[0].total, after)

    found = map(placement, legal_places(squares, domino, rules.size))
    return tuple(sorted(found, key=lambda each: -each.score))
