import shutil
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
import resvg_py
import yaml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import kdscore
from kdscore.formats.contents import FreeText, GameFile
from kdscore.formats.files import read_files
from kdscore.formats.rule_options import RuleOptions
from kdscore.formats.source import Source
from kdscore.formats.yaml.writer import write_game_file
from kdscore.games.folder import games_folder
from kdscore.model.player import Player
from kdscore.output.png import check_that_it_can_draw
from kdscore.output.svg import score_sheet
from kdscore.output.svg_board import RED
from tests.helpers import grids, judged, kingdom_of

SVG = "{http://www.w3.org/2000/svg}"


def test_the_score_sheet_has_the_crowns_the_giants_and_the_sums():
    sheet = ElementTree.fromstring(score_sheet(judged("Blue:\nC M3! W\nPink:\nC W1 F")))
    pieces = [each.get("{http://www.w3.org/1999/xlink}href") for each in sheet.iter(f"{SVG}use")]
    assert [pieces.count(name) for name in ("#castle", "#crown", "#giant")] == [2, 3, 1]
    words = [each.text for each in sheet.iter(f"{SVG}text")]
    assert "1 mine × 2 crowns = 2" in words
    assert "Blue wins with 2 points, 1 more than Pink." in " ".join(words)


def test_names_on_the_score_sheet_are_escaped():
    text = 'title: "\\0 ]]>"\nplayers: {"<script>&\\"": ". ."}'
    sheet = ElementTree.fromstring(score_sheet(judged(text)))
    assert not list(sheet.iter(f"{SVG}script"))
    assert '<script>&"' in "".join(sheet.itertext())


names = st.text(st.characters(categories="LNPS"), min_size=1, max_size=20) | st.sampled_from(
    ["No", "010", "~", "<<", "a: b", "# 1", "[bob]", "kingdom", "\\n"]
)
prose = st.text(st.characters(codec="utf-8"))


@given(names, prose, grids(), st.sampled_from([{}, {"M": "swamp", "c": "wheat"}]))
def test_a_saved_game_file_reads_back_whole(name, notes, grid, legend):
    sheet = GameFile(
        (Player(name, kingdom_of(grid)),),
        options=RuleOptions(legend=legend),
        text=FreeText(notes=notes, comments=("# hi",)),
    )
    text = write_game_file(sheet)
    (again,) = read_files([Source.decode(text.encode())])
    assert [(each.name, each.kingdom) for each in again.players] == [(name, kingdom_of(grid))]
    assert (again.text, again.options.legend) == (sheet.text, legend)
    assert list(yaml.safe_load(text)["players"]) == [name]


def test_a_file_saved_in_format_1_opens_whole():
    """The files in tests/saved are as releases wrote them, and must never be edited."""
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


def test_the_score_sheet_marks_the_squares_at_fault():
    def marks(diagram):
        shapes = ElementTree.fromstring(score_sheet(judged(diagram))).iter(f"{SVG}rect")
        return [(each.get("x"), each.get("y")) for each in shapes if each.get("stroke") == RED]

    assert marks("C W1 F F L") == []
    assert marks("C W1 F L L") == [("185", "125"), ("245", "125")]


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


def test_a_png_sheet_replaces_only_a_picture_that_kdscore_drew(run, tmp_path):
    game, sheet = "examples/four-players.yaml", tmp_path / "sheet.png"
    assert [run("score", game, "--png", sheet).exit_code for _ in range(2)] == [0, 0]
    assert Image.open(sheet).convert("RGB").width == 1080
    assert "or use --png" in run("score", game, "--svg", sheet).said
    sheet.write_bytes(photo := Path("examples/drawing.png").read_bytes())
    assert (run("score", game, "--png", sheet).exit_code, sheet.read_bytes()) == (2, photo)


def test_without_a_font_no_png_is_written(run, tmp_path, monkeypatch):
    fontless = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", fontless)
    check_that_it_can_draw.cache_clear()
    assert "needs a font" in run("score", "cww", "--png", tmp_path / "sheet.png").said
    assert not any(tmp_path.iterdir())
