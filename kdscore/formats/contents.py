"""What a file says, before it is joined with the options and with other files into a game."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from kdscore.editions.rules import STANDARD, Rules
from kdscore.formats.grid.notation import Legend, Notation, merge_legends
from kdscore.model.errors import SourceLocation
from kdscore.model.player import DraftLine, Player


class RuleOptions(NamedTuple):
    """The rules as one file, the command line or a caller gives them."""

    variants: tuple[str, ...] = ()
    quests: tuple[str, ...] = ()
    tiebreak: str | None = None
    misplays: str | None = None
    legend: Legend = MappingProxyType({})

    @classmethod
    def of(cls, rules: Rules | None, legend: Legend) -> "RuleOptions":
        rules = rules or STANDARD
        return cls(rules.variants, rules.quests, rules.chosen_tiebreak, rules.misplays, legend)

    def plus(self, more: "RuleOptions") -> "RuleOptions":
        """Rules and quests add up. For anything else, `more` wins."""
        return RuleOptions(
            tuple(dict.fromkeys(self.variants + more.variants)),
            tuple(dict.fromkeys(self.quests + more.quests)),
            more.tiebreak or self.tiebreak,
            more.misplays or self.misplays,
            merge_legends(self.legend, more.legend),
        )

    def rules(self, players: Sequence[Player] = ()) -> Rules:
        """The rules for these players, whose number and pieces may add to them."""
        rules = Rules(
            self.variants, quests=self.quests, tiebreak=self.tiebreak, misplays=self.misplays
        )
        return rules.for_players(len(players) or 1).for_kingdoms(each.kingdom for each in players)

    def notation(self) -> Notation:
        return Notation(self.rules(), self.legend)


NO_OPTIONS = RuleOptions()


class GameFile(NamedTuple):
    """All that one file says, in any format."""

    players: tuple[Player, ...] = ()
    options: RuleOptions = NO_OPTIONS
    draft: tuple[DraftLine, ...] | None = None
    title: str = ""
    date: str = ""
    notes: str = ""
    comments: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # free text that is not the title
    entering: str | None = None  # while `enter` is at work: whose row is next, or "" for a name
    places: Mapping[str, SourceLocation] = {}  # of the keys in the file

    @property
    def is_finished(self) -> bool:
        """Whether it holds a game that was entered to its end."""
        return bool(self.players) and self.entering is None
