"""What the referee finds about a game as a whole: too much of something, and its notes."""

import pytest

from kdscore import InputError, Rules
from kdscore.model.problem import Note, Topic
from kdscore.referee.standings import named_winners
from tests.helpers import codes, judged, read


def test_too_many_players_are_reported_at_the_first_extra_player():
    (problem,) = judged("C\n\n" * 6).problems
    assert (problem.facts, problem.place.line) == ((6,), 9)


def test_more_of_a_piece_than_the_box_holds_is_a_problem():
    assert codes(judged("C T(5) T(5) T(5) T", "queendomino")) == []
    (problem,) = judged("C T(5) T(5) T(5) T(5)", "queendomino").problems
    piece, used = problem.facts
    assert (piece.mark, used, problem.place.file) == ("(5)", 4, "Blue.txt")


def test_more_knights_than_the_box_holds_are_a_problem():
    assert codes(judged("C T T\nknights 22\n\nC W W", "queendomino")) == []
    (problem,) = judged("C T T\nknights 22\n\nC W W\nknights 1", "queendomino").problems
    assert problem.facts == ("knights", 23, 22)


def test_two_players_cannot_both_claim_an_award():
    game = "Blue:\nC T T\ntowers 1, queen\nPink:\nC W W\ntowers 1, queen"
    (problem,) = judged(game, "queendomino").problems
    both = "Blue", "Pink"
    assert problem.code == "bad-pieces"
    assert problem.facts == ("queen", "the Queen", "queen: true", "towers", both, both, ())


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("players: {Blue: {kingdom: C, unfinished: true}}", [Note(Topic.HALF_ENTERED)]),
        ("Blue:\nC\n\nWhat a game that was", [Note(Topic.UNREAD_TEXT, "What a game that was")]),
        ("title: Harmony\nplayers: {Blue: C}", [Note(Topic.RULE_IN_TITLE, "harmony")]),
        ("title: Harmony\nrules: [harmony]\nplayers: {Blue: C}", []),
        ("players: {Blue with harmony: C}", [Note(Topic.RULE_IN_TITLE, "harmony")]),
        ("players: {Blue Harmony: C}", []),
        ("Blue: 5\nPink: 4\nWinner: Pink", [Note(Topic.WINNER_DISAGREES, "Pink")]),
        (
            "players: {Blue: {kingdom: C, unfinished: true}, Pink: 0}",
            [Note(Topic.HALF_ENTERED), Note(Topic.TIE_BY_HAND)],
        ),
    ],
)
def test_a_game_gets_exactly_the_notes_that_apply(text, notes):
    assert list(judged(text).notes) == notes


def test_a_note_on_the_frame_names_its_bonus():
    notes = judged("C W1 F", "middle-kingdom").players[0].notes
    assert Note(Topic.FRAME_RULING, "Middle Kingdom") in notes


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("[Blue & Pink, Green and Teal]", ["Blue", "Pink", "Green and Teal"]),
        ("[Green and Teal, blue/Nobody]", ["Green and Teal", "blue", "Nobody"]),
        ("One and all", ["One and all"]),
        ("Blue and Pink", ["Blue", "Pink"]),
        ("Blue + Pink", ["Blue + Pink"]),
    ],
)
def test_several_winners_may_be_written_in_one_value(written, names):
    players = "{Blue: 1, Pink: 1, Green and Teal: 1, Blue + Pink: 1}"
    assert named_winners(read(f"winner: {written}\nplayers: {players}")) == names


@pytest.mark.parametrize(
    ("named", "ranks", "decided_by"),
    [("Pink", [2, 1, 2], "table"), ("[Blue, Pink]", [1, 1, 3], "shared")],
)
def test_the_table_decides_a_tie_only_by_naming_one_winner(named, ranks, decided_by):
    result = judged(f"winner: {named}\nplayers: {{Blue: 5, Pink: 5, Green: 5}}")
    assert ([each.rank for each in result.players], result.decided_by) == (ranks, decided_by)


def test_adding_a_rule_keeps_the_quests():
    assert Rules(quests=["lost-corner"]).plus("harmony").quests == ("lost-corner",)


def test_queendomino_has_the_small_frame_unless_two_players_are_given():
    assert (Rules("queendomino").size, Rules("queendomino").for_players(2).size) == (5, 7)


@pytest.mark.parametrize(
    ("option", "kind"), [("tiebreak", "tie-break"), ("misplays", "choice for misplays")]
)
def test_an_unknown_option_value_is_refused_with_the_name_of_the_option(option, kind):
    with pytest.raises(InputError, match=f"^Unknown {kind} 'xyzzy'"):
        Rules(**{option: "xyzzy"})
