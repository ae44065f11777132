"""Reads the rows of a sheet that was saved as text, such as CSV."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from kdscore.formats.logs.cells import Cells, Row, is_points

SEPARATORS = ",;\t|"
_MOST_LINES_A_ROW = 30


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows of a CSV text that uses this separator, each with its line number.

    A line whose quotes are faulty is simply split at each separator, so that a quote which is never
    closed does not take in the rows below it.
    """
    lines = re.split(r"\r*\n|\r", text)
    index = 0
    while index < len(lines):
        cells, length = _first_csv_row(lines[index : index + _MOST_LINES_A_ROW], separator)
        if cells is None:
            cells = [cell.strip().strip('"') for cell in lines[index].split(separator)]
            yield Row(index + 1, Cells.of(cells), lines[index].count('"') % 2 == 1)
        else:
            yield Row(index + 1, Cells.of(cells))
        index += length


def _first_csv_row(lines: list[str], separator: str) -> tuple[list[str] | None, int]:
    """Parse the first CSV row in these lines, and return its cells and how many lines it takes.

    Return (None, 1) if its quotes are faulty, or if a quoted cell runs on over a line that looks
    like another game.
    """
    with_ends = (f"{line.rstrip()}\n" for line in lines)
    reader = csv.reader(with_ends, delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        cells = next(reader, [])
        swallowed = [line.split(separator) for line in lines[1 : reader.line_num]]
        if not any(map(_looks_like_a_game, swallowed)):
            return cells, reader.line_num
    return None, 1


def _looks_like_a_game(cells: list[str]) -> bool:
    """Return whether a row has something like a date or a year, and at least two scores."""
    has_a_date = any(re.search("[0-9]{4}|[0-9][-./][0-9]+[-./][0-9]", cell) for cell in cells)
    return has_a_date and sum(is_points(cell.strip()) for cell in cells) > 1
