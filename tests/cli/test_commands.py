import os
import subprocess
from unittest.mock import ANY

import pytest

from kdscore.games.folder import games_folder
from tests.helpers import KDSCORE

FOUR = "examples/four-players.yaml"
INVALID = "examples/invalid"


def test_the_json_of_a_game_has_exactly_the_expected_fields(run):
    assert run("score", "-", "--json", stdin="C W1 F").json == {
        "schema": 1,
        "files": ["-"],
        "rules": [],
        "quests": [],
        "tiebreak": "territory",
        "misplays": None,
        "misplays_change_winner": False,
        "legal": True,
        "provisional": False,
        "winners": ["Player"],
        "winner_is_open": False,
        "possible_winners": ["Player"],
        "explanations": [],
        "decided_by": "score",
        "problems": [],
        "remarks": [],
        "players": [
            {
                "name": "Player",
                "rank": 1,
                "score": 1,
                "legal": True,
                "largest_territory": 1,
                "crowns": 1,
                "grid": ["C W1 F"],
                "bonuses": {},
                "territories": [
                    {"terrain": "wheat", "squares": 1, "crowns": 1, "points": 1, "cells": [[1, 2]]},
                    {
                        "terrain": "forest",
                        "squares": 1,
                        "crowns": 0,
                        "points": 0,
                        "cells": [[1, 3]],
                    },
                ],
                "build": [{"domino": "19", "cells": [[1, 2], [1, 3]]}],
                "problems": [],
                "remarks": [ANY],
                "removed": [],
            }
        ],
    }


def test_the_json_of_a_problem_has_its_code_its_place_and_its_fixes(run):
    (problem,) = run("check", "-", "--json", stdin="C M3 W2").json["players"][0]["problems"]
    assert problem["fixes"][0] == {
        "player": "Player",
        "changes": [{"cell": [1, 3], "square": "W"}],
        "changes_winner": False,
    }
    assert problem == {
        "code": "not-in-box",
        "severity": "warning",
        "message": ANY,
        "player": "Player",
        "file": "-",
        "line": 1,
        "column": 6,
        "cells": [[1, 3]],
        "settled": None,
        "fixes": ANY,
    }


def test_check_goes_on_after_a_bad_file_and_the_highest_code_wins(run):
    result = run("check", "--json", "missing.txt", f"{INVALID}/detached.txt", FOUR)
    error = {"file": "missing.txt", "line": None, "column": None, "message": ANY}
    assert result.objects[0] == {"schema": 1, "error": error}
    assert ([each["legal"] for each in result.objects[1:]], result.exit_code) == ([False, True], 2)


@pytest.mark.parametrize("command", ["score", "check"])
def test_strict_turns_a_warning_into_exit_code_1(run, command):
    file = f"{INVALID}/not-in-box.txt"
    assert (run(command, file).exit_code, run(command, file, "--strict").exit_code) == (0, 1)


def test_options_add_to_the_file_and_override_its_tiebreak(run):
    options = "--any-dominoes --quest Lost_Corner --tiebreak territory --legend T=forest --json"
    game = "rules: harmony\ntiebreak: territory-then-crowns\nlegend: {B: wheat}\nkingdom: C B1 T"
    result = run("score", "-", *options.split(), stdin=game).json
    assert result["rules"] == ["harmony", "any-dominoes", "age-of-giants"]
    assert (result["quests"], result["tiebreak"]) == (["lost-corner"], "territory")
    assert result["players"][0]["grid"] == ["C W1 F"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (f"score {FOUR} --quest bleek-king", "Did you mean 'bleak-king'?"),
        (f"score {FOUR} --tiebreak coin", "Use territory or"),
        (f"score {FOUR} --legend F", "F=wheat"),
        (f"score {FOUR} --svg no/such/folder.svg", "Cannot write"),
        ("score examples", "Cannot read"),
        (f"place {FOUR} 19", "--player"),
        (f"place {FOUR} 19 --player Pnik", "Did you mean 'Pink'?"),
        (f"place {FOUR} 49 --player Pink", "--age-of-giants"),
        (f"place {FOUR} FS --player Pink", "no domino F-S"),
        (f"place {FOUR} WFL --player Pink", "not a domino"),
        (f"place {INVALID}/no-castle.txt 19", "no castle"),
        ("best", "--dominoes"),
        ("best --dominoes 3,3", "twice"),
        ("best --dominoes 1,2,3,4,5,6,7,8,9,10,11,12,13", "--mighty-duel"),
        ("best --dominoes 3 --seconds nan", "--seconds"),
        (f"best {INVALID}/not-in-box.txt", "cannot come from the box"),
    ],
)
def test_wrong_usage_exits_2_and_says_what_to_do(run, arguments, says):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert says in result.said


