"""Measures the photo reader on pictures that training never saw.

python -m benchmarks.photos ../shared [--seed N] [--repeats N] [--verbose]
"""

import argparse
import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from benchmarks.speed import GAME, KDSCORE, PEAK, seconds
from kdscore.photo.facts import PhotoError
from kdscore.photo.reader import choose_grids, find_kingdoms

HELD_OUT_GAMES = ("G3", "G5")
FROM_ABOVE = ("tables/blarc", "tables/tpacko")
UNREADABLE = ("steep", "oversize", "queendomino", "close-up", "table-level", "cut-off")
OUTCOMES = ("right", "right, doubted", "wrong, doubted", "refused", "wrong, no doubt")


def table_colour(image):
    """A colour to fill new corners with: the median of the picture's border."""
    pixels = np.asarray(image)
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return tuple(int(value) for value in np.median(border, axis=0))


def turned(image, rng):
    angle = rng.uniform(0, 360)
    return image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=table_colour(image))


def tilted(image, rng):
    """As if the camera leant a further 20° to 35°, towards any side."""
    tilt, towards = np.radians(rng.uniform(20, 35)), rng.uniform(0, 2 * np.pi)
    cos, sin = np.cos(towards), np.sin(towards)
    turn = np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])
    depth = np.sin(tilt) / (1.3 * max(image.size))
    matrix = turn.T @ np.array([(1, 0, 0), (0, np.cos(tilt), 0), (0, depth, 1)]) @ turn
    width, height = image.size
    matrix = matrix @ np.array([(1, 0, -width / 2), (0, 1, -height / 2), (0, 0, 1)])
    corners = matrix @ np.array([(0, width, 0, width), (0, 0, height, height), (1, 1, 1, 1)])
    low, high = (corners[:2] / corners[2]).min(1), (corners[:2] / corners[2]).max(1)
    back = np.linalg.inv(matrix) @ np.array([(1, 0, low[0]), (0, 1, low[1]), (0, 0, 1)])
    return image.transform(
        tuple(int(side) for side in high - low),
        Image.Transform.PERSPECTIVE,
        (back / back[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BICUBIC,
        fillcolor=table_colour(image),
    )


def dimmed(image, rng):
    """30% to 50% of the brightness, under a warm lamp, with sensor noise."""
    pixels = np.asarray(image) * np.array([1, 0.9, 0.72]) * rng.uniform(0.3, 0.5)
    pixels += np.random.default_rng(rng.getrandbits(32)).normal(0, 3, pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def shrunk(image, rng):
    """A photo to 640 to 800 pixels, and a cropped board to squares of 35 to 50 pixels."""
    side = (
        rng.uniform(640, 800)
        if max(image.size) > 1000
        else max(image.size) * rng.uniform(0.35, 0.5)
    )
    return ImageOps.contain(image, (int(side), int(side)), Image.Resampling.LANCZOS)


CHANGES = {
    "plain": (),
    "turned": (turned,),
    "tilted": (tilted,),
    "dimmed": (dimmed,),
    "shrunk": (shrunk,),
    "all four": (turned, tilted, dimmed, shrunk),
}


def changed(path, changes, rng):
    if not changes:
        return path.read_bytes()
    image = ImageOps.exif_transpose(Image.open(path)).convert("RGB")
    image.thumbnail((2000, 2000))
    for change in changes:
        image = change(image, rng)
    file = BytesIO()
    image.save(file, "JPEG", quality=80)
    return file.getvalue()


def judge(data, grid, dominoes, any_turn):
    """One of OUTCOMES for a photo read on its own, and its readings."""
    try:
        readings = choose_grids(find_kingdoms(data), dominoes)
    except PhotoError:
        return "refused", []
    truth = np.array([row.split() for row in grid or ()], ndmin=2)
    truths = [np.rot90(truth, turns).tolist() for turns in range(4 if any_turn else 1)]
    right = len(readings) == 1 and [list(row) for row in readings[0].rows] in truths
    if any(reading.doubts for reading in readings):
        return "right, doubted" if right else "wrong, doubted", readings
    return "right" if right else "wrong, no doubt", readings


def measure(title, names, labels, dominoes, options):
    print(f"\n| {title} | Readings | {' | '.join(OUTCOMES)} |\n|---|---|{'---|' * len(OUTCOMES)}")
    for kind, changes in CHANGES.items():
        counts = Counter()
        for name in names:
            for repeat in range(options.repeats if changes else 1):
                rng = random.Random(f"{options.seed} {kind} {name} {repeat}")
                data = changed(options.shared / "photos" / name, changes, rng)
                any_turn = turned in changes or tilted in changes
                outcome, readings = judge(data, labels[name]["grid"], dominoes, any_turn)
                counts[outcome] += 1
                if options.verbose and outcome != "right":
                    print(name, kind, repeat, outcome, readings, file=sys.stderr)
        print(f"| {kind} | {counts.total()} | {' | '.join(str(counts[o]) for o in OUTCOMES)} |")


def median_run(command):
    """The median seconds of five runs of a command that must reach a verdict."""

    def run():
        assert subprocess.run(command, capture_output=True).returncode in (0, 1)

    return statistics.median(seconds(run) for _ in range(5))


def measure_speed(photos):
    """The whole command on four 12-megapixel photos, against a text game."""
    import pillow_heif

    pillow_heif.register_heif_opener()
    score = [*KDSCORE, "score", "--names", "Blue,Green,Pink,Yellow"]
    text = median_run([*KDSCORE, "score", GAME])
    print(f"\nA text game takes {text:.2f} s.")
    print("\n| Four photos of 4000×3000 | Seconds | Ratio | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, quality in (("jpg", 92), ("heic", 50)):
            paths = []
            for name in ("blarc-1", "blarc-2", "tpacko-4", "tpacko-5"):
                paths.append(Path(folder) / f"{name}.{suffix}")
                image = ImageOps.fit(Image.open(photos / f"tables/{name}.jpg"), (4000, 3000))
                image.save(paths[-1], quality=quality, enc_params={"preset": "ultrafast"})
            taken = median_run([*score, *paths])
            peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *score, *paths]))
            print(f"| {suffix} | {taken:.2f} | {taken / text:.1f} | {peak // 1024} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with photos/ and dominoes.csv")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    labels = json.loads((options.shared / "photos/labels.json").read_text())
    with (options.shared / "dominoes.csv").open() as file:
        dominoes = [(r["first"], r["second"]) for r in csv.DictReader(file) if r["box"] == "base"]
    groups = {
        "Other tables": [name for name in labels if name.startswith(FROM_ABOVE)],
        "Held-out boards": [name for name in labels if labels[name].get("game") in HELD_OUT_GAMES],
        "Hard photos": [f"tables/{name}.jpg" for name in UNREADABLE],
    }
    for title, names in groups.items():
        measure(title, names, labels, dominoes, options)
    measure_speed(options.shared / "photos")


if __name__ == "__main__":
    main()
