"""A season's standings, as a table on the screen or as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from kdscore.language import tr
from kdscore.messages.season import (
    game_date,
    game_outcome,
    season_outcome,
    season_record,
    season_warnings,
)
from kdscore.messages.terms import decimal, labelled, ordinal
from kdscore.model.season import Season, SeasonRow
from kdscore.model.text import shortened
from kdscore.output.as_json import SEASON_COLUMNS
from kdscore.output.page import Page, in_columns, text

_RECENT_GAMES = 8
_BARS, _PLAIN_BARS = "▁▃▅█", "_.-#"


def write_season(page: Page, season: Season) -> None:
    """The warnings come first, so that the table is on the screen at the end."""
    for warning in season_warnings(season):
        page.warn(warning)
    page.gap()
    bars = _BARS if page.console.encoding.startswith("utf") else _PLAIN_BARS
    headings = ["", tr("Games"), tr("Wins"), tr("Share"), tr("Average"), tr("Best"), tr("Lately")]
    rows = [_cells(row, bars) for row in season.rows]
    # A narrow window does without the later columns.
    for shown in range(len(headings), 1, -1) if rows else ():
        if page.table(headings[:shown], [row[:shown] for row in rows]):
            if shown == len(headings):
                page.say(
                    tr(
                        "Lately: the latest games, from {last} last to {first} first.",
                        last=bars[0],
                        first=bars[-1],
                    ),
                    "dim",
                )
            break
    else:
        for row in season.rows:
            page.say(labelled(f"{ordinal(row.rank)} {row.name}", season_record(row)))
    page.say(season_outcome(season), "bold")


def _cells(row: SeasonRow, bars: str) -> list[str]:
    form = "".join(
        bars[-1] if game.rank == 1 else bars[3 * (game.players - game.rank) // game.players]
        for game in row.appearances[-_RECENT_GAMES:]
    )
    figures = [
        str(row.games),
        str(row.wins),
        tr("{percent}%", percent=f"{100 * row.share:.0f}"),
        decimal(row.average),
        str(row.best),
    ]
    return [f"{ordinal(row.rank):>4} {shortened(row.name, 20)}", *figures, form]


def write_games(page: Page, season: Season) -> None:
    """A path is never broken, so that it can be copied."""
    for warning in season_warnings(season):
        page.warn(warning)
    page.gap()
    rows = [(game_date(game), game_outcome(game), game.place) for game in season.played]
    dates, outcomes = (max((cell_len(row[n]) for row in rows), default=0) for n in (0, 1))
    for day, outcome, place in rows:
        columns = [text(day)], [text(outcome, "bold")], [text(place, "dim")]
        page.draw(in_columns(columns, [dates, outcomes, 0]))
    if not rows:
        page.say(season_outcome(season), "bold")


def season_csv(season: Season) -> str:
    """One row for each player, with the keys of the JSON as headings."""
    rows = (
        [row.name, *(round(getattr(row, key), 3) for key in SEASON_COLUMNS[1:])]
        for row in season.rows
    )
    return _csv([SEASON_COLUMNS, *rows])


def games_csv(season: Season) -> str:
    rows = (
        [str(game.day or game.date), ", ".join(each.name for each in game.winners), game.place]
        for game in season.played
    )
    return _csv([("date", "winners", "file"), *rows])


def _csv(rows: Iterable[Sequence[object]]) -> str:
    """A spreadsheet would run text that starts like a formula."""
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(
        [f"'{cell}" if str(cell).startswith(("=", "+", "-", "@")) else cell for cell in row]
        for row in rows
    )
    return stream.getvalue()
