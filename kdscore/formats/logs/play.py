"""A log, and one game of it, as they are written there."""

import datetime
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from kdscore.model.season import Flaw
from kdscore.model.text import without_accents

LOGS_THAT_ARE_READ = (
    "kdscore reads a sheet with a row a game, a BG Stats export, and BoardGameGeek's plays as XML."
)
TITLES = {
    "kingdomino": "Kingdomino",
    "queendomino": "Queendomino",
    "origins": "Kingdomino Origins",
}
_OTHER_GAMES = "duel", "forkids", "kids", "junior"  # as they go on after "Kingdomino"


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


def game_named(title: str) -> str | None:
    """Which of our games a title is, with any edition, size or expansion after it."""
    letters = re.sub("[^a-z0-9]", "", without_accents(title))
    found = re.fullmatch("(kingdomino|queendomino)(.*)", letters)
    if not found or found[2].startswith(_OTHER_GAMES):
        return None
    if "origins" in found[2]:
        return "origins"
    return "queendomino" if re.search("queendomino|royalwedding", letters) else "kingdomino"
