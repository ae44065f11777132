"""The options that the commands share, and what every command does on the way in and out."""

import os
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperCommand

from kdscore.cli import exits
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
from kdscore.model.errors import NOWHERE, InputError, WriteError
from kdscore.model.problem import MISPLAYS
from kdscore.model.text import quoted

# The help text of each command explains its arguments better than typer's list of them.
File = Annotated[str, typer.Argument(metavar="FILE", hidden=True)]
Files = Annotated[list[str], typer.Argument(metavar="FILE", hidden=True)]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each game.")]
Strict = Annotated[bool, typer.Option("--strict", help="Exit 1 on warnings too.")]
Explain = Annotated[bool, typer.Option("--explain", help="Draw the dominoes and a laying order.")]
Png = Annotated[
    str | None, typer.Option("--png", metavar="FILE", help="Also write a picture to share.")
]
HeadStart = Annotated[
    list[str] | None,
    typer.Option("--head-start", metavar="NAME=N", help="Add points for a player. Repeatable."),
]
Players = Annotated[
    str | None,
    typer.Option("--players", metavar="LIST", help="Just these columns of a sheet are players."),
]
PlayerName = Annotated[str | None, typer.Option("--player", metavar="NAME", help="Whose kingdom.")]


_OTHER_GAMES = "Other games"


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


class GroupedHelp(TyperCommand):
    """A command whose help lists the options of other games by name only, to keep it short."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Write the ordinary options with their help, and then the names of the others."""
        records = []
        other_games = []
        for parameter in self.get_params(ctx):
            if getattr(parameter, "rich_help_panel", None) == _OTHER_GAMES:
                other_games.append(parameter.opts[0])
            elif record := parameter.get_help_record(ctx):
                records.append(record)
        with formatter.section("Options"):
            formatter.write_dl(records)
        if other_games:
            words = f"{_OTHER_GAMES}, explained in docs/commands.md: {', '.join(other_games)}"
            lines = textwrap.wrap(words, formatter.width, break_on_hyphens=False)
            formatter.write_paragraph()
            formatter.write("\n".join(lines))


def completing(names: Iterable[str]) -> Callable[[str], list[str]]:
    """Return a shell completion function for an option that takes one of these names."""

    def complete(incomplete: str) -> list[str]:
        return [name for name in names if name.startswith(incomplete)]

    return complete


def _option(name: str, kind: Any, default: object, **details: Any) -> Parameter:
    """Return the keyword parameter from which typer makes the option `--name`."""
    annotation = Annotated[kind, typer.Option(f"--{name}", **details)]
    return Parameter(
        name.replace("-", "_"), Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _choice(
    name: str, metavar: str, known: Iterable[str], words: str, *, many: bool = False
) -> Parameter:
    """Return the parameter for an option that takes a value, which the shell completes.

    `known` has the values to complete, `words` is the help, and `many` lets the option repeat.
    """
    kind = list[str] | None if many else str | None
    return _option(name, kind, None, metavar=metavar, help=words, autocompletion=completing(known))


def _flag(name: str, words: str) -> Parameter:
    """Return the parameter for an edition's flag, with `words` as its help."""
    is_plain = name in EDITIONS and EDITIONS[name].is_plain
    panel = None if is_plain else _OTHER_GAMES
    return _option(name, bool, False, help=words, rich_help_panel=panel)


_FLAGS = {
    **{name: edition.summary for name, edition in EDITIONS.items()},
    **{alias: f"Origins' name for --{name}." for alias, name in ALIASES.items()},
}
_SHARED_OPTIONS = [
    *(_flag(name, words) for name, words in _FLAGS.items()),
    _choice(
        "quest",
        "NAME",
        QUESTS,
        "A quest in play, such as lost-corner or four-corners-lake. Repeat it for the second.",
        many=True,
    ),
    _choice(
        "tiebreak",
        "RULE",
        TIEBREAKS,
        "territory (the default), or the first edition's territory-then-crowns.",
    ),
    _choice("misplays", "CHOICE", MISPLAYS, "Settle misplaced dominoes: stand or remove."),
    _choice("legend", "KEYS", (), "Other letters or words, as in F=wheat,T=forest.", many=True),
    _choice("names", "LIST", (), "Names for photos and bare grids, as in Blue,Pink."),
    _choice(
        "lang",
        "CODE",
        (),
        "The language of reports, the editor and the phone page, such as fr, de or es.",
    ),
]


def command(
    *, is_translated: bool, has_rule_options: bool = True
) -> Callable[[Callable[..., int]], Callable[..., None]]:
    """Declare a function as a command, which takes an `Invocation` and returns its exit code.

    The command gets the shared options, or only --lang if it has no rule options. typer makes
    options from a signature. Building that here lets a new edition bring its flag to every command,
    instead of each command repeating a dozen parameters.
    """
    shared = [each for each in _SHARED_OPTIONS if has_rule_options or each.name == "lang"]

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
        given[option.name] = options.pop(option.name, option.default)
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
    words = [("rules", name) for name in _FLAGS if given[name.replace("-", "_")]]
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
