import pytest

from kdscore import parse_kingdom
from kdscore.editions.age_of_giants import GIANT
from kdscore.editions.court import TOKEN
from kdscore.model.geometry import Frame
from tests.entry.helpers import square


def test_territories_come_by_points_and_then_by_size():
    kingdom = parse_kingdom("C L F F / M2 G1 G S / . . G .")
    assert [each.terrain.letter for each in kingdom.territories()] == list("GMFLS")


def test_the_squares_around_a_cell_are_in_reading_order():
    kingdom = parse_kingdom("W F . / L C G / . S M")
    assert "".join(map(str, kingdom.around((2, 2)).values())) == "WFLGSM"


def test_a_kingdom_shows_its_rows_in_one_line():
    assert repr(parse_kingdom("C W1 / . F")) == "<Kingdom C W1 / . F>"


def test_a_cell_is_counted_from_the_corner_of_its_frame():
    assert Frame(top=-2, left=-1, bottom=0, right=3).locate((0, 0)) == (3, 2)


@pytest.mark.parametrize(
    ("before", "crowns", "after"),
    [("W", 2, "W2"), ("W2!", 1, "W1!"), ("W2!!", 1, "W1"), ("W+", 1, "W1"), ("W+", 0, "W+")],
)
def test_changing_the_crowns_keeps_the_pieces_that_still_fit(before, crowns, after):
    assert str(square(before, "the-court").with_crowns(crowns)) == after


@pytest.mark.parametrize(
    ("before", "piece", "after"),
    [
        ("W2", GIANT, "W2!"),
        ("W2!", GIANT, "W2!!"),
        ("W2!!", GIANT, "W2"),
        ("W", GIANT, "None"),
        ("W", TOKEN, "W+"),
        ("W+", TOKEN, "W"),
        ("W(king)", TOKEN, "W+"),
        ("M", TOKEN, "None"),
    ],
)
def test_a_piece_is_added_until_no_more_fit_and_then_taken_off(before, piece, after):
    assert str(square(before, "the-court").toggled(piece)) == after
