"""Photos from the gallery go to the game on the screen, one game's at a time."""

import shutil
from datetime import date, datetime
from io import BytesIO

import pillow_heif
import pytest
from PIL import Image

from kdscore.games.folder import games_folder
from kdscore.photo.picture import time_taken
from tests.phone.driver import CUT_OFF, FRIDAY, SMALL, SUNDAY
from tests.phone.saved_games import files, games

TODAY = str(date.today())
ONE_AT_A_TIME = "Choose one game's photos at a time."
FIFTH = "C S2 W @ 2026-03-06 18:09"


def test_four_photos_make_a_dated_finished_game_with_one_tap_for_each_player(start):
    phone = start().phone().choose(FRIDAY)
    assert "This game has the date of its photos, 2026-03-06." in phone.text
    assert "is not finished" not in phone.text
    assert "Yellow wins with 6" in phone.tap("Blue", "Green", "Pink", "Yellow").text
    assert games() == [("2026-03-06", [3, 5, 3, 5])]


def test_photos_of_several_games_are_entered_in_turn_even_through_a_restart(start, run):
    computer = start(names="Blue,Pink")
    phone = computer.phone().choose([SUNDAY[0], "a cat", SUNDAY[1]]).tap("Blue")
    computer.restart()
    phone.look().tap("Pink", "Next game").choose(FRIDAY[1:3]).tap("Blue", "Pink", "Next game")
    assert games() == [("2026-03-08", [3, 5]), ("2026-03-06", [5, 3]), (TODAY, [0, 0])]
    assert run("season", "--json").json["warnings"] == []


@pytest.mark.parametrize(
    ("photos", "reason"),
    [
        ([FRIDAY[0], SMALL[1], SUNDAY[2]], "These photos are of different days."),
        ([*FRIDAY, FIFTH], "These are more kingdoms than this game can seat."),
        ([" & ".join([*SMALL, FIFTH])], "These are more kingdoms than this game can seat."),
    ],
)
def test_photos_of_several_games_change_nothing(start, photos, reason):
    phone = start().phone()
    before = files()
    assert phone.choose(photos).notice["text"] == f"{reason} {ONE_AT_A_TIME}"
    assert files() == before
    assert "4 to go" in phone.choose(FRIDAY).text


def test_more_photos_are_refused_while_a_games_photos_wait_for_players(start):
    phone = start().phone().choose(FRIDAY[:3]).choose(SUNDAY[:3])
    assert phone.notice["text"].startswith("First say whose")
    assert "3 to go" in phone.text


def test_a_photo_that_is_cut_off_leaves_room_for_its_retake(start):
    assert "5 to go" in start().phone().choose([CUT_OFF, *FRIDAY]).text


def test_a_game_with_five_players_seats_five_kingdoms(start):
    assert "5 to go" in start(names="A,B,C,D,E").phone().choose([*FRIDAY, FIFTH]).text


def test_a_mighty_duel_accepts_three_photos_only_if_the_rule_was_inherited(start):
    phone = start("mighty-duel", names="Blue,Pink").phone().choose(FRIDAY[:3])
    assert ONE_AT_A_TIME in phone.notice["text"]
    assert (
        "3 to go"
        in phone.score("Blue", 1).score("Pink", 2).tap("Next game").choose(FRIDAY[:3]).text
    )


def test_a_game_with_a_kingdom_keeps_its_date_and_says_that_the_photo_has_another(start):
    phone = start(names="Blue,Pink").phone().photograph("Blue", SMALL[0]).choose(FRIDAY[1:2])
    assert f"This photo is of 2026-03-06. The game's date is {TODAY}." in phone.text
    phone.tap("Pink")
    assert games() == [(TODAY, [3, 5])]


def test_the_page_says_which_photo_has_no_date(start):
    phone = start(names="Blue,Pink").phone().choose([FRIDAY[0], SMALL[1]])
    assert "no date" not in phone.text
    assert "This photo has no date. The game's date is 2026-03-06." in phone.tap("Blue").text


def test_photos_without_a_date_or_with_a_wrong_one_are_of_today(start):
    phone = start(names="Blue,Pink").phone().choose([SMALL[0], f"{SMALL[1]} @ 2000-01-01 00:00"])
    phone.tap("Blue", "Pink")
    assert games() == [(TODAY, [3, 5])]


def test_undo_takes_back_all_the_photos_and_their_date(start):
    phone = start(names="Blue,Pink").phone().choose(FRIDAY[:2]).tap("Undo")
    assert (games(), "Whose" in phone.text) == ([(TODAY, [0, 0])], False)


def test_a_photo_from_the_camera_for_the_whole_table_is_dated_today(start):
    phone = start(names="Blue,Pink").phone()
    camera = phone.page.select_one("#whole-table input[capture]")["data-url"]
    assert "no date" not in phone.photograph("", " & ".join(SMALL[:2]), camera).text
    phone.tap("Blue", "Pink")
    assert games() == [(TODAY, [3, 5])]


def test_a_file_that_was_saved_in_the_middle_of_a_batch_opens_with_all_its_kingdoms(start):
    shutil.copy("tests/saved/format-5-batch.yaml", games_folder())
    phone = start().phone()
    assert "6 to go" in phone.text
    assert "4 to go" in phone.tap("Blue", "Pink").text
    (text,) = files().values()
    assert text.count("photo: true") == 6
    assert "# Photo 1 was taken at 2026-03-06 18:00:00" in text


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_the_time_of_a_photo_is_read_from_its_exif_data(kind):
    pillow_heif.register_heif_opener()
    exif, dated, bare = Image.Exif(), BytesIO(), BytesIO()
    exif.get_ifd(0x8769)[0x9003] = "2026:03:06 18:30:05"
    Image.new("RGB", (64, 64)).save(dated, kind, exif=exif.tobytes())
    Image.new("RGB", (64, 64)).save(bare, kind)
    assert time_taken(dated.getvalue()) == datetime(2026, 3, 6, 18, 30, 5)
    assert [time_taken(data) for data in (bare.getvalue(), b"\xff\xd8\xff")] == [None, None]


def test_a_blank_exif_capture_time_falls_back_to_the_modification_time():
    exif, photo = Image.Exif(), BytesIO()
    exif.get_ifd(0x8769)[0x9003] = "    :  :     :  :  "
    exif[0x0132] = "2026:03:06 18:30:05"
    Image.new("RGB", (64, 64)).save(photo, "JPEG", exif=exif.tobytes())
    assert time_taken(photo.getvalue()) == datetime(2026, 3, 6, 18, 30, 5)
