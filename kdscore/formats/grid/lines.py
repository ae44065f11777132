"""Splits a text into lines, without its comments and the decoration that pasting leaves."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from kdscore.editions.rules import EDITIONS, FRAME_SIZES
from kdscore.formats import limits
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.rows import SEPARATORS, WrittenRow, read_line
from kdscore.formats.grid.tokens import Token
from kdscore.formats.source import Snippet
from kdscore.model.errors import InputError

FENCE = r"(?:```|~~~)[`~]* ?[\w-]*"
QUOTED_FIELD = r'"[^"]*(?:""[^"]*)*"'
BLANK = SEPARATORS + ' "'

_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_WHOLE_FIELD = re.compile(rf"(?m)(?:^|(?<=[,;\t])){QUOTED_FIELD}(?=[,;\t]|$)")
_EMPTY_FIELD = re.compile(rf'(?<![^{SEPARATORS}])""(?![^{SEPARATORS}])')
_BEFORE_A_COMMENT = re.compile(r'(?:"[^"]*"|[^#])*+')
_HASH_IN_A_NAME = re.compile(rf"[^#:]+#[^:]*:(?=[{BLANK}]*$| )|[^#:]+#[0-9]+:")
_MAIL_QUOTE = re.compile(r" *(?:> ?)+")
_BULLET = re.compile(r" *[*+•◦‣] +")
_LIST_NUMBER = re.compile(r" *[1-9][0-9]?[.)] +")
_HEADING = re.compile(r" *#{2,6} *(?=[^\s#])")
_NUMBER_SET_APART = re.compile(f"[{BLANK}]*([0-9]{{1,2}})[{BLANK}]")

_SEPARATOR_LINE = r'(?i:"?sep=.?"?)[,;\t]*'
_BORDER = r"(?=.*?(?:[+=─━═]|-- ?\||\|-\||:-|-:|--- ))[-+=:| ─-╿]+|\*{3,}"
_TOTALLED = {edition.nouns.crown for edition in EDITIONS.values()} | {
    piece.name for edition in EDITIONS.values() for piece in edition.pieces if piece.covers_a_crown
}
_PRINTED_TOTALS = (
    rf"(?:[0-9][0-9.]* (?:(?:{'|'.join(sorted(_TOTALLED))})s?|of [0-9]+ dominoes|odd square),? *)+"
)
_FENCE = re.compile(FENCE)
_DECORATION = re.compile("|".join([_SEPARATOR_LINE, _BORDER, _PRINTED_TOTALS]))
_DASHES = re.compile(r"-{3,}|_{3,}")
_MOST_LINES = limits.PLAYERS * (2 * limits.GRID_SIDE + 8)


class TextLine(NamedTuple):
    """A line that has content, with the rows of tokens that result if it is read as squares."""

    written: Snippet
    rows: list[WrittenRow]
    after_gap: bool = False  # whether a blank line stands above it
    is_heading: bool = False  # whether it is a Markdown heading, which starts with ##

    @property
    def is_squares(self) -> bool:
        """Return whether the line has rows, and every token in them is a valid square or hole."""
        return bool(self.rows) and not any(row.faults for row in self.rows)

    @property
    def is_compact(self) -> bool:
        """Return whether the line has several tokens with nothing between them, as in `w1fl.c`."""
        apart = re.search(rf"[{BLANK}\[]", self.written.text.strip())
        return not apart and len(self.tokens) > 1

    @property
    def tokens(self) -> list[Token]:
        """Return the tokens of all the line's rows, except those for empty fields."""
        return [token for row in self.rows for token in row.tokens if token.written.text]

    @property
    def slips(self) -> int:
        """Return how many of the line's tokens are not valid squares or holes."""
        return sum(bool(token.fault) for token in self.tokens)

    @property
    def label(self) -> Snippet:
        """Return the line's text without the separators and quotes that a sheet puts around it."""
        text = self.written.reading(_EMPTY_FIELD.sub("  ", self.written.text))
        text = text.strip(SEPARATORS + " ")
        if re.fullmatch(QUOTED_FIELD, text.text):
            text = text.part(1, len(text.text) - 1)
            return text.reading(text.text.replace('""', '"')).strip()
        return text


def text_line(written: Snippet, notation: Notation, after_gap: bool = False) -> TextLine:
    """Return a `TextLine` for some text, whose rows are read after any list number such as `1.`.

    `after_gap` says that a blank line stands above it.
    """
    return TextLine(written, read_line(written.after(_LIST_NUMBER), notation), after_gap)


