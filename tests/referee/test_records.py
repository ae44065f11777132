from random import Random

import pytest
from hypothesis import assume, given

from tests import naive
from tests.helpers import codes, games, judged, randoms, refusal, rounds
from tests.simulate import play


@given(games)
def test_a_legal_record_passes_and_scores_as_its_grids(played):
    """A legal record has no problem, and gives the kingdoms, scores and ranks of its grids."""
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
    """A fault planted in a legal record is reported, and a bad move with its player and line."""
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
def test_a_pick_that_cannot_be_read_is_refused_at_its_line(pick, says):
    error = refusal(f"players: [Blue, Pink]\ndraft:\n  - - {pick}")
    assert (error.line, says in error.message) == (3, True)


def test_a_record_with_age_of_giants_is_refused():
    assert "as grids" in refusal("players: [Blue, Pink]\ndraft: []", "age-of-giants").message


def test_a_line_too_many_suggests_a_mighty_duel():
    played = play(Random(1), 2, 7, lines=7)._replace(size=5)
    (problem,) = judged(played.as_record()).problems
    assert (problem.code, problem.place.line) == ("bad-line", 27)
    assert "has 7 lines, but this game has only 6" in problem.message
    assert "--mighty-duel" in problem.hint


FIRST_LINE = """
    players: [Blue, Pink]
    draft:
      - - {player: Blue, domino: 1, at: [[0, -1], [0, -2]]}
        - {player: Pink, domino: 3, at: [[0, 1], [0, 2]]}
        - {player: Blue, domino: 13, at: [[1, 0], [2, 0]]}
        - {player: Pink, domino: 17, at: [[1, 0], [2, 0]]}
"""


def draft_faults(*lines):
    """Return the problems of a draft with these further lines, each of picks such as `Blue 2`."""
    text = FIRST_LINE
    for line in lines:
        for index, pick in enumerate(line.split(", ")):
            name, number = pick.split()
            dashes = "  -" if index else "- -"
            text += f"      {dashes} {{player: {name}, domino: {number}, at: discard}}\n"
    return [(each.code, each.place.line, each.facts) for each in judged(text).problems]


def test_the_proof_of_a_record_is_its_moves_in_the_cells_of_its_grid():
    blue, _ = judged(FIRST_LINE).players
    assert [(step.domino, step.cells) for step in blue.verdict.build] == [
        ("1", ((1, 2), (1, 1))),
        ("13", ((2, 3), (3, 3))),
    ]


def test_a_bad_move_names_its_domino_and_only_the_squares_that_it_covers():
    (problem,) = judged(FIRST_LINE.replace("[[1, 0], [2, 0]]", "[[1, 0], [0, 0]]", 1)).all_problems
    assert (problem.code, problem.cells, problem.facts.domino.number) == (
        "overlap",
        ((1, 3),),
        "13",
    )


def test_a_discard_that_fitted_says_where():
    (problem,) = judged(FIRST_LINE.replace("[[1, 0], [2, 0]]", "discard", 1)).all_problems
    domino, cells = problem.facts
    assert (problem.code, domino.number, cells) == ("must-place", "13", ((-2, 0), (-1, 0)))


def test_a_pick_out_of_turn_names_the_player_the_line_and_the_right_order():
    ((code, place, facts),) = draft_faults("Blue 2, Blue 4, Pink 5, Pink 6")
    assert (code, place, facts.player, facts.line) == ("draft-order", 8, "Blue", 2)
    assert [name for name, _ in facts.order] == ["Blue", "Pink", "Blue", "Pink"]


def test_the_lines_after_a_bad_line_are_checked_and_problems_come_in_file_order():
    bad_line, repeat, out_of_turn = draft_faults(
        "Blue 2, Blue 4, Pink 5",
        "Pink 6, Blue 7, Pink 8, Blue 4",
        "Pink 9, Pink 10, Blue 11, Blue 12",
    )
    assert bad_line == ("bad-line", 7, (2, 3, (("Pink", 1),), 4, 2))
    code, place, (domino, line, first_line) = repeat
    assert (code, place, domino.number, line, first_line) == ("repeated-domino", 13, "4", 3, 2)
    assert out_of_turn[:2] == ("draft-order", 14)


def test_a_line_too_many_suggests_no_rule_that_is_for_other_players():
    played = play(Random(1), 4, 5, lines=12)
    played.draft.append(played.draft[0])
    assert (13, 12, None) in [each.facts for each in judged(played.as_record()).problems]


def test_only_three_players_may_deal_lines_of_three():
    record = FIRST_LINE.rsplit("        - {", 1)[0]
    (problem,) = judged(record).problems
    assert (problem.facts.dominoes, problem.facts.line_size) == (3, 4)


def test_a_move_past_the_frame_is_too_large():
    record = FIRST_LINE.replace("[[1, 0], [2, 0]]", "[[0, 1], [0, 2]]", 1)
    record += """\
      - - {player: Blue, domino: 4, at: [[0, 3], [1, 3]]}
        - {player: Pink, domino: 5, at: [[1, 1], [1, 2]]}
        - {player: Blue, domino: 6, at: [[1, 2], [2, 2]]}
        - {player: Pink, domino: 7, at: [[3, 0], [4, 0]]}
    """
    assert codes(judged(record)) == ["too-large"]
