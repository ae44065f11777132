"""Made-up table tops: wood, cloth, carpet, mats and patterns, some in the terrains' colours."""

import colorsys

import cv2
import numpy as np

WOODS = ((205, 160, 90), (225, 190, 110), (150, 95, 45), (85, 45, 25), (190, 130, 50))
TERRAINS = ((225, 190, 50), (50, 120, 200), (120, 170, 60), (150, 130, 95), (35, 30, 30))


def pick(rng, options):
    return options[rng.integers(len(options))]


def random_colour(rng):
    hue, saturation, value = rng.random(), rng.random() ** 1.3, rng.uniform(0.08, 1)
    return np.array(colorsys.hsv_to_rgb(hue, saturation, value)) * 255


def table_colour(rng):
    kind = rng.random()
    if kind < 0.3:
        return np.array(pick(rng, WOODS)) * rng.uniform(0.75, 1.15) + rng.normal(0, 8, 3)
    if kind < 0.45:
        return np.array(pick(rng, TERRAINS)) * rng.uniform(0.7, 1.1) + rng.normal(0, 18, 3)
    if kind < 0.65:
        return rng.uniform(15, 255) + rng.normal(0, 7, 3)
    return random_colour(rng)


def noise(rng, size, across, down):
    """Smooth noise with about `across` × `down` bumps."""
    coarse = rng.standard_normal((int(down), int(across)), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def plain(rng, size):
    return noise(rng, size, 4, 4) * rng.uniform(0, 0.3)


def wood(rng, size):
    grain = noise(rng, size, rng.uniform(2, 14), rng.uniform(60, 300)) * rng.uniform(0.1, 0.7)
    rings = np.linspace(0, rng.uniform(30, 250), size, dtype=np.float32)[:, None]
    grain += np.sin(rings + noise(rng, size, 3, 6) * rng.uniform(1, 8)) * rng.uniform(0, 0.5)
    if rng.random() < 0.4:
        grain[:: rng.integers(35, 200)] -= rng.uniform(1, 5)  # The joints of planks.
    return grain


def carpet(rng, size):
    bumps = (rng.uniform(150, 350), rng.uniform(50, 150), rng.uniform(8, 50))
    layers = [noise(rng, size, count, count * rng.uniform(0.6, 1)) for count in bumps]
    return sum(
        layer * rng.uniform(0, most) for layer, most in zip(layers, (1, 1.2, 0.7), strict=True)
    )


def creases(rng, size):
    folds = np.abs(noise(rng, size, rng.uniform(3, 20), rng.uniform(3, 20)))
    return np.sqrt(folds) * rng.uniform(-2, 2)


def checks(rng, size):
    period = np.exp(rng.uniform(np.log(4), np.log(130)))
    duty = pick(rng, (0.5, 0.5, 0.2, 0.1, 0.04))
    stripes = (np.arange(size) % period < max(1, duty * period)).astype(np.float32)
    down, across = stripes[:, None], stripes[None, :]
    shapes = (down + across, np.maximum(down, across), np.abs(down - across), down + 0 * across)
    return pick(rng, shapes) * rng.uniform(0.5, 2.5)


def mat(rng, size):
    """Ruled lines, as on a cutting mat or a tiled table."""
    lines = np.zeros((size, size), np.float32)
    period, every = np.exp(rng.uniform(np.log(6), np.log(60))), pick(rng, (2, 4, 5, 10))
    for index, place in enumerate(np.arange(0, size, period).astype(int)):
        band = slice(place, place + (1 if index % every else 2))
        lines[band] = lines[:, band] = 2.5
    return lines * rng.uniform(0.4, 1)


def spots(rng, size):
    count = rng.uniform(8, 70)
    return (noise(rng, size, count, count) > rng.uniform(0, 1.5)).astype(np.float32) * 2.5


def make_table(rng, size, real_wood):
    """A table top as size × size × RGB."""
    if rng.random() < 0.06:
        patch = pick(rng, real_wood)
        return cv2.copyMakeBorder(
            patch, 0, size - len(patch), 0, size - len(patch), cv2.BORDER_REFLECT
        )
    kind = pick(rng, (plain, plain, wood, wood, wood, carpet, carpet, creases, checks, mat, spots))
    pattern = kind(rng, size).astype(np.float32)
    if rng.random() < 0.3:
        pattern += 0.5 * pick(rng, (carpet, checks, creases))(rng, size)
    base = table_colour(rng)
    step = (base + 20) * rng.uniform(0.04, 0.22)
    if kind in (checks, mat, spots) and rng.random() < 0.7:
        step = (pick(rng, (random_colour(rng), np.full(3, 240))) - base) / 2.5
    table = cv2.merge([cv2.convertScaleAbs(pattern, None, step[i], base[i]) for i in range(3)])
    angle = pick(rng, (0, 90, rng.normal(0, 5), rng.uniform(0, 180)))
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), angle, 1)
    return cv2.warpAffine(table, turn, (size, size), borderMode=cv2.BORDER_REFLECT)
