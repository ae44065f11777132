"""The options that the commands share, and what every command does on the way in and out."""

import os
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import ExitStack
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, NamedTuple

import typer

from kdscore.cli import exits
from kdscore.cli.help import OPTIONS, OTHER_GAMES, RULES
from kdscore.cli.languages import chosen_language, terminal_language
from kdscore.cli.screen import Screen
from kdscore.editions.game import Game
from kdscore.editions.rules import ALIASES, EDITIONS, QUESTS, TIEBREAKS
from kdscore.formats.files import read_game
from kdscore.formats.grid.counts import head_start_of
from kdscore.formats.grid.notation import parse_legend
from kdscore.formats.grid.players import checked_name
from kdscore.formats.inputs import Input, open_argument, open_input
from kdscore.formats.rule_options import RuleOptions, option_named
from kdscore.language import ENGLISH, speaking
from kdscore.model.edition import Edition
from kdscore.model.errors import NOWHERE, InputError, WriteError
from kdscore.model.problem import MISPLAYS
from kdscore.model.text import quoted

# The help text of each command explains its arguments better than typer's list of them.
File = Annotated[str, typer.Argument(metavar="FILE", hidden=True)]
Files = Annotated[list[str], typer.Argument(metavar="FILE", hidden=True)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON in place of the report.")]
Strict = Annotated[bool, typer.Option("--strict", help="Exit 1 on a warning or an open tie too.")]
Explain = Annotated[bool, typer.Option("--explain", help="Draw the dominoes and a laying order.")]
Png = Annotated[
    str | None, typer.Option("--png", metavar="FILE", help="Also write a picture to share.")
]
HeadStart = Annotated[
    list[str] | None,
    typer.Option("--head-start", metavar="NAME=N", help="Add points for a player, as in Pink=10."),
]
Players = Annotated[
    str | None,
    typer.Option("--players", metavar="LIST", help="The columns of a sheet that are players."),
]
PlayerName = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="Use only this player's kingdom.")
]


class Invocation(NamedTuple):
    """A command's first parameter: where it prints, and the options that all commands share."""

    screen: Screen
    added: RuleOptions  # what the options add to the files
    names: tuple[str, ...]
    language: str | None  # the language that was asked for, if any

    def game(self, arguments: Sequence[str], names: Iterator[str] | None = None) -> Game:
        """Read one game from these files, photos or grids.

        Kingdoms without a name take one from `names`, or else from --names, which must then all be
        used.
        """
        spare = iter(self.names) if names is None else names
        inputs = map(self.open, arguments)
        game = read_game(inputs, self.added, names=spare, progress=self.screen.photo_progress)
        if names is None and (name := next(spare, None)):
            raise InputError(f"No kingdom is left for the name {quoted(name)}. Check --names.")
        return game

    def open(self, argument: str) -> Input:
        """Open an argument as a file or a grid, or else as the name of a saved game."""
        try:
            return open_argument(argument, self.added)
        except InputError:
            if os.path.lexists(argument):
                raise
            from kdscore.games.folder import namesake  # most runs name a file

            file = namesake(argument)
            if not file:
                raise
        return open_input(file)


def completing(names: Iterable[str]) -> Callable[[str], list[str]]:
    """Return a shell completion function for an option that takes one of these names."""

    def complete(incomplete: str) -> list[str]:
        return [name for name in names if name.startswith(incomplete)]

    return complete


class _SharedOption(NamedTuple):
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


def _flag_of(edition: Edition) -> _SharedOption:
    """Return the flag that puts an edition in play."""
    words = f"{edition.summary} {edition.how_to_type}".strip()
    return _SharedOption(edition.name, words, RULES if edition.is_plain else OTHER_GAMES)


_RULE_FLAGS = [
    *map(_flag_of, EDITIONS.values()),
    *(
        _SharedOption(alias, f"Origins' name for --{name}.", OTHER_GAMES)
        for alias, name in ALIASES.items()
    ),
]
_LANG = _SharedOption("lang", "The language to speak, such as fr, de or es.", metavar="CODE")
_SHARED_OPTIONS = [
    *_RULE_FLAGS,
    _SharedOption(
        "quest",
        "A quest of Age of Giants, such as lost-corner. Repeat it for the second.",
        RULES,
        metavar="NAME",
        values=QUESTS,
        may_repeat=True,
    ),
    _SharedOption(
        "tiebreak",
        "With territory, the usual rule, the largest territory wins a tie. With "
        "territory-then-crowns, the most crowns decide if those are equal too, as in the first "
        "edition and in Origins.",
        RULES,
        metavar="RULE",
        values=TIEBREAKS,
    ),
    _SharedOption(
        "misplays",
        "Settle misplaced dominoes: stand scores them as they lie, and remove takes them off.",
        RULES,
        metavar="CHOICE",
        values=MISPLAYS,
    ),
    _SharedOption(
        "legend",
        "Your own letters or words for the terrains, as in F=wheat,T=forest.",
        metavar="KEYS",
        may_repeat=True,
    ),
    _SharedOption("names", "Names for kingdoms that have none, as in Blue,Pink.", metavar="LIST"),
    _LANG,
]

