"""Each game is whole in its file, and each phone stays in its own game."""

import json
import os
import shutil
from datetime import UTC, date, datetime
from urllib.parse import parse_qs, urlsplit

import pytest

import kdscore
from kdscore.entry import checks
from kdscore.games.folder import games_folder
from kdscore.photo import reader
from tests.phone.driver import BACK, CUT_OFF, FULL, SAVE, SEASON, SETTINGS, SMALL, played, words_of
from tests.phone.saved_games import earlier_game, files, saved_grids, todays

BLUE, PINK, GREEN, YELLOW = SMALL


def counted(run):
    return run("season", "--json").json["games"]


def logged(phone):
    return json.loads(parse_qs(urlsplit(phone.find("BG Stats")["href"]).query)["data"][0])


def test_opening_an_earlier_game_moves_only_that_phone(start):
    before = (old := earlier_game()).read_text()
    computer = start(names="Blue,Pink")
    one, other = computer.phone(), computer.phone().enter("Pink", "c")
    assert "This is the one before it" in one.tap(SEASON).in_row("2026-03-06", "Open it").text
    other.paint("w1f")
    assert (old.read_text(), saved_grids(todays())["Pink"]) == (before, "C W1 F . .")


def test_a_phone_that_corrects_the_old_game_stays_there_and_is_told(start):
    computer = start(names="Blue,Pink")
    one = computer.phone().photograph("Blue", BLUE).photograph("Pink", PINK)
    other = computer.phone().tap("Correct Blue", "row 1, column 3")
    one.tap("Next game").photograph("Blue", GREEN)
    assert "The next game has begun" in other.look().text
    other.paint("l").tap(SAVE)
    assert (saved_grids(todays())["Blue"], saved_grids(todays("-2"))["Blue"]) == (
        "C W1 L . .",
        GREEN,
    )
    assert other.tap("Go to the current game").address == one.address


def test_two_phones_that_tap_next_game_come_to_the_same_one(start):
    computer = start(names="Blue,Pink")
    one, other = played(computer.phone()), computer.phone()
    assert one.tap("Next game").address == other.tap("Next game").address


def test_two_half_entered_kingdoms_stay_half_entered_through_a_restart(start, run):
    computer = start(names="Blue,Pink")
    computer.phone().enter("Blue", "cm3w..")
    computer.phone().enter("Pink", "cl1f..")
    computer.restart()
    phone = computer.phone()
    assert phone.text.count("Go on entering") == 2
    assert (counted(run), "Go on entering" in phone.tap("Done").text) == (0, True)
    assert ("Blue wins" in phone.tap("Done").text, counted(run)) == (True, 1)


@pytest.mark.parametrize(
    "slip",
    [
        lambda phone: phone.tap(SETTINGS).rename("Pink", "Green").tap("Undo"),
        lambda phone: phone.tap("Undo", "Redo"),
        lambda phone: phone.press(phone.page.find("button", {"name": "other"})),
    ],
    ids=["undoing a rename", "undo and redo", "a swap"],
)
def test_only_done_ends_a_kingdom(start, run, slip):
    computer = start(names="Blue,Pink")
    phone = computer.phone().photograph("Blue", BLUE).enter("Pink", "c")
    assert (slip(phone.open("/")).error, counted(run)) == ("", 0)


def test_a_game_that_the_editor_left_for_later_is_finished_only_by_a_tap(start):
    before = (file := earlier_game('players: {Blue: C W F, Pink: 3}\nentering: ""')).read_text()
    phone = start(file=file).phone()
    assert ("Was that everyone?" in phone.text, file.read_text()) == (True, before)
    assert "Pink wins" in phone.tap("Yes, the game is over").text
    assert not kdscore.load(file).half_entered


