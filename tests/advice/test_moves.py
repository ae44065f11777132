from hypothesis import given
from hypothesis import strategies as st

from kdscore.advice.moves import placement_options
from tests import naive
from tests.helpers import games, judged


@given(games, st.integers(1, 48))
def test_the_placements_of_a_domino_and_their_scores_are_those_of_brute_force(played, number):
    result, halves = judged(played.as_grids()), naive.DOMINOES[number]
    rules = result.game.rules
    for standing in result.players:
        grid = naive.grid_of(standing.kingdom)
        expected = {
            cells: naive.score(grid | dict(zip(cells, halves, strict=True)))
            for cells in naive.places(grid, halves, played.size)
            if halves[0] != halves[1] or cells[0] < cells[1]
        }
        options = placement_options(result, standing, rules.box.numbered[str(number)])
        assert {each.cells: each.score for each in options.placements} == expected
        assert [each.score for each in options.placements] == sorted(
            expected.values(), reverse=True
        )
        for each in options.placements:
            assert naive.score(naive.grid_of(each.kingdom)) == each.score


def test_a_domino_that_was_taken_off_leaves_its_place_free(run):
    command = "place", "examples/misplay.yaml", "L-L", "--json", "--misplays"
    assert run(*command, "stand").json["must_discard"]
    assert run(*command, "remove").json["placements"] == [{"cells": [[1, 1], [2, 1]], "score": 58}]
