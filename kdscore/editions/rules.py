"""The registry of editions, and the combination of them that one game is played by."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from kdscore.editions.age_of_giants import AGE_OF_GIANTS
from kdscore.editions.court import THE_COURT
from kdscore.editions.kingdomino import (
    ANY_DOMINOES,
    HARMONY,
    KINGDOMINO,
    MIDDLE_KINGDOM,
    MIGHTY_DUEL,
)
from kdscore.editions.origins import ORIGINS, ORIGINS_TOTEM, ORIGINS_TRIBE
from kdscore.editions.queendomino import QUEENDOMINO, ROYAL_WEDDING
from kdscore.model.box import Box
from kdscore.model.edition import Award, Bonus, Count, Edition, Kind, Scorer
from kdscore.model.errors import NOWHERE, InputError, SourceLocation, match_name
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import MISPLAYS
from kdscore.model.square import Piece, Terrain

# Kingdomino itself has no entry: it is in play unless another game is named.
EDITIONS = {
    edition.name: edition
    for edition in (
        MIDDLE_KINGDOM,
        HARMONY,
        MIGHTY_DUEL,
        ANY_DOMINOES,
        AGE_OF_GIANTS,
        QUEENDOMINO,
        ROYAL_WEDDING,
        THE_COURT,
        ORIGINS,
        ORIGINS_TOTEM,
        ORIGINS_TRIBE,
    )
}
QUESTS = {quest.name: quest for edition in EDITIONS.values() for quest in edition.quests}
ALIASES = {
    title.lower().replace(" ", "-"): name
    for edition in EDITIONS.values()
    for name, title in edition.bonus_titles
}
"""The other names that some games have for a variant, each with the name in `EDITIONS`."""

SMALL_FRAME = 5
LARGE_FRAME = 7
FRAME_SIZES = SMALL_FRAME, LARGE_FRAME
# Numbers of players that together give every size of frame. The first gives the usual size.
_TABLE_SIZES = 4, 2, 8

TIEBREAKS = {
    "territory": ("score", "largest-territory"),
    "territory-then-crowns": ("score", "largest-territory", "crowns"),
}


def rule_name(word: str, place: SourceLocation = NOWHERE) -> str:
    """Return the name in `EDITIONS` of the rule that a word spells, or raise `InputError`."""
    name = match_name(word, [*EDITIONS, *ALIASES], "rule", place)
    return ALIASES.get(name, name)


@dataclass(frozen=True, init=False)
class Rules:
    """The rules of one game, by name: `Rules(["harmony"], quests=["lost-corner"])`."""

    variants: tuple[str, ...]
    quests: tuple[str, ...]
    tiebreak: str
    misplays: str | None
    size: int = field(init=False, repr=False)  # the side of the frame, in squares
    _players: int = field(init=False, repr=False, compare=False)

    def __init__(
        self,
        variants: Iterable[str] = (),
        *,
        quests: Iterable[str] = (),
        tiebreak: str | None = None,
        misplays: str | None = None,
        _players: int = 1,
    ) -> None:
        drawn = [match_name(name, QUESTS, "quest") for name in _each(quests)]
        named = {rule_name(name) for name in _each(variants)}
        if drawn:
            named |= {edition.name for edition in EDITIONS.values() if edition.quests}
        self._set("variants", tuple(name for name in EDITIONS if name in named))
        self._set("quests", tuple(dict.fromkeys(drawn)))
        self._set("_players", _players)
        is_large = any(_players in edition.large_frame for edition in self.editions)
        self._set("size", LARGE_FRAME if is_large else SMALL_FRAME)
        if tiebreak is None:
            tiebreak = self.game.tiebreak
        self._set("tiebreak", match_name(tiebreak, TIEBREAKS, "tie-break"))
        if misplays:
            misplays = match_name(misplays, MISPLAYS, "choice for misplays")
        self._set("misplays", misplays)

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)  # the class is frozen

    def _with(self, variants: Iterable[str], players: int) -> "Rules":
        """Return a copy of these rules with other variants and another number of players."""
        return Rules(
            variants,
            quests=self.quests,
            tiebreak=self.chosen_tiebreak,
            misplays=self.misplays,
            _players=players,
        )

    def plus(self, *variants: str) -> "Rules":
        """Return these rules with more variants. Raise `InputError` if they cannot be combined."""
        return self._with(self.variants + variants, self._players)

    def for_players(self, players: int) -> "Rules":
        """Return these rules with the frame that this many players build in."""
        return self if players == self._players else self._with(self.variants, players)

    def for_frame(self, size: int) -> "Rules":
        """Return these rules with a frame of this size, or unchanged if they have no such frame.

        The frame is set by choosing a number of players who build in it.
        """
        if self.size == size:
            return self
        for players in _TABLE_SIZES:
            rules = self.for_players(players)
            if rules.size == size:
                return rules
        return self

    def in_the_small_frame(self) -> "Rules":
        """Return these rules for an ordinary 5×5 game, without Mighty Duel."""
        variants = (name for name in self.variants if name != MIGHTY_DUEL.name)
        return self._with(variants, self._players).for_frame(SMALL_FRAME)

    @cached_property
    def frame_sizes(self) -> list[int]:
        """Return the sizes that the frame has for different numbers of players, the usual first."""
        sizes = [self.for_players(players).size for players in _TABLE_SIZES]
        return list(dict.fromkeys(sizes))

    def for_kingdoms(self, kingdoms: Iterable[Kingdom]) -> "Rules":
        """Return these rules with any expansion that a piece in the kingdoms switches on."""
        used = {piece for kingdom in kingdoms for piece in kingdom.pieces}
        names = [edition.name for edition in self.dormant if not used.isdisjoint(edition.pieces)]
        return self.plus(*names) if names else self

    def extensions(self) -> list[tuple[Edition, "Rules"]]:
        """Return each edition that could be added, with the rules that would result."""
        found = []
        for name, edition in EDITIONS.items():
            if name not in self.variants:
                try:
                    found.append((edition, self.plus(name)))
                except InputError:
                    continue
        return found

    @cached_property
    def editions(self) -> tuple[Edition, ...]:
        """Return the editions in play: the game first, and then its expansions and variants.

        Raise `InputError` if they cannot be combined.
        """
        named = [EDITIONS[name] for name in self.variants]
        included = {name for edition in named for name in edition.includes}
        games = [e for e in named if e.kind is Kind.GAME and e.name not in included]
        game, *clashing = games or [KINGDOMINO]
        if not game.takes_expansions:
            clashing += [edition for edition in named if edition.kind is Kind.EXPANSION]
        if clashing:
            message = f"The rules '{game.name}' and '{clashing[0].name}' cannot be combined."
            raise InputError(f"{message} Keep one.")
        return game, *(edition for edition in named if edition.kind is not Kind.GAME)

    @cached_property
    def dormant(self) -> tuple[Edition, ...]:
        """Return the expansions that are not in play, but that one of their pieces switches on."""
        if not self.game.takes_expansions:
            return ()
        unnamed = [edition for edition in EDITIONS.values() if edition not in self.editions]
        return tuple(edition for edition in unnamed if edition.switches_itself_on)

    @property
    def game(self) -> Edition:
        return self.editions[0]

    @property
    def chosen_tiebreak(self) -> str | None:
        """Return the name of the tie-break, or None if it is the game's default."""
        return None if self.tiebreak == self.game.tiebreak else self.tiebreak

    @cached_property
    def terrains(self) -> tuple[Terrain, ...]:
        return tuple(terrain for edition in self.editions for terrain in edition.terrains)

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        return tuple(piece for edition in self.editions for piece in edition.pieces)

    @cached_property
    def counts(self) -> tuple[Count, ...]:
        return tuple(count for edition in self.editions for count in edition.counts)

    @cached_property
    def awards(self) -> tuple[Award, ...]:
        return tuple(award for edition in self.editions for award in edition.awards)

    @cached_property
    def scorers(self) -> tuple[Scorer, ...]:
        return tuple(scorer for edition in self.editions for scorer in edition.scorers)

    @cached_property
    def bonuses(self) -> tuple[Bonus, ...]:
        """Return the variants' bonuses and then the quests. A bonus that is both comes once."""
        always = [bonus for edition in self.editions for bonus in edition.bonuses]
        drawn = [QUESTS[name] for name in self.quests]
        bonuses = dict.fromkeys(always + drawn)
        titles = dict(self.game.bonus_titles)
        return tuple(each._replace(title=titles.get(each.name, each.title)) for each in bonuses)

    @cached_property
    def box(self) -> Box:
        return _box_of(*(edition for edition in self.editions if edition.dominoes))

    @property
    def checks_box(self) -> bool:
        """Return whether the kingdoms must be made of dominoes from the box."""
        return all(edition.checks_box for edition in self.editions)

    @property
    def dominoes_each(self) -> int:
        """Return how many dominoes each player gets in a whole game."""
        return self.size**2 // 2

    @property
    def most_players(self) -> int:
        exact = max(edition.exact_players for edition in self.editions)
        return exact or max(edition.most_players for edition in self.editions)

    def __reduce__(self) -> tuple[Any, ...]:
        # Editions are compared by identity, so a copy must look them up again.
        kept = ("variants", "quests", "tiebreak", "misplays", "size", "_players")
        return Rules, (self.variants,), {name: getattr(self, name) for name in kept}


@cache
def _box_of(*editions: Edition) -> Box:
    return Box(domino for edition in editions for domino in edition.dominoes)


def _each(names: Iterable[str]) -> Iterable[str]:
    """Return the names as they are, or a single string as a list of one name."""
    return [names] if isinstance(names, str) else names


STANDARD = Rules()