def test_photos_that_wait_for_a_player_are_in_the_file_and_in_undo(start):
    computer = start(names="Blue,Pink")
    computer.phone().photograph("", f"{BLUE} & {PINK} & {GREEN}")
    computer.restart()
    phone = computer.phone()
    assert "2 to go" in phone.tap("Leave this kingdom out").text
    assert "3 to go" in phone.tap("Undo").text
    phone.tap("Blue", "Pink")
    assert ("Whose kingdom" in phone.text, "Next game" in phone.text) == (True, False)
    assert "Pink wins" in phone.tap("Leave this kingdom out").text


def test_unfinished_games_can_be_told_apart(start):
    earlier_game('players: {Blue: 3, Pink: ., Green: 1}\nentering: ""')
    begun = 'begun-at: "2026-03-06 18:30:05.250"'
    earlier_game(
        f"{begun}\nplayers: {{Blue: 3, Pink: {{kingdom: C W F, unfinished: true}}}}", "b.yaml"
    )
    rows = start().phone().tap(SEASON).page.select("details.card > summary")
    assert "Unfinished, begun at 18:30: Blue done, Pink 3 squares" in words_of(rows[0])
    assert "Unfinished: Blue done, Pink to come, Green done" in words_of(rows[1])


def test_a_photo_that_cannot_be_used_replaces_nothing(start):
    phone = start(names="Blue,Pink").phone().photograph("Blue", BLUE)
    before = files()
    assert "cut off" in phone.photograph("Blue", CUT_OFF).error
    assert files() == before
    assert "Replace for Blue" not in phone.photograph("", CUT_OFF).text


def test_a_retake_from_the_same_phone_replaces_a_photo_and_another_phones_does_not(start):
    computer = start(names="Blue,Pink")
    one, other = computer.phone(), computer.phone()
    camera = one.camera("Blue")
    one.photograph("Blue", BLUE, camera).photograph("Blue", PINK, camera)
    assert (saved_grids(todays())["Blue"], "Whose kingdom" in one.text) == (PINK, False)
    assert "changed meanwhile" in other.photograph("Blue", GREEN).text
    assert saved_grids(todays())["Blue"] == PINK


def test_photos_from_the_gallery_are_read_against_one_box(start, monkeypatch):
    def as_the_box_allows(sightings, _):
        """Beside a second kingdom, the first turns out to have a lake."""
        return [
            each._replace(rows=(("C", "W1", "L"),)) if index else each
            for index, each in enumerate(sightings)
        ]

    phone = start(names="Blue,Pink").phone()
    monkeypatch.setattr(reader, "choose_grids", as_the_box_allows)
    phone.photograph("", BLUE).photograph("", PINK).tap("Blue", "Pink")
    assert saved_grids(todays()) == {"Blue": "C W1 L", "Pink": PINK}


def test_a_corrected_kingdom_is_not_read_again_beside_a_new_photo(start, monkeypatch):
    def with_a_lake_in_each_earlier_one(sightings, _):
        return [sightings[0], *(each._replace(rows=(("C", "W1", "L"),)) for each in sightings[1:])]

    phone = start(names="Blue,Pink").phone().photograph("Blue", BLUE)
    phone.tap("Correct Blue", "row 1, column 3").paint("g").tap("Done")
    corrected = saved_grids(todays())["Blue"]
    monkeypatch.setattr(reader, "choose_grids", with_a_lake_in_each_earlier_one)
    phone.photograph("Pink", PINK)
    assert saved_grids(todays()) == {"Blue": corrected, "Pink": PINK}


def test_a_change_after_undo_leaves_nothing_to_redo(start):
    phone = start(names="Blue").phone().enter("Blue", "cwf").tap("Undo")
    assert phone.find("Redo")
    assert phone.paint("l").page.find(attrs={"aria-label": "Redo"}).has_attr("disabled")


