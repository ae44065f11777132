"""Which game somebody who comes now finds, and two programs on one file."""

import os
from datetime import datetime, timedelta
from pathlib import Path
from threading import Thread

import pytest
import time_machine

import kdscore
from kdscore.entry import scores
from kdscore.formats.rule_options import NO_OPTIONS
from kdscore.games.folder import games_folder
from kdscore.games.saved_game import SavedGame
from kdscore.language import speaking
from kdscore.phone.shared_state import SharedState
from tests.editor.driver import Editor
from tests.helpers import posix_only, spawn
from tests.phone.driver import SAVE, SEASON, SETTINGS, SMALL, played
from tests.phone.saved_games import earlier_game, files, todays


def test_a_game_with_a_future_date_is_not_taken_as_the_last_game(start):
    earlier_game("rules: harmony\nplayers: {Green: 1, Yellow: 2}", day="2062-01-01")
    earlier_game(name="b.yaml")
    phone = start().phone().tap("Next game")
    assert ("Enter by hand Pink" in phone.text, "Harmony" in phone.text) == (True, False)


def test_the_link_leads_to_the_last_game_however_long_ago_it_was_begun(start):
    with time_machine.travel(datetime(2026, 3, 6, 23, 50)) as clock:
        computer = start(names="Blue,Pink")
        played(computer.phone())
        clock.shift(timedelta(days=300))
        computer.restart()
        text = computer.phone().text
    assert ("The game of 2026-03-06" in text, "Blue wins" in text, len(files())) == (True, True, 1)


def test_an_unfinished_game_of_another_day_says_so_and_offers_another(start):
    with time_machine.travel(datetime(2026, 3, 6, 18)) as clock:
        computer = start(names="Blue,Pink")
        assert "not finished" not in computer.phone().score("Blue", 9).text
        clock.shift(timedelta(days=7))
        phone = computer.phone()
        assert "This game is of 2026-03-06, and is not finished" in phone.text
        phone.tap("Start another game", "Go on with the unfinished game of Blue and Pink")
        assert "Blue wins" in phone.score("Pink", 5).text
    assert sorted(files()) == ["2026-03-06.yaml", "2026-03-13.yaml"]


def test_the_next_game_is_current_through_a_restart_even_if_the_clock_went_back(start):
    with time_machine.travel(datetime(2026, 3, 6, 18)) as clock:
        computer = start(names="Blue,Pink")
        phone = played(computer.phone())
        clock.shift(timedelta(days=-2))
        camera = phone.tap("Next game").camera("Blue")
        computer.restart()
        assert computer.phone().address == phone.address
        assert "✓ 1 point" in phone.photograph("Blue", SMALL[0], camera).text


def test_an_empty_game_takes_the_date_of_its_first_kingdom_and_keeps_its_time(start):
    with time_machine.travel(datetime(2026, 3, 6, 18)) as clock:
        computer = start(names="Blue,Pink")
        computer.phone()
        before = files()["2026-03-06.yaml"].splitlines()
        clock.shift(timedelta(days=7))
        computer.restart()
        phone = computer.phone().score("Blue", 9)
        computer.phone().enter("Pink", "c")
        phone.look().tap("Undo")
    after = files()["2026-03-06.yaml"].splitlines()
    assert after[:3] == [before[0], 'date: "2026-03-13"', before[2]]
    assert after[2].startswith("begun-at: ")


def test_an_empty_game_is_ignored_by_the_season_and_used_again(start, run):
    computer = start(names="Blue,Pink")
    phone = played(computer.phone()).tap("Next game", SEASON)
    assert len(phone.page.select("details[id^=game-]")) == 1
    phone.tap("Start another game")
    computer.restart("harmony", names="Green,Yellow")
    assert computer.phone().address == phone.address
    assert "Enter by hand Yellow" in phone.look().text
    season = run("season", "--json").json
    assert (season["games"], season["warnings"], len(files())) == (1, [], 2)


def test_the_editor_uses_the_empty_game_that_a_phone_began(start):
    phone = played(start(names="Blue,Pink").phone()).tap("Next game")
    editor = Editor(None)
    assert "Go on with the unfinished game of Blue and Pink" in editor.screen
    editor.type("Red\nc")
    assert ("Go on entering Red" in phone.look().text, len(files())) == (True, 2)


def test_a_start_with_players_or_rules_begins_a_game_and_offers_the_unfinished_game(start):
    computer = start(names="Blue,Pink")
    computer.phone().score("Blue", 9)
    for variants, names in ([], "Green,Yellow"), (["harmony"], ""):
        computer.restart(*variants, names=names)
        assert "Go on with the unfinished game of Blue and Pink" in computer.phone().text
    assert len(files()) == 2


