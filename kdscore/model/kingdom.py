"""A kingdom as written, and its territories."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kdscore.model.geometry import Area, Cell, Frame, bits, cell_of, flood, parts
from kdscore.model.square import MAX_CROWNS, Square, Terrain, spell

Row = tuple[Square | None, ...]


def padded(row: Row, width: int) -> Row:
    """The row with holes at its end, if it is shorter than this."""
    return (*row, *[None] * (width - len(row)))


@dataclass(frozen=True, slots=True)
class Territory:
    terrain: Terrain
    cells: tuple[Cell, ...]
    crowns: int
    points: int

    @property
    def squares(self) -> int:
        return len(self.cells)


class Kingdom:
    """A rectangle of squares and holes, empty margins included. It need not be legal.

    The same squares are held three ways: by row for drawing, by cell for the rules, and as
    areas for the searches. None of them changes once the kingdom is made.
    """

    __slots__ = ("castles", "crowned", "lands", "occupied", "rows", "squares", "stride")

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(rows)
        self.stride = len(self.rows[0]) + 1
        self.squares: dict[Cell, Square] = {}
        self.lands: dict[Terrain, Area] = {}
        self.castles = self.occupied = 0
        self.crowned = [0] * MAX_CROWNS  # squares with at least one, two and three crowns
        for r, row in enumerate(self.rows):
            for c, square in enumerate(row):
                if square:
                    self.squares[r + 1, c + 1] = square
                    self._add(square, 1 << r * self.stride + c)

    def _add(self, square: Square, bit: Area) -> None:
        self.occupied |= bit
        if square.terrain is None:
            self.castles |= bit
            return
        self.lands[square.terrain] = self.lands.get(square.terrain, 0) | bit
        for layer in range(square.crowns):
            self.crowned[layer] |= bit

    @classmethod
    def of(cls, squares: Mapping[Cell, Square]) -> "Kingdom":
        """The smallest grid that holds these squares, wherever they lie."""
        frame = Frame.around(squares)
        return cls(tuple(squares.get((r, c)) for c in frame.columns) for r in frame.rows)

    def changed(self, changes: Mapping[Cell, Square | None]) -> "Kingdom":
        rows = list(self.rows)
        for (r, c), square in changes.items():
            rows[r - 1] = (*rows[r - 1][: c - 1], square, *rows[r - 1][c:])
        return Kingdom(rows)

    def as_printed(self) -> "Kingdom":
        """The kingdom with its giants lifted off."""
        lifted = {cell: each.as_printed for cell, each in self.squares.items() if each.giants}
        return self.changed(lifted) if lifted else self

    def cells(self, area: Area) -> tuple[Cell, ...]:
        return tuple(cell_of(bit, self.stride) for bit in bits(area))

    @property
    def castle(self) -> Cell | None:
        """Where the castle is, if there is exactly one."""
        return cell_of(self.castles, self.stride) if self.castles.bit_count() == 1 else None

    @property
    def landscape(self) -> Area:
        return self.occupied ^ self.castles

    @property
    def extent(self) -> Frame:
        return Frame.around(self.squares)

    @property
    def crowns(self) -> int:
        return self._crowns_in(self.occupied)

    @property
    def giants(self) -> int:
        return sum(square.giants for square in self.squares.values())

    def territories(self) -> tuple[Territory, ...]:
        """Every territory, the most valuable first."""
        found = [
            Territory(terrain, self.cells(area), self._crowns_in(area), self._points_of(area))
            for terrain, land in self.lands.items()
            for area in parts(land, self.stride)
        ]
        return tuple(sorted(found, key=lambda t: (-t.points, -t.squares, t.cells)))

    def territory_points(self) -> int:
        """The sum over all territories. Only the crowned ones need to be found."""
        total, crowned, stride = 0, self.crowned[0], self.stride
        for land in self.lands.values():
            while seeds := land & crowned:
                area = flood(seeds & -seeds, land, stride)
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
        return [" ".join(map(spell, row)) for row in self.rows]

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        return f"<Kingdom {' / '.join(self.lines())}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kingdom) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)
