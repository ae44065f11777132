from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import resvg_py
import yaml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from kdscore.formats.contents import FreeText, GameFile
from kdscore.formats.files import read_files
from kdscore.formats.rule_options import RuleOptions
from kdscore.formats.source import Source
from kdscore.formats.yaml.writer import write_game_file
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


def test_the_score_sheet_marks_the_squares_at_fault():
    def marks(diagram):
        shapes = ElementTree.fromstring(score_sheet(judged(diagram))).iter(f"{SVG}rect")
        return [(each.get("x"), each.get("y")) for each in shapes if each.get("stroke") == RED]

    assert marks("C W1 F F L") == []
    assert marks("C W1 F L L") == [("185", "125"), ("245", "125")]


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
