"""A new game needs one value and one line in the registry, and changes no other game."""

from dataclasses import replace
from enum import StrEnum

import pytest

import kdscore
from kdscore.editions.kingdomino import TERRAINS
from kdscore.editions.rules import EDITIONS
from kdscore.model.box import parse_dominoes
from kdscore.model.edition import Bonus, Edition, Kind, Scorer
from kdscore.model.problem import Problem
from kdscore.model.score import LineItem
from kdscore.model.square import Piece, Terrain
from tests.helpers import codes, judged, read, refusal

OASIS = Terrain("oasis", "O", "#20c0c0", "oases")
CAMEL = Piece("camel", "^", "2 points", (OASIS,), in_box=2)


def camels(player, _):
    yield LineItem("Camels", number=player.kingdom.pieces[CAMEL], unit="camel", each=2)


CARAVAN = Edition(
    "caravan",
    "Caravan",
    "Oases and camels.",
    Kind.EXPANSION,
    terrains=(OASIS,),
    dominoes=parse_dominoes("O-O O-O O1-W", [*TERRAINS, OASIS]),
    pieces=(CAMEL,),
    scorers=(Scorer("camels", "Camels", camels),),
)

GAME = """
    rules: [caravan]
    kingdom: |
      C  O^ O
      .  O1 W
"""


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(EDITIONS, CARAVAN.name, CARAVAN)


def test_a_game_of_a_new_edition_is_read_judged_and_scored(run):
    result = judged(GAME)
    assert codes(result) == []
    assert (result.players[0].score.total, result.players[0].score.bonuses) == (5, {"camels": 2})
    said = run("score", "-", stdin="rules: caravan\nkingdom: co^o/.o1w").said
    assert "3 oasis × 1 crown = 3" in said
    assert "1 camel × 2 = 2" in said


def test_the_box_and_the_pieces_of_a_new_edition_are_checked():
    assert codes(judged("C O2 W", "caravan")) == ["not-in-box"]
    assert codes(judged("C O^ O^ O^ O", "caravan")) == ["bad-pieces"]
    assert refusal("C W^ W", "caravan").column == 3


def test_a_new_edition_leaves_plain_kingdomino_unchanged():
    assert "'O' is not a square" in refusal("C O O").message
    assert read("Otto\nC W1 F").players[0].name == "Otto"
    assert len(kdscore.Rules().box.dominoes) == 48
    assert judged("C W1 F").players[0].score.bonuses == {}
    with pytest.raises(kdscore.InputError, match="Unknown quest"):
        kdscore.Rules("caravan", quests="four-corners-oasis")


@pytest.mark.parametrize(("words", "said"), [("", "'thirsty' is broken"), ("No water", "No water")])
def test_a_problem_that_a_new_edition_defines_is_reported(run, monkeypatch, words, said):
    problem = Problem(StrEnum("CaravanCode", ["THIRSTY"]).THIRSTY, message=words)
    monkeypatch.setitem(EDITIONS, CARAVAN.name, replace(CARAVAN, checks=(lambda _: [problem],)))
    result = run("score", "-", stdin="rules: caravan\nkingdom: co^o/.o1w")
    assert (result.exit_code, said in result.said) == (1, True)


def test_a_bonus_need_not_point_to_any_square(monkeypatch):
    welcome = Bonus("welcome", "Welcome", "3 for everyone.", lambda kingdom, frame: 3)
    monkeypatch.setitem(EDITIONS, CARAVAN.name, replace(CARAVAN, bonuses=(welcome,)))
    assert judged(GAME).players[0].score.items[-1] == LineItem("Welcome", 3)
