"""Queendomino, the Royal Wedding, The Court and Origins."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kdscore
from kdscore import Rules
from tests import naive
from tests.editions import naive_siblings as slow
from tests.helpers import codes, grids, judged, randoms, read, refusal, rounds
from tests.simulate import deal

PLAIN = ["W", "F", "L", "G", "S", "M", "W1", "F1", "L1", "G2", "S2", "M3"]
TOWNS = ["T", *(f"T({word})" for word in [*slow.LETTERS, "crown", 2, 3, 5, "tower", "knight"])]
COURT = ["W+", "F+", "L+", "G+", "W(crown)", "G(crown2)"] * 2
COURT += [f"L({word})" for word in slow.CHARACTERS]
ORIGINS = ["D", "G", "L", "J", "Q", "V1", "V3", "G1", "Q2", "D(fire1)", "J(fire3)"]
TRIBE = [*["G+", "L+", "J+", "Q+"] * 2, *(f"D({word})" for word in slow.CAVEMEN + slow.WARRIORS)]


def of(*kinds):
    return grids(4, st.sampled_from([square for kind in kinds for square in kind]))


def totals(text, *rules):
    return [each.score.total for each in judged(text, "any-dominoes", *rules).players]


@rounds(300)
@given(of(PLAIN, TOWNS, COURT), st.integers(0, 20), st.integers(0, 3), st.integers(0, 3))
def test_queendomino_with_the_court_scores_as_the_naive_scorer(grid, coins, towers, knights):
    """Any grid of Queendomino with The Court has the total that the naive scorer gives it."""
    text = f"Blue:\n{naive.diagram_of(grid)}\ncoins {coins}, towers {towers}, knights {knights}"
    others = slow.queendomino(grid, coins, towers, knights, towers > 0) + slow.court(grid)
    assert totals(text, "queendomino", "the-court") == [slow.territory_points(grid) + others]


@rounds(300)
@given(of(PLAIN, COURT))
def test_the_court_scores_as_the_naive_scorer(grid):
    """Any grid of Kingdomino with The Court has the total that the naive scorer gives it."""
    expected = slow.territory_points(grid) + slow.court(grid)
    assert totals(f"Blue:\n{naive.diagram_of(grid)}", "the-court") == [expected]


@rounds(300)
@given(of(ORIGINS), of(ORIGINS))
def test_totem_mode_scores_as_the_naive_scorer(one, other):
    """Any two grids of Origins have the naive scorer's totals, with and without the totems."""
    text = f"Blue:\n{naive.diagram_of(one)}\nPink:\n{naive.diagram_of(other)}"
    expected = [
        slow.territory_points(a) + slow.totem(a, [b]) for a, b in [(one, other), (other, one)]
    ]
    assert totals(text, "origins-totem") == expected
    assert totals(text, "origins") == [slow.territory_points(one), slow.territory_points(other)]


@rounds(300)
@given(of(ORIGINS, TRIBE))
def test_tribe_mode_scores_as_the_naive_scorer(grid):
    """Any grid of Origins in Tribe mode has the total that the naive scorer gives it."""
    expected = slow.territory_points(grid) + slow.tribe(grid)
    assert totals(f"Blue:\n{naive.diagram_of(grid)}", "origins-tribe") == [expected]


TABLES = [("queendomino", 2, 7), ("queendomino", 4, 5), ("royal-wedding", 8, 5), ("origins", 3, 5)]


@rounds(12)
@given(randoms, st.sampled_from(TABLES))
def test_a_played_game_is_proven_from_its_own_box(random, table):
    """A game played from another edition's box has no problem, and is proven to fit that box."""
    rule, players, size = table
    box = [tuple(map(str, domino.halves)) for domino in Rules(rule).box.dominoes]
    played = deal(random, box, players, size)
    result = judged(
        "".join(f"{n}:\n{naive.diagram_of(grid)}\n" for n, grid in played.items()), rule
    )
    assert (codes(result), result.game.rules.size, result.one_box) == ([], size, True)


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("queendomino", "C W F", ["not-in-box"]),
        ("royal-wedding", "C W F", []),
        ("queendomino", "C T(5) T(5) / . T(5) T(5)", ["bad-pieces"]),
        ("queendomino", "C T T\ntowers 16", ["bad-pieces"]),
        ("queendomino", "C T T\nqueen", ["bad-pieces"]),
        ("queendomino", "C T T\ntowers 1\n\nC F F\n1 tower", ["holder-unknown"]),
        ("queendomino", "C T T\ntowers 1, queen\n\nC F F\ntowers: 1", []),
        ("the-court", "C W(king) W( King )", ["bad-pieces"]),
        ("origins", "C D(fire1) V1", []),
        ("origins", "C D(fire2) V1", ["bad-pieces"]),
        ("origins-totem", "C G G\ntotems: mammoth\n\nC G G", []),
    ],
)
def test_the_box_the_pieces_and_the_awards_are_checked(rule, text, expected):
    assert codes(judged(text, rule)) == expected


