"""What a correction, the household and a season's filters do to the points and the wins."""

from datetime import date

import pytest

from kdscore.games.corrections import as_corrected
from kdscore.games.folder import games_folder
from kdscore.games.household import Household
from kdscore.games.household_file import Member, note_the_seats, read_members, save_members
from kdscore.games.season import folder_games, season_of
from tests.helpers import contents_of


def test_a_corrected_game_takes_the_head_start_and_the_winner_of_its_play():
    saved = contents_of("players: {Blue: {score: 40, head-start: 5}, Pink: 45}")
    logged = contents_of("players: {BLUE: {score: 40, head-start: 7}, Pink: 47}\nwinner: Pink")
    corrected = as_corrected(saved, logged)
    assert [(each.name, each.head_start) for each in corrected.players] == [
        ("BLUE", 7),
        ("Pink", 0),
    ]
    assert corrected.winners == ("Pink",)


@pytest.mark.parametrize(("logged", "rules"), [("", ("harmony",)), ("origins", ("origins",))])
def test_a_corrected_game_keeps_its_rules_unless_its_play_is_of_another_game(logged, rules):
    saved = contents_of("rules: [harmony]\nplayers: {Blue: 4}")
    play = contents_of(f"rules: [{logged}]\nplayers: {{Blue: 5}}")
    assert as_corrected(saved, play).options.variants == rules


@pytest.mark.parametrize(
    ("logged", "notes"),
    [("rain", "rain, late"), ("rain, late!", "rain, late!"), ("x", "rain, late\nx")],
)
def test_a_corrected_game_has_its_own_notes_and_those_of_its_play_once_each(logged, notes):
    saved = contents_of("notes: rain, late\nplayers: {Blue: 4}")
    play = contents_of(f"notes: {logged}\nplayers: {{Blue: 5}}")
    assert as_corrected(saved, play).text.notes == notes


def stored_after(before, after):
    """Return Pink as the household has them after a change, if they had a head start of 10."""
    save_members({"pink": Member("Pink", head_start=10)})
    games = (contents_of(f"players: {{Pink: {each}}}") for each in (before, after))
    note_the_seats(*games, lambda: False)
    return read_members()["pink"]


def test_a_head_start_that_is_set_or_cleared_in_a_game_is_stored():
    waiting = "{kingdom: ., unfinished: true, head-start: %d}"
    assert stored_after(waiting % 10, waiting % 3).head_start == 3
    assert stored_after(waiting % 10, waiting % 0).head_start == 0


def test_another_setting_leaves_the_stored_head_start_alone():
    stored = stored_after(
        "{score: 4, head-start: 3}", "{score: 4, head-start: 3, counting: counts}"
    )
    assert (stored.head_start, stored.counting) == (10, "counts")


def test_a_new_seat_gets_the_head_start_in_the_households_file():
    save_members({"pink": Member("Pink", head_start=10)})
    (pink,) = contents_of("players: {PINK: 4}").players
    assert Household(is_stored=True).as_remembered(pink).head_start == 10
    assert Household().as_remembered(pink).head_start == 0


def save(name, text):
    (games_folder() / name).write_text(text)


def wins(**filters):
    return {row.name: row.wins for row in season_of(folder_games(), **filters).rows}


LOG = """\
Date,Game,Blue,Pink
2026-03-05,Kingdomino,9,1
2026-03-06,Queendomino,9,2
2026-03-06,Kingdomino,3,9
"""


def test_a_season_since_a_day_counts_that_day_and_every_later_row():
    save("log.csv", LOG)
    assert wins(since=date(2026, 3, 6)) == {"Blue": 1, "Pink": 1}


def test_a_season_since_a_day_counts_the_rows_after_one_with_an_unclear_date():
    save("log.csv", LOG.replace("2026-03-05", "26-03-05"))
    assert wins(since=date(2026, 3, 6)) == {"Blue": 1, "Pink": 1}


def test_a_season_scores_its_games_with_the_rules_and_the_names_that_are_added(run):
    save("a.txt", "W1 W C F F/. . L . ./. . L . .\n\nC M3 W")
    save("b.txt", "Blue: C T T\nPink: C F1 W")
    file = games_folder() / "a.txt"
    rows = run("season", file, "--names", "Blue,Pink", "--quest", "lost-corner", "--json")
    assert {each["name"]: each["total"] for each in rows.json["players"]} == {"Blue": 2, "Pink": 23}
    assert run("season", games_folder() / "b.txt", "--queendomino", "--json").json["games"] == 1


def test_a_season_of_one_game_counts_no_other():
    save("log.csv", LOG)
    assert wins(game="kingdomino") == {"Blue": 1, "Pink": 1}
    assert wins(game="queendomino") == {"Blue": 1, "Pink": 0}


@pytest.mark.parametrize(("rival", "has_error"), [(", Pink: 40", True), ("", False)])
def test_a_season_has_an_open_error_only_from_a_game_that_counts(rival, has_error):
    save("a.yaml", f"players: {{Blue: C F F L L{rival}}}")
    save("b.yaml", "players: {Blue: 5, Pink: 4}")
    assert season_of(folder_games()).has_open_error is has_error
