"""Properties of the scorer, the tie-break and legality, checked on random grids and games.

Most compare kdscore with the slow and obvious rules in tests/naive.py.
"""

from collections import Counter
from dataclasses import replace
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

import kdscore
from kdscore import Rules
from kdscore.editions.rules import QUESTS, STANDARD
from kdscore.referee.judge import referee
from kdscore.referee.sharing import HandIndex, share
from kdscore.referee.tilings import all_hands
from tests import naive
from tests.helpers import (
    codes,
    games,
    grids,
    judged,
    kingdom_of,
    near_the_frame,
    randoms,
    read,
    rounds,
    tilings,
)

EVERY_BONUS = Rules(quests=QUESTS)


# The scorer


@rounds(300)
@given(grids())
def test_the_score_is_that_of_the_naive_scorer(grid):
    """The score of any grid is the sum of its territories, and equals the naive scorer's."""
    score = kdscore.score(kingdom_of(grid))
    assert score.total == sum(each.points for each in score.territories) == naive.score(grid)


@rounds(300)
@given(grids())
def test_territories_partition_the_landscape_and_a_crown_adds_their_size(grid):
    """Each terrain square is in exactly one territory, and a crown adds that territory's size."""
    kingdom = kingdom_of(grid)
    score = kdscore.score(kingdom)
    cells = sorted(cell for territory in score.territories for cell in territory.cells)
    assert cells == [cell for cell, square in kingdom.squares.items() if square.terrain]
    for territory in score.territories:
        square = kingdom.squares[cell := territory.cells[0]]
        if square.crowns < 3:
            richer = kingdom.changed({cell: square._replace(printed_crowns=square.crowns + 1)})
            assert kdscore.score(richer).total == score.total + territory.squares


@rounds(300)
@given(grids(5) | tilings(), st.integers(1, 3), st.booleans())
def test_turning_mirroring_and_padding_change_no_score_or_problem(grid, turns, mirror):
    """Turning, mirroring or padding a grid changes neither its total nor its problem codes."""
    moved = {(r, -c if mirror else c): square for (r, c), square in grid.items()}
    for _ in range(turns):
        moved = {(c, -r): square for (r, c), square in moved.items()}
    rows = [f". {row} . ." for row in naive.diagram_of(moved).splitlines()]
    padded = kdscore.parse_kingdom("\n".join([". " * len(rows[0].split()), *rows]))

    def facts(kingdom):
        problems = kdscore.check(kingdom).problems
        return kdscore.score(kingdom, EVERY_BONUS).total, [problem.code for problem in problems]

    assert facts(padded) == facts(kingdom_of(grid))


# The tie-break


@rounds(300)
@given(st.lists(grids(2, st.sampled_from(["W", "F", "F1"])), min_size=2, max_size=4), st.booleans())
def test_the_winners_are_those_of_the_naive_tie_break(kingdoms, counts_crowns):
    """The winners have the most points, then the largest territory, then crowns if those count."""

    def merit(grid):
        largest = max(map(len, naive.territories(grid)), default=0)
        crowns = list(grid.values()).count("F1")
        return naive.score(grid), largest, crowns if counts_crowns else 0

    text = "".join(f"P{n}:\n{naive.diagram_of(grid)}\n" for n, grid in enumerate(kingdoms))
    game = read(text, tiebreak="territory-then-crowns" if counts_crowns else None)
    best = max(map(merit, kingdoms))
    winners = [f"P{n}" for n, grid in enumerate(kingdoms) if merit(grid) == best]
    assert referee(game).winners == winners


@rounds(300)
@given(st.lists(grids(2), min_size=2, max_size=5), randoms, st.booleans())
def test_ranks_do_not_depend_on_the_order_of_the_players(kingdoms, random, first_edition):
    """Shuffling the players changes neither their ranks nor what decided the game."""
    text = "".join(f"P{n}:\n{naive.diagram_of(grid)}\n" for n, grid in enumerate(kingdoms))
    game = read(text, tiebreak="territory-then-crowns" if first_edition else None)
    shuffled = replace(game, players=tuple(random.sample(game.players, len(game.players))))
    one, other = referee(game), referee(shuffled)
    assert {s.name: s.rank for s in one.players} == {s.name: s.rank for s in other.players}
    assert one.decided_by == other.decided_by


# Legality


