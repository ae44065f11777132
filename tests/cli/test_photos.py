"""Photos in the commands. The picture is our own drawing."""

import sys
from pathlib import Path

import pytest
from PIL import Image

import kdscore
from kdscore.photo import facts, reader
from tests.helpers import spawn

DRAWING = "examples/drawing.png"
ROWS = (("C", "W1", "F"),)


@pytest.fixture
def camera(monkeypatch):
    """Make every photo read as given."""

    def see(reading):
        monkeypatch.setattr(reader, "kingdoms_in", lambda _: [None])
        monkeypatch.setattr(reader, "choose_grids", lambda seen, _: [reading] * len(seen))

    return see


def test_a_photo_is_known_by_its_content_and_joins_other_files(run, tmp_path):
    photo = tmp_path / "Yellow.txt"
    photo.write_bytes(Path(DRAWING).read_bytes())
    game = run("score", photo, "cm3w", "--json").json
    assert [(p["name"], p["problems"]) for p in game["players"]] == [
        ("Yellow", []),
        ("Player 2", []),
    ]
    assert (
        kdscore.loads(photo.read_bytes()).players[0].kingdom.lines() == game["players"][0]["grid"]
    )


def test_a_doubt_is_marked_and_says_that_it_could_change_the_winner(run, camera):
    camera(facts.Reading(ROWS, (facts.Doubt("close-call", ((1, 2),), ({(1, 2): "W"},)),), ()))
    result = run("score", DRAWING, "cf1l", "--names", "Blue,Pink")
    assert result.exit_code == 0
    assert all(
        words in result.said for words in ["[W1]", "could change the winner", "Pink would win"]
    )
    (problem,) = run("check", DRAWING, "--json").json["players"][0]["problems"]
    assert (problem["code"], problem["cells"]) == ("unsure-square", [[1, 2]])
    assert problem["fixes"][0]["changes"] == [{"cell": [1, 2], "square": "W"}]


def test_a_doubt_is_saved_with_the_game(run, camera, tmp_path):
    camera(facts.Reading(ROWS, (facts.Doubt("hidden", ((1, 3),), ()),), ()))
    run("enter", tmp_path / "game.yaml", DRAWING)
    (problem,) = kdscore.judge(kdscore.load(tmp_path / "game.yaml")).all_problems
    assert (problem.code, problem.cells) == ("unsure-square", ((1, 3),))


def test_a_square_that_the_box_overruled_is_mentioned(run, camera):
    camera(facts.Reading(ROWS, (), (facts.Overruled((1, 2), "W3", "W1"),)))
    assert "looked like wheat with 3 crowns" in run("score", DRAWING).said


def test_a_photo_is_provisional_with_giants_and_refused_in_queendomino(run, camera):
    camera(facts.Reading(ROWS, (), ()))
    assert run("score", DRAWING, "--age-of-giants", "--json").json["provisional"]
    assert "cannot read photos of Queendomino" in run("score", DRAWING, "--queendomino").said


def test_a_damaged_or_huge_photo_is_refused(run, tmp_path):
    photo = tmp_path / "photo.png"
    photo.write_bytes(Path(DRAWING).read_bytes()[:500])
    assert (run("score", photo).exit_code, "damaged" in run("score", photo).said) == (2, True)
    with photo.open("r+b") as stream:
        stream.truncate(facts.MAX_BYTES + 1)
    assert "past the limit of 150 MB" in run("score", photo).said


def test_without_the_photo_extra_the_error_gives_the_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "kdscore.photo.reader", None)
    assert 'pip install ".[photo]"' in run("score", DRAWING).said


def test_reading_photos_shows_progress_on_a_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert "Reading photos" in spawn("score", DRAWING).read()


def test_the_install_command_names_uv_if_uv_installed_kdscore(run, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "kdscore.photo.reader", None)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    (tmp_path / "uv-receipt.toml").touch()
    assert 'uv tool install --force ".[photo]"' in run("score", DRAWING).said


def test_no_swap_of_squares_is_suggested_for_a_photographed_kingdom(run, camera):
    camera(facts.Reading((("C", "W1", "F", "L", "L"),), (), ()))
    (problem,) = run("score", DRAWING, "--json").json["players"][0]["problems"]
    assert (problem["code"], problem["fixes"]) == ("no-connection", [])


@pytest.mark.parametrize(
    ("reason", "advice"), [("steep", "from straight above"), ("unknown-tile", "Origins")]
)
def test_a_photo_that_is_too_poor_gets_advice_and_no_score(run, camera, tmp_path, reason, advice):
    cells = tuple((1, column) for column in range(1, 6))
    doubts = facts.Doubt("hidden", cells[:1], ()), facts.Doubt(reason, cells, ())
    camera(
        facts.Reading((("C", "W2", "F", "L", "L"),), doubts, (facts.Overruled((1, 2), "W", "W2"),))
    )
    for command in ["score"], ["check"], ["enter", tmp_path / "game.yaml"]:
        result = run(*command, DRAWING)
        assert (result.exit_code, result.stdout) == (2, "")
        assert (advice in result.said, "kdscore enter" in result.said) == (True, True)
    assert not any(tmp_path.iterdir())


def test_a_photo_named_by_a_number_is_called_photo_and_enter_is_suggested(run, tmp_path):
    (photo := tmp_path / "3.png").write_bytes(Path(DRAWING).read_bytes())
    assert all(each in run("score", photo).said for each in ["Photo 3 scores", "kdscore enter"])
    assert run("score", photo, "--json").json["winners"] == ["3"]
    assert "--names Blue,Pink" in run("score", photo, "--names", "Blue,", "Pink").said


def test_a_turned_copy_of_a_kingdom_is_pointed_out_among_five_kingdoms(run):
    one, turned = "cwwl/ffll/ffg.", "ffc/ffw/glw/.ll"
    assert "same kingdom" in run("score", one, turned, "cgg", "css", "cll").said


def test_two_large_kingdoms_get_one_question_about_mighty_duel_and_none_on_misplays(run):
    grids = ("c" + letter * 6 + f"/{letter * 7}" * 6 for letter in "wf")
    said = run("score", *grids).said
    assert (said.count("Did you play Mighty Duel?"), "--misplays" in said) == (1, False)


def test_avif_and_an_odd_exif_tag_are_read(tmp_path):
    drawing, exif = Image.open(DRAWING).convert("RGB"), Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "phone"
    # The maker's tag becomes a resolution, which cannot be text.
    odd = exif.tobytes().replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")
    drawing.save(tmp_path / "a.avif", speed=10, quality=90)
    drawing.rotate(90, expand=True).save(tmp_path / "b.jpg", exif=odd, quality=90)
    grids = {kdscore.load(file).players[0].kingdom for file in [DRAWING, *tmp_path.iterdir()]}
    assert len(grids) == 1
