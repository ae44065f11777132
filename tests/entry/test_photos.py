"""Photos in an entry. The reader is stubbed, so a photo is its grids as text."""

import sys
from datetime import date

import pytest

from kdscore import InputError
from kdscore.entry import photos, squares
from kdscore.entry.album import joined
from kdscore.entry.photos import other_kingdoms
from kdscore.formats import limits
from kdscore.formats.photos import Photo
from kdscore.photo import reader
from kdscore.photo.facts import Doubt, Overruled
from tests.entry.helpers import board, names, seated, square
from tests.phone.driver import CUT_OFF, stub_the_reader

FRIDAY = date(2026, 12, 4)
UNSURE = Doubt("close-call", ((1, 2),), ())


@pytest.fixture(autouse=True)
def stubbed(monkeypatch):
    stub_the_reader(monkeypatch)


def take(entry, grids, name="", **options):
    photo = Photo(grids.encode(), None)
    read = entry.album.read([photo], other_kingdoms(entry.contents, name), entry.rules, phone="one")
    entry.apply(photos.add_photo, entry.household, read, name, **options)


def waiting(entry):
    return [str(each.kingdom) for each in entry.contents.unclaimed]


def read_beside_others(monkeypatch, **changes):
    """From now on, the last kingdom that shares the box is read with these changes."""

    def choose_grids(sightings, box):
        assert len(box) == 48
        return [*sightings[:-1], sightings[-1]._replace(**changes)]

    monkeypatch.setattr(reader, "choose_grids", choose_grids)


def test_a_photo_fills_the_seat_of_its_player_and_keeps_its_picture():
    entry = seated("Blue", "Pink")
    take(entry, "C W1 F", "pink")
    pink = entry.player("Pink")
    assert (str(pink.kingdom), pink.unfinished, pink.reading.is_of_a_photo) == (
        "C W1 F",
        False,
        True,
    )
    assert entry.album.shots[pink.photo.shot][2:] == (b"jpeg", "one")


def test_each_photo_gives_its_kingdoms_or_its_failure():
    entry = seated("Blue")
    files = [
        Photo(b"nothing", "a.jpg"),
        Photo(b"C W W & C F F", "b.jpg"),
        Photo(b"C L L", "c.jpg"),
    ]
    told = []
    read = entry.album.read(files, [], entry.rules, progress=lambda *said: told.append(said))
    assert list(map(names, read.kingdoms)) == [[], ["b 1", "b 2"], ["c"]]
    assert read.kingdoms[2][0].place.file == "c.jpg"
    assert told == [(0, 3), (1, 3), (2, 3)]
    assert {shot.jpeg for shot in entry.album.shots.values()} == {b""}
    with pytest.raises(InputError, match=r"a\.jpg: No kingdom"):
        entry.apply(photos.add_photo, entry.household, read)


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
        entry.apply(photos.claim, entry.household, name)
    assert [(each.name, each.preferences.colour, str(each.kingdom)) for each in entry.players] == [
        ("Navy", "blue", "C L L"),
        ("Teal", "green", "C M3 W"),
        ("Lime", "pink", "C G G"),
        ("Sand", "yellow", "C S S"),
    ]


def test_a_photo_is_refused_when_too_many_kingdoms_wait_for_a_player(monkeypatch):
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
    assert (str(blue.kingdom), blue.reading.overruled[0].seen) == ("C W F", square("W1"))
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
def test_a_new_reading_with_more_doubts_or_other_cells_is_not_taken(monkeypatch, changes):
    entry = seated("Blue", "Pink")
    take(entry, "C W1 F", "Blue")
    read_beside_others(monkeypatch, **changes)
    take(entry, "C M3 W", "Pink")
    assert board(entry, "Blue") == "C W1 F"


def test_a_later_photo_settles_a_doubt_and_confirming_counts_as_an_edit(monkeypatch):
    for confirms in False, True:
        entry = seated("Blue", "Pink")
        read_beside_others(monkeypatch, doubts=(UNSURE,))
        take(entry, "C W1 F", "Blue")
        if confirms:
            entry.apply(photos.confirm, "Blue", UNSURE.cells)
        assert entry.album.is_untouched(entry.player("Blue"), entry.rules) != confirms
        stub_the_reader(monkeypatch)
        take(entry, "C M3 W", "Pink")
        assert entry.player("Blue").reading.doubts == ()


def test_a_kingdom_that_is_corrected_while_a_photo_is_read_stays_corrected(monkeypatch):
    entry = seated("Blue", "Pink")
    take(entry, "C W1 F", "Blue")
    read_beside_others(monkeypatch, rows=(("C", "W", "F"),))
    read = entry.album.read([Photo(b"C M3 W", None)], entry.players, entry.rules)
    entry.apply_to("Blue", squares.set_squares, {(1, 3): square("L")})
    entry.apply(photos.add_photo, entry.household, read, "Pink")
    assert board(entry, "Blue") == "C W1 L . ."
    assert not entry.album.is_untouched(entry.player("Blue"), entry.rules)


def test_photos_that_are_joined_have_their_latest_readings_and_all_their_days(monkeypatch):
    entry = seated("Blue", "Pink")
    first = entry.album.read([Photo(b"C W W", None)], [], entry.rules).sent_as("a", FRIDAY)
    read_beside_others(monkeypatch, rows=(("C", "W1", "F"),))
    second = entry.album.read([Photo(b"C L L", None)], first.all_kingdoms, entry.rules)
    both = joined([first, second.sent_as("b", None)])
    entry.apply(photos.add_photo, entry.household, both)
    assert (waiting(entry), both.days) == (["C W1 F", "C L L"], {FRIDAY})


def test_only_an_empty_game_takes_the_day_of_its_photos():
    entry = seated("Blue", "Pink")
    entry.dates_itself = True
    for day, grid in (FRIDAY, b"C W W"), (date(2026, 12, 6), b"C L L"):
        read = entry.album.read([Photo(grid, None)], [], entry.rules)
        entry.apply_dated(day, photos.add_photo, entry.household, read)
        assert entry.contents.date == "2026-12-04"


def test_the_picture_is_straightened_for_the_reading_that_was_chosen(monkeypatch):
    def straightened(picture, sighting, reading):
        return f"{picture}: {sighting.rows[0][1]} as {reading.rows[0][1]}".encode()

    monkeypatch.setattr(reader, "straightened", straightened)
    read_beside_others(monkeypatch, rows=(("C", "W", "F"),))
    entry = seated("Blue")
    take(entry, "C W1 F", "Blue")
    assert entry.album.shots[entry.player("Blue").photo.shot].jpeg == b"picture: W1 as W"


def test_without_the_photo_extra_the_error_names_the_photo(monkeypatch):
    monkeypatch.setitem(sys.modules, "kdscore.photo.reader", None)
    entry = seated("Blue")
    with pytest.raises(InputError, match=r"^a\.jpg: .*photo"):
        entry.album.read([Photo(b"C W W", "a.jpg")], [], entry.rules)
