"""A complete game changes only when a correction is saved."""

import shutil

import pytest

import kdscore
from kdscore.games.folder import games_folder
from tests.editor.driver import Editor
from tests.phone.driver import SAVE, SEASON, SETTINGS, SMALL, played, set_head_start, words_of
from tests.phone.saved_games import earlier_game, files, saved_grids, todays

BLUE, PINK, GREEN, YELLOW = SMALL
LOST = "Your correction was not saved"


def photographed(phone):
    """Photograph both kingdoms, so that Blue wins with 6 to 3."""
    return phone.photograph("Blue", YELLOW).photograph("Pink", PINK)


def compared(phone):
    return [words_of(each) for each in phone.page.select("#draft dd")]


def without_blues_crowns(phone):
    return phone.tap("Correct Blue", "row 1, column 2").paint("0")


CORRECTIONS = {
    "a square": (without_blues_crowns, "Blue 0 · Pink 3 · Pink wins."),
    "a score": (lambda p: p.score("Blue", 2).tap("Yes, replace"), "Blue 2 · Pink 3 · Pink wins."),
    "a retake": (
        lambda p: p.tap("Correct Blue").photograph("Blue", BLUE),
        "Blue 1 · Pink 3 · Pink wins.",
    ),
    "a name": (lambda p: p.tap(SETTINGS).rename("Blue", "Tall"), "Tall 6 · Pink 3 · Tall wins."),
    "a head start": (
        lambda p: set_head_start(p.tap(SETTINGS), "Pink", 5),
        "Blue 6 · Pink 8 · Pink wins.",
    ),
    "a rule": (lambda p: p.tap(SETTINGS, "Harmony"), "Harmony · Blue 6 · Pink 3 · Blue wins."),
    "the date": (
        lambda p: p.tap(SEASON).in_row("Blue, 6", "Change", date="2026-03-08"),
        "2026-03-08 · Blue 6 · Pink 3 · Blue wins.",
    ),
    "a swap": (
        lambda p: p.press(p.page.find("button", {"name": "other"})),
        "Blue 3 · Pink 6 · Pink wins.",
    ),
    "a player": (
        lambda p: p.tap(SETTINGS).tap("Add", name="Green"),
        "Blue 6 · Pink 3 · Green ? · The game is open again.",
    ),
    "undo": (lambda p: p.tap("Undo"), "Blue 6 · Pink ? · The game is open again."),
}


@pytest.mark.parametrize("is_earlier", [False, True])
@pytest.mark.parametrize("correction", CORRECTIONS)
def test_a_change_is_only_on_its_phone_until_it_is_saved(start, correction, is_earlier):
    correct, after = CORRECTIONS[correction]
    computer = start(names="Blue,Pink")
    phone = photographed(computer.phone())
    other = computer.phone()
    if is_earlier:
        computer.phone().tap("Next game")
    before = files(), other.look().text
    correct(phone)
    assert (files(), other.look().text) == before
    assert compared(phone)[0].endswith("Blue 6 · Pink 3 · Blue wins.")
    assert compared(phone)[1] == after
    assert (compared(phone.tap("Cancel")), files()) == ([], before[0])
    assert "The correction is saved" in correct(phone).tap(SAVE).text
    assert (compared(phone), files() == before[0]) == ([], False)


def test_a_complete_game_has_its_date_and_no_camera_even_beside_a_question(start):
    blue = "{kingdom: C W F, photo: true, unsure: [[1, 2]]}"
    earlier_game(f"players: {{Blue: {blue}, Pink: 4}}")
    phone = start().phone()
    assert all(
        words in phone.text for words in ["2026-03-06", "The table is as shown", "Next game"]
    )
    assert not phone.page.select("input[type=file]")


def test_an_answer_is_saved_at_once_and_a_changed_answer_is_a_correction(start, run):
    phone = played(start(names="Blue,Pink").phone(), 5, 5).tap("Pink's is bigger")
    season = run("season", "--json").json
    assert (compared(phone), season["games"], season["warnings"]) == ([], 1, [])
    phone.tap("Change", "Blue's is bigger")
    assert kdscore.load(todays()).winners == ("Pink",)
    phone.tap(SAVE)
    assert kdscore.load(todays()).winners == ("Blue",)


def test_swapping_tied_scores_raises_the_tie_question_again(start):
    phone = played(start(names="Blue,Pink").phone(), 5, 5).tap("Pink's is bigger")
    phone.press(phone.page.find("button", {"name": "other"}))
    assert "Whose largest" in phone.tap(SAVE).text


def test_a_draft_that_is_undone_is_gone_and_can_be_redone(start):
    phone = played(start(names="Blue,Pink").phone())
    before = files()
    assert compared(phone.score("Blue", 7).tap("Undo")) == []
    assert (compared(phone.tap("Redo"))[1], files()) == ("Blue 7 · Pink 5 · Blue wins.", before)


@pytest.mark.parametrize(("answer", "points"), [(SAVE, 7), ("Cancel", 9)])
@pytest.mark.parametrize("page", ["/", "/games/", "the next game"])
def test_leaving_a_draft_asks_first(start, page, answer, points):
    computer = start(names="Blue,Pink")
    phone = played(computer.phone()).score("Blue", 7)
    following = computer.phone().tap("Next game").url
    url = following if page == "the next game" else page
    assert "Your correction is not saved" in phone.open(url).text
    assert compared(phone.tap("Go on correcting"))[1].startswith("Blue 7")
    assert phone.open(url).tap(answer).url == computer.phone().open(url).url
    assert kdscore.load(todays()).players[0].points_by_hand == points


