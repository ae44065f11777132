"""Telling a name from a row with a slip in it. A row taken for a name would be a silent misread."""

import re
from collections.abc import Collection

from kdscore.formats.grids import check_row
from kdscore.formats.lines import Line
from kdscore.formats.notation import Notation
from kdscore.formats.rows import SEPARATORS
from kdscore.formats.source import Snippet
from kdscore.formats.tokens import Token, misspelt

COLON_MAKES_A_NAME = "If this line is a name, put a colon after it."

_EMPTY_FIELD = re.compile(rf'(?<![^{SEPARATORS}])""(?![^{SEPARATORS}])')
_LIKE_A_SQUARE = re.compile(r"[^\W\d_][0-9]*!*|[0-9][^\W\d_]|[?*]")


def label(line: Line) -> Snippet:
    """A line without the separators and quotes that a spreadsheet puts around one field."""
    text = line.written.reading(_EMPTY_FIELD.sub("  ", line.written.text)).strip(SEPARATORS + " ")
    if re.fullmatch(r'"[^"]*(?:""[^"]*)*"', text.text):
        text = text.part(1, len(text.text) - 1)
        return text.reading(text.text.replace('""', '"')).strip()
    return text


def name_before_colon(line: Line) -> str | None:
    text = label(line).text
    return text[:-1] if text.endswith((":", "\N{FULLWIDTH COLON}")) else None


def is_mistyped_row(line: Line, widths: Collection[int]) -> bool:
    """Whether a line that is not all squares was meant as a row, beside rows of these widths."""
    word = label(line).text
    as_long_as_a_row = any(len(row.tokens) <= w <= row.fields for row in line.rows for w in widths)
    if word.isalpha() and word == line.written.text.strip() and not as_long_as_a_row:
        return False
    if is_mostly_squares(line):
        return True
    if not as_long_as_a_row or (word.isalpha() and len(word) > 1):
        return False
    # With the right number of pieces, less is enough for a doubt.
    tokens = _written(line)
    set_apart = len(re.split(rf"[{SEPARATORS} ]+", word)) >= len(tokens)
    squares = sum(not token.fault or (set_apart and _is_like_a_square(token)) for token in tokens)
    return 2 * squares >= len(tokens)


def is_mostly_squares(line: Line) -> bool:
    tokens = _written(line)
    return 2 * sum(not token.fault for token in tokens) > len(tokens)


def _written(line: Line) -> list[Token]:
    return [token for row in line.rows for token in row.tokens if token.written.text]


def _is_like_a_square(token: Token) -> bool:
    text = token.written.text
    return bool(_LIKE_A_SQUARE.fullmatch(text) or misspelt(text, Notation()))


def refuse_as_row(line: Line, notation: Notation) -> None:
    for row in line.rows:
        check_row(row, notation, COLON_MAKES_A_NAME)
