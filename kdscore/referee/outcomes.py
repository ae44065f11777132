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

    cells: tuple[tuple[Cell, ...], ...]  # the cells that come off each player's kingdom, sorted
    outcome: Outcome


def have_the_same_winners(explanations: Iterable[Explanation]) -> bool:
    """Return whether there is at least one explanation, and all give the same winners."""
    return len({each.outcome.winners for each in explanations}) == 1


class AwardGiven(NamedTuple):
    """The answer that this player holds the award."""

    award: Award
    player: str


class TieWon(NamedTuple):
    """The answer that this player wins a tie which the grids cannot break."""

    player: str


class FramePlayed(NamedTuple):
    """The answer that the game was played in a frame of this size."""

    size: int


Answer = Explanation | Fix | AwardGiven | TieWon | FramePlayed
"""An answer that changes the game as it lies. A `Fix` corrects a slip or a photo's reading."""


class Possibility(NamedTuple):
    """One combination of answers, and how the game would end with them."""

    answers: tuple[Answer, ...]
    outcome: Outcome


class Unknown(Enum):
    """Why the answers to a game's questions cannot all be tried."""

    HALF_ENTERED = auto()
    POOR_PHOTO = auto()
    SLIPS_NOT_SOUGHT = auto()
    TOO_MANY_QUESTIONS = auto()


class Prospects(NamedTuple):
    """Whether a game's winner is known, and how else the game could end."""

    is_open: bool
    possible_winners: tuple[str, ...]
    possible_totals: frozenset[tuple[int, ...]]
    other_winners: tuple[Possibility, ...] = ()  # the simplest way to each other set of winners
    unexplained: tuple[str, ...] = ()  # the players with a fault for which no answer was found
    unknown: Unknown | None = None


UNDECIDED = Prospects(True, (), frozenset(), unknown=Unknown.SLIPS_NOT_SOUGHT)
"""The prospects of a result that has not been through `with_prospects`."""
