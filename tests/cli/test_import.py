"""A log comes in once, and goes out again unchanged."""

import csv
import io
import json
import tempfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kdscore.games.folder import games_folder
from tests.helpers import rounds

LOG = "Date,Blue,Pink,Minutes\n2026-03-06,44,43,20\n2026-03-06,44,43,25\n2026-03-13,9,41,20\n"


@pytest.fixture
def log(tmp_path):
    (file := tmp_path / "log.csv").write_text(LOG)
    return file


def saved():
    return sorted(games_folder().glob("*.yaml"))


def test_equal_rows_are_two_games_and_a_second_import_adds_none(run, log):
    first = run("import", log).said
    assert ("Added 3 games, for Blue and Pink." in first, first.count("Minutes")) == (True, 1)
    assert "No game was added." in run("import", log).said
    season = run("season", "--json").json
    assert (len(saved()), season["games"], season["warnings"], log.read_text()) == (3, 3, [], LOG)


def test_a_longer_log_adds_only_its_new_rows(run, log):
    run("import", log)
    log.write_text(LOG + "2026-03-06,44,43,30\n")
    assert "Added 1 game," in run("import", log).said


def test_a_log_in_the_games_folder_counts_once_even_after_a_correction(run):
    (log := games_folder() / "log.csv").write_text(LOG)
    run("import", log)
    last = saved()[-1]
    last.write_text(last.read_text().replace("Blue: 9", "Blue: 90"))
    season = run("season", "--json").json
    assert (season["games"], season["players"][0]["total"]) == (3, 178)


def test_a_game_that_was_saved_at_the_table_is_not_added_again(run, log):
    (games_folder() / "a.yaml").write_text("date: 2026-03-13\nplayers: {Blue: 9, Pink: 41}")
    assert "Added 2 games" in run("import", log).said


def test_an_imported_game_of_six_players_is_scored_without_an_error(run, log):
    log.write_text("Date,Blue,Pink,Green,Yellow,Brown,Red\n2026-03-06,1,2,3,4,5,6\n")
    run("import", log)
    assert run("score", *saved()).exit_code == 0


def test_nothing_is_added_unless_every_file_is_a_log(run, log):
    result = run("import", log, "examples/four-players.yaml")
    assert (result.exit_code, "one game" in result.said, saved()) == (2, True, [])


def test_a_name_is_never_a_formula_in_the_exported_sheet(run):
    (games_folder() / "a.yaml").write_text("date: 2026-03-13\nplayers: {'=1+1': 9, '@Pink': 41}")
    cells = [
        cell for row in csv.reader(io.StringIO(run("season", "--sheet").stdout)) for cell in row
    ]
    assert ("'=1+1" in cells, [cell for cell in cells if cell.startswith(("=", "@"))]) == (True, [])


NAMES = ["Blue", "Pink", "Zoë", "小明", "=Green", "'Red", "-", "12"]
NAMES += ["Total", "Date", "Min", "Pink bonus", "Blue, Pink", "Blue and Pink", 'Blue; "Pink"']
GAMES = st.fixed_dictionaries(
    {
        "date": st.dates(date(2025, 12, 28), date(2026, 1, 14)).map(str),
        "rules": st.sampled_from([[], ["queendomino"], ["origins"]]),
        "players": st.dictionaries(
            st.sampled_from(NAMES), st.sampled_from([1, 2, 3, 41, 120]), min_size=2, max_size=4
        ),
    }
)


def standings(run):
    season = run("season", "--json", "--list").json
    games = sorted((game["date"], sorted(game["winners"])) for game in season["list"])
    return season["players"], games


@rounds(100)
@given(st.lists(st.tuples(GAMES, st.booleans()), min_size=1, max_size=6))
def test_a_season_goes_out_as_a_sheet_and_comes_back_the_same(run, monkeypatch, games):
    with tempfile.TemporaryDirectory() as before, tempfile.TemporaryDirectory() as after:
        monkeypatch.setenv("KDSCORE_HOME", before)
        for number, (game, names_a_winner) in enumerate(games):
            points = game["players"]
            leaders = [name for name in points if points[name] == max(points.values())]
            winner = {"winner": leaders[:1] if names_a_winner else leaders}
            Path(before, f"{number}.yaml").write_text(
                json.dumps(game | winner | {"id": f"g{number}"})
            )
        expected = standings(run)
        sheet = Path(before, "sheet.csv")
        sheet.write_text(run("season", "--sheet").stdout, "utf-8")
        monkeypatch.setenv("KDSCORE_HOME", after)
        run("import", sheet)
        assert standings(run) == expected


def test_an_unclear_date_is_reported_and_its_game_is_not_added_again_later(run, log):
    log.write_text("Date,Blue,Pink\n5/12/2026,41,47\n")
    assert "'5/12/2026'" in run("import", log).said
    log.write_text("Date,Blue,Pink\n5/12/2026,41,47\n19/12/2026,40,30\n")
    assert "Added 1 game," in run("import", log).said
