import numpy as np
import pytest

from kdscore.photo.gaps import split_at_gaps
from kdscore.photo.lattice import Lattice, find_lattices, project

FULL = [(x, y) for x in range(5) for y in range(5)]
RAGGED = [node for node in FULL if node not in {(0, 0), (1, 0), (2, 2), (2, 3), (4, 4)}]


def camera(degrees=0.0, squash=1.0, depth=0.0, left=100.0):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])
    lens = np.array([(24, 0, 0), (0, 24 * squash, 0), (0, depth, 1)])
    return np.array([(1, 0, left), (0, 1, 100), (0, 0, 1)]) @ lens @ turn


def centres(nodes, matrix, seed=0):
    rng = np.random.default_rng(seed)
    points = project(matrix, np.array(nodes, float))
    return rng.permutation(points + rng.normal(0, 0.6, points.shape))


def shape(lattice):
    (left, top), _ = lattice.window(0)
    return sorted((x - left, y - top) for x, y in lattice.points)


@pytest.mark.parametrize("degrees", [-35, -10, 0, 20, 35])
@pytest.mark.parametrize(("squash", "depth"), [(1, 0), (0.8, 0.04), (0.7, -0.03)])
def test_a_kingdom_with_holes_is_found_as_it_lies(degrees, squash, depth):
    (lattice,) = find_lattices(centres(RAGGED, camera(degrees, squash, depth)), 46)
    assert shape(lattice) == RAGGED


def test_a_quarter_turn_turns_the_rows():
    (lattice,) = find_lattices(centres(RAGGED, camera(90)), 46)
    assert shape(lattice) == sorted((4 - y, x) for x, y in RAGGED)


@pytest.mark.parametrize("seed", range(5))
def test_a_diagonal_that_is_shorter_than_the_sides_is_not_taken_for_a_side(seed):
    (lattice,) = find_lattices(centres(FULL, camera(44, squash=0.5), seed), 46)
    assert shape(lattice) == FULL


@pytest.mark.parametrize(("width", "height"), [(6, 5), (3, 2), (7, 7), (11, 4)])
def test_a_lattice_of_any_width_and_height_is_found(width, height):
    nodes = [(x, y) for x in range(width) for y in range(height)]
    (lattice,) = find_lattices(centres(nodes, camera(10)), 46)
    assert shape(lattice) == nodes


def test_stray_points_are_left_out():
    strays = project(camera(), np.array([(1.5, 1.5), (5.5, 2), (-3, -3), (2, 7)]))
    (lattice,) = find_lattices(np.vstack([centres(FULL, camera()), strays]), 46)
    assert shape(lattice) == FULL


def test_two_neighbouring_kingdoms_give_two_lattices():
    points = np.vstack([centres(FULL, camera()), centres(RAGGED, camera(-8, left=235))])
    assert [shape(lattice) for lattice in find_lattices(points, 46)] == [FULL, RAGGED]


@pytest.mark.parametrize("nodes", [[(0, 0)], [(0, 0), (1, 0), (0, 1)], [(x, 0) for x in range(8)]])
def test_too_few_points_or_a_line_make_no_lattice(nodes):
    assert find_lattices(centres(nodes, camera()), 46) == []


@pytest.mark.parametrize(("squash", "depth"), [(1, 0), (0.8, 0.04)])
@pytest.mark.parametrize(("gap", "sizes"), [(0.1, [22]), (0.4, [20, 2])])
def test_only_a_wide_gap_parts_a_domino_from_its_kingdom(gap, sizes, squash, depth):
    matrix = camera(20, squash, depth)
    places = {node: node for node in RAGGED} | {(5, y): (5 + gap, y) for y in (1, 2)}
    points = {node: project(matrix, np.array(place, float)) for node, place in places.items()}
    assert [len(each.points) for each in split_at_gaps(Lattice(matrix, points))] == sizes
