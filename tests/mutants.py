"""Plant faults, to see that the tests notice. Run: python -m tests.mutants"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# The file, what is right, and what is put in its place, by the tests that must notice.
IN_THE_RULES = [
    ("model/kingdom.py", "territory.bit_count() * self", "territory.bit_count() + self"),
    ("model/kingdom.py", "len(self.rows[0]) + 1", "len(self.rows[0])"),
    ("model/geometry.py", "self.height <= size and", "self.height <= size + 1 and"),
    ("model/geometry.py", "and self.width <= size", "and self.width <= size + 1"),
    ("model/square.py", "crowns += piece.crowns", "pass"),
    ("model/score.py", "in self.territories)", "in self.territories[:1])"),
    ("editions/rules.py", '"largest-territory", "crowns")', '"crowns", "largest-territory")'),
    ("referee/standings.py", "1 + len(merits)", "2 + len(merits)"),
    ("referee/tilings.py", "reached | territory_of[partner]", "reached | free"),
    ("referee/tilings.py", "if area & beside_the_castle", "if area"),
    ("referee/placement.py", ".terrain == half.terrain", ".terrain is not None"),
    ("referee/legality.py", "if not from_box:", "if True:"),
    ("referee/misplays.py", "more += 2", "return"),
    ("referee/misplays.py", "(held.height, held.width) == largest", "True"),
    ("referee/grids.py", "if share(trial, StepBudget(STEPS_TO_SHARE)) is None:", "if False:"),
    ("referee/outcomes.py", "for each in explanations}) == 1", "for each in explanations}) >= 1"),
    ("referee/open_winner.py", "questions.append(result.explanations)", "pass"),
    ("referee/open_winner.py", "questions.append(problem.fixes)", "pass"),
    ("referee/open_winner.py", "name in in_front for name in unexplained", "unexplained"),
]
IN_THE_GAMES = [
    ("phone/shared_state.py", "game = self.games.open(address)\n", "game = self.evening.current\n"),
    ("entry/history.py", "if each.kingdoms <= untouched]", "]"),
    ("entry/album.py", "return is_same and read", "return True or read"),
]
IN_THE_DRAFTS = [
    ("phone/routing.py", "if is_a_correction else game", "if False else game"),
    ("phone/drafts.py", "if draft.is_out_of_date(game):", "if False:"),
    ("entry/history.py", "if each.author == author]", "]"),
    ("games/current.py", "if last and last.begun_at:", "if False:"),
    ("games/household_file.py", "if is_an_earlier_game():", "if False:"),
]
IN_THE_IMPORT = [
    ("games/importing.py", " and not done.unanswered:", ":"),
    ("games/importing.py", "keeps_the_old=True", "keeps_the_old=False"),
    ("games/importing.py", "play.id and play.id == before.play_id and ", ""),
    ("games/importing.py", "if versions.is_outdated(now):", "if False:"),
    ("games/import_record.py", "elif each.version not in versions:", "elif False:"),
    ("games/corrections.py", "_joined_notes(now.text.notes, logged.text.notes)", "''"),
]
IN_THE_GUARDS = [
    ("phone/routing.py", "shared().last_used = time.monotonic()\n    tap", "tap"),
]
IN_THE_GALLERY = [
    ("entry/one_game.py", "len(read.days) > 1", "False"),
    ("entry/one_game.py", "new + waiting > seats", "False"),
    ("entry/entry.py", "if day and before.is_empty:", "if day:"),
]
IN_THE_OUTBOX = [
    ("phone/uploads.py", "if _has_arrived(fingerprint, upload, entry):", "if False:"),
    ("phone/uploads.py", "GAME if game.entry.save_error else", "GAME if False else"),
    ("phone/uploads.py", "return PhotoLocation.IN_A_DRAFT", "return PhotoLocation.SAVED"),
    ("phone/static/photos.js", "player ? !old.isHeld :", "player ? false :"),
    ("phone/static/notices.js", "  endOldNotices();", ""),
    ("phone/static/outbox.js", "    database = null;", ""),
]
MUTANTS = {
    ("tests/referee", "tests/test_properties.py"): IN_THE_RULES,
    ("tests/phone/test_games.py",): IN_THE_GAMES,
    tuple(
        f"tests/phone/test_{name}.py"
        for name in ("drafts", "stray_taps", "current_game", "household")
    ): IN_THE_DRAFTS,
    ("tests/cli/test_import_again.py",): IN_THE_IMPORT,
    ("tests/phone/test_gallery.py",): IN_THE_GALLERY,
    ("tests/phone/test_outbox.py",): IN_THE_OUTBOX,
    ("tests/phone/test_guards.py",): IN_THE_GUARDS,
}


def is_caught(tests, file, right, wrong):
    with tempfile.TemporaryDirectory() as folder:
        for name in "kdscore", "tests", "examples":
            shutil.copytree(name, Path(folder, name), ignore=shutil.ignore_patterns("__pycache__"))
        path = Path(folder, "kdscore", file)
        source = path.read_text("utf-8")
        if right not in source:
            sys.exit(f"{file} no longer has {right!r}")
        path.write_text(source.replace(right, wrong), "utf-8")
        command = [sys.executable, "-m", "pytest", "-xq", *tests]
        return subprocess.run(command, cwd=folder, capture_output=True).returncode == 1


if __name__ == "__main__":
    missed = 0
    for tests, mutants in MUTANTS.items():
        if is_caught(tests, "__init__.py", "import", "import"):
            sys.exit("The tests fail even without a fault.")
        for mutant in mutants:
            caught = is_caught(tests, *mutant)
            missed += not caught
            print("caught" if caught else "MISSED", mutant, flush=True)
    sys.exit(f"{missed} were missed." if missed else 0)