def test_the_next_game_takes_the_rules_but_no_answer_and_no_quest(start):
    rules = "rules: [harmony, mighty-duel, any-dominoes]\nquests: [lost-corner]"
    settings = "tiebreak: territory-then-crowns\nmisplays: stand\nframe: 7"
    earlier_game(f"{rules}\n{settings}\nplayers: {{Blue: 9, Pink: 50}}", "a.yaml", "2026-03-07")
    earlier_game("players: {Green: 1, Yellow: 2}", "b.yaml")  # played earlier, but changed later
    phone = start().phone().tap("Next game").score("Blue", 1)
    kept = ["harmony", "mighty-duel", "age-of-giants"]
    assert kdscore.load(todays()).rules == kdscore.Rules(kept, tiebreak="territory-then-crowns")
    phone.tap(SETTINGS).tap("Add", name="Green")
    assert kdscore.load(todays()).rules.variants == ("harmony", "age-of-giants")


@pytest.mark.parametrize(("answer", "harmony"), [("Yes, we played 5×5", 5), ("No, we", 0)])
def test_small_kingdoms_after_a_mighty_duel_are_asked_about(start, run, answer, harmony):
    phone = played(start("mighty-duel", "harmony", names="Blue,Pink").phone()).tap("Next game")
    full = next(grid for grid in FULL if "." not in grid)
    phone.photograph("Blue", full).photograph("Pink", next(g for g in FULL if g != full))
    assert "Was this an ordinary game?" in phone.text
    assert "ordinary" not in run("score", todays("-2")).said
    assert "ordinary" not in phone.tap(answer).text
    blue = run("score", todays("-2"), "--json").json["players"][0]
    assert blue["bonuses"] == {"harmony": harmony}


@pytest.mark.parametrize("game", ["Queendomino", "Origins"])
def test_two_players_get_a_board_of_the_size_of_their_frame(start, game):
    phone = start(names="Blue,Pink").phone().tap(SETTINGS, game, "Done", "Enter by hand Blue")
    assert len(phone.page.select(".cell")) == 49
    phone.tap("Done", SETTINGS, "Frame", "Done", "Enter by hand Blue")
    assert len(phone.page.select(".cell")) == 25
    assert kdscore.load(todays()).rules.size == 5


def test_a_players_page_has_the_score_of_the_result(start):
    phone = start(names="Blue").phone().photograph("Blue", "C W1 F L1 F").tap("Take off")
    assert "Blue scores 1 point" in phone.text
    assert words_of(phone.tap("Correct Blue").page.h1) == "Blue 1 point"


def test_a_game_that_is_redated_while_it_is_open_counts_once(start, run):
    earlier_game()
    phone = played(start().phone().tap("Next game")).tap(SEASON).in_row("2026-03-06", "Open it")
    phone.tap(SEASON).in_row(str(date.today()), "Change", date="2026-03-08").tap(SAVE, SEASON)
    phone.in_row("2026-03-08", "Open it").score("Blue", 11)
    assert "Blue wins with 11" in phone.tap(SAVE).text
    assert (len(files()), counted(run), kdscore.load(todays()).date) == (2, 2, "2026-03-08")


def test_a_file_that_is_edited_renamed_or_broken_is_followed(start):
    phone = played(start(names="Blue,Pink").phone())
    todays().write_text(good := todays().read_text().replace("Pink: 5", "Pink: 70"))
    assert "Pink wins with 70" in phone.look().text
    todays().write_text("players: [")
    assert "must be mended" in phone.score("Blue", 1).error
    assert todays().read_text() == "players: ["
    todays().write_text(good)
    moved = todays().rename(games_folder() / "friday.yaml")
    assert "Blue wins with 80" in phone.tap("Save", points="80").tap(SAVE).text
    assert list(files()) == [moved.name]
    moved.unlink()
    assert "no longer on the computer" in phone.look().text


def test_neither_a_file_nor_its_changed_copy_counts_and_the_copy_can_be_deleted(start, run):
    phone = played(start(names="Blue,Pink").phone())
    copy = games_folder() / "copy.yaml"
    copy.write_text(todays().read_text().replace("Pink: 5", "Pink: 70"))
    os.utime(todays(), (1, 1))
    season = run("season", "--json").json
    assert season["games"] == 0
    assert ["same id and another result" in each for each in season["warnings"]] == [True, True]
    phone.tap(SEASON).in_row("Pink, 70", "Yes, delete it")
    assert list(files()) == [todays().name]


