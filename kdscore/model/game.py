"""A game as it was written down, before anybody has judged it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from kdscore.model.box import Domino
from kdscore.model.errors import NOWHERE, Place
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.notation import folded
from kdscore.model.rules import STANDARD, Rules


class Player(NamedTuple):
    name: str
    kingdom: Kingdom
    place: Place = NOWHERE
    places: Mapping[Cell, Place] = {}  # where each square stands in the file

    @property
    def key(self) -> str:
        """What names are matched by."""
        return folded(self.name)


class Pick(NamedTuple):
    """One domino of a line in a move-by-move record."""

    domino: Domino
    player: str | None  # None if nobody picked it
    at: tuple[Cell, Cell] | None  # counted from the castle at (0, 0); None if it was not laid
    place: Place


class Line(NamedTuple):
    picks: tuple[Pick, ...]
    place: Place


@dataclass(frozen=True)
class Game:
    """With a draft, each kingdom is a bare castle until the referee replays the moves."""

    players: tuple[Player, ...]
    rules: Rules = STANDARD
    draft: tuple[Line, ...] | None = None
    files: tuple[str, ...] = ()
    title: str = ""
    date: str = ""
    half_entered: bool = False


class Sheet(NamedTuple):
    """What one file says, or what the command line adds to it."""

    players: tuple[Player, ...] = ()
    draft: tuple[Line, ...] | None = None
    variants: tuple[str, ...] = ()
    quests: tuple[str, ...] = ()
    tiebreak: str | None = None
    legend: Mapping[str, str] = {}
    title: str = ""
    date: str = ""
    notes: str = ""
    comments: tuple[str, ...] = ()
    entering: str | None = None  # while `enter` is at work: whose row is next, or "" for a name
    places: Mapping[str, Place] = {}  # of the keys in the file
