"""Whether all the kingdoms can come from one box at once."""

from collections import Counter
from collections.abc import Collection, Sequence

from kdscore.model.box import Box, Hand
from kdscore.model.problem import Code, Problem
from kdscore.referee.cuts import Effort
from kdscore.referee.legality import Findings, shortage


def share(
    choices: Sequence[Collection[Hand]], box: Box, effort: Effort | None = None
) -> dict[int, Hand] | None:
    """One hand from each set of choices, by index, such that the box holds them all.

    A kingdom without choices is left out.
    """
    allowance = effort or Effort()
    dead_ends: set[tuple[Hand, int]] = set()

    def deal(waiting: list[tuple[int, Collection[Hand]]], taken: Hand) -> dict[int, Hand] | None:
        if not waiting:
            return {}
        if (taken, len(waiting)) in dead_ends:
            return None
        dead_ends.add((taken, len(waiting)))
        allowance.spend(1 + sum(len(hands) for _, hands in waiting) // 16)
        still_possible: list[tuple[int, Collection[Hand]]] = []
        for index, hands in waiting:
            if not (possible := [hand for hand in hands if box.holds(taken + hand)]):
                return None
            still_possible.append((index, possible))
        (index, hands), *rest = still_possible
        for hand in hands:
            if (dealt := deal(rest, taken + hand)) is not None:
                return dealt | {index: hand}
        return None

    taking_part = [(index, hands) for index, hands in enumerate(choices) if hands]
    return deal(sorted(taking_part, key=lambda each: len(each[1])), 0)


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
