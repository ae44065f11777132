"""A spreadsheet with a row a game.

Date,Blue,Green,Winner
2026-03-06,44,43,Blue
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from kdscore.formats.dates import day_comes_first, read_date
from kdscore.formats.logs.columns import (
    AS_TEXT,
    NOBODY,
    Columns,
    columns_of,
    date_column,
    is_a_summary,
    is_points,
)
from kdscore.formats.logs.csv_rows import SEPARATORS, Row, rows_of
from kdscore.formats.logs.play import LOGS_THAT_ARE_READ, Log, Play, Seat, game_named
from kdscore.model.errors import InputError, SourceLocation, nearest
from kdscore.model.season import Flaw
from kdscore.model.text import fold_case, quoted

LAYOUT = (
    "A sheet has a Date column and a column of points for each player. "
    f"Game, Winner and Notes columns are optional. {LOGS_THAT_ARE_READ}"
)
NO_DATE = "no date"  # in the Date column: a game all the same
_LINES_TO_THE_HEADINGS = 20
_POINTS_IN_A_ROW = re.compile(rf'[{SEPARATORS}] *"?[0-9][0-9.+]+"? *(?:[{SEPARATORS}]|$)')
_A_YEAR_OR_A_MONTH = re.compile(r"\D*(?:[0-9]{1,2}[-./]|[QqTt][1-4] )?[0-9]{4}(?:-[0-9]{1,2})?\D*")
_A_GAMES_NUMBER = re.compile(r"(?i)(?:game|partie|spiel|partida)?\W*[0-9]+\W*")
_BETWEEN_NAMES = r" *(?:[,;&/+]| (?:and|et|und|y) ) *"


class _Section(NamedTuple):
    """A row of headings, and the rows up to the next."""

    line: int
    headings: list[str]
    rows: list[Row]


def is_a_table(text: str) -> bool:
    """Whether it has a row of headings with Date, or numbers where a grid would have squares."""
    lines = text[:20_000].strip().splitlines()[:_LINES_TO_THE_HEADINGS]
    numbered = sum(bool(_POINTS_IN_A_ROW.search(line)) for line in lines)
    has_digits = any(re.search(rf"[{SEPARATORS}] *[0-9]", line) for line in lines)
    is_mostly_numbers = len(lines) > 1 and 2 * numbered >= len(lines)
    return is_mostly_numbers or (has_digits and _separator(text) is not None)


def read_sheet(text: str, file: str, players: Collection[str] = ()) -> Log:
    separator = _separator(text)
    if not separator:
        raise InputError(f"This table has no Date column. {LAYOUT}", SourceLocation(file))
    return read_rows(rows_of(text, separator), file, players)


def has_headings(rows: Iterable[Row]) -> bool:
    return any(_is_headings(_tidy(row.cells)) for row in islice(rows, _LINES_TO_THE_HEADINGS))


def read_rows(rows: Iterable[Row], file: str, players: Collection[str] = ()) -> Log:
    log = Log()
    sections = _sections(rows)
    found: set[str] = set()
    dates = (row.cells[date_column(each.headings) or 0] for each in sections for row in each.rows)
    orders = set(map(day_comes_first, dates)) - {None}
    day_first = orders.pop() if len(orders) == 1 else None
    for section in sections:
        columns = _columns(section, players, log, file)
        found.update(map(fold_case, columns.players.values()))
        log.plays += _plays(section, columns, day_first, log)
        log.flaws += [(Flaw.OPEN_QUOTE, str(r.line)) for r in section.rows if r.has_an_open_quote]
    log.flaws += [(Flaw.NO_SUCH_COLUMN, name) for name in players if fold_case(name) not in found]
    log.flaws += [(Flaw.MISSPELT_GAME, title) for title in log.other_games if _is_misspelt(title)]
    log.flaws = list(dict.fromkeys(log.flaws))
    return log


def _separator(text: str) -> str | None:
    return next((each for each in SEPARATORS if has_headings(rows_of(text[:20_000], each))), None)


def _tidy(cells: Sequence[str]) -> list[str]:
    return [each.strip() if each.startswith(AS_TEXT) else " ".join(each.split()) for each in cells]


def _is_headings(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    is_a_game = sum(map(is_points, filled)) > 1
    return len(filled) > 2 and not is_a_game and date_column(cells) is not None


def _sections(rows: Iterable[Row]) -> list[_Section]:
    """Each row is made as long as its headings."""
    sections: list[_Section] = []
    for row in rows:
        cells = _tidy(row.cells)
        if _is_headings(cells):
            sections.append(_Section(row.line, cells, []))
        elif sections and (renamed := _renamed(sections[-1].headings, cells)):
            sections.append(_Section(row.line, renamed, []))
        elif sections and any(cells):
            sections[-1].rows.append(row._replace(cells=cells))
    for section in sections:
        lines = [section.headings, *(row.cells for row in section.rows)]
        width = max(map(len, lines))
        for cells in lines:
            cells += [""] * (width - len(cells))
    return [each for each in sections if each.rows]


def _renamed(headings: Sequence[str], cells: Sequence[str]) -> list[str] | None:
    """The headings after a row that only gives the players' columns anew."""
    date = date_column(headings) or 0
    names = [fold_case(cell) for index, cell in enumerate(cells) if cell and index != date]
    has_a_day = date < len(cells) and _is_a_games_date(cells[date])
    if len(names) < 2 or any(map(is_points, names)) or has_a_day:
        return None
    if set(names).isdisjoint(map(fold_case, headings)):
        return None
    pairs = enumerate(zip_longest(headings, cells, fillvalue=""))
    return [old if index == date or not new else new for index, (old, new) in pairs]


