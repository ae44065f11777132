"""Made-up things that are not Kingdomino squares: castles, figures, fingers and foreign tiles."""

import colorsys

import cv2
import numpy as np

from training.sources import SIDE
from training.tables import noise, pick, random_colour

SKINS = ((235, 190, 165), (215, 160, 125), (170, 115, 80), (105, 70, 50))
FIGURES = ((235, 110, 130), (235, 200, 40), (50, 150, 70), (40, 130, 190), (215, 180, 130))
MEEPLE = np.array(
    [(0, -10), (3, -8), (3, -4), (9, -2), (9, 1), (4, 1), (8, 10), (2, 10), (0, 6)], np.float32
)


def opaque(picture):
    return cv2.cvtColor(np.ascontiguousarray(picture), cv2.COLOR_RGB2RGBA)


def paste(canvas, sprite, corners, coverage=None):
    """Blend an RGBA sprite in, with its top left, top right and bottom left at `corners`."""
    corners = np.float32(corners)
    outline = np.vstack([corners, corners[1] + corners[2] - corners[0]])
    left, top = np.maximum(outline.min(0).astype(int) - 1, 0)
    right, bottom = np.minimum(outline.max(0).astype(int) + 2, canvas.shape[1::-1])
    if right <= left or bottom <= top:
        return
    height, width = sprite.shape[:2]
    source = np.float32([(0, 0), (width, 0), (0, height)]) - 0.5
    move = cv2.getAffineTransform(source, corners - np.float32([left, top]) - 0.5)
    size = (right - left, bottom - top)
    colours = cv2.warpAffine(sprite, move, size, borderMode=cv2.BORDER_REPLICATE)
    alpha = cv2.warpAffine(sprite[..., 3], move, size).astype(np.float32) / 255
    area = np.s_[top:bottom, left:right]
    canvas[area] = cv2.blendLinear(colours[..., :3], canvas[area], alpha, 1 - alpha)
    if coverage is not None:
        coverage[area] = np.maximum(coverage[area], alpha)


def rotation(angle):
    return np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])


def rectangle(centre, width, height, angle):
    """The corners for `paste` of a turned rectangle."""
    corners = np.array([(-width, -height), (width, -height), (-width, height)]) / 2
    return corners @ rotation(angle) + centre


def tint(picture, gain):
    return cv2.transform(np.ascontiguousarray(picture), np.diag(np.ones(3) * gain))


def stand_castle(rng, canvas, centre, front, coverage):
    """Four cardboard walls on a start tile, leaning as they do when seen from one side."""
    lean = (
        rotation(rng.uniform(0, 7))[0]
        * SIDE
        * pick(rng, (0.2, 0.5, 0.8, 1.3))
        * rng.uniform(0.3, 1)
    )
    turn = rotation(rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15))
    half = SIDE * np.array([rng.uniform(0.3, 0.42), rng.uniform(0.22, 0.36)])
    feet = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half @ turn
    feet += centre + rng.normal(0, 2, 2)
    light = rng.uniform(0.4, 1.1)
    floor = np.zeros((4, 4, 4), np.uint8)
    floor[..., 3] = rng.uniform(20, 190)
    paste(canvas, floor, feet[[0, 1, 3]])
    edge = (np.array([200, 195, 185]) * light * rng.uniform(0.6, 1.1)).tolist()
    heights = (1.25, 0.7, 0.6, 0.7)
    middles = (feet + np.roll(feet, -1, 0)) / 2
    for wall in np.argsort(-(middles @ lean)):
        start, end = feet[wall], feet[(wall + 1) % 4]
        start, end = start + (start - end) * 0.13, end + (end - start) * 0.13
        rise = lean * heights[wall] + (middles[wall] - centre) * rng.uniform(0.05, 0.25)
        face = front[2:-2, 9:-5] if wall == 0 else front[pick(rng, (8, 20)) : -2, 6:-5]
        face = tint(face, light * rng.uniform(0.55, 1.1))
        if rng.random() < 0.4:  # Some faces show mostly sky.
            sky = np.full_like(face, np.array([120, 160, 195]) * light)
            face = cv2.addWeighted(face, 0.35, sky, 0.65, 0)
        paste(canvas, opaque(face), [start + rise, end + rise, start], coverage)
        top = [tuple(int(v) for v in point + rise) for point in (start, end)]
        cv2.line(canvas, *top, edge, int(rng.integers(1, 4)), cv2.LINE_AA)


