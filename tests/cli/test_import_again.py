"""A log is kept, corrected and imported again, while its games are corrected too."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from kdscore.games.folder import delete_game, games_folder, games_in
from kdscore.games.season import folder_season
from tests.helpers import KDSCORE

LOG = "Date,Blue,Pink\n2026-03-06,44,43\n2026-03-06,20,30\n2026-03-13,9,41\n"


@pytest.fixture
def again(run, tmp_path):
    def import_it(text, *options, name="log.csv"):
        (tmp_path / name).write_text(text)
        return run("import", tmp_path / name, *options).said

    return import_it


def season():
    games = folder_season().counted
    return sorted((game.date, *((p.name, p.points) for p in game.appearances)) for game in games)


def folder():
    files = filter(Path.is_file, games_folder().rglob("*"))
    return {str(file.relative_to(games_folder())): file.read_text() for file in files}


def edit(name, old, new):
    file = games_folder() / name
    file.write_text(file.read_text().replace(old, new))


def export(*plays):
    """A BG Stats export. Each play is its id, its day, both players' points, and maybe a time."""
    written = [
        {
            "uuid": uuid,
            "playDate": f"2026-03-{day:02}",
            "modificationDate": "".join(edited),
            "gameRefId": 1,
            "playerScores": [{"playerRefId": 1, "score": blue}, {"playerRefId": 2, "score": pink}],
        }
        for uuid, day, blue, pink, *edited in plays
    ]
    players = [{"id": 1, "name": "Blue"}, {"id": 2, "name": "Pink"}]
    games = [{"id": 1, "name": "Kingdomino"}]
    return json.dumps({"games": games, "players": players, "plays": written})


ASKS = "Nothing was saved"
CORRECTIONS = [
    ("9,41", "19,41", ("2026-03-13", ("Blue", 19), ("Pink", 41))),
    ("9,41", "41,9", ("2026-03-13", ("Blue", 41), ("Pink", 9))),
    ("03-13", "03-14", ("2026-03-14", ("Blue", 9), ("Pink", 41))),
    ("03-13,9,41", "04-01,1,2", ("2026-04-01", ("Blue", 1), ("Pink", 2))),
]


@pytest.mark.parametrize(("wrong", "right", "_game"), CORRECTIONS)
def test_a_corrected_row_stops_the_import(again, run, tmp_path, wrong, right, _game):
    again(LOG)
    before = folder()
    (log := tmp_path / "log.csv").write_text(LOG.replace(wrong, right) + "2026-05-01,7,8\n")
    result = run("import", log)
    assert (result.exit_code, folder()) == (2, before)
    wanted = "log.csv:4", "may be 2026-03-13.yaml: 2026-03-13, Blue 9", "adds: 1", "--keep-both"
    assert [each for each in wanted if each not in result.said] == []


@pytest.mark.parametrize(("wrong", "right", "game"), CORRECTIONS)
def test_replace_sets_the_old_file_aside_and_matches_its_dry_run(again, wrong, right, game):
    again(LOG)
    edit("2026-03-13.yaml", "imported", "notes: Rainy\nimported")
    (games_folder() / "2026-03-13.yaml").chmod(0o600)
    before = folder()
    corrected = LOG.replace(wrong, right)
    foretold = again(corrected, "--replace", "--dry-run")
    assert folder() == before
    said = again(corrected, "--replace")
    assert (foretold.endswith(said), said.startswith("Replaced 1 game.")) == (True, True)
    assert (season()[2:], "Rainy" in folder()["2026-03-13.yaml"]) == ([game], True)
    assert folder()["replaced/2026-03-13.yaml"] == before["2026-03-13.yaml"]
    modes = {file.stat().st_mode for file in games_folder().rglob("2026-03-13.yaml")}
    assert len(modes) == 1
    assert again(corrected) == "No game was added. Already in the games folder: 3."


@pytest.mark.parametrize(("wrong", "right", "game"), CORRECTIONS)
def test_keep_both_adds_the_row_and_is_remembered(again, wrong, right, game):
    again(LOG)
    before = season()
    assert "No longer in the log, but kept: 1" in again(LOG.replace(wrong, right), "--keep-both")
    assert season() == sorted([*before, game])
    assert again(LOG.replace(wrong, right)) == "No game was added. Already in the games folder: 3."


