"""A log in an .xlsx or .ods workbook."""

import json
import subprocess
import sys
import zipfile
from collections.abc import Collection

from kdscore.formats import limits
from kdscore.formats.logs import sheet, workbook_process
from kdscore.formats.logs.csv_rows import Row
from kdscore.formats.logs.play import Log
from kdscore.model.errors import InputError, SourceLocation

_MOST_SECONDS = 20
_ADVICE = "Save the worksheet with the games as CSV, and give kdscore that."


def read_workbook(file: str, players: Collection[str]) -> Log:
    """From the first worksheet that has the layout."""
    errors = []
    for cells in _worksheets(file):
        rows = [Row(number, each) for number, each in enumerate(cells, 1)]
        try:
            if sheet.has_headings(rows):
                return sheet.read_rows(rows, file, players)
        except InputError as error:
            errors.append(error)
    if errors:
        raise errors[0]
    raise InputError(f"No worksheet has a Date column. {sheet.LAYOUT}", SourceLocation(file))


def _worksheets(file: str) -> list[list[list[str]]]:
    place = SourceLocation(file)
    damaged = InputError(f"This is no workbook, or a damaged or too large one. {_ADVICE}", place)
    try:
        with zipfile.ZipFile(file) as archive:
            unpacked = sum(each.file_size for each in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise damaged from None
    if unpacked > limits.LOG_BYTES:
        limit = f"{limits.LOG_BYTES // 10**6} MB a log"
        raise InputError(f"Unpacked, this workbook is past the limit of {limit}. {_ADVICE}", place)
    command = [sys.executable, "-P", workbook_process.__file__, file]
    try:
        done = subprocess.run(command, capture_output=True, timeout=_MOST_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise damaged from None
    worksheets: list[list[list[str]]] = json.loads(done.stdout)
    return worksheets