_BONUSES = {name for name, edition in EDITIONS.items() if edition.bonuses}
BONUS_OPTIONS = {"quest", *_BONUSES, *(alias for alias in ALIASES if ALIASES[alias] in _BONUSES)}
"""The names of the shared options that add points to a kingdom."""


def command(
    *, is_translated: bool, has_rule_options: bool = True, not_in_help: Container[str] = ()
) -> Callable[[Callable[..., int]], Callable[..., None]]:
    """Declare a function as a command, which takes an `Invocation` and returns its exit code.

    The command gets the shared options, or only --lang if it has no rule options. Its help leaves
    out those in `not_in_help`, and --lang if it speaks only English. It still accepts them, so that
    the same options can be given to every command about one game.

    typer makes options from a signature. Building that here lets a new edition bring its flag to
    every command, instead of each command repeating a dozen parameters.
    """
    shared = []
    for option in _SHARED_OPTIONS if has_rule_options else [_LANG]:
        is_in_help = is_translated if option is _LANG else option.name not in not_in_help
        shared.append(option.as_a_parameter(is_in_help=is_in_help))

    def with_the_options(function: Callable[..., int]) -> Callable[..., None]:
        """Return the function as a typer command, with the shared options in its signature."""

        def run(**options: Any) -> None:
            raise typer.Exit(_run(function, options, is_translated=is_translated))

        _invocation, *own = signature(function).parameters.values()
        parameters = [*own, *shared]
        run.__dict__["__signature__"] = Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        run.__doc__ = function.__doc__
        return run

    return with_the_options


def _run(function: Callable[..., int], options: dict[str, Any], *, is_translated: bool) -> int:
    """Call a command in the user's language, print any bad input, and return the exit code."""
    screen = Screen(json=options.get("json", False))
    given = {}
    for option in _SHARED_OPTIONS:
        given[option.name] = options.pop(option.keyword, option.default)
    is_for_a_program = any(options.get(name) for name in ("json", "csv", "sheet"))
    is_english = is_for_a_program or not is_translated
    with ExitStack() as stack:
        stack.callback(screen.end_progress)
        try:
            language = None if is_english else chosen_language(given["lang"])
            call = Invocation(screen, _added(given), read_names(given["names"]), language)
            spoken = ENGLISH if is_english else language or terminal_language()
            stack.enter_context(speaking(spoken))
            return function(call, **options)
        except InputError as error:
            screen.complain(error)
            return exits.WRITE_FAILED if isinstance(error, WriteError) else exits.BAD_INPUT


def _added(given: dict[str, Any]) -> RuleOptions:
    """Return the rules and the legend that the shared options add to a game."""
    words = [("rules", flag.name) for flag in _RULE_FLAGS if given[flag.name]]
    words += [("quests", name) for names in given["quest"] or [] for name in names.split(",")]
    words += [(key, given[key]) for key in ("tiebreak", "misplays") if given[key] is not None]
    legend = RuleOptions(legend=parse_legend(",".join(given["legend"] or [])))
    return legend.plus(*(option_named(*each) for each in words))


def read_names(names: str | None, option: str = "--names") -> tuple[str, ...]:
    """Return the names in an option's comma-separated value, each checked. None gives no names."""
    if names is None:
        return ()
    if names.strip().endswith(","):
        raise InputError(
            f'{option} ends at a space. Write {option} Blue,Pink or {option} "Blue, Pink".'
        )
    return tuple(checked_name(name, NOWHERE) for name in names.split(","))


def read_head_starts(options: list[str] | None) -> dict[str, int]:
    """Return the points of each `--head-start NAME=N`, by name."""
    head_starts = {}
    for option in options or []:
        name, _, points = option.rpartition("=")
        if not name.strip():
            raise InputError(
                f"--head-start {quoted(option)} needs a name and a number, as in Pink=10."
            )
        head_starts[name.strip()] = head_start_of(points, NOWHERE)
    return head_starts
