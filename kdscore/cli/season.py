"""The commands over many games: `dynasty` and `season`."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from typing import Annotated

import typer

from kdscore.advice.review import review
from kdscore.cli import exits
from kdscore.cli.options import (
    Files,
    Invocation,
    Json,
    Players,
    Png,
    command,
    read_names,
)
from kdscore.cli.shared_options import completing
from kdscore.formats.dates import read_date
from kdscore.formats.logs.play import game_named
from kdscore.games.folder import games_folder, games_in
from kdscore.games.played import games_of
from kdscore.games.season import GAMES, read_all, season_of
from kdscore.language import tr
from kdscore.messages.results import HALF_ENTERED
from kdscore.messages.season import season_warnings
from kdscore.model.errors import InputError, SourceLocation, match_name
from kdscore.model.season import Flaw
from kdscore.model.text import quoted
from kdscore.output.answers import write_dynasty
from kdscore.output.as_json import dynasty_json, season_json
from kdscore.output.season import (
    games_csv,
    season_as_a_log,
    season_csv,
    write_games,
    write_season,
)
from kdscore.output.season_svg import season_sheet
from kdscore.referee import season as seasons
from kdscore.referee.dynasty import add_up
from kdscore.storage import real_path, save_sheet


@command(is_translated=True)
def dynasty(call: Invocation, files: Files, json: Json = False) -> int:
    """Add up a match of several games, each in its own file.

    Players are matched by name, ignoring case. The highest total wins. For standings over many
    games, use: kdscore season
    """
    games = []
    paths: set[str] = set()
    for done, file in enumerate(files):
        call.screen.progress(tr("Scoring"), done, len(files))
        game = call.game([file])
        own_paths = set(map(real_path, game.files))  # a grid in place of a file has none
        if own_paths & paths:
            message = tr("This file was given twice. Give each game once.")
            raise InputError(message, SourceLocation(file))
        if game.half_entered:
            raise InputError(tr(HALF_ENTERED), SourceLocation(file))
        paths |= own_paths
        games.append(review(game))
    match = add_up(games)
    call.screen.show(lambda: dynasty_json(match), lambda page: write_dynasty(page, match))
    return exits.verdict(not any(game.has_open_error for game in games))


@command(is_translated=True)
def season(
    call: Invocation,
    paths: Annotated[list[str] | None, typer.Argument(metavar="FILE", hidden=True)] = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar="DATE", help="Only games from this day on.")
    ] = None,
    by: Annotated[
        str,
        typer.Option(
            "--by",
            metavar="FIGURE",
            help="Order by wins, share, average or total.",
            autocompletion=completing(seasons.ORDERS),
        ),
    ] = "wins",
    csv: Annotated[bool, typer.Option("--csv", help="Print the table as CSV.")] = False,
    json: Json = False,
    listed: Annotated[bool, typer.Option("--list", help="List the games, newest first.")] = False,
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="NAME",
            help="Count only kingdomino, queendomino or origins.",
            autocompletion=completing(GAMES),
        ),
    ] = None,
    png: Png = None,
    sheet: Annotated[
        bool, typer.Option("--sheet", help="Print CSV with a row for each game.")
    ] = False,
    players: Players = None,
) -> int:
    """Show standings over many games.

    Give files or folders. Without any, it reads the games folder, where kdscore phone and kdscore
    enter save. It also reads logs: a spreadsheet of scores, a BG Stats export, and
    BoardGameGeek's plays as XML.
    """
    order = match_name(by, seasons.ORDERS, "order")
    first_day = None if since is None else _first_day(since)
    if csv + json + sheet > 1 or (sheet and listed):
        raise InputError("Give either --csv, --json or --sheet. --list goes with the first two.")
    kind = None
    if game is not None:
        kind = game_named(game) or match_name(game, GAMES, "game")
    files = [f for path in paths for f in games_in(path)] if paths else games_in(games_folder())

    def with_progress() -> Iterator[str]:
        """Yield each file, and advance the progress bar."""
        for done, file in enumerate(files):
            call.screen.progress(tr("Scoring"), done, len(files))
            yield file
        call.screen.end_progress()

    named = set(paths or ())
    read = partial(
        games_of,
        added=call.added,
        names=call.names,
        players=read_names(players, "--players"),
        named=named,
    )
    table = season_of(read_all(with_progress(), read, named), since=first_day, game=kind, by=order)
    if png is not None:
        save_sheet(png, season_sheet(table), "png")
    if csv or sheet:
        as_csv = games_csv if listed else season_csv
        print(season_as_a_log(table) if sheet else as_csv(table), end="")
        for warning in season_warnings(table):
            call.screen.notify(f"warning: {warning}")
    else:
        write = write_games if listed else write_season
        call.screen.show(lambda: season_json(table, listed=listed), lambda page: write(page, table))
    unreadable = [each.file for each in table.flawed if each.flaw is Flaw.UNREADABLE]
    # A folder may hold any workbook, which was never meant as a log.
    is_unreadable = any(file in named or not _is_a_workbook(file) for file in unreadable)
    return exits.BAD_INPUT if is_unreadable else exits.verdict(not table.has_open_error)


def _first_day(since: str) -> date:
    """Return the day that --since gives, which may be "today", "yesterday" or a partial date."""
    days_ago = {"today": 0, "yesterday": 1}.get(since.strip().casefold())
    if days_ago is not None:
        return date.today() - timedelta(days=days_ago)
    day = read_date(since, may_be_partial=True)
    if not day:
        raise InputError(f"--since {quoted(since)} is not one clear day. Write it like 2026-12-24.")
    return day


def _is_a_workbook(file: str) -> bool:
    return file.casefold().endswith((".xlsx", ".ods"))
