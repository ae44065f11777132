"""The season on the phone agrees with the terminal's."""

from datetime import date

from kdscore.games.folder import games_folder
from tests.phone.test_games import SEASON, earlier_game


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


def test_the_warnings_are_the_terminals(start, run):
    earlier_game("players: {Zoe: 9, Pink: 50}")
    earlier_game("players: {Zoë: 19, Pink: 50}", "b.yaml")
    earlier_game("players: [", "broken.yaml")
    text = start().phone().tap(SEASON).text
    broken, similar_names = run("season", "--json").json["warnings"]
    assert broken.startswith(str(games_folder() / "broken.yaml is left out"))
    assert ("broken.yaml is left out" in text, similar_names in text) == (True, True)
