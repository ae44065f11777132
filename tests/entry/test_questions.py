"""What the table is asked, what each answer does, and how it is taken back."""

import pytest

import kdscore
from kdscore.entry import answers, scores, seats, squares, stages
from kdscore.entry.answers_given import answers_given
from kdscore.entry.questions import questions
from kdscore.phone.standing import standing_of
from tests.entry.helpers import board, opened, square
from tests.helpers import EITHER_END

MISPLAY = "Blue: C W1 F/. . L1/. . W\nPink: C F1 W\n"
SMALL = "C W W F F/L L G G S/S W1 F W1 L/F F L L ."
QUEEN = """
    rules: [queendomino]
    players:
      Blue: {kingdom: C T T, towers: 1}
      Pink: {kingdom: C W W, towers: 1}
      Green: C F F
"""


def asked(entry, **options):
    entry.review()
    return questions(entry, **options)


def labels(question):
    return [choice.label for choice in question.choices]


def choose(entry, words):
    choices = [choice for question in asked(entry) for choice in question.choices]
    entry.apply(
        answers.give_answer, next(choice.answer for choice in choices if words in choice.label)
    )


def take_back(entry, label):
    (given,) = answers_given(entry.contents)
    assert given.label == label
    entry.apply(given.take_back)


def test_the_question_on_a_misplay_lists_rulings_before_guesses_and_names_the_stakes():
    (question,) = asked(opened(MISPLAY))
    assert question[:2] == (
        "no-connection",
        "Blue's lake and wheat domino doesn't touch the castle, or another lake or wheat square.",
    )
    assert (question.player, question.suspects) == ("Blue", ("Blue",))
    assert question.cells == ((2, 3), (3, 3))
    assert question.notes == [
        "If the table is as shown, this is a misplay.",
        "If you let it stand, the other players' misplays stand too.",
        "The choice changes the winner: Blue would win as it lies, and Blue and Pink would share "
        "the victory without it.",
    ]
    stand, remove, *guesses = labels(question)
    assert stand == "The table is as shown: score it as it lies"
    assert remove.startswith("Take off Blue's domino in rows 2 and 3. Then Blue and Pink would be")
    assert all(guess.startswith(("Is ", "Are ", "Should ")) for guess in guesses)


def test_a_question_mentions_no_winner_in_an_unfinished_game_or_without_stakes():
    unfinished = opened(MISPLAY)
    unfinished.apply(seats.add_player, unfinished.household, "Green")
    for (question,) in asked(unfinished), asked(opened(MISPLAY), with_stakes=False):
        assert "winner" not in str([question.notes, labels(question)])


@pytest.mark.parametrize(
    ("text", "words", "given"),
    [
        (MISPLAY, "Take off", "The table took off Blue's domino in rows 2 and 3."),
        (MISPLAY, "Should", "A guess was taken in Blue's row 2."),
        ("Blue: C M M", "other dominoes", "The table played with other dominoes."),
        (QUEEN, "Pink has", "Pink has the Queen"),
        ("Blue: 5\nPink: 5", "Pink's is", "The table named Pink as the winner."),
        ("Blue: 5\nPink: 5", "equal", "The table named Blue and Pink as the winners."),
    ],
)
def test_an_answer_settles_its_question_until_it_is_taken_back(text, words, given):
    entry = opened(text)
    before = asked(entry)
    choose(entry, words)
    assert asked(entry) == []
    take_back(entry, given)
    assert asked(entry) == before


def test_a_named_winner_is_not_shown_while_the_scores_are_hidden():
    entry = opened("Blue: 5\nPink: 5\nWinner: Pink")
    assert list(answers_given(entry.contents, with_winners=False)) == []


def test_a_tied_award_says_who_would_win_with_it():
    (question,) = asked(opened(QUEEN))
    assert labels(question) == [
        "Blue has the Queen: Blue would win",
        "Pink has the Queen: Pink would win",
    ]
    assert question.suspects == ()
    assert labels(asked(opened(QUEEN), with_stakes=False)[0])[0] == "Blue has the Queen"


