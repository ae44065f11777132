"""Photographs a scene: perspective, light, lens and compression, with the networks' targets."""

import cv2
import numpy as np

from kdscore.photo.lattice import project
from kdscore.photo.networks import HEAT_STRIDE, SQUARE_PIXELS, normalise
from training.props import rotation
from training.scenes import CELLS, IGNORE, SIZE
from training.sources import SIDE
from training.tables import noise, pick

FINDER_PIXELS = 112
VIEW_CELLS = 5
GRAIN = np.random.default_rng(0).standard_normal((400, 400, 3), np.float32)


def log_uniform(rng, low, high):
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def translation(x, y):
    return np.array([(1, 0, x), (0, 1, y), (0, 0, 1.0)])


def warp(picture, matrix, size, **options):
    """`matrix` measures from pixels' corners, as the reader does; OpenCV uses their centres."""
    matrix = translation(-0.5, -0.5) @ matrix @ translation(0.5, 0.5)
    return cv2.warpPerspective(picture, matrix, (size, size), **options)


def relight(rng, picture):
    """Colour casts, shadows, glare, and under- or overexposure."""
    size = len(picture)
    saturation = rng.uniform(0.55, 1.45)
    mix = saturation * np.eye(3) + (1 - saturation) / 3 + rng.normal(0, 0.035, (3, 3))
    warmth = rng.normal(0.01, 0.14)
    cast = np.exp(np.array([warmth, rng.normal(0, 0.05), -1.4 * warmth]))
    values = cv2.transform(picture.astype(np.float32), (cast[:, None] * mix).astype(np.float32))
    light = np.exp(noise(rng, size, 3, 3) * rng.uniform(0, 0.25)) * log_uniform(rng, 0.55, 1.5)
    if rng.random() < 0.3:
        edge = np.clip(noise(rng, size, 3, 3) * rng.uniform(2, 20), 0, 1)
        light *= 1 - edge * rng.uniform(0.2, 0.6)
    values *= cv2.merge([light] * 3)
    if rng.random() < 0.35:
        bumps = rng.integers(3, 8)
        glare = np.clip(noise(rng, size, bumps, bumps) - rng.uniform(0, 1), 0, 1.3)
        glare *= rng.uniform(0.15, 0.6) * (1 + 0.15 * GRAIN[:size, :size, 0])
        values += (255 - values) * cv2.merge([glare] * 3)
    curve = (np.arange(256) / 255) ** log_uniform(rng, 0.6, 1.6)
    curve = curve * (255 if rng.random() < 0.75 else rng.uniform(60, 200))
    return cv2.LUT(np.clip(values, 0, 255).astype(np.uint8), curve.astype(np.uint8))


def degrade(rng, picture, least_scale):
    """Low resolution, noise, compression, shake and sharpening."""
    size = len(picture)
    if rng.random() < 0.5:
        scale = rng.uniform(least_scale, 1)
        shape = (int(size * scale), int(size * max(least_scale, scale * rng.uniform(0.6, 1))))
        picture = cv2.resize(picture, shape, interpolation=cv2.INTER_AREA)
    top, left = rng.integers(0, 200, 2)
    grain = GRAIN[top : top + picture.shape[0], left : left + picture.shape[1]]
    picture = cv2.addWeighted(picture, 1, grain, 7 * rng.random() ** 2, 0, dtype=cv2.CV_8U)
    if rng.random() < 0.4:
        options = (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95)))
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, options)[1], cv2.IMREAD_COLOR)
    picture = cv2.resize(picture, (size, size))
    kind = rng.random()
    if kind < 0.2:
        across, down = rng.uniform(0.1, 0.5 / least_scale, 2)
        return cv2.GaussianBlur(picture, (0, 0), across, sigmaY=down)
    if kind < 0.4:
        amount = rng.uniform(0.3, 1.3)
        return cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (3, 3)), -amount, 0)
    return picture


def photo_edges(rng, scene, matrix, size):
    """Alpha for a photo that is whole, cropped close to the kingdom, or cuts through it."""
    kind = rng.random()
    if kind < 0.65:
        return np.full((size, size), 255, np.uint8)
    margins = rng.uniform(-0.06, 0.1, 4) if kind < 0.77 else rng.uniform(-1.2, 1.5, 4)
    left, top, right, bottom = np.array(scene.bounds) + margins * (-1, -1, 1, 1)
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    corners += rng.normal(0, 0.02 if kind < 0.87 else 0.5, (4, 2))
    alpha = np.zeros((size, size), np.uint8)
    outline = np.clip(project(matrix, corners * SIDE), -3000, 3000)
    return cv2.fillPoly(alpha, [outline.astype(np.int32)], 255)


def mirror(rng, *arrays):
    """The same random turn or reflection of each array."""
    turns, flip = rng.integers(4), pick(rng, (1, -1))
    return [np.ascontiguousarray(np.rot90(array, turns)[::flip]) for array in arrays]


