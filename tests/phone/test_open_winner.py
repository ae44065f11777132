"""The page while a winner is open: no crown, each explanation, and the games that wait."""

from textwrap import dedent

import kdscore
from kdscore.games.folder import games_folder
from tests.helpers import EITHER_END
from tests.phone.driver import SEASON, words_of


def saved(text, name="old.yaml"):
    file = games_folder() / name
    file.write_text(dedent(text))
    return file


def has_a_crown(phone):
    return bool(phone.page.select(".winner use[href='#crown']:not(.board *)"))


def after_the_search(computer, phone):
    computer.wait_for_the_search()
    return phone.look()


def test_the_crown_is_shown_only_after_the_table_chooses_an_explanation(start):
    file = saved(EITHER_END, "old.txt")
    computer = start(file=file)
    phone = computer.phone()
    assert not has_a_crown(phone)
    after_the_search(computer, phone)
    assert (has_a_crown(phone), " wins" in phone.text) == (False, False)
    assert not phone.page.select("a[href*=bgstats]")
    assert len(phone.page.select(".take-off .crossed")) == 2
    assert "Blue wins with 2 points" in phone.tap("Then Blue would win").text
    assert (has_a_crown(phone), len(phone.page.select("a[href*=bgstats]"))) == (True, 1)
    assert kdscore.load(file).players[1].taken_off == ((1, 1), (1, 2))


def test_a_misplay_that_cannot_change_the_winner_leaves_the_crown(start):
    computer = start(file=saved("players: {Blue: C F F L L, Pink: 40}"))
    assert has_a_crown(after_the_search(computer, computer.phone()))


def test_the_season_lists_a_game_that_waits_and_opens_it_for_its_answer(start):
    saved("id: abcdef12\ndate: 2026-03-06\nplayers: {Blue: 4, Pink: 4}")
    phone = start(names="Green").phone().tap(SEASON)
    assert "No game counts yet" in phone.text
    waiting = phone.page.select_one("#waiting a")
    assert words_of(waiting) == "2026-03-06 Blue 4, Pink 4"
    assert has_a_crown(phone.press(waiting).tap("Pink's is bigger"))
    assert "Pink leads after 1 game" in phone.tap(SEASON).text
    assert not phone.page.select("#waiting")


def test_the_season_does_not_give_away_the_tie_of_a_hidden_game(start):
    saved("count-first: true\nresult-shown: false\nplayers: {Blue: 4, Pink: 4}")
    phone = start(names="Green").phone().tap(SEASON)
    assert (phone.page.select("#waiting"), "not settled" in phone.text) == ([], False)


def test_counting_ends_without_a_crown_if_the_tie_is_not_answered(start):
    phone = start(file=saved("players: {Blue: 4, Pink: 4}")).phone()
    phone.open(f"/games/{phone.address}/crowning?step=-1")
    assert (has_a_crown(phone), "Whose largest territory" in phone.text) == (False, True)
    assert "the winner is not settled" in phone.tap("Go on").text
