"""A player as written down: the kingdom, what a photo left in doubt, and the picks."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kdscore.language import tr
from kdscore.model.box import Domino
from kdscore.model.errors import NOWHERE, SourceLocation
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Changes, Kingdom
from kdscore.model.square import Square
from kdscore.model.text import fold_case

COLOURS = "blue", "green", "pink", "yellow", "red", "brown", "purple", "orange"
COUNTS, MULTIPLIES, NEITHER = COUNTING_LEVELS = "counts", "multiplies", "neither"
MOST_HEAD_START = 999
_MILD_DOUBTS = "close-call", "expansion", "loose", "unconfirmed"


@dataclass(frozen=True)
class Doubt:
    """Squares that a photo did not show clearly."""

    reason: str
    cells: tuple[Cell, ...]
    alternatives: tuple[Changes, ...] = field(default=(), hash=False)  # the likeliest first

    def is_part_of(self, other: "Doubt") -> bool:
        return self.reason == other.reason and set(self.cells) <= set(other.cells)


class Overruled(NamedTuple):
    """A square of a photo that was not read as it looked, because the box cannot supply that."""

    cell: Cell
    seen: Square | None
    chosen: Square | None


class Progress(NamedTuple):
    """What a grid does not show of a kingdom that is being entered square by square."""

    holes: frozenset[Cell] = frozenset()  # that were entered, and so are not still to come
    ended_rows: int = 0  # how many rows were said to be over, however short


@dataclass(frozen=True)
class Player:
    """A name, a kingdom, and whatever else the game counts."""

    name: str
    kingdom: Kingdom
    place: SourceLocation = NOWHERE
    places: Mapping[Cell, SourceLocation] = field(default_factory=dict, hash=False)  # of squares
    counts: Mapping[str, int] = field(default_factory=dict, hash=False)
    claims: frozenset[str] = frozenset()  # the awards that the table says this player holds
    points_by_hand: int | None = None  # a score that was counted without a grid
    sum_by_hand: str = ""  # how that score was written, unless it was a plain number
    taken_off: tuple[Cell, ...] = ()  # the squares that the table says were misplaced
    doubts: tuple[Doubt, ...] = ()
    overruled: tuple[Overruled, ...] = ()
    named: bool = True  # False if the name was made up for a bare grid or a photo
    photographed: bool = False
    guessed: tuple[Changes, ...] = field(default=(), hash=False)  # what each guess replaced
    guessed_doubts: tuple[Doubt, ...] = ()  # that those guesses settled
    unfinished: bool = False  # whether the kingdom is still to come, half entered, or to be retaken
    progress: Progress | None = None  # none for one from a file, a photo or whole lines
    head_start: int = 0
    colour: str = ""  # one of `COLOURS`, for a name that is not a colour itself
    photo_id: str = ""  # names its picture for as long as that is in memory
    seat: int = field(default=0, compare=False)  # names the player in an entry, through renamings
    fingerprint: str = ""  # of the photo's file, so that it is known when it comes again
    counting: str = ""  # one of `COUNTING_LEVELS`, once the family has chosen

    @property
    def key(self) -> str:
        """What names are matched by."""
        return fold_case(self.name)

    @property
    def spoken_name(self) -> str:
        """The name for sentences. A photo called 3.jpg would make "3 wins with 52 points"."""
        if not self.named and self.photographed and self.name[:1].isdigit():
            return tr("Photo {number}", number=self.name)
        if not self.named and (bare := re.fullmatch("Player( [0-9]+)?", self.name)):
            return tr("Player") + (bare[1] or "")
        return self.name

    @property
    def is_waiting(self) -> bool:
        """Whether the player has only a name so far."""
        return not self.kingdom.squares and self.points_by_hand is None

    @property
    def is_to_come(self) -> bool:
        """Whether the seat waits for a kingdom, so that there is nothing to judge yet."""
        return self.unfinished and self.is_waiting

    @property
    def counts_along(self) -> bool:
        """Whether the player does the counting when the family counts together."""
        return self.counting in (COUNTS, MULTIPLIES)

    @property
    def has_a_free_seat(self) -> bool:
        """Whether a photo would replace nothing that can be used."""
        return self.is_waiting or bool(self.hopeless_doubt)

    @property
    def is_in_progress(self) -> bool:
        """Whether somebody has begun the kingdom, and has only to say when it is done."""
        return self.unfinished and not self.is_waiting and not self.hopeless_doubt

    @property
    def doubtful_cells(self) -> set[Cell]:
        """The squares that a board marks because a photo left them unsure."""
        return {cell for doubt in self.doubts for cell in doubt.cells}

    @property
    def hopeless_doubt(self) -> Doubt | None:
        """The main doubt of a photo that leaves a quarter of the kingdom unknown, or its size."""
        serious = [doubt for doubt in self.doubts if doubt.reason not in _MILD_DOUBTS]
        unknown = len({cell for doubt in serious for cell in doubt.cells})
        is_largely_unknown = 4 * unknown >= max(len(self.kingdom.squares), 20)
        is_oversize = any(doubt.reason == "oversize" for doubt in serious)
        if is_largely_unknown or is_oversize:
            return max(serious, key=lambda doubt: len(doubt.cells))
        return None

    def in_the_seat_of(self, other: "Player") -> "Player":
        """This kingdom or score, with what belongs to the other as a person."""
        named = replace(self, name=other.name, seat=other.seat, counting=other.counting)
        return replace(named, head_start=other.head_start, colour=other.colour)

    def without(self, cells: Iterable[Cell]) -> "Player":
        """The player with these squares taken off the kingdom."""
        return replace(self, kingdom=self.kingdom.without(cells))

    def corrected(self, kingdom: Kingdom, cells: Container[Cell]) -> "Player":
        """The player with a kingdom in which a person has set these cells, beyond doubt."""
        doubts = []
        for doubt in self.doubts:
            left = tuple(cell for cell in doubt.cells if cell not in cells)
            if not left:
                continue
            # The other readings are of all its squares, so they go when one is set.
            alternatives = doubt.alternatives if left == doubt.cells else ()
            doubts.append(Doubt(doubt.reason, left, alternatives))
        overruled = tuple(each for each in self.overruled if each.cell not in cells)
        guessed = tuple(was for was in self.guessed if not all(cell in cells for cell in was))
        player = replace(self, doubts=tuple(doubts), overruled=overruled, guessed=guessed)
        player = replace(player, guessed_doubts=tuple(_touching(self.guessed_doubts, guessed)))
        return replace(player, kingdom=kingdom, points_by_hand=None, sum_by_hand="", taken_off=())

    def with_a_guess(self, changes: Changes) -> "Player":
        """The player with squares that kdscore suggested, which settle their doubts."""
        was = {cell: self.kingdom.squares.get(cell) for cell in changes}
        settled = _touching(self.doubts, [changes])
        doubts = tuple(doubt for doubt in self.doubts if changes not in doubt.alternatives)
        player = replace(self, doubts=doubts).corrected(self.kingdom.changed(changes), changes)
        player = replace(player, guessed=(*player.guessed, was))
        return replace(player, guessed_doubts=(*player.guessed_doubts, *settled))

    def without_a_guess(self, index: int) -> "Player":
        """The player with the squares and the doubts that there were before it."""
        was = self.guessed[index]
        player = self.corrected(self.kingdom.changed(was), was)
        doubts = list(player.doubts)
        for doubt in reversed(_touching(self.guessed_doubts, [was])):
            # What was left of it gives way to the whole.
            doubts = [each for each in doubts if not each.is_part_of(doubt)]
            doubts.append(doubt)
        return replace(player, doubts=tuple(doubts))


def _touching(doubts: Iterable[Doubt], guesses: Iterable[Changes]) -> list[Doubt]:
    cells = {cell for guess in guesses for cell in guess}
    return [doubt for doubt in doubts if not cells.isdisjoint(doubt.cells)]


class Pick(NamedTuple):
    """One domino of a line in a move-by-move record."""

    domino: Domino
    player: str | None  # None if nobody picked it
    at: tuple[Cell, Cell] | None  # counted from the castle at (0, 0); None if it was not laid
    place: SourceLocation


class DraftLine(NamedTuple):
    """The dominoes dealt in one round, in the order of picking."""

    picks: tuple[Pick, ...]
    place: SourceLocation
