"""A season's standings, as a table on the screen or as CSV."""

import csv
import io

from kdscore.messages.results import ordinal
from kdscore.messages.season import season_outcome, season_warnings
from kdscore.model.season import Season, SeasonRow
from kdscore.model.text import shortened
from kdscore.output.as_json import SEASON_COLUMNS
from kdscore.output.page import Page

_RECENT_GAMES = 8
_BARS, _PLAIN_BARS = "▁▃▅█", "_.-#"


def write_season(page: Page, season: Season) -> None:
    """The warnings come first, so that the table is on the screen at the end."""
    for warning in season_warnings(season):
        page.warn(warning)
    page.gap()
    bars = _BARS if page.console.encoding.startswith("utf") else _PLAIN_BARS
    headings = ["", "Games", "Wins", "Share", "Average", "Best", "Lately"]
    rows = [_cells(row, bars) for row in season.rows]
    # A narrow window does without the later columns.
    for shown in range(len(headings), 1, -1) if rows else ():
        if page.table(headings[:shown], [row[:shown] for row in rows]):
            if shown == len(headings):
                page.say(
                    f"Lately: the latest games, from {bars[0]} last to {bars[-1]} first.",
                    "dim",
                )
            break
    else:
        for name, games, wins, *_ in rows:
            page.say(f"{name}: {wins} of {games} won")
    page.say(season_outcome(season), "bold")


def _cells(row: SeasonRow, bars: str) -> list[str]:
    form = "".join(
        bars[-1] if game.rank == 1 else bars[3 * (game.players - game.rank) // game.players]
        for game in row.appearances[-_RECENT_GAMES:]
    )
    figures = [
        str(row.games),
        str(row.wins),
        f"{row.share:.0%}",
        f"{row.average:.1f}",
        str(row.best),
    ]
    return [f"{ordinal(row.rank):>4} {shortened(row.name, 20)}", *figures, form]


def season_csv(season: Season) -> str:
    """One row for each player, with the keys of the JSON as headings."""
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(SEASON_COLUMNS)
    for row in season.rows:
        # A spreadsheet would run a name that starts like a formula.
        name = f"'{row.name}" if row.name.startswith(("=", "+", "-", "@")) else row.name
        writer.writerow([name, *(round(getattr(row, key), 3) for key in SEASON_COLUMNS[1:])])
    return stream.getvalue()
