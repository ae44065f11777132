"""Who has played is remembered, and every way to begin a game begins the same one."""

import json

import pytest

from kdscore.games.folder import games_folder, games_in
from tests.editor.driver import BLUE, Editor
from tests.helpers import contents_of_file
from tests.phone.driver import SAVE, SEASON, SETTINGS, SMALL, played, set_head_start
from tests.phone.saved_games import earlier_game, files, seats, todays

SMALLEST = "Small: {score: 1, head-start: 15, colour: red}"


@pytest.fixture
def small_sat_out():
    earlier_game("players:\n  Blue: 3\n  Visitor: 2\n", "a.yaml", "2026-03-01")
    earlier_game(f"players:\n  Blue: 3\n  {SMALLEST}\n", "b.yaml", "2026-03-02")
    for day in range(3, 19):
        earlier_game(f"players:\n  Blue: {day}\n  Pink: 1\n", f"{day}.yaml", f"2026-03-{day:02}")


@pytest.mark.usefixtures("small_sat_out")
@pytest.mark.parametrize("is_typed", [False, True])
def test_a_player_keeps_colour_and_head_start_after_missing_many_games(start, is_typed):
    phone = start().phone().tap("Next game").tap(SETTINGS)
    assert "+ Small (+15) + Visitor" in phone.text
    phone.tap("Add", name="small") if is_typed else phone.tap("Small (+15)")
    assert list(seats().values())[-1] == ("red", 15)


@pytest.mark.usefixtures("small_sat_out")
def test_the_editor_offers_each_absent_player_on_a_function_key():
    editor = Editor(None)
    assert "F4 Add Small (+15) F5 Add Visitor" in editor.screen
    assert "[Small (+15)]" in editor.press("f4").screen
    assert seats() == {"Small": ("red", 15)}


@pytest.mark.usefixtures("small_sat_out")
def test_a_photographed_kingdom_goes_to_an_absent_player_in_one_tap(start):
    start().phone().tap("Next game").photograph("", SMALL[0]).tap("Small (+15)")
    assert seats()["Small"] == ("red", 15)


def test_a_player_who_is_removed_and_added_again_keeps_the_head_start(start):
    earlier_game(f"players: {{Blue: 3, {SMALLEST}}}")
    start().phone().tap("Next game").tap(SETTINGS, "Remove Small").tap("Add", name="Small")
    assert seats()["Small"] == ("red", 15)


def test_a_remembered_head_start_goes_with_the_name_and_not_with_the_seat(start):
    earlier_game(f"players: {{Blue: 3, {SMALLEST}}}")
    phone = start().phone().tap("Next game").tap(SETTINGS).rename("Small", "Visitor")
    assert seats()["Visitor"] == ("red", 0)
    phone.rename("Blue", "Small")
    assert seats()["Small"] == ("blue", 15)


def test_a_head_start_of_this_game_outlasts_a_corrected_spelling(start):
    set_head_start(start(names="Smal").phone().tap(SETTINGS), "Smal", 5).rename("Smal", "Small")
    assert seats()["Small"][1] == 5


def test_a_player_who_is_named_after_a_colour_gets_that_colour(start):
    earlier_game(f"players: {{Blue: 3, {SMALLEST}}}")
    start().phone().tap("Next game").tap(SETTINGS).tap("Add", name="Red")
    assert seats() == {"Blue": ("", 0), "Small": ("green", 15), "Red": ("", 0)}


def test_imported_players_get_colours_and_keep_their_head_starts(start, run, tmp_path):
    earlier_game(f"players: {{Blue: 3, {SMALLEST}}}")
    (log := tmp_path / "log.csv").write_text("Date,Tall,Small\n2026-04-01,40,30\n")
    run("import", log)
    assert seats(games_folder() / "2026-04-01.yaml") == {"Tall": ("green", 0), "Small": ("red", 0)}
    start().phone().tap("Next game").score("Tall", 1)
    assert seats() == {"Tall": ("green", 0), "Small": ("red", 15)}


def test_a_duel_that_was_only_inherited_ends_even_after_a_restart(start):
    computer = start("mighty-duel", names="Blue,Pink")
    phone = played(computer.phone()).tap("Next game").photograph("", " & ".join(SMALL)).tap("Blue")
    computer.restart()
    phone.look().tap("Pink").tap("Add", name="Green").tap("Add", name="Yellow")
    assert ("Yellow wins" in phone.text, "allow 2" in phone.text) == (True, False)


