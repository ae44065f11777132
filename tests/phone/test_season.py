"""The season on the phone agrees with the terminal's."""

import os
from datetime import date

from kdscore import InputError
from kdscore.formats import inputs
from kdscore.games.folder import games_folder, read_game_file
from kdscore.games.summary import summary_of
from tests.phone.driver import SEASON
from tests.phone.saved_games import earlier_game


def test_the_season_is_narrowed_to_one_game_or_this_year(start):
    today = date.today()
    earlier_game("players: {Blue: 9, Pink: 50}", "a.yaml", "2020-03-06")
    earlier_game("players: {Blue: 9, Green: 50}", "b.yaml", today)
    earlier_game("rules: queendomino\nplayers: {Blue: 9, Brown: 50}", "c.yaml", today)
    phone = start().phone().tap(SEASON)

    def winners():
        return [name for name in ("Pink", "Green", "Brown") if name in phone.text]

    assert winners() == ["Pink", "Green", "Brown"]
    phone.tap("This year")
    assert winners() == ["Green", "Brown"]
    phone.tap("Queendomino")
    assert winners() == ["Brown"]


def test_the_plays_of_a_log_are_listed_and_a_copy_is_marked(start):
    earlier_game()
    earlier_game(name="b.yaml")
    (games_folder() / "log.csv").write_text("Date,Blue,Pink\n2026-03-13,44,43\n")
    text = start().phone().tap(SEASON).text
    assert ("2026-03-13" in text, "after 2 games" in text) == (True, True)
    assert text.count("It does not count.") == 1


def test_the_season_page_has_the_same_warnings_as_the_terminal(start, run):
    earlier_game("players: {Zoe: 9, Pink: 50}")
    earlier_game("players: {Zoë: 19, Pink: 50}", "b.yaml")
    earlier_game("players: [", "broken.yaml")
    text = start().phone().tap(SEASON).text
    broken, similar_names = run("season", "--json").json["warnings"]
    assert broken.startswith(str(games_folder() / "broken.yaml is left out"))
    assert ("broken.yaml is left out" in text, similar_names in text) == (True, True)


def test_a_second_save_within_one_tick_of_the_clock_is_seen(start):
    file = games_folder() / "a.yaml"
    phone = start().phone()
    for name, points in ("Pink", 51), ("Gold", 62):
        earlier_game(f"players: {{Blue: 9, {name}: {points}}}", file.name)
        os.utime(file, (1, 1))
        assert f"{name}, {points} points" in phone.open("/games/").text
        assert read_game_file(summary_of(str(file))).players[1].name == name


def test_a_read_that_failed_once_is_tried_again(start, monkeypatch):
    def fail(*_):
        raise InputError("The disk is asleep.")

    earlier_game("players: {Blue: 9, Pink: 50}", "a.yaml")
    listed = summary_of(str(games_folder() / "a.yaml"))
    with monkeypatch.context() as patch:
        patch.setattr(inputs, "input_of", fail)
        phone = start().phone()
        assert ("asleep" in phone.open("/games/").text, read_game_file(listed)) == (True, None)
    assert "Pink, 50 points" in phone.open("/games/").text
    assert read_game_file(listed).players[1].name == "Pink"
