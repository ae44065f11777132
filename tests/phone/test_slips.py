"""Slips while a kingdom is tapped in, and answers that somebody gives without reading."""

import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kdscore
from tests.helpers import grids, kingdom_of
from tests.phone.driver import (
    CUT_OFF,
    FULL,
    SAVE,
    SEASON,
    SETTINGS,
    SMALL,
    Computer,
    stub_the_reader,
    words_of,
)
from tests.phone.saved_games import earlier_game, saved_grids, todays

PUSH = "Insert a hole here"
WITHOUT_ITS_HOLES = "gf1wwlff1ww1fcw1wff1fff1llfff"
WITH_ITS_HOLES = "G F1 W W L/. F F1 W W1/. F C W1 W/F F1 F F F1/L L F F F"


def column(number):
    return f"row 1, column {number}:"


@pytest.mark.parametrize(
    ("steps", "row"),
    [
        (["wf.", "Undo", "l"], "W F L . ."),
        (["wf.", "Undo", "1l"], "W F1 L . ."),
        (["wf", "Undo", "Redo", "1lg"], "W F1 L G ."),
        (["wf", column(2), "l1gs"], "W L1 G S ."),
        (["wf", column(2), "1gs"], "W F1 G S ."),
        (["w..", column(1), "fl"], "F . . L ."),
        (["w.f", column(2), "lg"], "W L F G ."),
        (["wf", column(2), PUSH, "lg"], "W . F L G"),
        (["wf.", column(1), PUSH, "l"], ". W F . L"),
        ([column(3), "c", column(1), "wfl"], "W F C L ."),
    ],
)
def test_the_next_square_goes_to_the_right_cell_after_an_undo_or_a_correction(start, steps, row):
    phone = start(names="Blue").phone().enter("Blue", "")
    for step in steps:
        phone.tap(step) if step[0].isupper() or " " in step else phone.paint(step)
    assert saved_grids(todays())["Blue"].removesuffix("/. . . . ." * 4) == row


def test_a_full_board_takes_the_last_crown_and_asks_about_another_square(start):
    phone = start(names="Blue").phone().enter("Blue", "c" + "w" * 24).paint("1")
    assert "last square does not fit the 5×5 frame" in phone.paint("l").text
    assert saved_grids(todays())["Blue"].endswith("W W1/L . . . .")
    assert "does not fit" in phone.tap("Go on entering", "Done").text


@pytest.mark.parametrize(
    ("tapped", "place", "then"),
    [
        ("wwww1mg wf1www1 f1fcww f1flg1g2 wggwg", "row 1, column 3", "1"),
        ("www1mg wf1www1 f1fcww f1fllg1g2 wggwg", "row 4, column 4", "1"),
        ("www1mg wf1www1 f1fcww f1flg1g2 wggwg1l", "row 6, column 1", ""),
    ],
)
def test_a_square_that_was_tapped_twice_is_offered_as_one_too_many(start, tapped, place, then):
    phone = start(names="Blue,Pink").phone().enter("Blue", tapped.replace(" ", ""))
    phone.tap("one square too many", f"one square too many at Blue's {place}")
    phone.paint(then).tap("Done")
    meant = "W W W1 M G/W F1 W W W1/F1 F C W W/F1 F L G1 G2/W G G W G1"
    assert saved_grids(todays())["Blue"] == meant
    assert "guess" not in phone.text


SLIPS = ["none"] * 4 + ["undo", "redo", "correct", "correct later", "forget", "other phone"]