def test_after_a_restart_only_the_phone_that_lost_its_draft_gets_a_notice(start):
    computer = start(names="Blue,Pink")
    phone = played(computer.phone()).score("Blue", 7)
    other = computer.phone()
    computer.restart()
    assert "no correction to save" in phone.tap(SAVE).error
    assert ("Blue wins with 9" in phone.text, LOST in phone.open("/").text) == (True, True)
    assert (LOST in other.look().text, LOST in phone.tap("Close").text) == (False, False)


@pytest.mark.parametrize("answer", [SAVE, "Cancel"])
def test_a_restart_after_a_draft_has_ended_gives_no_notice(start, answer):
    computer = start(names="Blue,Pink")
    phone = played(computer.phone()).score("Blue", 7).tap(answer)
    computer.restart()
    assert LOST not in phone.look().text


@pytest.mark.parametrize("by_a_phone", [True, False])
def test_saving_is_refused_if_the_game_has_changed_meanwhile(start, by_a_phone):
    computer = start(names="Blue,Pink")
    phone = played(computer.phone()).score("Blue", 7)
    if by_a_phone:
        computer.phone().score("Pink", 6).tap(SAVE)
    else:
        todays().write_text(todays().read_text().replace("Pink: 5", "Pink: 6"))
    before = files()
    assert ("changed elsewhere" in phone.tap(SAVE).error, files()) == (True, before)
    assert compared(phone)[1].startswith("Blue 7")
    assert "Blue wins with 9 points, 3 more" in phone.tap("Cancel").text


def test_a_phone_can_leave_the_draft_of_a_damaged_or_deleted_game(start):
    phone = played(start(names="Blue,Pink").phone()).score("Blue", 7)
    good = todays().read_text()
    todays().write_text("players: [")
    assert ("must be mended" in phone.tap(SAVE).error, compared(phone.tap("Cancel"))) == (True, [])
    todays().write_text(good)
    phone.look().score("Blue", 7)
    todays().unlink()
    assert "Enter by hand" in phone.open("/").text


def test_a_photo_that_arrives_after_the_end_opens_a_draft(start):
    computer = start(names="Blue,Pink")
    slow = computer.phone()
    camera = slow.camera("Blue")
    photographed(computer.phone()).tap("Next game")
    before = files()
    slow.photograph("Blue", BLUE, camera).tap("Replace for Blue")
    assert (files(), compared(slow)[1]) == (before, "Blue 1 · Pink 3 · Pink wins.")
    slow.tap(SAVE)
    assert saved_grids(todays())["Blue"] == BLUE


def test_a_draft_gives_no_hidden_score_away(start):
    phone = played(start(names="Blue,Pink").phone().tap(SETTINGS, "Count first", "Done"))
    assert compared(phone.score("Blue", 1))[1].startswith("Blue (changed) · Pink ? · Its result")
    assert "wins" not in phone.tap(SAVE).text


def test_count_first_is_switched_only_while_a_game_is_entered(start):
    computer = start(names="Blue,Pink")
    stale = computer.phone().tap(SETTINGS, "Count first", "Count first")
    phone = played(computer.phone())
    assert phone.tap(SETTINGS).page.select_one("#count-first button").has_attr("disabled")
    assert stale.tap("Count first").error
    assert stale.page.select_one(".undo").has_attr("disabled")
    assert "Blue wins" in phone.tap("Done").text


def test_choosing_who_counts_leaves_a_complete_game_alone(start):
    phone = played(start(names="Blue,Pink").phone()).tap("Count together")
    before = files()
    phone.tap("Go on", **{"level-blue": "neither", "level-pink": "counts"})
    assert (files(), compared(phone), "Pink" in words_of(phone.page.h1)) == (before, [], True)


def test_a_result_that_the_editor_has_shown_is_not_hidden(start):
    phone = start(names="Blue,Pink").phone().tap(SETTINGS, "Count first", "Done").score("Blue", 9)
    Editor(todays()).press("ctrl+a").type("Pink: 5\n\n")
    assert "Blue wins" in phone.look().text


def test_a_pending_change_of_format_5_becomes_a_comment_and_its_game_stays_hidden(start):
    file = shutil.copyfile("tests/saved/format-5.yaml", games_folder() / "a.yaml")
    phone = start().phone().tap("Leave this kingdom out", "Done")
    text = file.read_text()
    assert text.startswith("# changed-from:\n#   rules: [mighty-duel]\n")
    assert ("#     Blue: 41\n" in text, 'played: "2026-12-29 18:30:05.250"' in text) == (True, True)
    assert (bool(phone.page.find(id="to-count")), "wins" in phone.text) == (True, False)


def test_a_hidden_game_of_format_4_stays_hidden_when_it_is_finished(start):
    earlier_game("count-first: true\nplayers: {Blue: 9, Pink: {kingdom: ., unfinished: true}}")
    computer = start()
    computer.phone().score("Pink", 5)
    computer.restart()
    assert "wins" not in computer.phone().text
