"""The rules of an entry: its switches, its frame, and what the next game takes."""

import pytest

from kdscore.entry import rules, scores, seats, squares, switches
from kdscore.entry.new_game import new_game
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.games.saved_game import SavedGame
from kdscore.model.square import CASTLE
from tests.entry.helpers import board, names, opened, rows, seated
from tests.helpers import contents_of

DUEL = RuleOptions(("mighty-duel", "harmony"))


def switch_called(entry, name):
    kinds = switches.games, switches.plain_rules, switches.quests, switches.other_games
    return next(each for kind in kinds for each in kind(entry.contents) if each.name == name)


def flip(entry, name):
    entry.apply(rules.set_options, switch_called(entry, name).options)
    return switch_called(entry, name)


def test_a_switch_turns_its_rule_on_and_off():
    entry = seated("Blue", rules=("middle-kingdom",))
    assert flip(entry, "harmony").is_on is True
    assert entry.options.variants == ("middle-kingdom", "harmony")
    assert flip(entry, "harmony").is_on is False
    assert entry.options.variants == ("middle-kingdom",)


def test_a_rule_has_the_name_that_its_game_gives_it():
    assert switch_called(seated("Blue"), "harmony").label == "Harmony: +5 for a full frame."
    origins = seated("Blue", rules=("origins",))
    assert switch_called(origins, "harmony").label == "Homo Habilis: +5 for a full frame."


def test_the_misplay_switch_cycles_through_stand_remove_and_ask():
    entry = seated("Blue")
    seen = []
    for _ in range(3):
        switch = flip(entry, "misplays")
        seen.append((entry.options.misplays, switch.label.split(": ")[1], switch.is_changed))
    assert seen == [
        ("stand", "score it as it lies.", True),
        ("remove", "take it off before scoring.", True),
        (None, "ask when there is one.", False),
    ]


def test_the_tie_break_switch_alternates_between_the_two_tie_breaks():
    entry = seated("Blue")
    seen = [flip(entry, "tiebreak") for _ in range(2)]
    assert [(each.label, each.is_changed) for each in seen] == [
        ("Ties: the largest territory, then the most crowns, and then shared.", True),
        ("Ties: the largest territory, and then shared.", False),
    ]


def test_the_frame_is_offered_only_where_it_depends_on_the_players():
    assert "frame" not in names(switches.plain_rules(seated("Blue", "Pink").contents))
    entry = seated("Blue", "Pink", rules=("queendomino",))
    assert (entry.frame_size, switch_called(entry, "frame").is_changed) == (7, False)
    switch = flip(entry, "frame")
    assert (entry.frame_size, switch.label[:10], switch.is_changed) == (
        5,
        "Frame: 5×5",
        True,
    )
    flip(entry, "frame")
    assert entry.frame_size == 7


def test_a_chosen_frame_is_dropped_on_switching_to_a_game_with_one_frame():
    entry = seated("Blue", "Pink", rules=("queendomino",))
    flip(entry, "frame")
    flip(entry, "harmony")
    assert entry.options.frame == 5
    flip(entry, "game kingdomino")
    assert entry.options.frame is None


def test_quests_are_offered_and_kept_only_with_age_of_giants():
    entry = seated("Blue")
    assert list(switches.quests(entry.contents)) == []
    for name in "age-of-giants", "quest lost-corner", "quest bleak-king":
        assert flip(entry, name).is_on
    assert switch_called(entry, "quest lost-corner").label.startswith("Lost Corner: 20 for")
    assert not flip(entry, "quest lost-corner").is_on
    assert entry.options.quests == ("bleak-king",)
    assert not flip(entry, "age-of-giants").is_on
    assert entry.options.quests == ()


def test_switching_the_game_keeps_only_the_rules_that_the_new_game_allows():
    entry = seated("Blue", rules=("harmony", "age-of-giants"))
    flip(entry, "quest lost-corner")
    flip(entry, "game queendomino")
    assert entry.options[:2] == (("harmony", "age-of-giants", "queendomino"), ("lost-corner",))
    assert [each.label for each in switches.games(entry.contents) if each.is_on] == ["Queendomino"]
    flip(entry, "game origins")
    assert entry.options[:2] == (("harmony", "origins"), ())
    flip(entry, "queendomino")
    assert entry.options.variants == ("harmony", "queendomino")


def test_the_common_rules_stand_apart_from_the_rare():
    common, rare = switches.common_and_rare(seated("Blue").contents)
    assert names(common) == ["middle-kingdom", "harmony", "mighty-duel"]
    assert names(rare) == ["any-dominoes", "age-of-giants", "tiebreak", "misplays", "the-court"]


