"""Break the rules on purpose, to see that the tests notice. Run: python -m tests.mutants"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MUTANTS = [
    ("model/kingdom.py", "territory.bit_count() * self", "territory.bit_count() + self"),
    ("model/kingdom.py", "len(self.rows[0]) + 1", "len(self.rows[0])"),
    ("model/square.py", "crowns += piece.crowns", "pass"),
    ("model/score.py", "in self.territories)", "in self.territories[:1])"),
    ("editions/rules.py", '"largest-territory", "crowns")', '"crowns", "largest-territory")'),
    ("referee/standings.py", "1 + len(merits)", "2 + len(merits)"),
    ("referee/tilings.py", "reached | territory_of[partner]", "reached | free"),
    ("referee/tilings.py", "if area & adjacent(kingdom.castles, stride)", "if area"),
    ("referee/placement.py", ".terrain == half.terrain", ".terrain is not None"),
    ("referee/legality.py", "from_box[-1] if from_box else ", ""),
]


def is_caught(file, right, wrong):
    with tempfile.TemporaryDirectory() as folder:
        for name in "kdscore", "tests":
            shutil.copytree(name, Path(folder, name), ignore=shutil.ignore_patterns("__pycache__"))
        path = Path(folder, "kdscore", file)
        source = path.read_text("utf-8")
        if right not in source:
            sys.exit(f"{file} no longer has {right!r}")
        path.write_text(source.replace(right, wrong), "utf-8")
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-xq",
            "tests/referee",
            "tests/test_properties.py",
        ]
        return subprocess.run(command, cwd=folder, capture_output=True).returncode == 1


if __name__ == "__main__":
    if is_caught("__init__.py", "import", "import"):
        sys.exit("The tests fail even without a fault.")
    missed = 0
    for mutant in MUTANTS:
        caught = is_caught(*mutant)
        missed += not caught
        print("caught" if caught else "MISSED", *mutant, sep=" | ", flush=True)
    sys.exit(f"{missed} of {len(MUTANTS)} were missed." if missed else 0)