def test_a_game_after_a_deleted_one_has_its_own_id_and_is_the_newest(start):
    phone = played(start(names="Blue,Pink").phone(), 11)
    deleted = logged(phone)
    played(phone.tap("Next game"), 12).tap(SEASON).in_row("Blue, 11", "Yes, delete it")
    new = logged(played(phone.tap(BACK, "Next game"), 13))
    assert new["sourcePlayId"] != deleted["sourcePlayId"]
    assert new["sourcePlayId"] in new["players"][0]["sourcePlayerId"]
    noon = datetime.fromisoformat(new["playDate"]).replace(tzinfo=UTC).astimezone()
    assert (noon.date(), noon.hour) == (date.today(), 12)
    assert "Blue, 13" in words_of(phone.tap(SEASON).page.select("details[id^=game-]")[0])


def test_rules_under_which_the_game_cannot_be_written_are_refused(start):
    blue = "{kingdom: C L L, guessed: [[[1, 2, S]]]}"
    before = (file := earlier_game(f"players: {{Blue: {blue}, Pink: 3}}")).read_text()
    phone = start(file=file).phone().tap(SETTINGS, "Origins")
    assert ("those rules lack" in phone.error, file.read_text()) == (True, before)
    assert "harmony" in (phone.tap("Harmony", SAVE) and file.read_text())


def test_any_change_that_would_not_read_back_is_refused(start, monkeypatch):
    phone = start(names="Blue,Pink").phone()
    before = files()
    monkeypatch.setattr(checks, "write_game_file", lambda _: "players: [")
    assert "nothing was changed" in phone.score("Blue", 3).error
    assert (files(), phone.page.select_one(".undo").has_attr("disabled")) == (before, True)


def test_a_failed_save_is_reported_and_tried_again(start):
    phone = start(names="Blue,Pink").phone().score("Blue", 9)
    shutil.rmtree(games_folder())
    phone.score("Pink", 5)
    assert ("NOT SAVED" in phone.text, "is saved" in phone.text) == (True, False)
    assert "Choose another" not in phone.tap("Try again").error != ""
    games_folder().mkdir()
    assert "This game is saved" in phone.tap("Try again").text
    assert "Pink: 5" in todays().read_text()


@pytest.mark.parametrize("day", ["0001-01-01", "2015-12-31", "9999-12-31", ""])
def test_a_date_that_no_game_can_have_is_refused(start, day):
    before = (file := earlier_game()).read_text()
    assert start().phone().tap(SEASON).in_row("2026", "Change", date=day).error
    assert file.read_text() == before


def test_a_file_with_an_impossible_date_still_opens(start):
    assert "Pink wins" in start(file=earlier_game(day="0001-01-01")).phone().text


def test_a_folder_that_cannot_be_read_breaks_no_page(start, monkeypatch):
    phone = start(names="Blue,Pink").phone().score("Pink", 5)
    real = os.stat

    def refuse(path, *arguments, **options):
        if str(path).startswith(str(games_folder())):
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", refuse)
        assert "NOT SAVED" in phone.score("Blue", 1).text
        assert "No game counts" in phone.tap(SEASON).text
    assert "is saved" in phone.tap(BACK).text
    assert len(files()) == 1


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 6])
def test_a_game_of_any_release_opens_unchanged(start, tmp_path, number):
    file = shutil.copyfile(f"tests/saved/format-{number}.yaml", tmp_path / "game.yaml")
    before = file.read_bytes()
    phone = start(file=file).phone()
    assert all(each.name in phone.text for each in kdscore.load(file).players)
    assert file.read_bytes() == before


def test_a_game_of_an_earlier_release_keeps_its_address_when_it_gets_an_id(start):
    earlier_game()
    computer = start()
    phone = computer.phone().tap(SEASON, "Open it").score("Blue", 60).tap(SAVE)
    computer.restart()
    assert "Blue wins with 60" in phone.look().text
