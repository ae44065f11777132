"""Every example, and every snippet of the README and the docs, does what it says."""

import doctest
import re
import shlex
from glob import glob
from pathlib import Path

import pytest

import kdscore
from docs.picture import PICTURES, picture
from kdscore.editions.age_of_giants import GiantCode
from kdscore.model.problem import Code
from tests.conftest import ROOT
from tests.helpers import codes, judged

EXAMPLES = ROOT / "examples"
GAMES = sorted(path for path in EXAMPLES.rglob("*.*") if path.suffix != ".in")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = rf"(?ms)^```{language}\n(.*?)^```"
    return [block for page in PAGES for block in re.findall(pattern, page.read_text("utf-8"))]


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.name)
def test_an_example_has_just_the_problem_that_it_is_named_after(run, path):
    expected = [path.stem] if path.parent.name == "invalid" else []
    expected = ["box-exceeded"] if path.stem == "typing-slip" else expected
    expected = ["too-large"] if path.stem == "open-winner" else expected
    assert codes(kdscore.judge(kdscore.load(path))) == expected
    assert run("score", path, "--strict").exit_code == len(expected)


def test_every_problem_has_an_example():
    assert {path.stem for path in (EXAMPLES / "invalid").iterdir()} == {*Code, *GiantCode} - {
        Code.BOX_UNPROVEN
    }


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("tie-*")), ids=lambda path: path.name)
def test_a_tie_example_is_decided_as_its_file_name_says(path):
    assert f"tie-{kdscore.judge(kdscore.load(path)).decided_by}" == path.stem


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[2:40])
def test_each_command_in_the_docs_prints_what_the_docs_show(run, block, tmp_path):
    for command, shown in re.findall(r"(?m)^\$ kdscore (.*)\n((?:[^$].*\n|\n)*)", block):
        command, _, stdin = command.partition(" < ")
        words = [file for word in shlex.split(command) for file in sorted(glob(word)) or [word]]  # noqa: PTH207
        words = [tmp_path / word if word in ("game.yaml", "sheet.svg") else word for word in words]
        result = run(*words, stdin=Path(stdin).read_text("utf-8") if stdin else "")
        assert result.exit_code in (0, 1)
        assert shown.replace("...", "").strip()
        assert doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS)


@pytest.mark.parametrize("block", blocks("pycon"))
def test_the_python_snippets_in_the_docs_pass_as_doctests(block):
    test = doctest.DocTestParser().get_doctest(block, {}, "snippet", None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("block", blocks("yaml") + blocks("grid"))
def test_the_game_files_in_the_docs_are_legal_games(block):
    assert codes(judged(block)) == []


@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.name)
def test_a_picture_in_the_readme_is_current(path):
    def words(svg):
        return re.findall(r">([^<>]+)</text>", svg)

    assert words(path.read_text("utf-8")) == words(picture(path))
