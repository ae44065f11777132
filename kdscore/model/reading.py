"""How a kingdom was read: what its photo left in doubt, and which guesses were taken."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Changes
from kdscore.model.square import Square


class _Unclarity(NamedTuple):
    """What a doubt's reason says about its squares."""

    may_be_misread: bool
    may_be_anything: bool  # whether they may be something other than the doubt's alternatives


# These doubts never make a photo unusable. `photo.facts.Doubt` explains the reasons.
_MILD_DOUBTS = {
    "close-call": _Unclarity(may_be_misread=True, may_be_anything=False),
    "expansion": _Unclarity(may_be_misread=False, may_be_anything=False),
    "loose": _Unclarity(may_be_misread=False, may_be_anything=False),
    "unconfirmed": _Unclarity(may_be_misread=True, may_be_anything=True),
}


@dataclass(frozen=True)
class Doubt:
    """Squares that a photo did not show clearly."""

    reason: str
    cells: tuple[Cell, ...]
    alternatives: tuple[Changes, ...] = field(default=(), hash=False)  # the likeliest first

    @property
    def is_mild(self) -> bool:
        """Return whether the photo can be used, however many squares have this doubt."""
        return self.reason in _MILD_DOUBTS

    @property
    def may_be_misread(self) -> bool:
        """Return whether the squares are in doubt, and not only what lies on or beside them."""
        return not self.is_mild or _MILD_DOUBTS[self.reason].may_be_misread

    @property
    def may_be_anything(self) -> bool:
        """Return whether the squares may also be something that is not among the alternatives."""
        return not self.is_mild or _MILD_DOUBTS[self.reason].may_be_anything

    def is_part_of(self, other: "Doubt") -> bool:
        """Return whether the other doubt has the same reason, and covers all of these cells."""
        return self.reason == other.reason and set(self.cells) <= set(other.cells)


class Overruled(NamedTuple):
    """A square of a photo that was not read as it looked, because the box cannot supply that."""

    cell: Cell
    seen: Square | None
    chosen: Square | None


@dataclass(frozen=True)
class KingdomReading:
    """What is uncertain about a kingdom's squares. For a typed kingdom it is usually empty."""

    is_of_a_photo: bool = False
    doubts: tuple[Doubt, ...] = ()
    overruled: tuple[Overruled, ...] = ()
    guessed: tuple[Changes, ...] = field(default=(), hash=False)  # what each guess replaced
    guessed_doubts: tuple[Doubt, ...] = ()  # the doubts that the guesses settled

    def with_cells_settled(self, cells: Container[Cell]) -> "KingdomReading":
        """Return the reading without any doubt or guess about cells that a person has set."""
        doubts = []
        for doubt in self.doubts:
            left = tuple(cell for cell in doubt.cells if cell not in cells)
            if not left:
                continue
            # Each alternative covers all of the doubt's squares, so none fits once one is set.
            alternatives = doubt.alternatives if left == doubt.cells else ()
            doubts.append(Doubt(doubt.reason, left, alternatives))
        overruled = tuple(each for each in self.overruled if each.cell not in cells)
        guessed = tuple(was for was in self.guessed if not all(cell in cells for cell in was))
        guessed_doubts = tuple(_touching(self.guessed_doubts, guessed))
        return KingdomReading(self.is_of_a_photo, tuple(doubts), overruled, guessed, guessed_doubts)

    def with_a_guess(self, changes: Changes, replaced: Changes) -> "KingdomReading":
        """Return the reading after a guess, which keeps what is needed to take the guess back."""
        settled = _touching(self.doubts, [changes])
        doubts = tuple(doubt for doubt in self.doubts if changes not in doubt.alternatives)
        after = replace(self, doubts=doubts).with_cells_settled(changes)
        after = replace(after, guessed=(*after.guessed, replaced))
        return replace(after, guessed_doubts=(*after.guessed_doubts, *settled))

    def without_a_guess(self, index: int) -> "KingdomReading":
        """Return the reading without one of its guesses, and with the doubts that it settled."""
        replaced = self.guessed[index]
        after = self.with_cells_settled(replaced)
        doubts = list(after.doubts)
        for doubt in reversed(_touching(self.guessed_doubts, [replaced])):
            # The whole doubt takes the place of any part of it that the guess left.
            doubts = [each for each in doubts if not each.is_part_of(doubt)]
            doubts.append(doubt)
        return replace(after, doubts=tuple(doubts))


def _touching(doubts: Iterable[Doubt], guesses: Iterable[Changes]) -> list[Doubt]:
    """Return the doubts that share a cell with any of the guesses."""
    cells = {cell for guess in guesses for cell in guess}
    return [doubt for doubt in doubts if not cells.isdisjoint(doubt.cells)]
