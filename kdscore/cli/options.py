"""Declaring a command and its parameters, and what it does on the way in and out."""

import os
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import ExitStack
from inspect import Signature, signature
from typing import Annotated, Any, NamedTuple

import typer

from kdscore.cli import exits
from kdscore.cli.languages import chosen_language, terminal_language
from kdscore.cli.screen import Screen
from kdscore.cli.shared_options import LANG, SHARED_OPTIONS, added_rules
from kdscore.editions.game import Game
from kdscore.formats.files import read_game
from kdscore.formats.grid.counts import head_start_of
from kdscore.formats.grid.players import checked_name
from kdscore.formats.inputs import Input, open_argument, open_input
from kdscore.formats.rule_options import RuleOptions
from kdscore.language import ENGLISH, speaking
from kdscore.model.errors import NOWHERE, InputError, WriteError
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
    for option in SHARED_OPTIONS if has_rule_options else [LANG]:
        is_in_help = is_translated if option is LANG else option.name not in not_in_help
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
    for option in SHARED_OPTIONS:
        given[option.name] = options.pop(option.keyword, option.default)
    is_for_a_program = any(options.get(name) for name in ("json", "csv", "sheet"))
    is_english = is_for_a_program or not is_translated
    with ExitStack() as stack:
        stack.callback(screen.end_progress)
        try:
            language = None if is_english else chosen_language(given["lang"])
            call = Invocation(screen, added_rules(given), read_names(given["names"]), language)
            spoken = ENGLISH if is_english else language or terminal_language()
            stack.enter_context(speaking(spoken))
            return function(call, **options)
        except InputError as error:
            screen.complain(error)
            return exits.WRITE_FAILED if isinstance(error, WriteError) else exits.BAD_INPUT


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
