"""The lines of a text, without their comments and the decoration that pasting leaves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kdscore.model.errors import InputError
from kdscore.model.notation import Notation
from kdscore.readers import limits
from kdscore.readers.rows import SEPARATORS, WrittenRow, read_line
from kdscore.readers.source import Snippet

FENCE = r"(?:```|~~~)[`~]* ?[\w-]*"

_BLANK = SEPARATORS + ' "'
_SEPARATOR_LINE = r'(?i:"?sep=.?"?)[,;\t]*'
_BORDER = r"(?=.*?(?:[+=─━═]|-- ?\||\|-\||:-|-:|--- ))[-+=:| ─-╿]+"
_OUR_TOTALS = r"(?:[0-9][0-9.]* (?:crowns?|giants?|of [0-9]+ dominoes),? *)+"
_DECORATION = re.compile("|".join([FENCE, _SEPARATOR_LINE, _BORDER, _OUR_TOTALS]))
_DASHES = re.compile(r"-{3,}|_{3,}")
_MOST_PIECES = limits.PLAYERS * (limits.GRID_SIDE + 4) ** 2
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
    lines = list(_without_decoration(text, notation))
    # A run of dashes is a row of holes among compact rows of its length, and else a border.
    compact = {len(line.rows[0].pieces) for line in lines if _is_compact(line)}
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
    gap, end, lines, pieces = False, -1, 0, 0
    for line in text.text.split("\n"):
        start, end = end + 1, end + 1 + len(line)
        said, comment, _ = line.partition("#")
        if not said.strip(_BLANK):
            gap = gap or not comment
            continue
        written, lines = text.part(start, start + len(said)), lines + 1
        if lines > _MOST_LINES or pieces > _MOST_PIECES:
            limit = f"{limits.PLAYERS} players with {limits.GRID_SIDE}×{limits.GRID_SIDE} squares"
            raise InputError(f"This is past the limit of {limit}. Trim it.", written.place)
        if not (_DECORATION.fullmatch(said.strip()) or _is_ruler(said, notation)):
            rows = read_line(written, notation)
            pieces += sum(len(row.pieces) for row in rows)
            yield Line(written, rows, gap)
            gap = False


def _is_ruler(line: str, notation: Notation) -> bool:
    """Column headings: 1 2 3, or A B C."""
    labels = re.findall(rf"[^{_BLANK}]+", line[:200].casefold())
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    letters = [] if "a" in notation.meanings else list("abcdefghijk"[: len(labels)])
    return len(labels) >= 3 and labels in (numbers, letters)