def test_replace_and_keep_both_cannot_be_given_together(again):
    assert ("either" in again(LOG, "--replace", "--keep-both"), season()) == (True, [])


def test_sheets_without_dates_are_separate_logs_unless_they_share_a_row(again):
    again("Blue,Pink\n40,31\n35,44\n52,38\n29,47\n")
    assert "Added 4 games" in again("Blue,Pink\n40,55\n61,44\n33,38\n50,26\n", name="b.csv")
    before = folder()
    assert (ASKS in again("Blue,Pink\n40,31\n", name="c.csv"), folder()) == (True, before)
    again("Blue,Pink\n40,31\n", "--replace", name="c.csv")
    assert (len(season()), ASKS in again("Blue,Pink\n40,31\n", name="c.csv")) == (8, False)
    again("Blue,Pink\n40,31\n", "--keep-both", name="d.csv")
    assert len(season()) == 9


def test_a_row_without_a_date_that_is_kept_beside_an_entered_game_counts(again):
    (games_folder() / "a.yaml").write_text("players: {Blue: 4, Pink: 3}")
    assert ASKS in again("Blue,Pink\n4,3\n")
    again("Blue,Pink\n4,3\n", "--keep-both")
    assert len(season()) == 2


@pytest.mark.parametrize("name", ["log.csv", "old.csv"])
@pytest.mark.parametrize("options", [(), ("--replace",)])
def test_importing_an_old_copy_of_a_log_undoes_no_correction(again, name, options):
    again(LOG)
    again(LOG.replace("03-13,9", "03-14,19"), "--replace")
    before = season()
    assert "Blue 19, Pink 41 / 2026-03-13, Blue 9" in again(LOG, *options, name=name)
    assert season() == before


@pytest.mark.parametrize(
    ("theirs", "asks"),
    [
        ("Date,Blue,Aunt Pink\n2026-03-13,9,41", True),
        ("Date,Blue,Pink\n2026-03-13,10,40", True),
        ("Date,Blue,Pink\n03/06/2026,44,43", True),
        ("Date,Blue,Green\n2026-03-13,9,40", False),
        ("Date,Blue,Pink\n2026-03-14,9,41", False),
        ("Date,Blue,Pink\n2026-03-13,9,41\n2026-03-13,10,40", False),
    ],
)
def test_a_row_of_another_log_is_asked_about_if_it_resembles_a_game_of_its_day(again, theirs, asks):
    again(LOG)
    assert (ASKS in again(theirs, name="theirs.csv")) == asks


def test_replace_changes_only_the_game_that_the_question_named(again):
    again(LOG)
    theirs = "Date,Blue,Pink\n2026-03-06,21,30\n"
    assert "may be 2026-03-06-2.yaml" in again(theirs, name="theirs.csv")
    again(theirs, "--replace", name="theirs.csv")
    assert [blue for _, (_, blue), _ in season()] == [21, 44, 9]
    assert again(LOG) == "No game was added. Already in the games folder: 3."


def test_two_logs_of_one_command_are_compared_with_each_other(run, tmp_path):
    logs = tmp_path / "mine.csv", tmp_path / "theirs.csv"
    logs[0].write_text(LOG)
    logs[1].write_text("Date,Blue,Rose\n2026-03-13,9,41\n")
    assert ("may be mine.csv:4" in run("import", *logs).said, folder()) == (True, {})
    run("import", *logs, "--replace")
    assert (len(season()), season()[-1][-1]) == (3, ("Rose", 41))
    assert run("import", *logs).exit_code == 0


@pytest.mark.parametrize("is_imported_first", [False, True])
def test_an_entered_game_stays_and_its_row_is_left_out(again, is_imported_first):
    if is_imported_first:
        again("Date,Blue,Pink\n2026-03-06,1,3\n")
    (games_folder() / "a.yaml").write_text("date: 2026-03-06\nplayers: {Blue: C W1 F, Pink: 3}")
    row = "Date,Blue,Pink\n2026-03-06,2,3\n"
    assert "a.yaml: 2026-03-06, Blue 1, Pink 3 (entered in kdscore)" in again(row)
    again(row, "--replace")
    assert season() == [("2026-03-06", ("Blue", 1), ("Pink", 3))]
    assert again(row) == "No game was added. Already in the games folder: 1."


