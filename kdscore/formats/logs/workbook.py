"""Reads a log from an .xlsx or .ods workbook."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

from kdscore.formats import limits
from kdscore.formats.logs import sheet
from kdscore.formats.logs.cells import Cells, Row
from kdscore.formats.logs.play import Log, Request, with_repeats_marked
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.season import Flaw
from kdscore.model.text import quoted

# The script is found by its path, because importing it would load its libraries.
_PROCESS = Path(__file__).with_name("workbook_process.py")
_MOST_SECONDS = 20
_ADVICE = "Save the worksheet with the games as CSV, and give kdscore that."


def read_workbook(request: Request) -> Log:
    """Return one log from all the visible worksheets of a workbook that have a column of dates.

    If none has dates and the user named the file, worksheets without dates are read. A worksheet
    that cannot be read gives a warning. Raise `InputError` if none can be read.
    """
    worksheets = _worksheets(request.file)
    visible = {name: _rows(cells) for name, cells in worksheets.items() if cells}
    chosen = [name for name, rows in visible.items() if sheet.has_date_heading(rows)]
    # Beside a worksheet with dates, a worksheet without dates is probably a summary.
    if not chosen and request.is_named:
        chosen = [name for name, rows in visible.items() if sheet.undated_headings(rows)]
    logs = {}
    errors = {}
    for name in chosen:
        try:
            logs[name] = sheet.read_rows(visible[name], request)
        except InputError as error:
            errors[name] = error
    if errors and not logs:
        raise next(iter(errors.values()))
    if not logs:
        reason = "No visible worksheet has a Date column."
        raise sheet.no_headings_error(visible.values(), reason, request.file)
    log = _joined(logs)
    if len(worksheets) > 1:
        log.flaws.append((Flaw.WORKSHEETS, ", ".join(map(quoted, logs))))
    log.flaws += [
        (Flaw.BAD_WORKSHEET, f"{quoted(n)}. {each.message}") for n, each in errors.items()
    ]
    return sheet.with_warnings(log, request.players)


def _rows(cells: list[list[str]]) -> list[Row]:
    """Return a worksheet's lists of cell texts as rows, numbered from 1."""
    return [Row(number, Cells.of(each)) for number, each in enumerate(cells, 1)]


def _joined(logs: dict[str, Log]) -> Log:
    """Merge the logs of several worksheets, given by worksheet name, into one log.

    A play that is also in an earlier worksheet is marked as a repeat.
    """
    joined = Log()
    parts = []
    for name, log in logs.items():
        parts.append([play._replace(worksheet=name if len(logs) > 1 else "") for play in log.plays])
        joined.other_games += log.other_games
        joined.flaws += log.flaws
        joined.names |= log.names
    joined.plays = list(with_repeats_marked(parts))
    return joined


def _worksheets(file: str) -> dict[str, list[list[str]] | None]:
    """Map each worksheet's name to its rows of cell texts, or to None if it is hidden.

    Empty visible worksheets are left out. The workbook is read in a separate process. Raise
    `InputError` if it is damaged, too large or too slow to read.
    """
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
    command = [sys.executable, "-P", str(_PROCESS), file]
    try:
        done = subprocess.run(command, capture_output=True, timeout=_MOST_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise damaged from None
    worksheets: dict[str, list[list[str]] | None] = json.loads(done.stdout)
    return worksheets
