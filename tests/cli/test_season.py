import csv
import io
import os
from datetime import date
from pathlib import Path

import pytest

from kdscore.formats.dates import read_date
from kdscore.messages.terms import ordinal


@pytest.fixture
def save():
    """Write a game into the games folder."""

    def write(name, players, header=""):
        file = Path(os.environ["KDSCORE_HOME"], name)
        file.write_text(f"{header}\nplayers: {players}", "utf-8")
        return file

    return write


@pytest.fixture
def year(save):
    save("a.yaml", "{Blue: 45, Pink: 52, Green: 52}", "date: 2026-01-15\nwinner: Pink, Green")
    save("b.yaml", "{BLUE: C M3 W, Green: 2}", "date: 3 May 2026")
    save("c.yaml", "{Blue: 60, Pink: 10}")


def names(result):
    return [player["name"].title() for player in result.json["players"]]


@pytest.mark.usefixtures("year")
def test_season_ranks_the_players_of_the_games_in_the_games_folder(run):
    result = run("season", "--json")
    assert (result.exit_code, result.json["games"], result.json["warnings"]) == (0, 3, [])
    assert result.json["players"][1] == {
        "name": "Pink",
        "rank": 2,
        "games": 2,
        "wins": 1,
        "share": 0.5,
        "average": 31,
        "best": 52,
        "total": 62,
    }
    assert names(result) == ["Blue", "Pink", "Green"]
    assert "1st Blue 3 2 67% 36.0 60 █▁█" in run("season").said


@pytest.mark.usefixtures("year")
def test_since_leaves_out_earlier_and_undated_games(run):
    result = run("season", "--since", "May 2026", "--by", "average", "--json")
    assert (result.json["games"], names(result)) == (1, ["Blue", "Green"])
    assert "c.yaml is left out, because it has no date" in result.json["warnings"][0]
    assert run("season", "--since", "1/2/2026").exit_code == 2


def test_season_warns_of_each_file_that_it_leaves_out_and_of_similar_names(run, save):
    good, half = save("a.yaml", "{Grün: 3, Pink: 1}"), save("b.yaml", "{Blue: C}", "entering: Blue")
    result = run(
        "season",
        good,
        good,
        half,
        save("c.yaml", "["),
        save("d.yaml", "{Grun: 1, Pink: 2}"),
        "--json",
    )
    assert (result.exit_code, result.json["games"]) == (2, 2)
    reasons = ["given twice", "half entered", "cannot be read", "Grun and Grün"]
    assert all(a in b for a, b in zip(reasons, result.json["warnings"], strict=True))


def test_similar_names_at_one_table_are_two_people(run, save):
    save("a.yaml", "{Grey: 3, Greg: 4, Player 1: 2}")
    save("b.yaml", "{Gray: 3, Player 2: 2}")
    assert [each[:13] for each in run("season", "--json").json["warnings"]] == ["Gray and Grey"]


def test_a_name_is_never_a_formula_in_the_csv_of_a_season(run, save):
    save("a.yaml", """{"=1+1": 3, 'Blue, "B"': 1}""")
    rows = list(csv.reader(io.StringIO(run("season", "--csv").stdout)))
    assert [row[0] for row in rows] == ["name", "'=1+1", 'Blue, "B"']


def test_an_empty_season_says_that_there_are_no_games(run):
    assert "no games to count" in run("season").said


@pytest.mark.parametrize(
    "text",
    ["2026-12-04", "2026/12/4", "4.12.2026", "Dec 4th, 2026", "Friday 4 December 2026 19:30"],
)
def test_a_date_is_read_in_any_usual_spelling(text):
    assert read_date(text) == date(2026, 12, 4)


@pytest.mark.parametrize("text", ["04/12/2026", "December 2026", "4 December", "Friday", "9" * 30])
def test_text_that_names_no_single_day_is_not_read_as_a_date(text):
    assert read_date(text) is None


def test_a_dynasty_gives_one_warning_for_all_the_absences_of_a_player(run, save):
    files = [save("a.yaml", "{Blue: 3, Pink: 2}"), *(save(f"{n}.yaml", "{Blue: 1}") for n in "bc")]
    warnings = run("dynasty", *files, "--json").json["warnings"]
    assert warnings == ["Pink is missing from games 2 and 3, and scores nothing there."]
    assert list(map(ordinal, [2, 11, 21, 113])) == ["2nd", "11th", "21st", "113th"]


def test_a_tie_with_a_score_by_hand_is_shared(run):
    game = run("score", "-", "--harmony", "--json", stdin="players: {Blue: 2, Pink: C W1 W}").json
    assert (game["winners"], game["decided_by"]) == (["Blue", "Pink"], "shared")
    assert [game["players"][0][key] for key in ("grid", "build", "crowns", "legal")] == [
        None
    ] * 3 + [True]
    assert run("score", "-", "--json", stdin="Blue: 45\nPink: 52").json["winners"] == ["Pink"]


