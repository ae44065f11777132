"""Where one domino may be laid."""

from collections.abc import Iterable, Iterator, Mapping

from kdscore.model.box import Domino
from kdscore.model.geometry import Cell, Frame, neighbours
from kdscore.model.problem import Code
from kdscore.model.square import CASTLE, Square

Squares = Mapping[Cell, Square]
Cells = tuple[Cell, Cell]


def connects(squares: Squares, domino: Domino, cells: Cells) -> bool:
    """Return whether a half of the domino would touch the castle or its own terrain by an edge."""
    return any(
        squares[near] == CASTLE or squares[near].terrain == half.terrain
        for half, cell in zip(domino.halves, cells, strict=True)
        for near in neighbours(cell)
        if near in squares
    )


def outgrows(squares: Squares, cells: Cells, size: int) -> bool:
    """Return whether adding these cells makes the kingdom taller or wider than `size`.

    If the kingdom is too large already, only further growth counts.
    """
    before = Frame.around(squares)
    after = Frame.around([*squares, *cells])
    is_too_tall = after.height > max(size, before.height)
    is_too_wide = after.width > max(size, before.width)
    return is_too_tall or is_too_wide


def faults(squares: Squares, domino: Domino, cells: Cells, size: int) -> list[Code]:
    """Return the codes of the rules that laying the domino on these cells would break."""
    if any(cell in squares for cell in cells):
        return [Code.OVERLAP]
    broken = []
    if not connects(squares, domino, cells):
        broken.append(Code.NO_CONNECTION)
    if outgrows(squares, cells, size):
        broken.append(Code.TOO_LARGE)
    return broken


def gaps(squares: Squares) -> list[Cells]:
    """Return every pair of adjoining free cells that touches the kingdom, both ways round."""
    pairs = _free_pairs_beside(squares, squares)
    return sorted(pairs | {(second, first) for first, second in pairs})


def _free_pairs_beside(cells: Iterable[Cell], squares: Squares) -> set[Cells]:
    """Return the pairs of free cells whose first touches one of these cells."""
    edge = {near for cell in cells for near in neighbours(cell) if near not in squares}
    return {(cell, near) for cell in edge for near in neighbours(cell) if near not in squares}


def legal_positions(squares: Squares, domino: Domino, size: int) -> Iterator[Cells]:
    """Yield every pair of cells on which the domino may be laid, in the order of its halves.

    A domino with two equal halves is not also yielded the other way round.
    """
    for cells in gaps(squares):
        turned_twin = domino.first == domino.second and cells[0] > cells[1]
        if not turned_twin and not faults(squares, domino, cells, size):
            yield cells


def has_room_beside(castle: Cell, squares: Squares, size: int) -> bool:
    """Return whether a domino fits next to the castle, within a frame of this size."""
    pairs = _free_pairs_beside([castle], squares)
    return any(not outgrows(squares, cells, size) for cells in pairs)
