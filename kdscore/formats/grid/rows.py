"""Cuts a line into rows at slashes, and each row into tokens at separators, spaces or letters."""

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
_HOLE = "\0"  # stands for empty brackets; no source or legend can contain this character
_EMOJI_STYLE = re.compile(EMOJI_STYLE)
_SPACE_IN_A_TILE = re.compile(rf"{EMOJI_STYLE}| (?=\()| (?=[^()]{{0,20}}\))")
_WORD = re.compile(r"[^\W\d_]{3,}[_:]?[0-9]*!*")
# The most rows, fields or tokens that are read at a time. This is enough for a 7×7 grid on one
# line, and enough to show that a row is too long.
_MOST_PARTS = 2 * limits.GRID_SIDE


class WrittenRow(NamedTuple):
    """One row of a grid as it is written: its text, and the tokens that it was cut into."""

    line: Snippet
    tokens: list[Token]
    spare: int = 0  # how many empty fields follow the last token; they may or may not be holes

    @property
    def fields(self) -> int:
        """Return the row's length, counting its tokens and the empty fields after them."""
        return len(self.tokens) + self.spare

    @property
    def squares(self) -> Row:
        """Return the square of each token, with None for a hole or a faulty token."""
        return tuple(token.square for token in self.tokens)

    @property
    def faults(self) -> list[Token]:
        """Return the tokens that are not valid squares or holes."""
        return [token for token in self.tokens if token.fault]


def read_line(line: Snippet, notation: Notation) -> list[WrittenRow]:
    """Return the rows on a line, where `/` separates rows, each cut into tokens.

    Text that is no square raises no error. It is kept as a token with a fault.
    """
    line = line.without(_SPACE_IN_A_TILE if notation.has_tiles else _EMOJI_STYLE)
    bare = line.reading(_WRAPPED.sub(_unwrapped, line.text))
    rows = (part for part in bare.find_all("[^/]+") if part.text.strip(SEPARATORS + " "))
    return [_read_row(row.strip(" "), notation) for row in islice(rows, _MOST_PARTS)]


def _unwrapped(match: re.Match[str]) -> str:
    """Return the matched text with spaces in place of the quotes or brackets around it.

    Empty square brackets become the marker for a hole. The length of the text does not change.
    """
    inside = match[0][1:-1]
    if match[0][0] == "[" and not inside.strip():
        return f" {_HOLE}{inside}" if inside else f"{_HOLE} "
    return f" {inside} "


def _read_row(row: Snippet, notation: Notation) -> WrittenRow:
    """Cut the text of one row into tokens: at separators if it has any, else at spaces.

    Squares that are run together are cut apart too.
    """
    # Beside any other separator, a tab is only spacing.
    separators = _VISIBLE_SEPARATORS if re.search(f"[{_VISIBLE_SEPARATORS}]", row.text) else "\t"
    if separators == "\t" and "\t" not in row.text:
        return WrittenRow(row, _first_tokens(_tokens_between_spaces(row, notation)))
    inner = row if separators == "\t" else row.strip()
    start = 1 if inner.text[0] in BARS else 0
    end = len(inner.text) - 1 if inner.text[-1] in BARS else len(inner.text)
    last = len(inner.text[:end].rstrip(separators + " \t"))
    spare = sum(character in separators for character in inner.text[last:end])
    if start and end < len(inner.text):  # between two borders, every field is a square
        last = end
        spare = 0
    written = islice(inner.part(start, last).split(f"[{separators}]"), _MOST_PARTS)
    fields = [_tokens_of_field(field.strip(), notation) for field in written]
    tokens = [token for field in fields for token in field]
    if len(fields) < _MOST_PARTS and any(len(field) > 1 for field in fields):
        # Where one field holds several squares, separators at the ends are only indentation.
        written_at = [index for index, token in enumerate(tokens) if token.written.text]
        return WrittenRow(row, tokens[written_at[0] : written_at[-1] + 1])
    return WrittenRow(row, tokens, spare)


def _tokens_of_field(field: Snippet, notation: Notation) -> list[Token]:
    """Return the tokens in one field of a row with separators. An empty field is one hole.

    A word that cannot be read as squares becomes a single faulty token.
    """
    if not field.text:
        return [Token(field)]
    if token := read_square(field, notation):
        return [token]
    if _WORD.fullmatch(re.sub(" (?=[0-9])", "", field.text)):
        letters = _first_tokens(_tokens_run_together(field, notation))
        return [unknown(field)] if any(token.fault for token in letters) else letters
    return _first_tokens(_tokens_between_spaces(field, notation))


def _tokens_between_spaces(text: Snippet, notation: Notation) -> Iterator[Token]:
    """Yield the tokens of a text whose squares are separated by spaces or run together.

    Among other words, a word that cannot be read as squares becomes a single faulty token.
    """
    for word in text.find_all(r"\S+"):
        if token := read_square(word, notation):
            yield token
            continue
        letters = _first_tokens(_tokens_run_together(word, notation))
        among_others = len(word.text) < len(text.text)
        if among_others and _WORD.fullmatch(word.text) and any(token.fault for token in letters):
            yield unknown(word)
        else:
            yield from letters


def _tokens_run_together(word: Snippet, notation: Notation) -> Iterator[Token]:
    """Yield a token for each square of a word in which they are run together, as in `w1fl.c`.

    A character that names no square gives a faulty token.
    """
    for letter in word.find_all(notation.compact_token):
        if letter.text == _HOLE:
            yield Token(letter.reading("."))
        elif letter.text == "\N{HORIZONTAL ELLIPSIS}":  # a phone turns three dots into this
            yield from [Token(letter)] * 3
        else:
            yield read_square(letter, notation) or unknown(letter)


def _first_tokens(tokens: Iterator[Token]) -> list[Token]:
    """Return the first `_MOST_PARTS` tokens as a list, and leave the rest unread."""
    return list(islice(tokens, _MOST_PARTS))
