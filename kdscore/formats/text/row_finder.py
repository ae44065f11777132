"""Decides which lines are rows, by comparing each doubtful line with the valid rows beside it.

1. A line that is spelt like the rows beside it is a row.
2. A line that has the shape of a row is a row, if the kingdom beside it lacks a row.
3. Any other line is text: a name, a title or a remark.

A row with a typing slip counts as a row here, so that it is refused later with its place.
If it were taken for a name, the file would be misread without any error.
"""

from collections.abc import Sequence
from itertools import groupby, islice, takewhile

from kdscore.formats import limits
from kdscore.formats.grid.lines import TextLine
from kdscore.formats.grid.notation import Notation
from kdscore.formats.text.blocks import (
    Block,
    has_the_case_of,
    is_in_fields,
    is_mostly_squares,
    is_row_of,
    is_spelt_like,
    is_word,
    parts_of,
    reads_as_a_name,
)
from kdscore.model.errors import InputError
from kdscore.model.square import CASTLE
from kdscore.model.text import fold_case, quoted


def find_rows(lines: Sequence[TextLine], names: set[int], notation: Notation) -> set[int]:
    """Return the indexes of the lines that are rows of a grid, including rows with typing slips.

    `names` holds the indexes of the lines that are known to be names.
    """
    rows = {index for index, line in enumerate(lines) if line.is_squares} - names
    unknown = _rows_in_unknown_words(lines, rows | names, fewest=3 if rows else 2)
    rows |= unknown
    all_rows = Block((lines[index] for index in sorted(rows)), notation)
    gaps = sum(line.after_gap for line in all_rows.lines)
    double_spaced = len(rows) > 2 and 2 * gaps > len(rows)

    def rows_next_to(index: int, step: int) -> Block:
        """Return the run of rows directly above (`step` -1) or below (`step` 1) a line.

        A blank line ends the run, unless the text is double-spaced.
        """

        def joined(other: int) -> bool:
            gap = lines[max(other, other - step)].after_gap and not double_spaced
            return other in rows and not gap

        end = len(lines) if step > 0 else -1
        onward = takewhile(joined, range(index + step, end, step))
        found = [lines[other] for other in islice(onward, limits.GRID_SIDE)]
        # A name such as Gold at the top of the run still counts as a row, so leave it out.
        if step < 0 and found and reads_as_a_name(found[-1]):
            found.pop()
        return Block(found, notation)

    # Go from the bottom up, so that a name is judged after every row of its kingdom.
    for index in sorted(set(range(len(lines))) - names - unknown, reverse=True):
        line = lines[index]
        if index in rows and not line.label.text.isalpha():
            continue
        above = rows_next_to(index, -1)
        below = rows_next_to(index, 1)
        if index in rows:
            is_row = not _is_a_name_spelt_like_squares(
                line, above, below, has_name=index - 1 in names
            )
        elif below:
            is_row = _is_a_row_above_rows(line, above, below, has_name=index - 1 in names)
        elif index + 1 in rows:  # a blank line separates this line from the rows below
            is_row = bool(above) and is_row_of(line, above)
        else:
            is_row = _is_a_last_row(line, above, all_rows) or index - 1 in names
        rows = rows | {index} if is_row else rows - {index}
    return rows


def _is_a_row_above_rows(line: TextLine, above: Block, below: Block, *, has_name: bool) -> bool:
    """Return whether a line that has typing slips, and has rows directly below it, is a row too.

    `above` and `below` are the rows on each side, and `has_name` says that the line above is a
    name. `x y z` is a row between two parts of one kingdom, and `Pink` between two kingdoms is not.
    """
    both = Block([*above.lines, *below.lines], below.notation)
    inside_a_kingdom = above and both.squares.count(CASTLE) < 2 and not both.is_complete
    first_below_a_name = has_name and not below.is_complete
    return bool(inside_a_kingdom or first_below_a_name or is_row_of(line, below))


def _is_a_last_row(line: TextLine, above: Block, all_rows: Block) -> bool:
    """Return whether a line that has typing slips, and no rows below it, is a row, not a remark.

    `above` is the rows directly above it, and `all_rows` is every row of the text. Below a complete
    kingdom, `W F X L L` is a row and `Sent from my phone` is not.
    """
    if above:
        return not above.is_complete or is_mostly_squares(line) or is_spelt_like(line, above)
    return is_spelt_like(line, all_rows)


def _rows_in_unknown_words(lines: Sequence[TextLine], others: set[int], fewest: int) -> set[int]:
    """Return the indexes of lines that look like rows in unknown words or emoji.

    These are runs of at least `fewest` lines with the same number of parts, which is also at least
    `fewest`, such as three lines like `bos,meer,veld`. The indexes in `others` are left out.
    """

    def length(index: int) -> int:
        return 0 if index in others else _filled_length(lines[index])

    found: set[int] = set()
    for parts, run in groupby(range(len(lines)), length):
        indexes = list(run)
        if len(indexes) >= fewest and parts >= fewest:
            found.update(indexes)
    return found


def _is_a_name_spelt_like_squares(
    line: TextLine, above: Block, below: Block, *, has_name: bool
) -> bool:
    """Return whether a line that reads as squares, such as `Gold` or `Ms`, is a player's name.

    `above` and `below` are the rows on each side, and `has_name` says that the line above is a
    name. Raise `InputError` if one word above a full kingdom could be either a name or a square.
    """
    stands_out = reads_as_a_name(line) and not below.is_in_words
    starts_a_kingdom = not above or (below.is_complete and (above.is_complete or stands_out))
    if has_name or not below or not starts_a_kingdom:
        return False
    (row,) = line.rows
    if is_in_fields(line) and len(line.tokens) > 1:
        return below.is_whole or below.is_complete  # several squares would not share one field
    if len(row.tokens) == below.width and len(line.tokens) == len(row.tokens):
        return False
    word = fold_case(line.label.text)
    written_below = (token.written.text for each in below.lines for token in each.tokens)
    in_the_rows = any(fold_case(text).startswith(word) for text in written_below)
    if is_word(line.tokens[0]):
        if not below.is_in_words:
            return below.is_complete or below.is_whole
        if below.is_complete and not in_the_rows:
            return True
    elif row.fields < below.width:
        return below.is_complete and not (below.is_compact and has_the_case_of(line, below))
    if below.is_complete and below.is_whole and len(line.tokens) == 1:
        message = f"{quoted(line.label.text)} may be a name or a square above a full kingdom."
        advice = "Put a colon after a name, or write the holes of a row as dots."
        raise InputError(f"{message} {advice}", line.label.place)
    return False


def _filled_length(line: TextLine) -> int:
    """Return how many fields or words a line has, or 0 if fewer than two of them hold text."""
    parts = parts_of(line)
    return len(parts) if sum(map(bool, parts)) > 1 else 0
