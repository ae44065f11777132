"""What can be wrong with a game, and the corrections that might mend it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from kdscore.model.errors import NOWHERE, Place
from kdscore.model.game import Player
from kdscore.model.geometry import Cell
from kdscore.model.square import Square


class Code(StrEnum):
    NO_CASTLE = "no-castle"
    MANY_CASTLES = "many-castles"
    TOO_LARGE = "too-large"
    DETACHED = "detached"
    NOT_DOMINOES = "not-dominoes"
    NO_CONNECTION = "no-connection"
    OVERLAP = "overlap"
    MUST_PLACE = "must-place"
    DRAFT_ORDER = "draft-order"
    BAD_LINE = "bad-line"
    REPEATED_DOMINO = "repeated-domino"
    TOO_MANY_GIANTS = "too-many-giants"
    NOT_IN_BOX = "not-in-box"
    BOX_EXCEEDED = "box-exceeded"
    PLAYER_COUNT = "player-count"


WARNINGS = {Code.NOT_IN_BOX, Code.BOX_EXCEEDED, Code.PLAYER_COUNT}

Changes = Mapping[Cell, Square | None]


class Fix(NamedTuple):
    """A likely correction of a typing slip."""

    player: str
    changes: Changes
    changes_winner: bool
    winners: tuple[str, ...]
    clears_all: bool  # whether the whole game is then free of problems


@dataclass(frozen=True)
class Problem:
    code: Code
    message: str
    hint: str = ""  # what to do about it
    cells: tuple[Cell, ...] = ()
    player: str | None = None
    place: Place = NOWHERE
    fixes: tuple[Fix, ...] = ()
    likely_cause: bool = False  # whether the hint is likelier than the fixes

    @property
    def severity(self) -> str:
        return "warning" if self.code in WARNINGS else "error"

    @property
    def is_error(self) -> bool:
        return self.code not in WARNINGS

    @property
    def likeliest_fix(self) -> Fix | None:
        """The first fix, unless the hint is likelier."""
        return self.fixes[0] if self.fixes and not self.likely_cause else None

    def of(self, player: Player) -> "Problem":
        """This problem as the player's, placed at its first square."""
        place = player.places.get(self.cells[0], player.place) if self.cells else player.place
        return replace(self, player=player.name, place=place)
