"""Loads the training pictures from a folder as docs/development/training.md describes it."""

import json
import random
import zipfile
from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

from kdscore.photo.networks import CASTLE, HOLE, SQUARES
from training.drawing import draw_square

SIDE = 48  # Pixels to a square in every source and scene.
HELD_OUT_GAMES = ("G3", "G5")


class Sources(NamedTuple):
    boards: list  # (picture, rows of squares)
    dominoes: dict  # "scan" or "photo" → [(picture, left square, right square)]
    squares: dict  # "boards", "varied", "drawn" or "dominoes" → square → [picture]
    start_tiles: list
    castle_fronts: list
    wood: list  # The table, where it shows through a board's hole.


def load_sources(folder):
    """Everything that training may see. It never opens tables/, forms/ or the held-out games."""
    boards = load_boards(folder)
    dominoes = {kind: load_dominoes(folder, kind) for kind in ("scan", "photo")}
    castles = [decode(path.read_bytes(), 1, 1) for path in sorted(folder.glob("castles/*.jpg"))]
    squares = {
        "boards": cut_boards(boards),
        "varied": load_squares(folder / "squares.zip"),
        "drawn": draw_squares(),
        "dominoes": cut_dominoes(dominoes["scan"] + dominoes["photo"]),
    }
    wood = [picture[8:-8, 8:-8] for picture in squares["boards"].pop(HOLE)]
    return Sources(boards, dominoes, squares, castles[4:], castles[:4], wood)


def decode(data, rows, columns):
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB)
    return cv2.resize(picture, (columns * SIDE, rows * SIDE), interpolation=cv2.INTER_AREA)


def load_boards(folder):
    labels = json.loads((folder / "labels.json").read_text())
    return [
        (decode((folder / name).read_bytes(), 5, 5), [row.split() for row in label["grid"]])
        for name, label in sorted(labels.items())
        if name.startswith("boards/") and label["game"] not in HELD_OUT_GAMES
    ]


def load_dominoes(folder, kind):
    dominoes = []
    for path in sorted(folder.glob(f"dominoes/{kind}-*.jpg")):
        picture = decode(path.read_bytes(), 1, 2)
        if kind == "photo":  # These have a rim of table.
            picture = cv2.resize(picture[2:-2, 2:-2], (2 * SIDE, SIDE))
        dominoes.append((picture, *path.stem.split("-")[2:]))
    return dominoes


def load_squares(path):
    squares = defaultdict(list)
    with zipfile.ZipFile(path) as archive:
        for name in sorted(archive.namelist()):
            squares[name.split("/")[0]].append(decode(archive.read(name), 1, 1))
    return dict(squares)


def cut_boards(boards):
    squares = defaultdict(list)
    for picture, rows in boards:
        for row, column in np.ndindex(5, 5):
            top, left = row * SIDE, column * SIDE
            squares[rows[row][column]].append(picture[top : top + SIDE, left : left + SIDE])
    return dict(squares)


def cut_dominoes(dominoes):
    squares = defaultdict(list)
    for picture, left, right in dominoes:
        squares[left].append(picture[:, :SIDE])
        squares[right].append(picture[:, SIDE:])
        if left in ("W1", "F1", "L1"):
            squares[left[0] + "2"].append(double_crown(picture[:, :SIDE]))
    return dict(squares)


def double_crown(picture):
    """Copy the top left crown, since there is no picture of Age of Giants' W2, F2 and L2."""
    mask = np.zeros((SIDE, SIDE), np.float32)
    cv2.ellipse(mask, (23, 8), (8, 7), 0, 0, 360, 1, -1)
    mask = cv2.GaussianBlur(mask, (0, 0), 0.6)
    return cv2.blendLinear(np.roll(picture, 14, axis=1), picture.copy(), mask, 1 - mask)


def draw_squares():
    rng = random.Random(1)
    return {
        square: [np.asarray(draw_square(square, rng).resize((SIDE, SIDE))) for _ in range(6)]
        for square in (*SQUARES[: SQUARES.index(CASTLE)], CASTLE)
    }
