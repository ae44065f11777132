"""The score of one kingdom, and the sums behind it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom, Territory


class LineItem(NamedTuple):
    """One sum in a score: `base + number × each`, or `number ÷ per` rounded down."""

    label: str
    base: int = 0
    number: int = 0
    unit: str = ""  # what is counted, in the singular; if empty, only the base is shown
    each: int = 1
    per: int = 1
    cells: tuple[Cell, ...] = ()  # the squares that earned the points, if any did

    @property
    def points(self) -> int:
        return self.base + self.number * self.each // self.per


class PointSource(NamedTuple):
    """A bonus or a scorer, with what it gave one player."""

    name: str
    title: str
    items: tuple[LineItem, ...]

    @property
    def points(self) -> int:
        return sum(item.points for item in self.items)


@dataclass(slots=True)  # not frozen, because a frozen dataclass is slow to create
class Score:
    """A kingdom's points. Its territories are listed only when they are asked for."""

    kingdom: Kingdom
    sources: tuple[PointSource, ...]
    total: int
    by_hand: bool = False  # whether only the total and any head start are known
    _territories: tuple[Territory, ...] | None = field(default=None, compare=False, repr=False)

    @property
    def territories(self) -> tuple[Territory, ...]:
        if self._territories is None:
            self._territories = self.kingdom.territories()
        return self._territories

    @property
    def bonuses(self) -> dict[str, int]:
        """Return the points from every source in play besides the territories, by its name."""
        return {source.name: source.points for source in self.sources}

    @property
    def items(self) -> list[LineItem]:
        """Return the sums, besides the territories, that earned any points."""
        return [item for source in self.sources for item in source.items if item.points]

    @property
    def points_by_hand(self) -> int:
        """Return the points counted by hand, without any head start, or 0 for a scored grid."""
        return self.total - sum(self.bonuses.values()) if self.by_hand else 0

    @property
    def largest(self) -> Territory | None:
        """Return the territory with the most squares, or None if there are no territories."""
        return max(self.territories, key=lambda territory: territory.squares, default=None)

    @property
    def largest_territory(self) -> int:
        """Return the number of squares in the largest territory, or 0 if there is none."""
        return max((territory.squares for territory in self.territories), default=0)

    @property
    def crowns(self) -> int:
        return self.kingdom.crowns

    def __hash__(self) -> int:
        return hash((self.kingdom, self.sources, self.total))
