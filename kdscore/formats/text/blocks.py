"""A block of rows, and tests of whether another line looks like one of those rows."""

import re
from collections import Counter
from collections.abc import Iterable

from kdscore.editions.rules import LARGE_FRAME, SMALL_FRAME
from kdscore.formats.grid.lines import BLANK, TextLine
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.rows import BARS, SEPARATORS
from kdscore.formats.grid.tokens import Token, misspelt
from kdscore.model.square import CASTLE
from kdscore.model.text import fold_case

_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_LIKE_A_SQUARE = re.compile(r"[^\W\d_][0-9]*!*|[0-9][^\W\d_]|[?*]")


class Block:
    """Some lines that are read together as the rows of a grid. An empty block is false."""

    def __init__(self, lines: Iterable[TextLine], notation: Notation) -> None:
        self.lines = list(lines)
        self.notation = notation
        self.rows = [row for line in self.lines for row in line.rows]
        self.squares = [square for row in self.rows for square in row.squares if square]
        sound = [row for row in self.rows if not row.faults] or self.rows
        widths = Counter(len(row.tokens) for row in sound)
        if any(row.spare for row in sound):  # a sheet's rows may end in empty fields
            self.width = max(widths)
        else:
            self.width = max(widths, key=lambda width: widths[width], default=0)
        self.frame = LARGE_FRAME if self.width > SMALL_FRAME else notation.rules.size

    def __bool__(self) -> bool:
        return bool(self.lines)

    @property
    def is_complete(self) -> bool:
        """Return whether the block has at least as many rows as its frame (5 or 7) allows."""
        return len(self.rows) >= self.frame

    @property
    def is_whole(self) -> bool:
        """Return whether the block has a castle and an even number of other squares.

        Such squares could be a castle and whole dominoes.
        """
        return CASTLE in self.squares and len(self.squares) % 2 == 1

    @property
    def stands_alone(self) -> bool:
        """Return whether the block looks like a kingdom by itself, rather than a part of one.

        It does if it has a castle, or is at most one row and one column short of its frame.
        """
        return CASTLE in self.squares or min(len(self.rows), self.width) >= self.frame - 1

    @property
    def is_compact(self) -> bool:
        """Return whether most of the lines have their squares run together, as in `w1fl.c`."""
        return 2 * sum(line.is_compact for line in self.lines) > len(self.lines)

    @property
    def is_in_words(self) -> bool:
        """Return whether any square of the block is spelt as a word, such as `Forest`."""
        return any(is_word(token) for line in self.lines for token in line.tokens)


def is_row_of(line: TextLine, block: Block) -> bool:
    """Return whether a line that has typing slips should be taken as another row of the block.

    It should if it is written like the block's rows, or has the shape of a row that the block
    lacks.
    """
    return is_spelt_like(line, block) or (not block.is_complete and could_be_a_row(line, block))


def is_spelt_like(line: TextLine, block: Block) -> bool:
    """Return whether a line that has typing slips is written in the style of the block's rows.

    Above `wfll.`, this is true for `wfxll` and false for `Molly`.
    """
    tokens = line.tokens
    if _is_one_word(line):
        one_slip = line.slips <= 1
        # A letter in place of a digit makes a row one longer.
        as_long = len(tokens) == block.width > 2 or len(tokens) - 1 == block.width > 3
        return one_slip and as_long and has_the_case_of(line, block)
    if is_mostly_squares(line):
        return True
    parts = parts_of(line)
    like_squares = [_is_like_a_square(part, block.notation) for part in parts if part]
    return len(parts) == block.width and 2 * sum(like_squares) >= len(like_squares) > 1


def could_be_a_row(line: TextLine, block: Block) -> bool:
    """Return whether a line that has typing slips has the shape of a row that the block lacks.

    Above four rows of five squares, this is true for `a b x d e` and false for `Team Blue`.
    """
    if is_in_fields(line):
        return _fields_could_be_a_row(line, block)
    if _is_one_word(line):
        return _word_could_be_a_row(line, block)
    as_long = len(parts_of(line)) == block.width > 2
    # A name such as `Team Dark Blue` is as long as the rows of a narrow kingdom.
    cannot_be_a_name = block.width >= SMALL_FRAME or not block.is_whole
    return (as_long and cannot_be_a_name) or (
        block.is_compact and _is_compact_and_half_squares(line)
    )


