"""What each column of a sheet with a row a game holds, by its heading and its values."""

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
    own_column,
    owners_of_a_head_start,
)
from kdscore.model.text import fold_case, without_accents

_FEWEST_ROWS_FOR_A_PATTERN = 3


@dataclass
class Columns:
    """By index."""

    own: dict[str, int] = field(default_factory=dict)
    players: dict[int, str] = field(default_factory=dict)
    head_starts: dict[int, int] = field(default_factory=dict)  # by the player's column
    ignored: list[int] = field(default_factory=list)


def columns_of(headings: Cells, rows: Sequence[Cells], players: Collection[str] = ()) -> Columns:
    """With `players`, just those are."""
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
        key = own_column(heading)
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
    _find_the_head_starts(columns, headings, wanted)
    _drop_what_follows_from_the_others(columns, rows, certain)
    used = {*columns.own.values(), *columns.players, *columns.head_starts.values()}
    columns.ignored = sorted(filled.keys() - used)
    return columns


def _players_for_certain(headings: Cells, wanted: set[str]) -> dict[int, str]:
    names = {index: heading.removeprefix(AS_TEXT) for index, heading in headings.items()}
    if wanted:
        return {index: name for index, name in names.items() if fold_case(name) in wanted}
    return {index: name for index, name in names.items() if name != headings[index]}


def _shaped(headings: Mapping[int, str]) -> dict[int, NameAndPoints]:
    found = {index: name_and_points(heading) for index, heading in headings.items()}
    return {index: each for index, each in found.items() if each}


def _named_with_their_points(headings: Mapping[int, str], wanted: set[str]) -> dict[int, str]:
    return {n: each.name for n, each in _shaped(headings).items() if fold_case(each.name) in wanted}


def _players_among(likely: Mapping[int, str], headings: Mapping[int, str]) -> dict[int, str]:
    """Beside `Blue Score`, a column of another shape is no player.

    >>> plain = {1: "Blue", 2: "Pink", 3: "Minutes"}
    >>> _players_among(plain, plain)
    {1: 'Blue', 2: 'Pink'}
    >>> shaped = {1: "Blue Score", 2: "Pink Score", 3: "Blue Net Score", 4: "Snacks"}
    >>> _players_among(shaped, shaped)
    {1: 'Blue', 2: 'Pink'}

    Nobody is a player where the name has a column too, which may hold other points or a name.

    >>> twice = {1: "Blue", 2: "Blue Points", 3: "Pink", 4: "Pink Points"}
    >>> _players_among(twice, twice)
    {}
    """
    shaped = _shaped(likely)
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
    words = re.split(r"[\s_]+", fold_case(name))
    cuts = range(1, len(words))
    return any(" ".join(words[:cut]) in keys or " ".join(words[cut:]) in keys for cut in cuts)


def _find_the_head_starts(columns: Columns, headings: Cells, wanted: set[str]) -> None:
    """`Pink bonus` or `Handicap Pink`, beside a column `Pink`."""
    owners = {without_accents(name): index for index, name in columns.players.items()}
    for index, heading in headings.items():
        names = [name for name in owners_of_a_head_start(heading) if name in owners]
        if names and fold_case(heading) not in wanted:
            columns.head_starts[owners[names[0]]] = index
            columns.players.pop(index, None)


def _drop_what_follows_from_the_others(
    columns: Columns, rows: Sequence[Cells], certain: Collection[int]
) -> None:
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
    """Say whether a cell gives the points of two other cells of its row, as a result does.

    >>> _repeats_two_others(2, {0: "47", 1: "52", 2: "52-47"}), _repeats_two_others(0, {0: "50-3"})
    (True, False)
    """
    pair = pair_in(points[index])
    return pair is not None and all(str(number) in points.values() for number in pair)


def follows_from_the_others(index: int, rows: Sequence[Mapping[int, str]], of: int) -> bool:
    """Whether a column counts the rows, or is the others' sum, best, margin or running total.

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
