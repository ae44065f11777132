"""SVG pieces of boards for the templates, drawn as on the score sheet.

The markup never includes text that a user typed.
"""

from collections.abc import Iterable

from markupsafe import Markup

from kdscore.editions.rules import Rules
from kdscore.language import tr
from kdscore.messages.terms import square_name
from kdscore.model.geometry import Cell, Frame
from kdscore.model.kingdom import Kingdom, Territory
from kdscore.model.square import Piece, Square
from kdscore.output import svg_board


def frame(kingdom: Kingdom, size: int) -> Frame:
    """Return the square area in which to draw a kingdom, at least `size` squares wide.

    It starts at the grid's top left corner, as the kingdom's photo does.
    """
    side = max(size, len(kingdom.rows), len(kingdom.rows[0]))
    return Frame(1, 1, side, side)


def view_box(shown: Frame) -> str:
    """Return the SVG `viewBox` value that shows this area of a board."""
    left, top = svg_board.corner((shown.top, shown.left), Frame(1, 1, 1, 1))
    return f"{left} {top} {shown.width * svg_board.SQUARE} {shown.height * svg_board.SQUARE}"


def view_box_of(kingdom: Kingdom, rules: Rules) -> str:
    """Return the SVG `viewBox` value that shows a kingdom's whole board."""
    return view_box(frame(kingdom, rules.size))


def in_words(kingdom: Kingdom, rules: Rules) -> str:
    """Describe a kingdom row by row in sentences, for a screen reader."""
    sentences = []
    for number, row in enumerate(kingdom.rows, 1):
        squares = ", ".join(square_name(each, rules) for each in row)
        sentences.append(f"{tr('Row {row}:', row=number)} {squares}.")
    return " ".join(sentences)


def bare_square(kingdom: Kingdom, territory: Territory) -> Square:
    """Return a square of this territory's terrain, with no crowns or pieces on it."""
    return kingdom.squares[territory.cells[0]].as_printed.with_crowns(0)


def board(kingdom: Kingdom, rules: Rules, marked: Iterable[Cell] = ()) -> Markup:
    """Return the SVG shapes of a kingdom's board, with the `marked` cells highlighted."""
    return Markup("".join(svg_board.board(kingdom, frame(kingdom, rules.size), rules, marked)))


def square(shown: Square | None, rules: Rules) -> Markup:
    """Return the SVG shapes of one square, or empty markup for a hole."""
    return Markup("".join(svg_board.square_shapes(shown, rules)) if shown else "")


def outline(cells: Iterable[Cell]) -> str:
    """Return the SVG path that runs around these cells."""
    return svg_board.outline(cells, Frame(1, 1, 1, 1))


def around(cells: Iterable[Cell]) -> Frame:
    """Return the smallest square area that holds these cells, for showing part of a photo."""
    tight = Frame.around(cells)
    side = max(tight.height, tight.width) - 1
    return Frame(tight.top, tight.left, tight.top + side, tight.left + side)


def crosses(cells: Iterable[Cell]) -> str:
    """Return an SVG path that crosses out each of these cells."""
    corners = (svg_board.corner(cell, Frame(1, 1, 1, 1)) for cell in cells)
    side = svg_board.SQUARE - 24
    return "".join(f"M{x + 12} {y + 12}l{side} {side}m0 -{side}l-{side} {side}" for x, y in corners)


def piece_label(piece: Piece) -> str:
    """Return the label of a piece's button: its word on the board, or else its name.

    The name is used where the board shows only crowns or a sign such as +.
    """
    word = svg_board.word_for(piece) if not piece.crowns else ""
    return word if word[:1].isalnum() else tr(piece.name)
