"""A season's standings, as a table on the screen or as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from kdscore.formats.logs.cells import NO_DATE, Cells
from kdscore.formats.logs.columns import columns_of
from kdscore.formats.logs.game_rows import OUR_HEADINGS
from kdscore.formats.logs.headings import AS_TEXT, name_and_points
from kdscore.formats.logs.play import TITLES
from kdscore.language import tr
from kdscore.messages.season import (
    game_date,
    game_scores,
    season_outcome,
    season_record,
    warnings_by_kind,
)
from kdscore.messages.terms import decimal, labelled, ordinal, points
from kdscore.model.season import Season, SeasonRow
from kdscore.model.text import fold_case, shortened
from kdscore.output.as_json import SEASON_COLUMNS
from kdscore.output.page import Page, in_columns, text

_RECENT_GAMES = 8
_FORMULA = "=", "+", "-", "@"
_BARS = "▁▃▅█"
_PLAIN_BARS = "_.-#"


def write_season(page: Page, season: Season) -> None:
    """Write a season's standings, who leads, and any warnings."""
    if season.rows:
        _write_standings(page, season)
    page.say(season_outcome(season), "bold")
    write_warnings(page, season)


def _write_standings(page: Page, season: Season) -> None:
    """Write the table of a season's standings.

    A narrow window leaves out the later columns, and a very narrow window gets a line a player.
    """
    bars = _BARS if page.console.encoding.startswith("utf") else _PLAIN_BARS
    headings = ["", tr("Games"), tr("Wins"), tr("Share"), tr("Average"), tr("Best"), tr("Lately")]
    rows = [_standings_row(row, bars) for row in season.rows]
    if season.order == "total":  # the total comes first, so that no narrow window drops it
        headings.insert(1, tr("Total"))
        for cells, row in zip(rows, season.rows, strict=True):
            cells.insert(1, str(row.total))
    if page.table(headings, rows):
        key = tr(
            "Lately: the latest games, from {last} last to {first} first.",
            last=bars[0],
            first=bars[-1],
        )
        page.say(key, "dim")
        return
    for shown in range(len(headings) - 1, 1, -1):
        if page.table(headings[:shown], [row[:shown] for row in rows]):
            return
    for row in season.rows:
        figure = points(row.total) if season.order == "total" else season_record(row)
        page.say(labelled(f"{ordinal(row.rank)} {row.name}", figure))


def write_warnings(page: Page, season: Season) -> None:
    for number, warning in enumerate(warnings_by_kind(season)):
        if not number:
            page.gap()
        page.warn(warning)


def _standings_row(row: SeasonRow, bars: str) -> list[str]:
    """Return a player's row of the standings table, which ends in a bar for each recent game.

    `bars` are the four characters to draw with, from last place to first.
    """
    form = ""
    for game in row.appearances[-_RECENT_GAMES:]:
        beaten = game.players - game.rank
        height = 3 if game.rank == 1 else 3 * beaten // game.players
        form += bars[height]
    figures = [
        str(row.games),
        str(row.wins),
        tr("{percent}%", percent=f"{100 * row.share:.0f}"),
        decimal(row.average),
        str(row.best),
    ]
    return [f"{ordinal(row.rank):>4} {shortened(row.name, 20)}", *figures, form]


def write_games(page: Page, season: Season) -> None:
    """Write a line for each game of a season, with its date, scores and file, then any warnings.

    The lines are not wrapped, so that a path can be copied.
    """
    rows = [(game_date(game), game_scores(game), game.place) for game in season.played]
    dates = max((cell_len(day) for day, _, _ in rows), default=0)
    outcomes = max((cell_len(outcome) for _, outcome, _ in rows), default=0)
    for day, outcome, place in rows:
        columns = [text(day)], [text(outcome, "bold")], [text(place, "dim")]
        page.draw(in_columns(columns, [dates, outcomes, 0]))
    if not rows:
        page.say(season_outcome(season), "bold")
    write_warnings(page, season)


def season_csv(season: Season) -> str:
    """Return the standings as CSV, with a row for each player and the JSON's keys as headings."""
    rows = (
        [row.name, *(round(getattr(row, key), 3) for key in SEASON_COLUMNS[1:])]
        for row in season.rows
    )
    return _csv([SEASON_COLUMNS, *rows])


def games_csv(season: Season) -> str:
    """Return a season's games as CSV, with the date, the winners and the file of each."""
    rows = (
        [str(game.day or game.date), ", ".join(each.name for each in game.winners), game.place]
        for game in season.played
    )
    return _csv([("date", "winners", "file"), *rows])


def season_as_a_log(season: Season) -> str:
    """Return the games that count as a CSV sheet of scores, which reads back as the same season."""
    names = {fold_case(row.name): row.name for row in season.rows}
    rows = []
    for game in season.counted:
        scores = {fold_case(each.name): str(each.points) for each in game.appearances}
        winners = _as_text(" & ".join(names[fold_case(each.name)] for each in game.winners))
        cells = [scores.get(key, "") for key in names]
        rows.append([str(game.day or NO_DATE), TITLES[game.game], winners, *cells])
    headings = [*OUR_HEADINGS, *map(_as_a_heading, names.values())]
    players = set(range(len(OUR_HEADINGS), len(headings)))
    cells_of_games = list(map(Cells.of, rows))
    # A name that our own reader would take for no player is marked as text.
    while mistaken := players.difference(columns_of(Cells.of(headings), cells_of_games).players):
        for index in mistaken:
            headings[index] = AS_TEXT + headings[index]
    return _csv([headings, *rows])


def _as_a_heading(name: str) -> str:
    """Return a player's name as a column heading, marked as text if it could be misread.

    A name such as Blue Score would otherwise be read as the score column of a player called Blue.
    """
    return AS_TEXT + name if name_and_points(name) else _as_text(name)


def _as_text(name: str) -> str:
    """Return the name, marked as text if a spreadsheet might otherwise change it.

    A spreadsheet would run a formula, and turn `007` or `May 4` into something else.
    """
    may_change = re.search(r"(?i)^['=+\-@(.$]|[0-9]|^(true|false)$|\s\s|[^\S ]", name)
    return AS_TEXT + name if may_change else name


def _csv(rows: Iterable[Sequence[object]]) -> str:
    """Return the rows as CSV, with an apostrophe before any cell that starts like a formula.

    A spreadsheet would otherwise run such a cell.
    """
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    for row in rows:
        writer.writerow(f"'{cell}" if str(cell).startswith(_FORMULA) else cell for cell in row)
    return stream.getvalue()
