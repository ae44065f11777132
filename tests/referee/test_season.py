"""Standings over many games."""

import pytest

from kdscore.model.season import Appearance
from kdscore.referee.dynasty import add_up
from kdscore.referee.season import appearances, season
from tests.helpers import judged


def season_of(*games):
    return season([appearances(judged(f"players: {{{game}}}")) for game in games], [], "wins")


def test_with_equal_wins_the_player_with_fewer_games_ranks_first():
    rows = season_of("Blue: 9, Green: 1", "Pink: 2, Blue: 1").rows
    assert [(row.name, row.rank) for row in rows] == [("Pink", 1), ("Blue", 2), ("Green", 3)]


def test_a_season_keeps_each_players_points_and_rank():
    (row,) = season_of("Navy: 9").rows
    assert row.appearances == (Appearance("Navy", 9, 1, 1),)


@pytest.mark.parametrize(
    ("one", "other", "are_similar"),
    [
        ("Red", "Rod", True),
        ("Red", "Reds", True),
        ("Red", "Ted", True),
        ("Rose", "Rosé", True),
        ("Re", "Ro", False),
        ("Red 1", "Rex 1", True),
        ("Red 1", "Red 2", False),
        ("Red1a", "Red2a", False),
        ("Red", "Rot", False),
    ],
)
def test_names_one_letter_apart_are_pointed_out_unless_they_met(one, other, are_similar):
    apart = [f"{name}: 2, Yellow: 1" for name in (one, other)]
    assert season_of(*apart).similar_names == ((one, other),) * are_similar
    assert season_of(*apart, f"{one}: 2, {other}: 1").similar_names == ()


def test_a_dynasty_counts_wins_but_goes_by_the_total():
    games = (
        "Blue: 5\nPink: 4",
        "Blue: 5\nPink: 5\nWinner: Blue, Pink",
        "Blue: 1\nPink: 9",
        "Blue: 2\nPink: 1",
    )
    rows = add_up([judged(game) for game in games]).rows
    assert [(row.name, row.rank, row.total, row.wins) for row in rows] == [
        ("Blue", 2, 13, 3),
        ("Pink", 1, 19, 2),
    ]
