"""What the list of games learns of a file without reading all of it."""

from datetime import date, datetime
from pathlib import Path

import pytest

from kdscore.games.folder import games_folder
from kdscore.games.summary import summary_of
from tests.helpers import contents_of_file

GAME = """\
id: "0123abcd"
title: Friday
date: "2026-12-04"
begun-at: "2026-12-04 18:30:05.250"
imported: true
players:
  Blue: |
    C W1 F
  "No": 45
"""
FACTS = "0123abcd", date(2026, 12, 4), True, datetime(2026, 12, 4, 18, 30, 5, 250_000)


def summary(text):
    file = games_folder() / "game.yaml"
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return summary_of(str(file))


def facts(text):
    found = summary(text)
    return found.id, found.day, found.is_imported, found.begun_at


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_summary_has_the_id_the_times_and_the_names_with_any_line_ending(ending):
    text = "\ufeff" + GAME.replace("\n", ending)
    assert (facts(text), summary(text).seats) == (FACTS, ("Blue", "No"))


@pytest.mark.parametrize("file", sorted(Path("tests/saved").glob("*.yaml")), ids=str)
def test_a_summary_agrees_with_the_whole_file_in_every_saved_format(file):
    found, whole = summary_of(str(file)), contents_of_file(file)
    assert (found.id, found.is_imported) == (whole.identity.id, whole.identity.is_imported)
    played = found.played.isoformat(" ", "milliseconds") if found.played else ""
    assert (str(found.day), played) == (whole.date, whole.identity.played)
    assert found.seats == tuple(each.name for each in whole.players)


@pytest.mark.parametrize(
    ("right", "damaged"),
    [
        ("title: Friday", 'title: "Friday'),
        ("title: Friday", "<<<<<<< HEAD"),
        ("title: Friday", "title: " + "[" * 100_000),
        ("    C W1 F", "\tC W1 F"),
        ("45", "\0\0"),
    ],
    ids=["open quote", "conflict", "nesting", "tab", "zeros"],
)
def test_a_damaged_game_still_shows_which_game_it_is(right, damaged):
    assert facts(GAME.replace(right, damaged)) == FACTS


@pytest.mark.parametrize(
    "text",
    [
        "players: {Blue: 5}\nDate: '4.12.2026' # Friday",
        "Friday night\nDate: 4.12.2026\nBlue:\nC W1 F",
        '{"date": "2026-12-04", "players": [["C", "W1"]]}',
        "title: &t Friday\nnotes: *t\n? [odd, key]\n: 1\ndate: 2026-12-04",
    ],
)
def test_a_summary_finds_the_day_of_a_file_that_a_person_wrote(text):
    assert facts(text) == ("", date(2026, 12, 4), False, None)


@pytest.mark.parametrize(
    "text",
    [
        b"PK\xff\xfe",
        "",
        "Date,Blue,Pink\n2026-12-04,41,36",
        "id: not/ours\nbegun-at: soon\nimported: no\ndate: [2026-12-04]",
        "players:\n  date: 2026-12-04\n  id: 0123abcd",
    ],
)
def test_a_summary_takes_nothing_else_for_an_id_or_a_day(text):
    assert facts(text) == ("", None, False, None)


def test_a_time_with_a_zone_can_be_compared_with_the_others():
    assert summary("begun-at: 2026-12-04T18:30:05+01:00").begun_at < FACTS[-1]


def test_a_summary_follows_its_file_and_is_empty_for_a_missing_file():
    assert summary(GAME).id
    assert not summary("players: {Blue: 5}").id
    assert summary_of("missing.yaml")[:3] == ("missing.yaml", "", None)