def _is_a_games_date(text: str) -> bool:
    """`6 March` and `04/12/2026` are, and `March 2026` and `Total 2026` are not."""
    is_a_label = is_a_summary(text) or _A_YEAR_OR_A_MONTH.fullmatch(text)
    return fold_case(text) == NO_DATE or bool(re.search("[0-9]", text) and not is_a_label)


def _columns(section: _Section, players: Collection[str], log: Log, file: str) -> Columns:
    headings = section.headings
    date = date_column(headings) or 0
    games = [row.cells for row in section.rows if _is_a_games_date(row.cells[date])]
    columns = columns_of(headings, games, players)
    if players:  # whoever names the players needs no word on the other columns
        return columns
    names = [quoted(headings[n]) if headings[n] else str(n + 1) for n in sorted(columns.ignored)]
    lacks_players = not columns.players or (len(columns.players) == 1 and names)
    if games and lacks_players:
        message = f"The column {names[0]} is not one player's points. " if names else ""
        raise InputError(message + LAYOUT, SourceLocation(file, section.line))
    if names:
        log.flaws.append((Flaw.NOT_PLAYERS, ", ".join(names)))
    if columns.head_starts:
        names = [quoted(headings[index]) for index in columns.head_starts.values()]
        log.flaws.append((Flaw.HEAD_STARTS, ", ".join(names)))
    return columns


def _plays(section: _Section, columns: Columns, day_first: bool | None, log: Log) -> Iterator[Play]:
    def own(row: Row, key: str) -> str:
        return row.cells[columns.own[key]] if key in columns.own else ""

    titles = {own(row, "game") for row in section.rows if _is_a_games_date(own(row, "date"))}
    names_games = any(title and not _A_GAMES_NUMBER.fullmatch(title) for title in titles)
    for row in section.rows:
        date = own(row, "date")
        title = own(row, "game")
        game = game_named(title) if names_games else "kingdomino"
        seats = list(_seats(row.cells, columns))
        is_a_game = _is_a_games_date(date)
        if not game and title and is_a_game:
            log.other_games[title] += 1
        elif is_a_game or sum(map(is_points, row.cells)) > 1:  # which a subheading has not
            winners = _winners(own(row, "winner").removeprefix(AS_TEXT), seats)
            date = "" if fold_case(date) == NO_DATE else date
            day = read_date(date, day_first=day_first)
            is_complete = bool(game) and is_a_game
            notes = own(row, "notes")
            yield Play(row.line, date, day, game or "", seats, winners, is_complete, notes)


def _seats(cells: Sequence[str], columns: Columns) -> Iterator[Seat]:
    for index, name in columns.players.items():
        head_start = cells[columns.head_starts[index]] if index in columns.head_starts else ""
        if cells[index] not in NOBODY:
            yield Seat(name, cells[index], "" if head_start in NOBODY else head_start)


def _winners(cell: str, seats: Sequence[Seat]) -> list[str]:
    """The players that a cell names, whose names may have an &. A stranger is kept."""
    names = {fold_case(seat.name): seat.name for seat in seats}
    says_nobody = cell in NOBODY or re.fullmatch("(?i)tie|draw|égalité|unentschieden|empate", cell)
    if says_nobody and fold_case(cell) not in names:
        return []
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    one_name = re.compile(rf"({any_name})(?:{_BETWEEN_NAMES}|$)")
    winners = []
    rest = fold_case(cell)
    while rest and names and (found := one_name.match(rest)):
        winners.append(names[found[1]])
        rest = rest[found.end() :]
    return re.split(_BETWEEN_NAMES, cell) if rest else winners


def _is_misspelt(title: str) -> bool:
    is_another_game = fold_case(title).replace(" ", "").startswith("kingdomino")
    return not is_another_game and bool(nearest(title, ["kingdomino", "queendomino"], 0.8))
