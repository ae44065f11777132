"""The operations on a game that is being entered, without a front end."""

from dataclasses import replace
from datetime import date

import pytest

from kdscore import InputError, Kingdom
from kdscore.entry import answers, photos, rules, scores, seats, secrecy, squares, stages, texts
from kdscore.entry.album import PhotoResults
from kdscore.entry.checks import check_change
from kdscore.entry.entry import Entry
from kdscore.entry.grid_edits import Move
from kdscore.entry.head_starts import check_they_play, give_head_starts, with_head_starts
from kdscore.entry.squares import board_of
from kdscore.formats.contents import GameFile
from kdscore.formats.rule_options import RuleOptions
from kdscore.model.errors import SaveError
from kdscore.model.square import CASTLE
from kdscore.phone.standing import standing_of
from tests.entry.helpers import board, drawn, names, opened, rows, seated, square
from tests.helpers import contents_of

TWO = "Blue: C W1 F\nPink: C M3 W\n"
DOUBTED = """
    players:
      Blue:
        kingdom: C W1 F/. L L
        unsure:
          - {reason: close-call, cells: [[1, 2], [1, 3]], readings: [[[1, 2, W]], [[1, 3, L]]]}
          - {reason: hidden, cells: [[2, 2]]}
        looked-like: [[[2, 3, G]]]
"""


def doubts(entry):
    return [doubt.cells for doubt in entry.player("Blue").reading.doubts]


def test_a_game_is_finished_when_everyone_is_there_and_done():
    entry = opened()
    entry.apply(seats.add_player, entry.household, "Blue")
    assert entry.playing == ()
    entry.apply_to("Blue", squares.set_row, 1, rows("C W1 F")[0])
    assert entry.player("Blue").is_in_progress
    entry.apply_to("Blue", squares.mark_done)
    assert not entry.player("Blue").unfinished
    assert not entry.finished
    entry.apply_without_undo(stages.finish)
    assert entry.finished
    assert contents_of(entry.files[-1]).is_finished


def test_finishing_counts_every_kingdom_as_done_and_adds_no_undo_step():
    entry = seated("Blue")
    entry.apply_to("Blue", squares.set_squares, {(1, 1): CASTLE, (1, 5): None})
    entry.apply_without_undo(stages.finish)
    assert (entry.finished, len(entry.history.done)) == (True, 1)


def test_finishing_refuses_an_empty_seat_and_a_short_row():
    entry = seated("Blue", "Pink")
    entry.apply_to("Blue", squares.set_squares, {(1, 1): CASTLE})
    with pytest.raises(InputError, match="no kingdom yet for Pink"):
        entry.apply_without_undo(stages.finish)
    entry.apply(scores.set_score, entry.household, "Pink", "3")
    with pytest.raises(InputError, match="Blue's kingdom has a short row"):
        entry.apply_without_undo(stages.finish)
    entry.apply_to("Blue", squares.accept_the_rows)
    entry.apply_without_undo(stages.finish)
    assert entry.finished


def test_a_finished_game_stays_finished_unless_a_correction_empties_a_kingdom():
    entry = opened("Blue: C W1 F")
    entry.apply_to("Blue", squares.set_squares, {(1, 2): square("W")})
    assert entry.finished
    entry.apply_to("Blue", squares.set_rows, [])
    assert not entry.finished
    entry.apply_to("Blue", squares.mark_done)
    assert not entry.finished


def test_a_square_makes_the_board_as_wide_as_its_frame_and_as_high_as_it_needs():
    entry = seated("Blue")
    entry.apply_to("Blue", squares.set_squares, {(2, 2): CASTLE})
    assert board(entry, "Blue") == ". . . . ./. C . . ."
    entry.apply_to("Blue", squares.set_squares, {(1, 6): square("W")})
    assert board(entry, "Blue") == ". . . . . W/. C . . . ."
    assert len(board_of(entry.contents, "Blue")) == 5
    assert drawn(board_of(entry.contents, None)) == "/".join([". . . . ."] * 5)


