"""Counting together, the head start and the players' colours."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kdscore
from kdscore.editions.game import Game
from kdscore.editions.rules import EDITIONS, QUESTS
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player
from kdscore.model.score import LineItem
from kdscore.model.square import CASTLE, Square
from kdscore.phone.counting import CountingStep, StepKind, steps_of
from kdscore.phone.crown_places import crown_places
from kdscore.referee.judge import referee
from tests.helpers import contents_of_file, randoms, rounds
from tests.phone.driver import SAVE, SEASON, SETTINGS, SMALL, played, set_head_start, words_of
from tests.phone.saved_games import earlier_game, files, todays

GAMES = [[name] for name, each in EDITIONS.items() if each.terrains or each.pieces]
GAMES += [[], ["queendomino", "the-court", "age-of-giants"]]
CHILDREN = ("Blue", SMALL[0]), ("Pink", SMALL[3])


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
    player = Player(name, kingdom, counts=counts, points_by_hand=by_hand, head_start=head_start)
    return player.with_counting_level("multiplies")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: "+".join(game) or "kingdomino")
@rounds(40)
@given(randoms, st.sampled_from([None, "remove"]))
def test_the_steps_add_up_to_the_score_and_offer_three_choices(game, random, misplays):
    quests = random.sample(sorted(QUESTS), 4) if "age-of-giants" in game else []
    rules = kdscore.Rules([*game, "harmony", "middle-kingdom"], quests=quests, misplays=misplays)
    players = tuple(any_player(name, rules, random) for name in ("Blue", "Pink"))
    for player, standing in zip(players, referee(Game(players, rules)).players, strict=True):
        *sums, last = steps_of(standing.score, player)
        squares = standing.score.kingdom.squares
        total = standing.score.points_by_hand
        for step in sums:
            written = step.sum.replace("×", "*").replace("÷", "//") or str(step.points)
            assert (step.before, eval(written)) == (total, step.points)
            assert set(step.cells) <= squares.keys()
            assert sum(length // step.things_a_point for length in step.rows) == step.points
            assert step.after in step.totals
            total += step.points
        assert (last.shows, last.before, total) == (StepKind.TOTAL, total, standing.score.total)
        territories = [each for each in sums if each.territory]
        assert territories == sorted(territories, key=lambda step: step.points)
        for step in territories:
            crowns = crown_places(standing.score.kingdom, step.cells, 5).centres
            assert len(step.cells) * len(crowns) == step.points
            for choices, answer in (step.products, step.points), (step.totals, step.after):
                assert (len(set(choices)), answer in choices, min(choices) >= 0) == (3, True, True)
            assert step.products != step.totals


def test_the_right_numeral_has_no_fixed_place():
    steps = [CountingStep(StepKind.ITEM, before, item=LineItem("", 6)) for before in range(20)]
    assert {step.products.index(6) for step in steps} == {0, 1, 2}


def test_the_crowns_of_a_crowded_mine_are_large_and_apart():
    (player,) = kdscore.loads("M2 M3 C\nM2 M2 W\nM1 M W").players
    diameter, centres = crown_places(player.kingdom, player.kingdom.squares, 5)
    assert (len(centres), diameter) == (10, 300 / 7)
    assert all(abs(one - other) >= diameter for one, other in combinations(centres, 2))


def kind(phone):
    step = phone.page.select_one(".step")
    return step and step["data-shows"]


def steps(phone, until=None):
    """The kind of each step, as a parent goes on through them."""
    shown = []
    while kind(phone) not in (None, until):
        shown.append(kind(phone))
        phone.tap("Go on")
    return shown


def choose(phone, **levels):
    checked = {each["name"]: each["value"] for each in phone.page.select("input[checked]")}
    return phone.tap("Go on", **checked | {f"level-{key}": v for key, v in levels.items()})


def hidden_game(start, blue=SMALL[3], pink=SMALL[1]):
    computer = start(names="Blue,Pink")
    phone = computer.phone().tap(SETTINGS, "Count first", "Done")
    return computer, phone.photograph("Blue", blue).photograph("Pink", pink)


def test_a_child_gets_a_step_for_each_sum_and_other_players_only_the_total(start):
    pink = "{kingdom: C G2 W/. G G, head-start: 4}"
    phone = start(file=earlier_game(f"players: {{Blue: C W1 F, Pink: {pink}}}")).phone()
    choose(phone.tap("Count together"), pink="counts")
    before = files()
    assert "1 × 0 = 0" in phone.text
    assert steps(phone) == [
        *("no_crown", "territory", "item", "item_added", "total"),
        *("total", "bars", "winner"),
    ]
    assert ("Pink wins with 10" in phone.text, files()) == (True, before)
    assert "Count with Blue" not in phone.text
    assert steps(phone.tap("Count with Pink", "Skip to the total")) == ["total"]


def test_a_child_who_multiplies_chooses_the_total_after_a_head_start(start):
    pink = "{score: 6, head-start: 15, counting: multiplies}"
    phone = start(file=earlier_game(f"players: {{Pink: {pink}}}")).phone().tap("Count together")
    numerals = phone.page.select(".numerals[data-in=total] .numeral")
    assert (len(numerals), words_of(phone.page.select_one("[data-right]"))) == (3, "21")
    assert steps(phone) == ["item", "total", "bars", "winner"]


def two_children(start):
    children = (f"{name}: {{kingdom: {grid}, counting: counts}}" for name, grid in CHILDREN)
    earlier_game(f"id: abcdef01\nplayers: {{{', '.join(children)}}}")
    computer = start()
    return computer, computer.phone()


def place(phone):
    return words_of(phone.page.h1).split()[:1], kind(phone)


@pytest.mark.parametrize("way_back", ["Count together", "Count with Pink"])
def test_coming_back_goes_on_with_the_same_player_even_after_a_restart(start, way_back):
    computer, phone = two_children(start)
    phone.tap("Count together", "Skip", "Go on", "Go on", "Stop counting")
    computer.restart()
    assert place(phone.tap(way_back)) == (["Pink"], "territory")
    assert place(computer.phone().tap("Count together")) == (["Blue"], "no_crown")


def test_a_corrected_kingdom_is_counted_from_its_start(start):
    _, phone = two_children(start)
    phone.tap("Count together", "Skip", "Go on", "Go on", "Stop counting", "Correct Pink")
    phone.photograph("Pink", SMALL[2]).tap(SAVE).open("/")
    assert place(phone.tap("Count together")) == (["Pink"], "no_crown")


def test_counting_resumes_at_the_bars_until_the_winner_has_been_shown(start):
    _, phone = two_children(start)
    steps(phone.tap("Count together"), until="bars")
    assert steps(phone.tap("Stop counting", "Count together")) == ["bars", "winner"]
    assert place(phone.tap("Count together")) == (["Blue"], "no_crown")


def test_the_next_game_is_counted_from_its_start(start):
    _, phone = two_children(start)
    phone.tap("Count together", "Skip", "Go on", "Stop counting", "Next game")
    assert place(played(phone).tap("Count together"))[0] == ["Blue"]


def test_counting_a_hidden_game_returns_to_a_child_who_was_passed_over(start):
    _, phone = hidden_game(start)
    choose(phone.tap("Count with Pink"), pink="counts", blue="counts").tap("Stop counting")
    assert place(phone.tap("Count together", "Skip", "Go on"))[0] == ["Blue"]


def test_who_counts_is_asked_once_and_remembered_with_the_household(start):
    computer = start(names="Blue,Pink")
    phone = played(computer.phone())
    choose(phone.tap("Count together"), pink="multiplies").tap("Stop counting", "Next game")
    phone.tap(SETTINGS, "Remove Pink", "Done").score("Blue", 1)
    computer.restart(names="Pink,Blue")
    phone = played(computer.phone())
    assert kind(phone.tap("Count together")) == "total"
    choose(phone.tap("Stop counting", SETTINGS, "Who counts?"), blue="counts")
    played(phone.tap("Done", "Next game"))
    players = contents_of_file(todays("-4")).players
    assert [p.preferences.counting for p in players] == ["multiplies", "counts"]


def test_who_counts_is_asked_again_if_nobody_was_chosen(start):
    phone = choose(played(start(names="Blue,Pink").phone()).tap("Count together"))
    assert steps(phone) == ["total", "total", "bars", "winner"]
    assert "Who counts?" in phone.tap("Count together").text


def test_counting_with_the_only_child_reveals_the_winner_even_after_a_restart(start):
    computer, phone = hidden_game(start, blue=SMALL[2])
    assert "crowning" not in computer.phone().open(f"/games/{phone.address}/crowning").url
    choose(phone.tap("Count with Pink"), pink="counts")
    steps(phone, until="bars")
    computer.restart()
    assert "wins" not in computer.phone().text
    assert kind(computer.phone().open(f"/games/{phone.address}/crowning?step=-1")) == "largest"
    assert steps(phone.look()) == ["bars", "largest", "largest", "winner"]
    computer.restart()
    assert "Pink wins" in computer.phone().text


def test_a_hidden_result_waits_for_every_child(start):
    _, phone = hidden_game(start)
    steps(choose(phone.tap("Count with Pink"), pink="counts", blue="counts"))
    assert "wins" not in phone.text
    assert steps(phone.tap("Count together")).count("total") == 1


def test_showing_the_result_without_counting_asks_and_the_next_game_hides_again(start):
    computer, phone = hidden_game(start)
    assert "wins" not in phone.tap("without counting", "Leave it").text
    assert "Blue wins" in phone.tap("without counting", "Yes, show it").text
    computer.restart()
    assert "Blue wins" not in played(computer.phone().tap("Next game")).text


def test_a_hidden_game_stays_hidden_after_the_next_game_is_played(start):
    computer, phone = hidden_game(start)
    phone.tap(SEASON).in_row("Blue and Pink", "Change", date="2026-01-01")
    played(phone.tap(SAVE, "Next game"))
    computer.restart()
    phone = computer.phone().tap(SEASON).in_row("2026-01-01", "Open it")
    assert "wins" not in phone.text
    assert "Blue wins" in phone.tap("without counting", "Yes, show it").text


def test_a_finished_count_first_game_of_format_4_shows_its_result(start):
    earlier_game("count-first: true\nplayers: {Blue: 41, Pink: 2}")
    assert "Blue, 41 points" in start().phone().tap(SEASON).text


def test_the_terminal_shows_the_result_of_a_hidden_game(start, run):
    hidden_game(start)
    assert "Blue leads" in run("season").said
    assert "Blue wins" in run("score", todays()).said


def test_a_hidden_score_by_hand_can_be_left_or_replaced(start):
    _, phone = hidden_game(start)
    phone.score("Blue", 41).tap("Yes, replace it").score("Blue", "?").tap(SAVE)
    assert kdscore.load(todays()).players[0].points_by_hand == 41
    phone.score("Blue", 14).tap(SAVE)
    assert kdscore.load(todays()).players[0].points_by_hand == 14


def test_questions_come_before_counting_and_do_not_give_the_winner_away(start):
    file = earlier_game("count-first: true\nplayers: {Blue: C W1 F L1 F, Pink: 2}")
    phone = start(file=file).phone()
    assert not any(word in phone.text for word in ["Count together", "win"])
    assert phone.tap("Take off").find("Count together")


def test_a_named_player_keeps_a_colour_and_a_head_start(start):
    phone = start().phone().tap(SETTINGS).rename("Green", "Small").rename("Pink", "Tall")
    assert "0 to 999" in set_head_start(phone, "Small", 1000).error
    set_head_start(phone, "Small", 10).tap("Small: Pink", "Done")
    phone.photograph("Small", SMALL[0]).photograph("Tall", SMALL[1]).tap("Finish without")
    assert "Head start = 10" in phone.text
    assert "Small wins with 13" in phone.press(phone.page.find("button", {"name": "other"})).text
    phone.tap(SAVE, "Next game").score("Small", "2x3")
    players = contents_of_file(todays("-2")).players
    assert [(p.preferences.colour, p.head_start) for p in players] == [("pink", 10), ("green", 0)]


def test_the_settings_start_with_the_players_and_hide_no_active_rule(start):
    phone = start("the-court").phone().tap(SETTINGS)
    assert words_of(phone.page.main).startswith("Players")
    assert phone.page.find(id="rare").has_attr("open")
    assert not phone.tap("Origins").page.find(id="rare").has_attr("open")
    assert phone.tap("Ties").page.find(id="rare").has_attr("open")


def test_a_tie_with_a_score_by_hand_is_asked_about_after_the_bars(start):
    file = earlier_game("count-first: true\nresult-shown: false\nplayers: {Blue: 5, Pink: 5}")
    phone = start(file=file).phone()
    assert "tie" not in phone.text
    assert steps(choose(phone.tap("Count together")), until="tie") == ["total", "total", "bars"]
    assert "Pink" in words_of(phone.tap("Pink's is bigger").page.select_one(".winner"))
    assert ("Pink wins" in phone.tap("Go on").text, SAVE in phone.text) == (True, False)
