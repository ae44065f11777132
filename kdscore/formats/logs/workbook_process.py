"""Prints the cells of a workbook as JSON. It runs as a process of its own.

A few bytes can name a cell so far away that the library asks for gigabytes, and then aborts.
"""

import datetime
import json
import sys
from contextlib import suppress

MOST_MEMORY = 512 * 2**20
MOST_CELLS = 2_000_000


def _as_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return str(value.date())
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def main(file: str) -> None:
    from python_calamine import CalamineWorkbook

    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    with open(file, "rb") as stream:  # noqa: PTH123
        workbook = CalamineWorkbook.from_filelike(stream)
    sheets = []
    cells = 0
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > MOST_CELLS:
            sys.exit("too many cells")
        sheets.append([list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)])
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
