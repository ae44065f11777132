"""A spreadsheet of games: where its headings are, and which layout each part has."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise

from kdscore.formats.dates import day_comes_first, read_date
from kdscore.formats.logs import game_rows, player_rows
from kdscore.formats.logs.cells import (
    NO_DATE,
    Cells,
    Row,
    Section,
    is_a_games_date,
    is_most,
    is_points,
)
from kdscore.formats.logs.csv_rows import SEPARATORS, rows_of
from kdscore.formats.logs.headings import date_column
from kdscore.formats.logs.play import LAYOUT, Log, Play, Request
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation, nearest
from kdscore.model.season import Flaw
from kdscore.model.text import fold_case

_LINES_TO_THE_HEADINGS = 20
_POINTS_IN_A_ROW = re.compile(rf'[{SEPARATORS}] *"?[0-9][0-9.+]+"? *(?:[{SEPARATORS}]|$)')
_DATE = "[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}"
# Points end a cell, and are not the minutes of a chat's time.
_A_DATED_GAME = re.compile(rf'"?{_DATE}.*(?<![0-9]:)\b[0-9]{{2,}}"? *(?:[{SEPARATORS}]|$)')
_ONLY_NUMBERS = re.compile(rf"[0-9]+(?:[{SEPARATORS}] *[0-9]+)+")
_WORDS = rf'[ "]*[^\W\d_]{{2}}[^{SEPARATORS}\r\n]*'
_ONLY_WORDS = re.compile(rf"{_WORDS}(?:[{SEPARATORS}]+{_WORDS})+")


def is_a_table(text: str) -> bool:
    """Whether it has headings with Date, or dates or numbers where a grid would have squares."""
    lines = [line[:20_000] for line in text.strip().splitlines()[:_LINES_TO_THE_HEADINGS]]
    bare = [line for line in lines if _ONLY_NUMBERS.fullmatch(line)]
    if bare == lines and re.search("[0-9]{2}", text):
        return True
    dated = sum(bool(_A_DATED_GAME.match(line)) for line in lines)
    numbered = sum(bool(_POINTS_IN_A_ROW.search(line)) for line in lines)
    is_mostly_numbers = len(lines) > 1 and 2 * numbered >= len(lines)
    if is_mostly_numbers or 2 * dated > len(lines):
        return True
    if 2 * len(bare) >= len(lines) and any(
        undated_headings(rows_of(text, each)) for each in SEPARATORS
    ):
        return True
    return any(has_dates(rows_of(text, each)) for each in SEPARATORS)


def read_cleared_sheet(text: str, file: str) -> Log | None:
    """Return a log without plays if a CSV file is one row of words. An empty one is an error."""
    if not file.casefold().endswith((".csv", ".tsv")):
        return None
    content = text.strip(SEPARATORS + " \r\n")
    if not content:
        raise InputError(f"{tr('This sheet is empty.')} {LAYOUT}", SourceLocation(file))
    return with_warnings(Log(), ()) if _ONLY_WORDS.fullmatch(content) else None


def read_sheet(text: str, request: Request) -> Log:
    found = [each for each in SEPARATORS if has_dates(rows_of(text, each))]
    if not found and request.is_named:
        found = [each for each in SEPARATORS if undated_headings(rows_of(text, each))]
    if not found:
        readings = [rows_of(text, each) for each in SEPARATORS]
        raise refusal(readings, "This table has no Date column.", request.file)
    return with_warnings(read_rows(list(rows_of(text, found[0])), request), request.players)


def refusal(tables: Iterable[Iterable[Row]], reason: str, file: str) -> InputError:
    """Make the error for a file without a layout. Missing headings are the better reason."""
    if any(map(_starts_with_a_game, tables)):
        reason = tr("This sheet has no headings. Put a row of them above the games.")
    return InputError(f"{reason} {LAYOUT}", SourceLocation(file))


def _starts_with_a_game(rows: Iterable[Row]) -> bool:
    """Say whether the first row of several cells holds points or a date.

    >>> [_starts_with_a_game([Row(1, Cells.of(row))]) for row in (["52", "47"], ["Blue", "Pink"])]
    [True, False]
    """
    several = (row.cells for row in islice(rows, _LINES_TO_THE_HEADINGS) if len(row.cells) > 1)
    cells = list(next(several, Cells()).values())
    if cells and re.match(_DATE, cells[0]):
        return True
    return is_most(map(is_points, cells))


def has_dates(rows: Iterable[Row]) -> bool:
    return any(_is_headings(row.cells) for row in islice(rows, _LINES_TO_THE_HEADINGS))


def _is_headings(cells: Cells) -> bool:
    """
    >>> _is_headings(Cells.of(["Date", "Blue", "Pink"])), _is_headings(Cells.of(["Day", "4", "5"]))
    (True, False)
    """
    is_a_game = sum(map(is_points, cells.values())) > 1
    return len(cells) > 2 and not is_a_game and date_column(cells) is not None


def undated_headings(rows: Iterable[Row]) -> Row | None:
    """The row of words just above the first row of points.

    >>> def line(*rows):
    ...     found = undated_headings(Row(n, Cells.of(r.split(","))) for n, r in enumerate(rows, 1))
    ...     return found and found.line
    >>> line("Our games", "Blue,Pink", "52,47"), line("Our games", "52,47")
    (2, None)
    """
    filled = (row for row in islice(rows, _LINES_TO_THE_HEADINGS) if row.cells)
    for above, row in pairwise(filled):
        if any(map(is_points, above.cells.values())):
            return None
        if len(above.cells) > 1 and sum(map(is_points, row.cells.values())) > 1:
            return above
    return None


def read_rows(rows: Sequence[Row], request: Request) -> Log:
    """They must have `has_dates` or `undated_headings`."""
    log = Log()
    for section in _sections(rows):
        layout = player_rows.layout_of(section, request.players)
        try:
            if layout:
                log.plays += player_rows.read_section(section, layout, request.players, log)
            else:
                log.plays += game_rows.read_section(section, request.players, log)
        except InputError as error:
            raise InputError(error.message, SourceLocation(request.file, section.line)) from None
        log.flaws += [(Flaw.OPEN_QUOTE, str(r.line)) for r in section.rows if r.has_an_open_quote]
    log.plays = _with_days(log.plays)
    return log


def _with_days(plays: Sequence[Play]) -> list[Play]:
    """One date such as 13/03/2026 settles the order of day and month for all."""
    orders = {day_comes_first(play.date) for play in plays} - {None}
    day_first = orders.pop() if len(orders) == 1 else None
    dated = []
    for play in plays:
        date = "" if fold_case(play.date) == NO_DATE else play.date
        day = read_date(date, day_first=day_first, in_local_time=True)
        dated.append(play._replace(date=date, day=day))
    return dated


def with_warnings(log: Log, players: Collection[str]) -> Log:
    """Those that are known only when all of a file has been read."""
    missing = [name for name in players if fold_case(name) not in log.names]
    log.flaws += [(Flaw.NO_SUCH_COLUMN, name) for name in missing]
    log.flaws += [(Flaw.MISSPELT_GAME, title) for title in log.other_games if _is_misspelt(title)]
    if not log.plays and not log.other_games:
        log.flaws.append((Flaw.NO_ROWS, ""))
    log.flaws = list(dict.fromkeys(log.flaws))
    return log


def _sections(rows: Sequence[Row]) -> list[Section]:
    sections: list[Section] = []
    first = None if has_dates(rows) else undated_headings(rows)
    for row in rows:
        if row is first or _is_headings(row.cells):
            sections.append(Section(row.line, row.cells))
        elif sections and (renamed := _renamed(sections[-1], row.cells)):
            sections.append(Section(row.line, renamed))
        elif sections and row.cells:
            sections[-1].rows.append(row)
    return [each for each in sections if each.rows]


def _renamed(section: Section, cells: Cells) -> Cells | None:
    """The headings after a row that only gives the players' columns anew.

    >>> section = Section(1, Cells.of(["Date", "Blue", "Pink"]))
    >>> _renamed(section, Cells.of(["May", "Pink", "Green"])), _renamed(section, Cells.of(["May"]))
    ({0: 'Date', 1: 'Pink', 2: 'Green'}, None)
    """
    names = {index: cell for index, cell in cells.items() if index != section.date}
    if len(names) < 2 or any(map(is_points, names.values())):
        return None
    if is_a_games_date(cells.at(section.date)):
        return None
    if section.keys.isdisjoint(map(fold_case, names.values())):
        return None
    return Cells(sorted((section.headings | names).items()))


def _is_misspelt(title: str) -> bool:
    """
    >>> _is_misspelt("Kingdomnio"), _is_misspelt("Kingdomino Duel")
    (True, False)
    """
    is_another_game = fold_case(title).replace(" ", "").startswith("kingdomino")
    return not is_another_game and bool(nearest(title, ["kingdomino", "queendomino"], 0.8))
