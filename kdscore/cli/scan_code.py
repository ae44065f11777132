"""Printing the link as a QR code, with some words beside it."""

import sys
from collections.abc import Sequence

import segno
from rich.text import Text

from kdscore.cli.screen import Screen
from kdscore.output.page import GAP, Lines, in_columns, text, width_of

_LIGHT = "#ffffff"
_DARK = "#000000"


def show_the_code(screen: Screen, link: str, paragraphs: Sequence[str]) -> None:
    """Print the paragraphs, the link's QR code if the terminal can show it, and the link.

    If there is room, the words stand beside the code, so that both fit in 24 lines.
    """
    with screen.page() as page:
        console = page.console
        code = []
        if sys.stdout.isatty() and console.encoding.startswith("utf"):
            code = _code(link, has_colour=bool(console.color_system) and not console.no_color)
        room = page.width - width_of(code) - GAP
        is_wide = bool(code) and room >= 36
        words = []
        for paragraph in paragraphs:
            words += page.wrapped(text(paragraph), room if is_wide else page.width)
            words.append(text(""))
        if is_wide:
            page.draw(in_columns([code, words], [width_of(code), 0]))
        else:
            page.draw([*words, *code])
    print(link, flush=True)


def _code(link: str, *, has_colour: bool) -> Lines:
    """Return the link's QR code as lines of text, with two rows of the code in each line."""
    rows = [list(row) for row in segno.make(link, error="l", micro=False).matrix_iter(border=4)]
    rows.append([0] * len(rows))
    cell = _coloured_cell if has_colour else _plain_cell
    return [
        Text.assemble(*map(cell, upper, lower))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


def _coloured_cell(upper: int, lower: int) -> Text:
    """Return one black-and-white character for two QR modules, one above the other. 1 is dark.

    The upper module is the background, which also fills the space between a terminal's lines, so
    that there are no stripes.
    """
    background = _DARK if upper else _LIGHT
    ink = _DARK if lower else _LIGHT
    return Text(" " if upper == lower else "▄", f"{ink} on {background}")


def _plain_cell(upper: int, lower: int) -> Text:
    """Return one block character for two QR modules, one above the other. 1 is dark.

    The light modules are the ones drawn, which suits a dark terminal.
    """
    blocks = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
    return Text(blocks[upper, lower])
