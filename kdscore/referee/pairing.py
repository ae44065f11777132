"""Which squares are left over when as many as possible are paired with a neighbour."""

from collections.abc import Callable

from kdscore.model.box import Box
from kdscore.model.geometry import Cell, neighbours
from kdscore.model.kingdom import Kingdom


def unpaired(kingdom: Kingdom, box: Box, *, only_from_box: bool) -> tuple[Cell, ...]:
    """Real dominoes are paired first, so that the leftovers tend to lie near the fault."""
    land = {cell: square for cell, square in kingdom.squares.items() if square.terrain}
    partner: dict[Cell, Cell] = {}

    def real(cell: Cell, other: Cell) -> bool:
        return other in land and (land[cell], land[other]) in box.kinds

    def imaginary(_: Cell, other: Cell) -> bool:
        return other in land

    def pair(cell: Cell, may_pair: Callable[[Cell, Cell], bool], tried: set[Cell]) -> bool:
        """Find the cell a partner, moving earlier pairs along if that frees one."""
        for other in neighbours(cell):
            if other not in tried and may_pair(cell, other):
                tried.add(other)
                if other not in partner or pair(partner[other], may_pair, tried):
                    partner[cell], partner[other] = other, cell
                    return True
        return False

    for may_pair in [real] if only_from_box else [real, imaginary]:
        for cell in land:
            if cell not in partner:
                pair(cell, may_pair, set())
    return tuple(cell for cell in land if cell not in partner)
