"""A player as a game file holds it: a contestant, plus what only entering the game needs."""

from collections.abc import Container
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from kdscore.model.contestant import Contestant
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Changes, Kingdom
from kdscore.model.reading import Doubt

COLOURS = "blue", "green", "pink", "yellow", "red", "brown", "purple", "orange"
COUNTS, MULTIPLIES, NEITHER = COUNTING_LEVELS = "counts", "multiplies", "neither"
MOST_HEAD_START = 999
_FOR_THE_REFEREE = [each.name for each in fields(Contestant)]


class Preferences(NamedTuple):
    """What the family has chosen for a person. Nothing here changes a score."""

    colour: str = ""  # one of `COLOURS`, for a name that is not a colour itself
    counting: str = ""  # one of `COUNTING_LEVELS`, or "" until the family has chosen


class PhotoIds(NamedTuple):
    """The ids by which a kingdom's photo is found again."""

    shot: str = ""  # the key of its picture in the album, which is only in memory
    fingerprint: str = ""  # a hash of its file, so that the file is known when it is sent again


class Progress(NamedTuple):
    """What a grid does not show of a kingdom that is being entered square by square."""

    holes: frozenset[Cell] = frozenset()  # the empty cells that were entered as holes
    ended_rows: int = 0  # how many rows were said to be over, however short


@dataclass(frozen=True)
class Player(Contestant):
    """A contestant, with the person's preferences, the photo's ids and the progress of typing."""

    sum_by_hand: str = ""  # how a score by hand was written, unless it was a plain number
    seat: int = field(default=0, compare=False)  # an id in an entry, which a renaming keeps
    preferences: Preferences = field(default_factory=Preferences)
    photo: PhotoIds = field(default_factory=PhotoIds)
    progress: Progress | None = None  # None for a kingdom from a file, a photo or whole lines

    def as_a_contestant(self) -> Contestant:
        """Return the player as a `Contestant`, with only the fields that the referee judges."""
        return Contestant(*(getattr(self, name) for name in _FOR_THE_REFEREE))

    @property
    def counts_along(self) -> bool:
        """Return whether the player does the counting when the family counts together."""
        return self.preferences.counting in (COUNTS, MULTIPLIES)

    @property
    def has_a_free_seat(self) -> bool:
        """Return whether the player has no kingdom or score yet, or only an unusable photo."""
        return self.is_waiting or bool(self.hopeless_doubt)

    @property
    def is_in_progress(self) -> bool:
        """Return whether somebody has begun the kingdom, and has not yet marked it as done."""
        return self.unfinished and not self.is_waiting and not self.hopeless_doubt

    def with_colour(self, colour: str) -> "Player":
        return replace(self, preferences=self.preferences._replace(colour=colour))

    def with_counting_level(self, level: str) -> "Player":
        return replace(self, preferences=self.preferences._replace(counting=level))

    def with_doubts(self, doubts: tuple[Doubt, ...]) -> "Player":
        """Return the player with these doubts in place of the kingdom's own."""
        return replace(self, reading=replace(self.reading, doubts=doubts))

    def in_the_seat_of(self, other: "Player") -> "Player":
        """Return this kingdom or score, with the other's name, seat, head start and preferences."""
        named = replace(self, name=other.name, seat=other.seat)
        return replace(named, head_start=other.head_start, preferences=other.preferences)

    def corrected(self, kingdom: Kingdom, cells: Container[Cell]) -> "Player":
        """Return the player with a new kingdom, in which a person has set these cells."""
        return replace(self._with_kingdom(kingdom), reading=self.reading.with_cells_settled(cells))

    def with_a_guess(self, changes: Changes) -> "Player":
        """Return the player with squares that kdscore suggested, which settle their doubts."""
        replaced = {cell: self.kingdom.squares.get(cell) for cell in changes}
        player = self._with_kingdom(self.kingdom.changed(changes))
        return replace(player, reading=self.reading.with_a_guess(changes, replaced))

    def without_a_guess(self, index: int) -> "Player":
        """Return the player with the squares and the doubts that there were before one guess."""
        player = self._with_kingdom(self.kingdom.changed(self.reading.guessed[index]))
        return replace(player, reading=self.reading.without_a_guess(index))

    def _with_kingdom(self, kingdom: Kingdom) -> "Player":
        """Return the player with a new kingdom, no score by hand, and nothing taken off."""
        return replace(self, kingdom=kingdom, points_by_hand=None, sum_by_hand="", taken_off=())
