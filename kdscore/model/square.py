"""Terrains, the pieces that stand on squares, and the squares themselves."""

from enum import StrEnum
from typing import NamedTuple, Self

MAX_CROWNS = 3


class Terrain(str):
    """A terrain, which is also a string of its name, such as "wheat", for comparing with text."""

    letter: str
    colour: str  # differs from the other terrains' colours even on a 16-colour terminal
    synonyms: tuple[str, ...]
    territory: str  # what a territory of this terrain is called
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
    mark: str  # what is written after the piece's square: a sign, or a word in round brackets
    description: str  # what the piece shows or does, for somebody who does not know its name
    terrains: tuple[Terrain, ...]  # the terrains that the piece can stand on
    in_box: int | None = None  # how many the box has; None if the number is not checked
    crowns: int = 0  # the crowns added to the square; below zero if the piece covers a crown
    too_many: StrEnum | None = None  # the code for using too many; None for `bad-pieces`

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
        """Return the number of crowns that count, after the pieces have added or covered some."""
        crowns = self.printed_crowns
        for piece in self.pieces:
            crowns += piece.crowns
        return crowns if crowns and self.terrain and self.terrain.scores else 0

    @property
    def as_printed(self) -> "Square":
        """Return the square without its pieces."""
        return Square(self.terrain, self.printed_crowns) if self.pieces else self

    @property
    def marks(self) -> str:
        """Return the text after the square's letter in a grid: its printed crowns and pieces."""
        crowns = str(self.printed_crowns) if self.printed_crowns else ""
        return crowns + "".join(piece.mark for piece in self.pieces)

    def can_take(self, piece: Piece) -> bool:
        """Return whether the piece may be added to this square.

        The terrain must suit the piece. A piece that covers a crown needs an uncovered crown, and
        any other piece needs a square with no crown and no piece.
        """
        if self.terrain not in piece.terrains:
            return False
        if piece.covers_a_crown:
            return self.printed_crowns > len(self.pieces)
        return not self.crowns and not self.pieces

    def with_pieces(self, pieces: tuple[Piece, ...]) -> "Square | None":
        """Return the square with these pieces added, or None if it cannot take them all."""
        square = self
        for piece in pieces:
            if not square.can_take(piece):
                return None
            square = square._replace(pieces=(*square.pieces, piece))
        return square

    def with_crowns(self, crowns: int) -> "Square":
        """Return the square with this many printed crowns, keeping its pieces if they still fit."""
        printed = Square(self.terrain, crowns)
        return printed.with_pieces(self.pieces) or printed

    def toggled(self, piece: Piece) -> "Square | None":
        """Return the square with the piece added, in place of its other pieces if need be.

        If the square has the piece already and can take no more, return it without any pieces.
        Return None if the piece cannot stand on this square.
        """
        if piece in self.pieces and not self.can_take(piece):
            return self.as_printed
        return self.with_pieces((piece,)) or self.as_printed.with_pieces((piece,))

    def __str__(self) -> str:
        return self.terrain.letter + self.marks if self.terrain else "C"


CASTLE = Square(None)


def spell(square: Square | None) -> str:
    """Return a square in the standard letters, such as `W1`, or `.` for a hole."""
    return str(square) if square else "."
