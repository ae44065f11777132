"""Turning a chosen grid into a reading: trimmed to the kingdom, with every reason to doubt it."""

from collections.abc import Iterable
from typing import NamedTuple

from kdscore.photo.box import Choice, Grid, likeliest
from kdscore.photo.classifier import Sighting
from kdscore.photo.facts import Cell, Doubt, Overruled, Reading
from kdscore.photo.networks import CASTLE, HOLE

MAX_ALTERNATIVES = 8
MAX_LENGTH = 8  # A misplaced domino can make a kingdom one square longer than the largest frame.
FULL_SIZES = ((5, 5), (7, 7))
# Training saw these Age of Giants squares only as base squares with a crown pasted on.
NEVER_SEEN = ("W2", "F2", "L2")


class _Bounds:
    """The smallest rectangle around some cells, with its own numbering from 1."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        rows, columns = zip(*cells, strict=True)
        self.rows = range(min(rows), max(rows) + 1)
        self.columns = range(min(columns), max(columns) + 1)

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def number(self, cell: Cell) -> Cell:
        """Return a cell's row and column counted from 1 at this rectangle's top left.

        A cell outside the rectangle is treated as the nearest cell inside.
        """
        return (
            min(max(cell[0] - self.rows[0] + 1, 1), len(self.rows)),
            min(max(cell[1] - self.columns[0] + 1, 1), len(self.columns)),
        )


class _Group(NamedTuple):
    """A doubt that is still being put together, with its cells in the sighting's numbering."""

    reason: str
    cells: set[Cell]
    changes: list[Grid]


def tiles(grid: Grid) -> set[Cell]:
    """Return the cells of a grid that are not holes."""
    return {cell for cell, square in grid.items() if square != HOLE}


def cut_squares(sighting: Sighting, grid: Grid) -> set[Cell]:
    """Return the cells next to which the kingdom may go on past the photo's edge."""
    cells = tiles(grid)
    bounds = _Bounds(cells)
    # A full square of 5 or 7 that ends at the edge is a close crop. Any other shape may be cut.
    cropped = (len(bounds.rows), len(bounds.columns)) in FULL_SIZES
    unseen = {cell for cell in sighting.unseen if cell in bounds or not cropped}
    adjacent = {
        (r, c) for r, c in cells if unseen & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
    }
    return adjacent | sighting.flaws.get("edge", set())


def make_reading(sighting: Sighting, choice: Choice) -> Reading:
    """Trim the grid that was chosen for a kingdom, and return it with every reason to doubt it.

    The reading also lists the squares where the choice differs from what they looked like.
    """
    grid = choice.grid
    seen = likeliest(sighting.costs)
    bounds = _Bounds(tiles(grid))
    flaws = {reason: set(cells) for reason, cells in sighting.flaws.items()}
    flaws["edge"] = cut_squares(sighting, grid)
    flaws.setdefault("unknown-tile", set()).update(c for c in grid if grid[c] in NEVER_SEEN)
    # Kings are kept in the castle, where they hide nothing.
    flaws["hidden"] = {cell for cell in flaws.get("hidden", ()) if grid[cell] != CASTLE}
    flaws["oversize"] = _far_ends(tiles(grid), bounds)
    if not choice.fits and not any(flaws.values()):
        flaws["no-fit"] = _least_sure(sighting, bounds)

    groups = [_Group(reason, cells, []) for reason, cells in flaws.items() if cells]
    for rival in choice.rivals:
        _add_rival(groups, {cell: rival[cell] for cell in grid if rival[cell] != grid[cell]})
    changed = [cell for cell in sorted(grid) if cell in bounds and seen[cell] != grid[cell]]
    return Reading(
        rows=tuple(tuple(grid.get((r, c), HOLE) for c in bounds.columns) for r in bounds.rows),
        doubts=tuple(_doubt(group, bounds) for group in groups),
        overruled=tuple(Overruled(bounds.number(cell), seen[cell], grid[cell]) for cell in changed),
        origin=(bounds.rows[0], bounds.columns[0]),
    )


def _far_ends(cells: set[Cell], bounds: _Bounds) -> set[Cell]:
    """Return the cells at both ends of a shape that is too long for a kingdom, or else none.

    Such a shape may be two kingdoms that touch.
    """
    ends: set[Cell] = set()
    for axis, span in enumerate((bounds.rows, bounds.columns)):
        if len(span) > MAX_LENGTH:
            ends.update(cell for cell in cells if cell[axis] in (span[0], span[-1]))
    return ends


def _add_rival(groups: list[_Group], change: Grid) -> None:
    """Add another likely reading of some squares to the first doubt that covers all its cells.

    If there is none, add it to the single "close-call" doubt, which is created when first needed.
    """
    for group in groups:
        if change.keys() <= group.cells:
            group.changes.append(change)
            return
    if not groups or groups[-1].reason != "close-call":
        groups.append(_Group("close-call", set(), []))
    close_call = groups[-1]
    close_call.cells.update(change)
    close_call.changes.append(change)


def _doubt(group: _Group, bounds: _Bounds) -> Doubt:
    """Convert a group into a `Doubt` whose cells are numbered from 1 within the kingdom.

    Alternatives that reach outside the kingdom are dropped, and `MAX_ALTERNATIVES` at most are
    kept.
    """
    alternatives = [
        {bounds.number(cell): square for cell, square in change.items()}
        for change in group.changes
        if all(cell in bounds for cell in change)
    ]
    numbers = sorted({bounds.number(cell) for cell in group.cells})
    return Doubt(group.reason, tuple(numbers), tuple(alternatives[:MAX_ALTERNATIVES]))


def _least_sure(sighting: Sighting, bounds: _Bounds) -> set[Cell]:
    """Return the three cells within the bounds whose two likeliest readings are closest."""

    def lead(cell: Cell) -> float:
        """Return by how much a cell's best reading costs less than its second best."""
        first, second = sorted(sighting.costs[cell].values())[:2]
        return second - first

    return set(sorted((cell for cell in sighting.costs if cell in bounds), key=lead)[:3])
