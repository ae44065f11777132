import pytest

from kdscore import Rules, parse_kingdom, score
from tests.helpers import judged


@pytest.mark.parametrize(
    ("diagram", "points"),
    [
        ("C", 0),
        ("C F F / . F F", 0),
        ("C M1 M1 M2 / . M M W", 20),
        ("W1 C W", 1),  # the castle joins nothing
        ("C W1 / W F", 1),  # squares that meet at a corner are not joined
        ("F1 F F / C . F / F3 F F", 28),
        ("C M3!! M / . W1! W", 2),
    ],
)
def test_a_territory_scores_squares_times_crowns(diagram, points):
    assert score(parse_kingdom(diagram)).total == points


FULL = "W W W W W / W W W W W / W W C W W / W W W W W / W W W W W"


@pytest.mark.parametrize(
    ("bonus", "diagram", "points"),
    [
        ("middle-kingdom", FULL, 10),
        ("middle-kingdom", "C W F", 10),
        ("middle-kingdom", "C W F F", 0),
        ("middle-kingdom", "C W C", 0),
        ("middle-kingdom", "W W C W W W", 0),
        ("harmony", FULL, 5),
        ("harmony", FULL.replace("W", ".", 1), 0),
        ("harmony", "C W W", 0),
        ("harmony", FULL.replace("C", "W"), 0),
        ("local-business-lake", "L L W / L C L / W W L / L L L", 25),
        ("four-corners-mine", "M W W W M / C . . . . / W . . . . / W . . . . / F M . . .", 10),
        ("four-corners-mine", "M C M", 5),
        ("four-corners-mine", "W C W", 0),
        ("lost-corner", "C W / W W", 20),
        ("lost-corner", "W C W", 0),
        ("bleak-king", "C F F F / G G F F / G G G L", 20),
        ("bleak-king", "C F F / . F F", 0),
        ("bleak-king", "C S S S / . S S S", 0),
        ("bleak-king", "C F F F / . F F1 W", 0),
        ("bleak-king", "C F F F / . F F1! W", 10),
        ("folie-des-grandeurs", "C W1 F1 L1 G1", 10),
        ("folie-des-grandeurs", "W1 W1 W1 W1 W1 / C W . . .", 20),
        ("folie-des-grandeurs", "C W1 W1 W1 / W W1 W1 W1 / . W1 W1 W1", 80),
        ("folie-des-grandeurs", "C W F1 / W L1 . / W1 F .", 10),
        ("folie-des-grandeurs", "C W1 W1! W1 W1", 0),
    ],
)
def test_each_bonus_and_quest_scores_the_expected_points(bonus, diagram, points):
    assert score(parse_kingdom(diagram), Rules(quests=[bonus])).bonuses == {bonus: points}


def test_plain_rules_have_no_bonuses():
    assert score(parse_kingdom(FULL)).bonuses == {}


def test_the_frame_lies_in_one_position_for_all_bonuses():
    rules = Rules(["middle-kingdom"], quests=["lost-corner", "middle-kingdom"])
    assert score(parse_kingdom("C W1 F"), rules).bonuses == {"middle-kingdom": 0, "lost-corner": 20}


def test_a_mighty_duel_has_a_larger_frame():
    assert score(parse_kingdom("C F F F"), Rules(["mighty-duel", "middle-kingdom"])).total == 10


def test_a_remark_says_when_the_ruling_on_the_frame_decided_a_bonus():
    def remarks(diagram):
        return " ".join(judged(diagram, "middle-kingdom").players[0].remarks)

    assert "by our ruling" in remarks("C W1 F")
    assert "by our ruling" not in remarks("F W1 C W W")
