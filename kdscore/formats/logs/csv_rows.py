"""The rows of a sheet that was saved as text. A quote that is never closed swallows none."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from kdscore.formats.logs.cells import Cells, Row, is_points

SEPARATORS = ",;\t|"
_MOST_LINES_A_ROW = 30


def rows_of(text: str, separator: str) -> Iterator[Row]:
    lines = re.split(r"\r*\n|\r", text)
    index = 0
    while index < len(lines):
        cells, length = _quoted_row(lines[index : index + _MOST_LINES_A_ROW], separator)
        if cells is None:
            cells = [cell.strip().strip('"') for cell in lines[index].split(separator)]
            yield Row(index + 1, Cells.of(cells), lines[index].count('"') % 2 == 1)
        else:
            yield Row(index + 1, Cells.of(cells))
        index += length


def _quoted_row(lines: list[str], separator: str) -> tuple[list[str] | None, int]:
    """The first row, and how many lines it takes. A note may go on, but not over other games."""
    with_ends = (f"{line.rstrip()}\n" for line in lines)
    reader = csv.reader(with_ends, delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        cells = next(reader, [])
        swallowed = [line.split(separator) for line in lines[1 : reader.line_num]]
        if not any(map(_looks_like_a_game, swallowed)):
            return cells, reader.line_num
    return None, 1


def _looks_like_a_game(cells: list[str]) -> bool:
    has_a_date = any(re.search("[0-9]{4}|[0-9][-./][0-9]+[-./][0-9]", cell) for cell in cells)
    return has_a_date and sum(is_points(cell.strip()) for cell in cells) > 1
