"""What only a whole process shows: pipes, signals, encodings and imports."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from tests.helpers import KDSCORE, posix_only, spawn

FOUR = "examples/four-players.yaml"


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_importing_the_library_loads_no_terminal_code():
    libraries = "{'typer', 'rich', 'textual', 'numpy', 'PIL'}"
    assert python(f"import sys, kdscore; print({libraries} & {{*sys.modules}})").stdout == "set()\n"


@pytest.mark.parametrize("arguments", [["score", FOUR], ["check", "--json", FOUR], ["--help"]])
def test_a_closed_pipe_exits_141_without_a_message(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*KDSCORE, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_crash_exits_70_without_a_traceback():
    done = python(
        "import sys, kdscore.cli, kdscore.cli.commands as commands; commands.judge = None;"
        f"sys.argv[1:] = ['score', {FOUR!r}]; kdscore.cli.main()"
    )
    assert done.returncode == 70
    assert "Traceback" not in done.stderr


def test_the_sums_are_printed_even_if_the_output_is_limited_to_ascii(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    done = subprocess.run(
        [*KDSCORE, "score", "-"], input="青:\nC W1 F".encode(), capture_output=True
    )
    assert (done.returncode, b"1 wheat x 1 crown = 1" in done.stdout) == (0, True)


@posix_only
@pytest.mark.parametrize("command", ["score", "enter"])
def test_endless_input_is_refused(command, tmp_path):
    file = "-" if command == "score" else tmp_path / "game.yaml"
    with subprocess.Popen(["yes", "C W W"], stdout=subprocess.PIPE) as endless:
        done = subprocess.run([*KDSCORE, command, file], stdin=endless.stdout, capture_output=True)
        endless.kill()
    assert (done.returncode, b"256 KiB" in done.stderr) == (2, True)


def test_a_long_search_shows_progress_and_ctrl_c_keeps_its_best(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    # A hand that is slow to prove, so that the search is still running at Ctrl-C.
    hand = "1,3,4,7,8,10,15,16,20,21,27,29,32,33,34,36,37,38,39,40,41,42,44,46"
    arguments = ["best", "--mighty-duel", "--dominoes", hand, "--seconds", "600"]
    child = spawn(*arguments)
    child.expect(r"Best: \d+ to \d+")
    child.sendintr()
    child.expect(r"found \d+, at most \d+")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130


@posix_only
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
@pytest.mark.parametrize("arguments", [f"score {FOUR}", f"check --json {FOUR}", "--help"])
def test_a_failed_write_of_the_output_exits_74_with_a_message(arguments, redirection):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    command = f"{shlex.join(KDSCORE)} {arguments} {redirection}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, "could not write its output" in done.stderr) == (74, True)


def test_a_closed_pipe_as_windows_reports_it_exits_141_without_a_message():
    done = python(
        "import errno, io, sys, kdscore.cli\n"
        "class Closed(io.StringIO):\n"
        "    def write(self, text): raise OSError(errno.EINVAL, 'Invalid argument')\n"
        f"sys.stdout = Closed(); sys.argv[1:] = ['score', {FOUR!r}]; kdscore.cli.main()"
    )
    assert (done.returncode, done.stderr) == (141, "")


def test_the_help_works_on_a_terminal_of_one_column(monkeypatch):
    monkeypatch.setenv("COLUMNS", "1")
    assert subprocess.run([*KDSCORE, "score", "--help"], capture_output=True).returncode == 0


def test_a_plain_score_loads_no_other_command():
    command = [sys.executable, "-X", "importtime", "-m", "kdscore", "score", "l1ff1/lcw/lm2s"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    unused = "kdscore.entry", "kdscore.games.season", "kdscore.storage", "kdscore.advice.best"
    assert "kdscore.referee" in loaded
    assert [name for name in unused if name in loaded] == []
