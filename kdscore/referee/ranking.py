"""Who comes where, and what decided it."""

from collections.abc import Callable, Sequence

from kdscore.model.result import Score
from kdscore.model.rules import TIEBREAKS, Rules

MEASURES: dict[str, Callable[[Score], int]] = {
    "score": lambda score: score.total,
    "largest-territory": lambda score: score.largest_territory,
    "crowns": lambda score: score.crowns,
}


def places(merits: Sequence[tuple[int, ...]]) -> list[int]:
    """The highest comes first, and equals share a place: 1, 1, 3."""
    return [1 + sum(other > merit for other in merits) for merit in merits]


def rank(scores: Sequence[Score], rules: Rules) -> tuple[list[int], str]:
    """Each player's rank, and the step of the tie-break that left one winner."""
    steps = TIEBREAKS[rules.tiebreak]
    merits = [tuple(MEASURES[step](score) for step in steps) for score in scores]
    for depth, step in enumerate(steps, 1):
        if places([merit[:depth] for merit in merits]).count(1) == 1:
            return places(merits), step
    return places(merits), "shared"
