"""Counting together, the head start and the players' colours."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kdscore
from kdscore.editions.game import Game
from kdscore.editions.rules import EDITIONS, QUESTS
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player
from kdscore.model.square import CASTLE, Square
from kdscore.phone.counting import Shows, steps_of
from kdscore.referee.judge import referee
from tests.helpers import randoms, rounds
from tests.phone.driver import SMALL, files, todays, words_of
from tests.phone.test_games import SETTINGS, earlier_game, played

GAMES = [[name] for name, each in EDITIONS.items() if each.terrains or each.pieces]
GAMES += [[], ["queendomino", "the-court", "age-of-giants"]]


def any_player(name, rules, random):
    def square():
        bare = Square(random.choice(rules.terrains), random.choice([0, 0, 0, 1, 2, 3]))
        pieces = [piece for piece in rules.pieces if bare.can_take(piece)]
        return bare.toggled(random.choice(pieces)) if pieces and random.random() < 0.5 else bare

    size = random.randint(2, 5)
    squares = {(r, c): square() for r in range(size) for c in range(size)}
    squares[random.choice(list(squares))] = CASTLE
    counts = {count.name: random.randint(0, 12) for count in rules.counts}
    by_hand = random.choice([None] * 5 + [31])
    head_start = random.choice([0, 7, 25])
    kingdom = Kingdom([(None,)]) if by_hand else Kingdom.of(squares)
    return Player(name, kingdom, counts=counts, points_by_hand=by_hand, head_start=head_start)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: "+".join(game) or "kingdomino")
@rounds(40)
@given(randoms, st.sampled_from([None, "remove"]))
def test_the_last_total_is_the_score_and_every_sum_is_right(game, random, misplays):
    quests = random.sample(sorted(QUESTS), 4) if "age-of-giants" in game else []
    rules = kdscore.Rules([*game, "harmony", "middle-kingdom"], quests=quests, misplays=misplays)
    players = tuple(any_player(name, rules, random) for name in ("Blue", "Pink"))
    for standing in referee(Game(players, rules)).players:
        steps = steps_of(standing.score)
        assert (steps[-1].shows, steps[-1].total) == (Shows.TOTAL, standing.score.total)
        for step in (each for each in steps if each.shows is Shows.ANSWER):
            written = step.sum.replace("×", "*").replace("÷", "//") or str(step.points)
            assert eval(written) == step.points
            assert set(step.cells) <= standing.score.kingdom.squares.keys()
            if "÷" not in step.sum:
                assert sum(step.rows) == step.points


def steps(phone):
    """What each step shows in digits, until the counting ends."""
    shown = []
    while step := phone.page.select_one("a.step"):
        shown.append(" | ".join(filter(None, map(words_of, step.select(".digits")))))
        phone.press(step)
    return shown


def test_a_kingdom_is_counted_one_territory_at_a_time_and_nothing_changes(start):
    blue = "{kingdom: C G2 W/. G G, head-start: 4}"
    phone = start(file=earlier_game(f"players: {{Blue: {blue}, Pink: 3}}")).phone()
    before = files()
    shown = steps(phone.tap("Count with Blue"))
    assert shown[2:4] == ["3 × 2 = ?", "3 × 2 = 6 | 0 + 6 = 6"]
    assert shown[6:] == ["1 × 0 = ?", "1 × 0 = 0 | 6 + 0 = 6", "6 + 4 = ?", "6 + 4 = 10", "10"]
    assert ("Blue wins" in phone.text, files()) == (True, before)
    assert "3 × 2 = ?" in phone.tap("Count together", *["Go on"] * 3, "One step back").text


def test_count_first_hides_all_until_the_crown_and_is_remembered(start):
    computer = start(names="Blue,Pink")
    phone = computer.phone().tap(SETTINGS, "Count first", "Done").photograph("Blue", SMALL[2])
    assert "3 points" not in phone.text + phone.tap("Entered").text
    phone.tap("Done").photograph("Pink", SMALL[1])
    steps(phone.tap("Count with Pink"))
    other = computer.phone()
    assert not any(word in other.text for word in ["wins", "points", "1st", "Share"])
    assert "crowning" not in computer.phone().open(f"/games/{phone.address}/crowning").url
    assert steps(phone.tap("Count with Blue"))[-2:] == ["1 | 3", "3"]  # the tie, and the crown
    assert "Pink wins" in other.look().text
    computer.restart()
    hidden = played(computer.phone())
    assert "Blue wins" not in hidden.text
    assert "Blue wins" in hidden.tap("without counting").text


def test_questions_come_first_and_do_not_give_the_winner_away(start):
    file = earlier_game("count-first: true\nplayers: {Blue: C W1 F L1 F, Pink: 2}")
    phone = start(file=file).phone()
    assert not any(word in phone.text for word in ["Count together", "win"])
    assert phone.tap("take it off").find("Count together")


def test_a_named_player_keeps_a_colour_and_a_head_start(start):
    phone = start().phone().tap(SETTINGS).rename("Green", "Small").rename("Pink", "Tall")
    field = phone.page.find("input", {"aria-label": "Small's head start"})
    assert "0 to 999" in phone.press(field.find_parent("form"), points="1000").error
    phone.press(field.find_parent("form"), points="10").tap("Small: Pink", "Done")
    phone.photograph("Small", SMALL[0]).photograph("Tall", SMALL[1]).tap("Finish without")
    assert "Head start = 10" in phone.text
    assert "Small wins with 13" in phone.press(phone.page.find("button", {"name": "other"})).text
    phone.tap("Next game").score("Small", "2x3")
    players = kdscore.load(todays("-2")).players
    assert [(p.colour, p.head_start) for p in players] == [("pink", 10), ("green", 0)]


def test_the_settings_start_with_the_players_and_hide_no_rule_that_is_on(start):
    phone = start("the-court").phone().tap(SETTINGS)
    assert words_of(phone.page.main).startswith("Players")
    assert phone.page.find(id="rare").has_attr("open")
    assert not phone.tap("Origins").page.find(id="rare").has_attr("open")
    assert phone.tap("Ties").page.find(id="rare").has_attr("open")


def test_an_answer_about_a_tie_does_not_name_the_winner_before_the_counting(start):
    file = earlier_game("count-first: true\nplayers: {Blue: 5, Pink: 5}")
    phone = start(file=file).phone().tap("Pink's is bigger")
    assert "winner" not in phone.text
    assert "named Pink as the winner" in phone.tap("without counting").text
