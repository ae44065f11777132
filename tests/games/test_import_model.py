"""Logs and their games change for weeks, and every import is held to what it promises."""

import json
import os
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from kdscore.games.folder import delete_game, games_folder, games_in
from kdscore.games.importing import Answer, import_logs
from kdscore.games.season import folder_season

INDEXES = st.integers(0, 99)
ANSWERS = st.sampled_from([None, *Answer])


class Row(NamedTuple):
    date: str
    blue: int
    other: str
    points: int


def one(items, index):
    return list(items)[index % len(items) :][:1] if items else []


def as_a_sheet(plays):
    lines = ["Date,Blue,Pink,Green"]
    for date, blue, other, points in plays.values():
        cells = [points, ""] if other == "Pink" else ["", points]
        lines.append(",".join(map(str, [date or "no date", blue, *cells])))
    return "\n".join(lines)


def as_an_export(plays, edited=""):
    def written(uuid, row):
        seats = ("Blue", row.blue), (row.other, row.points)
        scores = [{"playerRefId": name, "score": points} for name, points in seats]
        play = {"uuid": uuid, "playDate": row.date, "gameRefId": 1, "playerScores": scores}
        return play | {"modificationDate": edited}

    players = [{"id": name, "name": name} for name in ("Blue", "Pink", "Green")]
    games = [{"id": 1, "name": "Kingdomino"}]
    plays = [written(*each) for each in plays.items()]
    return json.dumps({"games": games, "players": players, "plays": plays})


def row_of(game):
    blue, other = game.appearances
    return Row(game.date, blue.points, other.name, other.points)


def season():
    return Counter(map(row_of, folder_season().counted))


def stored():
    return {file: file.read_text() for file in games_folder().rglob("*.yaml")}


class InAScratchFolder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        os.environ["KDSCORE_HOME"] = f"{self.scratch.name}/games"
        self.fresh = count(1)

    def teardown(self):
        self.scratch.cleanup()

    def import_text(self, name, text, **options):
        (log := Path(self.scratch.name, name)).write_text(text)
        return import_logs([str(log)], (), lambda *_: None, **options)

    @rule(index=INDEXES)
    def rename_a_games_file(self, index):
        for file in one(games_in(games_folder()), index):
            Path(file).rename(games_folder() / f"named-{next(self.fresh)}.yaml")


class Promises(InAScratchFolder):
    """The rows come from so few days and points that they are often alike by chance."""

    has_ids = False
    ROWS = st.builds(
        Row,
        st.sampled_from(["2026-03-06", "2026-03-06", "2026-03-13", ""]),
        st.sampled_from([1, 2, 3]),
        st.sampled_from(["Pink", "Green"]),
        st.sampled_from([4, 5]),
    )

    def __init__(self):
        super().__init__()
        self.plays = {}  # of the family's own log, by id
        self.old_copies = []
        self.ever_seen = set()

    @rule(row=ROWS, answer=ANSWERS)
    def add_a_play_and_import(self, row, answer):
        self.plays[next(self.fresh)] = row
        self.import_the_log(answer)

    @rule(index=INDEXES, row=ROWS)
    def correct_a_play(self, index, row):
        for uuid in one(self.plays, index):
            self.plays[uuid] = row

    @rule(index=INDEXES, row=ROWS, answer=ANSWERS)
    def correct_a_play_and_import(self, index, row, answer):
        self.correct_a_play(index, row)
        self.import_the_log(answer)

    @rule()
    def clear_the_log(self):
        self.plays = {}

    @rule(row=ROWS)
    def enter_a_game(self, row):
        games_folder().mkdir(exist_ok=True)
        number = next(self.fresh)
        players = f"players: {{Blue: {row.blue}, {row.other}: {row.points}}}"
        text = f"id: {number:08}\ndate: '{row.date}'\n{players}\n"
        (games_folder() / f"entered-{number}.yaml").write_text(text)
        self.ever_seen.add(row)

    @rule(index=INDEXES)
    def add_notes_to_a_game(self, index):
        for file in map(Path, one(games_in(games_folder()), index)):
            if "notes:" not in file.read_text():
                file.write_text(f"{file.read_text()}notes: Rainy\n")

    @rule(index=INDEXES)
    def delete_a_game(self, index):
        for file in one(games_in(games_folder()), index):
            delete_game(file)

    @rule(answer=ANSWERS)
    def import_the_log(self, answer):
        if self.checked_import("log", self.plays, answer, self.has_ids):
            self.old_copies.append(dict(self.plays))

    @rule(rows=st.lists(ROWS, min_size=1, max_size=3), answer=ANSWERS)
    def import_a_second_log(self, rows, answer):
        self.checked_import("theirs", dict(enumerate(rows)), answer, has_ids=False)

    @rule(index=INDEXES, answer=ANSWERS, is_in_its_place=st.booleans())
    def import_an_old_copy(self, index, answer, is_in_its_place):
        name = "log" if is_in_its_place else f"copy-{next(self.fresh)}"
        for plays in one(self.old_copies, index):
            before = stored()
            self.checked_import(name, plays, answer, self.has_ids)
            if not answer and not (self.has_ids and is_in_its_place):
                assert before.items() <= stored().items()

    def checked_import(self, name, plays, answer, has_ids):
        """Import a log, check every promise, and return whether it was saved."""
        text = as_an_export(plays) if has_ids else as_a_sheet(plays)
        before = stored()
        foretold = self.import_text(name, text, answer=answer, is_a_dry_run=True)
        assert stored() == before
        done = self.import_text(name, text, answer=answer)
        after = stored()
        assert (len(done.added), done.differing) == (len(foretold.added), foretold.differing)
        if done.unanswered:
            assert (answer, after) == (None, before)
            return False
        for file in (file for file in before if before[file] != after[file]):
            set_aside = [text for each, text in after.items() if each.parent.name == "replaced"]
            assert has_ids or (answer is Answer.SAME_GAMES and before[file] in set_aside)
            assert "imported: true" in before[file]
            assert ("Rainy" in before[file]) == ("Rainy" in after[file])
        if answer is not Answer.SAME_GAMES and not has_ids:
            assert set(plays.values()) - self.ever_seen <= season().keys()
        self.ever_seen.update(plays.values())
        once_more = self.import_text(name, text)
        assert (once_more.unanswered, stored()) == ([], after)
        return True


