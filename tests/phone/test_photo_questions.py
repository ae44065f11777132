"""What the page asks about a photo, and shows while it asks."""

from kdscore.games.folder import games_folder
from tests.phone.driver import CUT_OFF, FRIDAY, SMALL, words_of
from tests.phone.saved_games import games, todays


def test_a_photo_for_a_deleted_game_asks_first(start):
    computer = start(names="Blue,Pink")
    phone = computer.phone()
    camera = phone.camera("Blue")
    todays().unlink()
    assert "1 point" not in phone.photograph("Blue", SMALL[0], camera).open("/").text
    assert "1 point" in phone.say_of_the_photo("Use the photo for the current game").text


def test_photos_that_are_chosen_again_double_no_game(start):
    computer = start(names="Blue,Pink")
    phone = computer.phone().choose(FRIDAY[:1]).choose(FRIDAY[:2])
    assert phone.notice["text"] == "This photo is already in this game."
    phone.tap("Blue", "Pink", "Next game")
    computer.restart()
    assert "already in the game of 2026-03-06" in phone.look().choose(FRIDAY[:2]).notice["text"]
    assert "Whose" not in phone.text
    assert "2 to go" in phone.say_of_the_photo("Use it again").text


def test_a_cut_off_photo_is_reported_at_once_and_a_retake_fills_its_seat(start):
    phone = start(names="Blue,Pink").phone().choose([CUT_OFF])
    assert "Too much of this kingdom is cut off" in phone.text
    question = phone.tap("Blue").page.select_one(".question")
    assert len(question.select(".board")) == 2  # its reading, and the photo
    phone.choose([SMALL[0]]).tap("Add", name="blue")
    assert (phone.error, games()[0][1]) == ("", [3, 0])


def test_seats_are_not_removed_while_their_kingdoms_wait(start):
    computer = start(names="Blue,Green,Pink")
    stale = computer.phone().score("Blue", 4)
    phone = computer.phone().choose([" & ".join(SMALL[:2])])
    assert ("Finish without" in stale.text, "Finish without" in phone.text) == (True, False)


def test_taking_a_guess_back_brings_the_doubt_back_even_after_a_restart(start):
    doubt = "{reason: hidden, cells: [[1, 2], [1, 3]], readings: [[[1, 2, W1]], [[1, 3, L]]]}"
    file = games_folder() / "a.yaml"
    file.write_text(f"players: {{Blue: {{kingdom: C W F, unsure: [{doubt}]}}}}")
    computer = start(file=file)
    phone = computer.phone()
    computer.wait_for_the_search()
    asked = words_of(phone.look().page.select_one(".question"))
    assert "built by the rules" in phone.tap("wheat with 1 crown").text
    computer.restart(file=file)
    phone = computer.phone().tap("Change")
    computer.wait_for_the_search()
    assert words_of(phone.look().page.select_one(".question")) == asked


def test_a_misplay_that_an_earlier_answer_settled_is_told_beside_the_winner(start):
    phone = start(names="Blue,Pink").phone().photograph("Blue", "C W1 F L L").tap("as it lies")
    phone.photograph("Pink", "C M3 W G G")
    assert "Pink's two grass squares don't touch" in words_of(phone.page.find(id="winner"))


def test_a_late_photo_offers_the_player_who_was_left_out(start):
    phone = start(names="Blue,Pink").phone()
    camera = phone.camera("Pink")
    phone.score("Blue", 1).tap("Finish without").photograph("Pink", SMALL[2], camera)
    assert "It was taken for Pink" in phone.text
    assert "Pink wins" in phone.tap("+ Pink").text
