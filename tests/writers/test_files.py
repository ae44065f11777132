from pathlib import Path
from xml.etree import ElementTree

import yaml
from hypothesis import given
from hypothesis import strategies as st

from kdscore.model.game import Player, Sheet
from kdscore.readers.files import read_sheet
from kdscore.readers.source import Source
from kdscore.writers.game_file import game_file
from kdscore.writers.svg import score_sheet
from tests.helpers import grids, judged, kingdom_of

SVG = "{http://www.w3.org/2000/svg}"


def test_the_score_sheet_has_the_crowns_the_giants_and_the_sums():
    sheet = ElementTree.fromstring(score_sheet(judged("Blue:\nC M3! W\nPink:\nC W1 F")))
    pieces = [each.get("href") for each in sheet.iter(f"{SVG}use")]
    assert [pieces.count(name) for name in ("#castle", "#crown", "#giant")] == [2, 3, 1]
    words = [each.text for each in sheet.iter(f"{SVG}text")]
    assert "1 mine × 2 crowns = 2" in words
    assert "Blue wins with 2 points, 1 more than Pink." in words


def test_names_on_the_score_sheet_stay_text():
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
    sheet = Sheet((Player(name, kingdom_of(grid)),), notes=notes, legend=legend, comments=("# hi",))
    text = game_file(sheet)
    again = read_sheet(Source.decode(text.encode()), {})
    assert [player[:2] for player in again.players] == [sheet.players[0][:2]]
    assert (again.notes, again.legend, again.comments) == (notes, legend, ("# hi",))
    assert list(yaml.safe_load(text)["players"]) == [name]


def test_a_file_saved_in_format_1_opens_whole():
    """tests/saved holds files as releases wrote them. Never edit one."""
    text = Path("tests/saved/format-1.yaml").read_text("utf-8")
    sheet = read_sheet(Source(text), {})
    assert (sheet.title, sheet.date, sheet.notes) == ("Friday", "2026-12-24", "Rematch\nsoon")
    assert (sheet.variants, sheet.quests) == (("harmony",), ("lost-corner",))
    assert (sheet.tiebreak, sheet.entering) == ("territory-then-crowns", "No")
    assert sheet.comments == ("# after dinner",)
    assert [(player.name, player.kingdom.lines()) for player in sheet.players] == [
        ("Grün", ["L1 F F1", "L C W", "L M2! S"]),
        ("No", ["C W1 F"]),
    ]
