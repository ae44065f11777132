"""Reads a spreadsheet of games: finds its headings, and the layout of each section."""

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
# A date, and later points at the end of a cell. The minutes of a chat's time are not points.
_A_DATED_GAME = re.compile(rf'"?{_DATE}.*(?<![0-9]:)\b[0-9]{{2,}}"? *(?:[{SEPARATORS}]|$)')
_ONLY_NUMBERS = re.compile(rf"[0-9]+(?:[{SEPARATORS}] *[0-9]+)+")
_WORDS = rf'[ "]*[^\W\d_]{{2}}[^{SEPARATORS}\r\n]*'
_ONLY_WORDS = re.compile(rf"{_WORDS}(?:[{SEPARATORS}]+{_WORDS})+")


def is_a_table(text: str) -> bool:
    """Return whether a text looks like a table of games, rather than the grids of one game.

    It does if its first lines are mostly scores or dated games, or have a heading for dates.
    """
    lines = [line[:20_000] for line in text.strip().splitlines()[:_LINES_TO_THE_HEADINGS]]
    return (
        _is_only_scores(lines, text)
        or _half_have_points(lines)
        or is_most(map(_A_DATED_GAME.match, lines))
        or _is_numbers_below_headings(lines, text)
        or any(has_date_heading(rows_of(text, each)) for each in SEPARATORS)
    )


def _is_only_scores(first_lines: Sequence[str], text: str) -> bool:
    """Return whether a text's first lines are only numbers with separators between them.

    The text must also have two digits in a row somewhere, as a score usually does.
    """
    return all(map(_ONLY_NUMBERS.fullmatch, first_lines)) and bool(re.search("[0-9]{2}", text))


def _half_have_points(lines: Sequence[str]) -> bool:
    """Return whether there are several lines, and at least half have a score after a separator.

    A single digit does not count as a score here.
    """
    with_points = [line for line in lines if _POINTS_IN_A_ROW.search(line)]
    return len(lines) > 1 and 2 * len(with_points) >= len(lines)


def _is_numbers_below_headings(first_lines: Sequence[str], text: str) -> bool:
    """Return whether a text has headings, and at least half of its first lines are only numbers."""
    only_numbers = [line for line in first_lines if _ONLY_NUMBERS.fullmatch(line)]
    if 2 * len(only_numbers) < len(first_lines):
        return False
    return any(undated_headings(rows_of(text, each)) for each in SEPARATORS)


def read_cleared_sheet(text: str, file: str) -> Log | None:
    """Return a log without plays if a .csv or .tsv file has only a row of headings, else None.

    Raise `InputError` if such a file is empty.
    """
    if not file.casefold().endswith((".csv", ".tsv")):
        return None
    content = text.strip(SEPARATORS + " \r\n")
    if not content:
        raise InputError(f"{tr('This sheet is empty.')} {LAYOUT}", SourceLocation(file))
    return with_warnings(Log(), ()) if _ONLY_WORDS.fullmatch(content) else None


def read_sheet(text: str, request: Request) -> Log:
    """Return the log in the text of a sheet, whose separator is found by trying each kind.

    A sheet without a column of dates is read only if the user named its file. Raise `InputError` if
    no headings are found, or if the layout is in doubt.
    """
    found = [each for each in SEPARATORS if has_date_heading(rows_of(text, each))]
    if not found and request.is_named:
        found = [each for each in SEPARATORS if undated_headings(rows_of(text, each))]
    if not found:
        readings = [rows_of(text, each) for each in SEPARATORS]
        raise no_headings_error(readings, "This table has no Date column.", request.file)
    return with_warnings(read_rows(list(rows_of(text, found[0])), request), request.players)


def no_headings_error(tables: Iterable[Iterable[Row]], reason: str, file: str) -> InputError:
    """Return the error for a file in which no usable row of headings was found.

    `tables` holds the file's worksheets, or its rows as read with each separator. If any starts
    with a game, the error says that headings are missing. Otherwise it gives `reason`.
    """
    if any(map(_starts_with_a_game, tables)):
        reason = tr("This sheet has no headings. Put a row of them above the games.")
    return InputError(f"{reason} {LAYOUT}", SourceLocation(file))


