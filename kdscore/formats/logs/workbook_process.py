"""Prints the cells of a workbook as JSON. It runs as a process of its own.

A few bytes can name a cell so far away that the library asks for gigabytes, and then aborts.
"""

import datetime
import json
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

MOST_MEMORY = 512 * 2**20
MOST_CELLS = 2_000_000

Worksheets = dict[str, list[list[str]] | None]
Error = tuple[str, int, int, str]  # its worksheet, row, column and text

_NO_VALUE = "#FORMULA!"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def _as_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return str(value.date())
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _values(file: str) -> Worksheets:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with open(file, "rb") as stream:  # noqa: PTH123
        workbook = CalamineWorkbook.from_filelike(stream)
    sheets: Worksheets = {}
    cells = 0
    for each in workbook.sheets_metadata:
        if each.typ != SheetTypeEnum.WorkSheet:
            continue
        if each.visible != SheetVisibleEnum.Visible:
            sheets[each.name] = None
            continue
        sheet = workbook.get_sheet_by_name(each.name)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > MOST_CELLS:
            sys.exit("too many cells")
        if rows := sheet.to_python(skip_empty_area=False):
            sheets[each.name] = [list(map(_as_text, row)) for row in rows]
    return sheets


def _cells(file: str, sheets: Worksheets, *, data_only: bool) -> Iterator[tuple[str, Any]]:
    sys.modules["numpy"] = None  # type: ignore[assignment]  # it would take most of the memory
    from openpyxl import load_workbook

    with open(file, "rb") as stream:  # noqa: PTH123
        workbook = load_workbook(stream, read_only=True, data_only=data_only)
        for name in filter(sheets.get, sheets):
            workbook[name].reset_dimensions()  # some programs write wrong ones
            for row in workbook[name].iter_rows():
                yield from ((name, cell) for cell in row if hasattr(cell, "row"))


def _errors_in_xlsx(file: str, sheets: Worksheets) -> Iterator[Error]:
    written = _cells(file, sheets, data_only=False)
    odd = {(name, cell.coordinate) for name, cell in written if cell.data_type in ("e", "f")}
    for name, cell in _cells(file, sheets, data_only=True) if odd else ():
        has_no_value = cell.value is None and cell.data_type == "n"  # empty text has another type
        if (name, cell.coordinate) in odd and (cell.data_type == "e" or has_no_value):
            yield name, cell.row, cell.column, cell.value or _NO_VALUE


def _errors_in_ods(content: IO[bytes]) -> Iterator[Error]:
    """No library for .ods tells them apart. Such a cell shows a text, but has no value."""
    from defusedxml.ElementTree import parse

    for table in parse(content).iterfind(f".//{_TABLE}table"):
        name = table.get(f"{_TABLE}name", "")
        row_number = 1
        for row in table.iter(f"{_TABLE}table-row"):
            column = 1
            for cell in row:
                shown = "".join(cell.itertext())
                has_no_value = not len(cell) and not cell.get(f"{_OFFICE}value-type")
                is_an_error = shown.startswith(("#", "Err:")) or has_no_value
                repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                for more in range(repeats) if is_an_error and cell.get(f"{_TABLE}formula") else ():
                    yield name, row_number, column + more, shown or _NO_VALUE
                column += repeats
            row_number += int(row.get(f"{_TABLE}number-rows-repeated", 1))


def _errors(file: str, sheets: Worksheets) -> Iterator[Error]:
    """calamine gives an error, and a formula with no stored value, as an empty cell."""
    with zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" in archive.namelist():
            yield from _errors_in_xlsx(file, sheets)
        elif "content.xml" in archive.namelist():
            yield from _errors_in_ods(archive.open("content.xml"))


def main(file: str) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    sheets = _values(file)
    for name, row, column, text in _errors(file, sheets):
        if rows := sheets.get(name):
            rows += ([] for _ in range(row - len(rows)))
            cells = rows[row - 1]
            cells += [""] * (column - len(cells))
            cells[column - 1] = text
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
