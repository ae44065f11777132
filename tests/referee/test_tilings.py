"""The search for cuts, against trying every one."""

from hypothesis import given
from hypothesis import strategies as st

from kdscore import Rules, parse_kingdom
from kdscore.referee import tilings as search
from tests import naive
from tests.helpers import kingdom_of, rounds, tilings

BOX = Rules().box


def stranded_by_each_cut(diagram, box=None, **options):
    kingdom = parse_kingdom(diagram)
    return [kingdom.cells(cut.stranded) for cut in search.tilings(kingdom, box, **options)]


def test_dominoes_that_others_have_taken_are_not_used():
    kingdom = parse_kingdom("C W W / . W W")
    wheat = BOX.kinds[BOX.numbered["1"].halves]
    assert list(search.tilings(kingdom, BOX))
    assert not list(search.tilings(kingdom, BOX, taken=wheat))
    assert list(search.tilings(parse_kingdom("C W W"), BOX, taken=wheat))
    assert not list(search.tilings(parse_kingdom("C W W"), BOX, taken=2 * wheat))


def test_a_domino_lies_on_two_squares_that_share_an_edge():
    assert stranded_by_each_cut("W C W") == stranded_by_each_cut("W / C / W") == []


@rounds(300)
@given(tilings(6))
def test_each_cut_strands_fewer_squares_than_the_last_and_ends_at_the_minimum(grid):
    """Each cut found strands fewer squares than the one before, and the last strands the fewest."""
    counts = [len(cells) for cells in stranded_by_each_cut(naive.diagram_of(grid))]
    every = naive.cuts({cell for cell in grid if grid[cell] != "C"})
    assert counts == sorted(set(counts), reverse=True)
    assert counts[-1] == min(naive.stranded(grid, cut) for cut in every)


@rounds(300)
@given(tilings(6), st.sampled_from([2, 4, 6]))
def test_the_search_finds_every_hand_and_stranded_count_up_to_a_limit(grid, most):
    """Up to a limit, the search finds the same hands and stranded counts as trying every cut."""
    kingdom = kingdom_of(grid)
    written = {cell: str(square) for cell, square in kingdom.squares.items()}

    def hand_of(cut):
        return naive.hand(written, map(kingdom.cells, cut.dominoes))

    expected = set()
    for cut in naive.cuts({cell for cell in grid if grid[cell] != "C"}):
        hand, stranded = naive.hand(grid, cut), naive.stranded(grid, cut)
        if hand <= naive.BOX and stranded <= most:
            expected.add((frozenset(hand.items()), stranded))
    found = search.tilings(kingdom, BOX, most_stranded=most)
    assert {(frozenset(hand_of(c).items()), c.stranded.bit_count()) for c in found} == expected
