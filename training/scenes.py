"""Lays real squares out as random kingdoms on made-up tables, seen from straight above."""

from typing import NamedTuple

import cv2
import numpy as np

from kdscore.photo.networks import CASTLE, HOLE, SQUARES, UNKNOWN
from training import props
from training.sources import SIDE
from training.tables import make_table, pick

CELLS = 11
SIZE = CELLS * SIDE
IGNORE = -100
TERRAINS = SQUARES[: SQUARES.index(CASTLE)]
# Plain squares are the commonest in a game, and the ones most like a table.
FREQUENCY = {"W": 4, "F": 2, "L": 3, "G": 2.5, "S": 2, "W2": 0.3, "F2": 0.3, "L2": 0.3}
STYLES = ("board", "scan", "photo", "boards", "varied", "mixed", "drawn")


class Scene(NamedTuple):
    picture: np.ndarray
    labels: np.ndarray  # Per cell, an index into SQUARES, UNKNOWN or IGNORE.
    covered: np.ndarray  # Per cell, 1, 0 or IGNORE.
    centres: np.ndarray  # (x, y) of every square, a neighbouring kingdom's too.
    bounds: tuple  # The kingdom's left, top, right and bottom, in cells.


class Piece(NamedTuple):
    sprite: np.ndarray
    cells: list  # (row, column), in the sprite's reading order.
    labels: list


def make_scene(rng, sources, style_weights):
    """A random scene, in one of STYLES drawn by `style_weights`."""
    if rng.random() < 0.08:
        return bare_table(rng, sources)
    style = rng.choice(STYLES, p=style_weights)
    pieces = [real_board(rng, sources)] if style == "board" else lay_kingdom(rng, sources, style)
    labels = np.full((CELLS, CELLS), SQUARES.index(HOLE))
    for piece in pieces:
        labels[tuple(np.transpose(piece.cells))] = piece.labels
    rows, columns = np.nonzero(labels != SQUARES.index(HOLE))
    bounds = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)

    picture = make_table(rng, SIZE, sources.wood)
    add_clutter(rng, picture, sources)
    tiles, mask = picture.copy(), np.zeros((SIZE, SIZE), np.float32)
    centres = add_pieces(rng, tiles, mask, pieces)
    if rng.random() < 0.2:
        centres += add_neighbour(rng, tiles, mask, sources, bounds)
    picture = cv2.blendLinear(tiles, add_shadows(rng, picture, mask), mask, 1 - mask)
    covered = add_covers(rng, picture, labels, sources, standing=style not in ("board", "drawn"))
    return Scene(picture, labels, covered, np.array(centres), bounds)


def bare_table(rng, sources):
    picture = make_table(rng, SIZE, sources.wood)
    add_clutter(rng, picture, sources)
    labels = np.full((CELLS, CELLS), SQUARES.index(HOLE))
    return Scene(picture, labels, np.zeros_like(labels), np.zeros((0, 2)), (1, 1, 10, 10))


def real_board(rng, sources):
    """A photographed board, with some squares cut out to show the table."""
    picture, rows = pick(rng, sources.boards)
    sprite, labels = props.opaque(picture), np.vectorize(SQUARES.index)(rows)
    holes = labels == SQUARES.index(HOLE)
    cut = (holes & (rng.random() < 0.4)) | (rng.random((5, 5)) < pick(rng, (0, 0, 0.1)))
    labels[cut] = SQUARES.index(HOLE)
    sprite[np.kron(cut, np.ones((SIDE, SIDE), bool)), 3] = 0
    cells = [(row + 3, column + 3) for row, column in np.ndindex(5, 5)]
    return Piece(sprite, cells, labels.ravel().tolist())


