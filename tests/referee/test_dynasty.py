"""Who has won a dynasty, and who may still, while some of its games have open questions."""

import pytest

from kdscore.referee.dynasty import add_up
from tests.helpers import judged

# Blue has 3 as it lies, and 2 without the misplaced mine and wheat.
MISPLAY = "rules: any-dominoes\nplayers: {Blue: M W1/L ./G2 C}"
NO_CASTLE = "Blue: W1 F/W F"
HALF_ENTERED = "players: {Blue: 9, Pink: 1}\nentering: ''"


def prospects(*games):
    dynasty = add_up([judged(game) for game in games])
    return dynasty.winner_is_open, list(dynasty.possible_winners)


@pytest.mark.parametrize(
    ("games", "winner"),
    [
        (["players: {Blue: 0}", "Blue: 3\nPink: 2"], "Blue"),
        (["players: {Blue: 0}", "Pink: 2\nGreen: 3"], "Green"),
    ],
)
def test_a_player_has_no_points_in_a_game_that_they_missed(games, winner):
    assert prospects(*games) == (False, [winner])


def test_a_shared_lead_is_open_if_one_leader_could_lose_a_single_point():
    assert prospects(MISPLAY, "Pink: 2\nGreen: 3") == (True, ["Blue", "Green"])


def test_an_unexplained_fault_keeps_a_dynasty_open_only_if_it_is_the_leaders():
    assert prospects(NO_CASTLE, "Blue: 3\nPink: 2") == (True, ["Blue"])
    assert prospects(NO_CASTLE, "Pink: 30\nGreen: 2") == (False, ["Pink"])


def test_a_player_without_a_rival_has_won_whatever_is_open():
    assert prospects(NO_CASTLE) == (False, ["Blue"])


def test_anybody_may_win_while_a_games_scores_are_unknown():
    assert prospects(HALF_ENTERED, "Blue: 30\nPink: 2") == (True, ["Blue", "Pink"])
