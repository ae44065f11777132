"""Kingdoms drawn in the terminal. Cells hold only ASCII, whose width every terminal agrees on."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from rich.cells import cell_len
from rich.text import Text

from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom, Row
from kdscore.model.square import Square, spell
from kdscore.output.colours import ground, ink_on
from kdscore.output.page import Lines
from kdscore.referee.result import Step

_EVEN_COLUMNS = 5  # up to labels this long, all columns are equally wide


def style_of(square: Square | None) -> str:
    """Return the terminal style of a square: text on its terrain's colour, or dim for a hole."""
    return f"{ink_on(ground(square))} on {ground(square)}" if square else "dim"


def draw_square(square: Square | None, label: str, width: int, brackets: str = "") -> Text:
    """Return one cell of a terminal board: the label on the square's colour, padded to `width`.

    `brackets` is a pair such as "[]" to put around the label. A cell with brackets, crowns or
    pieces is bold.
    """
    opening = brackets[:1] or " "
    closing = brackets[1:]
    cell = Text(f"{opening}{label}{closing}".ljust(width))
    cell.stylize(style_of(square))
    if brackets or (square and square.marks):
        cell.stylize("bold")
    return cell


def labels_of(
    rows: Sequence[Row], room: int, spelling: Callable[[Square | None], str] = spell
) -> tuple[list[list[str]], list[int]]:
    """Return the label of each square, by row, and the width of each column.

    The names of pieces are shortened until the board fits in `room` characters, if it can.
    """
    for letters in 30, 6, 4, 2, 1:
        labels = [[_with_short_tiles(spelling(square), letters) for square in row] for row in rows]
        widths = [max(2, *map(cell_len, column)) for column in zip(*labels, strict=True)]
        if max(widths) <= _EVEN_COLUMNS:
            widths = [max(widths)] * len(widths)
        if sum(widths) + 2 * len(widths) <= room:
            break
    return labels, widths


def _with_short_tiles(label: str, letters: int) -> str:
    """Cut the piece's name in a label to this many letters: with 4, `T(queen)` is `T(quee)`."""
    return re.sub(rf"(\(\w{{{letters}}})\w+", r"\1", label)


def board(
    kingdom: Kingdom,
    marked: Collection[Cell] = (),
    *,
    compared: Collection[Cell] = (),
    numbered: bool = False,
    room: int = 76,
) -> Lines:
    """Return the lines that draw a kingdom in the terminal, in the notation of a grid.

    `marked` cells are put in [ ], and `compared` cells in < >. `numbered` adds the numbers of the
    rows and columns. Labels are shortened to fit `room` characters.
    """
    labels, widths = labels_of(kingdom.rows, room)
    margin = 2 if marked or compared else 1
    widths = [width + margin for width in widths]
    brackets = dict.fromkeys(compared, "<>") | dict.fromkeys(marked, "[]")
    lines = []
    if numbered:
        columns = "".join(f" {c}".ljust(width) for c, width in enumerate(widths, 1))
        lines.append(Text.assemble((f"   {columns}".rstrip(), "dim")))
    for r, row in enumerate(kingdom.rows, 1):
        cells = (
            draw_square(square, labels[r - 1][c - 1], widths[c - 1], brackets.get((r, c), ""))
            for c, square in enumerate(row, 1)
        )
        lines.append(Text.assemble((f"{r:2} " if numbered else "", "dim"), *cells))
    return lines


def seams(kingdom: Kingdom, steps: Sequence[Step], *, in_order: bool) -> Lines:
    """Return the lines that draw a kingdom with an outline around each domino.

    A domino shows its squares or, with `in_order`, its number in the order of laying.
    """
    kingdom = kingdom.as_printed()
    turn_of = {cell: turn for turn, step in enumerate(steps, 1) for cell in step.cells}
    domino_of: Mapping[Cell, int] = dict.fromkeys(kingdom.squares, 0) | turn_of
    extent = kingdom.extent
    width = 3

    def wall(one: Cell, other: Cell, drawn: str) -> Text:
        """Return the border between two cells: `drawn`, or a blank if they are of one domino."""
        if domino_of.get(one) != domino_of.get(other):
            return Text(drawn)
        square = kingdom.squares.get(one)
        return Text.assemble((" " * len(drawn), style_of(square) if square else ""))

    def inside(cell: Cell) -> Text:
        """Return what is drawn in a cell: its square, its domino's turn, or a blank."""
        square = kingdom.squares.get(cell)
        if in_order and cell in turn_of:
            return Text.assemble((f"{turn_of[cell]:2}".ljust(width), style_of(square)))
        return draw_square(square, str(square), width) if square else Text(" " * width)

    lines = []
    for r in range(extent.top, extent.bottom + 2):
        above = Text()
        row = Text()
        for c in range(extent.left, extent.right + 2):
            around = {domino_of.get((r - up, c - back)) for up in (0, 1) for back in (0, 1)}
            above += " " if around == {None} else "+"
            row += wall((r, c - 1), (r, c), "|")
            if c <= extent.right:
                above += wall((r - 1, c), (r, c), "-" * width)
                row += inside((r, c))
        lines += [above, row]
    return lines[:-1]