def doodle(rng, picture, colour, count):
    """Scatter lines and blocks around the middle of a picture."""
    side = len(picture)
    for _ in range(count):
        shade = (pick(rng, (colour * 0.45, colour * 0.7, random_colour(rng)))).tolist()
        points = rng.uniform(0.25, 0.75, 2) * side + rng.normal(0, side / 9, (4, 2))
        if rng.random() < 0.35:
            cv2.fillPoly(picture, [points.astype(np.int32)], shade, cv2.LINE_AA)
        else:
            cv2.polylines(picture, [points.astype(np.int32)], False, shade, 1, cv2.LINE_AA)


def shaded(rng, colour, mask):
    """An RGBA sprite in the shape of `mask`, with a darker side and a soft shadow."""
    side = len(mask)
    light = 1 + noise(rng, side, 4, 4) * rng.uniform(0.02, 0.12)
    shift = tuple(rng.integers(-5, 6, 2))
    body = np.maximum(mask, np.roll(mask, shift, (0, 1)))
    light *= np.where(mask > 0, 1, rng.uniform(0.5, 0.85)) * (body > 0)
    picture = np.clip(light[..., None] * colour, 0, 255).astype(np.uint8)
    shadow = cv2.GaussianBlur(body, (0, 0), 2.5) * rng.uniform(0, 0.6)
    return np.dstack([picture, np.maximum(body, shadow.astype(np.uint8))])


def make_figure(rng):
    """A king, giant, knight, tower, coin or token."""
    mask = np.zeros((48, 48), np.uint8)
    kind = rng.integers(4)
    if kind == 0:
        outline = np.vstack([MEEPLE, MEEPLE[::-1] * (-1, 1)]) * 1.8 + rng.normal(0, 1, (18, 2))
    elif kind == 1:
        outline = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (rng.uniform(8, 17), 17)
    else:
        angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        radii = rng.uniform(9, 20, (16, 1)) if kind == 2 else 17
        outline = np.column_stack([np.cos(angles), np.sin(angles)]) * radii
    cv2.fillPoly(mask, [(outline + 24).astype(np.int32)], 255)
    colours = (random_colour(rng), np.array(pick(rng, FIGURES)), np.full(3, rng.uniform(15, 240)))
    colour = pick(rng, colours) * rng.uniform(0.7, 1.05)
    sprite = shaded(rng, colour, mask)
    if rng.random() < 0.4:
        picture = sprite[..., :3].copy()
        doodle(rng, picture, colour, rng.integers(2, 9))
        sprite[..., :3] = picture
    return sprite


def make_finger(rng):
    mask = np.zeros((48, 48), np.uint8)
    cv2.ellipse(mask, (24, 24), (23, 17), 0, 0, 360, 255, -1)
    cv2.rectangle(mask, (8, 10), (40, 38), 255, -1)
    return shaded(rng, np.array(pick(rng, SKINS)) * rng.uniform(0.7, 1.08), mask)


def make_foreign_tile(rng, square):
    """A tile in a colour that no terrain has, with doodles or the shapes of a real square."""
    hue = pick(rng, (rng.uniform(-0.04, 0.045), rng.uniform(0.72, 1))) % 1
    colour = np.array(colorsys.hsv_to_rgb(hue, rng.uniform(0.4, 0.85), rng.uniform(0.5, 0.95)))
    colour *= 255
    if rng.random() < 0.3:
        grey = square.mean(2, keepdims=True)
        return np.clip(colour * (grey + 40) / (grey.mean() + 40), 0, 255).astype(np.uint8)
    picture = np.clip(colour * (1 + 0.05 * noise(rng, SIDE, 6, 6)[..., None]), 0, 255)
    picture = picture.astype(np.uint8)
    doodle(rng, picture, colour, rng.integers(4, 16))
    return picture


def make_old_start_tile(rng, grass):
    """The older start tile, a sandy yard on grass, of which there is no picture to train on."""
    axis = np.abs(np.linspace(-1, 1, SIDE, dtype=np.float32)) ** rng.uniform(2, 5)
    distance = axis[:, None] + axis + noise(rng, SIDE, 9, 9) * 0.08
    yard = np.clip((rng.uniform(0.35, 0.8) - distance) * rng.uniform(4, 15), 0, 1)
    sand = np.array([1.05, 0.95, rng.uniform(0.5, 0.75)]) * grass[..., 1].mean()
    sand = sand * rng.uniform(0.8, 1.1) * (1 + noise(rng, SIDE, 14, 14)[..., None] * 0.06)
    sand = np.clip(sand, 0, 255).astype(np.uint8)
    return cv2.blendLinear(sand, np.ascontiguousarray(grass), yard, 1 - yard)
