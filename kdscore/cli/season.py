"""The commands over many games: `dynasty` and `season`."""

import os
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Annotated

import typer

from kdscore.cli import exits
from kdscore.cli.options import Files, Invocation, Json, completing
from kdscore.formats.dates import has_an_unclear_year, read_date
from kdscore.formats.files import join, read_files
from kdscore.formats.inputs import open_input
from kdscore.messages.season import season_warnings
from kdscore.model.errors import InputError, match_name
from kdscore.model.season import Appearance, Flaw, FlawedFile
from kdscore.model.text import quoted
from kdscore.output.answers import write_dynasty
from kdscore.output.as_json import dynasty_json, season_json
from kdscore.output.season import season_csv, write_season
from kdscore.referee import season as seasons
from kdscore.referee import standings
from kdscore.referee.judge import referee
from kdscore.storage import games_folder, games_in


def dynasty(call: Invocation, files: Files, json: Json = False) -> int:
    """Add up a match of several games, one a file.

    Players are matched by name, ignoring case. The highest total wins. For standings over many
    games, use: kdscore season
    """
    games = []
    for done, file in enumerate(files):
        call.screen.progress("Scoring", done, len(files))
        games.append(referee(call.game([file])))
    match = standings.dynasty(games)._replace(repeats=frozenset(_repeats(files)))
    call.screen.show(lambda: dynasty_json(match), lambda page: write_dynasty(page, match))
    return exits.verdict(not any(game.has_open_error for game in games))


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
) -> int:
    """Show standings over many games.

    Give files or folders. Without any, it reads the games folder, where kdscore enter saves.
    """
    order, first_day = match_name(by, seasons.ORDERS, "order"), None
    if since is not None and not (first_day := read_date(since, may_be_partial=True)):
        raise InputError(f"--since {quoted(since)} is not one clear day. Write it like 2026-12-24.")
    if csv and json:
        raise InputError("Give either --csv or --json.")
    files = (
        [file for path in paths for file in games_in(path)] if paths else games_in(games_folder())
    )
    games = _SeasonFiles(call, first_day)
    repeats = set(_repeats(files))
    for done, file in enumerate(files):
        call.screen.progress("Scoring", done, len(files))
        games.add(file, is_repeat=done in repeats)
    call.screen.end_progress()
    by_date = [game for _, game in sorted(games.counted, key=lambda each: each[0])]
    table = seasons.season(by_date, games.flawed, order)
    if csv:
        print(season_csv(table), end="")
        for warning in season_warnings(table):
            call.screen.notify(f"warning: {warning}")
    else:
        call.screen.show(lambda: season_json(table), lambda page: write_season(page, table))
    return games.exit_code


class _SeasonFiles:
    """The games that count, and what was wrong with any file."""

    def __init__(self, call: Invocation, first_day: date | None) -> None:
        self.call, self.first_day = call, first_day
        self.counted: list[tuple[date, list[Appearance]]] = []
        self.flawed: list[FlawedFile] = []
        self.exit_code = exits.LEGAL
        self._files: dict[object, str] = {}  # the first with each date, names and grids

    def add(self, file: str, *, is_repeat: bool) -> None:
        try:
            flaws = [(Flaw.REPEATED, "")] if is_repeat else list(self._count(file))
        except InputError as error:
            line = f"Line {error.line}: " if error.line else ""
            flaws = [(Flaw.UNREADABLE, line + error.message)]
            self.exit_code = exits.BAD_INPUT
        self.flawed += [FlawedFile(file, *flaw) for flaw in flaws]

    def _count(self, file: str) -> Iterator[tuple[Flaw, str]]:
        added = self.call.added
        (contents,) = read_files([open_input(file)], added, names=self.call.names)
        day = read_date(contents.date) if contents.date else None
        if self.first_day and day and day < self.first_day:
            return
        yield from ((Flaw.UNREAD_TEXT, text) for text in contents.unread)
        game = None if contents.entering is not None else join([contents], [file], added)
        players = frozenset((p.key, p.kingdom, p.points_by_hand) for p in contents.players)
        picks = tuple(pick[:3] for line in contents.draft or () for pick in line.picks)
        same = day or contents.date, players, picks
        if not game:
            yield Flaw.HALF_ENTERED, ""
        elif self.first_day and not day:
            yield Flaw.UNDATED, contents.date
        elif len(players) < 2:
            yield Flaw.ALONE, ""
        elif (first := self._files.setdefault(same, file)) != file:
            yield Flaw.COPY, first
        else:
            result = referee(game)
            self.counted.append((day or date.min, seasons.appearances(result)))
            self.exit_code = max(self.exit_code, exits.verdict(not result.has_open_error))
            yield from [(Flaw.PROVISIONAL, "")] * result.provisional
            yield from [(Flaw.UNCLEAR_YEAR, contents.date)] * has_an_unclear_year(contents.date)


def _repeats(files: Sequence[str]) -> Iterator[int]:
    """The indexes of the files that were given before, under any spelling of their path."""
    seen = set()
    for index, file in enumerate(files):
        if (path := os.path.normcase(os.path.realpath(file))) in seen:
            yield index
        seen.add(path)
