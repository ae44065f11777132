"""Finds the lattices of squares in a picture."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kdscore.photo import networks
from kdscore.photo.gaps import split_at_gaps
from kdscore.photo.lattice import Array, Lattice, Node, find_lattices, grow, inverse
from kdscore.photo.networks import HEAT_STRIDE, Pixels
from kdscore.photo.picture import Picture

MIN_HEAT = 0.4
MAX_CENTRES = 500
MAX_TRIES = 14
# Two hues differ if the logarithm of a channel, less the mean of all three, differs by more.
HUE_STEP = 0.15
MIN_CONTRASTS = 0.2  # The least share of a lattice's links that must join different hues.
MAX_STEP = 46  # The side in pixels of the largest square that the finder network detects.
BEST_SIDE = 22  # The side in pixels of the squares that the finder network detects best.


def locate(picture: Picture) -> list[Lattice]:
    """Return the lattices in a picture that may be kingdoms, best first, without overlaps."""
    candidates = []
    for pixels, to_photo in picture.overviews():
        for found in find_lattices(_centres(pixels), MAX_STEP):
            contrasts = _contrasts(pixels, found)
            if contrasts >= MIN_CONTRASTS * found.links:
                candidates.append((contrasts, found.moved(to_photo)))
    lattices: list[Lattice] = []
    tries = 0
    for _, rough in sorted(candidates, key=lambda pair: -pair[0]):
        if tries < MAX_TRIES and not _overlaps(rough, lattices):
            tries += 1
            lattice = _refine(picture, rough)
            if lattice and not _overlaps(lattice, lattices):
                lattices += split_at_gaps(lattice)
    return lattices


def _contrasts(pixels: Pixels, lattice: Lattice) -> int:
    """Return how many pairs of adjacent squares of a lattice differ in hue.

    A kingdom has many such pairs, and a ruled mat has few.
    """
    hues = {}
    for node, point in lattice.points.items():
        left, top = np.clip(point.astype(int) - 4, 0, np.array(pixels.shape[1::-1]) - 1)
        colour = np.log(pixels[top : top + 8, left : left + 8, :3].mean((0, 1)) + 8)
        hues[node] = colour - colour.mean()
    return sum(
        int(np.abs(hues[other] - hue).max() > HUE_STEP)
        for (x, y), hue in hues.items()
        for other in ((x + 1, y), (x, y + 1))
        if other in hues
    )


def _overlaps(lattice: Lattice, others: list[Lattice]) -> bool:
    """Return whether more than 40% of a lattice's points lie on any one of the other lattices."""
    points = np.array(list(lattice.points.values()))
    return any(other.covers(points).mean() > 0.4 for other in others)


def _refine(picture: Picture, lattice: Lattice) -> Lattice | None:
    """Return a lattice fitted again in views without perspective, or None if no fit is found.

    It is fitted up to three times, until it stops growing.
    """
    for _ in range(3):
        window = lattice.window(2)
        pixels, to_photo = straight_view(picture, lattice, window, BEST_SIDE)
        grown = grow(lattice.moved(inverse(to_photo)), _centres(pixels))
        if grown is None:
            return None
        lattice = grown.moved(to_photo)
        if lattice.window(2) == window:
            break
    return lattice


def straight_view(
    picture: Picture, lattice: Lattice, window: tuple[Node, Node], side: int
) -> tuple[Pixels, Array]:
    """Return a window of a lattice as seen from above, and the homography from it to the photo.

    `side` is the side of a square in the view, in pixels.
    """
    (left, top), (width, height) = window
    to_nodes = np.array([(1 / side, 0, left - 0.5), (0, 1 / side, top - 0.5), (0, 0, 1)])
    to_photo = lattice.matrix @ to_nodes
    return picture.straighten(to_photo, width * side, height * side), to_photo


def _centres(pixels: Pixels) -> Array:
    """Return the (x, y) of the squares' centres that the finder network sees, strongest first."""
    logits = networks.run("finder", pixels)
    rows, columns = logits.shape[:2]
    logits = logits.reshape(rows, columns, 2, 2).swapaxes(1, 2).reshape(2 * rows, 2 * columns)
    heat = networks.sigmoid(logits)
    ys, xs = np.nonzero(heat > MIN_HEAT)
    patches = sliding_window_view(np.pad(heat, 1), (3, 3))[ys, xs]
    peaks = np.flatnonzero(patches.reshape(-1, 9).argmax(1) == 4)
    peaks = peaks[np.argsort(-heat[ys, xs][peaks], kind="stable")][:MAX_CENTRES]
    weights = patches[peaks].astype(float) ** 2
    weights /= weights.sum((1, 2), keepdims=True)
    steps = np.array([-1, 0, 1])
    centres = np.column_stack(
        [xs[peaks] + weights.sum(1) @ steps, ys[peaks] + weights.sum(2) @ steps]
    )
    return np.asarray((centres + 0.5) * HEAT_STRIDE)
