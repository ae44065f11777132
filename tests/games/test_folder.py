"""The games folder, and an entry together with its file."""

import os
import time
from pathlib import Path

import pytest

from kdscore import InputError
from kdscore.entry import seats
from kdscore.entry.new_game import new_game
from kdscore.entry.open_game import changing, entry_of
from kdscore.formats.rule_options import RuleOptions
from kdscore.games.current import current_game, find_offers
from kdscore.games.folder import checked_date, delete_game, games_folder, listed_games, namesake
from kdscore.games.saved_game import SavedGame
from kdscore.games.season import folder_season, own_games
from tests.entry.helpers import names
from tests.helpers import contents_of

FINISHED = "players: {Blue: 5, Pink: 4}"
UNFINISHED = f"{FINISHED}\nentering: ''"
ONLY_SEATS = "players: {Blue: {kingdom: ., unfinished: true}}"


def save(name, text, hours_ago=0):
    file = games_folder() / name
    file.write_text(text)
    changed = time.time() - hours_ago * 3600
    os.utime(file, (changed, changed))
    return str(file)


def offered():
    return [offer and Path(offer.file).stem for offer in find_offers()]


def test_the_offers_are_the_games_that_were_played_last():
    assert offered() == [None, None]
    save("undated.yaml", FINISHED)
    save("e.yaml", f"date: 2026-12-01\n{UNFINISHED}")
    save("d.yaml", f"date: 2026-12-02\n{FINISHED}")
    save("c.yaml", f"date: 2026-12-03\n{UNFINISHED}")
    save("b.yaml", "date: 2026-12-04\nplayers: [")
    save("a.yaml", "date: 2026-12-05\nplayers: {}\nentering: ''")
    save("f.yaml", f"date: 2026-11-01\n{FINISHED}")
    assert offered() == ["d", None]
    delete_game(str(games_folder() / "a.yaml"))
    assert offered() == ["d", "c"]
    assert find_offers().last.contents.date == "2026-12-02"


BEGUN = 'begun-at: "2026-03-0{} 18:00:00.000"\n'
PLAYED = 'played: "2026-03-06 1{}:00:00.000"\n'


@pytest.mark.parametrize(
    ("current", "other"),
    [
        (BEGUN.format(2) + "date: 2020-01-01", BEGUN.format(1) + "date: 2026-03-01"),
        (BEGUN.format(2) + "date: 2020-01-01", "date: 2026-03-06"),
        ("date: 2026-03-06", "date: 2026-03-05"),
        ("date: 2026-03-06", "date: 2062-03-06"),
        ("date: 2026-03-06", "title: No date"),
        (PLAYED.format(9) + "date: 2026-03-06", PLAYED.format(8) + "date: 2026-03-06"),
        ("date: 2020-01-01", "date: 2026-03-06\nimported: true"),
    ],
)
@pytest.mark.parametrize("hours_ago", [0, 999])
def test_the_current_game_is_known_by_what_the_files_say(current, other, hours_ago):
    file = save("a.yaml", f"{current}\n{FINISHED}", hours_ago)
    save("b.yaml", f"{other}\n{FINISHED}", 5)
    save("log.csv", "Date,Blue,Pink\n2026-12-04,44,43\n")
    assert current_game().file == file


def test_of_games_with_the_same_date_the_last_by_file_name_is_current():
    file = save("2026-03-06-10.yaml", f"date: 2026-03-06\n{FINISHED}", hours_ago=9)
    for name in "2026-03-06-9.yaml", "2026-03-06.yaml":
        save(name, f"date: 2026-03-06\n{FINISHED}")
    assert current_game().file == file


