"""A spreadsheet with a row a game.

Date,Blue,Green,Winner
2026-03-06,44,43,Blue
"""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from kdscore.formats.dates import day_comes_first, read_date
from kdscore.formats.logs.play import Play, game_named
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.text import fold_case, quoted

LAYOUT = (
    "A log has a row a game, with a Date column and a column of points for each player. "
    "Game, Winner and Notes columns are optional."
)
_SEPARATORS = ",;\t|"
_LINES_TO_THE_HEADINGS = 20
_OWN_COLUMNS = "date", "game", "winner", "notes"
_NO_PLAYER = re.compile(
    r"|#|(play |game )?(id|no\.?|nr\.?|number|#)|round|year|players|minutes|duration"
)
_POINTS_IN_A_ROW = re.compile(rf'[{_SEPARATORS}] *"?[0-9][0-9.+]+"? *(?:[{_SEPARATORS}]|$)')
_NOBODY = "", "-", "\N{EN DASH}"

Row = tuple[int, list[str]]


def is_a_table(text: str) -> bool:
    """Whether it has a row of headings with Date, or numbers where a grid would have squares."""
    lines = text[:20_000].strip().splitlines()[:_LINES_TO_THE_HEADINGS]
    numbered = sum(bool(_POINTS_IN_A_ROW.search(line)) for line in lines)
    return 2 * numbered >= len(lines) > 1 or bool(numbered and _headings(text))


def read_sheet(text: str, file: str) -> Iterator[Play]:
    if not (found := _headings(text)):
        raise InputError(f"This table has no Date column. {LAYOUT}", SourceLocation(file))
    separator, (first, headings) = found
    keys = [*map(fold_case, headings)]
    rows = [
        (n, row)
        for n, row in _rows(text, separator, file)
        if n > first and any(row) and row != headings
    ]
    width = max([len(keys), *(len(row) for _, row in rows)])
    keys += [""] * (width - len(keys))
    rows = [(n, row + [""] * (width - len(row))) for n, row in rows]
    own = {key: keys.index(key) for key in _OWN_COLUMNS if key in keys}
    if "game" in own:  # a row without a game is kept, to be warned of
        rows = [(n, row) for n, row in rows if game_named(row[own["game"]]) or not row[own["game"]]]
    players = [
        n
        for n in range(width)
        if n not in own.values() and any(r[n] not in _NOBODY for _, r in rows)
    ]
    for column in players:
        if _NO_PLAYER.fullmatch(keys[column]) or not any(
            _is_points(row[column]) for _, row in rows
        ):
            name = quoted(headings[column]) if keys[column] else column + 1
            message = f"The column {name} is not one player's points. {LAYOUT}"
            raise InputError(message, SourceLocation(file, first))
    orders = {day_comes_first(row[own["date"]]) for _, row in rows} - {None}
    order = orders.pop() if len(orders) == 1 else None
    for number, row in rows:
        date, winner = row[own["date"]], row[own["winner"]] if "winner" in own else ""
        game = game_named(row[own["game"]]) if "game" in own else "kingdomino"
        scores = [(headings[n], row[n]) for n in players if row[n] not in _NOBODY]
        named = {fold_case(each.strip()) for each in [winner, *re.split(r"[,&/+]| and ", winner)]}
        winners = [name for name, _ in scores if fold_case(name) in named]
        is_a_game = bool(game and re.search("[0-9]", date))  # a row of totals has no date
        yield Play(
            number, date, read_date(date, day_first=order), game or "", scores, winners, is_a_game
        )


def _is_points(cell: str) -> bool:
    return bool(re.fullmatch(r"[0-9][0-9+= ]*([.,]0+)?", cell))


def _headings(text: str) -> tuple[str, Row] | None:
    """The separator and the row that have a Date column and another."""
    for separator in _SEPARATORS:
        for number, row in islice(_rows(text[:20_000], separator), _LINES_TO_THE_HEADINGS):
            filled = [fold_case(cell) for cell in row if cell]
            if "date" in filled and len(filled) > 2:
                return separator, (number, row)
    return None


def _rows(text: str, separator: str, file: str | None = None) -> Iterator[Row]:
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from ((reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader)
    except csv.Error:
        message = f"This row cannot be read. Look for a quote that is not closed. {LAYOUT}"
        raise InputError(message, SourceLocation(file, reader.line_num)) from None
