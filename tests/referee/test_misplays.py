"""Naming the misplaced dominoes, and settling them."""

import json
from collections import Counter
from dataclasses import replace
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kdscore
from kdscore.model.problem import Note, Topic
from kdscore.referee import grids, sharing
from kdscore.referee.judge import referee
from tests import naive
from tests.helpers import EITHER_END, codes, judged, randoms, read, rounds, tilings
from tests.simulate import MISPLAYS, play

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
def test_a_misplay_stands_or_is_removed_as_the_table_chooses(choice, points, removed, winner):
    result = judged(GAME, misplays=choice)
    blue = result.players[0]
    assert (blue.score.total, blue.removed, result.winners) == (points, removed, [winner])
    assert [problem.settled for problem in result.all_problems] == [choice]
    assert (result.legal, result.provisional, result.misplays_change_winner) == (False, False, True)


@pytest.mark.parametrize(
    ("diagram", "choice", "provisional"),
    [
        ("C F F F F F F", "stand", False),
        ("C F F F F F F", "remove", False),
        ("C F F F F F", "remove", True),
        ("C W W C", "stand", True),
    ],
)
def test_stand_and_remove_settle_only_misplaced_dominoes(diagram, choice, provisional):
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
    """The number of squares named as misplaced is the smallest that one shared box allows."""

    def options(grid):
        cuts = naive.cuts({cell for cell in grid if grid[cell] != "C"})
        real = [(naive.hand(grid, cut), naive.stranded(grid, cut)) for cut in cuts]
        return [each for each in real if each[0] <= naive.BOX] or [(Counter(), n) for _, n in real]

    any_cut = list(map(options, kingdoms))
    legal_if_any = [[each for each in own if not each[1]] or own for own in any_cut]
    alone = [[min(stranded for _, stranded in own) for own in any_cut]]
    deals = list(naive.deals(legal_if_any)) or list(naive.deals(any_cut)) or alone
    result = referee(read("\n\n".join(map(naive.diagram_of, kingdoms))))
    named = sum(len(p.cells) for p in result.all_problems if p.code == "no-connection")
    assert named == min(map(sum, deals))


def with_one_misplay(random, players, misplay, spreads):
    return play(random, players, misplay=misplay, spreads=spreads)


games_with_a_misplay = st.builds(
    with_one_misplay, randoms, st.integers(2, 4), st.sampled_from(MISPLAYS), st.booleans()
)


@rounds(100)
@given(games_with_a_misplay)
def test_the_explanations_and_their_winners_are_those_of_the_naive_rules(played):
    """A game with a misplay has the same explanations and winners as under the naive rules."""
    expected = {}
    for cells in naive.explanations(list(played.without({}).values())):
        left = played.without(dict(zip(played.grids, cells, strict=True)))
        expected[cells] = naive.winners(left)
    found = referee(read(played.as_grids())).explanations
    assert {tuple(map(frozenset, e.cells)): list(e.outcome.winners) for e in found} == expected


@rounds(50)
@given(games_with_a_misplay)
def test_every_explanation_settles_the_game_when_it_is_written_as_taken_off(played):
    """Taking off the squares of any explanation settles the game with the predicted winners."""
    game = read(played.as_grids())
    for cells, outcome in referee(game).explanations:
        players = (replace(p, taken_off=own) for p, own in zip(game.players, cells, strict=True))
        result = referee(replace(game, players=tuple(players)))
        assert (result.provisional, result.winner_is_open, result.legal) == (False, False, False)
        assert (tuple(result.winners), tuple(s.removed for s in result.players)) == (
            outcome.winners,
            cells,
        )


@rounds(50)
@given(games_with_a_misplay)
def test_what_is_left_of_a_record_without_its_misplay_can_be_built(played):
    """Removing a record's misplays takes off the planted domino and leaves legal kingdoms."""
    result = judged(played.as_record(), misplays="remove")
    removed = {each.name: each.removed for each in result.players}
    assert played.misplay.cells <= set(removed[played.misplay.player])
    assert all(kdscore.check(each.score.kingdom).legal for each in result.players)
    assert all(problem.settled for problem in result.all_problems if problem.is_a_misplay)


def test_a_misplay_that_only_the_box_shows_is_an_error(run):
    game = "Blue:\nC W F\n. W L\nPink:\nC W F"
    (problem,) = judged(game).all_problems
    assert (problem.code, problem.player) == ("no-connection", "Blue")
    assert "looks legal on its own" in run("score", "-", stdin=game).said


def test_a_slip_in_another_kingdom_may_explain_a_misplay_that_only_the_box_shows():
    (problem,) = judged("Blue:\nC W F\n. W L\nPink:\nC W F").all_problems
    assert "Pink" in {fix.player for fix in problem.fixes}


def test_a_kingdom_that_is_too_large_takes_its_dominoes_from_the_shared_box():
    assert codes(judged("W M3 C F F F F\n\nC M3 W")) == ["too-large", "box-exceeded"]


def test_remove_settles_nothing_if_the_explanations_give_different_winners(run):
    result = run("score", "-", "--misplays", "remove", stdin=dedent(EITHER_END))
    assert (result.exit_code, "--misplays remove cannot settle it" in result.said) == (1, True)
    lines = [line.strip() for line in result.stdout.splitlines()]
    assert {"taken-off: [[1, 1], [1, 2]]", "taken-off: [[1, 6], [2, 6]]"} <= set(lines)


