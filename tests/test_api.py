"""What a program can rely on."""

import json
import pickle
from dataclasses import replace

import pytest

import kdscore


@pytest.mark.parametrize("file", ["typing-slip.txt", "record.yaml", "age-of-giants.yaml"])
def test_public_values_can_be_hashed_and_pickled(file):
    one, other = (kdscore.judge(kdscore.load(f"examples/{file}")) for _ in range(2))
    assert len({one, other, pickle.loads(pickle.dumps(one))}) == 1
    assert len({one.game, other.game, *one.all_problems, *other.all_problems}) <= 2


def test_verdicts_with_different_proofs_differ():
    one, again, other = (kdscore.check(kdscore.parse_kingdom(f"C {t} {t}")) for t in "WWF")
    assert (one == again, one == other) == (True, False)


def test_the_referee_is_handed_no_colour_counting_level_or_photo_id():
    plain = kdscore.loads("players: {Navy: {kingdom: C W1 W}}")
    keys = "colour: red, counting: counts, fingerprint: abc"
    with_more = kdscore.loads(f"players: {{Navy: {{kingdom: C W1 W, {keys}}}}}")
    assert with_more.players == plain.players


def test_a_terrain_equals_and_prints_as_its_name():
    (territory,) = kdscore.score(kdscore.parse_kingdom("C W1 W")).territories
    assert territory.terrain == f"{territory.terrain}" == "wheat"


def test_rules_can_be_copied_with_a_change():
    rules = replace(kdscore.Rules("mighty-duel"), tiebreak="territory-then-crowns")
    assert rules == kdscore.Rules("mighty-duel", tiebreak="territory-then-crowns")


def test_a_problem_has_its_message_and_its_hint():
    (problem,) = kdscore.check(kdscore.parse_kingdom("W W")).problems
    assert (problem.message, problem.hint) == (
        "The kingdom has no castle",
        "Write C where it stands.",
    )


@pytest.mark.parametrize(
    "grid",
    [
        "C W W C",
        "C W W W W W W",
        "C W1 F . / . . . L",
        "C W1 F . . / . . . L L",
        "C W W W",
        "W C W",
        "C W1 F L L",
        "C W1 F L L / . . . G G",
        "C F3 W",
    ],
)
def test_a_problem_has_the_same_message_with_and_without_a_player(grid):
    alone = kdscore.check(kdscore.parse_kingdom(grid)).problems
    blues = kdscore.judge(kdscore.loads(f"Blue: {grid}")).all_problems
    assert alone
    assert [each.message for each in alone] == [p.message.replace("Blue's", "The") for p in blues]


def test_loads_reads_text_or_bytes_and_gives_the_result_of_the_command(run):
    text = "Blue: cw1f\nPink: cm3w\n"
    result = kdscore.judge(kdscore.loads(text))
    assert isinstance(result, kdscore.Result)
    assert result == kdscore.judge(kdscore.loads(text.encode("utf-16")))
    assert (
        json.loads(result.to_json()) | {"files": ["-"]}
        == run("score", "-", "--json", stdin=text).json
    )
    assert "Pink wins" in result.to_svg()


def test_all_problems_includes_those_of_the_players():
    result = kdscore.judge(kdscore.loads("C W1 F L L"))
    assert (result.problems, len(result.all_problems)) == ((), 1)


def test_a_bot_can_play_move_by_move():
    move = kdscore.placements(kdscore.parse_kingdom(["C W1 F"]), "w-g2")[0]
    assert (move.score, kdscore.score(move.kingdom).total, len(move.cells)) == (4, 4, 2)
    assert kdscore.placements(move.kingdom, 48, kdscore.Rules("middle-kingdom"))[0].score > 4


@pytest.mark.parametrize("value", [None, 5, b"C W W", [["C", "W"]]])
def test_a_wrong_type_is_a_clear_error(value):
    with pytest.raises(kdscore.InputError, match="takes text, or a list of rows"):
        kdscore.parse_kingdom(value)


def test_a_list_of_rows_has_no_names():
    with pytest.raises(kdscore.InputError, match="'B' is not a square"):
        kdscore.parse_kingdom(["Blue", "C W W"])


@pytest.mark.parametrize("call", [kdscore.score, kdscore.check])
def test_text_in_place_of_a_kingdom_is_an_error_that_names_parse_kingdom(call):
    with pytest.raises(kdscore.InputError, match="takes a Kingdom from parse_kingdom, not str"):
        call("C W1 F")


def test_text_in_place_of_a_game_is_an_error_that_names_loads():
    with pytest.raises(kdscore.InputError, match="takes a Game from load or loads"):
        kdscore.judge("C W1 F")
