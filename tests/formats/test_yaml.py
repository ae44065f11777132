import json

import pytest
import yaml

import kdscore
from kdscore.formats.yaml import tree as yaml_tree
from tests.formats.helpers import GRID
from tests.helpers import contents_of, read, refusal

ROWS = GRID.splitlines()


@pytest.fixture(autouse=True, params=["as installed", "without libyaml"])
def either_parser(request, monkeypatch):
    if request.param == "without libyaml":
        monkeypatch.setattr(yaml_tree, "_LOADER", yaml.BaseLoader)


def below(form):
    return "".join(f"\n    {form(row)}" for row in ROWS)


@pytest.mark.parametrize(
    "grid",
    [
        "|" + below(str),
        "|- # checked" + below("{} # again".format),
        ">" + below(str),
        below(str),
        below("- {}".format),
        below(lambda row: f"- [{row.replace(' ', ', ').replace('.', '~')}]"),
        " / ".join(ROWS),
        " ".join(ROWS),
        '"' + "\\n".join(ROWS) + '"',
        f"[{', '.join(ROWS)}]",
        f"[{', '.join(GRID.split())}]",
        f"{{Kingdom: {'/'.join(ROWS)}}}",
    ],
)
def test_every_ordinary_way_to_write_a_grid_is_read(grid):
    assert read(f"players:\n  Blue: {grid}").players[0].kingdom == kdscore.parse_kingdom(GRID)


def test_every_ordinary_way_to_list_players_is_read():
    game = read("""
        players:
          - &blue {name: Blue, kingdom: &grid C W W}
          - Green: *grid
          - {<<: *blue, name: Pink}
          - kingdom: C W W
    """)
    assert [player.name for player in game.players] == ["Blue", "Green", "Pink", "Player 4"]
    assert {str(player.kingdom) for player in game.players} == {"C W W"}


def test_names_stay_as_typed():
    game = read("players: {No: C, 010: C, '[bob]': C, null: C, Grün: C}")
    assert [player.name for player in game.players] == ["No", "010", "[bob]", "null", "Grün"]


@pytest.mark.parametrize(
    "rules",
    [
        "[Middle Kingdom, HARMONY]",
        "harmony, middle_kingdom",
        "{harmony: yes, middle-kingdom: on, mighty-duel: no}",
    ],
)
def test_keys_and_rules_are_read_in_any_case_and_spacing(rules):
    game = read(f"Rules: {rules}\nTie_Break: Territory then crowns\nKINGDOM: C")
    assert game.rules == kdscore.Rules(
        ["middle-kingdom", "harmony"], tiebreak="territory-then-crowns"
    )


@pytest.mark.parametrize(
    ("text", "line", "column", "says"),
    [
        ("title: 🎲\nkingdom: |\n  C W\n  L Q", 4, 5, "'Q' is not a square"),
        ("kingdom: &g 'C W / L Q'", 1, 22, "'Q' is not a square"),
        ("kingdom:\n- [C, W1, Q]", 2, 11, "'Q' is not a square"),
        ("kingdom:\n  C W1 F\n  . F F", 2, 3, "Put a |"),
        ("kingdom:\n  " + "\n  ".join(["W F1 M2 .", ". " + ROWS[1], *ROWS[2:]]), 2, 3, "4 squares"),
        ("kingdom:\n- - W F\n- C W F", 2, 5, "starts with a dash"),
        ("players:\n  Blue: C\n  blue: C", 3, 3, "already a player"),
        ("kingdom: C\nrules: []\nRules: []", 3, 1, "already on line 2"),
        ("kingdom: C\nrule: [harmony]", 2, 1, "Did you mean 'rules'?"),
        ("playrs:\n  Blue: |\n    C", 1, 1, "Did you mean 'players'?"),
        ("players: {Pink: C}\nBlue: |\n  C W W", 2, 1, "indent it below 'players:'"),
        ("Blue: |\n  C W W\nround: 3", 3, 1, "Unknown key 'round'"),
        ("Blue: |\n  C W W\nplace: kitchen", 3, 1, "Unknown key 'place'"),
        ("Blue: |\n  C W W\ntiebrak: territory", 3, 1, "Did you mean 'tiebreak'?"),
        ("Blue: |\n  C W Q", 2, 7, "'Q' is not a square"),
        ("Kingdon: |\n  C W W", 1, 1, "Did you mean 'kingdom'?"),
        ("players:\n  Blue:\n    map: C W W", 3, 5, "the nearest key is '"),
        ("players:\n  Blue:\n    grid: C W W\n    board: C", 4, 5, "already on line 3"),
        ("kingdom: |\n  L F F\n  L CC W\n  L M S", 3, 3, "'L CC W' is cut into 'L | C | C | W'"),
        ("rules: [harmoney]\nkingdom: C", 1, 9, "Did you mean 'harmony'?"),
        ("quests: bleek-king\nkingdom: C", 1, 9, "Did you mean 'bleak-king'?"),
        ("players:\n  Pink:\n  Blue: C", 2, 3, "has no grid"),
        ("players:\n\tBlue: C", 2, 1, "tab"),
        ('players:\n  "\\e[31m": C', 2, 3, "control character"),
        ("kingdom: C\n---\nkingdom: C", 3, 1, "one game"),
        ("kingdom: !!python/object:os.system C", 1, 10, "tag"),
        ("kingdom: &loop [*loop]", 1, 17, "no anchor"),
        ("players: {Blue: C}\nkingdom: C", 2, 1, "cannot stand beside"),
    ],
)
def test_an_error_has_its_line_its_column_and_advice(text, line, column, says):
    error = refusal(text)
    assert (error.line, error.column) == (line, column)
    assert says in error.message


