"""The lines of a text, without their comments and the decoration that pasting leaves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kdscore.formats import limits
from kdscore.formats.notation import Notation
from kdscore.formats.rows import SEPARATORS, WrittenRow, read_line
from kdscore.formats.source import Snippet
from kdscore.model.errors import InputError

FENCE = r"(?:```|~~~)[`~]* ?[\w-]*"

_BLANK = SEPARATORS + ' "'
_SEPARATOR_LINE = r'(?i:"?sep=.?"?)[,;\t]*'
_BORDER = r"(?=.*?(?:[+=─━═]|-- ?\||\|-\||:-|-:|--- ))[-+=:| ─-╿]+"
_OUR_TOTALS = r"(?:[0-9][0-9.]* (?:[a-z]+(?=,)|crowns?|of [0-9]+ dominoes),? *)+"
_FENCE = re.compile(FENCE)
_DECORATION = re.compile("|".join([_SEPARATOR_LINE, _BORDER, _OUR_TOTALS]))
_NUMBER_SET_APART = re.compile(f"[{_BLANK}]*[0-9]+[{_BLANK}]")
_DASHES = re.compile(r"-{3,}|_{3,}")
_MOST_LINES = limits.PLAYERS * (2 * limits.GRID_SIDE + 8)


class Line(NamedTuple):
    written: Snippet
    rows: list[WrittenRow]
    after_gap: bool  # whether a blank line stands above it

    @property
    def is_squares(self) -> bool:
        return bool(self.rows) and not any(row.faults for row in self.rows)


def lines_of(text: Snippet, notation: Notation) -> list[Line]:
    """The lines that say something."""
    lines = list(_without_row_numbers(list(_without_decoration(text, notation))))
    # A run of dashes is a row of holes among compact rows of its length, and else a border.
    compact = {len(line.rows[0].tokens) for line in lines if _is_compact(line)}
    kept, gap = [], False
    for line in lines:
        word = line.written.text.strip()
        if _DASHES.fullmatch(word) and len(word) not in compact:
            gap = True
        else:
            kept.append(line._replace(after_gap=gap or line.after_gap))
            gap = False
    return kept


def _is_compact(line: Line) -> bool:
    word = line.written.text.strip()
    return line.is_squares and bool(re.fullmatch(r"[\w.!-]+", word)) and not _DASHES.fullmatch(word)


def _without_decoration(text: Snippet, notation: Notation) -> Iterator[Line]:
    gap, end, lines, tokens = False, -1, 0, 0
    for line in text.text.split("\n"):
        start, end = end + 1, end + 1 + len(line)
        said, comment, _ = line.partition("#")
        if not said.strip(_BLANK) or _FENCE.fullmatch(said.strip()):
            gap = gap or not comment
            continue
        written, lines = text.part(start, start + len(said)), lines + 1
        if lines > _MOST_LINES or tokens > limits.VALUES:
            limit = f"{limits.PLAYERS} players with {limits.GRID_SIDE}×{limits.GRID_SIDE} squares"
            raise InputError(f"This is past the limit of {limit}. Trim it.", written.place)
        if not (_DECORATION.fullmatch(said.strip()) or _is_ruler(said, notation)):
            rows = read_line(written, notation)
            tokens += sum(len(row.tokens) for row in rows)
            yield Line(written, rows, gap)
            gap = False


def _is_ruler(line: str, notation: Notation) -> bool:
    """Column headings: 1 2 3, 0 1 2, Column1 Column2, or A B C."""
    labels = re.findall(rf"[^{_BLANK}]+", re.sub("col(?:umn)?", "", line[:400].casefold()))
    numbers = [str(number) for number in range(len(labels) + 1)]
    letters = [] if "a" in notation.meanings else list("abcdefghijk"[: max(3, len(labels))])
    return len(labels) >= 2 and labels in (numbers[1:], numbers[:-1], letters)


def _without_row_numbers(lines: list[Line]) -> Iterator[Line]:
    """Lines that start 1, 2 and so on are numbered, as on the boards that point at a problem."""
    starts, number = [_leading_number(line) for line in lines], 0
    for index, line in enumerate(lines):
        if starts[index : index + 2] == ["1", "2"]:
            number = 1
        else:
            number = number + 1 if number and starts[index] == str(number + 1) else 0
        if number:
            line = line._replace(rows=[row._replace(tokens=row.tokens[1:]) for row in line.rows])
        yield line


def _leading_number(line: Line) -> str:
    """The first piece of a lone row, if it is a number and so cannot be a square's crowns."""
    one_row = len(line.rows) == 1 and len(line.rows[0].tokens) > 1
    set_apart = _NUMBER_SET_APART.match(line.written.text)
    return line.rows[0].tokens[0].written.text if one_row and set_apart else ""
