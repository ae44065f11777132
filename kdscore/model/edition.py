"""The fields of an edition: everything that one game, expansion or variant brings."""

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
    cells: Callable[[Kingdom, Frame], Iterable[Cell]] | None = None  # the cells that score


class Count(NamedTuple):
    """Something that a player has a number of besides the kingdom, such as coins."""

    name: str  # in the plural, as it is written in a file
    in_box: int | None = None


class Award(NamedTuple):
    """A prize, such as the Queen, for the player who has the most of something."""

    name: str
    title: str
    measure: Callable[[Contestant], int]
    measured: str  # what the measure counts, in the plural
    key: str | None = None  # the key of the list that claims the award; None for `name: true`

    @property
    def claim(self) -> str:
        """Return the YAML that claims the award in a game file, such as `queen: true`."""
        return f"{self.key}: [{self.name}]" if self.key else f"{self.name}: true"


class Scorer(NamedTuple):
    """One source of points besides territories and bonuses."""

    name: str  # the scorer's key under `bonuses` in the JSON
    title: str
    # Gives a player's sums, from the player and the names of the awards that the player holds.
    items: Callable[[Contestant, frozenset[str]], Iterable[LineItem]]


class Nouns(NamedTuple):
    """A game's own words for a crown, a territory and the castle."""

    crown: str = "crown"
    territory: str = "territory"
    castle: str = "castle"


class Kind(Enum):
    """Whether an edition is a whole game, an expansion or a variant."""

    GAME = auto()  # exactly one game is in play, and it sets the tie-break and the nouns
    EXPANSION = auto()  # added to a game that takes expansions
    VARIANT = auto()  # added to any game


@dataclass(frozen=True, eq=False)
class Edition:
    """Everything that one game, expansion or variant adds to the rules.

    `Rules` combines the editions in play. A field that is left at its default adds nothing.
    """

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
    quests: tuple[Bonus, ...] = ()  # each in play only when it is named
    scorers: tuple[Scorer, ...] = ()
    checks: tuple[Callable[[Sequence[Contestant]], Iterable[Problem]], ...] = ()
    how_to_type: str = ""  # for the help: how its own squares, pieces and counts are written
    most_players: int = 0
    exact_players: int = 0  # if not 0, the limit in place of every edition's `most_players`
    large_frame: range = range(0)  # the numbers of players who build 7×7
    switches_itself_on: bool = False  # whether its pieces and quests put the edition in play
    checks_box: bool = True
    has_records: bool = True
    in_photos: bool = True  # whether the photo reader knows the edition's tiles and pieces

    # Only an edition that is a whole game sets the fields below.
    takes_expansions: bool = True
    includes: tuple[str, ...] = ()  # games that add nothing if they are named beside this game
    tiebreak: str = "territory"
    nouns: Nouns = Nouns()  # noqa: RUF009
    bonus_titles: tuple[tuple[str, str], ...] = ()  # a variant's name, and its title in this game

    @property
    def is_plain(self) -> bool:
        """Return whether the edition is listed with the everyday rules, not the other games."""
        return self.kind is Kind.VARIANT or self.switches_itself_on

    @property
    def family(self) -> str:
        """Return the name of the game that this edition is a mode of, or else its own name."""
        return self.includes[0] if self.includes else self.name
