"""The options that nearly every command takes: the rules, the legend, names and the language."""

from collections.abc import Callable, Iterable
from inspect import Parameter
from typing import Annotated, Any, NamedTuple

import typer

from kdscore.cli.help import OPTIONS, OTHER_GAMES, RULES
from kdscore.editions.rules import ALIASES, EDITIONS, QUESTS, TIEBREAKS
from kdscore.formats.grid.notation import parse_legend
from kdscore.formats.rule_options import RuleOptions, option_named
from kdscore.model.edition import Edition
from kdscore.model.problem import MISPLAYS


def completing(names: Iterable[str]) -> Callable[[str], list[str]]:
    """Return a shell completion function for an option that takes one of these names."""

    def complete(incomplete: str) -> list[str]:
        return [name for name in names if name.startswith(incomplete)]

    return complete


class SharedOption(NamedTuple):
    """An option that several commands take. It is a flag unless it has a `metavar`."""

    name: str
    help: str
    heading: str = OPTIONS
    metavar: str | None = None
    values: Iterable[str] = ()  # what the shell completes
    may_repeat: bool = False

    @property
    def keyword(self) -> str:
        """Return the name under which typer passes the option's value."""
        return self.name.replace("-", "_")

    @property
    def default(self) -> bool | None:
        return None if self.metavar else False

    def as_a_parameter(self, *, is_in_help: bool) -> Parameter:
        """Return the keyword parameter from which typer makes this option."""
        option = typer.Option(
            f"--{self.name}",
            help=self.help,
            metavar=self.metavar,
            hidden=not is_in_help,
            rich_help_panel=self.heading,
            autocompletion=completing(self.values) if self.metavar else None,
        )
        kind: Any = bool
        if self.metavar:
            kind = list[str] | None if self.may_repeat else str | None
        annotation = Annotated[kind, option]
        return Parameter(
            self.keyword, Parameter.KEYWORD_ONLY, default=self.default, annotation=annotation
        )


def _flag_of(edition: Edition) -> SharedOption:
    """Return the flag that puts an edition in play."""
    words = f"{edition.summary} {edition.how_to_type}".strip()
    return SharedOption(edition.name, words, RULES if edition.is_plain else OTHER_GAMES)


_RULE_FLAGS = [
    *map(_flag_of, EDITIONS.values()),
    *(
        SharedOption(alias, f"Origins' name for --{name}.", OTHER_GAMES)
        for alias, name in ALIASES.items()
    ),
]
LANG = SharedOption("lang", "The language to speak, such as fr, de or es.", metavar="CODE")
SHARED_OPTIONS = [
    *_RULE_FLAGS,
    SharedOption(
        "quest",
        "A quest of Age of Giants, such as lost-corner. Repeat it for the second.",
        RULES,
        metavar="NAME",
        values=QUESTS,
        may_repeat=True,
    ),
    SharedOption(
        "tiebreak",
        "With territory, the usual rule, the largest territory wins a tie. With "
        "territory-then-crowns, the most crowns decide if those are equal too, as in the first "
        "edition and in Origins.",
        RULES,
        metavar="RULE",
        values=TIEBREAKS,
    ),
    SharedOption(
        "misplays",
        "Settle misplaced dominoes: stand scores them as they lie, and remove takes them off.",
        RULES,
        metavar="CHOICE",
        values=MISPLAYS,
    ),
    SharedOption(
        "legend",
        "Your own letters or words for the terrains, as in F=wheat,T=forest.",
        metavar="KEYS",
        may_repeat=True,
    ),
    SharedOption("names", "Names for kingdoms that have none, as in Blue,Pink.", metavar="LIST"),
    LANG,
]

_BONUSES = {name for name, edition in EDITIONS.items() if edition.bonuses}
BONUS_OPTIONS = {"quest", *_BONUSES, *(alias for alias in ALIASES if ALIASES[alias] in _BONUSES)}
"""The names of the shared options that add points to a kingdom."""


def added_rules(given: dict[str, Any]) -> RuleOptions:
    """Return the rules and the legend that the shared options add to a game."""
    words = [("rules", flag.name) for flag in _RULE_FLAGS if given[flag.name]]
    words += [("quests", name) for names in given["quest"] or [] for name in names.split(",")]
    words += [(key, given[key]) for key in ("tiebreak", "misplays") if given[key] is not None]
    legend = RuleOptions(legend=parse_legend(",".join(given["legend"] or [])))
    return legend.plus(*(option_named(*each) for each in words))
