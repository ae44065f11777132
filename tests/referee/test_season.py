"""Standings over many games, and which of them are copies."""

from datetime import date

import pytest

from kdscore.model.season import Appearance, Flaw, Played
from kdscore.referee.copies import each_game_once, likely_corrections
from kdscore.referee.dynasty import add_up
from kdscore.referee.season import appearances, season
from tests.helpers import judged

FRIDAY = date(2026, 12, 4)
UNFINISHED = Flaw.HALF_ENTERED, ""


def played(file, number=None, points=(5, 4), names=("Blue", "Pink"), **more):
    seats = tuple(Appearance(name, each, 1, 2) for name, each in zip(names, points, strict=True))
    game = Played(file, number, "4/12/2026", FRIDAY, "kingdomino", seats)
    if number:  # a play of a log always has an id
        game = game._replace(id=game.place)
    return game._replace(**more)


def left_out(*files):
    games = [game for games in each_game_once(files) for game in games]
    return {game.place: game.left_out for game in games if game.left_out}


def one_in_each_file(*games):
    return left_out(*([game] for game in games))


def test_of_two_files_with_one_id_the_newer_counts():
    assert one_in_each_file(
        played("a", id="x", changed_at=2),
        played("b", id="x", changed_at=1, points=(6, 4)),
        played("c", id="x", day=date(2026, 12, 5)),
        played("d"),
    ) == {"b": (Flaw.OLDER, "a"), "d": (Flaw.COPY, "a")}


@pytest.mark.parametrize(
    ("one", "other", "is_a_copy"),
    [
        ({}, {}, True),
        ({"id": "x"}, {}, True),
        ({"id": "x"}, {"id": "y"}, False),
        ({"id": "x", "kingdoms": 1}, {"id": "y", "kingdoms": 1}, True),
        ({"id": "x", "kingdoms": 1}, {"id": "y", "kingdoms": 1, "points": (15, 4)}, True),
        ({"id": "x", "kingdoms": 1}, {"id": "y", "kingdoms": 2}, False),
        ({"kingdoms": 1}, {"kingdoms": 2}, False),
    ],
)
def test_what_makes_a_file_a_copy(one, other, is_a_copy):
    found = one_in_each_file(played("a", **one), played("b", **other))
    assert found == ({"b": (Flaw.COPY, "a")} if is_a_copy else {})


def test_a_game_that_is_left_out_stands_for_no_other():
    unfinished = played("a", left_out=UNFINISHED)
    assert left_out([unfinished], [played("log", 1)]) == {"a": UNFINISHED}
    assert one_in_each_file(unfinished, played("b"), played("c")) == {
        "a": UNFINISHED,
        "c": (Flaw.COPY, "b"),
    }


def test_each_saved_game_stands_for_one_play_of_a_log():
    saved = [played("a", id="x")], [played("b", id="y")]
    log = [played("log", 1, left_out=UNFINISHED), *(played("log", n) for n in (2, 3, 4))]
    assert left_out(*saved, log) == {
        "log:1": UNFINISHED,
        "log:2": (Flaw.COPY, "a"),
        "log:3": (Flaw.COPY, "b"),
    }


def test_a_saved_game_without_a_clear_day_stands_for_one_play_only():
    log = [played("log", number, day=None) for number in (1, 2)]
    assert left_out([played("a", day=None)], log) == {"log:1": (Flaw.COPY, "a")}


@pytest.mark.parametrize(
    ("new", "is_a_correction"),
    [
        ({"points": (6, 4)}, True),
        ({"names": ("Navy", "Pink")}, True),
        ({"points": (6, 3)}, False),
        ({"names": ("Navy", "Pink"), "points": (6, 4)}, False),
        ({"names": ("Navy", "Pink", "Green"), "points": (5, 4, 3)}, False),
    ],
)
def test_a_correction_changes_one_name_or_one_score(new, is_a_correction):
    old = played("a")
    assert likely_corrections([played("log", 1, **new)], [old]) == [old] * is_a_correction


def season_of(*games):
    return season([appearances(judged(f"players: {{{game}}}")) for game in games], [], "wins")


def test_with_equal_wins_fewer_games_come_first():
    rows = season_of("Blue: 9, Green: 1", "Pink: 2, Blue: 1").rows
    assert [(row.name, row.rank) for row in rows] == [("Pink", 1), ("Blue", 2), ("Green", 3)]


def test_a_season_keeps_a_chosen_colour():
    (row,) = season_of("Navy: {score: 9, colour: red}").rows
    assert row.appearances == (Appearance("Navy", 9, 1, 1, "red"),)


@pytest.mark.parametrize(
    ("one", "other", "are_similar"),
    [
        ("Red", "Rod", True),
        ("Red", "Reds", True),
        ("Red", "Ted", True),
        ("Rose", "Rosé", True),
        ("Re", "Ro", False),
        ("Red 1", "Rex 1", True),
        ("Red 1", "Red 2", False),
        ("Red1a", "Red2a", False),
        ("Red", "Rot", False),
    ],
)
def test_names_one_letter_apart_are_pointed_out_unless_they_met(one, other, are_similar):
    apart = [f"{name}: 2, Yellow: 1" for name in (one, other)]
    assert season_of(*apart).similar_names == ((one, other),) * are_similar
    assert season_of(*apart, f"{one}: 2, {other}: 1").similar_names == ()


def test_a_dynasty_counts_wins_but_goes_by_the_total():
    games = (
        "Blue: 5\nPink: 4",
        "Blue: 5\nPink: 5\nWinner: Blue, Pink",
        "Blue: 1\nPink: 9",
        "Blue: 2\nPink: 1",
    )
    rows = add_up([judged(game) for game in games]).rows
    assert [(row.name, row.rank, row.total, row.wins) for row in rows] == [
        ("Blue", 2, 13, 3),
        ("Pink", 1, 19, 2),
    ]
