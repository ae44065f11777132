"""Which lines are rows. The blocks of sound rows decide what the lines beside them are.

1. A line that is spelt like the rows beside it is a row.
2. So is one that could be a row, where a kingdom lacks one.
3. Any other line is text: a name, a title or a remark.

A row with a slip is refused later, at its place. Taking it for a name would be a silent misread.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, islice, takewhile

from kdscore.editions.rules import LARGE_FRAME, SMALL_FRAME
from kdscore.formats import limits
from kdscore.formats.lines import BLANK, TextLine
from kdscore.formats.notation import Notation
from kdscore.formats.rows import BARS, SEPARATORS
from kdscore.formats.tokens import Token, misspelt
from kdscore.model.errors import InputError
from kdscore.model.square import CASTLE
from kdscore.model.text import fold_case, quoted

_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_LIKE_A_SQUARE = re.compile(r"[^\W\d_][0-9]*!*|[0-9][^\W\d_]|[?*]")


class Block:
    """Some lines of rows, one below the other."""

    def __init__(self, lines: Iterable[TextLine], notation: Notation) -> None:
        self.lines, self.notation = list(lines), notation
        self.rows = [row for line in self.lines for row in line.rows]
        self.squares = [square for row in self.rows for square in row.squares if square]
        sound = [row for row in self.rows if not row.faults] or self.rows
        widths = Counter(len(row.tokens) for row in sound)
        is_sheet = any(row.spare for row in sound)
        self.width = max(widths, key=None if is_sheet else widths.__getitem__, default=0)
        self.frame = LARGE_FRAME if self.width > SMALL_FRAME else notation.rules.size

    def __bool__(self) -> bool:
        return bool(self.lines)

    @property
    def is_complete(self) -> bool:
        """Whether it has every row that its frame allows."""
        return len(self.rows) >= self.frame

    @property
    def is_whole(self) -> bool:
        """Whether its squares could be a castle and whole dominoes."""
        return CASTLE in self.squares and len(self.squares) % 2 == 1

    @property
    def stands_alone(self) -> bool:
        """Whether it is a kingdom, rather than a part of one."""
        return CASTLE in self.squares or min(len(self.rows), self.width) >= self.frame - 1

    @property
    def is_compact(self) -> bool:
        return 2 * sum(line.is_compact for line in self.lines) > len(self.lines)

    @property
    def is_in_words(self) -> bool:
        return any(_is_word(token) for line in self.lines for token in line.tokens)


def find_rows(lines: Sequence[TextLine], names: set[int], notation: Notation) -> set[int]:
    """The indexes of the lines that are rows. `names` are those that are names for certain."""
    rows = {index for index, line in enumerate(lines) if line.is_squares} - names
    unknown = _blocks_of_unknown_rows(lines, rows | names, 3 if rows else 2)
    rows |= unknown
    all_rows = Block((lines[index] for index in sorted(rows)), notation)
    double_spaced = 2 * sum(line.after_gap for line in all_rows.lines) > len(rows) > 2

    def beside(index: int, step: int) -> Block:
        """The rows that follow on from a line, upward or downward, as far as a blank line."""

        def joined(other: int) -> bool:
            gap = lines[max(other, other - step)].after_gap and not double_spaced
            return other in rows and not gap

        onward = takewhile(joined, range(index + step, len(lines) if step > 0 else -1, step))
        found = [lines[other] for other in islice(onward, limits.GRID_SIDE)]
        # A name such as Gold at the top has not been told from a row yet.
        return Block(
            found[:-1] if step < 0 and found and reads_as_a_name(found[-1]) else found, notation
        )

    # From the bottom up, so that a name is judged after every row of its kingdom.
    for index in sorted(set(range(len(lines))) - names - unknown, reverse=True):
        line = lines[index]
        if index in rows and not line.label.text.isalpha():
            continue
        above, below = beside(index, -1), beside(index, 1)
        if index in rows:
            is_row = not _is_a_name_of_squares(line, above, below, has_name=index - 1 in names)
        elif below:
            is_row = _is_a_row_above(line, above, below, has_name=index - 1 in names)
        elif index + 1 in rows:  # a blank line sets it off from the rows below
            is_row = bool(above) and is_row_of(line, above)
        else:
            is_row = _is_a_last_row(line, above, all_rows) or index - 1 in names
        rows = rows | {index} if is_row else rows - {index}
    return rows


def _is_a_row_above(line: TextLine, above: Block, below: Block, *, has_name: bool) -> bool:
    both = Block([*above.lines, *below.lines], below.notation)
    inside_a_kingdom = above and both.squares.count(CASTLE) < 2 and not both.is_complete
    first_below_a_name = has_name and not below.is_complete
    return bool(inside_a_kingdom or first_below_a_name or is_row_of(line, below))


def _is_a_last_row(line: TextLine, above: Block, all_rows: Block) -> bool:
    """With no rows below it, the line cannot be a name."""
    if above:
        return not above.is_complete or is_mostly_squares(line) or is_spelt_like(line, above)
    return is_spelt_like(line, all_rows)


def _blocks_of_unknown_rows(lines: Sequence[TextLine], others: set[int], fewest: int) -> set[int]:
    """Rows in unknown words or pictures show themselves by their equal lengths."""
    found: set[int] = set()
    for parts, run in groupby(
        range(len(lines)), lambda n: n not in others and _filled_length(lines[n])
    ):
        if len(indexes := list(run)) >= fewest and parts >= fewest:
            found.update(indexes)
    return found


def is_row_of(line: TextLine, block: Block) -> bool:
    """Whether a line that is not all squares is one of these rows, with a slip in it."""
    return is_spelt_like(line, block) or (not block.is_complete and could_be_a_row(line, block))


def is_spelt_like(line: TextLine, block: Block) -> bool:
    """Whether a line that is not all squares is written the way that these rows are."""
    tokens = line.tokens
    if _is_one_word(line):
        one_slip = sum(bool(token.fault) for token in tokens) <= 1
        # A letter in place of a digit makes a row one longer.
        as_long = len(tokens) == block.width > 2 or len(tokens) - 1 == block.width > 3
        return one_slip and as_long and _has_the_case_of(line, block)
    if is_mostly_squares(line):
        return True
    parts = _parts(line)
    like_squares = [_is_like_a_square(part, block.notation) for part in parts if part]
    return len(parts) == block.width and 2 * sum(like_squares) >= len(like_squares) > 1


def could_be_a_row(line: TextLine, block: Block) -> bool:
    """Whether a line has the shape of a row that this kingdom lacks."""
    word, tokens, parts = line.label.text, line.tokens, _parts(line)
    if _is_in_fields(line):
        if sum(map(bool, parts)) > 1:
            return len(parts) >= block.width - 1 and any(map(_is_in_fields, block.lines))
        lost_a_separator = all(len(_parts(each)) == len(parts) + 1 for each in block.lines)
        like_a_square = (
            len(word) <= 2
            or _half_squares(line._replace(written=line.label))
            or misspelt(word, block.notation)
        )
        return " " not in word and (
            lost_a_separator or (bool(like_a_square) and not block.is_whole)
        )
    if not _is_one_word(line):
        as_long = len(parts) == block.width > 2 and (block.width > 4 or not block.is_whole)
        return as_long or (block.is_compact and _half_squares(line))
    as_long, one_row_short = (
        len(tokens) == block.width > 2,
        len(block.rows) + 1 == block.width == block.frame,
    )
    if word.istitle() and not _has_the_case_of(line, block):
        return as_long and sum(bool(token.fault) for token in tokens) <= 1
    if as_long and block.is_compact and not block.is_whole and _has_the_case_of(line, block):
        return not word.istitle() or is_mostly_squares(line)
    return is_mostly_squares(line) and (
        as_long or (one_row_short and len(word) > 3 and not word.istitle())
    )


def _is_a_name_of_squares(line: TextLine, above: Block, below: Block, *, has_name: bool) -> bool:
    """Some names read as squares: Gold, Forest, Ms."""
    stands_out = reads_as_a_name(line) and not below.is_in_words
    starts_a_kingdom = not above or (below.is_complete and (above.is_complete or stands_out))
    if has_name or not below or not starts_a_kingdom:
        return False
    (row,) = line.rows
    if _is_in_fields(line) and len(line.tokens) > 1:
        return below.is_whole or below.is_complete  # several squares would not share one field
    if len(row.tokens) == below.width and len(line.tokens) == len(row.tokens):
        return False
    word = fold_case(line.label.text)
    in_the_rows = any(
        fold_case(t.written.text).startswith(word) for n in below.lines for t in n.tokens
    )
    if _is_word(line.tokens[0]):
        if not below.is_in_words:
            return below.is_complete or below.is_whole
        if below.is_complete and not in_the_rows:
            return True
    elif row.fields < below.width:
        return below.is_complete and not (below.is_compact and _has_the_case_of(line, below))
    if below.is_complete and below.is_whole and len(line.tokens) == 1:
        message = f"{quoted(line.label.text)} may be a name or a square above a full kingdom."
        advice = "Put a colon after a name, or write the holes of a row as dots."
        raise InputError(f"{message} {advice}", line.label.place)
    return False


def reads_as_a_name(line: TextLine) -> bool:
    """Whether a line of squares is one capitalised word, such as Gold."""
    is_one_word = len(line.tokens) == 1 and _is_word(line.tokens[0]) and _is_one_word(line)
    return is_one_word and line.label.text.istitle() and line.tokens[0].square != CASTLE


def is_mostly_squares(line: TextLine) -> bool:
    """Whether more than half of a line reads as squares."""
    tokens = line.tokens
    return 2 * sum(not token.fault for token in tokens) > len(tokens)


def _half_squares(line: TextLine) -> bool:
    return line.is_compact and 2 * sum(not token.fault for token in line.tokens) >= len(line.tokens)


def _is_one_word(line: TextLine) -> bool:
    return line.label.text.isalpha()


def _is_word(token: Token) -> bool:
    return not token.fault and bool(re.match(r"[^\W\d_]{3}", token.written.text))


def _is_like_a_square(text: str, notation: Notation) -> bool:
    is_misspelt = len(text) > 3 and misspelt(text, notation)
    return bool(
        fold_case(text) in notation.meanings or _LIKE_A_SQUARE.fullmatch(text) or is_misspelt
    )


def _has_the_case_of(line: TextLine, block: Block) -> bool:
    """Whether its letters are small, capital, or capital at the start only, as the rows' are."""

    def capitals(each: TextLine) -> set[tuple[bool, bool]]:
        letters = ((n, t.written.text[0]) for n, t in enumerate(each.tokens) if t.square)
        return {(n == 0, letter.isupper()) for n, letter in letters}

    def fits(first: bool, later: bool) -> bool:
        allowed = {(True, first), (False, later)}
        return all(capitals(each) <= allowed for each in [line, *block.lines] if each.is_compact)

    return block.is_compact and (fits(False, False) or fits(True, False) or fits(True, True))


def _is_in_fields(line: TextLine) -> bool:
    return bool(_SEPARATOR.search(line.written.text))


def _parts(line: TextLine) -> list[str]:
    """What would be the squares of a line: its fields, its words or its pictures."""
    text = line.written.text.strip(" ")
    if _is_in_fields(line):
        return [field.strip(BLANK) for field in _SEPARATOR.split(text.strip(BARS))]
    if " " in text or any(character.isalnum() and character not in "123" for character in text):
        return text.split()
    return [token.written.text for token in line.tokens]


def _filled_length(line: TextLine) -> int:
    parts = _parts(line)
    return len(parts) if sum(map(bool, parts)) > 1 else 0
