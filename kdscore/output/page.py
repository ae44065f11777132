"""Lines of terminal text, laid out to a width.

All text goes through `Text`, never through markup, so that `[bob]` and `:smile:` stay as typed.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import ceil

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from kdscore.language import tr
from kdscore.model.text import printable

Lines = list[Text]
GAP = 2


def text(words: str, style: str = "") -> Text:
    """Return the words as styled text, with any characters that control a terminal escaped."""
    return Text.assemble((printable(words), style))


def width_of(block: Lines) -> int:
    """Return the width of the longest line, in terminal cells."""
    return max((line.cell_len for line in block), default=0)


def filled(parts: Iterable[Text], width: int, gap: int = 1) -> Lines:
    """Arrange the parts into lines, with as many on each as fit. A part is never broken."""
    lines: Lines = []
    for part in parts:
        if lines and lines[-1].cell_len + gap + part.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], " " * gap, part)
        else:
            lines.append(part)
    return lines


def in_columns(blocks: Sequence[Lines], widths: Sequence[int]) -> Lines:
    """Join blocks of lines side by side into one block, each in a column of its width."""
    lines = []
    for parts in zip_longest(*blocks, fillvalue=Text()):
        line = Text()
        for column, part in enumerate(parts):
            if part:
                line.pad_right(sum(widths[:column]) + column * GAP - line.cell_len)
                line.append_text(part)
        lines.append(line)
    return lines


class Page:
    """The lines of one report, collected so that they are printed at once."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.width = max(console.width, 16)
        self.lines: Lines = []

    def wrapped(self, words: Text, width: int) -> Lines:
        """Return the words broken into lines of at most this width, without adding them."""
        if words.cell_len <= width:
            return [words]
        lines = list(words.wrap(self.console, width, overflow="fold"))
        for line in lines:
            line.rstrip()
        return lines

    def say(self, words: str | Text, style: str = "", indent: int = 0) -> None:
        """Add a paragraph to the page, wrapped to the page's width."""
        paragraph = words if isinstance(words, Text) else text(words, style)
        self.draw(self.wrapped(paragraph, self.width - indent), indent)

    def say_lines(self, words: str, indent: int) -> None:
        """Add each line of the text as a paragraph of its own.

        This is for kdscore's own text, whose line breaks are meant.
        """
        for line in words.split("\n"):
            self.say(line, indent=indent)

    def draw(self, block: Lines, indent: int = 0) -> None:
        """Add lines to the page without wrapping them."""
        self.lines += [Text(" " * indent) + line if indent else line for line in block]

    def warn(self, words: str) -> None:
        """Add a paragraph that starts with a yellow "warning:"."""
        self.say(text(tr("warning:"), "bold yellow") + text(f" {words}"))

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> bool:
        """Add a table if it fits the page's width, and return whether it did.

        Each row is a name and then its figures.
        """
        table = Table(Column(text(headings[0])), box=None, padding=0, header_style="")
        for heading in headings[1:]:
            table.add_column(text(" " * GAP + heading, "dim"), justify="right")
        for name, *figures in rows:
            table.add_row(text(name, "bold"), *(text(" " * GAP + figure) for figure in figures))
        options = self.console.options.update_width(10**6)
        lines = self.console.render_lines(table, options, pad=False)
        block = [Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines]
        fits = width_of(block) <= self.width
        if fits:
            self.draw(block)
        return fits

    def gap(self) -> None:
        """Add an empty line, unless the page is empty or already ends in one."""
        if self.lines and self.lines[-1].plain:
            self.lines.append(Text())

    def how_many_fit(self, width: int, indent: int = 0) -> int:
        """Return how many blocks of this width fit side by side on the page, but at least 1."""
        return max(1, (self.width - indent + GAP) // (width + GAP))

    def side_by_side(self, blocks: Sequence[Lines], width: int = 0, indent: int = 0) -> None:
        """Add blocks of lines next to each other, in as many rows as they need.

        Each gets a column of at least `width`. Nothing is ever cut off.
        """
        width = max([width, *map(width_of, blocks)])
        across = self.how_many_fit(width, indent)
        tall = any(len(block) > 1 for block in blocks)
        if tall:  # four boards look better as two and two than as three and one
            rows = ceil(len(blocks) / across)
            across = ceil(len(blocks) / rows)
        for start in range(0, len(blocks), across):
            if start and tall:
                self.gap()
            row = blocks[start : start + across]
            self.draw(in_columns(row, [width] * len(row)), indent)

    def __rich__(self) -> Text:
        if not self.console.color_system:  # in colour, trailing spaces are part of a square
            for line in self.lines:
                line.rstrip()
        return Text("\n").join(self.lines)
