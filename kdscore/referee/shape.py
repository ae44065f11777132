"""The checks on a kingdom's shape. The first to fail ends the checks on that kingdom."""

from collections.abc import Callable
from dataclasses import replace

from kdscore.editions.rules import Rules
from kdscore.model.box import Box
from kdscore.model.facts import Oversize
from kdscore.model.geometry import Cell, Frame, flood, neighbours
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem


def shape_problem(kingdom: Kingdom, rules: Rules) -> Problem | None:
    """Return the first problem with a kingdom's castle, size or connectedness, or None.

    For a kingdom that is too large, the problem lists the fewest squares outside any frame.
    """
    problem = outline_problem(kingdom, rules.size)
    if problem and problem.code == Code.TOO_LARGE:
        frames = Frame.around(kingdom.cells(kingdom.castles)).enclosures(rules.size)
        return replace(problem, cells=min((outside(frame, kingdom) for frame in frames), key=len))
    return problem


def outline_problem(kingdom: Kingdom, size: int) -> Problem | None:
    """Return a problem unless the kingdom has one castle, fits its frame and is in one piece.

    The problem does not say which squares are outside the frame, because that is slow to find.
    """
    if not kingdom.castle:
        castles = kingdom.cells(kingdom.castles)
        return Problem(Code.MANY_CASTLES if castles else Code.NO_CASTLE, cells=castles)
    extent = kingdom.extent
    if not extent.fits(size):
        return Problem(Code.TOO_LARGE, Oversize(extent.height, extent.width))
    joined = flood(kingdom.castles, kingdom.occupied, kingdom.stride)
    loose = kingdom.cells(kingdom.occupied ^ joined)
    return Problem(Code.DETACHED, cells=loose) if loose else None


def outside(frame: Frame, kingdom: Kingdom) -> tuple[Cell, ...]:
    """Return the cells of the kingdom's squares that lie outside the frame."""
    return tuple(cell for cell in kingdom.squares if not frame.holds(cell))


def unpaired(kingdom: Kingdom, box: Box, *, only_from_box: bool) -> tuple[Cell, ...]:
    """Return the cells left over when as many squares as possible are paired with a neighbour.

    Pairs that are dominoes of the box are made first, so that the leftovers tend to lie near the
    fault. With `only_from_box`, no other pairs are made.
    """
    land = {cell: square for cell, square in kingdom.squares.items() if square.terrain}
    partner: dict[Cell, Cell] = {}

    def real(cell: Cell, other: Cell) -> bool:
        """Return whether the two cells make a domino that is in the box."""
        return other in land and (land[cell], land[other]) in box.kinds

    def imaginary(_: Cell, other: Cell) -> bool:
        """Return whether the other cell has terrain, and so could be half of any domino."""
        return other in land

    def pair(cell: Cell, may_pair: Callable[[Cell, Cell], bool], tried: set[Cell]) -> bool:
        """Find the cell a partner, changing earlier pairs if need be. Return whether it worked."""
        for other in neighbours(cell):
            if other not in tried and may_pair(cell, other):
                tried.add(other)
                if other not in partner or pair(partner[other], may_pair, tried):
                    partner[cell] = other
                    partner[other] = cell
                    return True
        return False

    pairings = [real] if only_from_box else [real, imaginary]
    for may_pair in pairings:
        for cell in land:
            if cell not in partner:
                pair(cell, may_pair, set())
    return tuple(cell for cell in land if cell not in partner)
