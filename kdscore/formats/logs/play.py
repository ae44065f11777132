"""The values that hold a log and its games as they are written, and helpers for every reader."""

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
_OTHER_GAMES = "duel", "forkids", "kids", "junior"  # what follows "Kingdomino" in their titles


class Request(NamedTuple):
    """Which log to read, and what the user has said about it."""

    file: str
    players: Collection[str] = ()  # the names given with --players
    is_named: bool = True  # whether the user named the file itself, and not just its folder


class Seat(NamedTuple):
    """One player's name, points and head start in a play, as the log writes them."""

    name: str
    points: str
    head_start: str = ""


class Play(NamedTuple):
    """One game as a log records it."""

    number: int  # its line in a sheet, or in any other log its position among the plays
    date: str  # the date as it is written
    day: datetime.date | None  # the day that the date names, if it could be read
    game: str  # a key of TITLES, or empty if the row names none of those games
    seats: list[Seat]
    winners: list[str]
    is_complete: bool = True
    notes: str = ""
    id: str = ""  # the id that the log gives the play, if any
    edited: str = ""  # when the play was last changed, as text that sorts, if the log says
    worksheet: str = ""  # the name of its worksheet, if several were read
    is_a_sum: bool = False  # whether the row is a total or another summary of other rows
    may_be_all_zeros: bool = False  # whether scores that are all 0 are real, and not just missing
    same_as: str = ""  # the place of another play in the log that records the same game

    @property
    def place(self) -> str:
        """Return where the play is in its log: its number, after its worksheet if it has one."""
        return f"{self.worksheet}:{self.number}" if self.worksheet else str(self.number)

    @property
    def as_written(self) -> tuple[str, tuple[tuple[str, str], ...]]:
        """Return the play's date and its sorted (case-folded name, points) pairs.

        Plays are compared by this value.
        """
        seats = sorted((fold_case(seat.name), seat.points) for seat in self.seats)
        return str(self.day or self.date), tuple(seats)


class Reply(NamedTuple):
    """One page of a user's plays at BoardGameGeek."""

    user: str
    total: int  # how many plays there are on all the pages together
    plays: frozenset[object]  # a key for each play on this page, usually its id


@dataclass
class Log:
    """Everything that was read from one log file."""

    plays: list[Play] = field(default_factory=list)  # the plays of games that kdscore knows
    other_games: Counter[str] = field(default_factory=Counter)  # how often each title was played
    flaws: list[tuple[Flaw, str]] = field(default_factory=list)  # warnings about the whole log
    replies: list[Reply] = field(default_factory=list)
    names: set[str] = field(default_factory=set)  # the case-folded names of a sheet's players


def with_repeats_marked(parts: Iterable[Iterable[Play]]) -> Iterator[Play]:
    """Yield every play, and set `same_as` on each that repeats a play from an earlier part.

    A part is a worksheet, or the plays logged under one title. Alike plays within one part are
    separate games, and incomplete plays are never marked.
    """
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


def guest_name(name: str, number: int) -> str:
    """Return a numbered name for an anonymous player, such as `Guest 2` if `name` is empty."""
    return f"{name or 'Guest'} {number}"


def game_named(title: str) -> str | None:
    """Return "kingdomino", "queendomino" or "origins" for a title, or None for any other game.

    The title may go on with an edition, a size or an expansion.
    """
    letters = re.sub("[^a-z0-9]", "", without_accents(title))
    found = re.fullmatch("(kingdomino|queendomino)(.*)", letters)
    if not found or found[2].startswith(_OTHER_GAMES):
        return None
    if "origins" in found[2]:
        return "origins"
    return "queendomino" if re.search("queendomino|royalwedding", letters) else "kingdomino"