def plain_lines(text: Snippet, notation: Notation) -> Iterator[Snippet]:
    """Yield each line of a text, without the `>` of a quoted mail or invisible direction marks.

    A quoted CSV field that spans several lines is joined into one line.
    """
    text = text.without(_DIRECTION_MARKS)

    def on_one_line(field: re.Match[str]) -> str:
        """Return a quoted field with its line breaks as `/` if it holds a grid, else as spaces."""
        if "\n" not in field[0]:
            return field[0]
        first, *others = text.part(field.start() + 1, field.end() - 1).strip().split("\n")
        row = text_line(first, notation)
        holds_a_kingdom = others and row.is_squares and len(row.tokens) > 1
        return field[0].replace("\n", "/" if holds_a_kingdom else " ")

    for line in text.reading(_WHOLE_FIELD.sub(on_one_line, text.text)).split("\n"):
        yield line.after(_MAIL_QUOTE)


def lines_of(text: Snippet, notation: Notation, widths: Collection[int] = ()) -> list[TextLine]:
    """Return the lines of a text that have content, each also read as rows of squares.

    Blank lines, comments, borders and column headings are left out, and so are the bullets and
    numbers before rows. `widths` holds the lengths of rows that were read earlier, which help to
    decide whether `..` is one hole or two.
    """
    lines = _without_row_numbers(list(_without_decoration(text, notation)))
    lines = _with_doubled_holes_merged(lines, widths)
    lines = _without_dash_bullets(lines)
    return _without_dashed_borders(lines)


