"""Identifies the squares of a lattice, and notes what makes any of them hard to see."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kdscore.photo import networks
from kdscore.photo.box import Costs
from kdscore.photo.facts import Cell
from kdscore.photo.finder import straight_view
from kdscore.photo.lattice import MAX_SPAN, Array, Lattice, Node, local_axes, project
from kdscore.photo.networks import CASTLE, COVERED, HOLE, SQUARE_PIXELS, SQUARES, UNKNOWN
from kdscore.photo.picture import Picture

Mask = NDArray[np.bool_]

# The most log odds for or against a tile in a cell where the evidence disagrees. Two such cells
# together stay within box.MARGIN.
DISPUTED = 1.7
MIN_VISIBLE = 0.22  # A cell with less than this share in the photo counts as unseen.
WHOLE = 0.78  # A square with less than this share in the photo counts as cut by the edge.
MIN_COVERED = 0.15
MIN_COVERED_BY_CASTLE = 0.5  # A standing castle overhangs its neighbours a little.
MIN_UNKNOWN = 0.1
MIN_SIDE = 17  # A square with a shorter side, in pixels of the photo, is too small to trust.
# The most that a square's long axis may be over its short one. This is a view 55° from vertical.
MAX_SQUASH = 1.75
HUE_ODDS = 3.0  # The most log odds that hue adds between grass and wheat. It is below box.MARGIN.
TABLE = SQUARES.index(HOLE)
WHEAT = np.array([square.startswith("W") for square in SQUARES[:TABLE]])
GRASS = np.array([square.startswith("G") for square in SQUARES[:TABLE]])


class Sighting(NamedTuple):
    """A kingdom as the camera sees it, with a ring of table around it. Cells count from 0."""

    costs: Costs
    flaws: dict[str, set[Cell]]  # The doubtful cells, by the reason for the doubt.
    unseen: set[Cell]  # The cells that lie past the photo's edge.
    matrix: Array  # The homography from (column, row) to the photo.


class _WindowView(NamedTuple):
    """What is seen in each cell of a window of a lattice.

    The first two axes of every array but `matrix` are rows and columns.
    """

    chances: Array  # The probability of each of SQUARES, and of UNKNOWN.
    covered: Array  # The probability that something lies on the square.
    visible: Array  # The share of the cell that is in the photo.
    found: Mask  # Whether the finder saw a square.
    loose: Mask  # Whether the cell holds a square that a gap separates from the lattice.
    colours: Array  # The median red, green and blue of the cell.
    matrix: Array  # The homography from (column, row) to the photo.


def classify(picture: Picture, lattice: Lattice, neighbours: list[Lattice]) -> Sighting | None:
    """Return what is seen of the kingdom on a lattice, or None if there is only table.

    `neighbours` holds the photo's other lattices, whose squares are not part of this kingdom.
    """
    (left, top), (width, height) = lattice.window(1)
    for _ in range(3):
        look = _view_of_window(picture, lattice, ((left, top), (width, height)), neighbours)
        kingdom = _largest_group(look.chances[..., TABLE] < 0.5, look.found)
        if not kingdom.any():
            return None
        # The finder can miss outer squares; widen the view until table surrounds the kingdom.
        more_above = int(kingdom[0].any())
        more_below = int(kingdom[-1].any())
        more_left = int(kingdom[:, 0].any())
        more_right = int(kingdom[:, -1].any())
        is_surrounded = not (more_above or more_below or more_left or more_right)
        if is_surrounded or max(width, height) > MAX_SPAN:
            break
        top -= more_above
        left -= more_left
        height += more_above + more_below
        width += more_left + more_right
    return _sighting(look, kingdom)


def _view_of_window(
    picture: Picture, lattice: Lattice, window: tuple[Node, Node], neighbours: list[Lattice]
) -> _WindowView:
    """Run the classifier on a window of a lattice, and return what is seen in each cell.

    A cell counts as table if it is outside the photo or belongs to one of `neighbours`.
    """
    (left, top), (width, height) = window
    matrix = lattice.matrix @ np.array([(1, 0, left), (0, 1, top), (0, 0, 1)])
    found = np.zeros((height, width), bool)
    for x, y in lattice.points:
        found[y - top, x - left] = True

    pixels, _ = straight_view(picture, lattice, window, SQUARE_PIXELS)
    # The network errs differently on each turn of the view, so the mean is steadier.
    turns = [np.rot90(networks.run("classifier", np.rot90(pixels, k)), -k) for k in range(4)]
    logits = np.mean(turns, axis=0)
    scores = logits[..., :COVERED].astype(float)
    chances = np.exp(scores - scores.max(2, keepdims=True))
    chances /= chances.sum(2, keepdims=True)
    covered = networks.sigmoid(logits[..., COVERED]).astype(float)

    cells = pixels.reshape(height, SQUARE_PIXELS, width, SQUARE_PIXELS, 4)
    visible = cells[..., 3].mean((1, 3)) / 255
    colours = np.median(cells[:, 6:-6:2, :, 6:-6:2, :3], axis=(1, 3))
    empty = visible < MIN_VISIBLE
    centres = project(matrix, _nodes(found).reshape(-1, 2))
    loose = np.zeros_like(found)
    for neighbour in neighbours:
        taken = neighbour.covers(centres).reshape(found.shape) & ~found
        empty |= taken
        loose |= taken & neighbour.is_loose
    chances[empty] = np.arange(COVERED) == TABLE
    return _WindowView(chances, covered, visible, found, loose, colours, matrix)


def _nodes(mask: Mask) -> Array:
    """Return the (x, y) of every cell of an array with the mask's shape, whether set or not."""
    return np.moveaxis(np.indices(mask.shape)[::-1], 0, -1).astype(float)


