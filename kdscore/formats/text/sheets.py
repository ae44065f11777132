"""Rearranges spreadsheet layouts into one kingdom below the other, each under its name."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from kdscore.editions.rules import FRAME_SIZES
from kdscore.formats.grid.lines import BLANK, QUOTED_FIELD, TextLine, text_line
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.rows import BARS, SEPARATORS
from kdscore.formats.grid.tokens import misspelt
from kdscore.formats.source import Snippet
from kdscore.formats.text.blocks import Block
from kdscore.formats.text.names import name_and_rest
from kdscore.model.errors import InputError

_SEPARATOR = re.compile(f"{QUOTED_FIELD}|([{SEPARATORS}])")
_MOST_FIELDS = 200


class SheetLine:
    """A line cut into its fields.

    `spans` holds the start and end of each field in `text`, and `filled` holds the indexes of the
    fields that are not empty.
    """

    def __init__(self, line: TextLine) -> None:
        text = line.written.strip(" ")
        bordered = text.text.startswith(tuple(BARS)) and text.text.endswith(tuple(BARS))
        self.line = line
        self.text = text.part(1, len(text.text) - 1) if bordered else text
        cuts = [match.start() for match in _SEPARATOR.finditer(self.text.text) if match[1]]
        edges = [-1, *cuts[:_MOST_FIELDS], len(self.text.text)]
        self.spans = [(start + 1, end) for start, end in pairwise(edges)]
        self.filled = [i for i in range(len(self.spans)) if self.part(i, i + 1).text.strip(BLANK)]

    def part(self, first: int, end: int) -> Snippet:
        """Return the text of the fields from column `first` up to, but not including, `end`."""
        spans = self.spans[first:end]
        if not spans:
            return self.text.part(len(self.text.text), len(self.text.text))
        return self.text.part(spans[0][0], spans[-1][1])

    def fields(self, first: int, end: int, notation: Notation) -> TextLine:
        """Return the fields from column `first` up to, but not including, `end` as a new line."""
        text = self.part(first, end)
        return text_line(text.reading(re.sub(f"[{BARS}]", ",", text.text)), notation)


def one_below_the_other(lines: list[TextLine], notation: Notation) -> list[TextLine]:
    """Return the lines rearranged so that each kingdom is below the last, with its name above.

    This changes kingdoms that stand side by side, or have their names in the first column. Lines in
    any other layout are returned as they are.
    """
    result: list[TextLine] = []
    for group in _line_groups(lines, notation):
        if _is_a_name_and_its_rows(group[0], notation):
            result += group
            continue
        sheet = [SheetLine(line) for line in group]
        found = _stack_kingdoms(sheet, notation) or _move_names_above_rows(sheet, notation)
        result += found or group
    return result


def starts_a_layout(line: TextLine, notation: Notation) -> bool:
    """Return whether a line looks like the start of a sheet that cannot be read line by line.

    Such a line has several names or several kingdoms' rows side by side, or a name in its first
    field and squares after it.
    """
    if _is_a_name_and_its_rows(line, notation):
        return False
    sheet = SheetLine(line)
    if line.is_squares:
        return len(sheet.spans) > 2 * min(FRAME_SIZES) and len(sheet.filled) > 7
    if len(sheet.filled) < 2:
        return False
    rest = sheet.fields(1, len(sheet.spans), notation)
    far_apart = all(b - a > 2 for a, b in pairwise(sheet.filled))
    return far_apart or (rest.is_squares and _starts_with_a_name(sheet, notation))


def _line_groups(lines: list[TextLine], notation: Notation) -> Iterator[list[TextLine]]:
    """Yield all the lines in groups, where consecutive lines of a spreadsheet form one group.

    A line of a spreadsheet has separators, and a blank line ends its group. Every other line is a
    group by itself.
    """
    group: list[TextLine] = []
    for line in lines:
        has_fields = not line.is_heading and any(each in line.written.text for each in SEPARATORS)
        has_fields = has_fields and not _is_a_name_and_its_rows(line, notation)
        if group and (line.after_gap or not has_fields):
            yield group
            group = []
        if has_fields:
            group.append(line)
        else:
            yield [line]
    if group:
        yield group


def _is_a_name_and_its_rows(line: TextLine, notation: Notation) -> bool:
    """Return whether one line holds a name and several rows, as `Blue: F,F,L/W,C,L` does.

    Such a line is not part of a spreadsheet, although it may have separators.
    """
    parts = name_and_rest(line, notation)
    return parts is not None and len(parts[1].rows) > 1


def _lines_of_usual_length(sheet: list[SheetLine]) -> list[SheetLine]:
    """Return the lines that have the commonest number of fields.

    The layout is judged from these, so that one mistyped line cannot hide it.
    """
    counts = Counter(len(line.spans) for line in sheet)
    usual = max(counts, key=lambda fields: (counts[fields], fields))
    return [line for line in sheet if len(line.spans) == usual]


def _field_count_error(line: SheetLine, usual: SheetLine) -> InputError:
    """Return the error that says that `line` has a different number of fields from `usual`."""
    message = (
        f"This row has {len(line.spans)} fields, where others have {len(usual.spans)}. "
        "Look for a missing separator."
    )
    return InputError(message, line.text.place)


def _stack_kingdoms(sheet: list[SheetLine], notation: Notation) -> list[TextLine]:
    """Return kingdoms that stand side by side in a sheet as lines, one kingdom after another.

    Return an empty list if the sheet has another layout. `C,W,W,,C,F,F` is a row of two kingdoms,
    and `C,W,,F,F` is a row of one.
    """
    usual = _lines_of_usual_length(sheet)
    for columns in _filled_column_ranges(usual), _column_ranges_of_names(sheet[0], usual):
        if len(columns) < 2:
            continue
        boards = [_lines_in_columns(sheet, each, notation) for each in columns[:20]]
        grids = [Block([line for line in board if line.is_squares], notation) for board in boards]
        named = all(board and not board[0].is_squares for board in boards)
        if not all(grid.stands_alone or (named and grid.width > 2) for grid in grids):
            continue
        _refuse_shifted_rows(sheet, usual, columns)
        lines = []
        for board in boards:
            for index, line in enumerate(board):
                lines.append(line._replace(after_gap=index == 0))
        return lines
    return []


def _refuse_shifted_rows(
    sheet: list[SheetLine], usual: list[SheetLine], columns: list[range]
) -> None:
    """Raise `InputError` if a line does not line up with the columns of side-by-side kingdoms.

    `usual` holds the lines with the commonest number of fields, and `columns` holds the range of
    columns of each kingdom.
    """
    inside = {column for each in columns for column in each}
    for line in sheet:
        is_sound = line.line.is_squares and len(line.line.tokens) == len(line.filled)
        fits = is_sound or line in usual or line is sheet[0]
        if not fits or not inside.issuperset(line.filled):
            raise _field_count_error(line, usual[0])


def _filled_column_ranges(sheet: list[SheetLine]) -> list[range]:
    """Return the ranges of adjacent columns that hold text, split at wholly empty columns."""
    runs: list[range] = []
    for column in sorted({column for line in sheet for column in line.filled}):
        if runs and runs[-1].stop == column:
            runs[-1] = range(runs[-1].start, column + 1)
        else:
            runs.append(range(column, column + 1))
    return runs


def _column_ranges_of_names(heading: SheetLine, sheet: list[SheetLine]) -> list[range]:
    """Return a range of columns for each name in `heading`, up to the next name or the end.

    Return an empty list if any range is too narrow for a kingdom's frame.
    """
    columns = [range(*pair) for pair in pairwise([*heading.filled, len(sheet[0].spans)])]
    return columns if all(len(each) >= min(FRAME_SIZES) for each in columns) else []


def _lines_in_columns(sheet: list[SheetLine], columns: range, notation: Notation) -> list[TextLine]:
    """Return the part of each line that lies in these columns, leaving out the empty parts."""
    used = [index for index, line in enumerate(sheet) if set(line.filled) & set(columns)]
    return [sheet[index].fields(columns.start, columns.stop, notation) for index in used]


def _move_names_above_rows(sheet: list[SheetLine], notation: Notation) -> list[TextLine]:
    """Return a sheet's lines with each name moved from the first column to a line above its rows.

    Return an empty list if the first column does not hold names.
    """
    usual = _lines_of_usual_length(sheet)
    if not _has_names_in_first_column(usual, notation):
        return []
    lines = []
    name = ""
    for line in sheet:
        if line.filled == [0]:
            lines.append(line.line)
            continue
        first = line.fields(0, 1, notation)
        if first.label.text not in ("", name):
            if len(line.spans) != len(usual[0].spans):
                raise _field_count_error(line, usual[0])
            name = first.label.text
            written = first.label.reading(name.removesuffix(":") + ":")
            lines.append(TextLine(written, [], after_gap=True))
        lines.append(line.fields(1, len(line.spans), notation))
    return lines


def _has_names_in_first_column(sheet: list[SheetLine], notation: Notation) -> bool:
    """Return whether a sheet's first column holds players' names, and the others hold squares.

    `Blue,C,W,W,F,F` starts with a name, and `Forest,C,W,W,F` does not.
    """
    leading = [line for line in sheet if len(line.filled) > 1 and line.filled[0] == 0]
    if len(sheet[0].spans) <= 3 or not any(_starts_with_a_name(line, notation) for line in leading):
        return False
    rests = [line.fields(1, len(line.spans), notation) for line in sheet if line.filled != [0]]
    if 2 * sum(rest.is_squares for rest in rests) <= len(rests):
        return False
    firsts = [line.fields(0, 1, notation) for line in leading]
    like_squares = [first for first in firsts if first.is_squares]
    if any(len(first.label.text) <= 2 for first in like_squares):
        return False
    return len(like_squares) <= 2 or not Block(rests, notation).is_in_words


def _starts_with_a_name(line: SheetLine, notation: Notation) -> bool:
    """Return whether a line's first field is a name, rather than a square or a mistyped square.

    True for `Blue,C,W,W,F,F`, and false for `Forrest,C,W,W,F`.
    """
    first = line.fields(0, 1, notation)
    word = first.label.text
    if not word or first.is_squares or word.isdigit():
        return False
    full_row_follows = len(line.spans) - 1 in FRAME_SIZES
    short_of_a_frame = len(line.spans) not in FRAME_SIZES and not misspelt(word, notation)
    return full_row_follows or (short_of_a_frame and len(word) > 3)
