"""Finds files that a release read rightly and the working tree does not: python -m tests.releases

Every layout is tried with every separator and awkward name, as the first player and as the second.
With --quick, one file in five is.
"""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product

RELEASES = "4b463cc", "26f05a3", "66f2f85", "351e070"

KINGDOMS = [
    (
        ". G2 W W L1/. . F1 F C/F F G F F/L1 L1 L1 F W1/. M2 W W W",
        "F F L1 . ./M W F1 W ./S1 W1 W W W/W W W1 S G1/. S2 C L L",
    ),
    ("F F L/W C L", "C W1 F/. . ."),
    ("C W1 F", "L C L1"),
]
SEPARATORS = "", " ", ",", ", ", ";", "\t", "|", " | "
_WORDS = """Pink Queen Towers Tower Coins Knights Totems Fish Mammoth Date Rules Rule Bonus Quests
    Legend Tiebreak Misplays Winner Total Sum Game Notes Title Name Score Gold Forest Wolf Ms Zoë
    Queenie No"""
NAMES = *_WORDS.split(), "Team Blue", "Player 2", "The Queen", "Queen 2", "Towers 3"
LAYOUTS = {
    "below a colon": lambda name, rows: "\n".join([f"{name}:", *rows, ""]),
    "below a colon, with a gap": lambda name, rows: "\n".join([f"{name}:", *rows, "", ""]),
    "below a bare name": lambda name, rows: "\n".join([name, *rows, ""]),
    "below a bare name, with a gap": lambda name, rows: "\n".join([name, *rows, "", ""]),
    "below a heading": lambda name, rows: "\n".join([f"## {name}", *rows, "", ""]),
    "on one line": lambda name, rows: f"{name}: {'/'.join(rows)}\n",
    "on one line, spaced": lambda name, rows: f"{name}: {' / '.join(rows)}\n",
    "on one line, after a tab": lambda name, rows: f"{name}:\t{'/'.join(rows)}\n",
    "on the next line": lambda name, rows: f"{name}:\n{'/'.join(rows)}\n",
    "first row beside the name": lambda name, rows: "\n".join(
        [f"{name}: {rows[0]}", *rows[1:], ""]
    ),
    "in YAML": lambda name, rows: "\n    ".join([f"  {name}: |", *rows]) + "\n",
}
READ_ALL = """
import json, pathlib, sys, kdscore
def read(text):
    (file := pathlib.Path(sys.argv[1], "game.txt")).write_text(text, "utf-8")
    try:
        return [[p.name, "/".join(p.kingdom.lines())] for p in kdscore.load(file).players]
    except kdscore.InputError as error:
        return error.message
json.dump([read(text) for text in json.load(sys.stdin)], sys.stdout)
"""


def files():
    """Each text with what it means."""
    for (title, layout), separator, name, grids in product(
        LAYOUTS.items(), SEPARATORS, NAMES, KINGDOMS
    ):
        for names in (name, "Blue"), ("Blue", name):
            meant = [list(each) for each in zip(names, grids, strict=True)]
            parts = (layout(n, grid.replace(" ", separator).split("/")) for n, grid in meant)
            yield "players:\n" * (title == "in YAML") + "".join(parts), meant


def readings(release, texts):
    """What a release, or with None the working tree, makes of each text."""
    with tempfile.TemporaryDirectory() as folder:
        if release:
            archive = subprocess.check_output(["git", "archive", release, "kdscore"])
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        command, where = [sys.executable, "-c", READ_ALL, folder], folder if release else "."
        return json.loads(
            subprocess.check_output(command, input=json.dumps(texts).encode(), cwd=where)
        )


def main():
    texts, meanings = zip(
        *list(dict(files()).items())[:: 5 if "--quick" in sys.argv else 1], strict=True
    )
    with ThreadPoolExecutor() as pool:
        found = list(pool.map(lambda release: readings(release, texts), [None, *RELEASES]))
    rows = zip(texts, meanings, *found, strict=True)
    read_once = [(text, meant, now) for text, meant, now, *before in rows if meant in before]
    lost = [(text, now) for text, meant, now in read_once if now != meant]
    for text, now in lost:
        print(f"{text!r} -> {now}")
    print(f"Of {len(texts)} files, a release read {len(read_once)} rightly. Lost: {len(lost)}.")
    return bool(lost)


if __name__ == "__main__":
    sys.exit(main())
