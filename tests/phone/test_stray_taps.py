"""No stray tap changes a result unseen."""

from urllib.parse import urlsplit

import pytest

import kdscore
from kdscore.phone import open_games
from tests.phone.driver import FULL, SAVE, SEASON, SETTINGS, SMALL, played, set_head_start, words_of
from tests.phone.saved_games import earlier_game, saved_grids, seats, todays

BLUE, PINK, GREEN, YELLOW = SMALL


def can_undo(phone):
    return not phone.page.select_one(".undo").has_attr("disabled")


# Undo


def test_a_kingdoms_undo_leaves_the_head_start_and_says_what_it_took_back(start):
    phone = set_head_start(start(names="Blue,Pink").phone().tap(SETTINGS), "Blue", 5).tap("Done")
    phone.enter("Blue", "c").tap("Undo")
    assert ("Taken back: Blue's row 1, column 1." in phone.text, can_undo(phone)) == (True, False)
    assert seats()["Blue"][1] == 5


def test_a_kingdoms_undo_goes_on_past_a_new_name(start):
    computer = start(names="Blue,Pink")
    phone = computer.phone().enter("Blue", "cw")
    other = computer.phone().tap(SETTINGS).rename("Blue", "Small")
    phone.look().tap("Undo")
    assert saved_grids(todays())["Small"] == "C . . . ."
    assert "Taken back: the name Small." in other.look().tap("Undo").text
    assert saved_grids(todays())["Blue"] == "C . . . ."


def test_the_settings_undo_takes_back_no_score_and_no_answer(start):
    phone = played(start(names="Blue,Pink").phone(), 5, 5).tap("Pink's is bigger", SETTINGS)
    assert not can_undo(phone)


def test_the_settings_undo_drops_no_kingdom_with_its_seat(start):
    phone = start(names="Blue").phone().tap(SETTINGS).tap("Add", name="Pink").tap("Done")
    assert not can_undo(phone.photograph("Pink", PINK).tap(SETTINGS))


def test_undo_never_names_a_winner_who_has_fewer_points(start):
    phone = played(start(names="Blue,Pink").phone(), 5, 5).tap("Pink's is bigger")
    phone.score("Pink", 6).score("Blue", 9).tap("Correct Pink", "Undo", SAVE)
    assert kdscore.load(todays()).winners == ()


def test_a_corrected_import_names_no_winner_who_has_fewer_points(start):
    file = earlier_game("imported: true\nplayers: {Blue: 9, Pink: 50}\nwinner: Pink")
    start(file=file).phone().score("Pink", 5).tap(SAVE)
    assert kdscore.load(file).winners == ()


def test_undo_takes_back_only_this_phones_own_step(start):
    computer = start(names="Blue,Pink,Green")
    one = computer.phone().score("Blue", 9)
    other = computer.phone()
    assert not can_undo(other)
    other.score("Pink", 5)
    assert "Taken back: Blue's score." in one.look().tap("Undo").text
    assert (can_undo(one), other.look().page.select("#redo button:not([disabled])")) == (False, [])
    assert [p.points_by_hand for p in kdscore.load(todays()).players] == [None, 5, None]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (lambda p: p.enter("Blue", "c"), lambda p: p.tap("Go on entering").paint("w")),
        (lambda p: p.tap(SETTINGS, "Harmony"), lambda p: p.tap(SETTINGS, "Middle Kingdom")),
        (lambda p: p.tap(SETTINGS).tap("Add", name="Green"), lambda p: p.score("Green", 3)),
    ],
    ids=["a kingdom", "the rules", "a seat"],
)
def test_a_step_cannot_be_undone_while_another_phones_step_builds_on_it(start, first, second):
    computer = start(names="Blue,Pink")
    one = first(computer.phone())
    other = second(computer.phone())
    assert (can_undo(one.look()), can_undo(one.open("/"))) == (False, False)
    other.tap("Undo")
    assert can_undo(one.look())


# A kingdom or a score is not dropped by one tap


@pytest.mark.parametrize("has_a_kingdom", [True, False])
def test_removing_a_player_who_has_played_asks_first(start, has_a_kingdom):
    phone = start(names="Blue,Pink,Green").phone()
    phone.photograph("Blue", BLUE) if has_a_kingdom else phone.score("Blue", 4)
    phone.tap(SETTINGS, "Remove Green", "Remove Blue")
    assert list(seats()) == ["Blue", "Pink"]
    phone.press(phone.page.select_one(".primary")).tap("Remove Blue", "Yes, remove")
    assert list(seats()) == ["Pink"]