def test_an_award_that_nobody_earned_can_be_given_to_nobody():
    entry = opened("rules: [queendomino]\nplayers: {Blue: {kingdom: C T T, queen: true}}")
    choose(entry, "Nobody has the Queen")
    assert (asked(entry), entry.player("Blue").claims) == ([], set())


def test_a_doubt_is_confirmed_or_read_the_other_way():
    text = """
        players:
          Blue:
            kingdom: C W1 F
            unsure: [{reason: close-call, cells: [[1, 2]], readings: [[[1, 2, W]]]}]
          Pink: C L L
    """
    assert questions(opened(text))[0].notes == []
    assert asked(opened(text))[0].notes == ["This could change the winner."]
    assert labels(asked(opened(text))[0])[1].endswith("Pink would win.")
    (without_stakes,) = asked(opened(text), with_stakes=False)
    assert (without_stakes.notes, labels(without_stakes)[1][-1]) == ([], "?")
    for words, after in ("is as shown", "C W1 F"), ("Should", "C W F"):
        entry = opened(text)
        choose(entry, words)
        assert (board(entry, "Blue"), asked(entry)) == (after, [])


def test_a_photo_that_cannot_be_used_gets_no_guess():
    (question,) = asked(
        opened("""
            players:
              Blue:
                kingdom: C W1 F
                unsure: [{reason: oversize, cells: [[1, 3]], readings: [[[1, 3, L]]]}]
        """)
    )
    assert labels(question) == ["The table is as shown"]


def test_a_box_that_is_exceeded_suspects_every_kingdom():
    (question,) = asked(opened("players: {Blue: C M3 W, Pink: C W M3, Green: 4}"))
    assert (question.code, question.player) == ("box-exceeded", None)
    assert question.suspects == ("Blue", "Pink")


def test_a_kingdom_that_was_given_twice_is_the_only_question():
    grid = "C W M3/F F L/S S L/W W1 M/. . ."
    entry = opened(f"Blue: {grid}\nPink: {grid}\nMisplays: stand")
    assert [(each.code, each.text, each.suspects) for each in asked(entry)][:1] == [
        ("copy", "Blue and Pink have the same kingdom. Was it given twice?", ("Blue", "Pink"))
    ]
    assert "box-exceeded" not in [each.code for each in asked(entry)]
    choose(entry, "other dominoes")
    assert "copy" not in [each.code for each in asked(entry)]


def test_a_forgotten_rule_is_the_first_choice_when_it_is_the_likeliest_cause():
    entry = opened("Blue: C W W W F F F" + "/W W W W F F F" * 6)
    assert labels(asked(entry)[0])[0] == "Yes, we played Mighty Duel"
    choose(entry, "Yes, we played")
    assert entry.rules.size == 7


@pytest.mark.parametrize(
    ("rules", "words", "after"),
    [
        ("mighty-duel", "we played 5×5", ((), None, 5)),
        ("mighty-duel", "we played 7×7", (("mighty-duel",), 7, 7)),
        ("queendomino", "we played 5×5", (("queendomino",), 5, 5)),
    ],
)
def test_small_kingdoms_in_a_large_frame_are_asked_about(rules, words, after):
    entry = opened(f"id: a1\nrules: [{rules}]\nplayers: {{Blue: {SMALL}, Pink: 99}}")
    question = asked(entry)[0]
    assert (question.code, labels(question)) == (
        "frame",
        ["No, we played 7×7: Pink would win", "Yes, we played 5×5: Pink would win"],
    )
    assert question.text == "Every kingdom fits 5×5. Was this an ordinary game?"
    assert question.notes == ["It is scored as 7×7 so far, which can change the bonuses."]
    choose(entry, words)
    assert (entry.options.variants, entry.options.frame, entry.frame_size) == after
    assert "frame" not in [each.code for each in asked(entry)]
    if entry.options.frame:
        take_back(entry, f"The table played {entry.frame_size}×{entry.frame_size}.")
        assert asked(entry)[0].code == "frame"


