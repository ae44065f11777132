"""Layouts of a sheet. In each that is read, Blue has 90 points and Pink 91 from two games."""

import doctest
import time
from importlib import import_module

import pytest

READ = {
    "a row a player": "Datum;Spieler;Kronen;Gesamt\n13.03.2026;Blue;9;52\n;Pink;9;47\n"
    "13.03.2026;Blue;3;38\n13.03.2026;Pink;4;44\n;Summe;;181",
    "games by their numbers": "Game ID,Name,Score,Running total\na,Blue,52,52\na,Pink,47,47\n"
    "b,Pink,44,91\nb,Blue,38,90",
    "among other games": "Date,Game,Player,Points\n2026-03-13,Kingdomino,Blue,52\n"
    "2026-03-13,Kingdomino,Pink,47\n2026-03-13,Azul,Green,3\n2026-03-13,Azul,Red,4\n"
    "2026-03-20,Kingdomino,Blue,38\n2026-03-20,Kingdomino,Pink,44",
    "points before the name": "Date,Points Blue,Points Pink,Snacks,Gagnant\n"
    "2026-03-13,52,47,3,Blue\n2026-03-20,38,44,4,Pink",
    "no dates, and a total": "Our games\nBlue,Pink\n52,47\n38,44\n90,91",
    "no dates, and numbers": "#,Blue,Pink,Winner\n1,52,47,Blue\n2,38,44,Pink\nTotal,90,91,",
    "a form": "Horodateur,Blue,Pink\n13/03/2026 20:01:11,52,47\n20/03/2026 19:00:00,38,44",
    "a result": "Date,Blue,Pink,Result\n2026-03-13,52,47,1\n2026-03-20,38,44,2",
    "a result by its cells": "Date,Blue,Pink,Wynik\n2026-03-13,52,47,52-47\n"
    "2026-03-20,38,44,44 - 38",
    "a score that subtracts": "Date,Blue,Pink\n2026-03-13,52,50-3\n2026-03-20,38,47-3",
    "notes on each player": "Date,Blue Score,Pink Score,Blue Notes,Pink Notes\n"
    "2026-03-13,52,47,sad,glad\n2026-03-20,38,44,glad,sad",
    "who began and who ended": "Date,Blue,Pink,First player,Last player\n"
    "2026-03-13,52,47,Blue,Pink\n2026-03-20,38,44,Pink,Blue",
    "an error": "Date,Blue,Pink,Green\n2026-03-13,52,47\n2026-03-20,38,44\n2026-03-27,3,4,#N/A",
    "wide rows": f"Date,Blue,Pink{',' * 60_000}\n2026-03-13,52,47{',' * 60_000}\n2026-03-20,38,44",
}
REFUSED = {
    "a score pad": (",Blue,Pink\nWheat,12,10\nForest,20,30\nTotal,32,40", "no Date column"),
    "minutes without dates": ("Blue,Pink,Minutes\n52,47,20\n38,44,25", "'Minutes'"),
    "strangers win": ("Date,Mood,Snacks,Winner\n" + "2026-03-13,7,3,Blue\n" * 3, "--players"),
    "two scores": ("Date,Player,Score,Total\n2026-03-13,Blue,5,9\n2026-03-13,Pink,4,8", "'Total'"),
    "two shapes": (
        "Date,Blue Score,Pink Score,Blue Points,Pink Points\n2026-03-13,52,47,3,0",
        "'Blue Points'",
    ),
    "names in columns": (
        "Date,Player 1,Player 1 Score,Player 2,Player 2 Score\n2026-03-13,Blue,52,Pink,47",
        "seats and not people",
    ),
    "seats": ("Date,Player A,Player B,A Score,B Score\n2026-03-13,Blue,Pink,52,47", "seats"),
    "a tally": ("Date,Blue,Pink,Tally\n2026-03-13,52,47,1-0\n2026-03-20,3,4,1-2", "'1-0'"),
    "no headings": ("2026-03-13,Kingdomino,Blue:52,Pink:47", "no headings"),
    "no headings and no dates": ("52;47\n38;44", "no headings"),
    "nothing": (";;\n", "is empty"),
    "one row of points": ("52,47", "no headings"),
    "an unknown word for the names": (
        "Date,Kto,Score,Crowns,Castles\n2026-03-13,Blue,52,9,1\n2026-03-13,Pink,47,8,1",
        "names under 'Kto'",
    ),
    "an unknown word for the score": (
        "Date,Player,Wynik,Crowns\n2026-03-13,Blue,52,9\n2026-03-13,Pink,47,8",
        "names under 'Player'",
    ),
    "opponents": (
        "Date,Player,Score,Opponent,Theirs\n2026-03-13,Blue,52,Pink,47\n2026-03-20,Blue,3,Pink,4",
        "one player",
    ),
}


@pytest.fixture
def log(tmp_path):
    def of(text):
        (file := tmp_path / "log.csv").write_text(text)
        return file

    return of


@pytest.mark.parametrize("name", READ)
def test_each_supported_layout_of_a_sheet_gives_the_same_totals(run, log, name):
    found = run("season", log(READ[name]), "--json").json
    totals = {player["name"]: player["total"] for player in found["players"]}
    assert (found["games"], totals) == (2, {"Blue": 90, "Pink": 91})


@pytest.mark.parametrize("name", REFUSED)
def test_nothing_is_saved_of_a_layout_that_is_in_doubt(run, log, name):
    text, words = REFUSED[name]
    result = run("import", log(text))
    assert (result.exit_code, words in result.said) == (2, True), result.said
    assert run("season", "--json").json["games"] == 0


@pytest.mark.parametrize(
    "module", ["headings", "cells", "columns", "game_rows", "player_rows", "sheet"]
)
def test_the_doctests_of_the_sheet_reader_pass(module):
    failed, tried = doctest.testmod(import_module(f"kdscore.formats.logs.{module}"))
    assert (failed, tried > 0) == (0, True)


def test_a_sheet_without_dates_is_read_only_if_it_is_named(run, log):
    file = log(READ["no dates, and a total"])
    assert run("season", file.parent, "--json").json["games"] == 0


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="The zone cannot be set on Windows.")
@pytest.mark.parametrize("written", ["2026-03-06T23:30:00Z", "Mar 6 2026 20:30 GMT-0300"])
def test_a_time_with_an_offset_is_of_the_local_day(run, log, written):
    file = log(f"Date,Blue,Pink\n{written},1,2")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1")
        time.tzset()
        listed = run("season", file, "--json", "--list").json["list"]
    time.tzset()
    assert listed[0]["date"] == "2026-03-07"


def test_since_accepts_today_and_yesterday(run, log):
    file = log(f"Date,Blue,Pink\n2026-03-06,1,2\n{time.strftime('%Y-%m-%d')},1,2")
    for day in "today", "Yesterday":
        assert run("season", file, "--json", "--since", day).json["games"] == 1


@pytest.mark.parametrize("text", ["Date,Blue,Pink\n", "Our games\nDate;Blue;Pink\n;;", "Blue,Pink"])
def test_a_sheet_with_only_headings_has_no_games(run, log, text):
    result = run("season", log(text), "--json")
    (warning,) = result.json["warnings"]
    assert (result.exit_code, "headings, but no games" in warning) == (0, True)
