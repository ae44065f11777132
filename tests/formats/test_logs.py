"""Logs of many games. In each, Blue wins 44 to 43, and Pink wins a tie at 41."""

import json

import pytest

PLAYS = ("2026-03-06", "44", "43", "Blue"), ("2026-03-13", "41", "40+1", "Pink")
SHEET = "Our games;;\ndate;Blue;Pink;Green;Winner\n06/03/2026;44;43;;Blue\n13/03/2026;41;41;;pink\n"
EXPORT = json.dumps(
    {
        "games": [{"id": 1, "name": "Kingdomino"}, {"id": 2, "name": "Kingdomino Duel"}],
        "players": [{"id": name, "name": name} for name in ("Blue", "Pink")],
        "plays": [
            {
                "playDate": f"{day} 20:10:00",
                "gameRefId": game,
                "playerScores": [
                    {"playerRefId": name, "score": points, "winner": name == winner}
                    for name, points in (("Blue", blue), ("Pink", pink))
                ],
            }
            for day, blue, pink, winner in PLAYS
            for game in (1, 2)
        ],
    }
)
XML = "<plays>{}</plays>".format(
    "".join(
        f'<play date="{day}"><item name="Kingdomino"/><players><player name="Blue" score="{blue}"/>'
        f'<player name="Pink" score="{pink}" win="{winner == "Pink":d}"/></players></play>'
        for day, blue, pink, winner in PLAYS
    )
)


@pytest.fixture
def season(run, tmp_path):
    def of(text, *options):
        (tmp_path / "log.txt").write_text(text)
        return run("season", tmp_path, "--json", *options).json

    return of


@pytest.mark.parametrize("log", [SHEET, EXPORT, XML], ids=["sheet", "BG Stats", "XML"])
def test_each_kind_of_log_is_read_by_season_and_score_points_to_season(season, run, log):
    found = season(log, "--list")
    assert (found["warnings"], [(p["wins"], p["total"]) for p in found["players"]]) == (
        [],
        [(1, 85), (1, 84)],
    )
    assert [(each["date"], each["winners"]) for each in found["list"]] == [
        ("2026-03-13", ["Pink"]),
        ("2026-03-06", ["Blue"]),
    ]
    assert "kdscore season" in run("score", "-", stdin=log).said


@pytest.mark.parametrize(
    ("log", "games", "warning"),
    [
        (SHEET + "Total;85;84\n", 2, "log.txt:5 sums up other rows"),
        (SHEET.replace("43", "45.0").replace("44", "44.0").replace("41", "41.0"), 2, "otherwise"),
        (SHEET.replace("06/03/2026", "46087"), 2, "'46087'"),
        (SHEET.replace("43", "4x"), 1, "'4x' is no number"),
        (SHEET.replace("43", "45"), 2, "the points say otherwise"),
        (SHEET.replace("Winner", "Where"), 2, "--players"),
        (SHEET.replace("44;43", '"44;43'), 2, "a quote in line 3"),
        ("Player,Game 1,Game 2\nBlue,44,41\nPink,43,41", 0, "no Date column"),
        (EXPORT.replace('"43"', "null"), 1, "lacks a score"),
        (EXPORT.replace("gameRefId", "game"), 0, "A BG Stats export has"),
        (XML.replace('-06"', '-06" incomplete="1"'), 1, "incomplete"),
        ('<!DOCTYPE a [<!ENTITY b "Blue">]>' + XML.replace("Blue", "&b;"), 0, "entities"),
        (XML[:-20], 0, "plays/play"),
        ("Unauthorized. See https://boardgamegeek.com/using_the_xml_api", 0, "needs a token"),
        (XML + "<?xml version='1.0'?><error>Unauthorized</error>", 0, "needs a token"),
    ],
    ids=range(15),
)
def test_each_fault_in_a_log_gets_one_warning(season, log, games, warning):
    found = season(log)
    assert (found["games"], [warning in each for each in found["warnings"]]) == (games, [True])


def test_a_log_may_be_larger_than_a_game_but_not_past_its_limit(season, monkeypatch):
    assert season(SHEET + ";;\n" * 100_000)["games"] == 2
    monkeypatch.setattr("kdscore.formats.limits.LOG_BYTES", 10)
    assert "past the limit" in season(SHEET)["warnings"][0]


def test_a_saved_and_logged_game_counts_once_and_mixed_games_get_a_warning(season, tmp_path):
    (tmp_path / "a.yaml").write_text("date: 2026-03-06\nplayers: {Blue: 44, Pink: 43}")
    (tmp_path / "b.yaml").write_text("rules: royal-wedding\nplayers: {Blue: 4, Pink: 3}")
    copy, mix = season(SHEET)["warnings"]
    assert ("same game" in copy, "--game" in mix) == (True, True)
    assert season(SHEET, "--game", "queendomino")["games"] == 1


def totals(found):
    return {player["name"]: player["total"] for player in found["players"]}


@pytest.mark.parametrize("heading", ["Minutes", "Dauer (min)", "Durée", "Total", "Margin"])
def test_a_column_of_other_figures_is_no_player(season, heading):
    found = season(f"Date,Max,Tim,{heading}\n2026-03-06,44,43,90\n")
    (warning,) = found["warnings"]
    assert totals(found) == {"Max": 44, "Tim": 43}
    assert (heading in warning, "--players" in warning) == (True, True)


def test_the_players_option_says_which_columns_are_people(season):
    found = season("Date,Blue,Year,Cat\n2026-03-06,44,43,1\n", "--players", "Blue,Year")
    assert totals(found) == {"Blue": 44, "Year": 43}


def test_a_head_start_column_is_added_and_later_headings_apply_from_there(season):
    sheet = "Date,Blue,Pink,Pink bonus\n2026-03-06,44,43,5\nDatum,Green,Blue\n2026-03-07,9,1\n"
    assert totals(season(sheet)) == {"Blue": 45, "Pink": 48, "Green": 9}


@pytest.mark.parametrize("label", ["Total 2026", "March 2026"])
def test_a_row_that_sums_up_is_no_game(season, label):
    assert season(f"{SHEET}{label};85;84\n")["games"] == 2


@pytest.mark.parametrize(
    ("name", "games"),
    [("Kingdomino (English second edition)", 2), ("King Domino XXL", 2), ("Kingdomino: Duel", 0)],
)
def test_a_game_is_known_by_its_name_whatever_follows(season, name, games):
    assert season(XML.replace("Kingdomino", name))["games"] == games


def test_a_play_under_an_expansion_too_counts_once_and_guests_are_numbered(season):
    plays = XML.replace("Blue", "Anonymous player").replace("Pink", "Anonymous player")
    giants = plays.replace("Kingdomino", "Kingdomino: Age of Giants")
    found = season(plays.replace("</plays>", giants.removeprefix("<plays>")))
    assert totals(found) == {"Anonymous player 1": 85, "Anonymous player 2": 84}
