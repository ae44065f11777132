"""Chooses the likeliest grids that one box of dominoes can supply.

A cost is the natural logarithm of how many times less likely a reading is than the camera's own,
which is the reading with the classifier's likeliest square in every cell.
The search knows that a kingdom is one castle and whole dominoes, and nothing of the game's rules.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kdscore.photo.facts import Cell
from kdscore.photo.networks import CASTLE, HOLE

Costs = Mapping[Cell, Mapping[str, float]]
Grid = dict[Cell, str]

MARGIN = 4.0  # A reading within this cost of the best is a rival: it is nearly as likely.
MAX_OVERRULE = 9.0  # Above this cost, the camera's reading is kept even if the box lacks it.
MAX_GRIDS = 3000
MAX_OPTIONS = 40
MAX_COMBINATIONS = 400
MAX_TILING_STEPS = 600_000  # The steps allowed for each kingdom, and again for the whole game.
FIELD = 16  # The number of bits for the count of one kind of domino in a hand.
TOP_BIT = 1 << (FIELD - 1)


class Choice(NamedTuple):
    """The grid chosen for a kingdom, and its rivals, likeliest first.

    `fits` is false if no likely grid can be made from the box, or if the search ran out of steps
    before it had found a rival or ruled all out.
    """

    grid: Grid
    rivals: list[Grid]
    fits: bool


class _Option(NamedTuple):
    """A grid that the box can supply, with its cost and every hand of dominoes that tiles it."""

    cost: float
    grid: Grid
    hands: set[int]


class _OutOfSteps(Exception):
    pass


class _Box:
    """The dominoes that are available. A hand is one integer, with a bit field for each kind."""

    def __init__(self, dominoes: Sequence[tuple[str, str]] | None) -> None:
        self.limited = dominoes is not None
        self.halves = Counter(half for domino in dominoes or () for half in domino)
        self.units: dict[tuple[str, str], int] = {}
        self.overflow = 0
        self.headroom = 0
        self.steps = 0
        kinds = Counter((min(domino), max(domino)) for domino in dominoes or ())
        for index, ((first, second), copies) in enumerate(kinds.items()):
            unit = 1 << (FIELD * index)
            self.units[first, second] = unit
            self.units[second, first] = unit
            # Adding the headroom to a hand sets a field's top bit if it holds too many copies.
            self.overflow += unit * TOP_BIT
            self.headroom += unit * (TOP_BIT - 1 - copies)

    def has_halves(self, grids: Sequence[Grid]) -> bool:
        """Return whether the box has enough of each kind of square for all these grids together."""
        counts = Counter(square for grid in grids for square in grid.values())
        del counts[HOLE], counts[CASTLE]
        return not self.limited or counts <= self.halves

    def hands(self, grid: Grid) -> set[int]:
        """Return every hand from the box that tiles a grid, or none unless it has one castle."""
        cells = sorted(cell for cell, square in grid.items() if square not in (HOLE, CASTLE))
        balanced = 2 * sum((row + column) % 2 for row, column in cells) == len(cells)
        if not balanced or list(grid.values()).count(CASTLE) != 1 or not self.has_halves([grid]):
            return set()
        bits = {cell: 1 << index for index, cell in enumerate(cells)}
        # The hands so far, by the set of later cells that their dominoes already cover.
        states = {0: {0}}
        for (row, column), bit in bits.items():
            moves = []
            for other in (row, column + 1), (row + 1, column):
                if other not in bits:
                    continue
                unit = self.units.get((grid[row, column], grid[other]), 0)
                if unit or not self.limited:
                    moves.append((bits[other], unit))
            states = self._advance(states, bit, moves)
        return states.get(0, set())

    def _advance(
        self, states: dict[int, set[int]], bit: int, moves: list[tuple[int, int]]
    ) -> dict[int, set[int]]:
        """Return the states of the tiling after the cell `bit` has been covered in every way.

        A state maps a set of covered cells to the hands that cover them. Each move is the bit of a
        neighbouring cell, and the hand of the one domino that would cover both cells.
        """
        following: dict[int, set[int]] = {}
        for taken, hands in states.items():
            if taken & bit:
                following.setdefault(taken ^ bit, set()).update(hands)
                continue
            for other, unit in moves:
                if not taken & other and (larger := self._add(hands, unit)):
                    following.setdefault(taken | other, set()).update(larger)
        return following

    def _add(self, hands: set[int], extra: int) -> set[int]:
        """Add the hand `extra` to each hand, and return the sums that the box can supply.

        Raise `_OutOfSteps` if the steps are used up.
        """
        self.steps -= len(hands) + 1
        if self.steps < 0:
            raise _OutOfSteps
        padded = extra + self.headroom
        return {hand + extra for hand in hands if not (hand + padded) & self.overflow}

    def supplies(self, options: Sequence[_Option]) -> bool:
        """Return whether the box can supply all these kingdoms at once.

        If the steps run out, return True.
        """
        if not self.has_halves([option.grid for option in options]):
            return False
        choices = sorted((option.hands for option in options), key=len)
        stack = [(0, 0)]
        seen: set[tuple[int, int]] = set()
        try:
            while stack:
                depth, used = stack.pop()
                if depth == len(choices):
                    return True
                following = {(depth + 1, hand) for hand in self._add(choices[depth], used)} - seen
                seen |= following
                stack += sorted(following)
        except _OutOfSteps:
            return True
        return False


def likeliest(costs: Costs) -> Grid:
    """Return the camera's own reading: the square with the lowest cost in each cell."""
    return {cell: min(squares, key=squares.__getitem__) for cell, squares in costs.items()}


