"""From a layout of terrains to a kingdom: each domino goes where its crowns earn the most."""

from collections.abc import Sequence
from functools import lru_cache

from kdscore.advice.layouts import TERRAINS, Layout, pair_of
from kdscore.model.box import Domino
from kdscore.model.geometry import bits, cell_of, parts
from kdscore.model.kingdom import Kingdom
from kdscore.model.square import CASTLE

Sizes = tuple[int, int]
"""How large the territories under the two halves of a domino are."""


def crowned(
    layout: Layout, dominoes: Sequence[Domino], stride: int
) -> tuple[Kingdom, tuple[Domino, ...]]:
    """The best kingdom with this layout, and the dominoes that it leaves out."""
    areas = [area for land in layout.lands for area in parts(land, stride)]
    size = {bit: area.bit_count() for area in areas for bit in bits(area)}
    squares = {cell_of(layout.castle, stride): CASTLE}
    left_out = list(dominoes)
    for pair in {move[0] for move in layout.moves}:
        places = [move[1:] for move in layout.moves if move[0] == pair]
        choices = [domino for domino in dominoes if pair_of(domino) == pair]
        halves = [
            d.halves if d.first.terrain == TERRAINS[pair[0]] else d.halves[::-1] for d in choices
        ]
        crowns = tuple(sorted((first.crowns, second.crowns) for first, second in halves))
        _, chosen = _assign(tuple((size[first], size[second]) for first, second in places), crowns)
        for place, wanted in zip(places, chosen, strict=True):
            index = [(first.crowns, second.crowns) for first, second in halves].index(wanted)
            squares.update(
                zip((cell_of(bit, stride) for bit in place), halves.pop(index), strict=True)
            )
            left_out.remove(choices.pop(index))
    return Kingdom.of(squares), tuple(left_out)


@lru_cache(maxsize=1 << 14)
def _assign(
    places: tuple[Sizes, ...], crowns: tuple[tuple[int, int], ...]
) -> tuple[int, tuple[tuple[int, int], ...]]:
    """The most that these crowns can earn in these places, and which go to each place."""
    if not places:
        return 0, ()
    options = []
    for choice in set(crowns):
        index = crowns.index(choice)
        points, chosen = _assign(places[1:], crowns[:index] + crowns[index + 1 :])
        points += places[0][0] * choice[0] + places[0][1] * choice[1]
        options.append((points, (choice, *chosen)))
    return max(options)
