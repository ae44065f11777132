import gc
import json
import os
from functools import cache
from pathlib import Path

import pytest
import typer.testing
from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import providers
from typer.testing import CliRunner

from kdscore.cli.app import app
from tests.helpers import USUAL_ROUNDS

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process compiles the package again
gc.set_threshold(100_000)  # as the command does
typer.testing._get_command = cache(typer.testing._get_command)  # it is slow to build
# Hypothesis would also draw the constants of whichever of our modules are loaded. The examples
# would then change with every edit, and with the tests that a process has run before.
providers._get_local_constants = lambda: providers._local_constants

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=USUAL_ROUNDS,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("seeded"), derandomize=False, max_examples=10 * USUAL_ROUNDS
)
settings.register_profile(
    "mutants", settings.get_profile("seeded"), phases=[Phase.generate], max_examples=5
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch, tmp_path_factory):
    """The same screen on every machine, in the project's root."""
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("KDSCORE_HOME", str(tmp_path_factory.mktemp("games")))
    settings = str(tmp_path_factory.mktemp("settings"))
    for name in "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(name, settings)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    for name in "FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "KDSCORE_DEBUG", "KDSCORE_LANG":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run():
    """Run a command in this process. `.said` is its output with the line breaks undone."""

    def invoke(*arguments, stdin=""):
        result = CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)
        result.said = " ".join(result.output.split())
        if "--json" in arguments:
            result.objects = [json.loads(line) for line in result.stdout.splitlines()]
            result.json = result.objects[0]
        return result

    return invoke
