"""Every file in examples/ has the problem or the tie that its name says."""

import pytest

import kdscore
from kdscore.editions.age_of_giants import GiantCode
from kdscore.model.problem import Code
from tests.conftest import ROOT
from tests.helpers import codes

EXAMPLES = ROOT / "examples"
GAMES = sorted(path for path in EXAMPLES.rglob("*.*") if path.suffix != ".in")
PROBLEMS = {
    "typing-slip": ["box-exceeded"],
    "open-winner": ["too-large"],
    "misplay": ["no-connection"],
}


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.name)
def test_an_example_has_just_the_problem_that_it_is_named_after(run, path):
    expected = [path.stem] if path.parent.name == "invalid" else PROBLEMS.get(path.stem, [])
    assert codes(kdscore.judge(kdscore.load(path))) == expected
    assert run("score", path, "--strict").exit_code == len(expected)


def test_every_problem_has_an_example():
    assert {path.stem for path in (EXAMPLES / "invalid").iterdir()} == {*Code, *GiantCode} - {
        Code.BOX_UNPROVEN
    }


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("tie-*")), ids=lambda path: path.name)
def test_a_tie_example_is_decided_as_its_file_name_says(path):
    assert f"tie-{kdscore.judge(kdscore.load(path)).decided_by}" == path.stem
