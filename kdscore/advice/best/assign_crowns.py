"""Turns a layout of terrains into a kingdom, with each domino where its crowns earn the most."""

from collections.abc import Sequence
from functools import lru_cache

from kdscore.advice.best.layouts import Layout, Search
from kdscore.model.box import Domino
from kdscore.model.geometry import bits, cell_of, parts
from kdscore.model.kingdom import Kingdom
from kdscore.model.square import CASTLE, Square

Halves = tuple[Square, Square]
Sizes = tuple[int, int]
"""How large the territories under the two halves of a domino are."""


def assign_crowns(
    layout: Layout, dominoes: Sequence[Domino], search: Search
) -> tuple[Kingdom, tuple[Domino, ...]]:
    """Return the best kingdom with this layout of terrains, and the dominoes that it leaves out."""
    stride = search.stride
    areas = [area for land in layout.lands for area in parts(land, stride)]
    size = {bit: area.bit_count() for area in areas for bit in bits(area)}
    squares = {cell_of(layout.castle, stride): CASTLE}
    unused = list(dominoes)
    for pair in {pair for pair, _, _ in layout.moves}:
        positions = [(first, second) for laid, first, second in layout.moves if laid == pair]
        sizes = tuple((size[first], size[second]) for first, second in positions)
        stock = sorted(_facing(each, search) for each in dominoes if search.pair_of(each) == pair)
        _, chosen = _assign(sizes, tuple(stock))
        for (first, second), halves in zip(positions, chosen, strict=True):
            squares[cell_of(first, stride)] = halves[0]
            squares[cell_of(second, stride)] = halves[1]
            used = next(domino for domino in unused if _facing(domino, search) == halves)
            unused.remove(used)
    return Kingdom.of(squares), tuple(unused)


def _facing(domino: Domino, search: Search) -> Halves:
    """Return a domino's halves in the order of their terrains in `search.terrains`."""
    upright = domino.first.terrain == search.terrains[search.pair_of(domino)[0]]
    return domino.halves if upright else (domino.second, domino.first)


@lru_cache(maxsize=1 << 14)
def _assign(
    positions: tuple[Sizes, ...], stock: tuple[Halves, ...]
) -> tuple[int, tuple[Halves, ...]]:
    """Return the most points that `stock` can earn in these positions, and the domino for each.

    A position is given as the sizes of the territories under its two halves.
    """
    if not positions:
        return 0, ()
    options = []
    for halves in set(stock):
        index = stock.index(halves)
        points, chosen = _assign(positions[1:], stock[:index] + stock[index + 1 :])
        points += sum(size * half.crowns for size, half in zip(positions[0], halves, strict=True))
        options.append((points, (halves, *chosen)))
    return max(options)
