"""Fits square lattices, seen in perspective, to points."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Node = tuple[int, int]  # (x, y) in the lattice

TOLERANCE = 0.28  # How far a point may lie from its node, in squares.
MIN_POINTS = 4
MAX_SPAN = 20
MAX_SEEDS = 40
AROUND = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))


class Lattice(NamedTuple):
    """A square grid in a picture.

    `matrix` is the homography from nodes to the picture, and `points` holds the centre that was
    found for each node.
    """

    matrix: Array
    points: dict[Node, Array]
    is_loose: bool = False  # Whether it was split from a larger lattice at a narrow gap.

    @property
    def links(self) -> int:
        """Return how many pairs of its nodes are side by side. A better lattice has more."""
        return _count_links(self.points)

    def moved(self, matrix: Array) -> "Lattice":
        """Return the same lattice in another picture, given the homography to that picture."""
        points = project(matrix, np.array(list(self.points.values())))
        return Lattice(matrix @ self.matrix, dict(zip(self.points, points, strict=True)))

    def covers(self, points: Array) -> NDArray[np.bool_]:
        """Return, for each of these points in the picture, whether it is on a lattice square."""
        positions = project(inverse(self.matrix), points).round()
        return np.array([(x, y) in self.points for x, y in positions.tolist()], bool)

    def window(self, margin: int) -> tuple[Node, Node]:
        """Return the first node and the size of the box around all nodes, with a margin."""
        nodes = np.array(list(self.points))
        first = nodes.min(0) - margin
        size = nodes.max(0) + margin + 1 - first
        return (int(first[0]), int(first[1])), (int(size[0]), int(size[1]))


def project(matrix: Array, points: Array) -> Array:
    """Apply a homography to an array of (x, y)."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def inverse(matrix: Array) -> Array:
    """Return the homography that undoes `matrix`."""
    return np.asarray(np.linalg.inv(matrix), float)


def find_lattices(points: Array, max_step: float) -> list[Lattice]:
    """Return the lattices that these points form, with squares of a side up to `max_step`.

    The points must be sorted with the surest first.
    """
    lattices = []
    free = np.ones(len(points), bool)
    untried = free.copy()
    for _ in range(MAX_SEEDS):
        if not (free & untried).any():
            break
        seed = int(np.argmax(free & untried))
        untried[seed] = False
        grown = [
            grow(start, points[free]) for start in _starts(points[seed], points[free], max_step)
        ]
        best = max(filter(None, grown), key=lambda lattice: lattice.links, default=None)
        if best and best.links >= MIN_POINTS - 1:
            lattices.append(best)
            for point in best.points.values():
                free &= (points != point).any(1)
    return lattices


def grow(start: Lattice, points: Array) -> Lattice | None:
    """Return `start` extended to the points that lie on adjoining nodes, refitting as it grows.

    Return None if no homography fits, or if the lattice spans more than `MAX_SPAN` nodes.
    """
    lattice = start
    for _ in range(MAX_SPAN):
        positions = project(inverse(lattice.matrix), points)
        errors = np.linalg.norm(positions - positions.round(), axis=1)
        near = {(x + dx, y + dy) for x, y in lattice.points for dx, dy in AROUND}
        matched = {}
        for index in sorted(np.flatnonzero(errors < TOLERANCE), key=lambda i: -errors[i]):
            node = (round(positions[index, 0]), round(positions[index, 1]))
            if node in near:
                matched[node] = points[index]
        matrix = _fit(matched)
        if matrix is None:
            return None
        finished = matched.keys() <= lattice.points.keys()
        lattice = Lattice(matrix, matched)
        if finished:
            break
    _, size = lattice.window(0)
    return _upright(_unsheared(lattice)) if max(size) <= MAX_SPAN else None


def local_axes(matrix: Array, nodes: Array) -> Array:
    """Return for each node the picture's vectors for a step along x and along y, as 2×2 rows."""
    half = np.eye(2) / 2
    return project(matrix, nodes[..., None, :] + half) - project(matrix, nodes[..., None, :] - half)


