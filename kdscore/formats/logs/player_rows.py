"""Reads a sheet that has a row for each player of each game.

Date,Player,Score
2026-03-06,Blue,44
2026-03-06,Green,43
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from kdscore.formats.dates import read_date
from kdscore.formats.logs import headings as words
from kdscore.formats.logs.cells import (
    BLANK_CELLS,
    Row,
    SamePointsError,
    Section,
    filled_columns,
    game_in,
    has_game_titles,
    holds_points,
    is_a_games_date,
    is_most,
)
from kdscore.formats.logs.play import Log, Play, Seat
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.text import fold_case


class Layout(NamedTuple):
    """The indexes of the columns of a sheet that has a row for each player."""

    names: int  # the column of players' names
    scores: list[int]  # the columns of scores, which must agree if there are several
    numbers: list[int]  # the columns, such as Game or Round, that tell one game from the next


def layout_of(section: Section, players: Collection[str] = ()) -> Layout | None:
    """Return the columns of a section that has a row for each player, or None for another layout.

    This layout needs a column of names, one of scores, and one of dates or game numbers. None of
    `players`, the names that the user gave, may be a heading.

    >>> from kdscore.formats.logs.cells import Cells
    >>> def layout(headings, row):
    ...     rows = [Row(2, Cells.of(row.split(",")))]
    ...     return layout_of(Section(1, Cells.of(headings.split(",")), rows))
    >>> layout("Date,Round,Name,Crowns,Total", "2026-03-06,1,Blue,9,44")
    Layout(names=2, scores=[4], numbers=[1])
    >>> layout("Date,Blue,Pink,Player,Total", "2026-03-06,44,43,Blue,87") is None
    True
    """
    if not section.keys.isdisjoint(map(fold_case, players)):
        return None
    filled = filled_columns(row.cells for row in section.rows)
    headings = {index: heading for index, heading in section.headings.items() if index in filled}
    scores = [
        n for n, each in headings.items() if words.heads_scores(each) and holds_points(filled[n])
    ]
    names = [
        n
        for n, each in headings.items()
        if words.heads_names(each) and _has_names(filled[n], section)
    ]
    numbers = [index for index, each in headings.items() if words.numbers_the_games(each)]
    if not names or not scores or (section.date is None and not numbers):
        return None
    return Layout(names[0], scores, numbers)


def _has_names(cells: Sequence[str], section: Section) -> bool:
    """Return whether a column's cells look like one player's name each.

    They do not if they are scores, or if most are headings of the section or contain a comma.
    """
    are_headings = is_most(fold_case(cell) in section.keys for cell in cells)
    return (
        not holds_points(cells) and not are_headings and not is_most("," in cell for cell in cells)
    )


def read_section(
    section: Section, layout: Layout, players: Collection[str], log: Log
) -> list[Play]:
    """Return the plays of a section that has a row for each player. Dates are left as text.

    If `players` names anybody, other people's rows are left out. Players' names and counts of other
    games are added to `log`. Raise `InputError`, without a place, if the layout is in doubt.
    """
    _check_there_is_one_score(section, layout)
    wanted = set(map(fold_case, players))
    titles = next((n for n in layout.numbers if words.standard_column(section.headings[n])), None)
    has_titles = has_game_titles(row.cells.at(titles) for row in section.rows)
    plays = []
    for rows in _rows_by_game(section, layout):
        first = rows[0].cells
        title = first.at(titles)
        game = game_in(title, has_titles=has_titles)
        if title and not game:
            log.other_games[title] += 1
            continue
        seats = [_seat(row, layout) for row in rows]
        seats = [seat for seat in seats if not wanted or fold_case(seat.name) in wanted]
        date = first.at(section.date)
        is_dated = section.date is None or is_a_games_date(date)
        play = Play(rows[0].line, date, None, game, seats, [], bool(game) and is_dated)
        plays.append(play._replace(is_a_sum=_is_a_sum(rows[0], section, layout)))
        log.names.update(fold_case(seat.name) for seat in seats)
    if not wanted:
        _check_games_have_several_players(section, layout, plays)
    return plays


def _seat(row: Row, layout: Layout) -> Seat:
    """Return the name and the points in one player's row. A dash in place of points gives ""."""
    points = row.cells[layout.scores[0]]
    return Seat(row.cells[layout.names], "" if points in BLANK_CELLS else points)


def _is_a_sum(row: Row, section: Section, layout: Layout) -> bool:
    """Return whether a row has a word such as Total or Average in its date cell or name cell."""
    return any(map(words.is_a_summary, [row.cells.at(section.date), row.cells[layout.names]]))


def _rows_by_game(section: Section, layout: Layout) -> Iterator[list[Row]]:
    """Yield the rows of each game: a run with one date and game number, and no name twice.

    The rows after a game's first may leave the date and the number empty.

    >>> from kdscore.formats.logs.cells import Cells
    >>> def games(*rows):
    ...     rows = [Row(n, Cells.of(row.split(","))) for n, row in enumerate(rows, 2)]
    ...     section = Section(1, Cells.of(["Date", "Player", "Score"]), rows)
    ...     return [len(each) for each in _rows_by_game(section, Layout(1, [2], []))]
    >>> games("6 May,Blue,1", ",Pink,2"), games("6 May,Blue,1", "6 May,Blue,2", "7 May,Pink,3")
    ([2], [1, 1, 1])
    """
    run: list[Row] = []
    names: set[str] = set()
    for row in section.rows:
        name = fold_case(row.cells[layout.names])
        if not name and not row.cells[layout.scores[0]]:
            continue
        if run and (name in names or not _is_in_the_same_game(run[0], row, section, layout)):
            yield run
            run = []
            names = set()
        run.append(row)
        names.add(name)
    if run:
        yield run


def _is_in_the_same_game(first: Row, row: Row, section: Section, layout: Layout) -> bool:
    """Return whether `row` can belong to the game that starts with the row `first`.

    Its day and game number must be the same or empty, and both or neither must be rows of totals.
    """
    if _is_a_sum(first, section, layout) != _is_a_sum(row, section, layout):
        return False
    if any(row.cells[index] not in ("", first.cells[index]) for index in layout.numbers):
        return False
    date = row.cells.at(section.date)
    first_date = first.cells.at(section.date)
    if date in ("", first_date):
        return True
    day = read_date(date, day_first=True, in_local_time=True)  # the times of day may differ
    return day is not None and day == read_date(first_date, day_first=True, in_local_time=True)


def _check_there_is_one_score(section: Section, layout: Layout) -> None:
    """Raise `SamePointsError` if there are several columns of scores that differ in any row."""
    if any(len({row.cells[index] for index in layout.scores}) > 1 for row in section.rows):
        raise SamePointsError(section, layout.scores)


def _check_games_have_several_players(
    section: Section, layout: Layout, plays: Sequence[Play]
) -> None:
    """Raise `InputError` if most of the plays have only one player.

    That suggests that the rows of each game are not next to each other.
    """
    if is_most(len(play.seats) == 1 for play in plays if not play.is_a_sum):
        raise InputError(
            tr(
                "This sheet was taken to have a row for each player, with {names} and {points}. "
                "But then most games have one player. Put the rows of each game together.",
                names=section.listed([layout.names]),
                points=section.listed(layout.scores[:1]),
            )
        )