def test_a_score_sheet_never_replaces_a_game(run, tmp_path):
    game, sheet = tmp_path / "Blue.txt", tmp_path / "sheet.svg"
    game.write_text("C W1 F")
    assert run("score", "--svg", game, FOUR).exit_code == 2
    assert game.read_text("utf-8") == "C W1 F"
    assert [run("score", "--svg", sheet, game).exit_code for _ in range(2)] == [0, 0]
    assert sheet.read_text("utf-8").startswith("<svg")


@pytest.mark.parametrize("domino", ["19", "W1F", "w1-f", "wheat1 forest"])
def test_place_takes_a_number_or_halves(run, domino):
    result = run("place", "-", domino, "--middle-kingdom", "--json", stdin="C W W")
    assert result.json["must_discard"] is False
    assert result.json["placements"][0] == {"cells": [[0, 2], [-1, 2]], "score": 13}


def test_place_says_why_a_domino_must_be_discarded_and_exits_0(run):
    cross = ". . G . . / . . G . . / W W C W W / . . L . . / . . L . ."
    result = run("place", "-", "46", stdin=cross)
    assert result.exit_code == 0
    assert "must be discarded" in result.said
    assert "swamp or mine" in result.said


def test_a_dynasty_matches_names_in_any_case_and_warns_of_absences_and_misplays(run, tmp_path):
    games = (
        "Blue: C M3 W\nPink: C W1 F",
        "PINK: C M2 W\nGreen: C G2 W\nblue: C F F L L",
        "Green: C W1 F",
    )
    files = [tmp_path / f"{number}.txt" for number in range(3)]
    for file, game in zip(files, games, strict=True):
        file.write_text(game)
    result = run("dynasty", *files, "--json")
    assert result.json["players"] == [
        {"name": "Blue", "rank": 1, "total": 3, "scores": [3, 0, 0], "wins": 1},
        {"name": "Pink", "rank": 1, "total": 3, "scores": [1, 2, 0], "wins": 0},
        {"name": "Green", "rank": 1, "total": 3, "scores": [0, 2, 1], "wins": 1},
    ]
    said = run("dynasty", *files).said
    assert result.exit_code == 1
    assert "Green is missing from game 1" in said
    assert "illegal (no-connection)" in said
    assert "Blue, Pink and Green lead the dynasty, but its winner is not settled" in said
    said = run("dynasty", *files, "--misplays", "stand").said
    assert "Blue, Pink and Green share the dynasty" in said


def test_best_counts_crowns_as_printed_and_skips_a_kingdom_that_is_not_from_the_box(run):
    game = "Blue: W1! F C W W\nPink: C F3 W"
    blue, pink = run("best", "-", "--json", "--harmony", stdin=game).json["players"]
    assert (blue["score"], blue["best"], blue["upper_bound"], blue["proven"]) == (1, 3, 3, True)
    assert sorted(blue["dominoes"]) == ["1", "19"]
    assert (pink["best"], pink["proven"]) == (None, False)
    assert "Blue: 1 of a possible 3" in run("best", "-", stdin=game).said


def test_best_uses_the_discards_of_a_record(run):
    def dominoes(file):
        return len(run("best", file, "--player", "pink", "--json").json["players"][0]["dominoes"])

    assert (dominoes(FOUR), dominoes("examples/record.yaml")) == (10, 12)


def test_best_out_of_time_is_never_below_what_was_played(run):
    players = run("best", "examples/mighty-duel.yaml", "--seconds", 0, "--json").json["players"]
    assert all(each["score"] <= each["best"] < each["upper_bound"] for each in players)
    assert "at most" in run("best", "examples/mighty-duel.yaml", "--seconds", 0).said