def test_a_known_row_never_changes_its_game_but_a_difference_is_reported(again):
    again("Date,Blue,Pink,Winner\n2026-03-06,5,5,Blue\n")
    before = season(), folder()["2026-03-06.yaml"]
    for _ in range(2):
        assert "(Kingdomino; Pink)" in again("Date,Blue,Pink,Winner\n2026-03-06,5,5,Pink\n")
    assert (season(), folder()["2026-03-06.yaml"]) == before


def test_a_play_with_an_id_follows_its_log_and_keeps_what_the_log_lacks(again):
    again(export(("a", 6, 44, 43)), name="1.json")
    edit("2026-03-06.yaml", "imported", "notes: Rainy\nrules: [harmony]\n# Fun\nimported")
    edit("2026-03-06.yaml", "Pink: 43", "Pink: {score: 40+3, counting: counts}")
    assert "Changed 1 game" in again(export(("a", 7, 45, 43)), name="2.json")
    assert season() == [("2026-03-07", ("Blue", 45), ("Pink", 43))]
    kept = "Rainy", "harmony", "# Fun", "40+3", "counts"
    assert [each for each in kept if each not in folder()["2026-03-06.yaml"]] == []


@pytest.mark.parametrize(
    ("name", "times", "blue"),
    [
        ("1.json", "", 45),
        ("old.json", "", 45),
        ("2.json", "", 44),
        ("2.json", "121", 45),
        ("3.json", "123", 44),
    ],
)
def test_an_old_export_is_told_from_a_correction_that_was_taken_back(again, name, times, blue):
    again(export(("a", 6, 44, 43, times[:1])), name="1.json")
    again(export(("a", 6, 45, 43, times[1:2])), name="2.json")
    for _ in range(2):
        again(export(("a", 6, 44, 43, times[2:])), name=name)
        assert season() == [("2026-03-06", ("Blue", blue), ("Pink", 43))]


def test_a_correction_in_kdscore_is_kept_and_reported_if_the_log_changed_too(again):
    again(export(("a", 6, 9, 41)))
    edit("2026-03-06.yaml", "Blue: 9", "Blue: 90")
    assert again(export(("a", 6, 9, 41))) == "No game was added. Already in the games folder: 1."
    assert "Blue 90, Pink 41 / 2026-03-06, Blue 19" in again(export(("a", 6, 19, 41)))
    assert "Different" not in again(export(("a", 6, 90, 41)))
    assert "Changed 1 game" in again(export(("a", 6, 90, 42)))


def test_a_game_whose_file_is_damaged_or_doubled_is_neither_changed_nor_added(again):
    again(export(("a", 6, 9, 41), ("b", 7, 9, 41)))
    edit("2026-03-06.yaml", "Blue: 9", "Blue: [")
    shutil.copy(games_folder() / "2026-03-07.yaml", games_folder() / "copy.yaml")
    before = {name: text for name, text in folder().items() if name.endswith("yaml")}
    again(export(("a", 6, 1, 41), ("b", 7, 1, 41)), "--restore")
    assert {name: text for name, text in folder().items() if name.endswith("yaml")} == before


def test_one_row_is_imported_without_judging_the_games_of_other_days(again, monkeypatch):
    again(LOG)
    monkeypatch.setattr("kdscore.games.folder_index.saved_game", None)
    assert "Added 1 game" in again("Date,Blue,Pink\n2026-05-01,1,2\n", name="one.csv")


def test_a_deleted_game_stays_out_until_it_is_restored(again):
    again(LOG)
    delete_game(str(games_folder() / "2026-03-13.yaml"))
    assert ("--restore" in again(LOG), len(season())) == (True, 2)
    assert "Added 1 game" in again(LOG, "--restore")


def test_the_corrected_row_of_a_deleted_game_stays_out_too(again):
    again(LOG)
    delete_game(str(games_folder() / "2026-03-13.yaml"))
    assert "Blue 9, Pink 41 (deleted" in again(LOG.replace("9,41", "19,41"))
    assert ("--restore" in again(LOG.replace("9,41", "19,41"), "--replace"), len(season())) == (
        True,
        2,
    )


