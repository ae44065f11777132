"""Dominoes, and the boxes that they come in."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from kdscore.model.square import Square, Terrain

BASE = """
     1:W-W     2:W-W     3:F-F     4:F-F     5:F-F     6:F-F     7:L-L     8:L-L
     9:L-L    10:G-G    11:G-G    12:S-S    13:W-F    14:W-L    15:W-G    16:W-S
    17:F-L    18:F-G    19:W1-F   20:W1-L   21:W1-G   22:W1-S   23:W1-M   24:F1-W
    25:F1-W   26:F1-W   27:F1-W   28:F1-L   29:F1-G   30:L1-W   31:L1-W   32:L1-F
    33:L1-F   34:L1-F   35:L1-F   36:W-G1   37:L-G1   38:W-S1   39:G-S1   40:M1-W
    41:W-G2   42:L-G2   43:W-S2   44:G-S2   45:M2-W   46:S-M2   47:S-M2   48:W-M3
"""

AGE_OF_GIANTS = """
     A:F-W     B:F-W     C:L-W     D:M-G     E:S-G     F:L-G
    49:W2-F1  50:F2-L1  51:L2-G1  52:G2-S1  53:S2-M1  54:M2-S1
"""

Hand = int
"""How many dominoes of each kind, packed into one integer so that hands add with `+`."""

_COUNT_BITS = 5
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_OVERFLOW = 1 << _COUNT_BITS - 1


class Domino(NamedTuple):
    number: str | None  # None for a domino that comes from no box
    first: Square
    second: Square

    @property
    def halves(self) -> tuple[Square, Square]:
        return self.first, self.second

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"


class Box:
    """The dominoes of a game. Those with the same two halves are of one kind."""

    def __init__(self, dominoes: Iterable[Domino]) -> None:
        self.dominoes = {domino.number: domino for domino in dominoes}
        self.squares = Counter(half for domino in self.dominoes.values() for half in domino.halves)
        self.kinds: dict[tuple[Square, Square], Hand] = {}  # each as a hand of one
        self.copies: dict[Hand, list[Domino]] = {}
        for domino in self.dominoes.values():
            kind = self.kinds.setdefault(domino.halves, 1 << len(self.copies) * _COUNT_BITS)
            self.kinds[domino.second, domino.first] = kind
            self.copies.setdefault(kind, []).append(domino)
        self._counts = [kind * _COUNT_MASK for kind in self.copies]  # the bits that count each kind
        # With the headroom added, a count overflows just when the box has too few copies.
        self._headroom = sum(k * (_OVERFLOW - 1 - len(c)) for k, c in self.copies.items())
        self._overflows = sum(self.copies) * _OVERFLOW

    def holds(self, hand: Hand) -> bool:
        return not (hand + self._headroom) & self._overflows

    def like(self, first: Square, second: Square) -> list[Domino]:
        """The dominoes with these halves, either way round."""
        return self.copies.get(self.kinds.get((first.as_printed, second.as_printed), 0), [])

    @staticmethod
    def count(kind: Hand, hand: Hand) -> int:
        return hand // kind & _COUNT_MASK

    def by_kind(self, hand: Hand) -> Iterator[Hand]:
        """The hand split into one hand for each kind of domino in it."""
        return filter(None, map(hand.__and__, self._counts))

    def common(self, hands: Collection[Hand]) -> Hand:
        """The dominoes that every one of these hands has."""
        return sum(min(map(count.__and__, hands)) for count in self._counts)


@cache
def box_of(*listings: str) -> Box:
    """One box with the dominoes of all these listings."""
    terrains = {terrain.letter: terrain for terrain in Terrain}
    dominoes = []
    for entry in " ".join(listings).split():
        number, halves = entry.split(":")
        squares = (Square(terrains[half[0]], int(half[1:] or 0)) for half in halves.split("-"))
        dominoes.append(Domino(number, *squares))
    return Box(dominoes)