def _spread(mask: Mask) -> Mask:
    """Return a mask of the set cells and all that touch them, at a side or at a corner."""
    padded = np.pad(mask, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]


def _bounding_box(mask: Mask) -> Mask:
    """Return a mask of the smallest rectangle that holds all the set cells."""
    rows, columns = np.nonzero(mask)
    box = np.zeros_like(mask)
    box[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] = True
    return box


def _largest_group(tiles: Mask, found: Mask) -> Mask:
    """Return the group of touching tiles with the most `found` cells, as a mask.

    Any other tiles within that group's bounding box are included.
    """
    best = np.zeros_like(tiles)
    left = tiles & found
    while left.any():
        group = np.zeros_like(tiles)
        group.flat[left.argmax()] = True
        while ((larger := _spread(group) & tiles) != group).any():
            group = larger
        best = max(best, group, key=lambda mask: int((mask & found).sum()))
        left &= ~group
    return tiles & _bounding_box(best) if best.any() else best


def _cells(mask: Mask) -> set[Cell]:
    """Return the (row, column) of each set cell."""
    return {(int(row), int(column)) for row, column in np.argwhere(mask)}


def _sighting(look: _WindowView, kingdom: Mask) -> Sighting:
    """Return the costs and doubtful cells of the kingdom that a mask marks in a window."""
    inside = _bounding_box(kingdom)
    seen = look.visible >= MIN_VISIBLE
    long, short = np.moveaxis(np.linalg.svd(local_axes(look.matrix, _nodes(kingdom)))[1], -1, 0)
    by_castle = _spread(look.chances[..., SQUARES.index(CASTLE)] > 0.5)
    least_covered = np.where(by_castle, MIN_COVERED_BY_CASTLE, MIN_COVERED)
    flaws = {
        "edge": kingdom & (look.visible < WHOLE),
        "unknown-tile": inside & (look.chances[..., UNKNOWN] > MIN_UNKNOWN),
        "hidden": inside & (look.visible >= WHOLE) & (look.covered > least_covered),
        "loose": kingdom & _spread(look.loose),
        "steep": kingdom & (long > MAX_SQUASH * short),
        "small": kingdom & (np.sqrt(long * short) < MIN_SIDE),
    }
    costs = _costs(look, kingdom)
    costs[flaws["hidden"]] /= 2
    cells = sorted(_cells((inside | _spread(kingdom)) & seen))
    return Sighting(
        costs={cell: dict(zip(SQUARES, costs[cell].tolist(), strict=True)) for cell in cells},
        flaws={reason: _cells(mask) for reason, mask in flaws.items()},
        unseen=_cells(~seen),
        matrix=look.matrix,
    )


def _costs(look: _WindowView, kingdom: Mask) -> Array:
    """Return minus the logarithm of the probability of each of `SQUARES`, in each cell."""
    # An unknown tile is still a tile, so its share goes to the known ones.
    tiles = look.chances[..., :TABLE] + 1e-12
    table = look.chances[..., TABLE] + 1e-12
    odds = np.log(tiles.sum(2) + look.chances[..., UNKNOWN]) - np.log(table)
    # The box cannot notice two holes read as a domino, or the reverse. So where the finder or the
    # table's colour disagrees, the classifier may not be sure whether there is a tile.
    like_table = _like_table(look, kingdom)
    odds = np.where(~look.found | like_table, np.minimum(odds, DISPUTED), odds)
    odds = np.where(look.found & ~like_table, np.maximum(odds, -DISPUTED), odds)
    towards_grass = _greenness(look, kingdom)[..., None] * (GRASS.astype(float) - WHEAT)
    tiles *= np.exp(towards_grass * HUE_ODDS / 2)
    as_tiles = np.logaddexp(0, -odds)[..., None] - np.log(tiles / tiles.sum(2, keepdims=True))
    return np.dstack([as_tiles, np.logaddexp(0, odds)])


def _greenness(look: _WindowView, kingdom: Mask) -> Array:
    """Return each cell's hue on a scale from -1 for this kingdom's wheat to 1 for its grass.

    All are 0 if the kingdom has too little of either, or their hues are too close. This is needed
    because warm light makes grass look like wheat to the network, which sees only a square's
    neighbours.
    """
    hues = np.log((look.colours[..., 1] + 8) / (look.colours[..., 0] + 8))
    chances = look.chances[..., :TABLE]
    wheat = hues[kingdom & (chances @ WHEAT > 0.9)]
    grass = hues[kingdom & (chances @ GRASS > 0.9)]
    if min(len(wheat), len(grass)) < 2 or np.median(grass) - np.median(wheat) < 0.1:
        return np.zeros_like(hues)
    return np.asarray(np.interp(hues, (np.median(wheat), np.median(grass)), (-1, 1)))


def _like_table(look: _WindowView, kingdom: Mask) -> Mask:
    """Return a mask of the cells whose colour matches at least two cells of the table around."""
    table = look.colours[~_bounding_box(kingdom) & (look.visible > 0.95) & ~look.found]
    ratios = np.log(look.colours[:, :, None] + 12) - np.log(table + 12)
    brightness = ratios.mean(3, keepdims=True)
    same = (np.abs(ratios - brightness).max(3) < 0.04) & (np.abs(brightness[..., 0]) < 0.12)
    return np.asarray(same.sum(2) >= 2)
