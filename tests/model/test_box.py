import pytest

from kdscore.editions.kingdomino import FOREST, LAKE, TERRAINS, WHEAT
from kdscore.model.box import Box, Domino, parse_dominoes
from kdscore.model.square import Square

W, F, L = Square(WHEAT), Square(FOREST), Square(LAKE)
W2 = Square(WHEAT, 2)


@pytest.fixture
def box():
    return Box(parse_dominoes("1:W-F 2:F-W 3:W2-L L-L", TERRAINS))


def test_a_list_of_dominoes_is_parsed_with_or_without_numbers(box):
    assert box.dominoes == (("1", W, F), ("2", F, W), ("3", W2, L), (None, L, L))
    assert list(box.numbered) == ["1", "2", "3"]
    assert box.squares == {W: 2, F: 2, W2: 1, L: 3}


def test_dominoes_are_alike_either_way_round(box):
    assert box.like(F, W) == box.like(W, F) == [Domino("1", W, F), Domino("2", F, W)]
    assert box.like(W, L) == []


def test_the_box_holds_no_more_copies_of_a_domino_than_it_lists(box):
    twice, once = box.kinds[W, F], box.kinds[L, W2]
    assert box.holds(2 * twice + once + box.kinds[L, L])
    assert not box.holds(3 * twice)
    assert not box.holds(2 * once)
    assert not box.holds(2 * box.kinds[L, L])


def test_a_hand_is_counted_and_split_by_kind(box):
    one, other, third = box.copies
    hand = 2 * one + third
    assert [box.count(kind, hand) for kind in box.copies] == [2, 0, 1]
    assert box.by_kind(hand) == [2 * one, third]
    assert box.common([hand, one + other + third]) == one + third
