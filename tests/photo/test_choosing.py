"""The box search and the doubts, on made-up costs."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

from kdscore.photo import box
from kdscore.photo.facts import Doubt, Overruled
from kdscore.photo.networks import SQUARES
from kdscore.photo.reader import Sighting, choose_grids

BOX = [("W", "F"), ("L", "G1"), ("W", "W"), ("L", "L"), ("F", "M2")]


def sight(diagram, flaws=None, unseen=()):
    """A sighting from rows split by "/". "W|F:2" is wheat, with forest at a cost of 2."""
    costs = {}
    for row, line in enumerate(diagram.split("/"), 1):
        for column, token in enumerate(line.split(), 1):
            seen, *others = token.split("|")
            costs[row, column] = dict.fromkeys(SQUARES, 30.0) | {seen: 0.0}
            for other in others:
                square, cost = other.split(":")
                costs[row, column][square] = float(cost)
    return Sighting(costs, flaws or {}, set(unseen), np.eye(3))


def read(diagram, dominoes=BOX, **options):
    (reading,) = choose_grids([sight(diagram, **options)], dominoes)
    return reading


def text(reading):
    return " / ".join(" ".join(row) for row in reading.rows)


def test_a_clear_kingdom_is_trimmed_and_not_doubted():
    assert read(". . . . / . C W F / . L G1 .") == (
        (("C", "W", "F"), ("L", "G1", ".")),
        (),
        (),
        (2, 2),
    )


def test_the_box_overrules_a_square_that_it_lacks():
    reading = read("C L G|G1:2")
    assert reading == ((("C", "L", "G1"),), (), (Overruled((1, 3), "G", "G1"),), (1, 1))


def test_a_costly_overruling_is_doubted():
    reading = read("C L G|G1:7")
    assert text(reading) == "C L G1"
    assert reading.doubts == (Doubt("close-call", ((1, 3),), ({(1, 3): "G"},)),)


def test_a_clear_square_is_kept_even_if_the_box_lacks_it():
    reading = read("C L G|G1:20")
    assert text(reading) == "C L G"
    assert [doubt.reason for doubt in reading.doubts] == ["no-fit"]


def test_without_a_box_any_domino_will_do():
    assert read("C L G|G1:6", None) == ((("C", "L", "G"),), (), (), (1, 1))


def test_without_a_box_squares_still_come_in_pairs_around_one_castle():
    assert text(read("S|C:1 W W / . . L|.:1", None)) == "C W W"


def test_other_readings_are_listed_likeliest_first():
    reading = read("C F W|M2:2|L:1|G:3", [*BOX, ("F", "G")])
    assert reading.doubts == (Doubt("close-call", ((1, 3),), ({(1, 3): "M2"}, {(1, 3): "G"})),)


def test_a_domino_used_in_one_kingdom_is_gone_for_the_next():
    first, second = choose_grids([sight("C W F"), sight("C W F|W:1")], BOX)
    assert (text(first), text(second)) == ("C W F", "C W W")
    assert not first.doubts + second.doubts


def test_kingdoms_share_the_box_by_whole_dominoes_and_not_by_halves():
    dominoes = [("W", "F"), ("W", "W"), ("F", "F")]
    readings = choose_grids([sight("C W F"), sight("C W F|W:1")], dominoes)
    assert [text(reading) for reading in readings] == ["C W F", "C W W"]


@pytest.mark.parametrize("copies", [2, 9])
def test_a_kingdom_that_is_photographed_again_is_not_changed_to_fit_the_box(copies):
    readings = choose_grids([sight("C W F|W:12")] * copies, BOX)
    assert [text(reading) for reading in readings] == ["C W F"] * copies


def test_a_reading_is_not_changed_to_obey_the_connection_rule():
    assert text(read("C W F L|F:5 G1|M2:1")) == "C W F L G1"


def test_a_reading_is_not_changed_to_fit_the_frame():
    reading = read("C W F L G1 L|.:3 / . . . . . L|.:3")
    assert text(reading) == "C W F L G1 L / . . . . . L"


def test_a_shape_too_long_for_any_game_is_read_but_doubted():
    reading = read("C W F L G1 W W L L")
    assert text(reading) == "C W F L G1 W W L L"
    assert reading.doubts == (Doubt("oversize", ((1, 1), (1, 9)), ()),)


def test_another_reading_outside_the_grid_marks_the_nearest_squares():
    reading = read("C W F / . .|L:1 .|L:1")
    assert reading.doubts == (Doubt("close-call", ((1, 2), (1, 3)), ()),)


def test_the_doubt_about_a_hidden_square_lists_its_other_readings():
    reading = read("C F W|M2:1", flaws={"hidden": {(1, 3)}})
    assert reading.doubts == (Doubt("hidden", ((1, 3),), ({(1, 3): "M2"},)),)


def test_a_figure_on_the_castle_raises_no_doubt():
    assert read("C F W", flaws={"hidden": {(1, 1)}}).doubts == ()


def test_squares_at_the_edge_of_the_photo_are_doubted():
    assert read("C F W", unseen=[(1, 4)]).doubts == (Doubt("edge", ((1, 3),), ()),)


def test_squares_from_age_of_giants_are_doubted():
    assert read("C W2 F1", [("W2", "F1")]).doubts == (Doubt("unknown-tile", ((1, 2),), ()),)


def test_a_picture_with_no_clear_square_gives_doubts():
    row = " ".join(["W|F:0.1|L:0.2|.:0.3"] * 9)
    assert read("/".join([row] * 9), BOX * 12).doubts


def buildable(squares, dominoes):
    """Return whether these dominoes can cover the squares, by trying each in every place."""
    if not squares:
        return True
    row, column = first = min(squares)
    for second in squares.keys() & {(row + 1, column), (row, column + 1)}:
        kind = Counter([tuple(sorted((squares[first], squares[second])))])
        rest = {cell: square for cell, square in squares.items() if cell not in (first, second)}
        if kind <= dominoes and buildable(rest, dominoes - kind):
            return True
    return False


@pytest.mark.parametrize("seed", range(20))
def test_the_search_agrees_with_trying_every_grid(seed):
    rng = random.Random(seed)
    dominoes = [tuple(sorted(rng.choices("WFL", k=2))) for _ in range(4)]
    cells = list(itertools.product((1, 2), (1, 2, 3)))
    costs = {cell: {square: rng.uniform(0, 1.5) for square in "WFL"} for cell in cells}
    grids = [dict(zip(cells, each, strict=True)) for each in itertools.product("WFL", repeat=6)]
    best = min(
        (grid for grid in grids if buildable(grid, Counter(dominoes))),
        key=lambda grid: sum(costs[cell][grid[cell]] for cell in cells),
    )
    (choice,) = box.choose([costs | {(0, 1): {"C": 0.0}}], dominoes)
    assert choice.grid == best | {(0, 1): "C"}