@pytest.mark.parametrize(
    ("rules", "text", "says"),
    [
        ([], "C W1 F\nL T T", "add --queendomino"),
        ([], "C W W\ncoins 3", "add --queendomino"),
        ([], "kingdom: C W W\ncoins: 3", "add --queendomino"),
        ([], "C T T(2) W(farmer) W", "add --queendomino --the-court"),
        (["origins"], "C D(hunter) D", "add --origins-tribe"),
        (["queendomino"], "C T(towre) T", "Did you mean 'tower'?"),
        (["queendomino"], "C T T\ncoins 3, towrs 2", "Did you mean 'towers'?"),
        (["queendomino"], "C T T\ncoins -3", "whole number"),
        (["queendomino"], "C W(2) W", "goes only on town"),
        (["the-court"], "C W1+ F", "without crowns"),
        (["the-court"], "C W+(king) W", "two pieces"),
        (["origins"], "C G1! L", "'!' is not a square"),
        (["origins", "the-court"], "C", "'origins' and 'the-court' cannot be combined"),
        (["origins-totem", "origins-tribe"], "C", "cannot be combined"),
        (["origins"], "players: [Blue, Pink]\ndraft: [[{domino: D-D}]]", "as grids"),
    ],
)
def test_what_the_rules_do_not_have_is_refused(rules, text, says):
    assert says in refusal(text, *rules).message


@pytest.mark.parametrize("name", ["Tom", "Scott", "Queen", "Knights 2", "Dad"])
def test_plain_kingdomino_accepts_names_that_resemble_words_of_other_games(name):
    assert read(f"Blue\nC W W\n{name}\nC W1 F\nL L F").players[1].name == name


def test_origins_is_reported_in_its_own_words(run):
    said = run("score", "examples/origins.yaml").said
    assert all(words in said for words in ["fires =", "Empire of Fire", "warriors ×"])
    assert "crown" not in said
    assert "has no hut" in run("check", "-", "--origins", stdin="D D").said
    assert Rules(["origins", "Homo Habilis"]).variants == ("harmony", "origins")


def test_the_queendomino_report_has_the_lines_of_its_score_pad(run):
    game = "Blue:\nC T(forest) F / . F1 T\ncoins 11, towers 1\nPink:\nC L1 W"
    lines = [
        line.split() for line in run("score", "-", "--queendomino", stdin=game).stdout.splitlines()
    ]
    pad = lines[lines.index(["Blue", "Pink"], 2) :]
    assert ["Coins", "3", "-"] in pad
    assert ["Buildings", "4", "-"] in pad
    assert "2 forests × 2 = 4" in " ".join(map(" ".join, lines))


@pytest.mark.parametrize("game", ["queendomino", "court", "origins"])
def test_every_command_works_on_the_example_of_each_other_game(run, tmp_path, game):
    file, domino = f"examples/{game}.yaml", "d-g" if game == "origins" else "w1-f"
    assert run("check", "--explain", file).exit_code == 0
    assert run("dynasty", file).exit_code == 0
    assert run("place", file, domino, "--player", "Blue").exit_code == 0
    assert "points as printed" in run("best", file, "--seconds", 0).said
    assert list(ElementTree.fromstring(kdscore.judge(kdscore.load(file)).to_svg()))
    copy = tmp_path / "game.yaml"
    copy.write_bytes(Path(file).read_bytes())
    run("enter", copy, "--misplays", "stand", stdin="")
    assert "misplays: stand" in copy.read_text("utf-8")  # the file has been written anew
    scores = [[s.score for s in kdscore.judge(kdscore.load(each)).players] for each in (file, copy)]
    assert scores[0] == scores[1]


def test_a_wrong_terrain_under_a_piece_gets_a_fix_that_keeps_the_piece():
    result = judged(
        Path("examples/court.yaml").read_text("utf-8").replace("F(farmer)", "M(farmer)")
    )
    fixes = [
        str(square) for p in result.all_problems for f in p.fixes for square in f.changes.values()
    ]
    assert "F(farmer)" in fixes