def test_the_games_of_one_day_keep_their_order(run, save):
    for name, points in ("day.yaml", 1), ("day-2.yaml", 2), ("day-10.yaml", 9):
        save(name, f"{{Blue: {points}, Pink: 5}}")
    assert "1st Pink 3 2 67% 5.0 5 ██▁" in run("season").said


@pytest.mark.parametrize(
    ("second", "games", "warning"),
    [
        ("Date: 6 March 2026\npink: cff\nBlue: cww", 1, "the same game as"),
        ("Date: 2026-03-07\nBlue: cww\nPink: cff", 2, None),
        ("Blue: cww", 1, "only one player"),
        ("Blue: cww\nPink: cff\n\nTotal: 145", 2, "Total: 145"),
        ("Date: 26-12-04\nBlue: 4\nPink: 3", 2, "year is unclear"),
    ],
)
def test_season_warns_of_each_unusable_game_or_line(run, tmp_path, second, games, warning):
    (tmp_path / "a.txt").write_text("Date: 2026-03-06\nBlue: cww\nPink: cff")
    (tmp_path / "b.txt").write_text(second)
    season = run("season", tmp_path, "--json").json
    assert season["games"] == games
    assert [warning in each for each in season["warnings"]] == [True] * bool(warning)


@pytest.mark.usefixtures("year")
@pytest.mark.parametrize("columns", ["80", "30"])
def test_the_order_by_total_shows_the_total(run, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    assert "1st Blue 108" in run("season", "--by", "total").said
    assert "Total" not in run("season").said


def test_a_dynasty_refuses_a_file_that_is_given_twice_or_half_entered(run, save):
    one, half = save("a.yaml", "{Blue: 3, Pink: 2}"), save("b.yaml", "{Blue: C}", "entering: ''")
    for second, words in (f"{one.parent}/./a.yaml", "given twice"), (half, "not entered to its"):
        result = run("dynasty", one, second)
        assert (result.exit_code, result.stdout, words in result.said) == (2, "", True)


@pytest.mark.parametrize(
    ("lead", "winners", "possible"),
    [(4, ["Pink"], ["Pink"]), (3, [], ["Blue", "Pink"]), (0, [], ["Blue", "Pink"])],
)
def test_a_dynasty_names_no_winner_that_a_misplay_could_change(run, save, lead, winners, possible):
    """Blue has 3 with the mine that touches nothing, and 0 without. A photo has no slips."""
    misplay = save("a.yaml", "{Blue: {kingdom: C F F M3 W, photo: true}, Pink: 0}")
    files = misplay, save("b.yaml", f"{{Blue: 10, Pink: {10 + lead}}}")
    match = run("dynasty", *files, "--json").json
    assert (match["winners"], match["possible_winners"]) == (winners, possible)
    assert match["winner_is_open"] == (not winners)
    assert ("wins the dynasty" in run("dynasty", *files).said) == bool(winners)


def test_a_tie_by_hand_counts_as_nobodys_win_and_the_dynasty_still_has_a_winner(run, save):
    files = save("a.yaml", "{Blue: 5, Pink: 5}"), save("b.yaml", "{Blue: 5, Pink: 6}")
    match = run("dynasty", *files, "--json").json
    assert (match["winners"], [each["wins"] for each in match["players"]]) == (["Pink"], [0, 1])


def test_a_season_leaves_out_a_game_until_its_winner_is_settled(run, save):
    file = save("a.yaml", "{Blue: 5, Pink: 5}")
    season = run("season", "--json", "--list").json
    assert (season["games"], season["list"][0]["winners"]) == (0, [])
    assert season["warnings"] == [
        f"{file} is left out until its winner is settled. To see how: kdscore score {file}"
    ]
    save("a.yaml", "{Blue: 5, Pink: 5}", "winner: Pink")
    assert run("season", "--json").json["games"] == 1


def test_a_game_with_an_open_winner_is_not_imported_again_from_a_log(run, save, tmp_path):
    save("a.yaml", "{Blue: 5, Pink: 5}", "date: 2026-03-06")
    (log := tmp_path / "log.csv").write_text("Date,Blue,Pink\n2026-03-06,5,5\n")
    assert "No game was added" in run("import", log).said


def test_a_log_that_names_the_winner_of_an_open_game_is_shown_beside_it(run, save, tmp_path):
    save("a.yaml", "{Blue: 5, Pink: 5}", "date: 2026-03-06")
    (log := tmp_path / "log.csv").write_text("Date,Blue,Pink,Winner\n2026-03-06,5,5,Pink")
    said = run("import", log).said
    assert ("(Kingdomino; ?)" in said, "(Kingdomino; Pink)" in said) == (True, True)
