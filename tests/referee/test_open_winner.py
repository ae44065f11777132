"""A winner is named only if no answer to an open question changes it."""

import json
import re
from datetime import date
from textwrap import dedent

import pytest

import kdscore
from kdscore.messages.results import other_ties, outcome
from kdscore.output.bgstats import bgstats_link
from kdscore.output.colours import GOLD
from kdscore.referee import open_winner
from kdscore.referee.judge import referee
from tests.helpers import EITHER_END, judged, read


def unsure(kingdom, *readings):
    """A kingdom with a close call for each other reading, which is a row, a column and a square."""
    doubts = [{"reason": "close-call", "cells": [r[:2]], "readings": [[r]]} for r in readings]
    return json.dumps({"kingdom": kingdom, "unsure": doubts})


TWO_DOUBTS = unsure("W M3 C G2 W", [1, 2, "M2"], [1, 4, "G1"])
TOWERS = "{kingdom: C %s, towers: 1}"
FULL = "W W W W W/W W W W W/W W C W W/W W W W W/W W W W W"

OPEN = {
    "a misplay at either end": (
        EITHER_END,
        ["Blue", "Green"],
        "Green leads, but the winner is not settled. If Green's domino in row 1 were taken off, "
        "Blue would win, 2 to 1.",
    ),
    "a crown too many": (
        "Blue: C F3 W\nPink: C G2 W",
        ["Blue", "Pink"],
        "Should Blue's row 1, column 2 be forest with",
    ),
    "two doubts that matter only together": (
        f"players: {{Blue: {TWO_DOUBTS}, Pink: 3, Green: 0}}",
        ["Blue", "Pink"],
        "be mine with 2 crowns? Should Blue's row 1, column 4 be grass with 1 crown? If that",
    ),
    "a tie by hand": (
        "Blue: 45\nPink: 45\nGreen: 12",
        ["Blue", "Pink"],
        "Blue and Pink are level at 45 points, and the winner is not settled. It depends on whose",
    ),
    "a tie by hand whose named winner has fewer points": (
        "Blue: 45\nPink: 45\nGreen: 12\nWinner: Green",
        ["Blue", "Pink"],
        "It depends on whose largest territory is bigger.",
    ),
    "a tie by hand that a misplay would leave": (
        "rules: any-dominoes\nplayers: {Blue: C W1 F M3 M, Pink: 1}",
        ["Blue", "Pink"],
        "Pink had the largest territory, Pink would win the tie at 1 point.",
    ),
    "the Queen": (
        "rules: queendomino\nplayers: "
        f"{{Blue: {TOWERS % 'W W'}, Pink: {TOWERS % 'F F'}, Green: C L1 W}}",
        ["Blue", "Pink"],
        "If Blue had the Queen, Blue would win, 2 to 1. If Pink had the Queen, Pink would win",
    ),
    "the frame": (
        f"id: a1\nrules: mighty-duel, harmony, any-dominoes\nplayers: {{Blue: {FULL}, Pink: 3}}",
        ["Blue", "Pink"],
        "If the frame were 5×5, Blue would win, 5 to 3.",
    ),
    "a fault in first place with no answer": (
        "Blue: C M3 W C C\nPink: 1",
        ["Blue"],
        "Blue's kingdom has a problem that could change its score.",
    ),
    "a doubt in first place with no other reading": (
        "players: {Blue: {kingdom: C M3 W, unsure: [[1, 2]]}, Pink: 1}",
        ["Blue"],
        "Blue's kingdom has a problem that could change its score.",
    ),
    "a seat that is still empty": (
        "players: {Blue: 5, Pink: {kingdom: ., unfinished: true}}",
        ["Blue", "Pink"],
        "The game has not been entered to its end.",
    ),
}
KNOWN = {
    "a misplay that costs too little": ("players: {Blue: C F F L L, Pink: 40}", ["Pink"]),
    "a misplay that stands": (f"Misplays: stand\n{dedent(EITHER_END)}", ["Green"]),
    "two doubts that do not matter": (f"players: {{Blue: {TWO_DOUBTS}, Pink: 2}}", ["Blue"]),
    "a tie that the table shares": ("Blue: 4\nPink: 4\nWinner: Blue and Pink", ["Blue", "Pink"]),
    "a tie by hand for second place": ("Blue: 4\nPink: 4\nGreen: 5", ["Green"]),
    "a tie in an imported game": ("imported: true\nplayers: {Blue: 4, Pink: 4}", ["Blue", "Pink"]),
    "a Queen who is worth too little": (
        f"rules: queendomino\nplayers: {{Blue: {TOWERS % 'W W'}, Pink: 9}}",
        ["Pink"],
    ),
    "a fault in last place with no answer": ("Blue: C M3 W C C\nPink: 9", ["Pink"]),
    "made-up tiles with no fix": ("Blue: C M3 M3 M3 M3\nPink: 9", ["Blue"]),
}


