"""The variants of the game, and the set of them that one game is played by."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from kdscore.model.bonuses import BONUSES
from kdscore.model.box import AGE_OF_GIANTS, BASE, Box, box_of
from kdscore.model.errors import choose
from kdscore.model.kingdom import Kingdom


class Variant(NamedTuple):
    """What a variant changes. The defaults are the base game."""

    title: str
    summary: str = ""
    size: int = 5
    players: int | None = None
    dominoes: str = ""  # added to the box
    giants: int = 0
    has_quests: bool = False
    checks_box: bool = True
    has_records: bool = True


# A variant named after a bonus brings that bonus. The first to seat players has its way.
VARIANTS = {
    "middle-kingdom": Variant("Middle Kingdom", "+10 for a castle at the centre."),
    "harmony": Variant("Harmony", "+5 for a full frame."),
    "mighty-duel": Variant("Mighty Duel", "Two players, 7×7 kingdoms.", size=7, players=2),
    "any-dominoes": Variant("Any dominoes", "Do not check against the box.", checks_box=False),
    "age-of-giants": Variant(
        "Age of Giants",
        "Twelve more dominoes, giants, quests and a fifth player.",
        players=5,
        dominoes=AGE_OF_GIANTS,
        giants=6,
        has_quests=True,
        has_records=False,
    ),
}
FRAME_SIZES = {variant.size for variant in VARIANTS.values()}

TIEBREAKS = {
    "territory": ("score", "largest-territory"),
    "territory-then-crowns": ("score", "largest-territory", "crowns"),
}
DEFAULT_TIEBREAK = "territory"


@dataclass(frozen=True, init=False)
class Rules:
    """The rules of one game, by name: `Rules(["harmony"], quests=["lost-corner"])`."""

    variants: tuple[str, ...]
    quests: tuple[str, ...]
    tiebreak: str

    def __init__(
        self,
        variants: Iterable[str] = (),
        *,
        quests: Iterable[str] = (),
        tiebreak: str = DEFAULT_TIEBREAK,
    ) -> None:
        drawn = dict.fromkeys(choose(name, BONUSES, "quest") for name in _each(quests))
        named = {choose(name, VARIANTS, "rule") for name in _each(variants)}
        in_play = (
            name for name, v in VARIANTS.items() if name in named or (drawn and v.has_quests)
        )
        object.__setattr__(self, "variants", tuple(in_play))
        object.__setattr__(self, "quests", tuple(drawn))
        object.__setattr__(self, "tiebreak", choose(tiebreak, TIEBREAKS, "tie-break"))

    def plus(self, *variants: str) -> "Rules":
        return Rules(self.variants + variants, quests=self.quests, tiebreak=self.tiebreak)

    def for_kingdoms(self, kingdoms: Iterable[Kingdom]) -> "Rules":
        """These rules, and the expansion of any piece that stands on the kingdoms."""
        if any(kingdom.giants for kingdom in kingdoms):
            return self.plus(*(name for name, variant in VARIANTS.items() if variant.giants))
        return self

    @cached_property
    def in_play(self) -> list[Variant]:
        return [Variant("Kingdomino"), *(VARIANTS[name] for name in self.variants)]

    @cached_property
    def size(self) -> int:
        return max(variant.size for variant in self.in_play)

    @cached_property
    def bonuses(self) -> tuple[str, ...]:
        return tuple(name for name in dict.fromkeys(self.variants + self.quests) if name in BONUSES)

    @cached_property
    def box(self) -> Box:
        return box_of(BASE, *(variant.dominoes for variant in self.in_play if variant.dominoes))

    @property
    def checks_box(self) -> bool:
        return all(variant.checks_box for variant in self.in_play)

    @property
    def dominoes_each(self) -> int:
        return self.size**2 // 2

    @property
    def most_players(self) -> int:
        return next((variant.players for variant in self.in_play if variant.players), 4)

    @property
    def most_giants(self) -> int:
        return sum(variant.giants for variant in self.in_play)


def _each(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names


STANDARD = Rules()
