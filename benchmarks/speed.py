"""Start-up, scoring and many files, each against its baseline in the same run."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import pexpect

import kdscore
from tests import naive
from tests.simulate import play

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users do not compile on every run

KDSCORE = [sys.executable, "-m", "kdscore"]
GAME = "examples/four-players.yaml"

# Linux starts a child's peak memory at its parent's, so a small launcher does the measuring.
PEAK = (
    "import resource, subprocess, sys;"
    "assert subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode in (0, 1);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_turns(ours, baseline, rounds):
    """The two take turns, so that a busy machine slows both alike."""
    times = [(seconds(ours), seconds(baseline)) for _ in range(rounds)]
    return (median(each) for each in zip(*times, strict=True))


def start_up():
    def process(*command):
        return lambda: subprocess.run(command, capture_output=True, check=True)

    baseline = process(sys.executable, "benchmarks/baseline.py", GAME)
    ours, theirs = in_turns(process(*KDSCORE, "score", GAME), baseline, 101)
    print(f"score, whole process: {ours:.3f} s against {theirs:.3f} s, {ours / theirs:.2f}×")


def editor_start():
    def first_screen():
        with tempfile.TemporaryDirectory() as folder:
            environment = os.environ | {"KDSCORE_HOME": folder, "TERM": "xterm-256color"}
            started = time.perf_counter()
            child = pexpect.spawn(KDSCORE[0], [*KDSCORE[1:], "enter"], env=environment)
            child.expect("Name:")
            taken = time.perf_counter() - started
            child.close(force=True)
        return taken

    def score():
        subprocess.run([*KDSCORE, "score", GAME], capture_output=True, check=True)

    times = [(first_screen(), seconds(score)) for _ in range(21)]
    ours, theirs = (median(each) for each in zip(*times, strict=True))
    print(f"enter, first screen: {ours:.3f} s against {theirs:.3f} s, {ours / theirs:.2f}×")


def flood_fill(squares):
    """The baseline of scoring, over a dict from cell to (terrain, crowns)."""
    seen, total = set(), 0
    for start, (terrain, _) in squares.items():
        if start in seen:
            continue
        seen.add(start)
        stack, size, crowns = [start], 0, 0
        while stack:
            row, column = cell = stack.pop()
            size += 1
            crowns += squares[cell][1]
            for near in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
                if near in squares and near not in seen and squares[near][0] == terrain:
                    seen.add(near)
                    stack.append(near)
        total += size * crowns
    return total


def scoring(games):
    grids = [grid for game in games for grid in game.grids.values()]
    kingdoms = [kdscore.parse_kingdom(naive.diagram_of(grid)) for grid in grids]
    dicts = [{c: (s[0], int(s[1:] or 0)) for c, s in grid.items() if s != "C"} for grid in grids]
    assert list(map(flood_fill, dicts)) == [kdscore.score(each).total for each in kingdoms]
    for label, work in {
        "scoring, from the rows": lambda: [
            kdscore.score(kdscore.Kingdom(each.rows)).total for each in kingdoms
        ],
        "scoring a kingdom that is built": lambda: [kdscore.score(each).total for each in kingdoms],
    }.items():
        ours, theirs = in_turns(work, lambda: [flood_fill(each) for each in dicts], 31)
        each = 1e6 / len(grids)
        print(f"{label}: {ours * each:.1f} against {theirs * each:.1f} µs,", end=" ")
        print(f"{theirs / ours:.2f}× as fast")


def many_files(games):
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{number}.yaml" for number in range(10_000)]
        for number, name in enumerate(names):
            Path(folder, name).write_text(games[number % len(games)].as_grids())
        figures = []
        for count in 1_000, 10_000:
            started = time.perf_counter()
            command = [sys.executable, "-c", PEAK, *KDSCORE, "check", *names[:count]]
            peak = int(subprocess.check_output(command, cwd=folder)) / 1024
            figures.append((time.perf_counter() - started, peak))
            print(f"check on {count} files: {figures[-1][0]:.1f} s, {peak:.0f} MB")
    few, many = figures
    print(
        f"ten times the files: {many[0] / few[0]:.1f}× the time, {many[1] / few[1]:.2f}× the memory"
    )


if __name__ == "__main__":
    random = Random(2026)
    played = [play(random, careful=number % 2) for number in range(250)]
    start_up()
    editor_start()
    scoring(played)
    many_files(played)