def _starts(seed: Array, points: Array, max_step: float) -> list[Lattice]:
    """Return up to three lattices to grow from, each made of the seed and two points near it."""
    distances = np.linalg.norm(points - seed, axis=1)
    nearest = [i for i in np.argsort(distances, kind="stable")[1:5] if distances[i] <= max_step]
    starts = []
    for first, second in combinations(nearest, 2):
        axes = np.column_stack([points[first] - seed, points[second] - seed])
        if abs(np.linalg.det(axes)) > 0.6 * distances[first] * distances[second]:
            matrix = np.vstack([np.column_stack([axes, seed]), (0, 0, 1)])
            nodes = {(0, 0): seed, (1, 0): points[first], (0, 1): points[second]}
            starts.append(Lattice(matrix, nodes))
    return starts[:3]


def _fit(matched: dict[Node, Array]) -> Array | None:
    """Return the least-squares homography from nodes to points, or None if none is usable."""
    if len(matched) < MIN_POINTS:
        return None
    nodes = np.array(list(matched), float)
    node_centre = nodes.mean(0)
    nodes = nodes - node_centre
    points = np.array(list(matched.values()))
    centre = points.mean(0)
    points = points - centre
    if np.linalg.matrix_rank(nodes) < 2:
        return None
    scale = points.std() / nodes.std()
    points /= scale
    rows = np.zeros((len(nodes), 2, 8))
    rows[:, 0, :3] = rows[:, 1, 3:6] = np.column_stack([nodes, np.ones(len(nodes))])
    rows[:, :, 6:] = -points[:, :, None] * nodes[:, None, :]
    system = rows.reshape(-1, 8)
    # The penalty on perspective keeps a fit to a few points close to a parallelogram.
    penalty = np.diag([1e-9] * 6 + [2.0] * 2)
    solution = np.linalg.solve(system.T @ system + penalty, system.T @ points.ravel())
    to_points = np.array([(scale, 0, centre[0]), (0, scale, centre[1]), (0, 0, 1)])
    from_nodes = np.array([(1, 0, -node_centre[0]), (0, 1, -node_centre[1]), (0, 0, 1)])
    matrix = np.append(solution, 1).reshape(3, 3)
    horizon_near = np.abs(solution[6:]) @ (np.abs(nodes).max(0) + 2.5) > 0.9
    if horizon_near or abs(np.linalg.det(matrix)) < 0.1:
        return None
    return np.asarray(to_points @ matrix @ from_nodes)


def _count_links(nodes: Iterable[Node]) -> int:
    """Return how many pairs of these nodes are side by side."""
    present = set(nodes)
    return sum(((x + 1, y) in present) + ((x, y + 1) in present) for x, y in present)


def _renumbered(lattice: Lattice, change: tuple[Node, Node]) -> Lattice:
    """Return the same lattice with each node's (x, y) multiplied by the 2×2 matrix `change`."""
    (a, b), (c, d) = change
    points = {(a * x + b * y, c * x + d * y): point for (x, y), point in lattice.points.items()}
    return Lattice(lattice.matrix @ np.linalg.inv([(a, b, 0), (c, d, 0), (0, 0, 1)]), points)


def _unsheared(lattice: Lattice) -> Lattice:
    """Return the lattice renumbered, if need be, so that its axes follow the squares' sides.

    A side and a diagonal span the same points as two sides do, but with fewer links.
    """
    shears = [((1, 1), (0, 1)), ((1, -1), (0, 1)), ((1, 0), (1, 1)), ((1, 0), (-1, 1))]

    def merit(option: Lattice) -> float:
        axes = local_axes(option.matrix, np.mean(list(option.points), axis=0))
        # Among few points the links can tie, so a squarer shape counts too.
        return float(option.links - 2 * np.linalg.cond(axes))

    return max([lattice, *(_renumbered(lattice, shear) for shear in shears)], key=merit)


def _upright(lattice: Lattice) -> Lattice:
    """Return the lattice renumbered so that x runs rightwards in the picture and y downwards."""
    axes = local_axes(lattice.matrix, np.mean(list(lattice.points), axis=0))
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    signs = [(x, y) for x in (1, -1) for y in (1, -1)]
    changes = [((x, 0), (0, y)) for x, y in signs] + [((0, x), (y, 0)) for x, y in signs]
    return _renumbered(lattice, max(changes, key=lambda change: np.trace(change @ axes)))
