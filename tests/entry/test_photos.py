"""Photos in an entry. The reader is stubbed, so a photo is its grids as text."""

import sys
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from kdscore import InputError
from kdscore.entry import dividing
from kdscore.formats import limits
from kdscore.formats.photos import Photo
from kdscore.photo import reader
from kdscore.photo.facts import Doubt, Overruled
from tests.entry.helpers import board, names, seated, square
from tests.phone.driver import CUT_OFF, stub_the_reader

EVENING = datetime(2026, 12, 4, 18, 0)
UNSURE = Doubt("close-call", ((1, 2),), ())


@pytest.fixture(autouse=True)
def stubbed(monkeypatch):
    stub_the_reader(monkeypatch)


def take(entry, grids, name="", taken=None, **options):
    photo = Photo(grids.encode(), None)
    read = entry.album.read([photo], entry.beside_a_photo_of(name), entry.rules, phone="one")
    entry.add_photo(read.sent_as("", taken, is_undated=False), name, **options)


def waiting(entry):
    return [str(each.kingdom) for each in entry.contents.unclaimed]


def read_beside_others(monkeypatch, **changes):
    """From now on, the last kingdom that shares the box is read with these changes."""

    def choose_grids(sightings, box):
        assert len(box) == 48
        return [*sightings[:-1], sightings[-1]._replace(**changes)]

    monkeypatch.setattr(reader, "choose_grids", choose_grids)


def test_a_photo_is_its_players_and_keeps_its_picture():
    entry = seated("Blue", "Pink")
    take(entry, "C W1 F", "pink")
    pink = entry.player("Pink")
    assert (str(pink.kingdom), pink.unfinished, pink.photographed) == ("C W1 F", False, True)
    assert entry.album.shots[pink.photo_id][2:] == (b"jpeg", "one")


def test_each_photo_gives_its_kingdoms_or_its_failure():
    entry = seated("Blue")
    photos = [
        Photo(b"nothing", "a.jpg"),
        Photo(b"C W W & C F F", "b.jpg"),
        Photo(b"C L L", "c.jpg"),
    ]
    told = []
    read = entry.album.read(photos, [], entry.rules, progress=lambda *said: told.append(said))
    assert list(map(names, read.kingdoms)) == [[], ["b 1", "b 2"], ["c"]]
    assert read.kingdoms[2][0].place.file == "c.jpg"
    assert told == [(0, 3), (1, 3), (2, 3)]
    assert {shot.jpeg for shot in entry.album.shots.values()} == {b""}
    with pytest.raises(InputError, match=r"a\.jpg: No kingdom"):
        entry.add_photo(read)


def test_photos_are_refused_in_a_game_that_the_reader_does_not_know():
    entry = seated("Blue", rules=("origins",))
    with pytest.raises(InputError, match=r"^a\.jpg: kdscore cannot read photos of Origins"):
        entry.album.read([Photo(b"C W W", "a.jpg")], [], entry.rules)


def test_a_photo_that_is_cut_off_leaves_the_seat_unfinished_and_replaces_nothing():
    entry = seated("Blue")
    take(entry, CUT_OFF, "Blue")
    assert not entry.finished
    take(entry, "C W1 F", "Blue")
    with pytest.raises(InputError, match="What Blue had is kept"):
        take(entry, CUT_OFF, "Blue", may_replace=False)
    assert (board(entry, "Blue"), waiting(entry)) == ("C W1 F", [])


def test_a_photo_that_may_not_replace_waits_under_its_players_name():
    entry = seated("Blue")
    take(entry, "C W1 F", "Blue", may_replace=False)
    take(entry, "C M3 W", "Blue", may_replace=False)
    assert (board(entry, "Blue"), waiting(entry)) == ("C W1 F", ["C M3 W"])
    assert [(each.name, each.named) for each in entry.contents.unclaimed] == [("Blue", True)]
    take(entry, "C L L")
    take(entry, "C M3 W", "Blue")
    assert (board(entry, "Blue"), waiting(entry)) == ("C M3 W", ["C L L"])


def test_the_kingdoms_of_a_table_wait_and_are_claimed_in_turn():
    entry = seated("Navy", "Green", "Pink")
    take(entry, "C W1 F & C M3 W & C L L & C G G & C S S", "Navy")
    for name in None, "Teal", "Navy", "Lime", "Sand":
        entry.claim(name)
    assert [(each.name, each.colour, str(each.kingdom)) for each in entry.players] == [
        ("Navy", "blue", "C L L"),
        ("Teal", "green", "C M3 W"),
        ("Lime", "pink", "C G G"),
        ("Sand", "yellow", "C S S"),
    ]


