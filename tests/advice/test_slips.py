from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given

import kdscore
from benchmarks.slips import swapped, wrong_square
from kdscore.advice import typos
from kdscore.messages.plain_problems import fix_question
from kdscore.model.square import spell
from kdscore.referee.judge import referee
from tests.helpers import codes, games, judged, randoms, read, rounds
from tests.simulate import play


def example_file(name="four-players.yaml"):
    return Path("examples", name).read_text("utf-8")


def offered(result):
    return [
        (fix.player, {cell: spell(square) for cell, square in fix.changes.items()})
        for problem in result.all_problems
        for fix in problem.fixes[:3]
    ]


@pytest.mark.parametrize(
    ("row", "typed", "player", "fix"),
    [
        ("M  G  C  S2 S1", "M  G  C  S3 S1", "Green", {(3, 4): "S2"}),
        ("M  G  C  S2 S1", "M  G  F  S2 S1", "Green", {(3, 3): "C"}),
        ("M  G  C  S2 S1", ".  G  C  S2 S1", "Green", {(3, 1): "M"}),
        ("G2 C  G  F1 F", "G2 C  G  F  F1", "Pink", {(3, 4): "F1", (3, 5): "F"}),
        (
            ".  L  W  G  G",
            "L  W  G  G  .",
            "Green",
            {(2, 1): ".", (2, 2): "L", (2, 3): "W", (2, 5): "G"},
        ),
        ("L  W  W1 W  M1", "L  W  W1 M1 W", "Blue", {(4, 4): "W", (4, 5): "M1"}),
    ],
)
def test_the_fix_for_a_slip_is_offered_but_not_applied(row, typed, player, fix):
    assert row in example_file()
    result = judged(example_file().replace(row, typed))
    assert (player, fix) in offered(result)
    assert any(" ".join(typed.split()) in str(standing.kingdom) for standing in result.players)


def test_a_fix_that_changes_the_winner_says_so():
    result = judged(example_file("typing-slip.txt"))
    fix = result.problems[0].fixes[0]
    assert (result.winners, fix.changes_winner, fix.winners) == (["Yellow"], True, ("Pink",))


def test_a_fix_is_offered_even_if_another_players_kingdom_is_illegal():
    result = judged("Blue:\nC M3 W2\nPink:\nC W1 F L L\nGreen:\nW C W")
    assert ("Blue", {(1, 3): "W"}) in offered(result)


@rounds(25)
@given(games, randoms)
@example(play(Random(23807099), lines=2), Random(7029883))  # no two neighbours can be swapped
def test_a_fix_clears_its_problem_and_adds_none(played, random):
    def changed(game, name, changes):
        seats = (
            replace(p, kingdom=p.kingdom.changed(changes)) if p.name == name else p
            for p in game.players
        )
        return replace(game, players=tuple(seats))

    game = read(played.as_grids())
    for slip in wrong_square, swapped:
        victim = random.choice(game.players)
        game = changed(game, victim.name, slip(victim.kingdom, random))
    result = kdscore.judge(game)
    before = {(problem.player, problem.code) for problem in result.all_problems}
    for problem in result.all_problems:
        assert len(problem.fixes) <= 5
        for fix in problem.fixes:
            fixed = referee(changed(game, fix.player, fix.changes))
            after = {(each.player, each.code) for each in fixed.all_problems}
            if fix.left_out:  # the other slip may overrun the box only now
                after -= {(None, "box-exceeded")} - before
            assert after <= before - {(problem.player, problem.code)}
            assert fix.changes_winner == (fixed.winners != result.winners)
            assert not (fix.clears_all and after)


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    assert judged("C F3 W").remarks == ()
    monkeypatch.setattr(typos, "STEPS_A_GAME", 10)
    assert "stopped early" in judged("C F3 W").remarks[0]


def test_a_missing_row_is_suspected_first():
    (problem,) = judged(
        example_file().replace("    L  W1 .  W  M2\n", "").replace(".  F  F  F  F", "F  F  F  F  F")
    ).all_problems[:1]
    assert "is a row missing?" in problem.hint
    assert problem.cause_comes_first


