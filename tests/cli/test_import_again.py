"""A log is kept, corrected and imported again, while its games are corrected too."""

import json
import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from kdscore.games.folder import delete_game, games_folder, games_in
from kdscore.games.importing import import_logs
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
    return {file.name: file.read_text() for file in games_folder().iterdir()}


def edit(name, old, new):
    file = games_folder() / name
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.parametrize("name", ["log.csv", "log (1).csv"])
@pytest.mark.parametrize(
    ("wrong", "right", "said"),
    [
        ("9,41", "19,41", "2026-03-13, Blue 19, Pink 41"),
        ("03-13", "03-14", "2026-03-14, Blue 9, Pink 41"),
        ("Pink", "Rose", "2026-03-13, Blue 9, Rose 41"),
    ],
)
def test_a_corrected_row_changes_its_game_as_a_dry_run_said(again, name, wrong, right, said):
    again(LOG)
    before = folder()
    foretold = again(LOG.replace(wrong, right), "--dry-run", name=name)
    assert folder() == before
    told = again(LOG.replace(wrong, right), name=name)
    assert f"2026-03-13.yaml: 2026-03-13, Blue 9, Pink 41 → {said}" in told
    assert (foretold.endswith(told), len(season())) == (True, 3)


def test_another_log_corrects_nothing_and_an_old_copy_takes_nothing_back(again):
    again(LOG)
    assert "differs in only one" in again("Date,Blue,Pink\n2026-03-13,10,41\n", name="other.csv")
    again(LOG.replace("20,30", "21,30"), name="new.csv")
    before = season()
    again(LOG)
    assert (season(), len(before)) == (before, 4)


def test_a_correction_in_kdscore_is_kept_and_said_if_the_log_changed_too(again):
    again(LOG)
    edit("2026-03-13.yaml", "Blue: 9", "Blue: 90")
    assert again(LOG) == "No game was added. Already in the games folder: 3."
    assert "Blue 90, Pink 41 / 2026-03-13, Blue 19" in again(LOG.replace("9,41", "19,41"))
    assert "Corrected in both" not in again(LOG.replace("9,41", "90,41"))
    assert "Changed 1 game" in again(LOG.replace("9,41", "90,42"))


def test_a_deleted_game_stays_out_until_it_is_restored(again):
    again(LOG)
    delete_game(str(games_folder() / "2026-03-13.yaml"))
    assert ("--restore" in again(LOG), len(season())) == (True, 2)
    assert "Added 1 game" in again(LOG, "--restore")


def test_a_row_with_a_slip_is_known_again_once_it_is_mended(again):
    again(LOG)
    assert "Left out, for the reasons below: 1" in again(LOG.replace("9,41", "l9,41"))
    assert "Changed 1 game" in again(LOG.replace("9,41", "19,41"))


def test_a_row_that_went_earlier_is_not_replaced_by_a_new_game(again):
    again(LOG)
    shorter = LOG.replace("2026-03-13,9,41\n", "")
    assert "No longer in the log, but kept: 1" in again(shorter)
    assert "Added 1 game" in again(shorter + "2026-09-01,9,41\n")


def test_a_new_year_in_a_cleared_log_redates_no_game(again):
    again("Date,Blue,Pink\n" + "".join(f"2025-03-06,{n},50\n" for n in range(20)))
    assert "Added 1 game" in again("Date,Blue,Pink\n2026-01-02,7,50\n")


def test_a_misspelt_name_is_pointed_out_beside_the_folders(again):
    again(LOG)
    assert "Pink and Pnik" in again("Date,Blue,Pnik\n2026-04-01,1,2\n", name="other.csv")


def test_a_log_in_the_games_folder_adds_only_its_new_rows_to_the_season(run):
    (log := games_folder() / "log.csv").write_text(LOG)
    run("import", log)
    delete_game(str(games_folder() / "2026-03-06.yaml"))
    log.write_text(LOG.replace("9,41", "19,41") + "2026-04-01,1,2\n")
    assert run("season", "--json").json["games"] == 3


def test_a_game_that_is_entered_after_its_import_counts_once(again, run):
    once = "Date,Blue,Pink\n2026-03-06,1,3\n"
    again(once)
    kingdoms = "date: 2026-03-06\nid: abcdef12\nplayers: {Blue: C W1 F, Pink: C M3 W}"
    (games_folder() / "a.yaml").write_text(kingdoms)
    found = run("season", "--json").json
    assert (found["games"], "same game" in found["warnings"][0]) == (1, True)


def test_a_second_alike_row_counts_beside_the_game_that_stands_for_the_first(again):
    (games_folder() / "a.yaml").write_text("date: 2026-03-06\nplayers: {Blue: C W1 F, Pink: 3}")
    again("Date,Blue,Pink\n2026-03-06,1,3\n2026-03-06,1,3\n")
    assert len(season()) == 2


def test_our_own_sheet_adds_nothing_here_and_all_elsewhere(again, run, monkeypatch, tmp_path):
    (games_folder() / "a.yaml").write_text("date: 5/12/2026\nplayers: {Blue: 4, Top Score: 3}")
    (games_folder() / "b.yaml").write_text(
        "date: 2026-03-06\nplayers: {Blue: 0, Top Score: 0}\nwinner: [Blue, Top Score]"
    )
    sheet = run("season", "--sheet").stdout
    assert "No game was added" in again(sheet)
    monkeypatch.setenv("KDSCORE_HOME", str(tmp_path / "elsewhere"))
    assert "Added 2 games, for Blue and Top Score." in again(sheet)


