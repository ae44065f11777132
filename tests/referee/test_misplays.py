"""Naming the misplaced dominoes, and settling them."""

from collections import Counter
from itertools import product
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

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