def test_only_so_many_kingdoms_may_wait(monkeypatch):
    monkeypatch.setattr(limits, "UNCLAIMED", 2)
    entry = seated("Blue")
    take(entry, "C W W & C F F")
    with pytest.raises(InputError, match=r"^First say whose"):
        take(entry, "C L L")


def test_a_later_photo_improves_an_earlier_reading(monkeypatch):
    entry = seated("Blue", "Pink")
    take(entry, "C W1 F", "Blue")
    overruled = Overruled((1, 2), "W1", "W")
    read_beside_others(monkeypatch, rows=(("C", "W", "F"),), overruled=(overruled,))
    take(entry, "C M3 W", "Pink")
    blue = entry.player("Blue")
    assert (str(blue.kingdom), blue.overruled[0].seen) == ("C W F", square("W1"))
    assert entry.album.is_untouched(blue, entry.rules)


@pytest.mark.parametrize(
    "changes",
    [
        {"rows": (("C", "W", "F"),), "doubts": (UNSURE,)},
        {"rows": (("C", "W", "F"),), "origin": (1, 0)},
        {"rows": (("C", "W"),)},
        {"rows": (("C", "W", "F"), ("W", "W", "."))},
    ],
)
def test_a_reading_is_no_better_with_more_doubts_or_off_its_picture(monkeypatch, changes):
    entry = seated("Blue", "Pink")
    take(entry, "C W1 F", "Blue")
    read_beside_others(monkeypatch, **changes)
    take(entry, "C M3 W", "Pink")
    assert board(entry, "Blue") == "C W1 F"


def test_a_doubt_that_a_later_photo_settles_is_gone_unless_a_person_came_first(monkeypatch):
    for confirms in False, True:
        entry = seated("Blue", "Pink")
        read_beside_others(monkeypatch, doubts=(UNSURE,))
        take(entry, "C W1 F", "Blue")
        if confirms:
            entry.confirm("Blue", UNSURE.cells)
        assert entry.album.is_untouched(entry.player("Blue"), entry.rules) != confirms
        stub_the_reader(monkeypatch)
        take(entry, "C M3 W", "Pink")
        assert entry.player("Blue").doubts == ()


def test_a_kingdom_that_is_corrected_while_a_photo_is_read_stays_corrected(monkeypatch):
    entry = seated("Blue", "Pink")
    take(entry, "C W1 F", "Blue")
    read_beside_others(monkeypatch, rows=(("C", "W", "F"),))
    read = entry.album.read([Photo(b"C M3 W", None)], entry.players, entry.rules)
    entry.set_squares("Blue", {(1, 3): square("L")})
    entry.add_photo(read, "Pink")
    assert board(entry, "Blue") == "C W1 L . ."
    assert not entry.album.is_untouched(entry.player("Blue"), entry.rules)


def gallery(*minutes, players=("Blue", "Pink")):
    entry = seated(*players)
    entry.set_date(str(EVENING.date()))
    for each in minutes:
        take(entry, "C W W", taken=EVENING + timedelta(minutes=each))
    return entry


@pytest.mark.parametrize(
    ("minutes", "players", "cuts"),
    [
        ((0, 7.9), 2, []),
        ((8, 0), 2, [1]),
        ((0, 1, 2), 2, []),
        ((0, 1, 2), 1, []),
        ((0, 1, 2, 3), 2, [2]),
        ((0, 1, 2, 3, 4, 5), 4, [3]),
        ((0, 1, 2, 3, 4, 5), 2, [2, 4]),
        ((0, 1, 1, 1, 2), 2, [4]),
        ((0, 30, 31, 32, 33), 2, [1, 3]),
    ],
)
def test_photos_are_divided_by_their_times_and_then_by_their_number(minutes, players, cuts):
    contents = gallery(*minutes, players="ABCD"[:players]).contents
    assert dividing.likely_cuts(contents) == cuts
    assert dividing.needs_dividing(contents) == bool(cuts)
    parts = dividing.divided(contents, cuts)
    assert [each for part in parts for each in part] == list(contents.unclaimed)
    assert len(parts) == len(cuts) + 1


