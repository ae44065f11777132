"""Finds the lattices of squares in a picture."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kdscore.photo import networks
from kdscore.photo.lattice import Array, Lattice, Node, find_lattices, grow
from kdscore.photo.networks import HEAT_STRIDE, Pixels
from kdscore.photo.picture import Picture

MIN_HEAT = 0.3
MAX_CENTRES = 500
MAX_STEP = 46  # The finder answers to no square larger than this, in pixels.
BEST_SIDE = 22  # The size of square that it sees best.


def rough_lattices(picture: Picture) -> list[Lattice]:
    """Every lattice at every size of the picture, best first. A kingdom may come up twice."""
    lattices = [
        lattice.moved(to_photo)
        for pixels, to_photo in picture.overviews()
        for lattice in find_lattices(_centres(pixels), MAX_STEP)
    ]
    return sorted(lattices, key=lambda lattice: -lattice.links)


def refine(picture: Picture, lattice: Lattice) -> Lattice | None:
    """Look again with the perspective taken out, until the lattice stops growing."""
    for _ in range(3):
        window = lattice.window(2)
        pixels, to_photo = straight_view(picture, lattice, window, BEST_SIDE)
        grown = grow(lattice.moved(np.asarray(np.linalg.inv(to_photo), float)), _centres(pixels))
        if grown is None:
            return None
        lattice = grown.moved(to_photo)
        if lattice.window(2) == window:
            break
    return lattice


def straight_view(
    picture: Picture, lattice: Lattice, window: tuple[Node, Node], side: int
) -> tuple[Pixels, Array]:
    """A window of the lattice at `side` pixels a square, and the homography from it to the photo."""
    (left, top), (width, height) = window
    to_nodes = np.array([(1 / side, 0, left - 0.5), (0, 1 / side, top - 0.5), (0, 0, 1)])
    to_photo = lattice.matrix @ to_nodes
    return picture.straighten(to_photo, width * side, height * side), to_photo


def _centres(pixels: Pixels) -> Array:
    """The (x, y) of the peaks in the finder's heat map, strongest first."""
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
    return (centres + 0.5) * HEAT_STRIDE
