"""Naming the misplaced dominoes, and settling them."""

from collections import Counter
from itertools import product
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kdscore.model.problem import Note, Topic
from kdscore.referee import judge
from tests import naive
from tests.helpers import codes, judged, read, rounds, tilings

GAME = """
    Blue:
    C  W  W
    .  .  S
    .  .  M2

    Pink:
    C  W1 F
"""


@pytest.mark.parametrize(
    ("choice", "points", "removed", "winner"),
    [("stand", 2, (), "Blue"), ("remove", 0, ((2, 3), (3, 3)), "Pink")],
)
def test_the_table_chooses(choice, points, removed, winner):
    result = judged(GAME, misplays=choice)
    blue = result.players[0]
    assert (blue.score.total, blue.removed, result.winners) == (points, removed, [winner])
    assert [problem.settled for problem in result.all_problems] == [choice]
    assert (result.legal, result.provisional, result.misplays_change_winner) == (False, False, True)


@pytest.mark.parametrize(
    ("diagram", "choice", "provisional"),
    [
        ("C F F F F F F", "stand", False),
        ("C F F F F F F", "remove", True),
        ("C W W C", "stand", True),
    ],
)
def test_what_each_choice_settles(diagram, choice, provisional):
    assert judged(diagram, misplays=choice).provisional == provisional


def test_a_settled_game_exits_0_but_check_still_exits_1(run):
    text = dedent(GAME)
    assert [
        run(c, "-", "--misplays", "stand", stdin=text).exit_code for c in ("score", "check")
    ] == [0, 1]
    assert (
        "Blue would win as it lies, and Pink would win without it"
        in run("score", "-", stdin=text).said
    )
    assert run("dynasty", "-", "--json", stdin=f"Misplays: remove\n{text}").json["warnings"] == []


@rounds(300)
@given(st.lists(tilings(5), min_size=1, max_size=3))
def test_the_named_squares_are_the_fewest_that_one_box_allows(kingdoms):
    def options(grid):
        cuts = naive.cuts({cell for cell in grid if grid[cell] != "C"})
        real = [(naive.hand(grid, cut), naive.stranded(grid, cut)) for cut in cuts]
        from_box = [each for each in real if each[0] <= naive.BOX]
        return (
            [each for each in from_box if not each[1]]
            or from_box
            or [(Counter(), n) for _, n in real]
        )

    deals = list(product(*map(options, kingdoms)))
    shared = [deal for deal in deals if sum((hand for hand, _ in deal), Counter()) <= naive.BOX]
    fewest = min(sum(stranded for _, stranded in deal) for deal in shared or deals)
    result = judge.referee(read("\n\n".join(map(naive.diagram_of, kingdoms))))
    assert sum(len(p.cells) for p in result.all_problems if p.code == "no-connection") == fewest


def test_a_misplay_that_would_explain_the_box_is_named(run):
    game = "Blue:\nC W F\n. W L\nPink:\nC W F"
    assert codes(judged(game)) == ["box-exceeded"]
    assert "A misplay in Blue's rows 1 and 2 would explain it" in run("score", "-", stdin=game).said


def test_a_box_that_cannot_be_settled_is_said_to_be_so(monkeypatch):
    monkeypatch.setattr(judge, "STEPS_TO_SHARE", 1)
    result = judged("C W W\n\nC F F")
    assert (codes(result), result.one_box) == (["box-unproven"], False)


def test_a_named_winner_wins_the_tie_that_a_misplay_leaves():
    game = "winner: Pink\nplayers: {Blue: C W1 F/. . L1/. . W, Pink: 1}"
    assert judged(game).winners_by_misplays == (("Blue",), ("Pink",))


def test_misplays_that_cannot_be_settled_are_said_to_be_so(monkeypatch):
    monkeypatch.setattr(judge, "STEPS_TO_NAME_MISPLAYS", 0)
    result = judged("C W1 F L L")
    assert (codes(result), result.notes) == (["no-connection"], (Note(Topic.STRANDED_UNPROVEN),))


def left_after_removing(text, *variants):
    """Each player's points, and how many squares were taken off."""
    result = judged(text, *variants, misplays="remove")
    assert Note(Topic.STRANDED_UNPROVEN) not in result.notes
    return [(each.score.total, len(each.removed)) for each in result.players]


@pytest.mark.parametrize("diagram", [". S1 G\nC G2 W", "C  .\nG2 S1\nW  G"])
def test_of_two_dominoes_that_may_be_the_misplay_the_cheaper_is_named(diagram):
    assert left_after_removing(diagram, "any-dominoes") == [(3, 2)]


def test_the_cheaper_is_found_even_if_both_cuts_have_the_same_dominoes():
    kingdom = """
        D Q
        Q L1
        C .
    """
    assert left_after_removing(kingdom, "origins-totem") == [(8, 2)]


def test_what_a_misplay_costs_includes_the_totems_that_go_with_it():
    game = """
        Blue:
        .  D  G
        G  L  J
        .  C  G1

        Pink:
        J  Q  L1
        G1 J  G1
        L1 Q  C
    """
    assert left_after_removing(game, "origins-totem") == [(16, 2), (10, 4)]


def test_a_legal_kingdom_competes_for_the_totems_with_all_its_squares():
    game = """
        Blue:
        J1 Q2 .  .
        L  V2 C  Q
        .  Q2 J1 V3

        Pink:
        L  V1
        G  G
        L1 C
        D  .
    """
    assert left_after_removing(game, "origins-totem") == [(12, 2), (11, 0)]


@pytest.mark.parametrize(("last_row", "stranded"), [(". L D . .", 4), (". L D D D", 6)])
def test_more_is_stranded_when_a_rival_has_the_domino_of_the_better_cut(last_row, stranded):
    blue = f"C G1 L . .\n. D L . .\n{last_row}"
    ((_, alone),) = left_after_removing(blue, "origins")
    (_, beside_a_rival), _ = left_after_removing(f"{blue}\n\nC L D", "origins")
    assert (alone, beside_a_rival) == (2, stranded)


def test_two_kingdoms_with_misplays_each_lose_no_more_than_they_must():
    game = """
        Blue:
        . .  S1 G
        C M  W1 .
        L W  F1 .
        L G2 W  .

        Pink:
        L F1 L C
        L W  L F
        . L  L F
    """
    assert left_after_removing(game) == [(3, 4), (0, 4)]


def test_misplays_are_still_named_when_the_box_is_exceeded():
    game = """
        Blue:
        F1 C
        W  .
        G  S2

        Pink:
        .  G  .
        F1 S2 C
        W  G1 L
    """
    assert left_after_removing(game) == [(1, 2), (3, 2)]
    assert "box-exceeded" in codes(judged(game))
