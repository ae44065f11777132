"""Terrains, and the squares that carry them."""

from enum import StrEnum
from typing import NamedTuple

MAX_CROWNS = 3


class Terrain(StrEnum):
    letter: str
    colour: str  # distinct from the others even when rounded to a 16-colour terminal's
    synonyms: list[str]

    WHEAT = "wheat", "W", "#f2cf55", "field fields wheatfield wheatfields corn grain"
    FOREST = "forest", "F", "#14862a", "forests wood woods tree trees"
    LAKE = "lake", "L", "#2f74c9", "lakes water sea ocean"
    GRASS = "grass", "G", "#94de64", "grassland grasslands meadow meadows pasture pastures"
    SWAMP = "swamp", "S", "#b3a08a", "swamps marsh marshes bog"
    MINE = "mine", "M", "#4a4553", "mines mountain mountains gold goldmine"

    def __new__(cls, name: str, letter: str = "", colour: str = "", others: str = "") -> "Terrain":
        terrain = str.__new__(cls, name)
        terrain._value_ = name
        terrain.letter, terrain.colour, terrain.synonyms = letter, colour, others.split()
        return terrain


class Square(NamedTuple):
    """One half of a domino, or the castle, which has no terrain."""

    terrain: Terrain | None
    printed_crowns: int = 0
    giants: int = 0

    @property
    def crowns(self) -> int:
        """The crowns that count: each giant covers one."""
        return self.printed_crowns - self.giants

    @property
    def as_printed(self) -> "Square":
        return self._replace(giants=0) if self.giants else self

    @property
    def marks(self) -> str:
        """What follows the letter in a grid."""
        return f"{self.printed_crowns or ''}{'!' * self.giants}"

    def __str__(self) -> str:
        return self.terrain.letter + self.marks if self.terrain else "C"


CASTLE = Square(None)


def spell(square: Square | None) -> str:
    """A square, or the lack of one, in the standard letters."""
    return str(square) if square else "."
