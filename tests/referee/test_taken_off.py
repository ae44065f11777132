"""The table's own word on which squares come off, in games of several kingdoms."""

import json

import pytest

from kdscore.referee import grids, legality
from tests.helpers import codes, judged

LAKES = "C W1 F L L"  # the two lakes touch nothing of their kind
GRASS = "C W1 L G G"  # and so do the two grass squares
THE_END = [[1, 4], [1, 5]]
# It is legal only with the one wheat and forest domino, which `C W F` must have.
NEEDS_A_RIVALS_DOMINO = "C W F/. W L"


def game(*kingdoms, rules=(), **options):
    """Judge Blue, Pink and Green. Each is a grid, or a grid and its squares that come off."""
    players = {}
    for name, each in zip(["Blue", "Pink", "Green"], kingdoms, strict=False):
        grid, cells = (each, []) if isinstance(each, str) else each
        players[name] = {"kingdom": grid, "taken-off": cells}
    return judged(json.dumps({"players": players}), *rules, **options)


def settlements(result):
    return [(each.player, each.code, each.settled) for each in result.all_problems]


def test_a_later_player_is_settled_though_an_earlier_one_has_named_nothing():
    assert settlements(game(LAKES, (GRASS, THE_END))) == [
        ("Blue", "no-connection", None),
        ("Pink", "no-connection", "taken-off"),
    ]


def test_a_later_player_is_settled_though_an_earlier_one_has_named_the_wrong_squares():
    result = game((LAKES, [[1, 2], [1, 4]]), (GRASS, THE_END))
    assert settlements(result) == [
        ("Blue", "no-connection", None),
        ("Blue", "bad-taken-off", None),
        ("Pink", "no-connection", "taken-off"),
    ]
    assert result.all_problems[1].cells == ((1, 2), (1, 4))


def test_a_later_player_is_settled_though_an_earlier_ones_squares_need_a_rivals_domino():
    blue = "C G1 L . ./. D L . ./. L D . ."
    alone = game(blue, rules=["origins"]).explanations[0].cells[0]
    result = game((blue, alone), "C L D", ("C Q Q V1 V1", THE_END), rules=["origins"])
    assert ("Blue", "bad-taken-off", None) in settlements(result)
    assert ("Green", "no-connection", "taken-off") in settlements(result)


def test_a_misplay_that_only_the_box_shows_is_settled_by_its_squares():
    (cells, _), *_ = (each.cells for each in game(NEEDS_A_RIVALS_DOMINO, "C W F").explanations)
    result = game((NEEDS_A_RIVALS_DOMINO, cells), "C W F")
    assert settlements(result) == [("Blue", "no-connection", "taken-off")]
    assert (result.players[0].removed, result.provisional) == (cells, False)


def test_nothing_comes_off_a_legal_kingdom_beside_a_misplay():
    result = game(("C G2 W/. G G", [[2, 2], [2, 3]]), LAKES)
    assert settlements(result) == [("Blue", "bad-taken-off", None), ("Pink", "no-connection", None)]
    assert result.players[0].score.total == 6


@pytest.mark.parametrize("rules", [[], ["any-dominoes"]])
def test_the_named_squares_come_off_with_or_without_the_box(rules):
    result = game(("C W1 F L1 W", THE_END), "C G2 W", rules=rules)
    assert (result.players[0].removed, result.provisional) == (((1, 4), (1, 5)), False)


def test_squares_that_cannot_be_checked_in_time_settle_nothing(monkeypatch):
    monkeypatch.setattr(grids, "_STEPS_TO_CHECK_A_CHOICE", 0)
    assert codes(game((LAKES, THE_END))) == ["no-connection", "bad-taken-off"]


def test_remove_settles_a_losers_misplay_even_if_its_search_was_cut_short(monkeypatch):
    monkeypatch.setattr(grids, "STEPS_TO_NAME_MISPLAYS", 0)
    result = game(LAKES, "C M3 W", "C F F", misplays="remove")
    assert (result.provisional, result.winners) == (False, ["Pink"])
    assert [each.removed for each in result.players] == [((1, 4), (1, 5)), (), ()]


def test_a_kingdom_that_is_too_large_and_not_whole_dominoes_leaves_a_rival_the_winner():
    result = game("S . ./S L L/. . ./F F ./C F ./. L F", "F W C/F W L/. . W1")
    assert (result.winners, result.winner_is_open) == (["Pink"], False)


def test_a_kingdom_stays_too_large_if_its_dominoes_cannot_be_listed_in_time(monkeypatch):
    monkeypatch.setattr(legality, "_STEPS_FOR_HANDS", 0)
    assert codes(game("W M3 C F F F F", "C G2 W")) == ["too-large"]


def test_the_named_squares_come_off_even_if_the_box_cannot_be_shared():
    result = game(("C/L/L/F/L", [[4, 1], [5, 1]]), (". . F/. . W1/C F L", [[1, 3], [2, 3]]))
    assert settlements(result) == [
        ("Blue", "no-connection", "taken-off"),
        ("Pink", "no-connection", "taken-off"),
        (None, "box-exceeded", None),
    ]


def test_a_kingdom_that_is_too_large_loses_its_named_squares_though_the_box_is_exceeded():
    result = game((". L ./. L ./F L L/L C ./. F ./. W1 .", [[1, 2], [2, 2]]), ". W1 F/L F C")
    assert (result.players[0].removed, result.possible_winners) == (
        ((1, 2), (2, 2)),
        ["Blue", "Pink"],
    )


def test_the_dominoes_that_came_off_are_still_missing_from_the_box():
    blue = "L . . G C/L F F W .", [[1, 1], [2, 1], [2, 2], [2, 3]]
    assert ("Pink", "no-connection", None) in settlements(game(blue, "G W1 W/W L F/W L C"))


def test_a_kingdom_that_is_too_large_is_explained_even_if_its_dominoes_are_not_from_the_box():
    result = game("W1 W F . G W G/. . F C W . .", "L L C/. . G/. . W")
    assert (result.misplays_change_winner, result.possible_winners) == (True, ["Blue", "Pink"])
