"""Terrains, the pieces that stand on squares, and the squares themselves."""

from enum import StrEnum
from typing import NamedTuple, Self

MAX_CROWNS = 3


class Terrain(str):
    """A terrain is its own name, such as "wheat", so callers can compare it with text."""

    letter: str
    colour: str  # distinct from the others even when rounded to a 16-colour terminal's
    synonyms: tuple[str, ...]
    territory: str  # what a territory of it is called
    scores: bool  # whether the number printed on its squares counts as crowns

    def __new__(
        cls,
        name: str,
        letter: str = "",
        colour: str = "",
        synonyms: str = "",
        *,
        territory: str = "",
        scores: bool = True,
    ) -> Self:
        terrain = super().__new__(cls, name)
        terrain.letter = letter
        terrain.colour = colour
        terrain.synonyms = tuple(synonyms.split())
        terrain.territory = territory or name
        terrain.scores = scores
        return terrain


class Piece(NamedTuple):
    """A figure, token or tile that stands on a square."""

    name: str
    mark: str  # how it is written after its square: a sign, or its name in round brackets
    description: str  # what it shows or does, for somebody who does not know its name
    terrains: tuple[Terrain, ...]  # those that can take it
    in_box: int | None = None  # None if the number is not checked
    crowns: int = 0  # added to its square; below zero if it covers a printed crown
    too_many: StrEnum | None = None  # the problem's code, if it is not `bad-pieces`

    @property
    def covers_a_crown(self) -> bool:
        return self.crowns < 0


class Square(NamedTuple):
    """One half of a domino, or the castle, which has no terrain."""

    terrain: Terrain | None
    printed_crowns: int = 0
    pieces: tuple[Piece, ...] = ()

    @property
    def crowns(self) -> int:
        """The crowns that count, after the pieces have added or covered some."""
        crowns = self.printed_crowns
        for piece in self.pieces:
            crowns += piece.crowns
        return crowns if crowns and self.terrain and self.terrain.scores else 0

    @property
    def as_printed(self) -> "Square":
        """The square with its pieces lifted off."""
        return Square(self.terrain, self.printed_crowns) if self.pieces else self

    @property
    def marks(self) -> str:
        """What follows the letter in a grid."""
        crowns = str(self.printed_crowns) if self.printed_crowns else ""
        return crowns + "".join(piece.mark for piece in self.pieces)

    def can_take(self, piece: Piece) -> bool:
        """A covering piece needs an uncovered crown. Any other needs no crown and no piece."""
        if self.terrain not in piece.terrains:
            return False
        if piece.covers_a_crown:
            return self.printed_crowns > len(self.pieces)
        return not self.crowns and not self.pieces

    def with_pieces(self, pieces: tuple[Piece, ...]) -> "Square | None":
        """The square with these pieces added, or None if it cannot take them all."""
        square = self
        for piece in pieces:
            if not square.can_take(piece):
                return None
            square = square._replace(pieces=(*square.pieces, piece))
        return square

    def with_crowns(self, crowns: int) -> "Square":
        """The square with this many printed, and its pieces if they still fit."""
        printed = Square(self.terrain, crowns)
        return printed.with_pieces(self.pieces) or printed

    def toggled(self, piece: Piece) -> "Square | None":
        """The piece added, or taken off if no more fit. None if it cannot be on this square."""
        if piece in self.pieces and not self.can_take(piece):
            return self.as_printed
        return self.with_pieces((piece,)) or self.as_printed.with_pieces((piece,))

    def __str__(self) -> str:
        return self.terrain.letter + self.marks if self.terrain else "C"


CASTLE = Square(None)


def spell(square: Square | None) -> str:
    """A square, or the lack of one, in the standard letters."""
    return str(square) if square else "."
