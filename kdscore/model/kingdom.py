"""A kingdom as written, and its territories."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kdscore.model.geometry import Area, Cell, Frame, bit_of, bits, cell_of, flood, parts
from kdscore.model.square import MAX_CROWNS, Piece, Square, Terrain, spell

Row = tuple[Square | None, ...]
Changes = Mapping[Cell, Square | None]


def padded(row: Row, width: int) -> Row:
    """Return the row with holes added at its end, if it is shorter than `width`."""
    holes = (None,) * (width - len(row))
    return (*row, *holes)


@dataclass(frozen=True, slots=True)
class Territory:
    """Squares of one terrain that are joined by edges."""

    terrain: Terrain
    cells: tuple[Cell, ...]
    crowns: int
    points: int

    @property
    def squares(self) -> int:
        return len(self.cells)


class Kingdom:
    """A rectangle of squares and holes, empty margins included. It need not be legal.

    The same squares are held three ways: by row for drawing, as areas for scoring and the
    searches, and by cell for the rules. None of them changes once the kingdom is made.
    """

    __slots__ = ("_squares", "castles", "crowned", "lands", "occupied", "rows", "stride")

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(rows)
        self.stride = len(self.rows[0]) + 1
        lands: dict[Terrain, Area] = {}
        by_crowns = [0] * (MAX_CROWNS + 1)
        castles = 0
        bit = 1
        for row in self.rows:
            for square in row:
                if square is None:
                    pass
                elif (terrain := square.terrain) is None:
                    castles |= bit
                else:
                    lands[terrain] = lands.get(terrain, 0) | bit
                    if square.printed_crowns or square.pieces:
                        by_crowns[square.crowns] |= bit
                bit <<= 1
            bit <<= 1
        _, one, two, three = by_crowns
        self.crowned = one | two | three, two | three, three  # areas with at least 1, 2, 3 crowns
        self.lands = lands
        self.castles = castles
        self.occupied = sum(lands.values(), castles)
        self._squares: dict[Cell, Square] | None = None

    @property
    def squares(self) -> dict[Cell, Square]:
        """Return the squares by cell, in reading order, without the holes.

        The mapping is built on first use, because plain scoring does not need it.
        """
        if self._squares is None:
            self._squares = {
                (r, c): square
                for r, row in enumerate(self.rows, 1)
                for c, square in enumerate(row, 1)
                if square
            }
        return self._squares

    @classmethod
    def of(cls, squares: Mapping[Cell, Square]) -> "Kingdom":
        """Return the kingdom with the smallest grid that holds these squares, wherever they lie."""
        frame = Frame.around(squares)
        return cls(tuple(squares.get((r, c)) for c in frame.columns) for r in frame.rows)

    def changed(self, changes: Changes) -> "Kingdom":
        """Return a copy with other squares, or holes, in these cells."""
        rows = list(self.rows)
        for (row, column), square in changes.items():
            old = rows[row - 1]
            rows[row - 1] = (*old[: column - 1], square, *old[column:])
        return Kingdom(rows)

    def without(self, cells: Iterable[Cell]) -> "Kingdom":
        """Return a copy with holes in these cells."""
        return self.changed(dict.fromkeys(cells))

    def as_printed(self) -> "Kingdom":
        """Return the kingdom with all its pieces, such as giants, removed."""
        lifted = {cell: each.as_printed for cell, each in self.squares.items() if each.pieces}
        return self.changed(lifted) if lifted else self

    def cells(self, area: Area) -> tuple[Cell, ...]:
        """Return the cells of an area, in reading order."""
        return tuple(cell_of(bit, self.stride) for bit in bits(area))

    def area(self, cells: Iterable[Cell]) -> Area:
        """Return the area that consists of these cells. No cell may be given twice."""
        return sum(bit_of(cell, self.stride) for cell in cells)

    @property
    def castle(self) -> Cell | None:
        """Return the castle's cell, or None unless there is exactly one castle."""
        return cell_of(self.castles, self.stride) if self.castles.bit_count() == 1 else None

    @property
    def landscape(self) -> Area:
        """Return the area of all the squares that are not castles."""
        return self.occupied ^ self.castles

    @property
    def extent(self) -> Frame:
        """Return the smallest rectangle around the squares."""
        return Frame.around(self.squares)

    @property
    def crowns(self) -> int:
        return self._crowns_in(self.occupied)

    @property
    def pieces(self) -> Counter[Piece]:
        return Counter(piece for square in self.squares.values() for piece in square.pieces)

    def around(self, cell: Cell) -> dict[Cell, Square]:
        """Return, by cell, the squares that share an edge or a corner with a cell."""
        row, column = cell
        ring = ((row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1))
        return {near: self.squares[near] for near in ring if near != cell and near in self.squares}

    def territories(self) -> tuple[Territory, ...]:
        """Return every territory, the most valuable first."""
        found = [
            Territory(terrain, self.cells(area), self._crowns_in(area), self._points_of(area))
            for terrain, land in self.lands.items()
            for area in parts(land, self.stride)
        ]
        return tuple(sorted(found, key=lambda t: (-t.points, -t.squares, t.cells)))

    def territory_points(self) -> int:
        """Return the points of all the territories together.

        For speed, only the territories with crowns are looked for.
        """
        total = 0
        crowned = self.crowned[0]
        for land in self.lands.values():
            while seeds := land & crowned:
                area = flood(seeds & -seeds, land, self.stride)
                total += self._points_of(area)
                land ^= area
        return total

    def _points_of(self, territory: Area) -> int:
        return territory.bit_count() * self._crowns_in(territory)

    def _crowns_in(self, area: Area) -> int:
        one, two, three = self.crowned
        crowns = (area & one).bit_count()
        if area & two:
            crowns += (area & two).bit_count() + (area & three).bit_count()
        return crowns

    def lines(self) -> list[str]:
        """Return each row as text in the standard letters, such as `C W1 F .`."""
        return [" ".join(map(spell, row)) for row in self.rows]

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        return f"<Kingdom {' / '.join(self.lines())}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kingdom) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)


NO_KINGDOM = Kingdom([(None,)])
"""The kingdom of a player who has no grid: a single hole."""
