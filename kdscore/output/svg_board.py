"""One kingdom as SVG shapes, with its top left corner at the origin."""

from collections.abc import Iterator
from html import escape

from kdscore.model.geometry import Cell, Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.square import Square
from kdscore.output.colours import GOLD, INK, ground, ink_on
from kdscore.referee.result import Result, Standing

RED = "#c62828"
SQUARE = 60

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


def frame_of(kingdom: Kingdom, size: int) -> Frame:
    """A square around the kingdom, no smaller than the frame of the game."""
    extent = kingdom.extent if kingdom.squares else Frame(1, 1, 1, 1)
    frames = extent.enclosures(max(size, extent.height, extent.width))
    return frames[len(frames) // 2]


def board(standing: Standing, result: Result, frame: Frame) -> Iterator[str]:
    """The squares, the outline of each territory, and the marks."""

    def corner(cell: Cell) -> tuple[int, int]:
        return (cell[1] - frame.left) * SQUARE, (cell[0] - frame.top) * SQUARE

    side = frame.width * SQUARE
    yield f'<rect width="{side}" height="{side}" rx="4" fill="#ece6da"/>'
    for cell, square in standing.kingdom.squares.items():
        x, y = corner(cell)
        shapes = "".join(_square(square, result.game.rules.game.nouns.crown))
        yield f'<g transform="translate({x} {y})">{shapes}</g>'
    castles = [(cell,) for cell in standing.kingdom.cells(standing.kingdom.castles)]
    for cells in [*(territory.cells for territory in standing.score.territories), *castles]:
        path = "".join(_outline({corner(cell) for cell in cells}))
        yield f'<path d="{path}" stroke="{INK}" stroke-width="3" stroke-linecap="round"/>'
    if compared := result.tie_breaking_cells(standing):
        path = "".join(_outline(set(map(corner, compared))))
        yield f'<path d="{path}" stroke="{GOLD}" stroke-width="6" stroke-linecap="round"/>'
    at_fault = {cell for problem in standing.verdict.problems for cell in problem.cells}
    for x, y in sorted(map(corner, at_fault)):
        box = f'x="{x + 5}" y="{y + 5}" width="{SQUARE - 10}" height="{SQUARE - 10}" rx="6"'
        yield f'<rect {box} fill="none" stroke="#fff" stroke-width="6"/>'
        yield f'<rect {box} fill="none" stroke="{RED}" stroke-width="3.5"/>'


def _square(square: Square, crown: str) -> Iterator[str]:
    colour, middle = ground(square), SQUARE // 2
    yield f'<rect width="{SQUARE}" height="{SQUARE}" fill="{colour}" stroke="{INK}" '
    yield 'stroke-opacity=".15"/>'
    if not square.terrain:
        yield f'<use xlink:href="#castle" x="{middle}" y="{middle + 1}"/>'
        return
    # The letter keeps the terrains apart on a black and white printer.
    yield f'<text x="10" y="{SQUARE - 10}" font-size="12" fill="{ink_on(colour)}" opacity=".8">'
    yield f"{square.terrain.letter}</text>"
    symbols = (
        [crown] * square.crowns if square.terrain.scores else ["crater"] * square.printed_crowns
    )
    symbols += [piece.name for piece in square.pieces if piece.covers_a_crown]
    scale = 0.95 if len(symbols) > 2 else 1.3
    for index, symbol in enumerate(symbols):
        x = middle + (index - (len(symbols) - 1) / 2) * 19 * scale
        moved = f"translate({x:.1f} {middle - 3}) scale({scale})"
        yield f'<use xlink:href="#{symbol}" transform="{moved}"/>'
    for piece in square.pieces:
        if not piece.crowns:
            yield from _label(piece.mark.strip("()"))


def _label(word: str) -> Iterator[str]:
    """A tile or token without a symbol of its own is its word on a white plate."""
    size = min(16, 80 / len(word))
    width = min(SQUARE - 6, max(20, len(word) * size * 0.7))
    plate = f'x="{(SQUARE - width) / 2:.1f}" y="16" width="{width:.1f}" height="20" rx="5"'
    at = f'x="{SQUARE // 2}" y="{26 + size * 0.35:.1f}" text-anchor="middle"'
    yield f'<rect {plate} fill="#fff" stroke="{INK}"/>'
    yield f'<text {at} font-size="{size:.1f}" fill="{INK}">{escape(word)}</text>'


def _outline(corners: set[tuple[int, int]]) -> Iterator[str]:
    """The edges of these squares that they do not share with each other."""
    for x, y in sorted(corners):
        for step in -SQUARE, SQUARE:
            if (x + step, y) not in corners:
                yield f"M{x + max(step, 0)} {y}v{SQUARE}"
            if (x, y + step) not in corners:
                yield f"M{x} {y + max(step, 0)}h{SQUARE}"
