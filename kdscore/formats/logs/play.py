"""A log, and one game of it, as they are written there."""

import datetime
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kdscore.model.season import Flaw
from kdscore.model.text import fold_case, without_accents

LOGS_THAT_ARE_READ = (
    "kdscore reads a sheet of scores, a BG Stats export, and BoardGameGeek's plays as XML."
)
LAYOUT = (
    "A sheet has a Date column and a column of points for each player, or the columns Date, Player "
    f"and Score. Game, Winner and Notes columns are optional. {LOGS_THAT_ARE_READ}"
)
TITLES = {
    "kingdomino": "Kingdomino",
    "queendomino": "Queendomino",
    "origins": "Kingdomino Origins",
}
_OTHER_GAMES = "duel", "forkids", "kids", "junior"  # as they go on after "Kingdomino"


class Request(NamedTuple):
    """Which log to read, and what the user has said about it."""

    file: str
    players: Collection[str] = ()
    is_named: bool = True  # and not just found in a folder


class Seat(NamedTuple):
    name: str
    points: str
    head_start: str = ""


class Play(NamedTuple):
    number: int  # its line in a sheet, and else its place among the plays
    date: str
    day: datetime.date | None
    game: str
    seats: list[Seat]
    winners: list[str]
    is_complete: bool = True
    notes: str = ""
    id: str = ""  # the log's own, if it has any
    edited: str = ""  # when it was last changed, if the log says so in a way that sorts
    worksheet: str = ""  # if several were read
    is_a_sum: bool = False  # of other rows
    may_be_all_zeros: bool = False  # which otherwise stand for scores that nobody noted
    same_as: str = ""  # the place of another play of the log that is this very game

    @property
    def place(self) -> str:
        """Within its log."""
        return f"{self.worksheet}:{self.number}" if self.worksheet else str(self.number)

    @property
    def as_written(self) -> tuple[str, tuple[tuple[str, str], ...]]:
        """Its day, names and points."""
        seats = sorted((fold_case(seat.name), seat.points) for seat in self.seats)
        return str(self.day or self.date), tuple(seats)


class Reply(NamedTuple):
    """One page of a user's plays at BoardGameGeek."""

    user: str
    total: int
    plays: frozenset[object]  # whatever tells each from the others


@dataclass
class Log:
    plays: list[Play] = field(default_factory=list)  # of our games
    other_games: Counter[str] = field(default_factory=Counter)  # how often each title was played
    flaws: list[tuple[Flaw, str]] = field(default_factory=list)  # of the log as a whole
    replies: list[Reply] = field(default_factory=list)
    names: set[str] = field(default_factory=set)  # of a sheet's players, as they are compared


def each_once(parts: Iterable[Iterable[Play]]) -> Iterator[Play]:
    """A play that an earlier part of the log has too is marked. Alike ones of one part are not."""
    earlier: dict[object, list[Play]] = {}
    for plays in parts:
        seen: Counter[object] = Counter()
        for play in plays:
            if not play.is_complete:
                yield play
                continue
            key = play.as_written
            alike = earlier.setdefault(key, [])
            if seen[key] < len(alike):
                yield play._replace(same_as=alike[seen[key]].place)
            else:
                alike.append(play)
                yield play
            seen[key] += 1


def guest(name: str, number: int) -> str:
    return f"{name or 'Guest'} {number}"


def game_named(title: str) -> str | None:
    """Which of our games a title is, with any edition, size or expansion after it."""
    letters = re.sub("[^a-z0-9]", "", without_accents(title))
    found = re.fullmatch("(kingdomino|queendomino)(.*)", letters)
    if not found or found[2].startswith(_OTHER_GAMES):
        return None
    if "origins" in found[2]:
        return "origins"
    return "queendomino" if re.search("queendomino|royalwedding", letters) else "kingdomino"
