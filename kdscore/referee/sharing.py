"""Whether all the kingdoms can come from one box at once."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kdscore.model.box import Box, Hand
from kdscore.model.facts import TooManyDominoes, TooManySquares
from kdscore.model.geometry import bits
from kdscore.model.problem import Code, Problem
from kdscore.referee.legality import KingdomCheck, shortage
from kdscore.referee.tilings import StepBudget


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
        """Those that the box still holds when these dominoes are taken."""
        fitting = (1 << len(self.hands)) - 1
        for alike in self._box.by_kind(taken):
            if alike not in self._allowing:
                fits = (self._box.holds(hand + alike) for hand in self.hands)
                self._allowing[alike] = sum(1 << index for index, fit in enumerate(fits) if fit)
            fitting &= self._allowing[alike]
            if not fitting:
                break
        return fitting


def share(
    kingdoms: Sequence[HandIndex], budget: StepBudget | None = None
) -> dict[int, Hand] | None:
    """One hand for each kingdom, by index, such that the box holds them all.

    A kingdom without hands is left out.
    """
    allowance = budget or StepBudget()
    dead_ends: set[tuple[Hand, int]] = set()

    def deal(waiting: list[int], taken: Hand) -> dict[int, Hand] | None:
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


def shared_shortage(checks: Sequence[KingdomCheck], box: Box) -> TooManySquares | None:
    """A square of which the kingdoms that take part have more, together, than the box."""
    kingdoms = [check.kingdom for check in checks if check.hands]
    return shortage(Counter(square for each in kingdoms for square in each.squares.values()), box)


def box_exceeded(checks: Sequence[KingdomCheck], box: Box) -> Problem:
    """The problem of kingdoms that cannot share the box, with the plainest reason."""
    certain = [box.common(check.hands) for check in checks if check.hands]
    dominoes = None
    for kind, copies in box.copies.items():
        needed = sum(box.count(kind, hand) for hand in certain)
        if needed > len(copies):
            dominoes = TooManyDominoes(copies[0], needed, len(copies))
    return Problem(Code.BOX_EXCEEDED, shared_shortage(checks, box) or dominoes)
