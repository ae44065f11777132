"""One line of text cut into tokens: at slashes, then separators, then spaces, then letters."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kdscore.formats import limits
from kdscore.formats.grid.notation import EMOJI_STYLE, Notation
from kdscore.formats.grid.tokens import Token, read_square, unknown
from kdscore.formats.source import Snippet
from kdscore.model.kingdom import Row

BARS = "|│┃║"
_VISIBLE_SEPARATORS = BARS + ",;"
SEPARATORS = _VISIBLE_SEPARATORS + "\t"

_WRAPPED = re.compile(r""""[^"]*"|'[^']*'|`[^`]*`|“[^“”]*”|\[[^\[\]]*\]""")
_HOLE = "\0"  # stands for empty brackets; no source has it, and no legend can claim it
_EMOJI_STYLE = re.compile(EMOJI_STYLE)
_SPACE_IN_A_TILE = re.compile(rf"{EMOJI_STYLE}| (?=\()| (?=[^()]{{0,20}}\))")
_WORD = re.compile(r"[^\W\d_]{3,}[_:]?[0-9]*!*")
_ENOUGH = 2 * limits.GRID_SIDE  # to hold a 7×7 grid on one line, or to show a row too long


class WrittenRow(NamedTuple):
    """The tokens of one row."""

    line: Snippet
    tokens: list[Token]
    spare: int = 0  # empty fields after the last token: holes, or just trailing separators

    @property
    def fields(self) -> int:
        return len(self.tokens) + self.spare

    @property
    def squares(self) -> Row:
        return tuple(token.square for token in self.tokens)

    @property
    def faults(self) -> list[Token]:
        return [token for token in self.tokens if token.fault]


def read_line(line: Snippet, notation: Notation) -> list[WrittenRow]:
    """The rows on a line. Tokens that are not squares are kept, with their faults."""
    line = line.without(_SPACE_IN_A_TILE if notation.has_tiles else _EMOJI_STYLE)
    bare = line.reading(_WRAPPED.sub(_unwrapped, line.text))
    rows = (part for part in bare.find_all("[^/]+") if part.text.strip(SEPARATORS + " "))
    return [_read_row(row.strip(" "), notation) for row in islice(rows, _ENOUGH)]


def _unwrapped(match: re.Match[str]) -> str:
    """The same length of text without its quotes or brackets. Empty brackets are a hole."""
    inside = match[0][1:-1]
    if match[0][0] == "[" and not inside.strip():
        return f" {_HOLE}{inside}" if inside else f"{_HOLE} "
    return f" {inside} "


def _read_row(row: Snippet, notation: Notation) -> WrittenRow:
    # Beside any other separator, a tab is only spacing.
    separators = _VISIBLE_SEPARATORS if re.search(f"[{_VISIBLE_SEPARATORS}]", row.text) else "\t"
    if separators == "\t" and "\t" not in row.text:
        return WrittenRow(row, _enough(_spaced(row, notation)))
    inner = row if separators == "\t" else row.strip()
    start = 1 if inner.text[0] in BARS else 0
    end = len(inner.text) - 1 if inner.text[-1] in BARS else len(inner.text)
    last = len(inner.text[:end].rstrip(separators + " \t"))
    spare = sum(character in separators for character in inner.text[last:end])
    if start and end < len(inner.text):  # between two borders, every field is a square
        last = end
        spare = 0
    written = islice(inner.part(start, last).split(f"[{separators}]"), _ENOUGH)
    fields = [_field(field.strip(), notation) for field in written]
    tokens = [token for field in fields for token in field]
    if len(fields) < _ENOUGH and any(len(field) > 1 for field in fields):
        # Where one field holds several squares, separators at the ends are only indentation.
        written_at = [index for index, token in enumerate(tokens) if token.written.text]
        return WrittenRow(row, tokens[written_at[0] : written_at[-1] + 1])
    return WrittenRow(row, tokens, spare)


def _field(field: Snippet, notation: Notation) -> list[Token]:
    if not field.text:
        return [Token(field)]
    if token := read_square(field, notation):
        return [token]
    if _WORD.fullmatch(re.sub(" (?=[0-9])", "", field.text)):
        letters = _enough(_compact(field, notation))
        return [unknown(field)] if any(token.fault for token in letters) else letters
    return _enough(_spaced(field, notation))


def _spaced(text: Snippet, notation: Notation) -> Iterator[Token]:
    for word in text.find_all(r"\S+"):
        if token := read_square(word, notation):
            yield token
            continue
        letters = _enough(_compact(word, notation))
        among_others = len(word.text) < len(text.text)
        if among_others and _WORD.fullmatch(word.text) and any(token.fault for token in letters):
            yield unknown(word)
        else:
            yield from letters


def _compact(word: Snippet, notation: Notation) -> Iterator[Token]:
    for letter in word.find_all(notation.compact_token):
        if letter.text == _HOLE:
            yield Token(letter.reading("."))
        elif letter.text == "\N{HORIZONTAL ELLIPSIS}":  # what a phone makes of three holes
            yield from [Token(letter)] * 3
        else:
            yield read_square(letter, notation) or unknown(letter)


def _enough(tokens: Iterator[Token]) -> list[Token]:
    return list(islice(tokens, _ENOUGH))
