"""What `--help` says, and which options it lists for each command."""

import re
import subprocess

import pytest

from kdscore.editions.rules import EDITIONS
from tests.helpers import KDSCORE

COMMANDS = ["score", "check", "phone", "enter", "season", "import", "place", "dynasty", "best"]
FULL_KINGDOM = "LLLL1F/LL1WG1G/LL1L1WW1/F1FFCW/F1WF1WW"
BONUSES = {"--middle-kingdom", "--harmony", "--empire-of-fire", "--homo-habilis", "--quest"}


def listed_options(help_text):
    return set(re.findall(r"(?m)^  (--[a-z-]+)", help_text))


def test_the_help_lists_score_and_check_first(run):
    commands = run("--help").stdout.partition("Commands:")[2]
    assert re.findall(r"(?m)^  (\w+)", commands) == COMMANDS


def test_the_first_hint_is_to_score_a_file(run):
    _usage, _, text = run("--help").stdout.partition("\n")
    assert re.search("kdscore .*", text)[0] == "kdscore score FILE"


def test_the_first_hint_stays_on_a_screen_of_80_by_24():
    output = subprocess.check_output([*KDSCORE, "--help"], text=True)
    above_the_prompt = output.splitlines()[-23:]
    assert "kdscore score FILE" in "".join(above_the_prompt)


@pytest.mark.parametrize("command", COMMANDS)
def test_no_help_points_to_pages_that_are_not_installed(run, command):
    result = run(command, "--help")
    assert (result.exit_code, re.findall(r"docs/|\.md|README", result.stdout)) == (0, [])


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_the_help_explains_every_edition_under_its_heading(run, edition):
    rules, other_games = run("score", "--help").stdout.split("Other games:")
    section = "".join((rules if edition.is_plain else other_games).split())
    assert "".join(f"--{edition.name}{edition.summary}{edition.how_to_type}".split()) in section


@pytest.mark.parametrize(
    ("command", "left_out"),
    [
        ("check", {*BONUSES, "--tiebreak", "--lang"}),
        ("best", {*BONUSES, "--tiebreak", "--misplays", "--lang"}),
        ("place", {"--tiebreak", "--lang"}),
        ("dynasty", set()),
    ],
)
def test_a_help_leaves_out_the_options_that_do_not_affect_its_command(run, command, left_out):
    shared = listed_options(run("score", "--help").stdout)
    shared &= listed_options(run("season", "--help").stdout) - {"--png"}
    assert shared - listed_options(run(command, "--help").stdout) == left_out


@pytest.mark.parametrize("command", ["check", "best"])
@pytest.mark.parametrize("option", ["--harmony", "--lang=de", "--tiebreak=territory-then-crowns"])
def test_an_option_that_is_left_out_is_accepted_and_changes_nothing(run, command, option):
    result = run(command, FULL_KINGDOM, option)
    assert (result.exit_code, result.stdout) == (0, run(command, FULL_KINGDOM).stdout)
