"""Which game somebody who comes now finds, and two programs on one file."""

import os
from datetime import datetime, timedelta
from pathlib import Path
from threading import Thread

import pytest
import time_machine

import kdscore
from kdscore.formats.contents import NO_OPTIONS
from kdscore.games.folder import games_folder
from kdscore.games.saved_game import SavedGame
from kdscore.language import speaking
from kdscore.phone.table import Table as PhoneTable
from tests.editor.test_editor import Table
from tests.helpers import posix_only, spawn
from tests.phone.driver import SMALL, files, todays
from tests.phone.test_games import SEASON, SETTINGS, earlier_game, played


def test_a_date_that_no_game_can_have_makes_no_game_the_last(start):
    earlier_game("rules: harmony\nplayers: {Green: 1, Yellow: 2}", day="2062-01-01")
    computer = start(names="Blue,Pink")
    address = computer.phone().score("Blue", 9).address
    computer.restart()
    phone = computer.phone()
    assert phone.address == address
    phone.score("Pink", 5).tap("Next game")
    assert ("Enter by hand Pink" in phone.text, "Harmony" in phone.text) == (True, False)


def test_a_game_that_is_finished_after_midnight_is_still_tonights(start):
    with time_machine.travel(datetime(2026, 3, 6, 23, 50)) as clock:
        computer = start(names="Blue,Pink")
        phone = computer.phone().photograph("Blue", SMALL[0])
        clock.shift(timedelta(minutes=20))
        phone.photograph("Pink", SMALL[1])
        assert computer.phone().address == phone.address
        assert "earlier game" not in phone.look().text
        clock.shift(timedelta(hours=7))
        assert computer.phone().address != phone.address


def test_correcting_the_first_game_leaves_the_second_tonights(start):
    computer = start(names="Blue,Pink")
    first = played(computer.phone())
    second = computer.phone().tap("Next game").score("Blue", 1)
    first.look().tap("Correct this game").score("Blue", 10)
    computer.restart()
    assert computer.phone().address == second.address


def test_a_bookmark_of_an_empty_game_never_starts_another(start):
    computer = start(names="Blue,Pink")
    bookmark = computer.phone().url
    computer.restart(names="Blue,Pink")
    phone = played(computer.phone())
    for _ in range(2):
        assert computer.phone().open(bookmark).address == phone.address
    assert "Next game" in phone.look().text


def test_a_phone_on_the_empty_next_game_gets_one_again_after_a_restart(start):
    computer = start(names="Blue,Pink")
    behind = played(computer.phone())
    ahead = computer.phone().tap("Next game")
    computer.restart()
    assert "Enter by hand Blue" in ahead.look().text
    assert "earlier" not in behind.look().text
    assert behind.tap("Next game").address == ahead.address


def test_a_restart_keeps_a_result_with_an_open_question(start):
    computer = start(names="Blue,Pink")
    played(computer.phone(), 5, 5)
    computer.restart()
    assert "It is a tie on points" in computer.phone().text


def test_a_head_start_of_the_command_line_is_not_for_the_finished_game(start):
    played(start(names="Blue,Pink").phone())
    before = todays().read_text()
    start().table.evening.give_head_starts({"Pink": 10})
    assert (todays().read_text(), "head-start: 10" in todays("-2").read_text()) == (before, True)


def test_another_game_can_be_started_while_one_is_unfinished(start):
    computer = start(names="Blue,Pink")
    phone = computer.phone().score("Blue", 9)
    before = todays().read_text()
    phone.tap(SEASON, "Start another game")
    assert computer.phone().address == phone.address
    assert "Unfinished, 1 of 2" in phone.score("Green", 1).tap(SEASON).text
    assert (len(files()), todays().read_text()) == (2, before)


def test_two_programs_that_save_at_once_lose_no_score(start, monkeypatch):
    played(start(names="Blue,Pink").phone())
    tables = {name: PhoneTable(str(todays()), NO_OPTIONS, []) for name in ("Blue", "Pink")}
    real = SavedGame._save

    def save(name):
        table = tables[name]
        with table.changing(table.evening.current.address, name) as game:
            game.entry.set_score(name, "77")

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
    table = Table(file)
    file.rename(games_folder() / "friday.yaml")
    table.type("l")
    assert [(name, "C  W  F  L" in text) for name, text in files().items()] == [("friday.yaml", 1)]


def test_a_damaged_game_of_tonight_is_named(start):
    computer = start(names="Blue,Pink")
    computer.phone().score("Blue", 9)
    good = todays().read_text()
    todays().write_text(good[:-25] + "[")
    computer.restart()
    assert f"{todays().name} may be tonight's game" in computer.phone().text
    todays().write_text(good)
    assert "9 points" in computer.phone().text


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


def test_a_plain_page_says_when_a_lasting_one_is_running(serve):
    serve("--stay")
    plain = spawn("phone", "--host", "127.0.0.1", "--port", "0")
    plain.expect("A page that stays is running too")
    plain.close(force=True)


def test_the_settings_fold_the_game_and_the_colours_away(start):
    page = start(names="Small").phone().tap(SETTINGS).page
    assert [page.find(id=each).has_attr("open") for each in ("which-game", "colours")] == [0, 0]
