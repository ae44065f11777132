"""Logs in .xlsx and .ods workbooks."""

import zipfile
from datetime import date

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

ROWS = [["Date", "Blue", "Pink"], [date(2026, 3, 6), 44, 43], [date(2026, 3, 13), 40.0, 41]]


def write_xlsx(file, far_cell=None):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Shopping"])
    sheet = workbook.create_sheet()
    for row in ROWS:
        sheet.append(row)
    if far_cell:
        sheet[far_cell] = 1
    workbook.save(file)


def write_ods(file):
    table = Table(name="Games")
    for values in ROWS:
        row = TableRow(parent=table)
        for value in values:
            P(text=str(value), parent=TableCell(valuetype="string", parent=row))
    workbook = OpenDocumentSpreadsheet()
    workbook.spreadsheet.addElement(table)
    workbook.save(file)


@pytest.mark.parametrize(("name", "write"), [("log.xlsx", write_xlsx), ("log.ods", write_ods)])
def test_the_first_worksheet_with_the_layout_is_read(run, tmp_path, name, write):
    write(tmp_path / name)
    found = run("season", tmp_path / name, "--json").json
    assert ([player["total"] for player in found["players"]], found["warnings"]) == ([84, 84], [])


def cut_short(file):
    write_xlsx(file)
    file.write_bytes(file.read_bytes()[:900])


def packed_tightly(file):
    write_xlsx(file)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(40 * 10**6))


def with_a_far_cell(file):
    write_xlsx(file, far_cell="XFD1048576")


@pytest.mark.parametrize("write", [cut_short, packed_tightly, with_a_far_cell])
def test_a_damaged_or_oversized_workbook_is_refused(run, tmp_path, write):
    write(tmp_path / "log.xlsx")
    result = run("import", tmp_path / "log.xlsx")
    assert (result.exit_code, "as CSV" in result.said) == (2, True)
