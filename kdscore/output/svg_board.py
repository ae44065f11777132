"""One kingdom as SVG shapes, with its top left corner at the origin."""

from collections.abc import Collection, Iterable, Iterator
from html import escape

from kdscore.editions.rules import Rules
from kdscore.language import tr
from kdscore.model.geometry import Cell, Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.square import Piece, Square
from kdscore.output.colours import GOLD, INK, ground, ink_on

RED = "#c62828"
SQUARE = 60
_PLATE_MIDDLE = 26
_LONGEST_LINE = 7  # the most letters of a piece's word that fit on one line

SYMBOLS = f"""<defs>
<path id="crown" d="M-8 6-9-5-4 0 0-8 4 0 9-5 8 6Z" fill="{GOLD}" stroke="{INK}"
 stroke-width="1.2" stroke-linejoin="round"/>
<g id="giant" fill="#b5532a" stroke="#fff" stroke-width="1.2" stroke-linejoin="round">
<path d="M-8-2H8V5H5V13H1.5V8H-1.5V13H-5V5H-8Z"/><circle cy="-6" r="4.5"/></g>
<path id="fire" d="M0-10C5-4 8-1 7 3A7 7 0 0 1-7 3C-7 0-5-2-4-4L-2-1Z" fill="#ff7a1a" stroke="{INK}"
 stroke-width="1.2" stroke-linejoin="round"/>
<ellipse id="crater" rx="7" ry="4.5" fill="{INK}" stroke="#fff" stroke-width="1.2"/>
<g id="castle" stroke="{INK}" stroke-width="1.5" stroke-linejoin="round">
<path d="M0-6V-23L10-19.5 0-16" fill="{RED}"/>
<path d="M-20 20V-13H-16V-9H-13V-13H-9V-4H-3V-8H3V-4H9V-13H13V-9H16V-13H20V20Z" fill="#c9c4bb"/>
<path d="M-5 20V10A5 5 0 0 1 5 10V20Z" fill="{INK}"/></g>
</defs>"""
_MOTIFS = {
    "wheat": "M0 11V-10M0 6-5 1M0 6 5 1M0 1-5-4M0 1 5-4M0-4-4-8M0-4 4-8",
    "forest": "M0 11V6M-8 6 0-11 8 6Z",
    "lake": "M-10-4Q-5-9 0-4T10-4M-10 4Q-5-1 0 4T10 4",
    "grass": "M0 7V-6M-4 7Q-5 0-9-3M4 7Q5 0 9-3",
    "swamp": "M-10 5A10 4 0 1 0 10 5A10 4 0 1 0-10 5M-3 4V-9M3 4V-5",
    "mine": "M-8 10 4-5M-5-9Q7-9 10 2",
    "town": "M-8 9V-2L0-10 8-2V9ZM0 9V3",
    "desert": "M-11 8Q-4-2 3 8M0 4Q6-2 11 8M2-7A3 3 0 1 0 8-7A3 3 0 1 0 2-7",
    "jungle": "M0 11V-4M0-4Q-5-9-10-2M0-4Q5-9 10-2M0-4Q0-10 5-11",
    "quarry": "M-10 8-7-3 1-8 9-1 10 8ZM1-8 0 1-7-3",
    "volcano": "M-11 9-4-4H4L11 9ZM0-8V-11",
}
_MOTIFS["grassland"] = _MOTIFS["grass"]


