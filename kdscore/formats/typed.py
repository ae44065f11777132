"""One line typed at the table: a name, or rows."""

from collections.abc import Collection
from typing import NamedTuple

from kdscore.formats.grids import check_row
from kdscore.formats.lines import lines_of
from kdscore.formats.names import (
    COLON_MAKES_A_NAME,
    is_mistyped_row,
    label,
    name_before_colon,
    refuse_as_row,
)
from kdscore.formats.notation import Notation
from kdscore.formats.source import Source
from kdscore.model.kingdom import Row


class TypedLine(NamedTuple):
    name: str | None
    rows: list[tuple[Row, int]]  # each with the number of empty fields that follow it


def read_typed(
    text: str, notation: Notation, widths: Collection[int], *, expect_name: bool
) -> TypedLine:
    """A comment or a border is neither a name nor rows."""
    lines = lines_of(Source(text).whole, notation)
    if not lines:
        return TypedLine(None, [])
    line = lines[0]
    # With no comments to make at a prompt, a # in a name is part of it.
    name = text.strip().removesuffix(":") if "#" in text else label(line).text.removesuffix(":")
    if name_before_colon(line) is not None:
        return TypedLine(name_before_colon(line), [])
    if text.rstrip().endswith(":") and not line.is_squares:
        return TypedLine(name, [])
    if expect_name and not line.is_squares:
        # A name was asked for, so a capital letter settles the doubt about Lucas or Black.
        if not (name.isalpha() and name.istitle()) and is_mistyped_row(line, widths):
            refuse_as_row(line, notation)
        return TypedLine(name, [])
    advice = "" if is_mistyped_row(line, widths) else COLON_MAKES_A_NAME
    for row in line.rows:
        check_row(row, notation, advice)
    return TypedLine(None, [(row.squares, row.spare) for row in line.rows])
