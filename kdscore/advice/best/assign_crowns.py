"""From a layout of terrains to a kingdom: each domino goes where its crowns earn the most."""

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
    """The best kingdom with this layout, and the dominoes that it leaves out."""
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
    """The halves in the order of the domino's pair."""
    upright = domino.first.terrain == search.terrains[search.pair_of(domino)[0]]
    return domino.halves if upright else (domino.second, domino.first)


@lru_cache(maxsize=1 << 14)
def _assign(
    positions: tuple[Sizes, ...], stock: tuple[Halves, ...]
) -> tuple[int, tuple[Halves, ...]]:
    """The most that these dominoes can earn in these places, and which goes to each."""
    if not positions:
        return 0, ()
    options = []
    for halves in set(stock):
        index = stock.index(halves)
        points, chosen = _assign(positions[1:], stock[:index] + stock[index + 1 :])
        points += sum(size * half.crowns for size, half in zip(positions[0], halves, strict=True))
        options.append((points, (halves, *chosen)))
    return max(options)
