"""How a game would end under the answers to its open questions."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from kdscore.model.edition import Award
from kdscore.model.geometry import Cell
from kdscore.model.problem import Fix


class Outcome(NamedTuple):
    winners: tuple[str, ...]
    totals: tuple[int, ...]  # in the order of the players


class Explanation(NamedTuple):
    """A way to take whole dominoes off, so that what is left can be built by the rules."""

    cells: tuple[tuple[Cell, ...], ...]  # of each player, sorted
    outcome: Outcome


def have_the_same_winners(explanations: Iterable[Explanation]) -> bool:
    """Whether there are explanations, and all give the same winners."""
    return len({each.outcome.winners for each in explanations}) == 1


class AwardGiven(NamedTuple):
    award: Award
    player: str


class TieWon(NamedTuple):
    player: str


class FramePlayed(NamedTuple):
    size: int


Answer = Explanation | Fix | AwardGiven | TieWon | FramePlayed
"""An answer that changes the game as it lies. A `Fix` corrects a slip or a photo's reading."""


class Possibility(NamedTuple):
    answers: tuple[Answer, ...]
    outcome: Outcome


class Unknown(Enum):
    """Why the answers to a game's questions cannot all be tried."""

    HALF_ENTERED = auto()
    POOR_PHOTO = auto()
    SLIPS_NOT_SOUGHT = auto()
    TOO_MANY_QUESTIONS = auto()


class Prospects(NamedTuple):
    """Whether a game's winner is known, and what else may come of it."""

    is_open: bool
    possible_winners: tuple[str, ...]
    possible_totals: frozenset[tuple[int, ...]]
    other_winners: tuple[Possibility, ...] = ()  # the simplest way to each other set of winners
    unexplained: tuple[str, ...] = ()  # whose kingdoms have a fault with no answer to try
    unknown: Unknown | None = None


UNDECIDED = Prospects(True, (), frozenset(), unknown=Unknown.SLIPS_NOT_SOUGHT)
"""Those of a result that has not been through `with_prospects`."""
