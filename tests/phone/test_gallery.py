"""Photos from days without the computer."""

from datetime import date, datetime
from io import BytesIO

import pillow_heif
import pytest
from PIL import Image

import kdscore
from kdscore.games.folder import games_folder, games_in
from kdscore.photo.picture import time_taken
from tests.phone.driver import SMALL, files, words_of

FRIDAY = [f"{grid} @ 2026-03-06 18:0{n}" for n, grid in enumerate(SMALL[:3])]
SUNDAY = [f"{grid} @ 2026-03-08 11:0{n}" for n, grid in enumerate(SMALL[1:])]


def chosen(phone, photos):
    camera = phone.camera()
    for photo in photos:
        phone.photograph("", photo, camera)
    return phone


def division(phone):
    return [len(part.select("figure")) for part in phone.page.select(".thumbnails")]


def games():
    loaded = map(kdscore.load, games_in(games_folder()))
    return [(game.date, [len(each.kingdom.squares) for each in game.players]) for game in loaded]


def test_six_photos_become_two_dated_games_even_through_a_restart(start, run):
    computer = start()
    phone = chosen(computer.phone(), [*reversed(SUNDAY), "a cat", *FRIDAY])
    computer.restart()
    assert division(phone.look()) == [3, 3]
    assert "The game of 2026-03-06" in phone.tap("Yes, go on").text
    phone.tap("Blue", "Green", "Pink", "Finish without Yellow")
    computer.restart()
    phone.look().tap("Go on with the photos of 2026-03-08", "Blue", "Green", "Pink")
    assert games() == [("2026-03-06", [3, 5, 3]), ("2026-03-08", [5, 3, 5])]
    assert run("season", "--json").json["warnings"] == []
    assert len(phone.tap("Next game").page.select(".seat")) == 3


@pytest.mark.parametrize(
    ("names", "minutes", "parts"),
    [
        ("A,B,C", [0, 1, 2, 3, 4, 5], [3, 3]),
        ("A,B,C,D", [0, 1, 30, 31, 32], [2, 3]),
        ("A,B,C", [0, 1, 2, 3], [4]),
        ("A,B", [0, 1, 2, 3, 40, 41], [2, 2, 2]),
    ],
)
def test_games_are_told_by_gaps_and_by_the_number_of_players(start, names, minutes, parts):
    photos = [f"C W F @ 2026-03-06 18:{minute:02}" for minute in minutes]
    assert division(chosen(start(names=names).phone(), photos)) == parts


def test_the_division_can_be_changed(start):
    phone = chosen(start().phone(), [*FRIDAY, *SUNDAY])
    assert division(phone.tap("Join these")) == [6]
    phone.press(phone.page.select("figure a")[1]).tap("Yes, go on")
    assert ("2 to go" in phone.text, len(files())) == (True, 2)


def test_photos_without_a_date_or_with_a_wrong_one_are_of_today(start):
    phone = chosen(start(names="Blue,Pink").phone(), [SMALL[0], f"{SMALL[1]} @ 2000-01-01 00:00"])
    phone.tap("Blue", "Pink")
    assert games() == [(str(date.today()), [3, 5])]


def test_old_photos_do_not_slip_into_tonights_game(start):
    phone = start(names="Blue,Green,Pink").phone().photograph("Blue", SMALL[0])
    chosen(phone, [*FRIDAY[:2], SMALL[1]])
    headings = [words_of(each) for each in phone.page.select("section h2")]
    assert headings == ["The game of 2026-03-06", "The rest of this game"]
    tonight = f"/games/{phone.address}/"
    phone.tap("Yes, go on").open(tonight).tap("Green")
    assert games() == [("2026-03-06", [0, 0, 0]), (str(date.today()), [3, 5, 0])]


def test_they_can_all_be_kept_in_the_open_game(start):
    phone = chosen(start(names="Blue,Pink").phone(), FRIDAY[:2])
    assert "2026-03-06" in "".join(files().values())
    phone.tap("they all belong")
    assert "2026-03-06" not in "".join(files().values())
    phone.tap("Blue", "Pink")
    assert games() == [(str(date.today()), [3, 5])]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_the_time_is_read_from_the_exif(kind):
    pillow_heif.register_heif_opener()
    exif, dated, bare = Image.Exif(), BytesIO(), BytesIO()
    exif.get_ifd(0x8769)[0x9003] = "2026:03:06 18:30:05"
    Image.new("RGB", (64, 64)).save(dated, kind, exif=exif.tobytes())
    Image.new("RGB", (64, 64)).save(bare, kind)
    assert time_taken(dated.getvalue()) == datetime(2026, 3, 6, 18, 30, 5)
    assert [time_taken(data) for data in (bare.getvalue(), b"\xff\xd8\xff")] == [None, None]


def test_three_kingdoms_are_no_mighty_duel(start):
    chosen(start("mighty-duel", names="Blue,Pink").phone(), FRIDAY).tap("Yes, go on")
    (text,) = files().values()
    assert ("2026-03-06" in text, "mighty-duel" in text) == (True, False)


def test_a_file_that_was_given_is_not_deleted_by_a_division(start):
    (file := games_folder() / "mine.yaml").write_text("# Our holiday\n")
    chosen(start(file=file).phone(), [*FRIDAY, *SUNDAY]).tap("Yes, go on")
    assert "# Our holiday" in file.read_text()


def test_a_blank_time_gives_way_to_the_other():
    exif, photo = Image.Exif(), BytesIO()
    exif.get_ifd(0x8769)[0x9003] = "    :  :     :  :  "
    exif[0x0132] = "2026:03:06 18:30:05"
    Image.new("RGB", (64, 64)).save(photo, "JPEG", exif=exif.tobytes())
    assert time_taken(photo.getvalue()) == datetime(2026, 3, 6, 18, 30, 5)