def test_a_score_by_hand_is_shown_for_correction_and_cleared_after_a_question(start):
    phone = played(start(names="Blue,Pink").phone()).tap("Correct Blue")
    assert (phone.page.find(id="points")["value"], phone.page.find(id="paint")) == ("9", None)
    phone.tap("Clear the score")
    assert "Blue: 9" in todays().read_text()
    phone.tap("Yes, clear it").paint("c").tap(SAVE)
    assert saved_grids(todays())["Blue"] == "C . . . ."


def test_a_terrain_on_a_stale_board_leaves_a_score_alone(start):
    computer = start(names="Blue,Pink")
    stale = computer.phone().enter("Blue", "")
    computer.phone().score("Blue", 9)
    assert (bool(stale.paint("c").error), "Blue: 9" in todays().read_text()) == (True, True)


def test_a_score_replaces_a_kingdom_after_a_question(start):
    phone = start(names="Blue,Pink").phone().photograph("Blue", BLUE).score("Blue", 4)
    assert saved_grids(todays())["Blue"] == BLUE
    assert "4 points" in phone.tap("Yes, replace it").text


# Other rules


def test_a_run_of_undos_names_each_step(start, monkeypatch):
    monkeypatch.setattr(open_games, "_SECONDS_TO_READ", 60)
    phone = played(start(names="Blue,Pink").phone()).tap("Undo", "Undo")
    assert "Taken back: Pink's score. Taken back: Blue's score." in phone.text


def test_an_open_question_about_the_frame_leaves_the_result_provisional(start, run):
    phone = start("mighty-duel", names="Blue,Pink").phone()
    assert "provisional" in phone.photograph("Blue", FULL[0]).photograph("Pink", FULL[1]).text
    assert "every kingdom fits 5×5" in run("season").said
    assert "provisional" not in phone.tap("No, we played").text


def test_a_new_game_does_not_reuse_the_row_id_of_a_deleted_game(start):
    computer = start(names="Blue,Pink")
    phone = played(computer.phone())
    row = computer.phone().tap(SEASON).row("Blue, 9")["id"]
    phone.tap(SEASON).in_row("Blue, 9", "Yes, delete it").open("/")
    phone.score("Blue", 9).score("Pink", 5).tap("Finish without", SEASON)
    assert phone.row("Blue, 9")["id"] != row


# Entering


def test_a_hole_at_the_end_of_a_row_is_not_forgotten(start):
    phone = start(names="Blue").phone().enter("Blue", "cwwf.").open("/")
    phone.tap("Go on entering").paint("l")
    assert saved_grids(todays())["Blue"] == "C W W F ./L . . . ."


def test_terrains_after_a_stray_done_go_on_along_the_row(start):
    phone = start(names="Blue,Pink").phone().enter("Blue", "cwwff" + "lllll" * 2)
    board = phone.url
    phone.tap("Done").open(board).paint("gg1.sm")
    assert saved_grids(todays())["Blue"].endswith("/G G1 . S M")


def test_counts_are_asked_for_until_they_are_answered(start):
    phone = start("queendomino", names="Blue,Pink,Green").phone().enter("Blue", "ctf..")
    board = phone.url
    assert "/counts" in urlsplit(phone.tap("Done").open(board).tap("Done").url).path
    assert "✓" in phone.tap("Done").text


def test_a_score_by_hand_keeps_the_counts(start):
    phone = start("queendomino", names="Blue,Pink").phone().enter("Blue", "")
    phone.press(phone.page.find(id="count"), towers="3").tap("Save", points="40")
    assert kdscore.load(todays()).players[0].counts["towers"] == 3


def test_a_piece_that_is_sent_twice_stays_on(start):
    phone = start("queendomino", names="Blue").phone().enter("Blue", "ct")
    value = phone.find("5-point building")["value"]
    for _ in range(2):
        phone.press(phone.page.find(id="mark"), mark=value)
    assert saved_grids(todays())["Blue"].startswith("C T(5)")


ORIGINS = "rules: origins\nplayers: {{Blue: {}, Pink: 1, Green: 2}}"


@pytest.mark.parametrize(
    ("kingdom", "guess"),
    [
        ("C D J3/Q . ./V3 . .", "Is it a piece (3-fire token) at Blue's row 1, column 3"),
        ("C D G(fire1)", "Is it printed at Blue's row 1, column 3"),
    ],
)
def test_a_fire_token_and_a_printed_fire_are_offered_for_each_other(run, kingdom, guess):
    assert guess in run("score", "-", stdin=ORIGINS.format(kingdom)).said


def test_a_fire_token_has_a_label_and_does_not_look_printed(start):
    phone = start(file=earlier_game(ORIGINS.format("C D1 D(fire1)"))).phone()
    phone.tap("Correct Blue", "row 1, column 3")
    assert (
        words_of(phone.page.select_one(".pieces"))
        == "On it: 1-fire token 2-fire token 3-fire token"
    )
    _, printed, token = phone.page.select(".easel g[transform]")
    assert printed.decode_contents() != token.decode_contents()
