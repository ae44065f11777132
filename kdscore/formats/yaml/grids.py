"""A grid in YAML: a block, a list of rows, a list of lists, or rows between slashes."""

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
from kdscore.model.errors import InputError

_FULL_GRIDS = {size**2 for size in FRAME_SIZES}
_SQUARE_KEYS = "terrain", "crowns"


def read_rows(grid: Node, notation: Notation) -> list[WrittenRow]:
    if grid.is_null:
        return []
    if grid.items is None:
        return _from_text(grid, notation)
    if len(grid.items) > max(_FULL_GRIDS):
        raise InputError(limits.GRID_TOO_BIG, grid.items[limits.GRID_SIDE].place)
    rows = [row for item in grid.items for row in _from_item(item, notation)]
    if all(len(row.tokens) == 1 for row in rows):
        return _squared([row.tokens[0] for row in rows]) or rows
    return rows


def _from_item(item: Node, notation: Notation) -> list[WrittenRow]:
    if item.items is not None:
        tokens = [_piece(square, notation) for square in item.items[: limits.GRID_SIDE + 1]]
        rows = [WrittenRow(item.snippet(), tokens)] if tokens else []
    elif any(key_named(key.value or "", _SQUARE_KEYS) for key, _ in item.entries()):
        rows = [WrittenRow(item.snippet(), [_from_mapping(item, notation)])]
    else:
        rows = [] if item.is_null else _from_text(item, notation)
    if not rows:
        raise InputError("This row is empty. Write its squares, or remove it.", item.place)
    return rows


def _piece(square: Node, notation: Notation) -> Token:
    if square.pairs:
        return _from_mapping(square, notation)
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


def _from_mapping(square: Node, notation: Notation) -> Token:
    """A square such as `{terrain: wheat, crowns: 1}`."""
    fields = square.fields(_SQUARE_KEYS)
    if "terrain" not in fields:
        message = "This square has no terrain. Write it like {terrain: wheat, crowns: 1}."
        raise InputError(message, square.place)
    terrain = fields["terrain"].value
    terrain.text("A terrain")
    token = _piece(terrain, notation)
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


def _from_text(node: Node, notation: Notation) -> list[WrittenRow]:
    if node.value is None:
        message = "A grid is expected here. Write 'Name: |', then the rows below it, indented."
        raise InputError(message, node.place)
    text = node.snippet().strip("\n")
    if node.style == "|" or "\n" in text.text or "/" in text.text:
        return _rows(text, notation)
    # YAML has folded any lines into one. The places of the characters still show the breaks.
    rows = _rows(_unfolded(text), notation)
    side = len(rows)
    squares = sum(max(len(row.tokens), min(row.fields, side)) for row in rows)
    if squares == side**2 and squares in _FULL_GRIDS:
        return rows  # as they were typed, so that a long and a short row cannot cancel out
    tokens = [token for row in rows for token in row.tokens]
    if squared := _squared(tokens):
        return squared
    if len(rows) <= 1:
        return rows
    message = "YAML runs these rows together into one line. Put a | after the colon above them."
    raise InputError(message, node.place)


def _rows(text: Snippet, notation: Notation) -> list[WrittenRow]:
    return [row for line in lines_of(text, notation) for row in line.rows]


def _unfolded(text: Snippet) -> Snippet:
    characters = list(text.text)
    written = text.source.text
    for index, character in enumerate(characters):
        if character == " " and "\n" in written[text.offsets[index] : text.offsets[index + 1]]:
            characters[index] = "\n"
    return text.reading("".join(characters))


def _squared(tokens: list[Token]) -> list[WrittenRow]:
    """Exactly enough squares for a full grid can be only that grid."""
    if len(tokens) not in _FULL_GRIDS:
        return []
    side = isqrt(len(tokens))
    return [WrittenRow(tokens[i].written, tokens[i : i + side]) for i in range(0, side**2, side)]
