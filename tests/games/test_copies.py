"""Which games of a season are copies of others."""

from datetime import date

import pytest

from kdscore.games.copies import each_game_once
from kdscore.model.season import Appearance, Flaw, PlayedGame

FRIDAY = date(2026, 12, 4)
UNFINISHED = Flaw.HALF_ENTERED, ""


def played(file, number=None, points=(5, 4), names=("Blue", "Pink"), **more):
    seats = tuple(Appearance(name, each, 1, 2) for name, each in zip(names, points, strict=True))
    game = PlayedGame(file, number, "4/12/2026", FRIDAY, "kingdomino", seats)
    if number:  # a play of a log always has an id
        game = game._replace(id=game.place)
    return game._replace(**more)


def left_out(*files):
    games = [game for games in each_game_once(files) for game in games]
    return {game.place: game.left_out for game in games if game.left_out}


def one_in_each_file(*games):
    return left_out(*([game] for game in games))


@pytest.mark.parametrize("other", [{"points": (6, 4)}, {"day": date(2026, 12, 5)}])
def test_of_files_with_one_id_and_different_results_none_counts(other):
    games = played("a", id="x"), played("b", id="x", **other), played("c", id="x")
    assert one_in_each_file(*games) == {
        "a": (Flaw.CONFLICT, "b"),
        "b": (Flaw.CONFLICT, "a"),
        "c": (Flaw.CONFLICT, "b"),
    }


def test_of_files_with_one_id_and_one_result_the_first_counts():
    unfinished = played("a", id="x", points=(0, 0), left_out=UNFINISHED)
    games = unfinished, played("b", id="x"), played("c", id="x")
    assert one_in_each_file(*games) == {"a": UNFINISHED, "c": (Flaw.COPY, "b")}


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
def test_a_copy_is_recognised_by_its_kingdoms_or_by_its_result_and_id(one, other, is_a_copy):
    found = one_in_each_file(played("a", **one), played("b", **other))
    assert found == ({"b": (Flaw.COPY, "a")} if is_a_copy else {})


def test_a_game_that_is_left_out_makes_no_other_game_a_copy():
    unfinished = played("a", left_out=UNFINISHED)
    assert left_out([unfinished], [played("log", 1)]) == {"a": UNFINISHED}
    assert one_in_each_file(unfinished, played("b"), played("c")) == {
        "a": UNFINISHED,
        "c": (Flaw.COPY, "b"),
    }


def test_each_saved_game_makes_one_equal_play_of_a_log_a_copy():
    saved = [played("a", id="x")], [played("b", id="y")]
    log = [played("log", 1, left_out=UNFINISHED), *(played("log", n) for n in (2, 3, 4))]
    assert left_out(*saved, log) == {
        "log:1": UNFINISHED,
        "log:2": (Flaw.COPY, "a"),
        "log:3": (Flaw.COPY, "b"),
    }


def test_a_saved_game_without_a_clear_day_makes_only_one_play_a_copy():
    log = [played("log", number, day=None) for number in (1, 2)]
    assert left_out([played("a", day=None)], log) == {"log:1": (Flaw.COPY, "a")}


@pytest.mark.parametrize(
    ("theirs", "flaw"),
    [
        ({}, Flaw.COPY),
        ({"day": None}, Flaw.COPY),
        ({"names": ("Blue", "Aunt Pink")}, Flaw.LIKELY_COPY),
        ({"points": (4, 5)}, Flaw.LIKELY_COPY),
        ({"names": ("Navy", "Rose")}, None),
        ({"points": (5, 3)}, None),
        ({"day": date(2026, 12, 5)}, None),
    ],
)
def test_two_logs_share_a_game_by_its_day_its_points_and_a_player(theirs, flaw):
    found = one_in_each_file(played("mine", 1), played("theirs", 1, **theirs))
    assert [each for each, _ in found.values()] == ([flaw] if flaw else [])


def test_equal_rows_without_dates_both_count_with_a_warning():
    logs = ([played(log, 1, date="", day=None)] for log in ("mine", "theirs"))
    _, (theirs,) = each_game_once(list(logs))
    assert (theirs.left_out, theirs.flaws) == (None, ((Flaw.UNDATED_TWIN, "mine:1"),))