def test_a_row_with_a_typo_is_asked_about_once_it_is_corrected(again):
    again("Blue,Pink\n44,43\n9,41\n")
    assert "Left out, for the reasons below: 1" in again("Blue,Pink\n44,43\n9x,41\n")
    assert ASKS in again("Blue,Pink\n44,43\n19,41\n")


def test_a_new_row_does_not_replace_the_game_of_a_row_that_was_removed_earlier(again):
    again(LOG)
    shorter = LOG.replace("2026-03-13,9,41\n", "")
    assert "No longer in the log, but kept: 1" in again(shorter)
    assert "Added 1 game" in again(shorter + "2026-09-01,9,41\n")


def test_reusing_a_cleared_sheet_changes_the_date_of_no_game(again):
    again(LOG)
    before = season()
    next_month = "Date,Blue,Pink\n2026-04-03,9,41\n"
    asked = again(next_month)
    assert (ASKS in asked, "but kept: 2" in asked, season()) == (True, True, before)
    assert "kept: 3" in again("Date,Blue,Pink\n")
    assert ("Added 1 game" in again(next_month), season()[:3]) == (True, before)


def test_a_name_that_resembles_a_name_in_the_games_folder_is_pointed_out(again):
    again(LOG)
    assert "Pink and Pnik" in again("Date,Blue,Pnik\n2026-04-01,1,2\n", name="other.csv")


def test_a_log_in_the_games_folder_adds_only_its_new_rows_to_the_season(run):
    (log := games_folder() / "log.csv").write_text(LOG)
    run("import", log)
    delete_game(str(games_folder() / "2026-03-06.yaml"))
    log.write_text(LOG.replace("9,41", "19,41") + "2026-04-01,1,2\n")
    found = run("season", "--json").json
    (warning,) = found["warnings"]
    assert (found["games"], "log.csv:4 is left out, because it may be" in warning) == (3, True)


@pytest.mark.parametrize("text", [LOG, "Date,Blue,Pink\nno date,4,3\n"])
def test_a_folder_moves_with_its_log_and_its_deleted_games(run, monkeypatch, tmp_path, text):
    (games_folder() / "log.csv").write_text(text)
    run("import", games_folder() / "log.csv")
    delete_game(str(min(games_folder().glob("*.yaml"))))
    before = season()
    moved = shutil.move(games_folder(), tmp_path / "moved")
    assert run("season", moved, "--json").json["games"] == len(before) == text.count("\n") - 2
    monkeypatch.setenv("KDSCORE_HOME", str(moved))
    assert "Deleted in kdscore" in run("import", games_folder() / "log.csv").said
    assert season() == before


def test_a_game_that_is_entered_after_its_import_counts_once(again, run):
    once = "Date,Blue,Pink\n2026-03-06,1,3\n"
    again(once)
    kingdoms = "date: 2026-03-06\nid: abcdef12\nplayers: {Blue: C W1 F, Pink: C M3 W}"
    (games_folder() / "a.yaml").write_text(kingdoms)
    found = run("season", "--json").json
    assert (found["games"], "same game" in found["warnings"][0]) == (1, True)


def test_of_two_equal_rows_only_one_is_matched_with_an_entered_game(again):
    (games_folder() / "a.yaml").write_text("date: 2026-03-06\nplayers: {Blue: C W1 F, Pink: 3}")
    again("Date,Blue,Pink\n2026-03-06,1,3\n2026-03-06,1,3\n")
    assert len(season()) == 2


def test_an_exported_sheet_adds_games_only_to_another_folder(again, run, monkeypatch, tmp_path):
    (games_folder() / "a.yaml").write_text("date: 5/12/2026\nplayers: {Blue: 4, Top Score: 3}")
    (games_folder() / "b.yaml").write_text(
        "date: 2026-03-06\nplayers: {Blue: 0, Top Score: 0}\nwinner: [Blue, Top Score]"
    )
    sheet = run("season", "--sheet").stdout
    assert ASKS in again(sheet)  # about the game without a clear date
    assert again(sheet, "--replace") == "No game was added. Already in the games folder: 2."
    monkeypatch.setenv("KDSCORE_HOME", str(tmp_path / "elsewhere"))
    assert "Added 2 games, for Blue and Top Score." in again(sheet)