@given(grids(5), st.data())
def test_a_kingdom_that_is_entered_with_corrected_slips_is_saved_as_meant(grid, data):
    rows = [row.lower().split() for row in kingdom_of(grid).lines()]
    meant = [square for row in rows for square in [*row, *"." * (5 - len(row))]]
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as folder:
        stub_the_reader(patch)
        patch.setenv("KDSCORE_HOME", folder)
        computer = Computer(names="Blue,Pink")
        phone, other = computer.phone().enter("Blue", ""), computer.phone().enter("Pink", "")
        to_correct, others_squares = [], 0

        def go_to(index):
            return phone.tap(f"row {index // 5 + 1}, column {index % 5 + 1}:")

        for index, square in enumerate(meant):
            slip = data.draw(st.sampled_from(SLIPS))
            wrong = "l" if square[0] == "w" else "w"
            if slip == "undo":
                phone.paint(data.draw(st.sampled_from(".w"))).tap("Undo").paint(square)
            elif slip == "redo":
                phone.paint(square[0]).tap("Undo", "Redo").paint(square[1:])
            elif slip == "correct":
                phone.paint(wrong)
                go_to(index).paint(square)
            elif slip == "correct later":
                phone.paint(wrong)
                to_correct.append(index)
            elif slip == "forget" and index and meant[index - 1] == "." and square != ".":
                go_to(index - 1).paint(square)  # as if the hole before it had been left out
                go_to(index - 1).tap(PUSH)
                to_correct = [each for each in to_correct if each != index - 1]
            elif slip == "other phone" and others_squares < 24:
                phone.paint(wrong)
                other.paint("g")
                others_squares += 1
                phone.tap("Undo").paint(square)
            else:
                phone.paint(square)
            if to_correct and (index == len(meant) - 1 or data.draw(st.booleans())):
                while to_correct:
                    go_to(to_correct[0]).paint(meant[to_correct.pop(0)])
        blue, pink = kdscore.load(todays()).players
        computer.close()
    assert blue.kingdom.squares == kingdom_of(grid).squares
    assert len(pink.kingdom.squares) == others_squares


def test_on_a_kingdoms_page_undo_is_for_that_kingdom(start):
    computer = start(names="Blue,Pink")
    one, other = computer.phone().enter("Blue", "cw"), computer.phone().enter("Pink", "cl")
    one.tap("Undo")
    other.paint("l").tap("Done", "The rest are holes", SETTINGS).tap("Add", name="Green").tap(
        "Undo"
    )
    assert saved_grids(todays()) == {"Blue": "C . . . .", "Pink": "C L L . ."}
    one.look().tap("Redo").paint("1")
    assert saved_grids(todays())["Blue"] == "C W1 . . ."


def test_a_stale_tap_mentions_another_phone_only_if_another_phone_tapped(start):
    computer = start(names="Blue")
    one, other = computer.phone().enter("Blue", ""), computer.phone().enter("Blue", "")
    stale = one.find("castle")
    assert "out of date" in one.press(stale).press(stale).error
    assert "Another phone" in other.paint("w").error


def test_a_tap_that_is_sent_again_counts_once(start):
    phone = start(names="Blue").phone().enter("Blue", "c")
    hole = phone.find("hole")
    assert phone.press(hole, tap="1").press(hole, tap="1").error == ""
    camera = phone.paint("w").tap("Undo", "Undo", "Undo", "Done").camera()
    assert saved_grids(todays()) == {"Blue": "."}
    phone.photograph("", SMALL[0], f"{camera}?tap=2").photograph("", SMALL[0], f"{camera}?tap=2")
    assert ("Whose kingdom" in phone.text, "to go" in phone.text) == (True, False)


def controls(phone):
    question = phone.page.select_one(".question")
    return [words_of(each) for each in question.select("label, a, button")]


def test_the_same_kingdom_twice_offers_a_retake_of_each_first(start):
    phone = start(names="Blue,Pink,Green").phone()
    phone.photograph("Blue", FULL[0]).photograph("Pink", FULL[0])
    assert controls(phone)[:2] == ["Retake Blue", "Retake Pink"]
    assert "✓" not in phone.text
    assert phone.photograph("Pink", FULL[1]).text.count("✓") == 2


@pytest.mark.parametrize("pink", ["C M3 W", "C M3 M3"])
def test_other_dominoes_is_never_the_first_answer(start, pink):
    phone = start(names="Blue,Pink").phone().photograph("Blue", "C M3 W").photograph("Pink", pink)
    assert any("other dominoes" in each for each in controls(phone)[1:])
    assert controls(phone)[0].startswith(("Retake", "Correct"))


def test_a_misplay_that_is_taken_off_is_reported_and_crossed_out(start):
    phone = start(names="Blue,Pink,Green").phone().photograph("Blue", "C W1 F L L")
    phone.tap("Take off").photograph("Pink", "C F1 W G G").tap("Take off")
    seat = words_of(phone.page.select(".seat")[1])
    assert ("Taken off: 1 misplaced domino, in row 1" in seat, "✓" in seat) == (True, False)
    assert len(phone.page.select(".crossed")) == 2


