"""The options that the commands share, and what every command does on the way in and out."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, NamedTuple

import typer

from kdscore.cli import exits
from kdscore.cli.screen import Screen
from kdscore.editions.rules import EDITIONS, QUESTS, TIEBREAKS
from kdscore.formats.contents import RuleOptions
from kdscore.formats.notation import parse_legend
from kdscore.model.errors import InputError, match_name
from kdscore.storage import WriteError

# The help text of each command explains its arguments better than typer's list of them.
File = Annotated[str, typer.Argument(metavar="FILE", hidden=True)]
Files = Annotated[list[str], typer.Argument(metavar="FILE", hidden=True)]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each game.")]
Strict = Annotated[bool, typer.Option("--strict", help="Exit 1 on warnings too.")]
Explain = Annotated[bool, typer.Option("--explain", help="Draw the dominoes and a laying order.")]
PlayerName = Annotated[str | None, typer.Option("--player", metavar="NAME", help="Whose kingdom.")]


class Setting(NamedTuple):
    """A command's first parameter."""

    screen: Screen
    extra: RuleOptions  # what the options add to the files


def _option(name: str, kind: Any, default: object, **details: Any) -> Parameter:
    annotation = Annotated[kind, typer.Option(f"--{name}", **details)]
    return Parameter(
        name.replace("-", "_"), Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


_RULE_OPTIONS = [
    *(_option(name, bool, False, help=variant.summary) for name, variant in EDITIONS.items()),
    _option(
        "quest",
        list[str] | None,
        None,
        metavar="NAME",
        help="A quest in play, such as lost-corner or four-corners-lake. Repeat it for the second.",
    ),
    _option(
        "tiebreak",
        str | None,
        None,
        metavar="RULE",
        help="territory (the default), or the first edition's territory-then-crowns.",
    ),
    _option(
        "legend",
        list[str] | None,
        None,
        metavar="KEYS",
        help="Other letters or words, as in F=wheat,T=forest.",
    ),
]


def with_rule_options(command: Callable[..., int]) -> Callable[..., None]:
    """Add the rule options to a command, report its bad input, and exit with what it returns.

    typer makes options from a signature. Building it here lets a new edition bring its flag to
    every command, instead of each command repeating a dozen parameters.
    """

    def run(**options: Any) -> None:
        screen = Screen(json=options.get("json", False))
        try:
            given = {option.name: options.pop(option.name) for option in _RULE_OPTIONS}
            code = command(Setting(screen, _extra(given)), **options)
        except InputError as error:
            screen.complain(error)
            code = exits.WRITE_FAILED if isinstance(error, WriteError) else exits.BAD_INPUT
        finally:
            screen.end_progress()
        raise typer.Exit(code)

    parameters = [*list(signature(command).parameters.values())[1:], *_RULE_OPTIONS]
    run.__dict__["__signature__"] = Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    return run


def _extra(given: dict[str, Any]) -> RuleOptions:
    quests = [name for names in given["quest"] or [] for name in names.split(",")]
    tiebreak = given["tiebreak"]
    return RuleOptions(
        variants=tuple(name for name in EDITIONS if given.get(name.replace("-", "_"))),
        quests=tuple(match_name(name, QUESTS, "quest") for name in quests),
        tiebreak=None if tiebreak is None else match_name(tiebreak, TIEBREAKS, "tie-break"),
        legend=parse_legend(",".join(given["legend"] or [])),
    )
