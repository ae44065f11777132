"""The photo reader from bytes to grids, on the example drawing."""

import random
import struct
import subprocess
import sys
import zlib
from io import BytesIO
from pathlib import Path
from unittest.mock import ANY

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw

from kdscore.photo import picture
from kdscore.photo.facts import PhotoError
from kdscore.photo.reader import choose_grids, find_kingdoms

pytestmark = pytest.mark.filterwarnings("error")

ROOT = Path(__file__).parents[2]
# Squares of 100 pixels, with a margin of one square.
DRAWING = Image.open(ROOT / "examples" / "drawing.png").convert("RGB")
TABLE = DRAWING.getpixel((0, 0))
ROWS = ("L L L L1 F", "L L1 W G1 G", "L L1 L1 W W1", "F1 F F C W", "F1 W F1 W W")
GRID = np.array([row.split() for row in ROWS])
DOMINOES = """
    W-W W-W F-F F-F F-F F-F L-L L-L L-L G-G G-G S-S W-F W-L W-G W-S F-L F-G W1-F W1-L W1-G W1-S W1-M
    F1-W F1-W F1-W F1-W F1-L F1-G L1-W L1-W L1-F L1-F L1-F L1-F W-G1 L-G1 W-S1 G-S1 M1-W W-G2 L-G2
    W-S2 G-S2 M2-W S-M2 S-M2 W-M3
"""
BOX = [tuple(domino.split("-")) for domino in DOMINOES.split()]
# What each EXIF orientation's pixels have undergone.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def encode(image, kind="JPEG", **options):
    file = BytesIO()
    if kind == "HEIC":
        pillow_heif.from_pillow(image.reduce(2)).save(file, enc_params={"preset": "ultrafast"})
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def read(data, dominoes=BOX):
    return choose_grids(find_kingdoms(data), dominoes)


def sure(grid):
    return (tuple(map(tuple, grid.tolist())), (), (), ANY)


def refusal(data):
    with pytest.raises(PhotoError) as caught:
        find_kingdoms(data)
    return caught.value.code


def doubted(reading, reason):
    return {cell for doubt in reading.doubts if doubt.reason == reason for cell in doubt.cells}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIC"])
def test_a_photo_is_read_in_each_file_format(kind):
    assert read(encode(DRAWING, kind)) == [sure(GRID)]


@pytest.mark.parametrize("orientation", STORED)
def test_a_photo_is_read_upright_in_each_exif_orientation(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = DRAWING.reduce(2).transpose(STORED[orientation])
    assert read(encode(stored, exif=exif)) == [sure(GRID)]


@pytest.mark.parametrize(("degrees", "turns"), [(-30, 0), (110, 1)])
def test_a_turned_kingdom_is_read_at_the_nearest_quarter_turn(degrees, turns):
    turned = DRAWING.rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=TABLE)
    assert read(encode(turned)) == [sure(np.rot90(GRID, turns))]


def test_a_tilted_and_dim_photo_is_read_without_a_doubt():
    tilt = (1, 0.25, -90, 0, 1.6, -60, 0, 0.0006)
    tilted = DRAWING.transform((900, 750), Image.Transform.PERSPECTIVE, tilt, fillcolor=TABLE)
    assert read(encode(tilted.point(lambda value: value * 0.4))) == [sure(GRID)]


def test_a_close_crop_is_not_doubted():
    assert read(encode(DRAWING.crop((100, 100, 600, 600)))) == [sure(GRID)]


def test_holes_in_a_kingdom_are_read_as_holes():
    image, grid = DRAWING.copy(), GRID.copy()
    image.paste(TABLE, (200, 200, 300, 400))
    grid[1:3, 1] = "."
    assert read(encode(image), None) == [sure(grid)]


def test_a_kingdom_that_is_wider_than_the_frame_is_read_whole():
    image = Image.new("RGB", (800, 700), TABLE)
    image.paste(DRAWING)
    image.paste(DRAWING.crop((100, 100, 200, 300)), (600, 100))
    assert read(encode(image)) == [sure(np.column_stack([GRID, list("LL...")]))]


def test_kingdoms_come_in_reading_order_without_a_neighbours_sliver():
    image = Image.new("RGB", (1600, 1400), TABLE)
    for turns, corner in enumerate([(0, 40), (700, 0), (30, 700), (1290, 700)]):
        image.paste(DRAWING.rotate(90 * turns), corner)
    assert read(encode(image), BOX * 3) == [sure(np.rot90(GRID, turns)) for turns in range(3)]


@pytest.mark.parametrize(("right", "column"), [(550, 5), (500, 4)])
def test_a_cut_kingdom_is_doubted(right, column):
    (reading,) = read(encode(DRAWING.crop((0, 0, right, 700))))
    assert doubted(reading, "edge") == {(row, column) for row in range(1, 6)}


def test_a_figure_on_a_square_is_doubted():
    image = DRAWING.copy()
    ImageDraw.Draw(image).ellipse((205, 205, 262, 262), "#d06080")
    (reading,) = read(encode(image))
    assert doubted(reading, "hidden") == {(2, 2)}


def test_a_tile_from_another_game_is_doubted():
    image = DRAWING.copy()
    pen = ImageDraw.Draw(image)
    pen.rectangle((302, 202, 398, 298), "#d0503c")
    pen.line((325, 270, 325, 240, 350, 222, 375, 240, 375, 270, 325, 270), "#60281c", 3)
    (reading,) = read(encode(image))
    assert doubted(reading, "unknown-tile") == {(2, 3)}


@pytest.mark.parametrize("size", [(600, 400), (1, 1), (3000, 2)])
def test_a_photo_of_a_bare_table_is_refused_as_having_no_kingdom(size):
    assert refusal(encode(Image.new("RGB", size, TABLE), "PNG")) == "no-kingdom"


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "I;16"])
def test_each_colour_mode_decodes(mode):
    assert refusal(encode(Image.new(mode, (60, 40)), "PNG")) == "no-kingdom"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIC"])
def test_half_a_file_is_refused_as_damaged(kind):
    data = encode(DRAWING, kind)
    assert refusal(data[: len(data) // 2]) == "damaged"


@pytest.mark.parametrize("data", [b"", b"W W C", b"\xff\xd8", b"RIFF", b"\0\0\0\x18ftypheic"])
def test_bytes_that_are_no_picture_are_refused_as_damaged(data):
    assert refusal(data) == "damaged"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIC"])
def test_scrambled_files_are_refused_in_silence(kind, capfd):
    rng = random.Random(0)
    whole = encode(Image.new("RGB", (64, 48), TABLE), kind)
    for _ in range(20):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        assert refusal(bytes(data)) in ("damaged", "no-kingdom", "too-many-pixels")
    assert capfd.readouterr() == ("", "")


def test_a_pixel_bomb_is_refused_from_its_header():
    data = bytearray(encode(Image.new("RGB", (1, 1)), "PNG"))
    data[16:24] = struct.pack(">II", 60_000, 60_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    assert refusal(bytes(data)) == "too-many-pixels"


def test_a_200_megapixel_photo_is_not_refused_for_its_size():
    assert refusal(encode(Image.new("L", (16320, 12240)))) == "no-kingdom"


def test_a_photo_past_the_byte_limit_is_refused(monkeypatch):
    monkeypatch.setattr(picture, "MAX_BYTES", 100)
    assert refusal(encode(DRAWING)) == "too-many-bytes"


def test_the_facts_module_imports_no_image_library():
    code = "import sys, kdscore.photo.facts; print({'numpy', 'PIL'} & sys.modules.keys())"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert output.strip() == "set()"
