"""What a program can rely on."""

import pickle
from dataclasses import replace

import pytest

import kdscore


@pytest.mark.parametrize("file", ["typing-slip.txt", "record.yaml", "age-of-giants.yaml"])
def test_public_values_can_be_hashed_and_pickled(file):
    one, other = (kdscore.judge(kdscore.load(f"examples/{file}")) for _ in range(2))
    assert len({one, other, pickle.loads(pickle.dumps(one))}) == 1
    assert len({one.game, other.game, *one.all_problems, *other.all_problems}) <= 2


def test_a_terrain_is_its_name():
    (territory,) = kdscore.score(kdscore.parse_kingdom("C W1 W")).territories
    assert territory.terrain == territory.terrain.value == f"{territory.terrain}" == "wheat"


def test_rules_can_be_copied_with_a_change():
    rules = replace(kdscore.Rules("mighty-duel"), tiebreak="territory-then-crowns")
    assert rules == kdscore.Rules("mighty-duel", tiebreak="territory-then-crowns")


def test_a_problem_has_its_message_and_its_hint():
    (problem,) = kdscore.check(kdscore.parse_kingdom("W W")).problems
    assert (problem.message, problem.hint) == (
        "The kingdom has no castle",
        "Write C where it stands.",
    )