def test_a_board_cannot_grow_past_what_a_file_may_hold():
    entry = seated("Blue")
    entry.apply_to("Blue", squares.set_squares, {(32, 32): CASTLE})
    for cell in (33, 1), (1, 33):
        with pytest.raises(InputError, match=r"^This grid is past the limit"):
            entry.apply_to("Blue", squares.set_squares, {cell: square("W")})


def test_a_longer_row_gives_the_others_holes():
    entry = opened("Blue: C W/F F/L L")
    entry.apply_to("Blue", squares.set_row, 2, rows("G G S")[0])
    assert board(entry, "Blue") == "C W ./G G S/L L ."


def test_a_square_that_a_person_sets_is_no_longer_in_doubt():
    entry = opened(DOUBTED)
    entry.apply_to("Blue", squares.set_squares, {(1, 2): square("W1")})
    close_call, hidden = entry.player("Blue").reading.doubts
    assert (close_call.reason, close_call.cells, close_call.alternatives) == (
        "close-call",
        ((1, 3),),
        (),
    )
    assert hidden.cells == ((2, 2),)
    assert entry.player("Blue").reading.overruled


@pytest.mark.parametrize(("number", "left"), [(1, [((2, 2),)]), (2, [((1, 2), (1, 3))])])
def test_a_retyped_row_settles_only_its_own_doubts(number, left):
    entry = opened(DOUBTED)
    entry.apply_to("Blue", squares.set_row, number, entry.player("Blue").kingdom.rows[number - 1])
    assert doubts(entry) == left
    assert bool(entry.player("Blue").reading.overruled) == (number == 1)
    assert len(entry.player("Blue").reading.doubts[0].alternatives) == (2 if number == 2 else 0)


def test_confirming_settles_one_doubt_and_changes_no_square():
    entry = opened(DOUBTED)
    entry.apply(photos.confirm, "Blue", ((2, 2),))
    assert (doubts(entry), board(entry, "Blue")) == ([((1, 2), (1, 3))], "C W1 F/. L L")
    assert entry.finished


def test_confirming_an_unusable_photo_settles_all_its_doubts():
    entry = opened("""
        players:
          Blue:
            kingdom: C W1 F
            unfinished: true
            unsure: [{reason: oversize, cells: [[1, 3]]}, {reason: hidden, cells: [[1, 2]]}]
    """)
    entry.apply(photos.confirm, "Blue", ((1, 3),))
    assert (doubts(entry), entry.finished) == ([], True)


def test_a_guess_is_listed_until_it_is_taken_back():
    entry = opened(DOUBTED)
    entry.apply(answers.take_guess, "Blue", {(1, 2): square("W")})
    assert (board(entry, "Blue"), doubts(entry)) == ("C W F/. L L", [((2, 2),)])
    entry.apply(answers.take_guess, "Blue", {(2, 2): square("L1")})
    assert entry.player("Blue").reading.guessed == ({(1, 2): square("W1")}, {(2, 2): square("L")})
    entry.apply(answers.take_back_guess, "Blue", 0)
    assert board(entry, "Blue") == "C W1 F/. L1 L"
    assert entry.player("Blue").reading.guessed == ({(2, 2): square("L")},)


def test_squares_move_only_when_no_doubt_would_stay_behind():
    with pytest.raises(InputError, match="doubts first"):
        squares.move_squares(contents_of(DOUBTED), "Blue", Move("", rows(". L L/C W1 F"), (1, 1)))
    entry = opened("players: {Blue: {kingdom: C W1 F, unsure: [{reason: edge, cells: [[1, 3]]}]}}")
    entry.apply_to("Blue", squares.move_squares, Move("", rows(". C W1 F"), (1, 1)))
    assert (board(entry, "Blue"), doubts(entry)) == (". C W1 F", [])
    assert entry.player("Blue").reading.is_of_a_photo


def test_replacing_a_board_keeps_the_players_counts_claims_head_start_and_colour():
    entry = opened("""
        rules: [queendomino]
        players:
          Navy: {kingdom: C T T, towers: 2, queen: true, head-start: 5, colour: red}
    """)
    entry.apply_to("Navy", squares.set_rows, rows("C W W"))
    navy = entry.player("Navy")
    assert (navy.counts, navy.claims, navy.head_start) == ({"towers": 2}, {"queen"}, 5)
    assert (navy.preferences.colour, entry.finished) == ("red", True)