def test_next_game_on_an_old_tab_leads_to_the_game_that_is_being_played(start):
    computer = start(names="Blue,Pink")
    old = played(computer.phone())
    phone = played(computer.phone().tap("Next game")).tap("Next game").score("Blue", 1)
    assert (old.look().tap("Next game").address, len(files())) == (phone.address, 3)


def test_a_damaged_current_game_is_named_and_not_passed_over(start):
    computer = start(names="Blue,Pink")
    played(computer.phone()).tap("Next game").score("Blue", 7)
    good = todays("-2").read_text()
    todays("-2").write_text(good[:-25] + "[")
    computer.restart()
    assert todays("-2").name in computer.phone().text
    todays("-2").write_text(good)
    assert "7 points" in computer.phone().text
    todays("-2").write_text(good[:-25] + "[")
    computer.restart()
    assert "Enter by hand Pink" in computer.phone().tap("Start another game").text


def test_correcting_the_first_game_leaves_the_second_current(start):
    computer = start(names="Blue,Pink")
    first = played(computer.phone())
    second = computer.phone().tap("Next game").score("Blue", 1)
    first.look().score("Blue", 10).tap(SAVE)
    computer.restart()
    assert computer.phone().address == second.address


def test_a_restart_keeps_a_result_with_an_open_question(start):
    computer = start(names="Blue,Pink")
    played(computer.phone(), 5, 5)
    computer.restart()
    assert "It is a tie on points" in computer.phone().text


def test_a_head_start_from_the_command_line_applies_only_to_the_next_game(start):
    played(start(names="Blue,Pink").phone())
    before = todays().read_text()
    start().shared.evening.give_head_starts({"Pink": 10})
    assert (todays().read_text(), "head-start: 10" in todays("-2").read_text()) == (before, True)


def test_another_game_can_be_started_while_one_is_unfinished(start):
    computer = start(names="Blue,Pink")
    phone = computer.phone().score("Blue", 9)
    before = todays().read_text()
    phone.tap(SEASON, "Start another game")
    assert computer.phone().address == phone.address
    assert "Blue done, Pink to come" in phone.score("Green", 1).tap(SEASON).text
    assert (len(files()), todays().read_text()) == (2, before)


def test_two_programs_that_save_at_once_lose_no_score(start, monkeypatch):
    played(start(names="Blue,Pink").phone())
    programs = {name: SharedState(str(todays()), NO_OPTIONS, []) for name in ("Blue", "Pink")}
    real = SavedGame._save

    def save(name):
        shared = programs[name]
        with shared.changing(shared.evening.current.address, name) as game:
            game.entry.apply(scores.set_score, game.entry.household, name, "77")

    second = Thread(target=save, args=["Pink"])

    def let_the_second_try_first(saved, contents):
        if not second.ident:
            second.start()
            second.join(0.3)
        return real(saved, contents)

    monkeypatch.setattr(SavedGame, "_save", let_the_second_try_first)
    save("Blue")
    second.join()
    assert [each.points_by_hand for each in kdscore.load(todays()).players] == [77, 77]
    assert len(files()) == 1


@pytest.mark.parametrize("header", ["", "id: abcdef12\n"])
def test_the_editor_follows_a_file_that_is_renamed(header):
    file = earlier_game(f"{header}players: {{Blue: {{kingdom: C W F, unfinished: true}}}}")
    editor = Editor(file)
    file.rename(games_folder() / "friday.yaml")
    editor.type("l")
    assert [(name, "C  W  F  L" in text) for name, text in files().items()] == [("friday.yaml", 1)]


@posix_only
def test_a_file_whose_name_is_no_text_breaks_no_page(start, run):
    Path(os.fsdecode(bytes(games_folder()) + b"/\xe9t\xe9.yaml")).write_text("players: [")
    assert "is left out" in start().phone().tap(SEASON).text
    assert "is left out" in run("season").said


def test_each_phone_gets_the_seasons_warnings_in_its_own_language(start):
    (games_folder() / "log.csv").write_text("Date,Blue,Pink\n2026-03-02,1,\n2026-03-01,4,x\n")
    phone = start().phone()
    with speaking("fr"):
        alone = phone.open("/games/").text
    for each in games_folder().iterdir():
        os.utime(each, (1, 1))
    with speaking("de"):
        phone.open("/games/")
    with speaking("fr"):
        assert phone.open("/games/").text == alone


def test_phone_says_when_another_page_is_running_with_stay(serve):
    serve("--stay")
    plain = spawn("phone", "--host", "127.0.0.1", "--port", "0")
    plain.expect("A page that stays is running too")
    plain.close(force=True)


def test_the_settings_fold_the_game_and_the_colours_away(start):
    page = start(names="Small").phone().tap(SETTINGS).page
    assert [page.find(id=each).has_attr("open") for each in ("which-game", "colours")] == [0, 0]
