"""What a change must keep or drop, so that no score, verdict or winner moves unseen."""

from dataclasses import replace

import pytest

from kdscore.entry import answers, scores, seats, texts, ties
from kdscore.entry.album import Improvement, with_improvements
from kdscore.entry.answers_given import answers_given
from kdscore.entry.new_game import new_game
from kdscore.entry.questions import questions
from kdscore.formats.contents import GameFile
from kdscore.games.household import Household
from kdscore.games.saved_game import SavedGame
from tests.entry.helpers import names, opened, seated, square
from tests.helpers import codes, contents_of, kingdom_of

NOBODY = Household()
TIE = "players: {Blue: 45, Pink: 45, Green: 12}\n"


def test_an_empty_seat_is_left_out_of_the_result_so_far():
    entry = seated("Blue", "Pink")
    entry.apply(scores.set_score, NOBODY, "Pink", "4")
    assert names(entry.result().players) == ["Pink"]


def test_a_score_by_hand_keeps_the_players_counts_and_claims():
    game = contents_of("rules: [queendomino]\nplayers: {Blue: {score: 9, towers: 2, queen: yes}}")
    (blue,) = scores.set_score(game, NOBODY, "Blue", "12").players
    assert (blue.points_by_hand, blue.counts, blue.claims) == (12, {"towers": 2}, {"queen"})


def test_taking_off_one_players_domino_keeps_what_came_off_for_another():
    game = contents_of("""
        players:
          Blue: {kingdom: C W1 F L L, taken-off: [[1, 4], [1, 5]]}
          Pink: C G2 W F F
    """)
    blue, pink = answers.take_off(game, {"Pink": ((1, 4), (1, 5))}).players
    assert blue.taken_off == pink.taken_off == ((1, 4), (1, 5))


def test_a_misplay_that_stands_is_settled_until_that_answer_is_taken_back():
    entry = opened("Blue: C W1 F L L\nPink: C M3 W")
    (asked,) = questions(entry)
    entry.apply(answers.give_answer, asked.choices[0].answer)
    assert [each.settled for each in entry.result().all_problems] == ["stand"]
    (given,) = answers_given(entry.contents)
    assert "as it lies" in given.label
    entry.apply(given.take_back)
    assert entry.result().provisional


def test_a_guess_that_is_taken_back_brings_back_its_whole_doubt_and_no_other_goes():
    entry = opened("""
        players:
          Blue:
            kingdom: C W1 F/. L L
            unsure:
              - {reason: close-call, cells: [[1, 2], [1, 3]]}
              - {reason: close-call, cells: [[2, 2]]}
    """)
    before = set(entry.player("Blue").reading.doubts)
    entry.apply(answers.take_guess, "Blue", {(1, 2): square("W")})
    entry.apply(answers.take_guess, "Blue", {(2, 3): square("F")})
    entry.apply(answers.take_back_guess, "Blue", 0)
    reading = entry.player("Blue").reading
    assert (set(reading.doubts), len(reading.doubts), reading.is_of_a_photo) == (before, 2, True)
    assert codes(entry.result()).count("unsure-square") == 2


def test_a_kingdom_that_waits_for_its_player_takes_a_better_reading_too():
    game = contents_of("players: {Blue: 4}\nunclaimed: [{kingdom: C W W}]")
    (before,) = game.unclaimed
    after = replace(before, kingdom=kingdom_of({(0, 0): "C", (0, 1): "W1", (0, 2): "F"}))
    assert with_improvements(game, [Improvement(before, after)]).unclaimed == (after,)


def test_a_piped_file_brings_its_rules_its_date_and_its_winner():
    file = contents_of(f"date: 2026-03-06\nrules: [harmony]\n{TIE}winner: Pink")
    filled = texts.fill_from(contents_of(TIE), NOBODY, file, GameFile())
    assert (filled.options.variants, filled.date) == (("harmony",), "2026-03-06")
    assert filled.winners == ("Pink",)


@pytest.mark.parametrize(("rules", "size"), [("mighty-duel", 7), ("harmony", 5)])
def test_the_last_games_frame_lasts_for_two_players_and_is_5_for_three(rules, size):
    last = contents_of(f"rules: [{rules}]\nplayers: {{Blue: 4, Pink: 5}}")
    entry = new_game(SavedGame(None), last, names=["Blue", "Pink"])
    assert (entry.frame_size, entry.contents.duel_is_inherited) == (size, size == 7)
    entry.apply(seats.add_player, NOBODY, "Green")
    assert (entry.frame_size, entry.contents.duel_is_inherited) == (5, False)


# A head start through a renaming


def head_start_after_renaming(new, household, marks):
    """Rename Navy, who has a head start of 10, in a game with these keys."""
    game = contents_of(f"id: abcdef12\nplayers: {{Navy: {{score: 4, head-start: 10}}}}\n{marks}")
    members = contents_of(f"players: {{{household}}}").players if household else ()
    (player,) = seats.rename(game, Household(members), "Navy", new).players
    return player.head_start


NAVY_AND_TEAL = "Navy: {score: 0, head-start: 10}, Teal: {score: 0, head-start: 3}"
BEING_ENTERED = "entering: ''"


@pytest.mark.parametrize(
    ("new", "household", "marks", "head_start"),
    [
        ("Teal", NAVY_AND_TEAL, BEING_ENTERED, 3),
        ("Teal", NAVY_AND_TEAL, "", 3),
        ("Rose", NAVY_AND_TEAL, BEING_ENTERED, 0),
        ("Rose", NAVY_AND_TEAL, "", 10),
        ("Rose", "", BEING_ENTERED, 10),
        ("Teal", NAVY_AND_TEAL, "imported: true", 10),
    ],
    ids=[
        "a member brings their own",
        "a member brings their own to a finished game",
        "a new person gets none",
        "a finished game only has its spelling mended",
        "one that was set in this game stays",
        "a log's points are final",
    ],
)
def test_a_renamed_seat_has_the_head_start_of_the_person(new, household, marks, head_start):
    assert head_start_after_renaming(new, household, marks) == head_start


def test_a_renamed_seat_without_a_head_start_gets_that_of_the_member():
    household = Household(contents_of("players: {Teal: {score: 0, head-start: 3}}").players)
    game = contents_of("players: {Navy: 4}")
    assert seats.rename(game, household, "Navy", "Teal").players[0].head_start == 3


# The table's answer to a tie


def ends_the_tie(before, after):
    return ties.ends_the_named_tie(opened(before).contents, opened(after).contents)


@pytest.mark.parametrize(
    ("after", "is_ended"),
    [
        (TIE, False),
        (f"{TIE}winner: Green", False),
        (f"{TIE.replace('12', '13')}winner: Pink", False),
        (f"{TIE.replace('12', '13')}winner: [Blue, Pink]", False),
        (f"{TIE.replace('12', '50')}winner: Pink", True),
        (f"{TIE.replace('12', '50')}winner: Pink\nentering: ''", False),
    ],
    ids=[
        "nobody is named",
        "only the name is new",
        "the winner is among the leaders",
        "the winners are all the leaders",
        "the winner is behind",
        "more players may come",
    ],
)
def test_a_newly_named_winner_is_dropped_only_if_new_scores_leave_them_behind(after, is_ended):
    assert ends_the_tie(TIE, after) is is_ended


def test_the_tie_of_an_imported_game_is_shared_until_it_is_answered():
    entry = opened(f"imported: true\n{TIE}")
    (asked,) = questions(entry)
    assert (entry.result().winners, asked.later) == (
        ["Blue", "Pink"],
        "Decide later: share the victory",
    )