@pytest.mark.parametrize(
    ("blue", "is_asked"),
    [
        ("C W W F F/L L G G S/S W1 F W1 L/F F . . .", True),
        ("C W W F F/L L G G S/S W1 F W1 L/F . . . .", False),
        ("C W W F F ./L L G G S S/S W1 F W1 L ./F . . . . .", False),
        ("40", False),
    ],
)
def test_the_frame_is_asked_about_once_eight_or_more_dominoes_fit_5_by_5(blue, is_asked):
    entry = opened(f"id: a1\nrules: [mighty-duel]\nplayers: {{Blue: {blue}, Pink: 99}}")
    assert ("frame" in [each.code for each in questions(entry)]) == is_asked


def test_any_one_two_or_all_three_players_can_win_a_tie_of_three():
    entry = opened("Blue: 5\nPink: 5\nGreen: 5\nYellow: 4")
    (question,) = asked(entry)
    assert question.text == "It is a tie on points. Whose largest territory is bigger?"
    assert (question.code, question.notes) == ("tie", [])
    assert question.later.endswith("leave the result provisional")
    assert [len(choice.answer.players) for choice in question.choices] == [3, 1, 1, 1, 2, 2, 2]
    choose(entry, "Pink and Green have equal")
    assert entry.result().winners == ["Pink", "Green"]


@pytest.mark.parametrize(
    ("name", "points", "winners"),
    [("Green", "3", ("Pink",)), ("Green", "5", ()), ("Green", "6", ()), ("Blue", "4", ())],
)
def test_the_answer_to_a_tie_lasts_as_long_as_that_tie(name, points, winners):
    entry = opened("Blue: 5\nPink: 5\nGreen: 4\nWinner: Pink")
    entry.apply(scores.set_score, entry.household, name, points)
    assert entry.contents.winners == winners


def test_a_named_winner_stays_in_an_unfinished_game_until_somebody_scores_more():
    entry = opened("Blue: 5\nPink: 5\nWinner: Pink")
    entry.apply_without_undo(stages.go_on_with, "")
    entry.apply(scores.set_score, entry.household, "Green", "5")
    assert entry.contents.winners == ("Pink",)
    entry.apply(scores.set_score, entry.household, "Yellow", "6")
    assert entry.contents.winners == ()


@pytest.mark.parametrize("named", ["Green", "A stranger"])
def test_a_winner_who_was_never_in_the_tie_stays_as_it_was_written(named):
    entry = opened(f"Blue: 5\nPink: 5\nGreen: 4\nWinner: {named}")
    entry.apply(scores.set_score, entry.household, "Blue", "6")
    assert entry.contents.winners == (named,)


def test_a_missing_row_is_named_as_the_likely_cause():
    entry = opened("Blue: W W F F L/W W F F L/G G S S L/G G S S L")
    assert asked(entry)[0].notes == ["Only 4 rows: is a row missing?"]


def test_a_copy_hides_only_the_questions_that_it_explains():
    grid = "C W M3/F F L/S S L/W W1 M/. . ."
    entry = opened(f"players: {{Blue: {grid}, Pink: {grid}, Green: W W}}")
    copy, *others = asked(entry)
    assert (copy.code, copy.notes) == ("copy", [])
    assert "no-castle" in [each.code for each in others]


def test_a_forgotten_rule_is_not_the_first_choice_when_a_slip_is_likelier():
    (question,) = asked(opened("Blue: C W2 F1"))
    assert labels(question)[:2] == [
        "The table is as shown: we played with other dominoes",
        "Yes, we played Age of Giants",
    ]


def test_a_misplay_that_would_explain_the_box_is_shown_on_its_board():
    (question,) = asked(opened("Blue:\nC W F\n. W L\nPink:\nC W F"))
    assert (question.code, question.player, question.suspects) == (
        "no-connection",
        "Blue",
        ("Blue",),
    )