def test_two_imports_at_once_write_each_game_once(tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("Date,Blue,Pink\n" + "".join(f"2026-03-06,{n},50\n" for n in range(200)))
    both = [subprocess.Popen([*KDSCORE, "import", log], stdout=subprocess.DEVNULL) for _ in "ab"]
    assert ([each.wait() for each in both], len(games_in(games_folder()))) == ([0, 0], 200)


def test_a_damaged_record_is_named_and_can_be_deleted(again):
    again(LOG)
    (record := games_folder() / ".imports.json").write_text("{")
    assert ".imports.json" in again(LOG)
    record.unlink()
    assert "No game was added" in again(LOG)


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
    for log in sorted(of_format_4.glob("*.*")) * 2:
        assert "No game was added" in run("import", log).said
    assert season() == before


def test_a_game_of_format_4_is_corrected_with_its_log(again, of_format_4):
    log = (of_format_4 / "plain.csv").read_text()
    assert "Changed 1 game" in again(log.replace("9,41", "19,41"))


class Play:
    """The model. Each version is a date, Blue's points, the other's name and the other's points."""

    def __init__(self, number, version):
        self.number = number
        self.logged = version  # None once it is gone from the log
        self.seen = self.agreed = self.saved = None


class Weeks(RuleBasedStateMachine):
    has_ids = False

    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        os.environ["KDSCORE_HOME"] = f"{self.scratch.name}/games"
        self.plays = []
        self.fresh = count(1)

    def teardown(self):
        self.scratch.cleanup()

    def corrected(self, version, part):
        date, blue, name, points = version
        number = next(self.fresh)
        return [
            (f"2026-04-{number % 28 + 1:02}", blue, name, points),
            (date, number, name, points),
            (date, blue, "Green" if name == "Pink" else "Pink", points),
        ][part]

    def one(self, plays, index):
        return plays[index % len(plays) :][:1] if plays else []

    def file_of(self, play):
        games = folder_season().counted
        return next(g.file for g in games if g.appearances[1].points == play.saved[3])

    @rule(day=st.integers(1, 3))
    def add_a_play(self, day):
        version = f"2026-03-0{day}", next(self.fresh), "Pink", next(self.fresh)
        self.plays.append(Play(next(self.fresh), version))

    @rule(index=st.integers(0, 99), part=st.integers(0, 2))
    def correct_the_log(self, index, part):
        """A row without an id is known only while it differs in one thing."""
        plays = [p for p in self.plays if p.logged and (self.has_ids or p.seen in (None, p.logged))]
        for play in self.one(plays, index):
            play.logged = self.corrected(play.logged, part)

    @rule(index=st.integers(0, 99))
    def take_a_play_from_the_log(self, index):
        for play in self.one(self.plays, index):
            play.logged = None

    @rule(index=st.integers(0, 99), part=st.integers(0, 2))
    def correct_a_game(self, index, part):
        for play in self.one([each for each in self.plays if each.saved], index):
            file = Path(self.file_of(play))
            play.saved = date, blue, name, points = self.corrected(play.saved, part)
            head = file.read_text().partition("\n")[0]
            players = f"players: {{Blue: {blue}, {name}: {points}}}"
            file.write_text(f"{head}\ndate: {date}\nimported: true\n{players}")
            os.utime(file, (0, next(self.fresh)))  # two writes may fall in one tick of the clock

    @rule(index=st.integers(0, 99))
    def rename_a_games_file(self, index):
        for file in self.one(games_in(games_folder()), index):
            Path(file).rename(games_folder() / f"named-{next(self.fresh)}.yaml")

    @rule(index=st.integers(0, 99))
    def delete_a_game(self, index):
        for play in self.one([each for each in self.plays if each.saved], index):
            delete_game(self.file_of(play))
            play.saved = None

    def as_a_sheet(self, plays):
        rows = (
            f"{date},{blue},{points if name == 'Pink' else ''},{points if name == 'Green' else ''}"
            for date, blue, name, points in (play.logged for play in plays)
        )
        return "\n".join(["Date,Blue,Pink,Green", *rows])

    def as_an_export(self, plays):
        def written(play):
            date, blue, name, points = play.logged
            scores = [{"playerRefId": n, "score": p} for n, p in (("Blue", blue), (name, points))]
            return {"uuid": play.number, "playDate": date, "gameRefId": 1, "playerScores": scores}

        players = [{"id": name, "name": name} for name in ("Blue", "Pink", "Green")]
        games = [{"id": 1, "name": "Kingdomino"}]
        return json.dumps({"games": games, "players": players, "plays": list(map(written, plays))})

    @rule(restores=st.sampled_from([False, False, True]), is_a_dry_run=st.booleans())
    def import_the_log(self, restores, is_a_dry_run):
        plays = [each for each in self.plays if each.logged]
        if not plays:
            return
        log = Path(self.scratch.name, f"{next(self.fresh)}.json" if self.has_ids else "log.csv")
        log.write_text(self.as_an_export(plays) if self.has_ids else self.as_a_sheet(plays))
        options = {"restores": restores, "is_a_dry_run": is_a_dry_run}
        import_logs([str(log)], (), lambda *_: None, **options)
        for play in [] if is_a_dry_run else plays:
            is_added = not play.seen or (restores and not play.saved)
            if is_added or play.saved in (play.agreed, play.logged):
                play.saved = play.agreed = play.logged
            play.seen = play.logged
        versions = [each.saved for each in self.plays if each.saved]
        assert season() == sorted((date, ("Blue", b), (n, p)) for date, b, n, p in versions)


@pytest.mark.parametrize("has_ids", [False, True], ids=["a sheet", "BG Stats"])
def test_the_season_is_that_of_a_plain_model(monkeypatch, has_ids):
    monkeypatch.setattr(Weeks, "has_ids", has_ids)
    run_state_machine_as_test(Weeks, settings=settings(stateful_step_count=40))