def _without_dashed_borders(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines without borders such as `-----`, each of which counts as a blank line.

    A run of dashes is kept as a row of holes if some compact row, such as `wfl.c`, is as long.
    """
    compact = {
        len(line.rows[0].tokens)
        for line in lines
        if line.is_squares and line.is_compact and not _DASHES.fullmatch(line.written.text.strip())
    }
    kept = []
    gap = False
    for line in lines:
        word = line.written.text.strip()
        if _DASHES.fullmatch(word) and len(word) not in compact:
            gap = True
        else:
            kept.append(line._replace(after_gap=gap or line.after_gap))
            gap = False
    return kept


def _without_decoration(text: Snippet, notation: Notation) -> Iterator[TextLine]:
    """Yield the lines that have content, without their comments and bullets.

    Blank lines, code fences, borders, column headings and the totals that kdscore prints are left
    out. Raise `InputError` if there are too many lines or tokens.
    """
    gap = False
    lines = 0
    tokens = 0
    for line in plain_lines(text, notation):
        is_heading = bool(_HEADING.match(line.text))
        said = line.after(_HEADING) if is_heading else without_comment(line, notation)
        if not said.text.strip(BLANK) or _FENCE.fullmatch(said.text.strip()):
            gap = gap or said.text == line.text
            continue
        lines += 1
        if lines > _MOST_LINES or tokens > limits.VALUES:
            limit = f"{limits.PLAYERS} players with {limits.GRID_SIDE}×{limits.GRID_SIDE} squares"
            raise InputError(f"This is past the limit of {limit}. Trim it.", said.place)
        if is_heading:
            yield TextLine(said, [], gap, is_heading=True)
        elif not (
            _DECORATION.fullmatch(said.text.strip()) or _is_column_labels(said.text, notation)
        ):
            is_legend_key = said.text.lstrip()[0] in notation.meanings
            found = text_line(said if is_legend_key else said.after(_BULLET), notation, gap)
            tokens += sum(len(row.tokens) for row in found.rows)
            yield found
            gap = False


def without_comment(line: Snippet, notation: Notation) -> Snippet:
    """Return a line up to the `#` that starts its comment, or the whole line if it has none.

    A `#` in double quotes, or in a name that ends in a colon, starts no comment.
    """
    if "#" not in line.text:
        return line
    start = 0
    if name := _HASH_IN_A_NAME.match(line.text):
        before = text_line(line.part(0, line.text.index("#")), notation)
        after = text_line(line.part(name.end(), len(line.text)), notation)
        squares = len(before.tokens) - before.slips
        is_row = before.is_squares or (squares > 2 and not before.is_compact)
        if before.tokens and not is_row and (not after.tokens or "# " not in name[0]):
            start = name.end()
    said = _BEFORE_A_COMMENT.match(line.text, start)
    return line.part(0, said.end() if said else start)


def _is_column_labels(line: str, notation: Notation) -> bool:
    """Return whether a line only labels columns: `1 2 3`, `0 1 2`, `Column1 Column2` or `A B C`."""
    line = re.sub(r"col(?:umn)?|^\W*(?:name|player|row)\b", "", line[:400].casefold())
    labels = re.findall(rf"[^{BLANK}]+", line)
    numbers = [str(number) for number in range(len(labels) + 1)]
    if len(labels) >= 2 and labels in (numbers[1:], numbers[:-1]):
        return True
    letters = [chr(ord("a") + index) for index in range(len(labels))]
    return len(labels) >= 3 and labels == letters and "a" not in notation.meanings


def _without_row_numbers(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines with any row numbers removed from the start of their rows.

    A leading number is a row number if a line at most two away has a number in sequence with it.
    """
    numbers = {index: n for index, line in enumerate(lines) if (n := leading_number(line))}
    kept = lines.copy()
    for index, number in numbers.items():
        if any(numbers.get(index + step) == number + step for step in (-2, -1, 1, 2)):
            kept[index] = without_first_token(lines[index])
    return kept


def leading_number(line: TextLine) -> int | None:
    """Return the number that stands apart at the start of a line, as the 3 does in `3 W F L`.

    Return None if there is none, if it gives a square's crowns, or if the line is not one row.
    """
    if len(line.rows) != 1 or len(line.rows[0].tokens) < 2:
        return None
    match = _NUMBER_SET_APART.match(line.written.text)
    if not match or match[1] != line.rows[0].tokens[0].written.text:
        return None
    return int(match[1])


def without_first_token(line: TextLine) -> TextLine:
    """Return the line with the first token of each row removed, such as a row number or bullet."""
    return line._replace(rows=[row._replace(tokens=row.tokens[1:]) for row in line.rows])


def _without_dash_bullets(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines with a leading `- ` removed from rows where it is a bullet, not a hole.

    The dash is a bullet if it starts every row of a grid that fills a frame without it, and the
    grid has no other dash.
    """

    def has_bullet(line: TextLine) -> bool:
        text = line.written.text.strip()
        return text.startswith("- ") and "-" not in text[1:] and len(line.rows) == 1

    kept: list[TextLine] = []
    for bulleted, run in groupby(lines, has_bullet):
        block = list(run)
        side = len(block)
        could_be_a_frame = bulleted and side in FRAME_SIZES
        if could_be_a_frame and all(len(line.rows[0].tokens) == side + 1 for line in block):
            block = [without_first_token(line) for line in block]
        kept += block
    return kept


def _with_doubled_holes_merged(lines: list[TextLine], widths: Collection[int]) -> list[TextLine]:
    """Return the lines with each `__`, `..` or `--` that stands apart read as a single hole.

    A row keeps them as two holes each if only that gives it a usual width. The usual widths are
    `widths` and those of the rows without such pairs, or else the sizes of a frame.
    """
    rows = [row for line in lines if line.is_squares for row in line.rows]
    clear_widths = {len(row.tokens) for row in rows if not _doubled_hole_offsets(row)}
    usual = clear_widths.union(widths) or set(FRAME_SIZES)

    def narrowed(row: WrittenRow) -> WrittenRow:
        """Return the row with each doubled hole as one, unless only two give it a usual width."""
        spare = _doubled_hole_offsets(row)
        fits_as_two = len(row.tokens) in usual
        fits_as_one = len(row.tokens) - len(spare) in usual
        if not spare or (fits_as_two and not fits_as_one):
            return row
        kept = [token for token in row.tokens if token.written.offsets[0] not in spare]
        return row._replace(tokens=kept)

    return [line._replace(rows=list(map(narrowed, line.rows))) for line in lines]


def _doubled_hole_offsets(row: WrittenRow) -> set[int]:
    """Return the source offset of the second character of each `__`, `..` or `--` in a row.

    Only pairs that stand apart count, and only in a row of more than two tokens.
    """
    if len(row.tokens) <= 2:
        return set()
    doubled = re.finditer(rf"(?<![^{BLANK}])([_.-])\1(?![^{BLANK}])", row.line.text)
    return {row.line.offsets[match.start() + 1] for match in doubled}