@pytest.mark.parametrize(
    ("players", "size"),
    [
        ("{}", 5),
        ("{Blue: .}", 5),
        ("{Blue: ., Pink: .}", 7),
        ("{Blue: 40, Pink: .}", 5),
        ("{Blue: C W W . . ., Pink: .}", 5),
        ("{Blue: C W W . . . .}", 7),
        ("{Blue: C/W/W/././././, Pink: ., Green: .}", 7),
    ],
)
def test_while_more_players_may_come_the_frame_is_that_of_the_grids(players, size):
    entry = opened(f"rules: [queendomino]\nplayers: {players}\nentering: ''")
    assert (entry.frame_size, entry.rules.size) == (size, size)


def test_a_frame_that_the_table_chose_holds_while_the_grids_are_typed():
    assert (
        opened("rules: [origins]\nframe: 7\nplayers: {Blue: C D D}\nentering: ''").frame_size == 7
    )


def test_a_smaller_frame_takes_off_the_spare_margins():
    entry = seated("Blue", rules=("mighty-duel",))
    entry.apply_to("Blue", squares.set_squares, {(1, 4): CASTLE})
    entry.apply(rules.set_options, RuleOptions())
    assert board(entry, "Blue") == ". . . C ."


@pytest.mark.parametrize(
    "key", ["unsure: [[1, 7]]", "guessed: [[[1, 7, F]]]", "looked-like: [[[1, 7, F]]]"]
)
def test_margins_stay_if_something_refers_to_a_cell(key):
    entry = opened(f"rules: [mighty-duel]\nplayers: {{Blue: {{kingdom: . . . . C W W, {key}}}}}")
    entry.apply(rules.set_options, RuleOptions())
    assert board(entry, "Blue") == ". . . . C W W"


def test_margins_are_kept_while_the_frame_does_not_change():
    entry = seated("Blue")
    entry.apply_to("Blue", squares.set_rows, rows("C W W . . . ."))
    assert board(entry, "Blue") == "C W W . . . ."


LAST = """
    rules: [harmony, mighty-duel, any-dominoes]
    quests: [lost-corner]
    tiebreak: territory-then-crowns
    misplays: stand
    legend: {X: lake}
    players:
      Navy: {score: 5, head-start: 3, colour: blue}
      Pink: 4
"""


def inherited_rules(last, players, added=NO_OPTIONS):
    entry = new_game(SavedGame(None), last, added=added, names="ABC"[:players])
    return entry.options._replace(legend={})


def after_a_duel(players="{}\nentering: ''"):
    return opened(f"rules: [{', '.join(DUEL.variants)}]\nduel-inherited: true\nplayers: {players}")


def test_the_next_game_takes_the_rules_but_no_quest_and_no_answer():
    last = contents_of(LAST)
    kept = RuleOptions(("harmony", "age-of-giants"), tiebreak="territory-then-crowns")
    assert inherited_rules(last, players=3) == kept
    assert inherited_rules(last, players=2).variants == ("harmony", "mighty-duel", "age-of-giants")


def test_rules_from_the_command_line_replace_inherited_rules_that_might_clash():
    quest = RuleOptions(quests=("bleak-king",))
    origins = contents_of("rules: [origins]\nplayers: {Blue: 4}")
    assert inherited_rules(contents_of(LAST), 3, RuleOptions(("origins",))).variants == ("origins",)
    assert inherited_rules(origins, 3, quest) == quest
    assert inherited_rules(origins, 3).variants == ("origins",)
    assert "harmony" in inherited_rules(contents_of(LAST), 3, quest).variants


def test_the_next_game_seats_the_same_people_without_their_kingdoms():
    last = contents_of(LAST)
    entry = new_game(SavedGame(None), last, known=last.players)
    entry.apply(seats.set_empty_seats, entry.household, ["Navy", "Pink"], last)
    seated = new_game(SavedGame(None), last, names=["Navy", "Pink"], known=last.players)
    assert entry.options.legend == {"X": "lake"}
    for players in entry.players, seated.players:
        shown = [(p.name, p.head_start, p.preferences.colour, p.is_waiting) for p in players]
        assert shown == [("Navy", 3, "blue", True), ("Pink", 0, "", True)]


def test_an_inherited_duel_ends_with_a_third_player():
    entry = after_a_duel()
    for name in "Blue", "Pink":
        entry.apply(seats.add_player, entry.household, name)
    entry.apply(rules.set_options, entry.options._replace(misplays="stand"))
    assert entry.options.variants == DUEL.variants
    entry.apply(seats.add_player, entry.household, "Green")
    assert entry.options.variants == ("harmony",)


def test_only_a_new_player_ends_an_inherited_duel():
    entry = after_a_duel("{Blue: 1, Pink: 2, Green: 3}")
    entry.apply(scores.set_score, entry.household, "Blue", "4")
    assert entry.options.variants == DUEL.variants


def test_a_duel_that_the_table_chose_stays_with_a_third_player():
    chosen = opened(added=DUEL)
    changed = after_a_duel()
    flip(changed, "mighty-duel")
    flip(changed, "mighty-duel")
    for entry in chosen, changed:
        for name in "Blue", "Pink", "Green":
            entry.apply(seats.add_player, entry.household, name)
        assert "mighty-duel" in entry.options.variants
