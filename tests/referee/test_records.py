from random import Random

import pytest
from hypothesis import assume, given

from tests import naive
from tests.helpers import codes, games, judged, randoms, refusal, rounds
from tests.simulate import play


@given(games)
def test_a_legal_record_passes_and_scores_as_its_grids(played):
    record, grids = (judged(t, "middle-kingdom") for t in (played.as_record(), played.as_grids()))
    assert codes(record) == []
    assert [(s.kingdom, s.score.total, s.rank) for s in record.players] == [
        (s.kingdom, s.score.total, s.rank) for s in grids.players
    ]


def plant(code, played, random):
    """Spoil the last move of the game, or the last line."""
    line = played.draft[-1]
    pick = max((each for each in line if "player" in each), key=lambda each: each["domino"])
    halves = naive.DOMINOES[pick["domino"]]
    laid = [] if pick["at"] == "discard" else list(map(tuple, pick["at"]))
    grid = {cell: s for cell, s in played.grids[pick["player"]].items() if cell not in laid}
    match code:
        case "must-place":
            assume(laid)
            pick["at"] = "discard"
        case "overlap":
            pick["at"] = [[0, 0], [0, 1]]
        case "no-connection" | "too-large":
            free = naive.places(dict.fromkeys(grid, "C"), halves, size=9)
            touching = code == "too-large"
            options = [
                cells
                for cells in free
                if touching == naive.touches(grid, dict(zip(cells, halves, strict=True)))
                and touching != naive.fits([*grid, *cells], played.size)
            ]
            assume(options)
            pick["at"] = list(map(list, random.choice(options)))
        case "draft-order":
            other = next(i for i, each in enumerate(line) if each["player"] != line[0]["player"])
            line[0], line[other] = line[other], line[0]
        case "bad-line":
            del line[0]
        case "repeated-domino":
            pick["domino"] = played.draft[0][0]["domino"]
    return pick


FAULTS = "must-place overlap no-connection too-large draft-order bad-line repeated-domino"


@pytest.mark.parametrize("code", FAULTS.split())
@rounds(10)
@given(games, randoms)
def test_a_planted_fault_is_reported_with_its_code(code, played, random):
    pick = plant(code, played, random)
    text = played.as_record()
    problems = judged(text).all_problems
    assert code in [problem.code for problem in problems]
    if code in FAULTS.split()[:4]:
        (problem,) = problems
        assert problem.player == pick["player"]
        assert f"domino: {pick['domino']}," in text.splitlines()[problem.place.line - 1]


def test_two_kings_lay_in_the_order_of_their_dominoes():
    record = """
        players: [Blue, Pink]
        draft:
          - - {player: Blue, domino: 13, at: [[0, 3], [0, 4]]}
            - {player: Blue, domino: 1, at: [[0, 1], [0, 2]]}
            - {player: Pink, domino: 3, at: [[0, 3], [0, 4]]}
            - {player: pink, domino: 17, at: [[0, 2], [0, 1]]}
    """
    (problem,) = judged(record).all_problems
    assert (problem.code, problem.player, problem.place.line) == ("no-connection", "Pink", 5)
    assert problem.cells == ((1, 4), (1, 5))


def test_three_players_may_not_mix_the_two_editions():
    record = """
        players: [Blue, Green, Pink]
        draft:
          - - {player: Blue, domino: 1, at: [[0, 1], [0, 2]]}
            - {player: Green, domino: 3, at: [[0, 1], [0, 2]]}
            - {player: Pink, domino: 7, at: [[0, 1], [0, 2]]}
          - - {player: Blue, domino: 2, at: [[1, 0], [2, 0]]}
            - {player: Green, domino: 4, at: [[1, 0], [2, 0]]}
            - {player: Pink, domino: 8, at: [[1, 0], [2, 0]]}
            - {domino: 48}
    """
    assert [(p.code, p.place.line) for p in judged(record).all_problems] == [("bad-line", 6)]


@pytest.mark.parametrize(
    ("pick", "says"),
    [
        ("{player: Bleu, domino: 1, at: discard}", "Did you mean 'Blue'?"),
        ("{player: Blue, domino: 99, at: discard}", "no domino '99'"),
        ("{player: Blue, domino: 49, at: discard}", "cannot be judged with Age of Giants"),
        ("{player: Blue, domino: 1}", "no 'at'"),
        ("{player: Blue, at: discard}", "no domino"),
        ("{domino: 1, at: [[0, 1], [0, 2]]}", "by nobody"),
        ("{player: Blue, domino: 1, at: [0, 1]}", "each half"),
        ("{player: Blue, domino: 1, at: [[0, 1], [1, 2]]}", "do not share an edge"),
        ("{player: Blue, domino: 1, at: [[0, 999999], [1, 999999]]}", "32×32"),
    ],
)
def test_a_pick_that_cannot_be_read(pick, says):
    error = refusal(f"players: [Blue, Pink]\ndraft:\n  - - {pick}")
    assert (error.line, says in error.message) == (3, True)


def test_a_record_with_the_expansion_is_refused():
    assert "as grids" in refusal("players: [Blue, Pink]\ndraft: []", "age-of-giants").message


def test_a_line_too_many_suggests_a_mighty_duel():
    played = play(Random(1), 2, 7, lines=7)._replace(size=5)
    (problem,) = judged(played.as_record()).problems
    assert (problem.code, problem.place.line) == ("bad-line", 27)
    assert "has 7 lines, but this game has only 6" in problem.message
    assert "--mighty-duel" in problem.hint