@pytest.mark.parametrize("options", [{}, {"indent": "\t"}, {"separators": (",", ":")}])
def test_json_is_read_as_python_writes_it(options):
    (player,) = read(json.dumps({"players": {"Blue 👑": ROWS}}, **options).encode()).players
    assert (player.name, player.kingdom) == ("Blue 👑", kdscore.parse_kingdom(GRID))
    for rows in ROWS, [row.split() for row in ROWS]:
        assert read(json.dumps(rows, **options).encode()).players[0].kingdom == player.kingdom


def test_a_bad_escape_is_an_input_error():
    assert "not valid YAML" in refusal('title: "\\UFFFFFFFF"\nkingdom: C').message


@pytest.mark.parametrize(
    "text",
    [
        "Kate: |\n  C W1 F\nPink: |\n  C L L",
        "date: 2026-03-06\nKate: |\n  C W1 F\nPink: C L L\nrules: [harmony]",
        "Kate:\n  grid:\n  - C W1 F\nPink:\n  board:\n  - [C, L, L]",
        "players:\n- name: Kate\n  grid: C W1 F\n- name: Pink\n  Board: C L L",
    ],
)
def test_yaml_layouts_that_a_newcomer_might_guess_are_read(tmp_path, text):
    (file := tmp_path / "game.yaml").write_text(text)
    players = [(each.name, str(each.kingdom)) for each in kdscore.load(file).players]
    assert players == [("Kate", "C W1 F"), ("Pink", "C L L")]


@pytest.mark.parametrize("text", ["Board:\nC W1 F", "players:\n- Board: C W1 F"])
def test_a_player_may_still_be_called_board(text):
    assert read(text).players[0].name == "Board"


@pytest.mark.parametrize(
    "text", ["players: {Blue: {kingdom: C W W, color: red}}", "kingdom: C W W\nColor: red"]
)
def test_color_is_read_as_colour(text):
    assert contents_of(text).players[0].preferences.colour == "red"


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("Kingdomino", ()),
        ("queendomino", ("queendomino",)),
        ("Kingdomino Origins", ("origins",)),
        ("'Kingdomino: Age of Giants'", ("age-of-giants",)),
    ],
)
def test_the_key_game_switches_on_the_rule_of_that_game(name, rules):
    assert read(f"game: {name}\nplayers: {{Blue: C G G}}").rules.variants == rules


def test_an_unknown_game_is_refused_at_its_place():
    error = refusal("players: {Blue: C G G}\ngame: Kingdomino Duel")
    assert (error.line, "Unknown game 'Kingdomino Duel'" in error.message) == (2, True)


def test_a_player_at_the_top_may_still_be_called_game():
    game = read("Game: |\n  C W W\nBlue: |\n  C F F")
    assert [each.name for each in game.players] == ["Game", "Blue"]


def test_a_square_may_be_a_mapping():
    game = read("""
        kingdom:
          - [{terrain: castle, crowns: 0}, {terrain: wheat, crowns: 1}, {terrain: Forest}]
          - - terrain: empty
            - {terrain: ~, crowns: 0}
            - M2
    """)
    assert game.players[0].kingdom.lines() == ["C W1 F", ". . M2"]


@pytest.mark.parametrize(
    ("square", "words"),
    [
        ("{terrain: wheat, crowns: 4}", "too many crowns"),
        ("{terrain: wheat, crowns: many}", "is no number"),
        ("{terrain: wheat, crown: 1}", "Did you mean 'crowns'?"),
        ("{terrain: wheet}", "Did you mean 'wheat'?"),
        ("{terrain: castle, crowns: 1}", "only terrain carries crowns"),
        ("{terrain: W1, crowns: 2}", "only the terrain's name"),
        ("{crowns: 1}", "has no terrain"),
    ],
)
def test_a_faulty_square_in_a_mapping_is_refused_at_its_line(square, words):
    error = refusal(f"kingdom:\n  - [C, W]\n  - [W, {square}]")
    assert (error.line, words in error.message) == (3, True)