@pytest.mark.parametrize("name", OPEN)
def test_no_output_names_a_winner_while_the_winner_is_open(run, name):
    text, possible, words = OPEN[name]
    result = judged(text)
    assert (result.winner_is_open, result.possible_winners) == (True, possible)
    assert words in outcome(result)
    report = run("score", "-", stdin=dedent(text)).said
    assert report.endswith(outcome(result))
    assert not re.search(r"\bwins\b| share the victory:", report + result.to_svg())
    assert f'stroke="{GOLD}" stroke-width="5"' not in result.to_svg()
    assert bgstats_link(result, "id", date(2026, 12, 4)) == ""


@pytest.mark.parametrize("name", KNOWN)
def test_a_winner_is_named_if_no_answer_changes_the_winner(name):
    text, winners = KNOWN[name]
    result = judged(text)
    assert (result.winner_is_open, result.winners, result.possible_winners) == (
        False,
        winners,
        winners,
    )
    assert result.to_svg().count(f'stroke="{GOLD}" stroke-width="5"') == len(winners)


def test_no_winner_is_named_before_the_slips_have_been_looked_for():
    game = read("players: {Blue: C F F L L, Pink: 40}")
    assert (referee(game).winner_is_open, kdscore.judge(game).winner_is_open) == (True, False)


def test_more_answers_than_can_be_tried_leave_the_winner_open(monkeypatch):
    monkeypatch.setattr(open_winner, "MOST_POSSIBILITIES", 3)
    result = judged(f"players: {{Blue: {TWO_DOUBTS}, Pink: 0}}")
    assert (result.winner_is_open, "Too many questions" in outcome(result)) == (True, True)


def test_a_slip_and_a_misplay_are_not_both_held_against_one_kingdom():
    result = judged("players: {Blue: C W1 F L1 L, Pink: 0}")
    (problem,) = result.players[0].verdict.problems[:1]
    kingdom = result.players[0].kingdom
    left = [kingdom, kingdom.without(problem.cells)]
    left += [kingdom.changed(fix.changes) for each in result.all_problems for fix in each.fixes]
    assert result.prospects.possible_totals == {(kdscore.score(each).total, 0) for each in left}


def test_another_reading_does_not_bring_back_a_domino_that_was_taken_off():
    blue = unsure("C F F M3 W", [1, 2, "F1"])
    result = judged(f"misplays: remove\nplayers: {{Blue: {blue}, Pink: 4}}")
    (fix,) = result.open_problems[0].fixes
    assert (fix.changes_winner, result.winner_is_open) == (False, False)
    assert result.prospects.possible_totals == {(0, 4), (2, 4)}


def test_an_open_tie_exits_0_and_exits_1_with_strict(run):
    options = [], ["--strict"]
    assert [run("score", "-", *o, stdin="Blue: 4\nPink: 4").exit_code for o in options] == [0, 1]


@pytest.mark.parametrize(
    "text",
    ["C W1 F L L", "W M3 C F F F/. . . . . W1", "C M3 W C C", f"players: {{Blue: {TWO_DOUBTS}}}"],
)
@pytest.mark.parametrize("options", [[], ["--misplays", "remove"], ["--misplays", "stand"]])
def test_with_one_kingdom_nothing_is_said_about_a_winner(run, text, options):
    said = "".join(run(command, "-", *options, stdin=text).said for command in ("score", "check"))
    assert not re.search(r"\bwin|victory|leads", said)
    assert not judged(text).winner_is_open


@pytest.mark.parametrize(
    ("third", "tiebreak", "words"),
    [
        ("C G2 W", None, "the largest territory puts Pink before Green: 2 squares against 1."),
        ("C L1 L", None, "Pink and Green share their place: nothing parts them at 2 points."),
        (
            "C L1 W1/F F .",
            "territory-then-crowns",
            "crowns put Green before Pink: 2 against 1",
        ),
    ],
)
def test_when_three_tie_each_place_has_its_reason(run, third, tiebreak, words):
    game = f"Blue: C F1 F/L L ./L L .\nPink: C W1 W\nGreen: {third}"
    result = judged(game, "any-dominoes", tiebreak=tiebreak)
    assert outcome(result).startswith("Blue wins the tie at 2 points with the largest territory")
    (sentence,) = other_ties(result)
    assert words in sentence
    options = ["--any-dominoes", "--tiebreak", tiebreak or "territory"]
    assert sentence in run("score", "-", *options, stdin=game).said
