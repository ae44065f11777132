"""Whether all the kingdoms can come from one box at once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kdscore.model.box import Box, Hand
from kdscore.model.facts import TooManyDominoes, TooManySquares
from kdscore.model.geometry import bits
from kdscore.model.problem import Code, Problem
from kdscore.referee.legality import KingdomCheck, shortage
from kdscore.referee.tilings import OutOfStepsError, StepBudget, Tiling, all_hands, cut_into

STEPS_TO_SHARE = 80_000
_STEPS_WITH_ANY_CUTS = 30_000
_FEW_HANDS = 20  # up to this many hands are quicker to try one by one than to index


class HandIndex:
    """The hands that one kingdom can be cut into.

    There can be thousands, too many to try each against each of a rival's. So a set of them is
    the bits of an integer, and one `&` strikes out all that need a domino which is gone.
    """

    def __init__(self, hands: Iterable[Hand], box: Box) -> None:
        self.hands = list(hands)
        self._box = box
        self._allowing: dict[Hand, int] = {}

    def fitting(self, taken: Hand) -> int:
        """Return the hands that the box can still supply once `taken` is gone, as a set of bits.

        Bit n stands for `hands[n]`.
        """
        if len(self.hands) <= _FEW_HANDS:
            return self._trying_each(taken)
        fitting = (1 << len(self.hands)) - 1
        for alike in self._box.by_kind(taken):
            if alike not in self._allowing:
                self._allowing[alike] = self._trying_each(alike)
            fitting &= self._allowing[alike]
            if not fitting:
                break
        return fitting

    def _trying_each(self, taken: Hand) -> int:
        """Return the hands that fit beside `taken` as a set of bits, by testing each in turn."""
        hands = enumerate(self.hands)
        return sum(1 << index for index, hand in hands if self._box.holds(hand + taken))


def share(
    kingdoms: Sequence[HandIndex], budget: StepBudget | None = None
) -> dict[int, Hand] | None:
    """Choose one hand for each kingdom, by index, such that the box can supply them all.

    Return None if there is no such choice. A kingdom without hands is left out.
    """
    allowance = budget or StepBudget()
    dead_ends: set[tuple[Hand, int]] = set()

    def deal(waiting: list[int], taken: Hand) -> dict[int, Hand] | None:
        """Choose hands for the `waiting` kingdoms from the box less `taken`, or return None."""
        if not waiting:
            return {}
        if (taken, len(waiting)) in dead_ends:
            return None
        dead_ends.add((taken, len(waiting)))
        allowance.spend(2 * len(waiting))
        first, *rest = waiting
        if not all(kingdoms[index].fitting(taken) for index in rest):
            return None
        for bit in bits(kingdoms[first].fitting(taken)):
            hand = kingdoms[first].hands[bit.bit_length() - 1]
            dealt = deal(rest, taken + hand)
            if dealt is not None:
                return dealt | {first: hand}
        return None

    taking_part = [index for index, choices in enumerate(kingdoms) if choices.hands]
    taking_part.sort(key=lambda index: len(kingdoms[index].hands))  # the fewest choices first
    return deal(taking_part, 0)


class Deal(NamedTuple):
    """How the kingdoms of a game share the box."""

    cuts: dict[int, Tiling]  # a cut for each kingdom that takes part, by index
    choices: Sequence[HandIndex] = ()  # each kingdom's possible hands; empty if nothing was dealt
    hides_a_misplay: bool = False  # whether a kingdom that looks legal needs a cut that is not
    problem: Problem | None = None
    is_complete: bool = True  # False if the search for such a misplay ran out of steps


NOT_SHARED = Deal({})


def share_out(checks: Sequence[KingdomCheck], box: Box) -> Deal:
    """Choose a cut for each kingdom such that one box can supply all the dominoes.

    Kingdoms that are legal on their own get legal cuts if the box allows that, and otherwise any
    cuts that it allows. If no choice is found, the result has a problem and no cuts.
    """
    choices = [HandIndex(check.hands, box) for check in checks]
    try:
        hands = share(choices, StepBudget(STEPS_TO_SHARE))
    except OutOfStepsError:
        return Deal({}, problem=Problem(Code.BOX_UNPROVEN))
    if hands is not None:
        return Deal({index: checks[index].hands[hand] for index, hand in hands.items()}, choices)
    if squares := _shared_shortage(checks, box):  # no other cut would help
        return Deal({}, problem=Problem(Code.BOX_EXCEEDED, squares))
    try:
        deal = _with_any_cuts(checks, box)
    except OutOfStepsError:
        return Deal({}, problem=_box_exceeded(checks, box), is_complete=False)
    return deal or Deal({}, problem=_box_exceeded(checks, box))


def _with_any_cuts(checks: Sequence[KingdomCheck], box: Box) -> Deal | None:
    """Share the box, allowing illegal cuts for kingdoms that look legal, or return None.

    A kingdom may be legal only with dominoes that the other kingdoms must have.
    """
    budget = StepBudget(_STEPS_WITH_ANY_CUTS)
    choices = []
    for check in checks:
        has_more = check.hands and check.is_legal
        hands = all_hands(check.kingdom, box, budget) if has_more else check.hands
        choices.append(HandIndex(hands, box))
    dealt = share(choices, budget)
    if dealt is None:
        return None
    cuts = {}
    for index, hand in dealt.items():
        check = checks[index]
        cuts[index] = check.hands.get(hand) or cut_into(check.kingdom, box, hand)
    return Deal(cuts, choices, hides_a_misplay=True)


def _shared_shortage(checks: Sequence[KingdomCheck], box: Box) -> TooManySquares | None:
    """Return a kind of square that the kingdoms together use more often than the box has it.

    Only kingdoms that have hands count. Return None if there is no such square.
    """
    kingdoms = [check.kingdom for check in checks if check.hands]
    return shortage(Counter(square for each in kingdoms for square in each.squares.values()), box)


def _box_exceeded(checks: Sequence[KingdomCheck], box: Box) -> Problem:
    """Return the problem of kingdoms that cannot share the box.

    The problem names a domino that runs out, if one does so however the kingdoms are cut.
    """
    certain = [box.common(check.hands) for check in checks if check.hands]
    dominoes = None
    for kind, copies in box.copies.items():
        needed = sum(box.count(kind, hand) for hand in certain)
        if needed > len(copies):
            dominoes = TooManyDominoes(copies[0], needed, len(copies))
    return Problem(Code.BOX_EXCEEDED, dominoes)
