"""What a play of a log and a game are compared by, and how they are paired off."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from kdscore.formats.dates import possible_days
from kdscore.model.season import PlayedGame
from kdscore.model.text import fold_case

_T = TypeVar("_T")

Offers = Mapping[Hashable, Sequence[str]]
"""The names of the games that have each key."""


class Scoreline(NamedTuple):
    """A game's day, edition, names and points, which is all that a log has to compare."""

    day: str  # as it was written if it is unclear, and empty if there is none
    game: str  # which game of the family was played
    scores: frozenset[tuple[str, int]]  # each name as it is compared, with its points

    @property
    def days(self) -> list[str]:
        """Return the date as it is written, and each day that it could be."""
        return days_of(self.day)

    @property
    def names(self) -> frozenset[str]:
        return frozenset(name for name, _ in self.scores)

    @property
    def points(self) -> tuple[int, ...]:
        """Return everyone's points in rising order, without who scored them."""
        return tuple(sorted(points for _, points in self.scores))


def days_of(text: str) -> list[str]:
    """Return a date as it is written, and each day that it could be. An empty date gives none."""
    if not text:
        return []
    return sorted({fold_case(text), *map(str, possible_days(text))})


def scoreline_of(game: PlayedGame) -> Scoreline:
    """Return the day, edition, names and points of a game or a play."""
    scores = frozenset((fold_case(each.name), each.points) for each in game.appearances)
    return Scoreline(str(game.day or game.date), game.game, scores)


def name_of(game: PlayedGame) -> str:
    """Return the name of a saved game: its id, or else the name of its file."""
    return game.id or PurePath(game.file).name


def winners_of(game: PlayedGame) -> frozenset[str]:
    """Return the winners' names as they are compared."""
    return frozenset(fold_case(each.name) for each in game.winners)


def grouped(items: Iterable[tuple[Hashable, _T]]) -> dict[Hashable, list[_T]]:
    """Group items by their keys, and keep their order."""
    groups: dict[Hashable, list[_T]] = {}
    for key, item in items:
        groups.setdefault(key, []).append(item)
    return groups


class Pairing:
    """Gives each play of one log at most one game, and each game at most one play.

    So two alike rows of a log stay two games.
    """

    def __init__(self, plays: Sequence[PlayedGame]) -> None:
        self.games: dict[int, str] = {}  # the name of each play's game, by the play's index
        self.taken: set[str] = set()  # the names of the games that have a play
        self._plays = plays

    @property
    def plays_left(self) -> dict[int, PlayedGame]:
        """Return by index the plays that have no game yet."""
        return {index: play for index, play in enumerate(self._plays) if index not in self.games}

    def pair(
        self, offers: Offers, keys_of: Callable[[PlayedGame], Iterable[Hashable]]
    ) -> dict[int, str]:
        """Give each play that is left the first free game that shares one of its keys.

        It returns the new pairs: each game's name, by its play's index.
        """
        if not offers:
            return {}
        pairs = {}
        queues: dict[Hashable, Iterator[str]] = {}
        for index, play in self.plays_left.items():
            for key in filter(offers.__contains__, keys_of(play)):
                queue = queues.setdefault(key, iter(offers[key]))
                if name := next((each for each in queue if each not in self.taken), None):
                    pairs[index] = name
                    self.taken.add(name)
                    break
        self.games |= pairs
        return pairs
