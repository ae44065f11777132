"""Decides from headings and values what each column holds, in a sheet with a row for each game."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from kdscore.formats import limits
from kdscore.formats.logs.cells import (
    Cells,
    filled_columns,
    holds_points,
    is_an_error,
    is_most,
    pair_in,
)
from kdscore.formats.logs.headings import (
    AS_TEXT,
    NameAndPoints,
    date_column,
    may_be_a_name,
    name_and_points,
    owners_of_a_head_start,
    standard_column,
)
from kdscore.model.text import fold_case, without_accents

_FEWEST_ROWS_FOR_A_PATTERN = 3


@dataclass
class Columns:
    """What the columns of a sheet hold. Each column is given by its index."""

    own: dict[str, int] = field(default_factory=dict)  # "date", "game", "winner" and "notes"
    players: dict[int, str] = field(default_factory=dict)  # whose points each column holds
    # For a player's column of points, the column of that player's head starts.
    head_starts: dict[int, int] = field(default_factory=dict)
    ignored: list[int] = field(default_factory=list)  # all other columns that are not empty


def columns_of(headings: Cells, rows: Sequence[Cells], players: Collection[str] = ()) -> Columns:
    """Return which columns hold players' points, head starts, the date and so on.

    If `players` names anybody, only their columns count as players' points.
    """
    columns = Columns()
    wanted = set(map(fold_case, players))
    filled = filled_columns(rows)
    certain = _players_for_certain(headings, wanted)
    date = date_column(headings)
    if date is not None:
        columns.own["date"] = date
        certain.pop(date, None)
    likely = {}
    for index, heading in headings.items():
        key = standard_column(heading)
        if key and index not in certain:
            columns.own.setdefault(key, index)
        elif index != date and index not in certain and holds_points(filled.get(index, ())):
            likely[index] = heading
    if wanted:
        missing = wanted.difference(map(fold_case, certain.values()))
        others = {n: heading for n, heading in headings.items() if n not in certain}
        certain |= _named_with_their_points(others, missing)
        likely = {}
    columns.players = dict(sorted((certain | _players_among(likely, headings)).items()))
    _assign_head_start_columns(columns, headings, wanted)
    _drop_derived_columns(columns, rows, certain)
    used = {*columns.own.values(), *columns.players, *columns.head_starts.values()}
    columns.ignored = sorted(filled.keys() - used)
    return columns


def _players_for_certain(headings: Cells, wanted: set[str]) -> dict[int, str]:
    """Map column index to name for the headings that are certainly players.

    These are the headings among the case-folded names in `wanted`. If `wanted` is empty, they are
    the headings that start with an apostrophe.
    """
    names = {index: heading.removeprefix(AS_TEXT) for index, heading in headings.items()}
    if wanted:
        return {index: name for index, name in names.items() if fold_case(name) in wanted}
    return {index: name for index, name in names.items() if name != headings[index]}


def _name_and_points_headings(headings: Mapping[int, str]) -> dict[int, NameAndPoints]:
    """Map column index to the parsed heading, for just the headings such as `Blue Score`."""
    found = {index: name_and_points(heading) for index, heading in headings.items()}
    return {index: each for index, each in found.items() if each}


def _named_with_their_points(headings: Mapping[int, str], wanted: set[str]) -> dict[int, str]:
    """Map column index to name for headings such as `Blue Score` whose name is in `wanted`.

    The names in `wanted` are case-folded.
    """
    return {
        n: each.name
        for n, each in _name_and_points_headings(headings).items()
        if fold_case(each.name) in wanted
    }


def _players_among(likely: Mapping[int, str], headings: Mapping[int, str]) -> dict[int, str]:
    """Map column index to name for those of the `likely` columns that are a player's points.

    `likely` holds the headings of the columns that seem to hold points, and `headings` holds all.
    If some headings have a form such as `Blue Score`, a heading of another form is no player.

    >>> plain = {1: "Blue", 2: "Pink", 3: "Minutes"}
    >>> _players_among(plain, plain)
    {1: 'Blue', 2: 'Pink'}
    >>> shaped = {1: "Blue Score", 2: "Pink Score", 3: "Blue Net Score", 4: "Snacks"}
    >>> _players_among(shaped, shaped)
    {1: 'Blue', 2: 'Pink'}

    The result is empty if such a name also heads a column by itself. That column may hold other
    points or a name, so the layout is in doubt.

    >>> twice = {1: "Blue", 2: "Blue Points", 3: "Pink", 4: "Pink Points"}
    >>> _players_among(twice, twice)
    {}
    """
    shaped = _name_and_points_headings(likely)
    if not shaped:
        return {
            n: each for n, each in likely.items() if may_be_a_name(each) and not is_an_error(each)
        }
    keys = {fold_case(each.name) for each in shaped.values()}
    if not keys.isdisjoint(map(fold_case, headings.values())):
        return {}
    shaped = {n: each for n, each in shaped.items() if not _extends_a_name(each.name, keys)}
    shapes = Counter(each.shape for each in shaped.values())
    usual = {shape for shape, count in shapes.items() if count > 1} or set(shapes)
    return {index: each.name for index, each in shaped.items() if each.shape in usual}


def _extends_a_name(name: str, keys: set[str]) -> bool:
    """Return whether a name is one of the case-folded `keys` with more words before or after it.

    For example, `Blue Net` extends `blue`.
    """
    words = re.split(r"[\s_]+", fold_case(name))
    cuts = range(1, len(words))
    return any(" ".join(words[:cut]) in keys or " ".join(words[cut:]) in keys for cut in cuts)


def _assign_head_start_columns(columns: Columns, headings: Cells, wanted: set[str]) -> None:
    """Record in `columns` each column such as `Handicap Pink` as that player's head starts.

    Such a column is removed from the players. A heading that is among the case-folded names in
    `wanted` stays a player.
    """
    owners = {without_accents(name): index for index, name in columns.players.items()}
    for index, heading in headings.items():
        names = [name for name in owners_of_a_head_start(heading) if name in owners]
        if names and fold_case(heading) not in wanted:
            columns.head_starts[owners[names[0]]] = index
            columns.players.pop(index, None)


def _drop_derived_columns(
    columns: Columns, rows: Sequence[Cells], certain: Collection[int]
) -> None:
    """Remove from `columns.players` each column that is worked out from the other columns.

    Examples are a total, a margin, a row number and a result such as `52-47`. The columns in
    `certain` are never removed.
    """
    by_column: dict[int, list[dict[int, str]]] = {}
    for cells in rows:
        points = {index: cell for index, cell in cells.items() if index in columns.players}
        for index in points if len(points) <= 2 * limits.PLAYERS else ():
            by_column.setdefault(index, []).append(points)
    for index, own_rows in sorted(by_column.items()):
        if index in certain:
            continue
        is_a_result = is_most(_repeats_two_others(index, points) for points in own_rows)
        if is_a_result or follows_from_the_others(index, own_rows, len(rows)):
            del columns.players[index]
            for points in own_rows:
                del points[index]


def _repeats_two_others(index: int, points: Mapping[int, str]) -> bool:
    """Return whether the cell in column `index` is a result made of other cells of its row.

    `points` holds the row's cells of points, by column.

    >>> _repeats_two_others(2, {0: "47", 1: "52", 2: "52-47"}), _repeats_two_others(0, {0: "50-3"})
    (True, False)
    """
    pair = pair_in(points[index])
    return pair is not None and all(str(number) in points.values() for number in pair)


def follows_from_the_others(index: int, rows: Sequence[Mapping[int, str]], of: int) -> bool:
    """Return whether column `index` numbers the rows, or is worked out from the other columns.

    It may be their sum, their highest, the margin between their best two, or a running total of
    one. `rows` holds cells of points by column, and `of` is the number of games in the sheet. At
    least three rows, and at least half of the games, must have numbers to compare.

    >>> running = [{0: "5", 1: "9", 2: "5"}, {0: "7", 1: "1", 2: "12"}, {0: "2", 1: "8", 2: "14"}]
    >>> follows_from_the_others(2, running, 3), follows_from_the_others(1, running, 3)
    (True, False)
    """
    values = []
    others = []
    for cells in rows:
        numbers = {n: int(cell) for n, cell in cells.items() if re.fullmatch("[0-9]{1,9}", cell)}
        if index in numbers and len(numbers) > 2:
            values.append(numbers.pop(index))
            others.append(numbers)
    if len(values) < _FEWEST_ROWS_FOR_A_PATTERN or 2 * len(values) < of:
        return False
    points = [sorted(each.values()) for each in others]
    patterns = [
        list(range(1, len(values) + 1)),
        [sum(each) for each in points],
        [each[-1] for each in points],
        [each[-1] - each[-2] for each in points],
        *(list(accumulate(each.get(column, 0) for each in others)) for column in others[0]),
    ]
    return values in patterns
