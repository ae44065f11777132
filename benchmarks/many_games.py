"""`season` and `import` on large folders and logs, beside a release and a tenth of the size."""

import argparse
import io
import os
import shutil
import subprocess
import tarfile
import tempfile
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.speed import KDSCORE, seconds
from kdscore.formats.files import read_files
from kdscore.formats.source import Source
from kdscore.formats.yaml.writer import write_game_file
from tests.simulate import play


def fill(folder, games, count):
    """Save so many games as kdscore does, three on each day."""
    folder.mkdir()
    for number in range(count):
        day = date(2016, 1, 1) + timedelta(number // 3)
        game = games[number % len(games)].with_id(f"{number:016x}")._replace(date=str(day))
        (folder / f"{day}-{number % 3 + 1}.yaml").write_text(write_game_file(game))


def seconds_in_a_copy(folder, code, arguments):
    """Time a new process of the kdscore in this directory, on a copy of a games folder."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"KDSCORE_HOME": shutil.copytree(folder, f"{scratch}/games")}
        options = {"cwd": code, "env": environment, "capture_output": True, "check": True}
        return seconds(partial(subprocess.run, [*KDSCORE, *arguments], **options))


def folders(games, release, scratch):
    archive = subprocess.check_output(["git", "archive", release, "kdscore"])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(scratch / "release", filter="data")
    fill(scratch / "few", games, 1_000)
    fill(scratch / "many", games, 10_000)
    row = scratch / "row.csv"
    row.write_text("Date,Blue,Pink\n2016-03-06,44,43\n")
    runs = [("few", "."), ("few", scratch / "release"), ("many", ".")]
    for arguments in ["season"], ["import", row], ["import", row, "--dry-run"]:
        rounds = [
            [seconds_in_a_copy(scratch / folder, code, arguments) for folder, code in runs]
            for _ in range(3)
        ]
        few, released, many = map(median, zip(*rounds, strict=True))
        print(arguments[0], *arguments[2:], end=": ")
        print(f"1,000 games {few:.2f} s against {released:.2f} s, {released / few:.1f}× as fast;")
        print(f"  10,000 games {many:.1f} s, {many / few:.1f}× the time", flush=True)


def seconds_on_a_log(command, plays, runs=1, last_row=""):
    """Of the last of these runs on one games folder."""
    random = Random(1)
    rows = (
        f"{date(2016, 1, 1) + timedelta(n // 6)},{random.randrange(90)},{random.randrange(90)}\n"
        for n in range(plays)
    )
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.csv")
        log.write_text("Date,Blue,Pink\n" + "".join(rows) + last_row)
        environment = os.environ | {"KDSCORE_HOME": str(Path(folder, "games"))}
        arguments = [*KDSCORE, command, log]
        run = partial(subprocess.run, arguments, capture_output=True, check=True, env=environment)
        return [seconds(run) for _ in range(runs)][-1]


def logs():
    for command, plays, runs in ("season", 20_000, 1), ("import", 5_000, 1), ("import", 5_000, 2):
        few = seconds_on_a_log(command, plays // 10, runs)
        many = seconds_on_a_log(command, plays, runs)
        times = f"{many:.1f} s, a tenth {few:.1f} s, {many / few:.1f}×"
        print(f"{command}, run {runs}: {plays} plays {times}")
    plain = seconds_on_a_log("season", 1_000)
    wide = seconds_on_a_log("season", 1_000, last_row=f"2026-03-06,1,2{',' * 60_000}x")
    print(f"season with a wide row: {wide:.2f} s against {plain:.2f} s, {wide / plain:.1f}×")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", default="3b54afc", help="the commit to compare with")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    random = Random(options.seed)
    texts = (play(random, careful=number % 2).as_grids() for number in range(1_000))
    saved = [read_files([Source(text)])[0] for text in texts]
    with tempfile.TemporaryDirectory() as directory:
        folders(saved, options.release, Path(directory))
    logs()