def test_a_name_that_exists_only_in_the_games_folder_is_found_there(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    file = save("friday.yaml", FINISHED)
    found = map(namesake, ["friday", "friday.yaml", "monday"])
    assert list(found) == [file, file, None]
    Path("friday.yaml").touch()
    assert namesake("friday.yaml") is None


def test_the_list_of_games_follows_the_files_and_leaves_out_the_plays_of_logs():
    file = save("a.yaml", FINISHED, hours_ago=1)
    save("log.csv", "Date,Blue,Pink\n2026-12-04,44,43\n")

    def winners():
        games = own_games(folder_season())
        return [game.winners[0].name for game in games]

    assert winners() == ["Blue"]
    save("a.yaml", "players: {Blue: 3, Pink: 4}")
    assert winners() == ["Pink"]
    for _ in "there", "gone":
        delete_game(file)
    assert winners() == []


def test_a_season_keeps_a_chosen_colour():
    save("game.yaml", "players: {Navy: {score: 9, colour: red}, Pink: 3}")
    (game,) = own_games(folder_season())
    assert [each.colour for each in game.appearances] == ["red", ""]


def test_a_game_that_cannot_be_deleted_says_why(tmp_path):
    with pytest.raises(InputError, match=r"^This game cannot be deleted: (?!None)"):
        delete_game(str(tmp_path))


def test_a_new_date_must_be_a_day_on_which_a_game_can_have_been():
    assert checked_date("4.12.2020") == "2020-12-04"
    with pytest.raises(InputError, match="'04/12/2020' is not one clear day"):
        checked_date("04/12/2020")
    with pytest.raises(InputError, match="No game was played on '2015-12-31'"):
        checked_date("2015-12-31")


def test_a_new_game_takes_its_settings_from_the_last_game_and_the_command_line():
    last = contents_of("""
        rules: [mighty-duel]
        count-first: true
        players: {Blue: {score: 5, head-start: 2}, Pink: 4}
    """)
    entry = new_game(SavedGame(None), last, added=RuleOptions(misplays="stand"), known=last.players)
    entry.apply(seats.add_player, entry.household, "Blue")
    assert (entry.options.variants, entry.options.misplays) == (("mighty-duel",), "stand")
    assert (entry.contents.secrecy.counts_first, entry.player("Blue").head_start) == (True, 2)
    assert entry.dates_itself
    assert len(listed_games()) == 1
    replaced = new_game(SavedGame(None), last, added=RuleOptions(("harmony",)))
    assert replaced.options.variants == ("harmony",)


def test_a_file_that_kdscore_did_not_begin_is_never_dated(tmp_path):
    dated = save("a.yaml", f"date: 2026-12-04\n{ONLY_SEATS}")
    for file in dated, str(tmp_path / "new.yaml"):
        entry = entry_of(SavedGame(file), RuleOptions(("harmony",)))
        assert (entry.dates_itself, entry.options.variants) == (False, ("harmony",))


@pytest.mark.parametrize(
    ("before", "after", "is_followed"),
    [
        ("id: abc", "id: abc\nplayers: {Green: 1}", True),
        ("", "players: {Green: 1}", True),
        ("id: abc", "id: other\nplayers: {Green: 1}", False),
        ("id: abc", "id: abc\nplayers: [", False),
        ("id: abc", f"id: abc\n{FINISHED}", False),
    ],
)
def test_a_file_is_followed_while_it_is_the_same_game(before, after, is_followed):
    saved = SavedGame(save("a.yaml", f"{before}\n{FINISHED}"))
    entry = entry_of(saved)
    save("a.yaml", after)
    with changing(entry, saved) as was_changed:
        assert was_changed is is_followed
    assert names(entry.players) == (["Green"] if is_followed else ["Blue", "Pink"])


def test_a_correction_of_an_imported_game_only_adds_names_even_without_a_current_game():
    entry = entry_of(SavedGame(save("a.yaml", f"imported: true\n{FINISHED}")))
    entry.apply(seats.set_head_start, "Pink", 5)
    entry.apply(seats.rename, entry.household, "Blue", "Green")
    members = {each.name: each.head_start for each in entry.household.members()}
    assert members == {"Blue": 0, "Pink": 0, "Green": 0}
