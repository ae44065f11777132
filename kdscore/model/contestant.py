"""A player as the referee sees one, and the picks of a move-by-move record."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from kdscore.language import tr
from kdscore.model.box import Domino
from kdscore.model.errors import NOWHERE, SourceLocation
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.reading import Doubt, KingdomReading
from kdscore.model.text import fold_case


@dataclass(frozen=True)
class Contestant:
    """A name, a kingdom, and whatever else a score or a verdict depends on."""

    name: str
    kingdom: Kingdom
    place: SourceLocation = NOWHERE  # where the player is written in a file
    # Where each square is written in the file.
    places: Mapping[Cell, SourceLocation] = field(default_factory=dict, hash=False)
    named: bool = True  # False if the name was made up for a bare grid or a photo
    counts: Mapping[str, int] = field(default_factory=dict, hash=False)  # coins and the like
    claims: frozenset[str] = frozenset()  # the awards that the table says this player holds
    head_start: int = 0
    points_by_hand: int | None = None  # a score that was counted without a grid
    taken_off: tuple[Cell, ...] = ()  # the squares that the table says were misplaced
    reading: KingdomReading = field(default_factory=KingdomReading)
    unfinished: bool = False  # whether the kingdom is still to come, half entered, or to be retaken

    @property
    def key(self) -> str:
        """Return the name in the form in which names are compared, which ignores case."""
        return fold_case(self.name)

    @property
    def spoken_name(self) -> str:
        """Return the name to use in a sentence, in which a made-up name is translated.

        A photo called 3.jpg becomes "Photo 3", or the sentence would be "3 wins with 52 points".
        """
        if not self.named and self.reading.is_of_a_photo and self.name[:1].isdigit():
            return tr("Photo {number}", number=self.name)
        if not self.named and (bare := re.fullmatch("Player( [0-9]+)?", self.name)):
            return tr("Player") + (bare[1] or "")
        return self.name

    @property
    def is_waiting(self) -> bool:
        """Return whether the player has neither a square nor a score so far."""
        return not self.kingdom.squares and self.points_by_hand is None

    @property
    def is_to_come(self) -> bool:
        """Return whether the seat waits for a kingdom, so that there is nothing to judge yet."""
        return self.unfinished and self.is_waiting

    @property
    def doubtful_cells(self) -> set[Cell]:
        """Return the cells that a photo left unsure."""
        return {cell for doubt in self.reading.doubts for cell in doubt.cells}

    @property
    def hopeless_doubt(self) -> Doubt | None:
        """Return the main doubt of a photo that is too poor to use, or None for any other kingdom.

        A photo is too poor if it leaves a quarter of the kingdom unknown, or the kingdom's size.
        """
        serious = [doubt for doubt in self.reading.doubts if not doubt.is_mild]
        unknown = len({cell for doubt in serious for cell in doubt.cells})
        is_largely_unknown = 4 * unknown >= max(len(self.kingdom.squares), 20)
        is_oversize = any(doubt.reason == "oversize" for doubt in serious)
        if is_largely_unknown or is_oversize:
            return max(serious, key=lambda doubt: len(doubt.cells))
        return None

    def without(self, cells: Iterable[Cell]) -> Self:
        """Return the player with these squares taken off the kingdom."""
        return replace(self, kingdom=self.kingdom.without(cells))


class Pick(NamedTuple):
    """One domino of a line in a move-by-move record."""

    domino: Domino
    player: str | None  # None if nobody picked the domino
    at: tuple[Cell, Cell] | None  # its cells, with the castle at (0, 0); None if it was not laid
    place: SourceLocation


class DraftLine(NamedTuple):
    """The dominoes dealt in one round, in the order of picking."""

    picks: tuple[Pick, ...]
    place: SourceLocation