def _fields_could_be_a_row(line: TextLine, block: Block) -> bool:
    """Return whether a line with separators, such as commas, could be a row that the block lacks.

    Above half a kingdom in a sheet, this is true for `Forrest,,,,` and false for `Pink,,,,`.
    """
    word = line.label.text
    fields = parts_of(line)
    if sum(map(bool, fields)) > 1:
        return len(fields) >= block.width - 1 and any(map(is_in_fields, block.lines))
    if " " in word:
        return False
    if all(len(parts_of(each)) == len(fields) + 1 for each in block.lines):
        return True  # a wrong character was typed in place of a separator
    like_a_square = len(word) <= 2 or _is_compact_and_half_squares(
        line._replace(written=line.label)
    )
    return not block.is_whole and bool(like_a_square or misspelt(word, block.notation))


def _word_could_be_a_row(line: TextLine, block: Block) -> bool:
    """Return whether a line that is one word could be a mistyped row that the block lacks.

    Above four rows such as `wfll.`, this is true for `wills` and false for `Pink`.
    """
    word = line.label.text
    same_case = has_the_case_of(line, block)
    as_long = len(line.tokens) == block.width > 2
    if word.istitle() and not same_case:
        return as_long and line.slips <= 1
    if as_long and same_case and not block.is_whole and not word.istitle():
        return True
    one_row_short = len(block.rows) + 1 == block.width == block.frame
    nearly_as_long = one_row_short and len(word) > 3 and not word.istitle()
    return is_mostly_squares(line) and (as_long or nearly_as_long)


def reads_as_a_name(line: TextLine) -> bool:
    """Return whether a line is one capitalised word for a square, so that it may also be a name.

    True for `Gold` and `Forest`. A word for the castle does not count.
    """
    is_one_word = len(line.tokens) == 1 and is_word(line.tokens[0]) and _is_one_word(line)
    return is_one_word and line.label.text.istitle() and line.tokens[0].square != CASTLE


def is_mostly_squares(line: TextLine) -> bool:
    """Return whether more than half of a line's tokens are valid squares or holes.

    True for `W F X`, and false for `Pink`.
    """
    return 2 * line.slips < len(line.tokens)


def _is_compact_and_half_squares(line: TextLine) -> bool:
    """Return whether a line's tokens are run together, and at least half are squares or holes."""
    return line.is_compact and 2 * line.slips <= len(line.tokens)


def _is_one_word(line: TextLine) -> bool:
    """Return whether a line is only letters, apart from any separators and quotes around them."""
    return line.label.text.isalpha()


def is_word(token: Token) -> bool:
    """Return whether a token is valid and is spelt as a word, as in `Forest1` but not `F1`."""
    return not token.fault and bool(re.match(r"[^\W\d_]{3}", token.written.text))


def _is_like_a_square(text: str, notation: Notation) -> bool:
    """Return whether a text is a square, or resembles one as `X2`, `?` and `Forrest` do."""
    is_misspelt = len(text) > 3 and misspelt(text, notation)
    return bool(
        fold_case(text) in notation.meanings or _LIKE_A_SQUARE.fullmatch(text) or is_misspelt
    )


def has_the_case_of(line: TextLine, block: Block) -> bool:
    """Return whether a line uses capitals in the same way as a block of run-together rows.

    The ways are all small, all capitals, and a capital at the start only. Beside `wfll.`, this is
    true for `wills` and false for `Wills`. It is false if the block's squares are set apart.
    """

    def capitals(each: TextLine) -> set[tuple[bool, bool]]:
        """Return the pairs (is first in the line, is a capital) that a line's squares have."""
        letters = ((n, t.written.text[0]) for n, t in enumerate(each.tokens) if t.square)
        return {(n == 0, letter.isupper()) for n, letter in letters}

    def fits(first: bool, later: bool) -> bool:
        """Return whether all run-together lines have capitals just where the two flags say.

        `first` is for a line's first square, and `later` for its other squares.
        """
        allowed = {(True, first), (False, later)}
        return all(capitals(each) <= allowed for each in [line, *block.lines] if each.is_compact)

    return block.is_compact and (fits(False, False) or fits(True, False) or fits(True, True))


def is_in_fields(line: TextLine) -> bool:
    """Return whether a line has a separator: a comma, a semicolon, a tab or a vertical bar."""
    return bool(_SEPARATOR.search(line.written.text))


def parts_of(line: TextLine) -> list[str]:
    """Split a line into the texts that would be its squares: its fields, words or emoji."""
    text = line.written.text.strip(" ")
    if is_in_fields(line):
        return [field.strip(BLANK) for field in _SEPARATOR.split(text.strip(BARS))]
    if " " in text or any(character.isalnum() and character not in "123" for character in text):
        return text.split()
    return [token.written.text for token in line.tokens]
