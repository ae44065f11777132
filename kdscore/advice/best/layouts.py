"""Branch and bound over the ways to lay some dominoes in a frame.

The search sees terrains only, so dominoes that differ just in their crowns are one choice. Its
bound gives all of a terrain's crowns to the largest territory which that terrain can still form.

A layout grows from one domino. Each step takes a terrain and a free cell beside it, and either
lays that terrain there or bans it from there, so the branches never overlap and each can be built.
The castle is placed when growth stops, and growth then goes on from the castle.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import NamedTuple

from kdscore.advice.best.upper_bound import upper_bound
from kdscore.model.box import Domino
from kdscore.model.geometry import Area, adjacent, bit_of, bits
from kdscore.model.square import Terrain

Pair = tuple[int, int]
"""The two terrains of a domino as indexes into the search's terrains, the lower first."""

Move = tuple[Pair, Area, Area]  # a domino's terrains, and the cell of each half


class Layout(NamedTuple):
    """A frame with some dominoes laid and the others in stock. Each list is indexed by terrain."""

    free: Area  # the empty cells
    lands: list[Area]  # the cells that each terrain covers
    banned: list[Area]  # the cells where each terrain may not be laid
    left: list[int]  # how many squares of each terrain are in stock
    stock: dict[Pair, int]  # how many dominoes with each pair of terrains are in stock
    moves: tuple[Move, ...] = ()
    castle: Area = 0

    def after(self, move: Move, banned: list[Area]) -> "Layout":
        """Return the layout after a domino is laid, with `banned` as its banned cells."""
        pair, first, second = move
        lands = self.lands.copy()
        lands[pair[0]] |= first
        lands[pair[1]] |= second
        left = self.left.copy()
        left[pair[0]] -= 1
        left[pair[1]] -= 1
        stock = self.stock.copy()
        stock[pair] -= 1
        if not stock[pair]:
            del stock[pair]
        free = self.free ^ first ^ second
        return Layout(free, lands, banned, left, stock, (*self.moves, move), self.castle)