def test_two_imports_at_once_write_each_game_once(tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("Date,Blue,Pink\n" + "".join(f"2026-03-06,{n},50\n" for n in range(200)))
    both = [subprocess.Popen([*KDSCORE, "import", log], stdout=subprocess.DEVNULL) for _ in "ab"]
    assert ([each.wait() for each in both], len(games_in(games_folder()))) == ([0, 0], 200)


def test_a_damaged_import_record_is_named_and_can_be_deleted(again):
    again(LOG)
    (record := games_folder() / ".imports.json").write_text("{")
    assert ".imports.json" in again(LOG)
    record.unlink()
    assert "No game was added" in again(LOG)


def damaged(value):
    """Every copy of some JSON in which one part, at any depth, is of the wrong type."""
    yield from (each for each in (None, 1.5, "x", [[]], {"x": []}) if type(each) is not type(value))
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: each} for each in damaged(value[key]))
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], each, *value[index + 1 :]] for each in damaged(item))


def test_damage_at_any_depth_of_the_import_record_is_reported_with_advice(run):
    (log := games_folder() / "log.csv").write_text("Date,Blue,Pink\n2026-03-06,44,43\n")
    run("import", log)
    record = games_folder() / ".imports.json"
    for text in *map(json.dumps, damaged(json.loads(record.read_text()))), "[" * 10**5:
        record.write_text(text)
        for command, code in (["import", log], 2), (["season"], 0):
            result = run(*command)
            assert (result.exit_code, "Delete it, and import" in result.said) == (code, True), text


def test_a_folder_of_format_5_gains_nothing_from_the_same_log(run):
    sample = Path("tests/saved/format-5-folder")
    shutil.copytree(sample / "games", games_folder(), dirs_exist_ok=True)
    before = season()
    result = run("import", sample / "scores.csv")
    assert (result.exit_code, "Deleted in kdscore" in result.said, season()) == (0, True, before)


@pytest.fixture
def of_format_4():
    """The games that commit 351e070 made of the logs beside them."""
    sample = Path("tests/saved/format-4-imported")
    shutil.copytree(sample / "games", games_folder(), dirs_exist_ok=True)
    return sample


def test_a_folder_of_format_4_gains_nothing_from_the_same_logs(run, of_format_4):
    edit("2026-03-13.yaml", "Blue: 9", "Blue: 90")
    delete_game(str(games_folder() / "2026-03-06-2.yaml"))
    before = season()
    # Format 4 read other player names from the last two logs, so their rows are asked about.
    logs = ["plain.csv", "guest.xml", "headings.csv"]
    assert [run("import", of_format_4 / log).exit_code for log in logs * 2] == [0, 2, 2] * 2
    assert season() == before
    run("import", *(of_format_4 / log for log in logs), "--replace")
    assert season()[-2] == ("2026-04-03", ("Blue", 52), ("Pink", 47))
    assert len(season()) == len(before)


def test_a_game_of_format_4_is_asked_about_if_its_row_has_changed(again, of_format_4):
    log = (of_format_4 / "plain.csv").read_text()
    assert ASKS in again(log.replace("9,41", "19,41"))


def test_a_game_of_format_4_is_asked_about_if_its_day_was_in_another_zone(again, of_format_4):
    assert ASKS in again("Date,Blue,Pink\n2026-03-14,9,41\n")


@pytest.mark.parametrize("name", ["log.csv", "saved again.csv"])
@pytest.mark.parametrize(
    "text",
    [
        LOG.replace(",", ";"),
        LOG.upper(),
        LOG.replace("2026-03-06", "6.3.2026").replace("2026-03-13", "13 March 2026"),
        LOG.replace("2026-03-06", "3/6/26").replace("2026-03-13", "3/13/26"),
    ],
)
def test_a_sheet_that_is_saved_with_other_formatting_adds_no_game(again, name, text):
    again(LOG)
    assert again(text, name=name) == "No game was added. Already in the games folder: 3."


@pytest.mark.parametrize("date", ["46094", "13-Mar", "26-03-13"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_row_whose_date_names_no_day_is_asked_about(again, date, order):
    first, second = [LOG, LOG.replace("2026-03-13", date)][::order]
    again(first)
    assert ASKS in again(second, name="saved again.csv")