@pytest.mark.parametrize(
    ("file", "code", "flag"),
    [
        ("mighty-duel.yaml", "too-large", "--mighty-duel"),
        ("age-of-giants.yaml", "not-in-box", "--age-of-giants"),
    ],
)
def test_a_forgotten_rule_is_suggested(file, code, flag):
    text = example_file(file)
    result = judged(text[text.index("players:") :].replace("!", ""))
    assert code in codes(result)
    assert all(flag in problem.hint for problem in result.all_problems)


def test_no_rule_is_suggested_that_would_not_help():
    assert "--mighty-duel" not in judged("C W W L L L L").all_problems[0].hint
    assert "--mighty-duel" not in judged("C F F F F F F\n\nC\n\nC").all_problems[0].hint
    assert "--age-of-giants" not in judged("C F3 W").all_problems[0].hint


def test_two_rows_in_the_wrong_order_are_suggested_as_the_cause(run):
    one, other = "    G  F  F  L1 L\n", "    G2 W  F  C  L\n"
    said = run("score", "-", stdin=example_file().replace(one + other, other + one)).said
    assert "Are Blue's rows 2 and 3 the other way round?" in said


def test_a_kingdom_that_is_given_twice_is_pointed_out(run):
    sheet = "examples/spreadsheet.csv"
    twice = Path(sheet).read_text("utf-8").replace("Green", "Pink")
    assert "Green and Pink have the same kingdom" in run("score", sheet, "-", stdin=twice).said


def test_the_winner_is_open_if_any_likely_fix_changes_the_winner():
    result = judged("players: {Blue: C W1 F L L, Pink: 2}")
    fixes = result.players[0].verdict.problems[0].fixes
    assert [fixes[0].changes_winner, any(fix.changes_winner for fix in fixes)] == [False, True]
    assert (result.winner_is_open, result.possible_winners) == (True, ["Blue", "Pink"])


def test_two_guesses_that_are_about_as_likely_are_both_marked(run):
    text = example_file().replace("G2 C  G  F1 F", "G2 C  G  F  F")
    assert "G2 C G [F] F" in run("score", "-", stdin=text).said


TIE = example_file("tie-largest-territory.txt")
BLUE = "W  M2 G  G  .\nW1 W  G  G2 L\nM  C  G  G  L\nL  F1 F1 F  L\nL1 F  F  W  ."
WITHOUT_ITS_HOLE = "W M2 G G W1/W G G2 L M/C G G L L/F1 F1 F L L1/F F W . ."


def first_question(text):
    result = judged(text)
    return fix_question(result.all_problems[0].fixes[0], result.game.rules)


def test_one_missing_hole_is_suggested_before_two():
    text = TIE.replace(BLUE, WITHOUT_ITS_HOLE)
    assert first_question(text) == "Was a hole left out at Blue's row 1, column 5?"


def test_a_hole_is_offered_beside_a_slip_in_another_kingdom():
    text = TIE.replace(BLUE, WITHOUT_ITS_HOLE) + "\nPink:\nC G2 W\nL G2 .\n"
    assert first_question(text) == "Was a hole left out at Blue's row 1, column 5?"


def test_a_square_that_was_left_out_is_found():
    rows = "L  W  W1 W  M1\n    L  W1 .  W  M2"
    text = example_file().replace(rows, "L  W  W1 W  L\n    W1 .  W  M2 .")
    question = "Was a square of mine with 1 crown left out at Blue's row 4, column 5?"
    assert first_question(text) == question


def test_a_square_past_the_frame_suggests_that_an_earlier_square_is_one_too_many():
    text = "W W W1 M G/W F1 W W W1/F1 F C W W/F1 F L L G1/G2 W G G G1/W . . . ."
    assert (
        first_question(f"Blue: {text}") == "Is there one square too many at Blue's row 4, column 4?"
    )
