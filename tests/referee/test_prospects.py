"""Which answers are tried before a winner is named, and what is known when not all can be."""

import json

import pytest

from kdscore.referee import open_winner, sharing
from kdscore.referee.judge import referee
from kdscore.referee.outcomes import Unknown
from kdscore.referee.sharing import HandIndex
from tests.helpers import codes, contents_of, judged, read

CUT_OFF = {"reason": "edge", "cells": [[r, c] for r in (1, 2) for c in (1, 2, 3)]}
POOR_PHOTO = json.dumps({"kingdom": "C M3 W/F F L/. . L", "unsure": [CUT_OFF]})
# Each of its two doubts has one other reading, which makes four possibilities.
TWO_DOUBTS = """
    players:
      Blue:
        kingdom: W M3 C G2 W
        unsure:
          - {reason: close-call, cells: [[1, 2]], readings: [[[1, 2, M2]]]}
          - {reason: close-call, cells: [[1, 4]], readings: [[[1, 4, G1]]]}
      Pink: 0
"""


def test_anybody_may_win_while_a_photo_is_too_poor_to_use():
    result = referee(contents_of(f"players: {{Blue: {POOR_PHOTO}, Pink: 90}}").game())
    assert (result.winner_is_open, result.possible_winners) == (True, ["Blue", "Pink"])
    assert result.prospects.unknown is Unknown.POOR_PHOTO


def test_anybody_may_win_until_the_slips_have_been_looked_for():
    result = referee(read("players: {Blue: C F F L L, Pink: 40}"))
    assert result.possible_winners == ["Blue", "Pink"]
    assert result.prospects.unknown is Unknown.SLIPS_NOT_SOUGHT


@pytest.mark.parametrize(
    ("most", "possible", "totals"), [(3, ["Blue", "Pink"], 1), (4, ["Blue"], 3)]
)
def test_a_winner_is_named_only_if_every_possibility_is_tried(monkeypatch, most, possible, totals):
    monkeypatch.setattr(open_winner, "MOST_POSSIBILITIES", most)
    result = judged(TWO_DOUBTS)
    assert (result.possible_winners, len(result.prospects.possible_totals)) == (possible, totals)


def test_the_ways_to_give_the_queen_count_among_the_possibilities(monkeypatch):
    monkeypatch.setattr(open_winner, "MOST_POSSIBILITIES", 1)
    blue, pink = "{kingdom: C W W, towers: 1}", "{kingdom: C F F, towers: 1}"
    result = judged(f"players: {{Blue: {blue}, Pink: {pink}, Green: 90}}", "queendomino")
    assert (result.winner_is_open, result.prospects.unknown) == (True, Unknown.TOO_MANY_QUESTIONS)


def test_a_queen_who_has_her_holder_raises_no_other_possibility():
    blue = "{kingdom: C W W, towers: 1, queen: yes}"
    pink = "{kingdom: C F F, towers: 1}"
    result = judged(f"players: {{Blue: {blue}, Pink: {pink}, Green: C L1 F G G}}", "queendomino")
    assert result.provisional
    assert {totals[:2] for totals in result.prospects.possible_totals} == {(2, 0)}


def test_two_kingdoms_may_each_have_a_slip():
    result = judged("Blue: F W W S1/F . C ./F L L ./W F . .\nPink: . C W/W G1 G1")
    as_it_lies = [each.score.total for each in result.players]
    totals = result.prospects.possible_totals
    assert any(blue > as_it_lies[0] and pink < as_it_lies[1] for blue, pink in totals)


def test_a_leaders_misplay_that_stands_does_not_reopen_the_winner_beside_another_problem():
    blue = "G . G F1/S2 W W ./G W F F/. . C ."
    result = judged(f"Blue: {blue}\nPink: G S2/. C", misplays="stand")
    assert (result.provisional, result.winner_is_open, result.winners) == (True, False, ["Blue"])


@pytest.mark.parametrize(
    ("blue", "unexplained"),
    [
        (". . L C/S W G2 .", ()),
        (". . G2 S1 G/C W L F ./. L1 . F .", ()),
        (". L ./. L ./. L1 C/. F ./W1 . ./F . ./F . .", ("Blue",)),
    ],
)
def test_a_misplay_is_unexplained_only_if_no_domino_could_come_off_for_it(blue, unexplained):
    assert judged(f"players: {{Blue: {blue}}}").prospects.unexplained == unexplained


def test_a_box_that_only_a_misplay_could_explain_is_exceeded_if_that_search_runs_out(monkeypatch):
    monkeypatch.setattr(sharing, "_STEPS_WITH_ANY_CUTS", 0)
    result = judged("Blue:\nC W F\n. W L\nPink:\nC W F")
    assert (codes(result), result.has_every_explanation) == (["box-exceeded"], False)


def test_many_hands_fit_beside_the_same_dominoes_as_when_each_is_tried(monkeypatch):
    box = read("C W W").rules.box
    kinds = sorted(box.copies)
    hands = [one + other for one in kinds[:6] for other in kinds[6:12]]
    takens = [0, *(kind * len(box.copies[kind]) for kind in kinds[:12])]
    takens += [takens[1] + takens[8], sum(takens[1:7])]
    monkeypatch.setattr(sharing, "_FEW_HANDS", 0)
    index = HandIndex(hands, box)
    for taken in takens:
        each_tried = sum(1 << n for n, hand in enumerate(hands) if box.holds(hand + taken))
        assert index.fitting(taken) == each_tried


def test_two_who_may_have_played_5x5_have_the_bonuses_of_that_frame_too():
    full = "W W W W W/W W W W W/W W C W W/W W W W W/W W W W W"
    rules = "rules: [queendomino, harmony, any-dominoes]"
    result = judged(f"id: abcdef12\n{rules}\nplayers: {{Blue: {full}, Pink: 3}}")
    assert result.prospects.possible_totals == {(0, 3), (5, 3)}