def test_remove_takes_off_the_end_that_costs_least_and_may_give_a_bonus_back():
    game = "W M3 C F F F\n. . . . . W1"
    assert left_after_removing(game) == [(3, 2)]
    assert left_after_removing(game, "middle-kingdom") == [(13, 2)]


def taking_off(cells):
    green = "W M3 C F F F/. . . . . W1"
    return judged(f"players: {{Blue: C G2 W, Green: {{kingdom: {green}, taken-off: {cells}}}}}")


def test_the_table_may_take_off_more_than_the_fewest():
    result = taking_off([[1, 1], [1, 2], [1, 6], [2, 6]])
    assert (result.provisional, result.players[1].score.total) == (False, 0)
    assert [problem.settled for problem in result.all_problems] == ["taken-off"]


@pytest.mark.parametrize(
    "cells", [[[1, 1]], [[1, 4], [1, 5]], [[1, 1], [1, 6]], [[1, 1], [1, 2], [1, 4], [1, 5]]]
)
def test_taken_off_squares_that_explain_nothing_stay_and_leave_the_misplay_open(cells):
    result = taking_off(cells)
    assert (codes(result), result.players[1].score.total) == (["too-large", "bad-taken-off"], 4)
    assert (result.has_open_error, result.winner_is_open) == (True, True)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("[[1, 3]]", "No domino lies at row 1, column 3"),
        ("[[2, 1]]", "No domino lies at row 2, column 1"),
        ("[[3, 1]]", "a square in the grid"),
        ("[1, 2]", "as in [[1, 2], [1, 3]]"),
        ("row 1", "as in [[1, 2], [1, 3]]"),
    ],
)
def test_cells_that_are_no_squares_of_a_domino_are_refused(cells, words):
    with pytest.raises(kdscore.InputError) as caught:
        taking_off(cells)
    assert words in caught.value.message


@pytest.mark.parametrize("indent", [0, 2, 4])
def test_taken_off_that_is_pasted_below_a_plain_grid_is_told_where_it_belongs(indent):
    game = "players:\n  Blue: |\n    C W1 F L L\n"
    with pytest.raises(kdscore.InputError) as caught:
        judged(f"{game}{' ' * indent}taken-off: [[1, 4], [1, 5]]\n")
    assert (caught.value.line, "write 'kingdom: |'" in caught.value.message) == (4, True)


def test_squares_that_need_a_rivals_domino_are_no_explanation():
    blue = "{kingdom: C G1 L . ./. D L . ./. L D . ., taken-off: %s}"
    alone = judged(f"players: {{Blue: {blue % '[]'}}}", "origins").explanations[0].cells[0]
    text = f"players: {{Blue: {blue % json.dumps(alone)}, Pink: %s}}"
    assert "bad-taken-off" not in codes(judged(text % "C Q Q", "origins"))
    assert "bad-taken-off" in codes(judged(text % "C L D", "origins"))


@pytest.mark.parametrize(("last_row", "is_suggested"), [("wwww...", False), ("wwwwww.", True)])
def test_mighty_duel_is_suggested_only_above_twelve_dominoes(last_row, is_suggested):
    kingdom = "C W W W W W W" + "\nW W W W W W W" * 2 + f"\n{last_row}"
    (problem,) = judged(kingdom, "any-dominoes").all_problems
    assert ("Mighty Duel" in problem.hint) == is_suggested


def test_a_box_search_that_runs_out_of_steps_is_reported_as_unproven(monkeypatch):
    monkeypatch.setattr(sharing, "STEPS_TO_SHARE", 1)
    result = judged("C W W\n\nC F F")
    assert (codes(result), result.one_box) == (["box-unproven"], False)


def test_a_named_winner_wins_the_tie_that_a_misplay_leaves():
    game = "winner: Pink\nplayers: {Blue: C W1 F/. . L1/. . W, Pink: 1}"
    result = judged(game)
    assert (result.winners, result.explanations[0].outcome.winners) == (["Blue"], ("Pink",))


def test_a_misplay_search_that_runs_out_of_steps_is_reported_as_unproven(monkeypatch):
    monkeypatch.setattr(grids, "STEPS_TO_NAME_MISPLAYS", 0)
    result = judged("C W1 F L L")
    assert (codes(result), result.notes) == (["no-connection"], (Note(Topic.STRANDED_UNPROVEN),))


def test_a_leader_whose_explanations_were_not_all_found_has_not_won(monkeypatch):
    monkeypatch.setattr(grids, "STEPS_TO_NAME_MISPLAYS", 0)
    result = judged("Blue: C M3 W L L\nPink: C F F", misplays="remove")
    assert (result.provisional, result.winner_is_open) == (True, True)


def left_after_removing(text, *variants):
    """Each player's points, and how many squares were taken off."""
    result = judged(text, *variants, misplays="remove")
    assert Note(Topic.STRANDED_UNPROVEN) not in result.notes
    return [(each.score.total, len(each.removed)) for each in result.players]


@pytest.mark.parametrize("diagram", [". S1 G\nC G2 W", "C  .\nG2 S1\nW  G"])
def test_of_two_dominoes_that_may_be_the_misplay_the_cheaper_is_named(diagram):
    assert left_after_removing(diagram, "any-dominoes") == [(3, 2)]


def test_the_cheaper_misplay_is_found_even_if_both_cuts_have_the_same_dominoes():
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
    cheapest = judged(game).explanations[0]
    assert (cheapest.outcome.totals, list(map(len, cheapest.cells))) == ((3, 0), [4, 4])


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
