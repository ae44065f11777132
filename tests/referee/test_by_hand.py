"""Scores that were counted by hand: their sums, their ties, and the awards beside them."""

import pytest

from tests.helpers import codes, judged, refusal


@pytest.mark.parametrize("text", ["Blue: 30 + 12+10\nPink: 9", "players: {Blue: 30+22=52}"])
def test_a_score_may_be_a_sum(text):
    assert judged(text).players[0].score.total == 52


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Pink: 4O", "'4O' is no number"),
        ("Pink: -3", "'-3' is no number"),
        ("Pink: 5×3+", "no finished sum"),
        ("Pink 45", "has no score"),
        ("Pink:", "has no score"),
        ("Pink: 2+2=5", "makes 4"),
        ("Total: 50", "is no player"),
        ("blue: 3", "already a player"),
    ],
)
def test_an_odd_line_is_refused_for_its_own_reason(line, reason):
    error = refusal(f"Blue: 30\n{line}\nGreen: 20")
    assert (error.line, reason in error.message) == (2, True)


@pytest.mark.parametrize("second", ["2026-03-06", "2026-03-13"])
def test_a_file_with_two_date_lines_is_refused(second):
    assert refusal(f"Date: 2026-03-06\nBlue: 5\nDate: {second}\nPink: 4").line == 3


@pytest.mark.parametrize(
    ("winner", "winners", "disagrees"),
    [
        ("Pink", ["Pink"], False),
        ("blue", ["Blue"], False),
        ("[Blue, Pink]", ["Blue", "Pink"], False),
        ("Green", ["Blue", "Green", "Pink"], True),  # Blue's territory is larger
        ("Nobody", ["Blue", "Green", "Pink"], True),
    ],
)
def test_a_named_winner_breaks_a_tie_by_hand_but_overrules_no_grid(winner, winners, disagrees):
    result = judged(f"winner: {winner}\nplayers: {{Blue: C W1 W, Green: C G2 L, Pink: 2}}")
    assert (result.winners, "say otherwise" in str(result.remarks)) == (winners, disagrees)


@pytest.mark.parametrize(
    ("blue", "green", "points", "problems"),
    [("", "", 0, ["holder-unknown"]), (", queen: true", "", 0, []), ("", ", queen: true", 2, [])],
)
def test_beside_a_score_by_hand_the_queen_must_be_claimed(blue, green, points, problems):
    players = f"{{Blue: {{score: 15{blue}}}, Green: {{kingdom: C W W, towers: 1{green}}}}}"
    result = judged(f"players: {players}", "queendomino")
    assert (result.players[1].score.total, codes(result)) == (points, problems)


def test_a_totem_is_decided_after_the_misplays_are_taken_off():
    game = "Blue: C Q Q1 D Q\nGreen: C Q V2\nPink: C J V2"
    assert "holder-unknown" not in codes(judged(game, "origins-totem", misplays="stand"))
    assert "holder-unknown" in codes(judged(game, "origins-totem", misplays="remove"))