def choose(kingdoms: Sequence[Costs], dominoes: Sequence[tuple[str, str]] | None) -> list[Choice]:
    """Choose a grid for each kingdom of a game, so that one box can supply all if possible.

    `dominoes` lists the box's dominoes. If it is None, any domino is allowed.
    """
    box = _Box(dominoes)
    searches = [_options(costs, box) for costs in kingdoms]
    lists = [options for options, _ in searches if options]
    picks = iter(_share(lists, box))
    choices = []
    for costs, (options, complete) in zip(kingdoms, searches, strict=True):
        seen = likeliest(costs)
        if not options:
            choices.append(Choice(seen, [], fits=False))
            continue
        best, *rivals = next(picks)
        grids = [rival.grid for rival in rivals]
        # The camera may be right after all, with a domino from another box.
        if best.cost > MAX_OVERRULE - MARGIN and seen not in grids:
            grids.append(seen)
        choices.append(Choice(best.grid, grids, fits=complete or bool(grids)))
    return choices


def _grids(costs: Costs) -> Iterator[tuple[float, Grid]]:
    """Yield (cost, grid) from the cheapest up, by changing squares of the camera's reading."""
    seen = likeliest(costs)
    changes = sorted(
        (cost - squares[seen[cell]], cell, square)
        for cell, squares in costs.items()
        for square, cost in squares.items()
        if square != seen[cell] and cost - squares[seen[cell]] <= MAX_OVERRULE + MARGIN
    )
    yield 0.0, seen
    heap: list[tuple[float, tuple[int, ...]]] = [(changes[0][0], (0,))] if changes else []
    while heap:
        cost, chosen = heapq.heappop(heap)
        edits = {changes[index][1]: changes[index][2] for index in chosen}
        distinct = len(edits) == len(chosen)
        if distinct:
            yield cost, seen | edits
        last = chosen[-1]
        if last + 1 < len(changes):
            step = changes[last + 1][0]
            heapq.heappush(heap, (cost - changes[last][0] + step, (*chosen[:-1], last + 1)))
            if distinct:
                heapq.heappush(heap, (cost + step, (*chosen, last + 1)))


def _options(costs: Costs, box: _Box) -> tuple[list[_Option], bool]:
    """Return the grids that the box could supply to one kingdom alone, cheapest first, and a flag.

    The flag is true if the search went far enough to find every rival of the first grid.
    """
    options: list[_Option] = []
    box.steps = MAX_TILING_STEPS
    for count, (cost, grid) in enumerate(_grids(costs)):
        allowance = min(options[0].cost, MARGIN) if options else 0
        if cost > MAX_OVERRULE + allowance:
            break
        try:
            if count == MAX_GRIDS or len(options) == MAX_OPTIONS:
                raise _OutOfSteps
            if hands := box.hands(grid):
                options.append(_Option(cost, grid, hands))
        except _OutOfSteps:
            return options, bool(options) and cost > options[0].cost + MARGIN
    return options, True


def _share(lists: list[list[_Option]], box: _Box) -> list[list[_Option]]:
    """Return each kingdom's option in the cheapest game that the box can supply, then its rivals.

    `lists` holds each kingdom's options, cheapest first.
    """
    box.steps = MAX_TILING_STEPS
    games: list[list[_Option]] = []
    limit = MAX_OVERRULE - MARGIN / 2
    for count, (cost, game) in enumerate(_games(lists)):
        if cost > limit:
            break
        if count == MAX_COMBINATIONS:
            # Untested games may fit, so every kingdom keeps all its own rivals.
            firsts = games[0] if games else [options[0] for options in lists]
            return [_with_rivals(*pair) for pair in zip(firsts, lists, strict=True)]
        if box.supplies(game):
            if not games:
                limit = cost + MARGIN
            games.append(game)
    if not games:  # The kingdoms are not from one box, so each is read alone.
        return [_with_rivals(options[0], options) for options in lists]
    return [_each_once(column) for column in zip(*games, strict=True)]


def _each_once(options: Sequence[_Option]) -> list[_Option]:
    """Return the options in order, without repeats of the same object."""
    return list({id(option): option for option in options}.values())


def _with_rivals(best: _Option, options: list[_Option]) -> list[_Option]:
    """Return `best`, followed by the other options that cost at most `MARGIN` more."""
    return [best, *(o for o in options if o is not best and o.cost <= best.cost + MARGIN)]


def _games(lists: list[list[_Option]]) -> Iterator[tuple[float, list[_Option]]]:
    """Yield (cost, one option for each kingdom) for every combination, cheapest first.

    The cost is counted from that of the first combination.
    """
    heap = [(0.0, (0,) * len(lists), 0)]
    while heap:
        cost, indices, start = heapq.heappop(heap)
        yield cost, [options[index] for options, index in zip(lists, indices, strict=True)]
        for place in range(start, len(lists)):
            options = lists[place]
            index = indices[place]
            if index + 1 < len(options):
                following = (*indices[:place], index + 1, *indices[place + 1 :])
                step = options[index + 1].cost - options[index].cost
                heapq.heappush(heap, (cost + step, following, place))