def test_a_rejected_photo_offers_a_retake_and_a_blank_board(start):
    phone = start(names="Blue").phone().photograph("Blue", CUT_OFF)
    assert ("Correct" in words_of(phone.page.select_one(".seat")), controls(phone)[0]) == (
        False,
        "Retake",
    )
    phone.enter("Blue", "c")
    assert saved_grids(todays()) == {"Blue": "C . . . ."}


@pytest.mark.parametrize(
    ("game", "answer"),
    [
        ("players: {Blue: 4, Pink: 4}", "Pink's is bigger"),
        ("players: {Blue: 4, Pink: 4}", "They are equal"),
        ("players: {Blue: C W1 F L L, Pink: 4}", "Take off"),
        ("players: {Blue: C M3 W2, Pink: 4}", "other dominoes"),
        ("players: {Blue: C M3 W2, Pink: 4}", "be wheat with no crown"),
        ("rules: queendomino\nplayers: {Blue: {kingdom: C T F, towers: 1}, Pink: 4}", "Blue has"),
        (f"rules: mighty-duel\nplayers: {{Blue: {WITH_ITS_HOLES}, Pink: 4}}", "No, we played"),
    ],
)
def test_an_answer_can_be_changed_in_a_reopened_game(start, game, answer):
    earlier_game(f"id: abcdef12\n{game}")
    computer = start()
    phone = computer.phone().tap(SEASON, "Open it")
    computer.wait_for_the_search()
    asked = controls(phone.look())
    assert not phone.tap(answer).page.select(".question")
    computer.restart()
    phone.look().press(phone.page.select_one("#answers button")).tap(SAVE)
    computer.wait_for_the_search()
    assert controls(phone.look()) == asked


def test_the_answer_to_a_tie_ends_with_the_tie(start):
    file = earlier_game("players: {Blue: 4, Pink: 4, Green: 1}")
    phone = start(file=file).phone().tap("Pink's is bigger").score("Green", 2).tap(SAVE)
    assert "winner: Pink" in file.read_text()
    assert "Whose largest" in phone.score("Green", 4).text
    phone.tap("Blue and Green have equal", SAVE)
    assert kdscore.judge(kdscore.load(file)).winners == ["Blue", "Green"]
    assert "say otherwise" not in phone.score("Pink", 9).tap(SAVE).text
    assert "winner" not in file.read_text()


def test_a_tie_of_three_shows_three_territories(start):
    file = earlier_game("players: {Blue: C W1 F, Pink: cl1f/.g./.g., Green: C F1 G}")
    assert len(start(file=file).phone().page.select("#winner figure")) == 3


def test_real_names_take_the_seats_of_unused_colours(start):
    phone = start().phone().photograph("", " & ".join(SMALL)).tap("Green")
    for name in "Red", "Brown", "White":
        phone.tap("Add", name=name)
    assert list(saved_grids(todays())) == ["Red", "Green", "Brown", "White"]
    assert "White wins" in phone.text


def test_two_forgotten_holes_are_the_first_guess(start):
    phone = start(names="Blue,Pink").phone().score("Pink", 40).enter("Blue", WITHOUT_ITS_HOLES)
    phone.tap("Done", "was left out", "Blue's row ")
    assert saved_grids(todays())["Blue"] == WITH_ITS_HOLES


GREEN_WITHOUT_ITS_FIRST_HOLE = "m1lwlwww1wf1wwwwcw1s1swlg.fl1l"


def test_done_asks_about_a_kingdom_that_stops_in_a_row(start):
    computer = start(names="Green,Blue")
    phone = computer.phone().score("Blue", 28).enter("Green", GREEN_WITHOUT_ITS_FIRST_HOLE)
    assert "stops in the middle of row 5" in phone.tap("Done").text
    assert kdscore.load(todays()).half_entered
    computer.restart()
    phone = computer.phone().tap(
        "Done", "was left out", "a hole left out at Green's row 1, column 1"
    )
    assert "Green wins with 29" in phone.text


def test_a_kingdom_that_is_wider_than_the_frame_can_be_entered(start):
    phone = start(names="Blue").phone().enter("Blue", "ffwwllffcwll..w...")
    phone.tap("Done", "wider than the frame", "Done")
    assert saved_grids(todays())["Blue"] == "F F W W L L/F F C W L L/. . W . . ."
