"""The search for ways to cut a kingdom into dominoes.

Laying order need not be searched. A cut can be laid exactly when every territory is linked to
the castle, by touching it or through dominoes that straddle two territories. So the search
only ever cuts a domino from a territory that it has reached. Squares that those dominoes wall
in are the stranded ones.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import NamedTuple

from kdscore.model.box import Box, Hand
from kdscore.model.geometry import Area, adjacent, bits, flood, parts
from kdscore.model.kingdom import Kingdom
from kdscore.model.square import Square


class Tiling(NamedTuple):
    """One cut of a kingdom into dominoes."""

    dominoes: tuple[Area, ...]
    hand: Hand
    stranded: Area


class _State(NamedTuple):
    """A kingdom that is partly cut."""

    free: Area  # the squares that are in no domino yet
    reached: Area  # the free squares whose territory is linked to the castle
    across: Area  # where a horizontal domino may still lie, by its left square
    down: Area  # where a vertical domino may still lie, by its top square
    hand: Hand
    stranded: Area
    dominoes: tuple[Area, ...]


class OutOfStepsError(Exception):
    """A search has used up the steps that it was allowed."""


@dataclass
class StepBudget:
    """An allowance of search steps, so that a bounded search ends alike on every machine."""

    left: float = inf

    def spend(self, steps: int) -> None:
        """Use up some steps. Raise `OutOfStepsError` if too few were left."""
        self.left -= steps
        if self.left < 0:
            raise OutOfStepsError


class Seams:
    """The places in a kingdom where a domino could lie, each given by its top or left square."""

    def __init__(self, kingdom: Kingdom, box: Box | None) -> None:
        land = kingdom.landscape
        self.across = land & (land >> 1)
        self.down = land & (land >> kingdom.stride)
        self.kind_of: dict[Area, Hand] = defaultdict(int)
        self.across_by_kind: dict[Hand, Area] = {}
        self.down_by_kind: dict[Hand, Area] = {}
        if box:
            squares = [
                square for row in kingdom.rows for square in (*row, None)
            ]  # one for each bit
            self.across = self._in_box(squares, box, 1, self.across_by_kind)
            self.down = self._in_box(squares, box, kingdom.stride, self.down_by_kind)

    def _in_box(
        self, squares: list[Square | None], box: Box, shift: int, by_kind: dict[Hand, Area]
    ) -> Area:
        """Return the squares that make a domino of the box with the square `shift` bits further.

        Each such place is also recorded in `kind_of` and in `by_kind`.
        """
        for index, halves in enumerate(zip(squares, squares[shift:], strict=False)):
            if kind := box.kinds.get(halves):
                bit = 1 << index
                self.kind_of[bit | (bit << shift)] = kind
                by_kind[kind] = by_kind.get(kind, 0) | bit
        return sum(by_kind.values())


def tilings(
    kingdom: Kingdom,
    box: Box | None,
    *,
    taken: Hand = 0,
    most_stranded: int | None = None,
    budget: StepBudget | None = None,
) -> Iterator[Tiling]:
    """Yield cuts of a kingdom into dominoes of the box less `taken`, or any if `box` is None.

    The kingdom must fit its frame and have no pieces. Each cut strands fewer squares than the one
    before, until one is legal. Then a cut follows for every other hand that can be laid. With
    `most_stranded`, a cut comes for every hand and every set of stranded squares up to that.
    """
    budget = budget or StepBudget()
    stride = kingdom.stride
    seams = Seams(kingdom, box)
    territories = [area for land in kingdom.lands.values() for area in parts(land, stride)]
    territory_of = {bit: area for area in territories for bit in bits(area)}
    beside_the_castle = adjacent(kingdom.castles, stride)
    reached = sum(area for area in territories if area & beside_the_castle)
    # The fewest squares that were stranded on the way to each state.
    fewest: dict[tuple[Area, Area, Hand, Area], int] = {}
    limit = inf if most_stranded is None else most_stranded
    stack = [_State(kingdom.landscape, reached, seams.across, seams.down, 0, 0, ())]
    while stack:
        budget.spend(1)
        free, reached, across, down, hand, stranded, dominoes = stack.pop()
        across &= free & (free >> 1)
        down &= free & (free >> stride)
        have_a_partner = across | (across << 1) | down | (down << stride)
        if have_a_partner != free:
            continue
        walled_in = free ^ flood(free & reached, free, stride)
        stranded |= walled_in
        reached = (reached | walled_in) & free
        lost = stranded.bit_count()
        key = (free, reached, hand, stranded if most_stranded else 0)
        if lost > limit or fewest.get(key, inf) <= lost:
            continue
        fewest[key] = lost
        if not free:
            limit = most_stranded or max(lost - 1, 0)
            yield Tiling(dominoes, hand, stranded)
            continue
        for square, partner in _next_dominoes(reached, across, down, stride):
            domino = square | partner
            kind = seams.kind_of[domino]
            still_across = across
            still_down = down
            if box and not box.holds(taken + hand + 2 * kind):
                if not box.holds(taken + hand + kind):
                    continue
                # This domino is the last of its kind, so no other of that kind can lie anywhere.
                still_across &= ~seams.across_by_kind.get(kind, 0)
                still_down &= ~seams.down_by_kind.get(kind, 0)
            state = _State(
                free ^ domino,
                reached | territory_of[partner],
                still_across,
                still_down,
                hand + kind,
                stranded,
                (*dominoes, domino),
            )
            stack.append(state)


def _next_dominoes(reached: Area, across: Area, down: Area, stride: int) -> list[tuple[Area, Area]]:
    """Choose a reached square with few possible partners, and return it paired with each."""
    # The squares that have a partner on each side.
    right = across
    left = across << 1
    up = down << stride
    has_two = (right & left) | (down & up) | ((right | left) & (down | up))
    has_three = (right & left & (down | up)) | (down & up & (right | left))
    with_fewest = (reached & ~has_two) or (reached & ~has_three) or reached
    square = with_fewest & -with_fewest  # the first in reading order
    partners = [
        (square & right) << 1,
        (square & left) >> 1,
        (square & down) << stride,
        (square & up) >> stride,
    ]
    return [(square, partner) for partner in partners if partner]


def all_hands(kingdom: Kingdom, box: Box, budget: StepBudget | None = None) -> set[Hand]:
    """Return every hand from the box that covers the kingdom, whether or not it can be laid."""
    allowance = budget or StepBudget()
    seams = Seams(kingdom, box)

    @cache
    def covering(free: Area) -> set[Hand]:
        """Return every hand from the box that covers exactly the `free` squares."""
        if not free:
            return {0}
        square = free & -free  # the first in reading order
        hands = set[Hand]()
        for partner in square << 1, square << kingdom.stride:
            if partner & free and (kind := seams.kind_of[square | partner]):
                hands.update(hand + kind for hand in covering(free ^ square ^ partner))
        allowance.spend(1 + len(hands) // 16)
        return set(filter(box.holds, hands))

    found = covering(kingdom.landscape)
    covering.cache_clear()  # the function refers to itself, so this frees its sets sooner
    return found


def coverings(
    kingdom: Kingdom, box: Box | None, area: Area, most: int, budget: StepBudget
) -> dict[Area, list[Tiling]]:
    """Return the ways to put every square of an area into a domino, on at most `most` squares.

    They are grouped by the squares that they cover, with one way for each hand.
    """
    if not area:
        return {0: [Tiling((), 0, 0)]}
    stride = kingdom.stride
    seams = Seams(kingdom, box)
    found: dict[Area, list[Tiling]] = {}
    seen = set()
    stack = [Tiling((), 0, 0)]
    while stack:
        budget.spend(1)
        way = stack.pop()
        waiting = area & ~way.stranded
        if not waiting:
            found.setdefault(way.stranded, []).append(way)
            continue
        first = waiting & -waiting
        for square, partner in _next_dominoes(first, seams.across, seams.down, stride):
            domino = square | partner
            covered = way.stranded | domino
            hand = way.hand + seams.kind_of[domino]
            fits = not partner & way.stranded and (covered | area).bit_count() <= most
            if fits and (covered, hand) not in seen and (not box or box.holds(hand)):
                seen.add((covered, hand))
                stack.append(Tiling((*way.dominoes, domino), hand, covered))
    return found


def cut_into(kingdom: Kingdom, box: Box, hand: Hand) -> Tiling:
    """Return the cut into exactly this hand that strands the fewest squares. One must exist."""
    others = sum(kind * len(copies) for kind, copies in box.copies.items()) - hand
    return min(tilings(kingdom, box, taken=others), key=lambda cut: cut.stranded.bit_count())