def test_a_square_replaces_a_score_and_a_score_a_kingdom():
    entry = opened("players: {Blue: 45, Pink: C M3 W}")
    entry.apply_to("Blue", squares.set_squares, {(1, 1): CASTLE})
    entry.apply(scores.set_score, entry.household, "pink", "5x3+2")
    assert [(p.name, p.points_by_hand) for p in entry.players] == [("Blue", None), ("Pink", 17)]


def test_a_name_in_use_is_refused_in_any_case_except_for_its_owner():
    entry = opened(TWO)
    with pytest.raises(InputError, match="already a player 'blue'"):
        entry.apply(seats.add_player, entry.household, "blue")
    with pytest.raises(InputError, match="already a player 'BLUE'"):
        entry.apply(seats.rename, entry.household, "Pink", "BLUE")
    entry.apply(seats.rename, entry.household, "blue", " BLUE ")
    assert names(entry.players) == ["BLUE", "Pink"]


def test_an_unknown_name_is_answered_with_the_nearest():
    with pytest.raises(InputError, match=r"Unknown player 'Pinky'\. Did you mean 'Pink'"):
        seats.remove(contents_of(TWO), "Pinky")


def test_a_renamed_player_keeps_the_seats_colour_and_a_named_win():
    entry = opened("players: {Blue: 5, Pink: 5}\nwinner: [Blue, Pink]")
    entry.apply(seats.rename, entry.household, "Blue", "Navy")
    assert (entry.player("Navy").preferences.colour, entry.contents.winners) == (
        "blue",
        ("Navy", "Pink"),
    )
    entry.apply(seats.rename, entry.household, "Navy", "Green")
    assert entry.player("Green").preferences.colour == ""


def test_a_colour_is_exchanged_with_whoever_has_it():
    entry = seated("One", "Two")
    entry.apply(seats.add_player, entry.household, "Three", with_a_colour=True)
    assert [each.preferences.colour for each in entry.players] == ["blue", "green", "pink"]
    entry.apply(seats.set_colour, "One", "pink")
    assert [each.preferences.colour for each in entry.players] == ["pink", "green", "blue"]
    entry.apply(seats.add_player, entry.household, "Four")
    assert entry.player("Four").preferences.colour == ""


def test_a_swap_leaves_each_head_start_with_its_player():
    entry = opened(TWO + "Green: C L L")
    entry.apply(seats.set_head_start, "Blue", 10)
    entry.apply(seats.swap_kingdoms, "Blue", "Pink")
    shown = [(each.name, str(each.kingdom), each.head_start) for each in entry.players]
    assert shown == [("Blue", "C M3 W", 10), ("Pink", "C W1 F", 0), ("Green", "C L L", 0)]


def test_setting_the_same_head_start_again_adds_no_undo_step():
    entry = opened(TWO)
    entry.apply(seats.set_head_start, "Blue", 0)
    assert len(entry.history.done) == 0


def test_a_head_start_waits_for_a_player_who_is_not_seated_yet():
    entry = opened("Blue: C W1 F")
    entry.household.prefer(*contents_of("players: {Red one: {score: 1, colour: red}}").players)
    give_head_starts(entry, {"blue": 3, "red one": 7})
    entry.apply(seats.add_player, entry.household, "Red one")
    assert [(each.head_start, each.preferences.colour) for each in entry.players] == [
        (3, ""),
        (7, "red"),
    ]


def test_a_head_start_is_only_for_those_who_play():
    players = contents_of("players: {Blue: 1, Pink: {score: 1, head-start: 4}}").players
    assert [each.head_start for each in with_head_starts(players, {"BLUE": 9})] == [9, 4]
    with pytest.raises(InputError, match=r"'Green' is not playing.*are Blue and Pink\."):
        check_they_play({"Green": 1}, names(players))


