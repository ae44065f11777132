"""Every legal place for one domino, with the score after each."""

from kdscore.model.answers import Placement, Ruling
from kdscore.model.box import Domino
from kdscore.model.kingdom import Kingdom
from kdscore.model.result import Standing
from kdscore.model.rules import Rules
from kdscore.model.words import listed
from kdscore.referee.placement import Cells, gaps, legal_places, outgrows
from kdscore.referee.scoring import score


def rule_on(standing: Standing, domino: Domino, rules: Rules) -> Ruling:
    squares = standing.kingdom.squares

    def placement(cells: Cells) -> Placement:
        after = Kingdom.of(squares | dict(zip(cells, domino.halves, strict=True)))
        return Placement(cells, score(after, rules).total)

    found = map(placement, legal_places(squares, domino, rules.size))
    best_first = tuple(sorted(found, key=lambda each: -each.score))
    why_not = "" if best_first else _why_not(standing.kingdom, domino, rules.size)
    return Ruling(standing, domino, best_first, why_not)


def _why_not(kingdom: Kingdom, domino: Domino, size: int) -> str:
    if all(outgrows(kingdom.squares, cells, size) for cells in gaps(kingdom.squares)):
        return f"There is no gap of two squares left in the {size}×{size} frame."
    terrains = listed(dict.fromkeys(half.terrain for half in domino.halves), "or")
    return (
        f"In no gap of the {size}×{size} frame would one of its halves touch the castle "
        f"or its own terrain ({terrains})."
    )
