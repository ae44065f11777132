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


def write_ods(file, error=""):
    table = Table(name="Games")
    for values in ROWS:
        row = TableRow(parent=table)
        for value in values:
            P(text=str(value), parent=TableCell(valuetype="string", parent=row))
    if error:  # as LibreOffice writes it
        P(text="Green", parent=TableCell(valuetype="string", parent=table.firstChild))
        cell = TableCell(valuetype="string", stringvalue="", formula="of:=1/0", parent=row)
        P(text=error, parent=cell)
    workbook = OpenDocumentSpreadsheet()
    workbook.spreadsheet.addElement(table)
    workbook.save(file)


@pytest.mark.parametrize(("name", "write"), [("log.xlsx", write_xlsx), ("log.ods", write_ods)])
def test_the_worksheet_that_holds_the_games_is_read(run, tmp_path, name, write):
    write(tmp_path / name)
    found = run("season", tmp_path / name, "--json").json
    assert [player["total"] for player in found["players"]] == [84, 84]
    assert all("worksheets are read: 'Sheet1'" in each for each in found["warnings"])


def test_every_visible_worksheet_is_read_and_a_game_on_two_counts_once(run, tmp_path):
    workbook = openpyxl.Workbook()
    headings, one, two = ROWS
    sheets = {"Draft": [[date(2026, 1, 1), 9, 1]], "One": [one], "All": [one, two]}
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in headings, *rows:
            sheet.append(row)
    workbook["Draft"].sheet_state = "hidden"
    workbook.save(tmp_path / "log.xlsx")
    found = run("season", tmp_path / "log.xlsx", "--json").json
    read, copy = found["warnings"]
    assert (found["games"], "'One', 'All'" in read, "xlsx:All:2 is left" in copy) == (2, True, True)


@pytest.mark.parametrize("cell", ["#REF!", "#SPILL!", "=B2+1"])
def test_a_game_with_an_error_or_an_unstored_formula_is_left_out(run, tmp_path, cell):
    workbook = openpyxl.Workbook()
    for row in [*ROWS[0], "Green"], ROWS[1], [*ROWS[2], cell]:
        workbook.active.append(row)
    workbook.active["D3"].data_type = "f" if cell[0] == "=" else "e"
    workbook.save(tmp_path / "log.xlsx")
    found = run("season", tmp_path / "log.xlsx", "--json").json
    assert (found["games"], "log.xlsx:3 is left out" in found["warnings"][0]) == (1, True)


def test_a_game_with_an_error_in_an_ods_file_is_left_out(run, tmp_path):
    write_ods(tmp_path / "log.ods", "#DIV/0!")
    found = run("season", tmp_path / "log.ods", "--json").json
    assert (found["games"], "'#DIV/0!'" in found["warnings"][0]) == (1, True)


@pytest.mark.parametrize(("shows_empty_text", "games"), [(True, 2), (False, 1)])
def test_a_formula_of_an_ods_file_may_give_empty_text(run, tmp_path, shows_empty_text, games):
    write_ods(tmp_path / "log.ods", "#N/A")
    rewrite(tmp_path / "log.ods", 'office:value-type="string" office:string-value=""', "")
    rewrite(tmp_path / "log.ods", "<text:p>#N/A</text:p>", "<text:p/>" * shows_empty_text)
    assert run("season", tmp_path / "log.ods", "--json").json["games"] == games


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


def rewrite(file, old, new):
    """Replace a text in every part of a workbook."""
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(old in text for text in parts.values())
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
        ("<fill><patternFill /></fill>", "<fill />"),
        (' r="C4"', ""),
    ],
    ids=["strict", "an empty fill", "a cell without its name"],
)
def test_an_unusual_workbook_is_read_and_its_unstored_formula_noticed(run, tmp_path, old, new):
    workbook = openpyxl.Workbook()
    for row in *ROWS, [date(2026, 3, 20), 1, "=B2+1"]:
        workbook.active.append(row)
    workbook.save(tmp_path / "log.xlsx")
    rewrite(tmp_path / "log.xlsx", old, new)
    found = run("season", tmp_path / "log.xlsx", "--json").json
    assert (found["games"], "'#FORMULA!'" in found["warnings"][0]) == (2, True)