def frame_of(kingdom: Kingdom, size: int) -> Frame:
    """Return a square frame with the kingdom in its middle, at least `size` cells wide."""
    extent = kingdom.extent if kingdom.squares else Frame(1, 1, 1, 1)
    frames = extent.enclosures(max(size, extent.height, extent.width))
    return frames[len(frames) // 2]


def board(
    kingdom: Kingdom,
    frame: Frame,
    rules: Rules,
    marked: Iterable[Cell] = (),
    compared: Collection[Cell] = (),
) -> Iterator[str]:
    """Yield the SVG shapes of a kingdom: its squares and the outline of each territory.

    Each `marked` cell gets a red box, and the `compared` cells get a gold outline.
    """
    side = frame.width * SQUARE
    yield f'<rect width="{side}" height="{side}" rx="4" fill="#ece6da"/>'
    for cell, square in kingdom.squares.items():
        x, y = corner(cell, frame)
        yield f'<g transform="translate({x} {y})">{"".join(square_shapes(square, rules))}</g>'
    castles = [(cell,) for cell in kingdom.cells(kingdom.castles)]
    for cells in [*(territory.cells for territory in kingdom.territories()), *castles]:
        yield _stroked_path(outline(cells, frame), INK, 3)
    if compared:
        yield _stroked_path(outline(compared, frame), GOLD, 6)
    for x, y in sorted({corner(cell, frame) for cell in marked}):
        box = f'x="{x + 5}" y="{y + 5}" width="{SQUARE - 10}" height="{SQUARE - 10}" rx="6"'
        yield f'<rect {box} fill="none" stroke="#fff" stroke-width="6"/>'
        yield f'<rect {box} fill="none" stroke="{RED}" stroke-width="3.5"/>'


def _stroked_path(path: str, colour: str, width: int) -> str:
    """Return an SVG element that draws a path in this colour and width."""
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def corner(cell: Cell, frame: Frame) -> tuple[int, int]:
    """Return the x and y of a cell's top left corner, in a drawing of this frame."""
    return (cell[1] - frame.left) * SQUARE, (cell[0] - frame.top) * SQUARE


def square_shapes(square: Square, rules: Rules) -> Iterator[str]:
    """Yield the SVG text that draws one square at the origin, with its crowns and pieces."""
    colour = ground(square)
    middle = SQUARE // 2
    yield f'<rect width="{SQUARE}" height="{SQUARE}" fill="{colour}" stroke="{INK}" '
    yield 'stroke-opacity=".15"/>'
    if not square.terrain:
        yield f'<use xlink:href="#castle" x="{middle}" y="{middle + 1}"/>'
        return
    # The letter and the motif keep the terrains apart without colour.
    ink = ink_on(colour)
    place = "translate(45 47) scale(.7)" if square.marks else "translate(31 28) scale(1.3)"
    yield f'<text x="6" y="{SQUARE - 7}" font-size="12" fill="{ink}" opacity=".8">'
    yield f"{square.terrain.letter}</text>"
    yield f'<path d="{_MOTIFS.get(square.terrain, "")}" transform="{place}" fill="none" '
    yield f'stroke="{ink}" opacity=".55" stroke-width="2" '
    yield 'stroke-linecap="round" stroke-linejoin="round"/>'
    symbols = [rules.game.nouns.crown] * square.crowns
    if not square.terrain.scores:
        symbols = ["crater"] * square.printed_crowns
    symbols += [piece.name for piece in square.pieces if piece.covers_a_crown]
    scale = 0.95 if len(symbols) > 2 else 1.3
    # A piece's crowns stand on a white plate, so that they do not look printed.
    if any(piece.crowns > 0 for piece in square.pieces):
        yield _plate(min(SQUARE - 2, 14 + len(symbols) * 19 * scale), 36, corner_radius=18)
    for index, symbol in enumerate(symbols):
        x = middle + (index - (len(symbols) - 1) / 2) * 19 * scale
        moved = f"translate({x:.1f} {middle - 3}) scale({scale})"
        yield f'<use xlink:href="#{symbol}" transform="{moved}"/>'
    for piece in square.pieces:
        if not piece.crowns:
            yield from _label(word_for(piece))


def word_for(piece: Piece) -> str:
    """Return the text to show on a piece: its mark without brackets, translated if it is a word."""
    word = piece.mark.strip("()")
    return tr(word) if word[0].isalpha() else word


def _label(word: str) -> Iterator[str]:
    """Yield the SVG shapes of a word on a white plate, for a piece without a symbol of its own."""
    lines = [word]
    if len(word) > _LONGEST_LINE:
        half = (len(word) + 1) // 2
        lines = [f"{word[:half]}-", word[half:]]
    longest = max(map(len, lines))
    size = min(18, 92 / longest)
    yield _plate(min(SQUARE - 2, max(22, longest * size * 0.7)), 6 + 16 * len(lines))
    for index, line in enumerate(lines):
        y = _PLATE_MIDDLE + size * 0.35 + 15 * (index - (len(lines) - 1) / 2)
        at = f'x="{SQUARE // 2}" y="{y:.1f}" text-anchor="middle"'
        yield f'<text {at} font-size="{size:.1f}" fill="{INK}">{escape(line)}</text>'


def _plate(width: float, height: int, corner_radius: int = 5) -> str:
    """Return a white, rounded SVG rectangle near the middle of a square."""
    place = f'x="{(SQUARE - width) / 2:.1f}" y="{_PLATE_MIDDLE - height // 2}"'
    size = f'width="{width:.1f}" height="{height}" rx="{corner_radius}"'
    return f'<rect {place} {size} fill="#fff" stroke="{INK}"/>'


def outline(cells: Iterable[Cell], frame: Frame) -> str:
    """Return the SVG path data for the edges of these cells that they do not share."""
    corners = {corner(cell, frame) for cell in cells}
    path = ""
    for x, y in sorted(corners):
        for step in -SQUARE, SQUARE:
            if (x + step, y) not in corners:
                path += f"M{x + max(step, 0)} {y}v{SQUARE}"
            if (x, y + step) not in corners:
                path += f"M{x} {y + max(step, 0)}h{SQUARE}"
    return path
