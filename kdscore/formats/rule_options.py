"""The rules as a file or the command line names them, and how those of several are joined."""

from collections.abc import Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from kdscore.editions.rules import (
    QUESTS,
    STANDARD,
    TIEBREAKS,
    Rules,
    rule_name,
)
from kdscore.formats.grid.notation import Legend, Notation
from kdscore.model.edition import Edition
from kdscore.model.errors import NOWHERE, SourceLocation, match_name
from kdscore.model.player import Player
from kdscore.model.problem import MISPLAYS
from kdscore.model.text import fold_case


class RuleOptions(NamedTuple):
    """The rules as one file, the command line or a caller gives them."""

    variants: tuple[str, ...] = ()
    quests: tuple[str, ...] = ()
    tiebreak: str | None = None
    misplays: str | None = None
    legend: Legend = MappingProxyType({})
    frame: int | None = None  # the table's choice, in place of what the number of players gives

    @classmethod
    def of(cls, rules: Rules | None, legend: Legend) -> "RuleOptions":
        """Return the options for these rules, or for the standard rules, with a legend."""
        rules = rules or STANDARD
        return cls(rules.variants, rules.quests, rules.chosen_tiebreak, rules.misplays, legend)

    def plus(self, *others: "RuleOptions") -> "RuleOptions":
        """Join these options with others. Rules, quests and legends add up.

        For the tie-break, misplays and the frame, the last that says something wins.
        """
        every = [self, *others]
        joined = RuleOptions(legend=_joined_legend([each.legend for each in every]))
        for other in every:
            joined = RuleOptions(
                tuple(dict.fromkeys([*joined.variants, *other.variants])),
                tuple(dict.fromkeys([*joined.quests, *other.quests])),
                other.tiebreak or joined.tiebreak,
                other.misplays or joined.misplays,
                joined.legend,
                other.frame or joined.frame,
            )
        return joined

    def without(self, variant: str) -> "RuleOptions":
        """Return the options with one variant, expansion or game switched off."""
        return self._replace(variants=tuple(name for name in self.variants if name != variant))

    def rules(self, players: Sequence[Player] = ()) -> Rules:
        """Return the rules for these players, whose number and pieces may add to the options."""
        rules = Rules(
            self.variants, quests=self.quests, tiebreak=self.tiebreak, misplays=self.misplays
        )
        rules = rules.for_players(len(players) or 1)
        if self.frame:
            rules = rules.for_frame(self.frame)
        return rules.for_kingdoms(each.kingdom for each in players)

    def notation(self) -> Notation:
        """Return the notation in which grids are read and written under these options."""
        rules = self.rules()
        return _notation(rules, rules.editions, tuple(self.legend.items()))


NO_OPTIONS = RuleOptions()


@lru_cache(maxsize=100)
def _notation(
    rules: Rules, _editions: tuple[Edition, ...], legend: tuple[tuple[str, str], ...]
) -> Notation:
    """Return one shared notation for these rules and this legend, so that its caches are reused.

    `_editions` is only a part of the cache's key.
    """
    return Notation(rules, dict(legend))


def _joined_legend(legends: Sequence[Legend]) -> Legend:
    """Join legends into one. A later key replaces an earlier one, ignoring case."""
    entries = {}
    for legend in legends:
        for key, meaning in legend.items():
            entries[fold_case(key)] = key, meaning
    return dict(entries.values())


def option_named(key: str, word: str, place: SourceLocation = NOWHERE) -> RuleOptions:
    """Return the options that one word sets under `rules`, `quests`, `tiebreak` or `misplays`.

    An unknown word raises `InputError` at this place.
    """
    if key == "rules":
        return RuleOptions(variants=(rule_name(word, place),))
    if key == "quests":
        return RuleOptions(quests=(match_name(word, QUESTS, "quest", place),))
    if key == "tiebreak":
        return RuleOptions(tiebreak=match_name(word, TIEBREAKS, "tie-break", place))
    return RuleOptions(misplays=match_name(word, MISPLAYS, "choice for misplays", place))
