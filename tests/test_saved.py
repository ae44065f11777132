"""What each release stored opens whole. The samples in tests/saved must never be edited."""

import shutil
from pathlib import Path

import pytest

import kdscore
from kdscore.formats.files import read_files
from kdscore.formats.source import Source
from kdscore.formats.yaml.writer import write_game_file
from kdscore.games.current import current_game
from kdscore.games.folder import games_folder
from kdscore.games.household_file import Member, read_members

FORMAT_6_FOLDER = Path("tests/saved/format-6-folder/games")


def test_a_file_saved_in_format_1_opens_whole():
    text = Path("tests/saved/format-1.yaml").read_text("utf-8")
    (sheet,) = read_files([Source(text)])
    assert (sheet.text.title, sheet.date, sheet.text.notes) == (
        "Friday",
        "2026-12-24",
        "Rematch\nsoon",
    )
    assert (sheet.options.variants, sheet.options.quests) == (("harmony",), ("lost-corner",))
    assert (sheet.options.tiebreak, sheet.entering) == ("territory-then-crowns", "No")
    assert sheet.text.comments == ("# after dinner",)
    assert [(player.name, player.kingdom.lines()) for player in sheet.players] == [
        ("Grün", ["L1 F F1", "L C W", "L M2! S"]),
        ("No", ["C W1 F"]),
    ]


def test_a_file_saved_in_format_2_opens_whole():
    (contents,) = read_files([Source(Path("tests/saved/format-2.yaml").read_text("utf-8"))])
    blue, pink = contents.players
    assert (contents.options.variants, contents.options.misplays) == (
        ("queendomino", "the-court"),
        "remove",
    )
    assert blue.kingdom.lines() == ["C T(forest) F+", ". F1 T"]
    assert (blue.counts, blue.claims) == ({"coins": 11, "towers": 3, "knights": 0}, {"queen"})
    assert (blue.reading.doubts[0].cells, pink.points_by_hand) == (((1, 3),), 45)


def test_a_file_saved_in_format_3_opens_whole():
    text = Path("tests/saved/format-3.yaml").read_text("utf-8")
    (contents,) = read_files([Source(text)])
    assert write_game_file(contents) == text
    assert kdscore.judge(kdscore.loads(text)).decided_by == "table"


def test_a_file_saved_in_format_4_opens_whole():
    text = Path("tests/saved/format-4.yaml").read_text("utf-8")
    (contents,) = read_files([Source(text)])
    stays_hidden = text.replace("imported: true\n", "imported: true\nresult-shown: false\n")
    without_its_time = stays_hidden.replace('    taken: "2026-12-25 18:30:05"\n', "")
    comment = "# Photo 1 was taken at 2026-12-25 18:30:05\n"
    assert write_game_file(contents).replace(comment, "") == without_its_time
    assert comment in write_game_file(contents)
    assert [each.unfinished for each in contents.players] == [False, True, True]
    assert (len(contents.unclaimed), kdscore.loads(text).half_entered) == (1, True)


def test_a_file_saved_in_format_5_opens_whole():
    text = Path("tests/saved/format-5.yaml").read_text("utf-8")
    (contents,) = read_files([Source(text)])
    game, _, earlier = text.partition("changed-from: |\n")
    comment = "".join(f"# {line}" for line in ["changed-from:\n", *earlier.splitlines(True)])
    comment += "# Photo 1 came without a date at 2026-12-29 18:20:00\n"
    game = game.partition("    taken:")[0]
    assert write_game_file(contents) == comment + game
    assert (contents.players[0].progress.ended_rows, contents.duel_is_inherited) == (1, True)
    assert len(contents.unclaimed[0].reading.guessed_doubts) == 1
    assert contents.secrecy.is_hidden
    assert contents.players[0].preferences.counting == "multiplies"
    assert "#     Blue: 41" in read_files([Source(comment + game)])[0].text.comments


@pytest.mark.parametrize("name", ["2026-11-06", "2026-11-13", "2026-12-30"])
def test_a_game_of_a_format_5_folder_opens_whole(name):
    text = Path(f"tests/saved/format-5-folder/games/{name}.yaml").read_text("utf-8")
    (contents,) = read_files([Source(text)])
    assert write_game_file(contents) == text


def test_a_format_5_folder_keeps_its_standings_and_its_deleted_import(run):
    shutil.copytree("tests/saved/format-5-folder/games", games_folder(), dirs_exist_ok=True)
    run("import", "tests/saved/format-5-folder/scores.csv")
    season = run("season", "--json").json
    totals = [(each["name"], each["wins"], each["total"]) for each in season["players"]]
    assert totals == [("Pink", 2, 137), ("Blue", 2, 98), ("Small", 0, 29), ("Green", 0, 19)]
    assert (season["games"], season["warnings"]) == (3, [])


@pytest.mark.parametrize(
    "file", [Path("tests/saved/format-6.yaml"), *sorted(FORMAT_6_FOLDER.rglob("*.yaml"))], ids=str
)
def test_a_file_saved_in_format_6_opens_whole(file):
    text = file.read_text("utf-8")
    (contents,) = read_files([Source(text)])
    assert write_game_file(contents) == text


def test_a_misplay_that_was_settled_in_format_6_stays_settled():
    result = kdscore.judge(kdscore.load("tests/saved/format-6.yaml"))
    assert [each.settled for each in result.all_problems] == ["taken-off"]
    assert [each.score.total for each in result.players] == [1, 2, 20]


@pytest.fixture
def folder_of_format_6():
    return shutil.copytree(FORMAT_6_FOLDER, games_folder(), dirs_exist_ok=True)


@pytest.mark.usefixtures("folder_of_format_6")
def test_a_format_6_folder_keeps_its_household_and_its_current_game():
    assert read_members() == {
        "blue": Member("Blue", counting="neither"),
        "pink": Member("Pink", head_start=10, counting="multiplies"),
        "small": Member("Small", "yellow", 15, "counts", joined_in="2d435c7358cc8007"),
        "green": Member("Green"),
    }
    assert Path(current_game().file).name == "2027-01-02-2.yaml"


def test_a_format_6_folder_keeps_its_standings_when_its_logs_are_imported(run, folder_of_format_6):
    result = run("import", folder_of_format_6 / "scores.csv", folder_of_format_6 / "export.json")
    assert (result.exit_code, "Deleted in kdscore" in result.said) == (0, True)
    season = run("season", "--json").json
    totals = [(each["name"], each["wins"], each["total"]) for each in season["players"]]
    assert totals == [("Pink", 2, 94), ("Blue", 2, 128), ("Green", 0, 45)]


@pytest.mark.parametrize(
    ("log", "changes"),
    [
        ("scores.csv", {"33,38": "38,33"}),
        ("export.json", {'"52"': '"40"', "2026-12-05 09:30": "2026-12-04 20:00"}),
    ],
)
def test_a_format_6_folder_knows_an_old_copy_of_its_log(run, folder_of_format_6, log, changes):
    before = run("season", "--json").json["players"]
    text = (folder_of_format_6 / log).read_text("utf-8")
    for new, old in changes.items():
        text = text.replace(new, old)
    (folder_of_format_6 / log).write_text(text, "utf-8")
    assert run("import", folder_of_format_6 / log).exit_code == 0
    assert run("season", "--json").json["players"] == before
