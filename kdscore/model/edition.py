"""The shape of an edition: everything that one game, expansion or variant brings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from kdscore.model.box import Domino
from kdscore.model.contestant import Contestant
from kdscore.model.geometry import Cell, Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Problem
from kdscore.model.score import LineItem
from kdscore.model.square import Piece, Terrain


class Bonus(NamedTuple):
    """Points that may depend on where the frame lies: a variant's bonus, or a quest."""

    name: str
    title: str
    summary: str
    points: Callable[[Kingdom, Frame], int]
    cells: Callable[[Kingdom, Frame], Iterable[Cell]] | None = None  # those that earn them


class Count(NamedTuple):
    """Something that a player has a number of, beside the kingdom."""

    name: str  # in the plural, as it is written in a file
    in_box: int | None = None


class Award(NamedTuple):
    """Something that goes to the player who has the most of something."""

    name: str
    title: str
    measure: Callable[[Contestant], int]
    measured: str  # what the measure counts, in the plural
    key: str | None = None  # the list in a file that claims it; without one, `name: true` does

    @property
    def claim(self) -> str:
        """How a game file claims it."""
        return f"{self.key}: [{self.name}]" if self.key else f"{self.name}: true"


class Scorer(NamedTuple):
    """One source of points besides territories and bonuses."""

    name: str  # its key under `bonuses` in the JSON
    title: str
    items: Callable[[Contestant, frozenset[str]], Iterable[LineItem]]  # given the awards held


class Nouns(NamedTuple):
    """What a game calls things."""

    crown: str = "crown"
    territory: str = "territory"
    castle: str = "castle"


class Kind(Enum):
    GAME = auto()  # one is in play, and it sets what the others leave unsaid
    EXPANSION = auto()  # added to a game that takes expansions
    VARIANT = auto()  # added to any game


@dataclass(frozen=True, eq=False)
class Edition:
    """`Rules` combines the editions in play. The defaults add nothing."""

    name: str
    title: str
    summary: str
    kind: Kind
    terrains: tuple[Terrain, ...] = ()
    dominoes: tuple[Domino, ...] = ()
    pieces: tuple[Piece, ...] = ()
    counts: tuple[Count, ...] = ()
    awards: tuple[Award, ...] = ()
    bonuses: tuple[Bonus, ...] = ()  # always in play with this edition
    quests: tuple[Bonus, ...] = ()  # in play when named
    scorers: tuple[Scorer, ...] = ()
    checks: tuple[Callable[[Sequence[Contestant]], Iterable[Problem]], ...] = ()
    most_players: int = 0
    exact_players: int = 0  # overrides every `most_players`
    large_frame: range = range(0)  # the numbers of players who build 7×7
    switches_itself_on: bool = False  # when one of its pieces or quests is used
    checks_box: bool = True
    has_records: bool = True
    in_photos: bool = True  # whether the photo reader knows what it puts on the table

    # Only a game sets these.
    takes_expansions: bool = True
    includes: tuple[str, ...] = ()  # games that may be named beside it, and add nothing
    tiebreak: str = "territory"
    nouns: Nouns = Nouns()  # noqa: RUF009
    bonus_titles: tuple[tuple[str, str], ...] = ()  # its own titles for variants, by their names

    @property
    def is_plain(self) -> bool:
        """Whether it is offered to everybody, and not kept apart with the other games."""
        return self.kind is Kind.VARIANT or self.switches_itself_on

    @property
    def family(self) -> str:
        """The name of the game of which this one is a mode, or else its own."""
        return self.includes[0] if self.includes else self.name
