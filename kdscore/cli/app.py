"""The typer application, and its table of commands."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import kdscore
from kdscore.cli.help import GroupedHelp
from kdscore.model.text import printable, quoted

# The module and the function of each command, in the order of the help.
_COMMANDS = {
    "score": ("commands", "score"),
    "check": ("commands", "check"),
    "phone": ("phone", "phone"),
    "enter": ("enter", "enter"),
    "season": ("season", "season"),
    "import": ("importing", "import_logs"),
    "place": ("commands", "place"),
    "dynasty": ("season", "dynasty"),
    "best": ("best", "best"),
}
_ALIASES = {"validate": "check"}
_OTHER_WORDS = {"verify": "check", "lint": "check"}


class _Commands(Mapping[str, Any]):
    """The commands by name. Each is imported on first use, so that `score` starts quickly."""

    def __getitem__(self, name: str) -> Any:
        """Import the command with this name, and return it as typer runs it."""
        module, function = _COMMANDS[name]
        command = getattr(import_module(f"kdscore.cli.{module}"), function)
        alone = typer.Typer(add_completion=False, rich_markup_mode=None)
        alone.command(name, cls=GroupedHelp)(command)
        return typer.main.get_command(alone)

    def __iter__(self) -> Iterator[str]:
        return iter(_COMMANDS)

    def __len__(self) -> int:
        return len(_COMMANDS)


class _Group(TyperGroup):
    """The group of all commands, which knows their aliases and some common mistakes."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands: Any = _Commands()

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Find the command that the first argument names, or suggest what to run instead."""
        word, *rest = args
        if word in _ALIASES:
            return super().resolve_command(ctx, [_ALIASES[word], *rest])
        if word not in _COMMANDS and not ctx.resilient_parsing:
            if word.casefold() in _OTHER_WORDS:
                meant = shlex.join(["kdscore", _OTHER_WORDS[word.casefold()], *rest])
                ctx.fail(printable(f"No such command {quoted(word)}. Run: {meant}"))
            if _looks_like_a_game(word):
                meant = shlex.join(["kdscore", "score", *args])
                ctx.fail(printable(f"A command comes first. To score that game, run: {meant}"))
        return super().resolve_command(ctx, args)


def _looks_like_a_game(word: str) -> bool:
    """Return whether a word may be a file's name, the date of a saved game, or a grid."""
    return os.path.lexists(word) or word == "-" or bool(re.search("[./0-9]", word))


app = typer.Typer(
    cls=_Group,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # rich's help eats [brackets] and cuts options short when narrow
    context_settings={
        "help_option_names": ["-h", "--help"],
        "terminal_width": min(max(shutil.get_terminal_size().columns, 30), 100) - 1,
    },
)


def _print_version(wanted: bool) -> None:
    """Print the version and exit, if --version was given."""
    if wanted:
        print(f"kdscore {kdscore.__version__}")
        raise typer.Exit


@app.callback()
def _kdscore(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A referee for Kingdomino: what did everyone score, was every kingdom legal, and who wins?

    \b
    To score a game and break a tie:     kdscore score FILE
    To check that a kingdom is legal:    kdscore check FILE
    To see how to write the file:        kdscore score --help

    Exit codes: 0 if all is legal, 1 if a rule is broken, 2 for bad input.
    """