def network_input(rng, pixels, most_gain):
    """A whole photo is normalised by more table than a small view holds, so vary the result."""
    values = normalise(pixels)
    gain, offset = log_uniform(rng, 0.75, most_gain), rng.normal(0, 0.25 * most_gain - 0.15)
    # The offset applies only inside the photo, where the fourth channel is 0.
    change = np.diag([gain, gain, gain, 1, 0])[:4]
    change[:3, 3:] = (-offset, offset)
    return cv2.transform(values, change)


def classifier_view(rng, scene):
    """Cells straightened by a slightly wrong lattice: (input, labels, covered)."""
    size = VIEW_CELLS * SQUARE_PIXELS
    left, top = (
        int(np.clip(rng.integers(low - 1, max(low, high - 3)), 0, CELLS - VIEW_CELLS))
        for low, high in (scene.bounds[::2], scene.bounds[1::2])
    )
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    error = rng.normal(0, 1, (4, 2)) * pick(rng, (0.03, 0.06, 0.1)) + rng.normal(0, 0.03, 2)
    corners = (unit * VIEW_CELLS + (left, top) + np.clip(error, -0.2, 0.2)) * SIDE
    matrix = cv2.getPerspectiveTransform(np.float32(corners), np.float32(unit * size))
    picture = warp(scene.picture, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    alpha = photo_edges(rng, scene, matrix, size)
    pixels = np.dstack([degrade(rng, relight(rng, picture), 0.36), alpha])
    visible = cv2.resize(alpha, (VIEW_CELLS, VIEW_CELLS), interpolation=cv2.INTER_AREA) / 255
    area = np.s_[top : top + VIEW_CELLS, left : left + VIEW_CELLS]
    labels = np.where(visible < 0.15, IGNORE, scene.labels[area])
    covered = np.where(visible < 0.8, IGNORE, scene.covered[area])
    pixels, labels, covered = mirror(rng, pixels, labels, covered)
    return network_input(rng, pixels, 1.4), labels, covered


def camera(rng, side):
    """A homography from the scene to a tilted view whose squares are about `side` pixels."""
    tilt = pick(rng, (0.2, 0.7, 1.05)) * rng.random()
    first = pick(rng, (rng.normal(0, 0.05), rng.uniform(0, 7)))
    turns = [np.eye(3), np.eye(3)]
    turns[0][:2, :2] = rotation(first)
    turns[1][:2, :2] = rotation(pick(rng, (0, -first, rng.uniform(0, 7))))
    depth = np.sin(tilt) / (SIDE * rng.uniform(9, 20))
    scale = side / SIDE / np.sqrt(np.cos(tilt))
    lens = np.array([(scale, 0, 0), (0, scale * np.cos(tilt), 0), (0, depth, 1)])
    target = translation(*(-SIZE / 2 + rng.uniform(-2.8, 2.8, 2) * SIDE))
    return translation(FINDER_PIXELS / 2, FINDER_PIXELS / 2) @ turns[1] @ lens @ turns[0] @ target


def finder_view(rng, scene, other):
    """A view at any angle: (input, heat map, loss weights). `other` lends its table."""
    size = FINDER_PIXELS
    side = log_uniform(rng, *pick(rng, [(13, 30)] * 9 + [(44, 65), (44, 120), (5, 9)]))
    matrix = camera(rng, side)
    # Drawing at twice the size and halving it stands in for a lens's averaging.
    backdrop = cv2.copyMakeBorder(
        other.picture[:64, : 2 * size], 0, 2 * size - 64, 0, 0, cv2.BORDER_REFLECT
    )
    double = np.diag([2.0, 2, 1]) @ matrix
    picture = warp(scene.picture, double, 2 * size, dst=backdrop, borderMode=cv2.BORDER_TRANSPARENT)
    picture = cv2.resize(picture, (size, size), interpolation=cv2.INTER_AREA)
    alpha = photo_edges(rng, scene, matrix, size)
    pixels = np.dstack([degrade(rng, relight(rng, picture), 0.6), alpha])
    pixels, heat, weights = mirror(rng, pixels, *heat_map(scene, matrix, alpha))
    return network_input(rng, pixels, 2), heat, weights


def heat_map(scene, matrix, alpha):
    """A bump on each square of 11 to 35 pixels. Sizes just beyond those are not judged."""
    centres = project(matrix, scene.centres)
    across = project(matrix, scene.centres + np.array([SIDE, 0])) - centres
    down = project(matrix, scene.centres + np.array([0, SIDE])) - centres
    sides = np.sqrt(np.abs(across[:, 0] * down[:, 1] - across[:, 1] * down[:, 0]))
    axis = (np.arange(FINDER_PIXELS // HEAT_STRIDE) + 0.5) * HEAT_STRIDE
    squared = (axis[None, :, None] - centres[:, 0]) ** 2
    squared = squared + (axis[:, None, None] - centres[:, 1]) ** 2
    bumps = np.exp(-squared / (2 * np.maximum(2.6, 0.16 * sides) ** 2)).astype(np.float32)
    wanted = (sides >= 11) & (sides <= 35)
    borderline = ~wanted & (sides > 8.5) & (sides < 44)
    heat = bumps[..., wanted].max(2, initial=0)
    weights = bumps[..., borderline].max(2, initial=0) < 0.03
    return heat * (alpha[2::4, 2::4] > 0), weights.astype(np.float32)
