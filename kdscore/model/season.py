"""Standings over many games."""

from enum import Enum, auto
from typing import NamedTuple


class Appearance(NamedTuple):
    """One player's part in one game."""

    name: str
    points: int
    rank: int
    players: int


class SeasonRow(NamedTuple):
    """One player's season. The appearances are in the order of the games."""

    appearances: tuple[Appearance, ...]
    rank: int = 0

    @property
    def name(self) -> str:
        return self.appearances[0].name

    @property
    def games(self) -> int:
        return len(self.appearances)

    @property
    def wins(self) -> int:
        return sum(each.rank == 1 for each in self.appearances)

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def total(self) -> int:
        return sum(each.points for each in self.appearances)

    @property
    def average(self) -> float:
        return self.total / self.games

    @property
    def best(self) -> int:
        return max(each.points for each in self.appearances)


class Flaw(Enum):
    """What is wrong with a file of the season."""

    UNREADABLE = auto()  # detail: the error
    REPEATED = auto()
    HALF_ENTERED = auto()
    UNDATED = auto()  # detail: the date as written, if there is one
    COPY = auto()  # detail: the first file with this game
    ALONE = auto()
    # A game with these is still counted.
    PROVISIONAL = auto()
    UNREAD_TEXT = auto()  # detail: the text
    UNCLEAR_YEAR = auto()  # detail: the date as written


class FlawedFile(NamedTuple):
    file: str
    flaw: Flaw
    detail: str = ""


class Season(NamedTuple):
    games: int
    rows: tuple[SeasonRow, ...]  # the best first
    flawed: tuple[FlawedFile, ...]
    similar_names: tuple[tuple[str, str], ...]
