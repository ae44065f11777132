"""Reading a grid in YAML: a block, a list of rows, a list of lists, or rows between slashes."""

import re
from math import isqrt

from kdscore.editions.rules import FRAME_SIZES
from kdscore.formats import limits
from kdscore.formats.grid.counts import whole_number
from kdscore.formats.grid.lines import lines_of
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.rows import WrittenRow
from kdscore.formats.grid.tokens import Token, read_square, unknown
from kdscore.formats.source import Snippet
from kdscore.formats.yaml.tree import Node, key_named
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.problem import TAKEN_OFF

_FULL_GRIDS = {size**2 for size in FRAME_SIZES}
_SQUARE_KEYS = "terrain", "crowns"


def read_rows(grid: Node, notation: Notation) -> list[WrittenRow]:
    """Return the rows of a grid that is written as text or as a list, or none for a null value.

    A flat list of exactly 25 or 49 squares is divided into the rows of a full grid. An invalid
    square is kept as a token with a fault, for the caller to report.
    """
    if grid.is_null:
        return []
    if grid.items is None:
        rows = _rows_of_text_node(grid, notation)
        for row in rows:
            if row.line.text.startswith(f"{TAKEN_OFF}:"):
                raise misplaced_key_error(TAKEN_OFF, row.line.place)
        return rows
    if len(grid.items) > max(_FULL_GRIDS):
        raise InputError(limits.GRID_TOO_BIG, grid.items[limits.GRID_SIDE].place)
    rows = [row for item in grid.items for row in _rows_of_item(item, notation)]
    if all(len(row.tokens) == 1 for row in rows):
        return _as_full_grid([row.tokens[0] for row in rows]) or rows
    return rows


def misplaced_key_error(key: str, place: SourceLocation) -> InputError:
    """Return the error for a player's key that does not stand beside that player's `kingdom`."""
    message = (
        f"'{key}' belongs to one player. Below that player's name, write 'kingdom: |' and the "
        f"grid. Then write '{key}', indented as far as 'kingdom'."
    )
    return InputError(message, place)


def _rows_of_item(item: Node, notation: Notation) -> list[WrittenRow]:
    """Return the rows in one item of a grid's list. Raise `InputError` if the item is empty.

    The item may be a list of squares, text, or one square as a mapping, which makes a row of one.
    """
    if item.items is not None:
        tokens = [
            _square_of_node(square, notation) for square in item.items[: limits.GRID_SIDE + 1]
        ]
        rows = [WrittenRow(item.snippet(), tokens)] if tokens else []
    elif any(key_named(key.value or "", _SQUARE_KEYS) for key, _ in item.entries()):
        rows = [WrittenRow(item.snippet(), [_square_of_mapping(item, notation)])]
    else:
        rows = [] if item.is_null else _rows_of_text_node(item, notation)
    if not rows:
        raise InputError("This row is empty. Write its squares, or remove it.", item.place)
    return rows


def _square_of_node(square: Node, notation: Notation) -> Token:
    """Read a YAML value as one square of a grid. An empty value is a hole.

    An unknown word gives a token with a fault. Raise `InputError` for a list, or for text that
    looks like several squares.
    """
    if square.pairs:
        return _square_of_mapping(square, notation)
    written = square.snippet().strip()
    if square.value is not None and (square.is_null or not written.text):
        return Token(written)
    if token := read_square(written, notation):
        return token
    if square.value is None or re.search(" [^0-9]", written.text):
        message = (
            "In a list of lists, each item is one square. Put commas between squares, "
            "and quotes around a row that starts with a dash."
        )
        raise InputError(message, square.place)
    return unknown(written)


def _square_of_mapping(square: Node, notation: Notation) -> Token:
    """Read a square that is written as a mapping, such as `{terrain: wheat, crowns: 1}`."""
    fields = square.fields(_SQUARE_KEYS)
    if "terrain" not in fields:
        message = "This square has no terrain. Write it like {terrain: wheat, crowns: 1}."
        raise InputError(message, square.place)
    terrain = fields["terrain"].value
    terrain.text("A terrain")
    token = _square_of_node(terrain, notation)
    if token.fault or "crowns" not in fields or fields["crowns"].value.is_null:
        return token
    crowns = fields["crowns"].value
    number = whole_number(crowns.text("A count"), crowns.place)
    if not token.square and not number:
        return token
    text = f"{token.written.text or 'empty'} {number}"
    written = Snippet(text, square.source, [crowns.start] * (len(text) + 1))
    crowned = read_square(written, notation)
    if not crowned:
        message = "Beside 'crowns', 'terrain' takes only the terrain's name. Remove the rest."
        raise InputError(message, terrain.place)
    return crowned


def _rows_of_text_node(node: Node, notation: Notation) -> list[WrittenRow]:
    """Return the rows of a grid that is written as one YAML text, even if YAML joined its lines.

    Joined lines are accepted if they make a full 5×5 or 7×7 grid. Raise `InputError` if they do
    not, or if the value is not text.
    """
    if node.value is None:
        message = "A grid is expected here. Write 'Name: |', then the rows below it, indented."
        raise InputError(message, node.place)
    text = node.snippet().strip("\n")
    if node.style == "|" or "\n" in text.text or "/" in text.text:
        return _split_into_rows(text, notation)
    # YAML has folded any lines into one. The characters' offsets still show where the breaks were.
    rows = _split_into_rows(_unfolded(text), notation)
    side = len(rows)
    squares = sum(max(len(row.tokens), min(row.fields, side)) for row in rows)
    if squares == side**2 and squares in _FULL_GRIDS:
        # The rows stay as they were typed, so that a long and a short row cannot cancel out.
        return rows
    tokens = [token for row in rows for token in row.tokens]
    if squared := _as_full_grid(tokens):
        return squared
    if len(rows) <= 1:
        return rows
    message = "YAML runs these rows together into one line. Put a | after the colon above them."
    raise InputError(message, node.place)


def _split_into_rows(text: Snippet, notation: Notation) -> list[WrittenRow]:
    """Split a text into rows of squares, at its line breaks and slashes."""
    return [row for line in lines_of(text, notation) for row in line.rows]


def _unfolded(text: Snippet) -> Snippet:
    """Return the text with a line break again wherever YAML folded one into a space."""
    characters = list(text.text)
    written = text.source.text
    for index, character in enumerate(characters):
        if character == " " and "\n" in written[text.offsets[index] : text.offsets[index + 1]]:
            characters[index] = "\n"
    return text.reading("".join(characters))


def _as_full_grid(tokens: list[Token]) -> list[WrittenRow]:
    """Divide exactly 25 or 49 squares into the rows of a 5×5 or 7×7 grid.

    Return an empty list for any other number of squares.
    """
    if len(tokens) not in _FULL_GRIDS:
        return []
    side = isqrt(len(tokens))
    return [WrittenRow(tokens[i].written, tokens[i : i + side]) for i in range(0, side**2, side)]
