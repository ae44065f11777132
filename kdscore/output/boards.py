"""Kingdoms drawn in the terminal. Cells hold only ASCII, whose width every terminal agrees on."""

from collections.abc import Collection, Mapping, Sequence

from rich.text import Text

from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.result import Step
from kdscore.model.square import Square, spell
from kdscore.output.colours import GOLD, INK, ground, ink_on
from kdscore.output.page import Block


def style_of(square: Square | None) -> str:
    return f"{ink_on(ground(square))} on {ground(square)}" if square else "dim"


def _cell(square: Square | None, width: int, marked: bool = False) -> Text:
    label = spell(square)
    cell = Text((f"[{label}]" if marked else f" {label}").ljust(width))
    cell.stylize(("bold " if marked else "") + style_of(square))
    if square and square.marks:
        cell.stylize(f"bold {GOLD if square.crowns else '#ffffff'} on {INK}", 2, 1 + len(label))
    return cell


def _cell_width(kingdom: Kingdom) -> int:
    return 1 + max([2, *(len(str(square)) for square in kingdom.squares.values())])


def board(kingdom: Kingdom, marked: Collection[Cell] = (), *, numbered: bool = False) -> Block:
    """Without colour, this is the notation, and it reads back."""
    width = _cell_width(kingdom) + bool(marked)
    lines = []
    if numbered:
        columns = "".join(f" {c}".ljust(width) for c in range(1, len(kingdom.rows[0]) + 1))
        lines.append(Text.assemble((f"   {columns}".rstrip(), "dim")))
    for r, row in enumerate(kingdom.rows, 1):
        cells = (_cell(square, width, (r, c) in marked) for c, square in enumerate(row, 1))
        lines.append(Text.assemble((f"{r:2} " if numbered else "", "dim"), *cells))
    return lines


def seams(kingdom: Kingdom, steps: Sequence[Step], *, in_order: bool) -> Block:
    """A wall around each domino, and inside it either its squares or its turn."""
    turn_of = {cell: turn for turn, step in enumerate(steps, 1) for cell in step.cells}
    piece_of: Mapping[Cell, int] = dict.fromkeys(kingdom.squares, 0) | turn_of
    extent, width = kingdom.extent, _cell_width(kingdom)

    def wall(one: Cell, other: Cell, drawn: str) -> Text:
        if piece_of.get(one) != piece_of.get(other):
            return Text(drawn)
        square = kingdom.squares.get(one)
        return Text.assemble((" " * len(drawn), style_of(square) if square else ""))

    def inside(cell: Cell) -> Text:
        square = kingdom.squares.get(cell)
        if in_order and cell in turn_of:
            return Text.assemble((f"{turn_of[cell]:2}".ljust(width), style_of(square)))
        return _cell(square, width) if square else Text(" " * width)

    lines = []
    for r in range(extent.top, extent.bottom + 2):
        above, row = Text(), Text()
        for c in range(extent.left, extent.right + 2):
            around = {piece_of.get((r - up, c - back)) for up in (0, 1) for back in (0, 1)}
            above += " " if around == {None} else "+"
            row += wall((r, c - 1), (r, c), "|")
            if c <= extent.right:
                above += wall((r - 1, c), (r, c), "-" * width)
                row += inside((r, c))
        lines += [above, row]
    return lines[:-1]