def test_a_photo_for_a_removed_player_goes_to_nobody_else(start):
    phone = start(names="Blue,Pink").phone()
    camera = phone.camera("Pink")
    phone.tap(SETTINGS, "Remove Pink").tap("Add", name="Green").tap("Done")
    assert "Whose kingdom is this?" in phone.photograph("Pink", SMALL[0], camera).text


def test_the_editor_starts_another_game_beside_an_unfinished_one():
    editor = Editor(None).type(f"Blue\n{BLUE}\n").press("ctrl+o").choose("Start another game")
    editor.type("Pink\nc")
    assert [list(seats(file)) for file in games_in(games_folder())] == [["Blue"], ["Pink"]]


def household():
    members = json.loads((games_folder() / ".household.json").read_text())["members"]
    return {each["name"]: each["head_start"] for each in members}


def test_somebody_who_sat_out_is_one_tap_away_on_the_games_page_after_a_restart(start):
    computer = start(names="Blue,Pink,Green")
    phone = set_head_start(computer.phone().tap(SETTINGS), "Green", 10).tap("Who counts?")
    phone.tap(
        "Go on", **{"level-green": "counts", "level-blue": "neither", "level-pink": "neither"}
    )
    played(phone.tap("Done")).tap("Finish without Green", "Next game")
    computer.restart()
    computer.phone().tap("+ Green (+10)")
    green = contents_of_file(todays("-2")).players[2]
    assert (green.name, green.head_start, green.preferences.counting) == ("Green", 10, "counts")


def test_the_household_is_built_once_and_outlasts_its_games(start):
    file = earlier_game(f"players: {{Blue: 3, {SMALLEST}}}")
    start().phone().tap(SETTINGS)
    file.unlink()
    assert "+ Small (+15)" in start().phone().text
    assert household() == {"Blue": 0, "Small": 15}


def test_a_person_is_removed_after_a_question_and_gets_no_seat_in_the_next_game(start):
    computer = start(names="Blue,Small")
    phone = computer.phone().score("Blue", 9).score("Small", 5)
    before = files()
    phone.tap(SETTINGS, "Remove Small from the household")
    assert "Small" in household()
    phone.tap("Yes, remove")
    computer.restart()
    assert (files(), "Small" in computer.phone().tap("Next game").text) == (before, False)


def test_neither_a_misspelt_name_nor_an_unused_colour_stays_in_the_household(start):
    phone = start().phone().tap(SETTINGS).rename("Green", "Smal").rename("Smal", "Small")
    phone.tap("Done").score("Small", 1).score("Blue", 2).tap("Finish without")
    assert household() == {"Blue": 0, "Small": 0}


def test_only_a_saved_correction_of_the_current_game_changes_a_head_start_for_later(start):
    earlier_game(f"players: {{Blue: 3, {SMALLEST}}}")
    phone = start().phone().tap("Next game").score("Blue", 9).score("Small", 5)
    set_head_start(phone.tap(SETTINGS), "Small", 12)
    assert household()["Small"] == 15
    phone.tap(SAVE, SEASON).in_row("2026-03-06", "Open it")
    set_head_start(phone.tap(SETTINGS), "Small", 20).tap(SAVE)
    assert household()["Small"] == 12


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"members": [3]}',
        '{"members": [{}]}',
        '{"members": [{"name": "A", "head_start": -1}]}',
    ],
)
def test_a_damaged_household_is_named_and_left_alone_and_stops_no_save(start, run, text):
    (file := games_folder() / ".household.json").write_text(text)
    assert ".household.json cannot be read" in start().phone().text
    assert run("enter", stdin="Blue: 4\nPink: 3\ndone\n").exit_code == 0
    assert (file.read_text(), len(files())) == (text, 1)


def test_the_editor_and_the_phone_begin_the_same_game(start):
    earlier_game(f"rules: harmony\ncount-first: true\nplayers: {{Blue: 3, {SMALLEST}}}")
    Editor(None).press("ctrl+l")
    in_the_editor = todays().read_text().removesuffix("entering: Blue\n")
    todays().unlink()
    start().phone().tap("Next game")
    assert todays().read_text().splitlines()[3:] == in_the_editor.splitlines()[3:]