def test_an_award_has_one_holder_and_setting_counts_keeps_the_claims():
    entry = opened("rules: [queendomino]\nplayers: {Blue: C T T, Pink: C W W}")
    entry.apply_to("Blue", scores.set_counts, {"towers": 1}, ["queen"])
    entry.apply_to("Blue", scores.set_counts, {"towers": 2})
    assert (entry.player("Blue").counts, entry.player("Blue").claims) == ({"towers": 2}, {"queen"})
    entry.apply(answers.give_award, "queen", "Pink")
    assert [each.claims for each in entry.players] == [set(), {"queen"}]


@pytest.mark.parametrize(
    "blue",
    [
        "{kingdom: C T T}",
        "{kingdom: C W+ W}",
        "{kingdom: C W W, coins: 1}",
        "{kingdom: C W W, guessed: [[[1, 2, T]]]}",
        "{kingdom: C W W, looked-like: [[[1, 2, T]]]}",
        "{kingdom: C W W, unsure: [{cells: [[1, 2]], readings: [[[1, 2, T]]]}]}",
    ],
)
def test_rules_are_refused_that_lack_something_entered(blue):
    entry = opened(f"rules: [queendomino, the-court]\nplayers: {{Blue: {blue}}}")
    with pytest.raises(InputError, match=r"^Blue has squares, pieces or counts"):
        entry.apply(rules.set_options, RuleOptions())
    assert (len(entry.history.done), entry.files) == (0, [])


def test_rules_are_refused_that_lack_the_squares_of_a_waiting_photo():
    entry = opened("players: {Blue: 4}\nunclaimed: [{kingdom: C M3 W}]")
    with pytest.raises(InputError, match="whose the other kingdoms are"):
        entry.apply(rules.set_options, RuleOptions(("origins",)))


def test_other_rules_drop_empty_counts_and_claims():
    entry = opened("rules: [queendomino]\nplayers: {Blue: {kingdom: C W W, coins: 0, queen: yes}}")
    entry.apply(rules.set_options, RuleOptions(("queendomino", "harmony")))
    assert (entry.player("Blue").counts, entry.player("Blue").claims) == ({"coins": 0}, {"queen"})
    entry.apply(rules.set_options, RuleOptions())
    assert (entry.player("Blue").counts, entry.player("Blue").claims) == ({}, set())


def test_a_change_that_would_not_read_back_is_refused_whole():
    entry = opened(TWO)
    with pytest.raises(InputError, match=r"nothing was changed\. '1000' is no head start"):
        entry.apply(seats.set_head_start, "Pink", 1000)
    assert (entry.player("Pink").head_start, len(entry.history.done), entry.files) == (0, 0, [])


def test_pasted_kingdoms_bring_their_rules_but_not_their_legend():
    entry = opened("Tiebreak: territory\nBlue: C W1 F")
    pasted = contents_of("Rules: harmony\nTiebreak: territory-then-crowns\nLegend: X=lake\nC X X")
    entry.apply(seats.put_players, entry.household, pasted.players, pasted.options)
    assert (entry.options.variants, entry.options.tiebreak) == (("harmony",), "territory")
    assert (entry.options.legend, entry.players[1].named) == ({}, True)


def test_free_text_is_the_title_until_there_is_a_player():
    entry = opened()
    for text in "Friday", "night":
        entry.apply(texts.add_text, text)
    entry.apply(seats.add_player, entry.household, "Blue")
    entry.apply(texts.add_text, "What a game")
    assert (entry.contents.text.title, entry.contents.text.unread) == (
        "Friday night",
        ("What a game",),
    )


def test_the_game_of_an_entry_has_the_title_date_and_import_flag_of_its_file():
    entry = opened("title: Friday\ndate: 2026-12-04\nimported: true\nplayers: {Blue: 4}")
    game = entry.game()
    assert (game.title, game.date, game.is_imported) == ("Friday", "2026-12-04", True)


