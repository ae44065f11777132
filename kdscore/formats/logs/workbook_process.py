"""Prints the cells of a workbook as JSON. It runs as a process of its own.

A tiny file can name a cell so far away that calamine, the library that reads workbooks, asks for
gigabytes and aborts. A separate process keeps that from ending kdscore.
"""

import datetime
import json
import posixpath
import re
import string
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 512 * 2**20
MOST_CELLS = 2_000_000

Worksheets = dict[str, list[list[str]] | None]
# A formula's worksheet, its row and column from 1, and the text to use in place of its value.
Formula = tuple[str, int, int, str]

_NO_VALUE = "#FORMULA!"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def _as_text(value: object) -> str:
    """Return a cell's value as text: a date without its time, and a whole number without `.0`."""
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, datetime.datetime):
        return str(value.date())
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _values(file: str) -> Worksheets:
    """Map each worksheet's name to its rows of cell texts, or to None if it is hidden.

    Empty visible worksheets are left out. Exit the process if there are too many cells.
    """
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
        if rows := sheet.to_python(skip_empty_area=False, preserve_errors=True):
            sheets[each.name] = [list(map(_as_text, row)) for row in rows]
    return sheets


def _xml(archive: zipfile.ZipFile, name: str) -> Element:
    """Parse the XML file of this name in a zip archive, and return its root element."""
    return fromstring(archive.read(name))


def _unstored_in_xlsx(archive: zipfile.ZipFile, sheets: Worksheets) -> Iterator[Formula]:
    """Yield (worksheet, row, column, placeholder) for each .xlsx formula with no stored value.

    Only the worksheets that have rows in `sheets` are searched. Tags are matched in any namespace,
    because Strict Open XML uses another one.
    """
    links = _xml(archive, "xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in _xml(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        name = sheet.get("name", "")
        if not sheets.get(name):
            continue
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        part = posixpath.normpath(posixpath.join("/xl", targets[link])).lstrip("/")
        written = archive.read(part)
        if not re.search(rb"[<:]f[ />]", written):
            continue
        row_number = 0
        for row in fromstring(written).iterfind("{*}sheetData/{*}row"):
            row_number = int(row.get("r", row_number + 1))
            column = 0
            for cell in row:
                column = _column_of(cell.get("r", "")) or column + 1
                if _lacks_its_value(cell):
                    yield name, row_number, column, _NO_VALUE


def _lacks_its_value(cell: Element) -> bool:
    """Return whether an .xlsx cell has a formula but no stored result. Empty text is a result."""
    value = cell.findtext("{*}v")
    is_empty_text = value == "" and cell.get("t") == "str"
    return cell.find("{*}f") is not None and not value and not is_empty_text


def _column_of(reference: str) -> int:
    """Return the column number, from 1, of a cell reference such as AB7, or 0 if it is empty."""
    column = 0
    for letter in reference.rstrip(string.digits).upper():
        column = 26 * column + string.ascii_uppercase.index(letter) + 1
    return column


def _unstored_in_ods(archive: zipfile.ZipFile) -> Iterator[Formula]:
    """Yield (worksheet, row, column, text) for each .ods formula with no stored value.

    The text is what the cell shows, or a placeholder if the cell is blank.
    """
    for table in _xml(archive, "content.xml").iterfind(f".//{_TABLE}table"):
        name = table.get(f"{_TABLE}name", "")
        row_number = 1
        for row in table.iter(f"{_TABLE}table-row"):
            column = 1
            for cell in row:
                shown = "".join(cell.itertext()).strip()
                is_blank = not len(cell) and not cell.get(f"{_OFFICE}value-type")
                has_no_value = is_blank or (shown and cell.get(f"{_OFFICE}string-value") == "")
                repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                for more in range(repeats) if has_no_value and cell.get(f"{_TABLE}formula") else ():
                    yield name, row_number, column + more, shown or _NO_VALUE
                column += repeats
            row_number += int(row.get(f"{_TABLE}number-rows-repeated", 1))


def _formulas_without_a_value(file: str, sheets: Worksheets) -> Iterator[Formula]:
    """Yield (worksheet, row, column, text to use) for each formula that has no stored value.

    calamine gives such formulas as empty cells.
    """
    with zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" in archive.namelist():
            yield from _unstored_in_xlsx(archive, sheets)
        elif "content.xml" in archive.namelist():
            yield from _unstored_in_ods(archive)


def main(file: str) -> None:
    """Print a workbook's worksheets as JSON, after limiting this process's memory if possible.

    A formula without a stored value is printed as the text that it shows, or as `#FORMULA!`.
    """
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    sheets = _values(file)
    for name, row, column, text in _formulas_without_a_value(file, sheets):
        if rows := sheets.get(name):
            rows += ([] for _ in range(row - len(rows)))
            cells = rows[row - 1]
            cells += [""] * (column - len(cells))
            cells[column - 1] = cells[column - 1] or text
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
