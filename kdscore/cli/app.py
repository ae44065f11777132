"""The typer application, and its table of commands."""

import shutil
from typing import Annotated

import typer

import kdscore
from kdscore.cli.commands import best, check, place, score
from kdscore.cli.enter import enter
from kdscore.cli.options import GroupedHelp, with_rule_options
from kdscore.cli.phone import phone
from kdscore.cli.season import dynasty, import_logs, season

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # rich's help eats [brackets] and cuts options short when narrow
    context_settings={
        "help_option_names": ["-h", "--help"],
        "terminal_width": min(max(shutil.get_terminal_size().columns, 30), 100) - 1,
    },
)


def _print_version(wanted: bool) -> None:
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

    With the tiles still on the table, start with: kdscore phone, or kdscore enter

    Exit codes: 0 legal, 1 a rule is broken, 2 unreadable input.
    """


for command in score, phone, enter, season, check, place, dynasty, best:
    app.command(cls=GroupedHelp)(with_rule_options(command))
app.command("import", cls=GroupedHelp)(with_rule_options(import_logs, only_language=True))
