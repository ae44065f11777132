"""The best kingdom that some dominoes allow, found by two searches that take turns.

The first search tries every layout that could reach the upper bound, and lowers the bound by a
point when none does. The second removes some dominoes of the best layout and lays them again.
So there is a legal answer and a true bound at any moment.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice

from kdscore.advice.best.assign_crowns import assign_crowns
from kdscore.advice.best.layouts import Layout, Move, Search
from kdscore.model.box import Domino
from kdscore.model.geometry import adjacent, cell_of
from kdscore.model.kingdom import Kingdom
from kdscore.model.square import CASTLE, Terrain
from kdscore.referee.answers import Best

_STEPS_A_TURN = 100
_SMALL_HAND = 12


class BestKingdom:
    """A search for the best kingdom from some dominoes. `best` is its answer so far."""

    def __init__(self, dominoes: Sequence[Domino], size: int, terrains: Sequence[Terrain]) -> None:
        self._dominoes = dominoes
        self._search = Search(dominoes, size, terrains)
        self._layout: Layout | None = None
        self._layout_points = 0
        self.best = Best(Kingdom([(CASTLE,)]), 0, self._search.simple_bound, tuple(dominoes))
        if dominoes:
            steps = self._search.explore(self._search.openings()[0], target=0)
            self._consider(next(layout for layout in steps if layout))

    def offer(self, kingdom: Kingdom, left_out: Sequence[Domino]) -> None:
        """Take a legal kingdom of these dominoes as the answer, unless a better one is known."""
        points = kingdom.territory_points()
        if points >= self.best.points:
            self.best = Best(kingdom, points, self.best.upper_bound, tuple(left_out))

    def run(self, keep_going: Callable[[Best], bool]) -> Best:
        """Return the best answer, once it is proven or `keep_going` returns false."""
        # A proof is in reach for a small hand. A large one gains more from improving.
        proving_turns, improving_turns = (7, 1) if len(self._dominoes) <= _SMALL_HAND else (1, 3)
        turns = [self._prove()] * proving_turns + [self._improve()] * improving_turns
        for work in cycle(turns):
            if self.best.proven or not keep_going(self.best):
                break
            for layout in filter(None, islice(work, _STEPS_A_TURN)):
                self._consider(layout)
                if self.best.proven:
                    break
        return self.best

    def _consider(self, layout: Layout) -> None:
        """Score a layout, and keep it and offer its kingdom if no earlier layout was better."""
        kingdom, left_out = assign_crowns(layout, self._dominoes, self._search)
        points = kingdom.territory_points()
        if points >= self._layout_points:
            self._layout = layout
            self._layout_points = points
            self.offer(kingdom, left_out)

    def _prove(self) -> Iterator[Layout | None]:
        """Yield the layouts that may reach the upper bound, and lower it each time they run out.

        None marks a step of work.
        """
        while not self.best.proven:
            target = self.best.upper_bound
            # The openings take turns, so that one without a solution does not delay the rest.
            waiting = deque(self._search.explore(each, target) for each in self._search.openings())
            while waiting:
                work = waiting.popleft()
                steps = 0
                for step in islice(work, _STEPS_A_TURN):
                    steps += 1
                    yield step
                if steps == _STEPS_A_TURN:
                    waiting.append(work)
            self.best = self.best._replace(upper_bound=max(target - 1, self.best.points))

    def _improve(self) -> Iterator[Layout | None]:
        """Yield layouts made by keeping a random part of the best one and laying the rest again.

        None marks a step of work.
        """
        search = self._search
        while self._layout:
            start = search.start()
            moves = self._cluster(self._layout)
            kept = search.random.randint(1, len(self._layout.moves))
            for move in moves[:kept]:
                start = start.after(move, start.banned)
            # Accept an equal score too, so that the search does not stay in one place.
            for step in islice(search.explore(start, self._layout_points), 3 * _STEPS_A_TURN):
                yield step
                if step:
                    break

    def _cluster(self, layout: Layout) -> list[Move]:
        """Return a layout's moves in an order in which they connect, from near a random cell.

        Moves that connect only through the castle are left out.
        """
        stride = self._search.stride
        centre = self._search.random.choice(self._search.cells)

        def distance(move: Move) -> int:
            row, column = cell_of(move[1], stride)
            return (row - centre[0]) ** 2 + (column - centre[1]) ** 2

        def connects(move: Move) -> bool:
            (first, second), here, there = move
            lands = grown.lands
            return bool(
                adjacent(here, stride) & lands[first] or adjacent(there, stride) & lands[second]
            )

        waiting = sorted(layout.moves, key=distance)
        grown = self._search.start()
        move = waiting[0] if waiting else None
        while move:
            waiting.remove(move)
            grown = grown.after(move, grown.banned)
            move = next(filter(connects, waiting), None)
        return list(grown.moves)