class Search:
    """A search for the layouts of some dominoes whose upper bound reaches a target score."""

    def __init__(self, dominoes: Sequence[Domino], size: int, terrains: Sequence[Terrain]) -> None:
        self.size = size
        self.stride = size + 1
        self.terrains = terrains
        self.stock = Counter(map(self.pair_of, dominoes))
        halves = [half for domino in dominoes for half in domino.halves]
        self.crowns = [sum(h.crowns for h in halves if h.terrain == t) for t in terrains]
        self.cells = [(r, c) for r in range(1, size + 1) for c in range(1, size + 1)]
        self.dark = sum(bit_of(cell, self.stride) for cell in self.cells if sum(cell) % 2)
        self.random = Random(0)

    def pair_of(self, domino: Domino) -> Pair:
        """Return the indexes of a domino's two terrains, the lower first."""
        first, second = sorted(self.terrains.index(half.terrain) for half in domino.halves)
        return first, second

    def start(self, stock: Counter[Pair] | None = None) -> Layout:
        """Return the empty frame, with `stock` to be laid, or all the dominoes if it is None."""
        stock = self.stock if stock is None else stock
        left = [0] * len(self.terrains)
        for (first, second), count in stock.items():
            left[first] += count
            left[second] += count
        frame = sum(bit_of(cell, self.stride) for cell in self.cells)
        nowhere = [0] * len(self.terrains)
        in_stock = {pair: count for pair, count in stock.items() if count > 0}
        return Layout(frame, nowhere, nowhere.copy(), left, in_stock)

    @property
    def simple_bound(self) -> int:
        """Return an upper bound on the score: each terrain's squares times its crowns, summed."""
        squares = self.start().left
        return sum(count * crowns for count, crowns in zip(squares, self.crowns, strict=True))

    def openings(self) -> list[Layout]:
        """Return first moves, as layouts, that lead to every layout up to turns and mirroring."""
        openings = []
        stock = self.stock.copy()
        for pair in sorted(stock, key=self._opening_order):
            start = self.start(stock)
            for row, column in self.cells:
                if 2 * row <= self.size + 1 and column < self.size:
                    bit = bit_of((row, column), self.stride)
                    openings.append(start.after((pair, bit, bit << 1), start.banned))
            del stock[pair]  # the later openings do without this pair
        return openings

    def _opening_order(self, pair: Pair) -> tuple[int, ...]:
        """Return a sort key that puts first a domino with two crowned terrains and few copies."""
        left = self.start().left
        pinned = sum(min(left[t], 3) for t in set(pair) if self.crowns[t])
        return -pinned, self.stock[pair], left[pair[0]] + left[pair[1]]

    def _ways_to_grow(self, layout: Layout, terrain: int, edge: Area, room: list[Area]) -> float:
        """Return roughly how many moves would grow a terrain, or infinity if it has no crowns.

        `edge` holds the cells that it can grow into. The terrain with the fewest moves is grown
        first.
        """
        if not self.crowns[terrain]:
            return inf
        others = (pair[0] + pair[1] - terrain for pair in layout.stock if terrain in pair)
        return sum((adjacent(edge, self.stride) & room[other]).bit_count() for other in others)

    def explore(self, layout: Layout, target: int) -> Iterator[Layout | None]:
        """Yield the finished layouts that follow from this one and may reach `target` points.

        None is also yielded for each step of work, so that the caller can pause the search.
        """
        yield None
        room = self._room(layout, target)
        if room is None:
            return
        edges = {}
        for terrain, land in enumerate(layout.lands):
            edge = room[terrain] & adjacent(land | layout.castle, self.stride)
            if edge:
                edges[terrain] = edge
        if edges:
            terrain = min(edges, key=lambda t: self._ways_to_grow(layout, t, edges[t], room))
            following = self._grown(layout, terrain, edges[terrain], room)
        elif layout.castle:
            yield layout
            return
        else:
            following = self._with_castle(layout)
        for each in following:
            yield from self.explore(each, target)

    def _grown(
        self, layout: Layout, terrain: int, edge: Area, room: list[Area]
    ) -> Iterator[Layout]:
        """Yield each layout that lays a terrain on a cell of `edge`, then one that bans it there.

        Each cell is banned once it has been tried, so that the branches do not overlap.
        """
        stride = self.stride
        banned = layout.banned
        pairs = [pair for pair in layout.stock if terrain in pair]
        self.random.shuffle(pairs)

        def free_neighbours(cell: Area) -> int:
            return (adjacent(cell, stride) & layout.free).bit_count()

        # Cells with few free neighbours go first: they are the ones that would become holes.
        for cell in sorted(bits(edge), key=free_neighbours):
            for pair in pairs:
                other = pair[0] + pair[1] - terrain
                for partner in bits(adjacent(cell, stride) & room[other] & ~banned[other]):
                    move = (pair, cell, partner) if pair[0] == terrain else (pair, partner, cell)
                    yield layout.after(move, banned)
            banned = banned.copy()
            banned[terrain] |= cell
        yield layout._replace(banned=banned)

    def _with_castle(self, layout: Layout) -> Iterator[Layout]:
        """Yield the layout with the castle on each free cell that touches a laid domino."""
        for castle in bits(layout.free & adjacent(sum(layout.lands), self.stride)):
            yield layout._replace(free=layout.free ^ castle, castle=castle)

    def _room(self, layout: Layout, target: int) -> list[Area] | None:
        """Return the cells where each terrain may still go, or None if `target` is out of reach."""
        stride = self.stride
        free = layout.free & adjacent(layout.free, stride)
        room = [free & ~banned for banned in layout.banned]
        slack = -target  # how far the bound is above the target
        loss_of = [0] * len(room)  # the points lost by each square outside the largest territory
        reach = room.copy()
        for t, crowns in enumerate(self.crowns):
            if crowns:
                bound = upper_bound(layout.lands[t], room[t], layout.left[t], stride)
                slack += bound.largest * crowns
                reach[t] = bound.reach
                if bound.needs_all:
                    loss_of[t] = crowns
        if slack < 0:
            return None
        room = [reach[t] if loss_of[t] > slack else anywhere for t, anywhere in enumerate(room)]
        usable = [0] * len(room)
        needed = 0  # how many dominoes must be laid
        cells = 0  # the cells where those dominoes can go
        for (first, second), count in layout.stock.items():
            firsts = room[first] & adjacent(room[second], stride)
            seconds = room[second] & adjacent(firsts, stride)
            usable[first] |= firsts
            usable[second] |= seconds
            loss = loss_of[first] if first == second else loss_of[first] + loss_of[second]
            if loss > slack:  # leaving such a domino out would miss the target
                if firsts.bit_count() < count or seconds.bit_count() < count:
                    return None
                needed += count
                cells |= firsts | seconds
        # Every domino covers one dark cell and one light cell of a chessboard.
        dark = (cells & self.dark).bit_count()
        return usable if min(dark, cells.bit_count() - dark) >= needed else None
