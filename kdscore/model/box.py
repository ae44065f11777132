"""Dominoes, and the boxes that they come in."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from kdscore.model.square import Square, Terrain

Hand = int
"""How many dominoes of each kind, packed into one integer so that hands add with `+`."""

_COUNT_BITS = 5
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_OVERFLOW = 1 << (_COUNT_BITS - 1)


class Domino(NamedTuple):
    number: str | None  # None if its box has no numbers, or if it comes from no box
    first: Square
    second: Square

    @property
    def halves(self) -> tuple[Square, Square]:
        return self.first, self.second

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"


def parse_dominoes(listing: str, terrains: Iterable[Terrain]) -> tuple[Domino, ...]:
    """Read dominoes from entries between spaces, such as `19:W1-F`, or `W1-F` without a number."""
    by_letter = {terrain.letter: terrain for terrain in terrains}
    dominoes = []
    for entry in listing.split():
        number, _, halves = entry.rpartition(":")
        squares = []
        for half in halves.split("-"):
            letter, crowns = half[0], half[1:]
            squares.append(Square(by_letter[letter], int(crowns or 0)))
        dominoes.append(Domino(number or None, *squares))
    return tuple(dominoes)


class Box:
    """The dominoes of a game. Dominoes with the same two halves are of one kind."""

    def __init__(self, dominoes: Iterable[Domino]) -> None:
        self.dominoes = tuple(dominoes)
        self.numbered = {domino.number: domino for domino in self.dominoes if domino.number}
        self.squares = Counter(half for domino in self.dominoes for half in domino.halves)
        # The kind of each pair of halves, either way round, as a hand of one such domino.
        self.kinds: dict[tuple[Square | None, Square | None], Hand] = {}
        self.copies: dict[Hand, list[Domino]] = {}
        for domino in self.dominoes:
            next_kind = 1 << (len(self.copies) * _COUNT_BITS)
            kind = self.kinds.setdefault(domino.halves, next_kind)
            self.kinds[domino.second, domino.first] = kind
            self.copies.setdefault(kind, []).append(domino)
        self._counts = [kind * _COUNT_MASK for kind in self.copies]  # the bits that count each kind
        # With the headroom added, a count overflows just when the box has too few copies.
        self._headroom = 0
        for kind, copies in self.copies.items():
            self._headroom += kind * (_OVERFLOW - 1 - len(copies))
        self._overflows = sum(self.copies) * _OVERFLOW

    def holds(self, hand: Hand) -> bool:
        """Return whether the box has enough dominoes of every kind for this hand."""
        return not (hand + self._headroom) & self._overflows

    def like(self, first: Square, second: Square) -> list[Domino]:
        """Return the box's dominoes that have these two halves, either way round."""
        kind = self.kinds.get((first.as_printed, second.as_printed))
        return self.copies[kind] if kind else []

    @staticmethod
    def count(kind: Hand, hand: Hand) -> int:
        """Return how many dominoes of one kind a hand has. The kind is given as a hand of one."""
        return (hand // kind) & _COUNT_MASK

    def by_kind(self, hand: Hand) -> list[Hand]:
        """Split a hand into one hand for each kind of domino in it."""
        return [hand & count for count in self._counts if hand & count]

    def common(self, hands: Collection[Hand]) -> Hand:
        """Return, as a hand, the dominoes that every one of these hands has."""
        common = 0
        for count in self._counts:
            common += min([hand & count for hand in hands])
        return common
