from tests.helpers import judged


def standings(text, **extra):
    result = judged(text, "any-dominoes", **extra)
    return [standing.rank for standing in result.players], result.decided_by


def test_more_points_rank_above_a_larger_territory():
    assert standings("C M3 W \n\n C W1 W") == ([1, 2], "score")


def test_a_territory_without_crowns_can_break_a_tie():
    game = """
        Blue:
        C M2 W

        Pink:
        C W1 W
        F F  .
        F F  .
    """
    assert standings(game) == ([2, 1], "largest-territory")


def test_crowns_break_a_tie_in_the_first_edition_only():
    game = "C W1 W \n\n F F C M2 S \n\n C L L"
    assert standings(game) == ([1, 1, 3], "shared")
    assert standings(game, tiebreak="territory-then-crowns") == ([2, 1, 3], "crowns")


def test_the_largest_territory_comes_before_the_crowns():
    game = "C W1 W \n\n C M2 S"
    assert standings(game, tiebreak="territory-then-crowns") == ([1, 2], "largest-territory")


def test_a_tie_for_second_place_decides_nothing():
    assert standings("C W1 F \n\n C M3 W \n\n C W1 L \n\n C F L") == ([2, 1, 2, 4], "score")


def test_only_the_territories_that_broke_a_tie_are_pointed_to():
    def pointed_to(text):
        result = judged(text, "any-dominoes")
        return [result.tie_breaking_cells(each) for each in result.players]

    assert pointed_to("C W1 W \n\n C M2 . \n\n C F F") == [((1, 2), (1, 3)), ((1, 2),), ()]
    assert pointed_to("C W W \n\n C") == [((1, 2), (1, 3)), ()]
    assert pointed_to("C W1 W \n\n C F F") == [(), ()]
