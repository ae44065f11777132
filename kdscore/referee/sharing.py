"""Whether all the kingdoms can come from one box at once."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kdscore.model.box import Box, Hand
from kdscore.model.geometry import bits
from kdscore.model.problem import Code, Problem
from kdscore.referee.cuts import Effort
from kdscore.referee.legality import Findings, shortage


class Choices:
    """The hands that one kingdom can be cut into.

    There can be thousands, too many to try each against each of a rival's. So a set of them is
    the bits of an integer, and one `&` strikes out all that need a domino which is gone.
    """

    def __init__(self, hands: Iterable[Hand], box: Box) -> None:
        self.hands, self._box = list(hands), box
        self._allowing: dict[Hand, int] = {}

    def beside(self, taken: Hand) -> int:
        """Those that the box still holds when these dominoes are taken."""
        fitting = (1 << len(self.hands)) - 1
        for alike in self._box.by_kind(taken):
            if alike not in self._allowing:
                fits = (self._box.holds(hand + alike) for hand in self.hands)
                self._allowing[alike] = sum(1 << index for index, fit in enumerate(fits) if fit)
            if not (fitting := fitting & self._allowing[alike]):
                break
        return fitting


def share(kingdoms: Sequence[Choices], effort: Effort | None = None) -> dict[int, Hand] | None:
    """One hand for each kingdom, by index, such that the box holds them all.

    A kingdom without choices is left out.
    """
    allowance = effort or Effort()
    dead_ends: set[tuple[Hand, int]] = set()

    def deal(waiting: list[int], taken: Hand) -> dict[int, Hand] | None:
        if not waiting:
            return {}
        if (taken, len(waiting)) in dead_ends:
            return None
        dead_ends.add((taken, len(waiting)))
        allowance.spend(2 * len(waiting))
        first, *rest = waiting
        if not all(kingdoms[index].beside(taken) for index in rest):
            return None
        for bit in bits(kingdoms[first].beside(taken)):
            hand = kingdoms[first].hands[bit.bit_length() - 1]
            if (dealt := deal(rest, taken + hand)) is not None:
                return dealt | {first: hand}
        return None

    taking_part = [index for index, choices in enumerate(kingdoms) if choices.hands]
    return deal(sorted(taking_part, key=lambda index: len(kingdoms[index].hands)), 0)


def box_exceeded(findings: Sequence[Findings], box: Box) -> Problem:
    taking_part = [each for each in findings if each.from_box]
    squares = Counter(square for each in taking_part for square in each.kingdom.squares.values())
    certain = [box.common(each.from_box) for each in taking_part]
    reason = "however they are cut, they need more of some domino than there are"
    for kind, copies in box.copies.items():
        if (needed := sum(box.count(kind, hand) for hand in certain)) > len(copies):
            reason = f"they need {needed} {copies[0]} dominoes, but it has only {len(copies)}"
    if short := shortage(squares, box):
        reason = short[1]
    message = f"The kingdoms cannot all come from one box: {reason}"
    hint = "This is usually a typing slip. If you mixed boxes, add --any-dominoes."
    return Problem(Code.BOX_EXCEEDED, message, hint)