def test_a_new_game_is_dated_by_its_first_kingdom_unless_somebody_dates_it():
    dated, undated = seated("Blue"), seated("Blue")
    dated.dates_itself = undated.dates_itself = True
    undated.apply(seats.add_player, undated.household, "Pink")
    assert undated.contents.date == ""
    dated.set_date("2026-01-02")
    for entry in dated, undated:
        entry.apply(scores.set_score, entry.household, "Blue", "4")
    assert (dated.contents.date, undated.contents.date) == ("2026-01-02", str(date.today()))


def test_the_result_has_its_guesses_only_after_the_review():
    entry = opened("Blue: C W1 F/. . L/. . L")
    assert (entry.needs_review, entry.result().all_problems[0].fixes) == (True, ())
    entry.review()
    assert entry.result().all_problems[0].fixes
    assert not entry.needs_review
    entry.apply_to("Blue", squares.set_squares, {(2, 3): square("F")})
    assert (entry.result().all_problems, entry.needs_review) == ([], False)
    assert not opened().needs_review


def test_a_standing_has_the_score_of_the_result():
    entry = opened("Pink: C M3 W\nBlue: C W1 F/. . L1/. . W")
    entry.apply(seats.add_player, entry.household, "Green")
    assert standing_of(entry.player("Green"), entry) is None
    standing = standing_of(entry.player("Blue"), entry)
    assert (standing.name, standing.score.total, standing.verdict.legal) == ("Blue", 2, True)
    entry.apply(rules.set_options, RuleOptions(misplays="remove"))
    assert standing_of(entry.player("Blue"), entry).score.total == 1


def test_no_file_is_written_before_there_is_a_player_or_without_a_change():
    entry = opened()
    entry.apply(rules.set_options, RuleOptions(("harmony",)))
    assert entry.files == []
    entry.apply(seats.add_player, entry.household, "Blue")
    entry.save()
    assert len(entry.files) == 1
    entry.apply(seats.remove, "Blue")
    assert len(entry.files) == 2
    entry.save_again()
    assert len(entry.files) == 3


def test_a_failed_save_keeps_the_game_and_is_tried_again():
    answers = [SaveError("game.yaml", "the disk is full", ""), "It is in another file.", ""]

    def save(_):
        answer = answers.pop(0)
        if isinstance(answer, SaveError):
            raise answer
        return answer

    entry = Entry(GameFile(), save)
    entry.apply(seats.add_player, entry.household, "Blue")
    with pytest.raises(SaveError, match="the disk is full"):
        entry.check_saved()
    entry.save()
    entry.apply(seats.add_player, entry.household, "Pink")
    assert (entry.save_error, entry.notices, answers) == (None, ["It is in another file."], [])


def test_a_game_keeps_one_id():
    entry = opened(TWO)
    first = entry.contents.identity.id
    assert len(first) == 16
    entry.start_from(contents_of(TWO))
    assert entry.contents.identity.id == first
    entry.start_from(contents_of("id: abc\nplayers: {Blue: 4}"))
    assert entry.contents.identity.id == "abc"


def test_removing_the_player_who_is_being_entered_clears_the_entering_mark():
    entry = opened(TWO)
    entry.apply_without_undo(stages.go_on_with, "Pink")
    entry.apply(seats.remove, "Blue")
    assert (entry.contents.entering, len(entry.history.done)) == ("Pink", 1)
    entry.apply(seats.remove, "Pink")
    assert entry.contents.entering == ""


@pytest.mark.parametrize(
    ("text", "unfinished"),
    [
        ("players: {Blue: C W1 F, Pink: C M3 W}\nentering: pink", ["Pink"]),
        ("players: {Blue: C W1 F, Pink: 4}\nentering: Pink", []),
        ("players: {Blue: ., Pink: C M3 W}\nentering: ''", ["Blue"]),
        ("players: {Blue: C W1 F}\nentering: Green", ["Green"]),
        ("players: {Blue: C W1 F}\nentering: Blue\nid: abc", []),
    ],
)
def test_a_file_of_an_earlier_format_shows_who_was_being_typed(text, unfinished):
    entry = opened(text)
    assert names(each for each in entry.players if each.unfinished) == unfinished
    assert entry.files == []