@rounds(300)
@given(games)
def test_a_played_game_is_legal_and_its_build_replays(played):
    """A game played by the rules has no problem, and its proof rebuilds each kingdom legally."""
    result = judged(played.as_grids())
    assert codes(result) == []
    for standing in result.players:
        grid = {standing.kingdom.castle: "C"}
        for step in standing.verdict.build:
            laid = dict(zip(step.cells, naive.DOMINOES[int(step.domino)], strict=True))
            assert step.cells[1] in naive.around(step.cells[0])
            assert naive.may_lay(grid, laid, played.size)
            grid |= laid
        assert grid == naive.grid_of(standing.kingdom)
    numbers = [step.domino for standing in result.players for step in standing.verdict.build]
    assert len(numbers) == len(set(numbers))


@rounds(400)
@given(grids(4, st.sampled_from(["W", "F", "L", "F1", "M"])) | tilings(7), st.booleans())
def test_the_legality_verdict_is_that_of_brute_force(grid, use_box):
    """A grid has the problems and the number of stranded squares that brute force finds."""
    problems = kdscore.check(kingdom_of(grid), Rules([] if use_box else "any-dominoes")).problems
    stranded = sum(len(problem.cells) for problem in problems if problem.code == "no-connection")
    assert ({problem.code for problem in problems}, stranded) == naive.verdict(grid, 5, use_box)


@rounds(300)
@given(near_the_frame())
def test_a_kingdom_is_too_large_just_past_its_frame(drawn):
    """A kingdom within one square of its frame's size has the problems that brute force finds."""
    size, grid = drawn
    rules = Rules(["any-dominoes", "mighty-duel"] if size == 7 else "any-dominoes")
    found = {problem.code for problem in kdscore.check(kingdom_of(grid), rules).problems}
    assert found == naive.verdict(grid, size, use_box=False)[0]


@rounds(300)
@given(st.lists(tilings(), min_size=2, max_size=3))
def test_the_shared_box_is_exceeded_exactly_when_brute_force_finds_no_deal(kingdoms):
    """The box is reported as exceeded exactly when no cuts of the kingdoms fit one box together."""

    def hands(grid):
        cuts = naive.cuts({cell for cell in grid if grid[cell] != "C"})
        every = (naive.hand(grid, cut) for cut in cuts)
        return [hand for hand in every if hand <= naive.BOX] or [Counter()]

    fits = any(sum(deal, Counter()) <= naive.BOX for deal in product(*map(hands, kingdoms)))
    result = referee(read("\n\n".join(map(naive.diagram_of, kingdoms))))
    assert ("box-exceeded" not in codes(result)) == fits
    numbers = [s.domino for each in result.players for s in each.verdict.build or () if s.domino]
    assert not fits or len(numbers) == len(set(numbers))


@rounds(300)
@given(tilings(7))
def test_the_hands_of_a_kingdom_are_those_of_brute_force(grid):
    """The search finds exactly the sets of dominoes from the box that a kingdom can be cut into."""
    box = STANDARD.box
    kind = {tuple(map(str, halves)): kind for halves, kind in box.kinds.items()}
    cuts = naive.cuts({cell for cell in grid if grid[cell] != "C"})
    real = (cut for cut in cuts if naive.hand(grid, cut) <= naive.BOX)
    hands = {sum(kind[grid[one], grid[other]] for one, other in cut) for cut in real}
    assert all_hands(kingdom_of(grid), box) == hands


@rounds(300)
@given(randoms, st.integers(2, 4))
def test_many_hands_are_shared_out_as_by_brute_force(random, players):
    """Each player is dealt one of their hands from a single box exactly when that is possible."""
    box = STANDARD.box
    pile = [box.kinds[domino.halves] for domino in box.dominoes][:18]
    choices = [[sum(random.sample(pile, 4)) for _ in range(5)] for _ in range(players)]
    deals = [deal for deal in product(*choices) if box.holds(sum(deal))]
    dealt = share([HandIndex(hands, box) for hands in choices])
    assert tuple(dealt[index] for index in range(players)) in deals if deals else dealt is None


# Other properties


def test_the_box_holds_the_48_printed_dominoes_with_39_crowns():
    """The box has the same 48 dominoes as the naive rules, with 39 crowns in all."""
    box = {int(n): tuple(map(str, d.halves)) for n, d in STANDARD.box.numbered.items()}
    assert box == naive.DOMINOES
    assert sum(square.crowns * n for square, n in STANDARD.box.squares.items()) == 39


@rounds(300)
@given(grids())
def test_a_printed_kingdom_reads_back(grid):
    """A kingdom prints as its diagram, and parsing that text gives the same kingdom."""
    kingdom = kingdom_of(grid)
    assert kdscore.parse_kingdom(str(kingdom)) == kingdom
    assert str(kingdom) == naive.diagram_of(grid)