def test_a_shared_win_ends_with_its_tie():
    entry = opened("players: {Blue: 5, Pink: 5}\nwinner: [Blue, Pink]")
    entry.apply_without_undo(stages.go_on_with, "")
    entry.apply(scores.set_score, entry.household, "Green", "4")
    assert entry.contents.winners == ("Blue", "Pink")
    entry.apply(seats.remove, "Blue", "Pink", "Green")
    assert entry.contents.winners == ()


@pytest.mark.parametrize(
    "text",
    [
        "id: a1\nrules: [mighty-duel]\nplayers: {Blue: C W W F F/L L G G S/S W F W L/F F . . .}",
        "rules: [mighty-duel]\nplayers: {Blue: C W W F F/L L G G S/S W F W L/F F . . .}",
        "rules: [queendomino]\nplayers: {Blue: C W W F F L L, Pink: C T T}\nentering: ''",
        "imported: true\nplayers: {A: 1, B: 2, C: 3, D: 4, E: 4}",
        "Blue: cww\nPink: cff\n\nSent from my phone",
    ],
)
def test_an_entry_judges_the_same_game_as_score(text):
    assert opened(text).game() == kdscore.loads(text)


def test_each_explanation_is_a_choice_with_its_winner_and_is_saved_as_taken_off():
    entry = opened(EITHER_END)
    assert labels(asked(entry)[0])[1:3] == [
        "Take off Green's domino in rows 1 and 2. Then Green would win, 3 to 2.",
        "Take off Green's domino in row 1. Then Blue would win, 2 to 1.",
    ]
    choose(entry, "Then Blue")
    assert "    taken-off: [[1, 1], [1, 2]]\n" in entry.files[-1]
    assert (asked(entry), entry.result().winners) == ([], ["Blue"])
    assert standing_of(entry.player("Green"), entry).score.total == 1


def test_what_was_taken_off_goes_with_its_kingdom_and_ends_when_that_is_corrected():
    entry = opened(EITHER_END)
    choose(entry, "Then Blue")
    entry.apply(seats.swap_kingdoms, "Blue", "Green")
    assert entry.result().winners == ["Green"]
    entry.apply_to("Blue", squares.set_squares, {(1, 2): square("M2")})
    assert (entry.player("Blue").taken_off, asked(entry)[0].code) == ((), "too-large")


def test_squares_that_explain_no_misplay_can_be_left_in_the_kingdom():
    entry = opened("players: {Blue: {kingdom: C W1 F, taken-off: [[1, 2], [1, 3]]}}")
    choose(entry, "Leave those squares")
    assert (asked(entry), "taken-off" in entry.files[-1]) == ([], False)


@pytest.mark.parametrize(
    ("pink", "one", "other", "winners"),
    [
        ("6", "Blue", "Pink", ()),
        ("C G2 W/. G G", "Blue", "Pink", ()),
        ("6", "Green", "Yellow", ("Pink",)),
    ],
)
def test_swapping_the_kingdoms_of_tied_players_clears_the_named_winner(pink, one, other, winners):
    entry = opened(f"players: {{Blue: 6, Pink: {pink}, Green: 1, Yellow: 2}}\nwinner: Pink")
    entry.apply(seats.swap_kingdoms, one, other)
    assert entry.contents.winners == winners
    entry.undo()
    assert entry.contents.winners == ("Pink",)


def test_a_tie_is_asked_about_again_when_a_tied_kingdom_changes_but_not_a_name():
    entry = opened("players: {Blue: 6, Pink: C G2 W/. G G}\nwinner: Pink")
    entry.apply(seats.rename, entry.household, "Blue", "Green")
    assert entry.contents.winners == ("Pink",)
    entry.apply_to("Pink", squares.set_squares, {(1, 3): square("F")})
    assert (entry.result().players[1].score.total, entry.contents.winners) == (6, ())