def test_an_unusable_photo_replaces_only_an_empty_seat_or_another_unusable_photo():
    (hopeless,) = contents_of(
        "players: {Blue: {kingdom: C W W, unsure: [{reason: oversize, cells: [[1, 3]]}]}}"
    ).players
    entry = opened(TWO)
    with pytest.raises(InputError, match=r"^Blue's kingdom runs into.*What Blue had is kept"):
        entry.apply(seats.put_players, entry.household, [hopeless])
    entry.apply(seats.add_player, entry.household, "Green")
    for _ in "waiting", "hopeless":
        entry.apply(seats.put_players, entry.household, [replace(hopeless, name="Green")])
    assert (board(entry, "Blue"), board(entry, "Green")) == ("C W1 F", "C W W")


def test_a_waiting_photo_that_would_not_read_back_is_refused_too():
    entry = opened(TWO)
    kingdom = replace(entry.player("Blue"), kingdom=Kingdom(rows("C W W") * 33))
    with pytest.raises(InputError, match="nothing was changed"):
        entry.apply(photos.add_photo, entry.household, PhotoResults([[kingdom]], [], []))
    assert entry.contents.unclaimed == ()


def test_a_players_board_is_filled_up_to_the_frame():
    assert drawn(board_of(opened(TWO).contents, "Pink")).startswith("C M3 W . ./. . . . ./")


def test_a_row_of_one_square_gets_no_holes():
    entry = seated("Blue")
    entry.apply_to("Blue", squares.set_row, 1, rows("C")[0])
    assert board(entry, "Blue") == "C"


def test_a_retyped_row_settles_its_first_square_too():
    entry = opened("players: {Blue: {kingdom: W W C, unsure: [{cells: [[1, 1]]}]}}")
    entry.apply_to("Blue", squares.set_row, 1, rows("W W C")[0])
    assert doubts(entry) == []


def test_confirming_leaves_a_half_entered_kingdom_unfinished():
    entry = opened(DOUBTED + "        unfinished: true")
    entry.apply(photos.confirm, "Blue", ((2, 2),))
    assert entry.player("Blue").is_in_progress


def test_a_score_keeps_the_seats_colour_and_head_start():
    entry = opened("players: {Navy: {kingdom: C W W, head-start: 5, colour: red}}")
    entry.apply(scores.set_score, entry.household, "Navy", "4")
    assert (entry.player("Navy").preferences.colour, entry.player("Navy").head_start) == ("red", 5)


@pytest.mark.parametrize(
    "change",
    [
        lambda entry: entry.apply(seats.add_player, entry.household, ""),
        lambda entry: entry.apply(scores.set_score, entry.household, "Blue", "4O"),
        lambda entry: entry.apply(photos.claim, entry.household, ""),
    ],
)
def test_an_error_in_typed_input_names_no_file_or_line(change):
    entry = opened("players: {Blue: 4}\nunclaimed: [{kingdom: C M3 W}]")
    with pytest.raises(InputError) as caught:
        change(entry)
    assert str(caught.value) == caught.value.message


def test_giving_an_award_keeps_the_holders_other_awards():
    entry = opened("rules: [origins-totem]\nplayers: {Blue: {kingdom: C G L, totems: [fish]}}")
    entry.apply(answers.give_award, "mammoth", "Blue")
    assert entry.player("Blue").claims == {"fish", "mammoth"}


def test_counting_first_is_saved_with_the_game():
    entry = opened(TWO)
    entry.apply(secrecy.set_counting_first, True)
    assert contents_of(entry.files[-1]).secrecy.counts_first


def test_new_rules_are_checked_against_every_player_and_not_only_the_changed():
    before = contents_of(TWO)
    before = before._replace(players=(replace(before.players[0], head_start=1000),))
    with pytest.raises(InputError, match="nothing was changed"):
        check_change(before, before._replace(options=RuleOptions(("harmony",))))


def test_a_file_cannot_be_entering_a_player_whose_name_is_too_long():
    with pytest.raises(InputError, match=r"^.Blue.* is past the limit of 80"):
        Entry(GameFile(entering="Blue" * 21), save=str)
