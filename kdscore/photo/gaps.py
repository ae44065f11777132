"""Splits a lattice at a gap, such as one between a kingdom and spare dominoes beside it.

A fit can hide such a gap by bending its perspective, so each step is compared with those near it.
"""

import numpy as np

from kdscore.photo.lattice import Array, Lattice, Node, grow, inverse, local_axes, project

Link = tuple[Node, Node]

MIN_GAP = 0.27  # The narrowest gap that counts, in squares.
NEARBY = 2  # A step is compared with those that start at most this many nodes away.


def split_at_gaps(lattice: Lattice) -> list[Lattice]:
    """Split a lattice at its gaps, and return the main part followed by any loose parts."""
    steps = _steps(lattice)
    tight = [link for link in steps if _misfit(link, steps, lattice) < MIN_GAP]
    largest, *others = sorted(_groups(list(lattice.points), tight), key=len, reverse=True)
    # One square cannot be loose, and the centre of a standing castle is often found off its place.
    others = [group for group in others if len(group) > 1]
    main = _fitted(lattice, largest) if others else None
    if not main:
        return [lattice]
    loose = [group for group in others if _lies_off(main, lattice, group)]
    kept = lattice.points.keys() - {node for group in loose for node in group}
    main = _fitted(lattice, kept) if loose else None
    if not main:
        return [lattice]
    return [main, *(_loose_lattice(main, lattice, group) for group in loose)]


def _steps(lattice: Lattice) -> dict[Link, Array]:
    """Map each pair of adjacent nodes to the vector between their points in the picture."""
    points = lattice.points
    links = [((x, y), other) for x, y in points for other in ((x + 1, y), (x, y + 1))]
    return {(one, other): points[other] - points[one] for one, other in links if other in points}


def _misfit(link: Link, steps: dict[Link, Array], lattice: Lattice) -> float:
    """Return how far a link's step differs from the median of parallel steps nearby, in squares."""
    (x, y), (next_x, _) = link
    nearby = [
        step
        for (start, end), step in steps.items()
        if end[0] - start[0] == next_x - x and max(abs(start[0] - x), abs(start[1] - y)) <= NEARBY
    ]
    axes = local_axes(lattice.matrix, np.array((x, y), float))
    in_squares = np.linalg.solve(axes.T, steps[link] - np.median(nearby, axis=0))
    return float(np.linalg.norm(in_squares))


def _groups(nodes: list[Node], links: list[Link]) -> list[set[Node]]:
    """Return the sets of nodes that these links connect."""
    groups = [{node} for node in nodes]
    for link in links:
        joined = [group for group in groups if not group.isdisjoint(link)]
        groups = [group for group in groups if group not in joined]
        groups.append(set().union(*joined))
    return groups


def _fitted(lattice: Lattice, nodes: set[Node]) -> Lattice | None:
    """Return a lattice fitted to just these nodes' points, or None if there is no fit."""
    points = {node: lattice.points[node] for node in sorted(nodes)}
    return grow(Lattice(lattice.matrix, points), np.array(list(points.values())))


def _positions(main: Lattice, lattice: Lattice, group: set[Node]) -> Array:
    """Return where a group of the nodes of `lattice` lies, in the coordinates of `main`."""
    points = np.array([lattice.points[node] for node in sorted(group)])
    return project(inverse(main.matrix), points)


def _lies_off(main: Lattice, lattice: Lattice, group: set[Node]) -> bool:
    """Return whether every point of a group is at least `MIN_GAP` from any node of `main`."""
    positions = _positions(main, lattice, group)
    return bool(np.linalg.norm(positions - positions.round(), axis=1).min() >= MIN_GAP)


def _loose_lattice(main: Lattice, lattice: Lattice, group: set[Node]) -> Lattice:
    """Return a loose lattice for a group of nodes, with the homography of `main` shifted to fit.

    The group may be too small for a fit of its own.
    """
    nodes = sorted(group)
    across, down = (_positions(main, lattice, group) - nodes).mean(0)
    matrix = main.matrix @ np.array([(1, 0, across), (0, 1, down), (0, 0, 1)])
    return Lattice(matrix, {node: lattice.points[node] for node in nodes}, is_loose=True)