@pytest.mark.parametrize(
    ("hours", "is_another_day"), [(-18.1, True), (-18, False), (11.9, False), (12, True)]
)
def test_a_games_day_goes_on_until_six_in_the_morning(hours, is_another_day):
    assert dividing.needs_dividing(gallery(hours * 60).contents) == is_another_day
    assert not dividing.needs_dividing(gallery().contents)


def test_a_photo_shares_its_box_with_those_of_its_time():
    entry = gallery(0, 7, 20)
    take(entry, "C W1 F", "Blue")

    def sharing(minutes):
        found = dividing.likely_of_one_game(entry.contents, EVENING + timedelta(minutes=minutes))
        return [each.taken.minute if each.taken else each.name for each in found]

    assert sharing(1) == [0, 7, "Blue"]
    assert sharing(12) == [7, "Blue"]
    assert sharing(2000) == []
    take(entry, "C M3 W", "Pink")
    assert sharing(1) == []  # a fifth kingdom cannot be of the same game


@pytest.mark.parametrize(
    ("has_begun", "minutes", "stays"),
    [(True, (0, 60), 1), (False, (0, 60), 0), (True, (0, 60, 61), 0), (True, (0, 2000), 0)],
)
def test_the_last_photos_stay_if_they_can_complete_the_game(has_begun, minutes, stays):
    entry = gallery(*minutes)
    if has_begun:
        entry.set_score("Blue", "4")
    parts = dividing.divided(entry.contents, [1])
    assert list(dividing.part_that_stays(entry.contents, parts)) == parts[-1][:stays]


def test_photos_that_went_to_another_game_cannot_be_brought_back_by_undo():
    entry = gallery(0, 60)
    take(entry, "C F F")
    entry.keep_from_the_gallery(entry.contents.unclaimed[1:2])
    assert (waiting(entry), entry.steps) == (["C W W", "C F F"], 0)
    assert dividing.from_the_gallery(entry.contents) == []
    whole = gallery(0, 60)
    whole.keep_from_the_gallery(whole.contents.unclaimed)
    assert whole.steps == 4


def test_a_game_from_the_gallery_has_its_day_and_is_read_against_its_own_box(monkeypatch):
    source = gallery(0, 2000)
    entry = seated("Blue", "Pink")
    read_beside_others(monkeypatch, rows=(("C", "W1", "F"),))
    first, second = source.contents.unclaimed
    entry.take_from_the_gallery([replace(first, photo_id=""), second], source.album)
    assert (entry.contents.date, entry.steps) == ("2026-12-04", 0)
    assert waiting(entry) == ["C W W", "C W1 F"]
    assert dividing.from_the_gallery(entry.contents) == []


def test_it_is_the_last_of_three_parts_that_stays():
    entry = gallery(0, 60, 120)
    entry.set_score("Blue", "4")
    parts = dividing.divided(entry.contents, [1, 2])
    assert dividing.part_that_stays(entry.contents, parts) == parts[2]


def test_a_kingdom_from_the_gallery_loses_its_time_with_its_seat():
    entry = gallery(0)
    entry.claim("Blue")
    assert entry.player("Blue").taken is None


def test_photos_from_the_gallery_leave_the_games_own_in_the_album():
    source = gallery(0)
    entry = seated("Blue", "Pink")
    take(entry, "C W1 F", "Blue")
    entry.take_from_the_gallery(source.contents.unclaimed, source.album)
    assert entry.album.is_untouched(entry.player("Blue"), entry.rules)


def test_the_picture_is_straightened_for_the_reading_that_was_chosen(monkeypatch):
    def straightened(picture, sighting, reading):
        return f"{picture}: {sighting.rows[0][1]} as {reading.rows[0][1]}".encode()

    monkeypatch.setattr(reader, "straightened", straightened)
    read_beside_others(monkeypatch, rows=(("C", "W", "F"),))
    entry = seated("Blue")
    take(entry, "C W1 F", "Blue")
    assert entry.album.shots[entry.player("Blue").photo_id].jpeg == b"picture: W1 as W"


def test_without_the_photo_extra_the_error_names_the_photo(monkeypatch):
    monkeypatch.setitem(sys.modules, "kdscore.photo.reader", None)
    entry = seated("Blue")
    with pytest.raises(InputError, match=r"^a\.jpg: .*photo"):
        entry.album.read([Photo(b"C W W", "a.jpg")], [], entry.rules)
