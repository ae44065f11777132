from collections import Counter
from itertools import count
from random import Random
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kdscore
from kdscore.advice.best.search import BestKingdom
from kdscore.advice.best.upper_bound import TerrainBound
from kdscore.editions.rules import STANDARD
from kdscore.model.box import Domino
from kdscore.model.square import Square
from tests import naive
from tests.helpers import randoms, rounds


def search(numbers, size=5, turns=10**9):
    dominoes, turn = [STANDARD.box.numbered[str(number)] for number in numbers], count()
    best = BestKingdom(dominoes, size, STANDARD.terrains).run(lambda _: next(turn) < turns)
    rules = kdscore.Rules("mighty-duel" if size == 7 else [])
    grid = naive.grid_of(best.kingdom)
    assert kdscore.check(best.kingdom, rules).problems == ()
    assert naive.fits(grid, size)
    assert naive.score(grid) == best.points
    squares = Counter(str(half) for d in dominoes if d not in best.left_out for half in d.halves)
    assert Counter(grid.values()) == squares + Counter("C")
    return best


@rounds(8)
@given(randoms, st.sampled_from([4, 3, 2]))
def test_the_best_kingdom_is_that_of_exhaustive_search_where_room_is_short(random, dominoes):
    """On a 3×3 frame the simple bound is often out of reach, and dominoes must be left out."""
    numbers = random.sample(range(10, 49), dominoes)
    best = search(numbers, size=3)
    assert (best.points, best.proven) == (naive.best(numbers, size=3), True)


@pytest.mark.parametrize("numbers", [[16, 26, 27], [28, 46, 41], [1, 3, 48]])
def test_the_best_kingdom_is_that_of_exhaustive_search_on_a_whole_frame(numbers):
    assert search(numbers).points == naive.best(numbers)


HARD = [19, 20, 27, 29, 34, 35, 38, 39, 41, 42, 46, 47]


def test_the_search_proves_a_best_score_that_is_below_the_simple_bound():
    assert search(HARD, turns=0).upper_bound == 60
    assert search(HARD)[1:3] == (58, 58)


@pytest.mark.parametrize("turns", [0, 1, 30])
def test_the_optimum_lies_between_the_two_bounds_whenever_the_search_stops(turns):
    best = search(HARD, turns=turns)
    assert 0 < best.points <= 58 <= best.upper_bound


def test_a_mighty_duel_hand_improves_with_time():
    numbers = Random(2).sample(range(1, 49), 24)
    assert search(numbers, 7, turns=0).points < search(numbers, 7, turns=20).points


def test_no_dominoes_make_a_bare_castle():
    assert search([]).proven


@rounds(60)
@given(randoms)
def test_pruning_loses_nothing_even_with_dominoes_from_no_box(random):
    def half():
        return Square(random.choice(STANDARD.terrains[:3]), random.choice([0, 0, 1, 2]))

    def no_pruning(land, room, left, _):
        return TerrainBound(land.bit_count() + left, False, room)

    hand = [Domino(None, half(), half()) for _ in range(4)]
    pruned = BestKingdom(hand, 3, STANDARD.terrains).run(lambda _: True)
    with mock.patch("kdscore.advice.best.layouts.upper_bound", no_pruning):
        assert BestKingdom(hand, 3, STANDARD.terrains).run(lambda _: True).points == pruned.points