@pytest.mark.parametrize("has_ids", [False, True], ids=["a sheet", "BG Stats"])
def test_no_import_destroys_a_game_or_changes_one_unasked(monkeypatch, has_ids):
    monkeypatch.setattr(Promises, "has_ids", has_ids)
    run_state_machine_as_test(Promises, settings=settings(stateful_step_count=25))


class Play:
    """The versions of one play."""

    def __init__(self, logged):
        self.logged = logged  # None once it is gone from the log
        self.is_imported = False
        self.agreed = None
        self.saved = None


class PlaysWithIds(InAScratchFolder):
    """Each play has points of its own, so that a plain model can say what the season is."""

    def __init__(self):
        super().__init__()
        self.plays = {}

    def corrected(self, row, part):
        number = next(self.fresh)
        changes = {
            "date": f"2026-04-{number % 28 + 1:02}",
            "blue": number,
            "other": "Green" if row.other == "Pink" else "Pink",
        }
        return row._replace(**{part: changes[part]})

    def saved_play(self, index):
        for play in one([each for each in self.plays.values() if each.saved], index):
            (game,) = (each for each in folder_season().counted if row_of(each) == play.saved)
            yield play, Path(game.file)

    @rule(day=st.integers(1, 3))
    def add_a_play(self, day):
        row = Row(f"2026-03-0{day}", next(self.fresh), "Pink", next(self.fresh))
        self.plays[next(self.fresh)] = Play(row)

    @rule(index=INDEXES, part=st.sampled_from(Row._fields[:3]))
    def correct_the_log(self, index, part):
        for play in one([each for each in self.plays.values() if each.logged], index):
            play.logged = self.corrected(play.logged, part)

    @rule(index=INDEXES)
    def take_a_play_from_the_log(self, index):
        for play in one(self.plays.values(), index):
            play.logged = None

    @rule(index=INDEXES, part=st.sampled_from(Row._fields[:3]))
    def correct_a_game(self, index, part):
        for play, file in self.saved_play(index):
            play.saved = row = self.corrected(play.saved, part)
            head = file.read_text().partition("\n")[0]
            players = f"players: {{Blue: {row.blue}, {row.other}: {row.points}}}"
            file.write_text(f"{head}\ndate: {row.date}\nimported: true\n{players}")

    @rule(index=INDEXES)
    def delete_a_game(self, index):
        for play, file in self.saved_play(index):
            delete_game(str(file))
            play.saved = None

    @rule(restores=st.sampled_from([False, False, True]))
    def import_the_log(self, restores):
        plays = {uuid: play for uuid, play in self.plays.items() if play.logged}
        now = f"{next(self.fresh):09}"
        text = as_an_export({uuid: play.logged for uuid, play in plays.items()}, now)
        self.import_text(f"{now}.json", text, restores=restores, answer=Answer.OTHER_GAMES)
        for play in plays.values():
            is_added = not play.is_imported or (restores and not play.saved)
            if is_added or play.saved in (play.agreed, play.logged):
                play.saved = play.agreed = play.logged
            play.is_imported = True
        assert season() == Counter(each.saved for each in self.plays.values() if each.saved)


def test_the_season_of_plays_with_ids_is_that_of_a_plain_model():
    run_state_machine_as_test(PlaysWithIds, settings=settings(stateful_step_count=40))
