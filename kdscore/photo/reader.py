"""Reads a game from photos: `find_kingdoms` in each, then `choose_grids` for them all."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from PIL import Image

from kdscore.photo import box, networks
from kdscore.photo.classifier import Sighting, classify
from kdscore.photo.doubts import cut_squares, make_reading, tiles
from kdscore.photo.facts import PhotoError, Reading
from kdscore.photo.finder import locate
from kdscore.photo.lattice import Array, project
from kdscore.photo.networks import CASTLE, HOLE
from kdscore.photo.picture import Picture

SHOWN_PIXELS = 96  # The side of a square in the straightened photo.
MIN_SQUARES = 5
MIN_WITHOUT_CASTLE = 12  # Fewer squares without a castle may be the dominoes on offer.
MAX_ALIKE = 0.75  # The largest share of a kingdom that its commonest squares may make up.
CLUTTER = 0.35  # Anything below this share of the largest kingdom is spare pieces.
SLIVER = 0.7  # A cut kingdom below this share of the largest is a neighbour's.


def find_kingdoms(data: bytes) -> list[Sighting]:
    """Return the kingdoms in one photo, in reading order, or raise `PhotoError` if it has none."""
    return kingdoms_in(Picture(data))


def kingdoms_in(picture: Picture) -> list[Sighting]:
    """Return the kingdoms in a decoded photo, in reading order, or raise `PhotoError` if none."""
    with np.errstate(all="ignore"):
        lattices = locate(picture)
        sightings = [
            classify(picture, lattice, [other for other in lattices if other is not lattice])
            for lattice in lattices
        ]
    kingdoms = [sighting for sighting in sightings if sighting and _is_kingdom(sighting)]
    if not kingdoms:
        raise PhotoError("no-kingdom")
    largest = max(len(_nodes(sighting)) for sighting in kingdoms)
    return _in_reading_order([s for s in kingdoms if not _is_sliver(s, largest)])


def choose_grids(
    sightings: Sequence[Sighting], dominoes: Sequence[tuple[str, str]] | None
) -> list[Reading]:
    """Return the likeliest reading of each kingdom of one game.

    `dominoes` is the box that they share, with one entry per copy, or None for no box. Where the
    box cannot supply what the camera clearly sees, the camera's reading stands.
    """
    choices = box.choose([sighting.costs for sighting in sightings], dominoes)
    return [make_reading(*pair) for pair in zip(sightings, choices, strict=True)]


def straightened(picture: Picture, sighting: Sighting, reading: Reading) -> bytes:
    """Return a JPEG of just the squares of a reading, seen from above. It has no EXIF."""
    top, left = reading.origin
    side = SHOWN_PIXELS
    to_nodes = np.array([(1 / side, 0, left - 0.5), (0, 1 / side, top - 0.5), (0, 0, 1)])
    size = len(reading.rows[0]) * side, len(reading.rows) * side
    pixels = picture.straighten(sighting.matrix @ to_nodes, *size)
    stream = BytesIO()
    Image.fromarray(pixels[..., :3]).save(stream, "JPEG", quality=80)
    return stream.getvalue()


def load_networks() -> None:
    """Load both networks and run them once, so that the first photo is not slow to read."""
    for name in "finder", "classifier":
        networks.run(name, np.zeros((96, 96, 4), np.uint8))


def _nodes(sighting: Sighting) -> Array:
    """Return the (column, row) of each square that the camera sees."""
    return np.array(sorted(tiles(box.likeliest(sighting.costs))), float).reshape(-1, 2)[:, ::-1]


def _has_castle(sighting: Sighting) -> bool:
    """Return whether any cell has a fair chance of being the castle."""
    return any(costs[CASTLE] < 2 for costs in sighting.costs.values())


def _is_kingdom(sighting: Sighting) -> bool:
    """Return whether a sighting is a kingdom, and not spare dominoes or a pattern on the table."""
    counts = Counter(box.likeliest(sighting.costs).values())
    del counts[HOLE]
    size = counts.total()
    if size < MIN_WITHOUT_CASTLE:
        return size >= MIN_SQUARES and _has_castle(sighting)
    # A pattern on the table reads as a large field of one or two kinds of square.
    commonest = counts.most_common(1 if size <= 25 else 2)
    return sum(count for _, count in commonest) <= MAX_ALIKE * size


def _is_sliver(sighting: Sighting, largest: int) -> bool:
    """Return whether a sighting is only spare pieces, or part of a neighbour's kingdom.

    `largest` is the number of squares in the photo's largest kingdom.
    """
    share = len(_nodes(sighting)) / largest
    if share >= SLIVER:
        return False
    if share < CLUTTER:
        return True
    return not _has_castle(sighting) or bool(cut_squares(sighting, box.likeliest(sighting.costs)))


def _in_reading_order(sightings: list[Sighting]) -> list[Sighting]:
    """Return the kingdoms sorted in rows from the top, and from the left within each row.

    A row is the highest remaining kingdom and those that are level with it.
    """
    points = [project(sighting.matrix, _nodes(sighting)) for sighting in sightings]
    left = sorted(range(len(points)), key=lambda index: points[index][:, 1].mean())
    order: list[int] = []
    while left:
        bottom = points[left[0]][:, 1].max()
        row = [index for index in left if index == left[0] or points[index][:, 1].mean() <= bottom]
        order += sorted(row, key=lambda index: points[index][:, 0].mean())
        left = [index for index in left if index not in row]
    return [sightings[index] for index in order]