def _starts_with_a_game(rows: Iterable[Row]) -> bool:
    """Return whether the first row with several cells starts with a date or is mostly scores.

    >>> [_starts_with_a_game([Row(1, Cells.of(row))]) for row in (["52", "47"], ["Blue", "Pink"])]
    [True, False]
    """
    several = (row.cells for row in islice(rows, _LINES_TO_THE_HEADINGS) if len(row.cells) > 1)
    cells = list(next(several, Cells()).values())
    if cells and re.match(_DATE, cells[0]):
        return True
    return is_most(map(is_points, cells))


def has_date_heading(rows: Iterable[Row]) -> bool:
    """Return whether one of the first 20 rows is a row of headings with a heading for dates."""
    return any(_is_a_heading_row(row.cells) for row in islice(rows, _LINES_TO_THE_HEADINGS))


def _is_a_heading_row(cells: Cells) -> bool:
    """Return whether a row is headings: three or more cells, one of which is Date or the like.

    A row with two or more scores is not headings.

    >>> _is_a_heading_row(Cells.of(["Date", "Blue", "Pink"]))
    True
    >>> _is_a_heading_row(Cells.of(["Day", "4", "5"]))
    False
    """
    is_a_game = sum(map(is_points, cells.values())) > 1
    return len(cells) > 2 and not is_a_game and date_column(cells) is not None


def undated_headings(rows: Iterable[Row]) -> Row | None:
    """Return the row of headings just above the first row of scores, or None if there is none.

    This finds the headings of a sheet that has no column of dates.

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
    """Return the log in the rows of one sheet, reading each section in its own layout.

    The caller must have found headings in the rows, with `has_date_heading` or `undated_headings`.
    Raise `InputError` if a section's layout is in doubt.
    """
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
    """Return the plays with `day` set from the text of each date, and "no date" made empty.

    One date such as 13/03/2026 settles the order of day and month for all, unless another date
    shows the opposite order.
    """
    orders = {day_comes_first(play.date) for play in plays} - {None}
    day_first = orders.pop() if len(orders) == 1 else None
    dated = []
    for play in plays:
        date = "" if fold_case(play.date) == NO_DATE else play.date
        day = read_date(date, day_first=day_first, in_local_time=True)
        dated.append(play._replace(date=date, day=day))
    return dated


def with_warnings(log: Log, players: Collection[str]) -> Log:
    """Add to a log the warnings that need the whole file to have been read, and return the log.

    They are about names in `players` that the log lacks, misspelt titles, and a log with no games.
    Repeated warnings are removed.
    """
    missing = [name for name in players if fold_case(name) not in log.names]
    log.flaws += [(Flaw.NO_SUCH_COLUMN, name) for name in missing]
    log.flaws += [(Flaw.MISSPELT_GAME, title) for title in log.other_games if _is_misspelt(title)]
    if not log.plays and not log.other_games:
        log.flaws.append((Flaw.NO_ROWS, ""))
    log.flaws = list(dict.fromkeys(log.flaws))
    return log


def _sections(rows: Sequence[Row]) -> list[Section]:
    """Split a sheet's rows into sections, each starting at a row of headings.

    Empty rows, rows above the first headings, and sections without rows are left out.
    """
    sections: list[Section] = []
    first = None if has_date_heading(rows) else undated_headings(rows)
    for row in rows:
        if row is first or _is_a_heading_row(row.cells):
            sections.append(Section(row.line, row.cells))
        elif sections and (renamed := _headings_with_new_names(sections[-1], row.cells)):
            sections.append(Section(row.line, renamed))
        elif sections and row.cells:
            sections[-1].rows.append(row)
    return [each for each in sections if each.rows]


def _headings_with_new_names(section: Section, cells: Cells) -> Cells | None:
    """Return a section's headings updated from a row that gives its columns new players' names.

    Return None unless the row has no game's date, no scores, and two or more names, of which at
    least one is a heading already.

    >>> section = Section(1, Cells.of(["Date", "Blue", "Pink"]))
    >>> _headings_with_new_names(section, Cells.of(["May", "Pink", "Green"]))
    {0: 'Date', 1: 'Pink', 2: 'Green'}
    >>> _headings_with_new_names(section, Cells.of(["May"])) is None
    True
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
    """Return whether a title looks like a misspelling of Kingdomino or Queendomino.

    >>> _is_misspelt("Kingdomnio"), _is_misspelt("Kingdomino Duel")
    (True, False)
    """
    is_another_game = fold_case(title).replace(" ", "").startswith("kingdomino")
    return not is_another_game and bool(nearest(title, ["kingdomino", "queendomino"], 0.8))