def test_the_help_teaches_the_notation(run):
    said = run("score", "-h").said
    assert all(word in said for word in ["W wheat", "C castle", "M2", "l1ff1/lcw/lm2s"])
    assert run("--version").stdout.startswith("kdscore ")


def test_best_finds_and_proves_the_best_kingdom_for_twelve_dominoes(run):
    hand = "19,20,27,29,34,35,38,39,41,42,46,47"
    (player,) = run("best", "--dominoes", hand, "--json").json["players"]
    assert (player["name"], player["score"]) == ("Player", None)
    assert (player["best"], player["proven"]) == (58, True)
    assert (
        run("score", "-", "--json", stdin="\n".join(player["grid"])).json["players"][0]["score"]
        == 58
    )
    assert "The best kingdom: 58 points" in run("best", "--dominoes", hand).said


def test_a_score_sheet_replaces_no_other_picture_and_takes_no_other_suffix(run, tmp_path):
    drawing, text = tmp_path / "drawing.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>'
    drawing.write_text(text)
    assert (run("score", FOUR, "--svg", drawing).exit_code, drawing.read_text("utf-8")) == (2, text)
    assert "such as sheet.svg" in run("score", FOUR, "--svg", tmp_path / "sheet.PNG").said
    assert list(tmp_path.iterdir()) == [drawing]


def test_a_grid_can_be_given_in_place_of_a_file_name(run):
    assert "Player scores 7 points" in run("score", "l1ff1/lcw/lm2s").said
    players = run("score", "cw1f", "cm3w", "cww", "--names", "Blue", "--json").json["players"]
    assert [player["name"] for player in players] == ["Blue", "Player 2", "Player 3"]
    assert "'q' is not a square" in run("score", "l1ff1/lcq").said
    assert "Cannot read this file" in run("score", "wwff").said
    assert (
        "No kingdom is left for the name 'Pink'" in run("score", "cww", "--names", "Blue,Pink").said
    )


def test_place_warns_of_a_domino_that_is_on_the_table(run):
    assert "W-M3 (48) is already on the table" in run("place", "cm3w", "48").said
    assert run("place", "cff", "3", "--json").json["warnings"] == []


def test_the_shell_completes_quests():
    words = {
        "_KDSCORE_COMPLETE": "complete_bash",
        "COMP_WORDS": "kdscore score --quest lost",
        "COMP_CWORD": "3",
    }
    done = subprocess.run(KDSCORE, env=os.environ | words, capture_output=True, text=True)
    assert done.stdout.split() == ["lost-corner"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("game.txt --harmony", "kdscore score game.txt --harmony"),
        ("verify game.txt", "kdscore check game.txt"),
        ("scroe game.txt", "'score'"),
    ],
)
def test_a_wrong_command_gets_the_intended_command_as_a_suggestion(run, typed, meant):
    result = run(*typed.split())
    assert (result.exit_code, meant in result.said) == (2, True)


@pytest.mark.parametrize("command", ["score {}", "check {}", "place {} 19", "best {}"])
@pytest.mark.parametrize("name", ["2026-03-06", "2026-03-06.yaml"])
def test_a_saved_game_is_found_by_its_name(run, command, name):
    (file := games_folder() / "2026-03-06.yaml").write_text("players: {Blue: C W1 F}")
    by_name = run(*command.format(name).split())
    assert (by_name.exit_code, by_name.said) == (0, run(*command.format(file).split()).said)


def test_validate_is_the_same_as_check(run):
    file = "examples/invalid/no-connection.txt"
    validated = run("validate", file)
    assert (validated.exit_code, validated.output) == (1, run("check", file).output)


@pytest.mark.parametrize(
    ("argument", "words"),
    [
        ("C W4 W", "'W4' has too many crowns"),
        ("cw4w", "'w4' has too many crowns"),
        ("C X Y", "'X' is not a square"),
        ("W F F", "It has no castle"),
        ("cat", "No such file"),
        ("my game", "No such file"),
        ("C W W.txt", "No such file"),
    ],
)
def test_an_argument_that_is_a_faulty_grid_is_told_from_a_missing_file(run, argument, words):
    result = run("score", argument)
    assert (result.exit_code, words in result.said) == (2, True)
