"""The snippets, pictures and links of the README and the docs are true."""

import doctest
import re
import shlex
from glob import glob
from pathlib import Path

import pytest

from docs.picture import PICTURES, picture
from tests.conftest import ROOT
from tests.helpers import judged

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
OUTPUT = r"((?:[^$\n].*\n|\n)*)"  # the lines up to the next prompt


def blocks(language):
    pattern = rf"(?ms)^```{language}\n(.*?)^```"
    return [block for page in PAGES for block in re.findall(pattern, page.read_text("utf-8"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[2:40])
def test_each_command_in_the_docs_prints_what_the_docs_show(run, block, tmp_path):
    for file, shown in re.findall(rf"(?m)^\$ cat (.*)\n{OUTPUT}", block):
        assert Path(file).read_text("utf-8") == shown
    for command, shown in re.findall(rf"(?m)^\$ kdscore (.*)\n{OUTPUT}", block):
        command, _, stdin = command.partition(" < ")
        words = [file for word in shlex.split(command) for file in sorted(glob(word)) or [word]]  # noqa: PTH207
        words = [tmp_path / word if word == "game.yaml" else word for word in words]
        result = run(*words, stdin=Path(stdin).read_text("utf-8") if stdin else "")
        assert result.exit_code in (0, 1)
        assert shown.replace("...", "").strip()
        assert doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS)


@pytest.mark.parametrize("block", blocks("pycon"))
def test_the_python_snippets_in_the_docs_pass_as_doctests(block):
    test = doctest.DocTestParser().get_doctest(block, {}, "snippet", None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("block", blocks("yaml") + blocks("grid"))
def test_the_game_files_in_the_docs_have_no_problem_that_is_not_settled(block):
    assert not judged(block).provisional


@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.name)
def test_a_picture_in_the_docs_is_current(path):
    def words(svg):
        return re.findall(r">([^<>]+)</text>", svg)

    assert words(path.read_text("utf-8")) == words(picture(path))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_users_pages_stay_short():
    words = [len(page.read_text("utf-8").split()) for page in (ROOT / "docs").glob("*.md")]
    assert sum(words) <= 11_000
