"""Each sum besides the territories: its words, and the squares that it points to."""

import pytest

from kdscore.editions.neighbours import Scoring
from kdscore.model.score import LineItem
from tests.helpers import judged, refusal


def sums(text, *rules, **added):
    return judged(text, *rules, **added).players[0].score.items


def test_a_figure_points_to_itself_and_the_neighbours_that_it_counts():
    kingdom = """
        C  W+        W+
        W+ F(farmer) F+
        W  L(soldier3) W1
        W+ .         .
    """
    assert sums(kingdom, "the-court") == [
        LineItem("farmer", 3, 3, "wheat token", 3, cells=((2, 2), (1, 2), (1, 3), (2, 1))),
        LineItem("3-point soldier", 3, each=0, cells=((3, 2),)),
    ]


@pytest.mark.parametrize(
    ("scoring", "words"),
    [
        (Scoring(3), "3 points"),
        (Scoring(0, 2, "token"), "2 for each token around"),
        (Scoring(1, 3, "soldier"), "1 point, and 3 for each soldier around"),
    ],
)
def test_a_figure_says_what_it_scores(scoring, words):
    assert str(scoring) == words


def test_queendomino_has_sums_for_coins_buildings_and_the_queen():
    kingdom = """
        C T(5) T(grass) T(tower)
        G W    G        G
        coins 7, towers 2
    """
    assert sums(kingdom, "queendomino") == [
        LineItem("", number=7, unit="coin", per=3),
        LineItem("Building", 5, cells=((1, 2),)),
        LineItem("", number=2, unit="grassland", each=2, cells=((1, 3), (2, 3), (2, 4), (2, 1))),
        LineItem("", number=2, unit="tower", cells=((1, 4),)),
        LineItem("Queen", number=3, unit="square", cells=((1, 2), (1, 3), (1, 4))),
    ]


def test_origins_counts_a_resource_on_each_square_without_a_fire():
    mammoths = (1, 2), (1, 4)
    assert sums("C G G1 G D", "origins-totem") == [
        LineItem("", number=2, unit="mammoth", cells=mammoths),
        LineItem("Mammoth totem", 3, cells=mammoths),
    ]


def test_warriors_score_by_group():
    assert sums("C D(warrior1) D(warrior2) D D(warrior3)", "origins-tribe") == [
        LineItem("", number=2, unit="warrior", each=3, cells=((1, 2), (1, 3))),
        LineItem("", number=1, unit="warrior", each=3, cells=((1, 5),)),
    ]


@pytest.mark.parametrize(
    ("quest", "kingdom", "item"),
    [
        ("middle-kingdom", "W C W", LineItem("Middle Kingdom", 10, cells=((1, 2),))),
        ("middle-kingdom", "C W W F F", LineItem("Middle Kingdom")),
        ("middle-kingdom", "C W W C", LineItem("Middle Kingdom")),
        ("four-corners-mine", "C W W", LineItem("Four Corners (mine)")),
        ("local-business-lake", "C L L", LineItem("Local Business (lake)", 5, cells=((1, 2),))),
    ],
)
def test_a_bonus_points_to_squares_only_if_it_is_earned(quest, kingdom, item):
    (source,) = judged(kingdom, quests=(quest,)).players[0].score.sources
    assert (source.title, source.items) == (item.label, (item,))


def test_a_fire_token_needs_a_volcano_of_its_own():
    (problem,) = judged("Blue: C D(fire1) V1 D(fire1) D", "origins").problems
    player, token, used, volcano, volcanoes = problem.facts
    assert (player, token.name, used) == ("Blue", "1-fire token", 2)
    assert (str(volcano), volcanoes) == ("V1", 1)


def test_an_unknown_rule_is_refused_at_its_line():
    error = refusal("Friday\nRules: harmony, xyzzy\nBlue: C W W")
    assert (error.line, error.message.startswith("Unknown rule 'xyzzy'")) == (2, True)