def lay_kingdom(rng, sources, style):
    height, width = pick(rng, ((5, 5), (7, 7), (7, 7), rng.integers(3, 8, 2)))
    top, left = (CELLS - height) // 2, (CELLS - width) // 2
    cells = [(top + row, left + column) for row, column in np.ndindex(height, width)]
    cells = [cells[index] for index in rng.permutation(len(cells))]
    free, pieces = set(cells), []
    # Several castles to a scene, or training would see too few.
    for cell in cells[: 1 + len(cells) // 20]:
        free.remove(cell)
        pieces.append(Piece(start_tile(rng, sources, style), [cell], [SQUARES.index(CASTLE)]))
    holes, foreign = pick(rng, (0, 0.05, 0.1, 0.25)), pick(rng, (0, 0, 0, 0.15))
    for row, column in cells:
        steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
        partners = [(row + dr, column + dc) for dr, dc in steps if (row + dr, column + dc) in free]
        if (row, column) in free and partners:
            pair = [(row, column), pick(rng, partners)]
            free -= set(pair)
            if rng.random() >= holes:
                pieces.append(make_domino(rng, sources, style, pair, foreign))
    return pieces


def start_tile(rng, sources, style):
    if style == "drawn":
        return props.opaque(pick(rng, sources.squares["drawn"][CASTLE]))
    if rng.random() < 0.25:
        return props.opaque(props.make_old_start_tile(rng, pick_square(rng, sources, "mixed", "G")))
    groups = (sources.start_tiles, *(sources.squares[key][CASTLE] for key in ("boards", "varied")))
    return props.opaque(np.rot90(pick(rng, pick(rng, groups)), rng.integers(4)))


def make_domino(rng, sources, style, cells, foreign):
    if style in sources.dominoes and rng.random() < 0.85:
        picture, *squares = pick(rng, sources.dominoes[style])
    else:
        weights = np.array([FREQUENCY.get(square, 1) for square in TERRAINS])
        squares = rng.choice(TERRAINS, 2, p=weights / weights.sum())
        picture = np.hstack([pick_square(rng, sources, style, square) for square in squares])
    picture = props.tint(picture, rng.normal(1, 0.04) + rng.normal(0, 0.02, 3))
    labels = [SQUARES.index(square) for square in squares]
    for half in (0, 1):
        if rng.random() < foreign:
            area = np.s_[:, half * SIDE : (half + 1) * SIDE]
            picture[area], labels[half] = props.make_foreign_tile(rng, picture[area]), UNKNOWN
    return Piece(props.opaque(picture), cells, labels)


def pick_square(rng, sources, style, square):
    if style == "mixed":
        style = pick(rng, ("boards", "varied", "dominoes"))
    pictures = sources.squares.get(style, {}).get(square) or sources.squares["dominoes"][square]
    return np.rot90(pick(rng, pictures), rng.integers(4))


def add_pieces(rng, canvas, mask, pieces):
    """Paste the pieces as untidily as people lay them, and return their squares' centres."""
    untidy = pick(rng, (0.01, 0.02, 0.03, 0.06))
    scale = 1 - rng.uniform(0, 1.5 * untidy)
    centres = []
    for piece in pieces:
        points = (np.array(piece.cells)[:, ::-1] + 0.5) * SIDE
        along = points[1] - points[0] if len(points) > 1 else (1, 0)
        turn = rng.normal(0, untidy * 0.6) if len(points) < 3 else 0
        middle = points.mean(0) + np.clip(rng.normal(0, untidy, 2), -0.14, 0.14) * SIDE
        height, width = np.array(piece.sprite.shape[:2]) + (scale - 1) * SIDE
        angle = np.arctan2(along[1], along[0]) + turn
        props.paste(canvas, piece.sprite, props.rectangle(middle, width, height, angle), mask)
        points = (points - points.mean(0)) @ props.rotation(turn) + middle
        centres += list(points[np.array(piece.labels) != SQUARES.index(HOLE)])
    return centres


def add_neighbour(rng, canvas, mask, sources, bounds):
    """Another kingdom to the right, close but out of line."""
    picture, rows = pick(rng, sources.boards)
    angle = rng.normal(0, 0.15)
    reach = 2.5 * (abs(np.cos(angle)) + abs(np.sin(angle)))
    middle = np.array([bounds[2] + reach + rng.uniform(0.5, 1.3), rng.uniform(3, 8)]) * SIDE
    corners = props.rectangle(middle, 5 * SIDE, 5 * SIDE, angle)
    props.paste(canvas, props.opaque(picture), corners, mask)
    offsets = [(c - 2, r - 2) for r, c in np.ndindex(5, 5) if rows[r][c] != HOLE]
    points = np.array(offsets) * SIDE @ props.rotation(angle) + middle
    return list(points[(points < SIZE).all(1) & (points > 0).all(1)])


def add_clutter(rng, picture, sources):
    """Things on the table: a second surface, pieces, and pictures like the box's lid."""
    if rng.random() < 0.25:
        other = props.opaque(make_table(rng, SIZE // 2, sources.wood))
        corners = props.rectangle(rng.uniform(0, SIZE, 2), SIZE, SIZE / 2, rng.uniform(0, 7))
        props.paste(picture, other, corners)
    for _ in range(pick(rng, (0, 0, 3, 8))):
        place = np.roll([pick(rng, (0.06, 0.94)), rng.random()], rng.integers(2)) * SIZE
        sprite, side = props.make_figure(rng), SIDE * rng.uniform(0.5, 2)
        if rng.random() < 0.15:
            sprite, side = props.opaque(pick(rng, sources.castle_fronts)), SIDE * 2
        props.paste(picture, sprite, props.rectangle(place, side, side, rng.uniform(0, 7)))


def add_shadows(rng, picture, mask):
    """The tiles' shadows and cardboard sides."""
    shadow = cv2.blur(np.roll(mask, tuple(rng.integers(-4, 5, 2)), (0, 1)), (5, 5))
    shadow *= rng.uniform(0, 0.75)
    picture = cv2.blendLinear(np.zeros_like(picture), picture, shadow, 1 - shadow)
    if rng.random() < 0.5:
        side = np.roll(mask, tuple(rng.integers(-3, 4, 2)), (0, 1))
        card = props.tint(np.full_like(picture, rng.uniform(40, 200)), (1, 0.93, 0.82))
        picture = cv2.blendLinear(card, picture, side, 1 - side)
    return picture


def add_covers(rng, picture, labels, sources, standing):
    """Stand castles, figures and fingers on the kingdom. Returns which cells they cover."""
    walls, things = np.zeros((2, SIZE, SIZE), np.float32)
    castles = labels == SQUARES.index(CASTLE)
    for centre in (np.argwhere(castles)[:, ::-1] + 0.5) * SIDE:
        if standing and rng.random() < 0.55:
            if rng.random() < 0.25:  # Players keep their kings in the castle.
                side = SIDE * rng.uniform(0.4, 0.7)
                corners = props.rectangle(centre, side, side, rng.uniform(0, 7))
                props.paste(picture, props.make_figure(rng), corners)
            props.stand_castle(rng, picture, centre, pick(rng, sources.castle_fronts), walls)
    squares = (np.argwhere(labels != SQUARES.index(HOLE))[:, ::-1] + 0.5) * SIDE
    for _ in range(pick(rng, (0, 0, 2, 5))):
        centre = pick(rng, squares) + rng.uniform(-0.32, 0.32, 2) * SIDE
        if rng.random() < 0.15:
            sprite, size = props.make_finger(rng), (rng.uniform(1.5, 3.5), rng.uniform(0.5, 1.2))
        else:
            sprite, size = props.make_figure(rng), rng.uniform(0.42, 1.05) * np.ones(2)
        corners = props.rectangle(centre, *np.multiply(size, SIDE), rng.uniform(0, 7))
        props.paste(picture, sprite, corners, things)
    by_walls, by_things = (
        cv2.resize((layer > 0.7).astype(np.float32), (CELLS, CELLS), interpolation=cv2.INTER_AREA)
        for layer in (walls, things)
    )
    by_walls[castles] = 0
    covered = np.where((by_things > 0.015) | (by_walls > 0.3), IGNORE, 0)
    covered[(by_things > 0.06) | (by_walls > 0.5)] = 1
    covered[castles] = IGNORE
    labels[(by_things > 0.7) | (by_walls > 0.8)] = IGNORE
    return covered
