"""Cells, the frames around them, and areas: sets of cells held as the bits of an integer.

An area has one row every `stride` bits. The stride is wider than the grid, so that a step
sideways never wraps into the next row.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

Cell = tuple[int, int]
"""A row and a column, counted from 1."""

Area = int


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """Return the four cells that share an edge with a cell."""
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


class Frame(NamedTuple):
    """A rectangle of cells, its edges included."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Frame":
        """Return the smallest frame that holds these cells."""
        rows, columns = zip(*cells, strict=True)
        return cls(min(rows), min(columns), max(rows), max(columns))

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    @property
    def corners(self) -> set[Cell]:
        return {(r, c) for r in (self.top, self.bottom) for c in (self.left, self.right)}

    def holds(self, cell: Cell) -> bool:
        row, column = cell
        return row in self.rows and column in self.columns

    def within(self, other: "Frame") -> "Frame":
        """Return the part of this frame that lies in another frame, which it must overlap."""
        top = max(self.top, other.top)
        left = max(self.left, other.left)
        return Frame(top, left, min(self.bottom, other.bottom), min(self.right, other.right))

    def locate(self, cell: Cell) -> Cell:
        """Return a cell's row and column, counted from 1 at this frame's top left."""
        row, column = cell
        return row - self.top + 1, column - self.left + 1

    def fits(self, size: int) -> bool:
        """Return whether the frame is at most `size` cells high and at most `size` wide."""
        return self.height <= size and self.width <= size

    def enclosures(self, size: int) -> list["Frame"]:
        """Return every square frame of this size that contains this frame."""
        return [
            Frame(top, left, top + size - 1, left + size - 1)
            for top in range(self.bottom - size + 1, self.top + 1)
            for left in range(self.right - size + 1, self.left + 1)
        ]


def bits(area: Area) -> Iterator[Area]:
    """Yield each cell of an area as an area of its own, in reading order."""
    while area:
        bit = area & -area  # the lowest bit that is set
        yield bit
        area ^= bit


def cell_of(bit: Area, stride: int) -> Cell:
    """Return the row and column of an area that has only one cell."""
    row, column = divmod(bit.bit_length() - 1, stride)
    return row + 1, column + 1


def bit_of(cell: Cell, stride: int) -> Area:
    """Return the area that consists of one cell."""
    row, column = cell
    return 1 << ((row - 1) * stride + column - 1)


def adjacent(area: Area, stride: int) -> Area:
    """Return the area of the cells that share an edge with some cell of this area."""
    return area << 1 | area >> 1 | area << stride | area >> stride


def flood(area: Area, within: Area, stride: int) -> Area:
    """Return the area together with every cell of `within` that a chain of edges joins to it."""
    while True:
        # `adjacent` is spelt out because scoring spends most of its time on this line.
        grown = area | (area << 1 | area >> 1 | area << stride | area >> stride) & within
        if grown == area:
            return area
        area = grown


def parts(area: Area, stride: int) -> list[Area]:
    """Split an area into its separate parts, in each of which the cells are joined by edges."""
    found = []
    while area:
        first_cell = area & -area
        part = flood(first_cell, area, stride)
        found.append(part)
        area ^= part
    return found
