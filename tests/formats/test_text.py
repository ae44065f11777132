"""Every way of saving or typing a grid gives the same game, or an error with its place."""

import re
from pathlib import Path

import pytest

import kdscore
from tests.formats.helpers import GRID, kingdoms
from tests.helpers import read, refusal

WORDS = {"W": "Field", "F": "woods", "L": "sea", "G": "meadow", "S": "marsh", "M": "gold"}
SQUARE = r"\b([WFLGSM])([0-3]?)(!*)(?=\s)"


def rows(change):
    """Rewrite each row of squares, leaving names and comments alone."""
    row = re.compile(r"(?m)^[WFLGSMC.0-3! ]+$")
    return lambda text: row.sub(lambda match: change(match[0].split()), text)


def fields(separator, form="{}", line="{}"):
    def change(squares):
        return line.format(separator.join(form.format(each.strip(".")) for each in squares))

    return rows(change)


def spelt(form):
    return lambda text: re.sub(SQUARE, lambda m: form(m[1], m[2] or "0") + m[3], text)


BYTES = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: f"# déjà vu\n{text}".encode("cp1252"),
    "no final newline": lambda text: text.rstrip().encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "code fence": lambda text: f"```text\n{text}```\n".encode(),
    "indented": lambda text: re.sub("(?m)^", "   ", text).encode(),
}
ROWS = {
    "commas": fields(","),
    "semicolons": lambda text: "sep=;\n" + fields(";")(text),
    "tabs": fields("\t"),
    "quotes": fields(",", '"{}"'),
    "quotes on every field": lambda text: re.sub(
        "(?m)^(.*:)$", r'"\1","",""', fields(",", '"{}"')(text)
    ),
    "first row beside the name": lambda text: text.replace(":\n", ": "),
    "trailing separators": fields(",", line="{},,"),
    "rows of separators": lambda text: f",,,\n{fields(',')(text)},,,\n",
    "bars": fields("|", " {:2} ", "|{}|"),
    "borders": fields("|", " {:2} ", "+----+----+\n|{}|"),
    "markdown": fields("|", " {} ", "|{}|\n|---|:-:|"),
    "outer bars": rows(lambda squares: f"| {' '.join(squares)} |"),
    "blank lines": rows(lambda squares: " ".join(squares) + "\n"),
    "comments": rows(lambda squares: " ".join(squares) + " # checked"),
    "compact": rows(lambda squares: "".join(squares).lower()),
    "king and dash": rows(lambda squares: " ".join(squares).replace("C", "K").replace(".", "-")),
    "castle and line": rows(lambda s: " ".join(s).replace("C", "castle").replace(".", "_")),
    "zero crowns": lambda text: spelt(str.__add__)(text).replace(" C ", " C0 "),
    "crowns first": spelt(lambda letter, crowns: crowns + letter),
    "words": spelt(lambda letter, crowns: WORDS[letter] + crowns),
    "words with _": spelt(lambda letter, crowns: f"{WORDS[letter]}_{crowns}"),
    "words with :": spelt(lambda letter, crowns: f"{WORDS[letter]}:{crowns}"),
    "words in fields": lambda text: re.sub(
        r"\b([WFLGSM])([0-3])\b", lambda m: f"{WORDS[m[1]]} {m[2]}", fields(", ")(text)
    ),
}
NO_PLAIN_GRIDS = "record", "queendomino", "court", "origins"
EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.*"))


@pytest.mark.parametrize("change", BYTES)
def test_the_examples_read_the_same_however_they_are_saved(change):
    for text in (
        path.read_text("utf-8") for path in EXAMPLES if path.suffix not in (".in", ".png")
    ):
        assert kingdoms(BYTES[change](text)) == kingdoms(text)


@pytest.mark.parametrize("change", ROWS)
def test_the_examples_read_the_same_however_they_are_typed(change):
    for path in (
        path
        for path in EXAMPLES
        if path.suffix not in (".in", ".png") and path.stem not in NO_PLAIN_GRIDS
    ):
        players = read(path.read_text("utf-8")).players
        text = "".join(f"{player.name}:\n{player.kingdom}\n\n" for player in players)
        assert ROWS[change](text) != text
        assert kingdoms(ROWS[change](text).encode()) == kingdoms(text)


@pytest.mark.parametrize(
    "name", ["Will", "Mom", "Meg", "Green", "Grün", "青", "P1", "Player 2", "2026-12-24", "[bob]"]
)
def test_a_name_needs_no_colon(name):
    assert kingdoms(f"{name}\n{GRID}") == [(name, kdscore.parse_kingdom(GRID))]


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("W1 W F Q L", 8),
        ("wf1q..", 4),
        ("W Q X Y Z", 3),
        ("Field,Forest 1,Montain 2,,", 16),
        ("Weat Forrest Lak Mine Swamp", 1),
        ("W F4 L L L", 3),
        ("W F! L L L", 3),
        ("W C1 L L L", 3),
        ("W 1 F L L L", 3),
        ("W F L L", 1),
        ("W,F,L,L", 1),
    ],
)
@pytest.mark.parametrize("row", [1, 3, 6])
def test_a_row_with_a_typo_is_refused_and_never_read_as_a_name(line, column, row):
    lines = GRID.splitlines()
    lines.insert(row - 1, line)
    error = refusal("\n".join(lines))
    assert (error.file, error.line, error.column) == ("Blue.txt", row, column)


@pytest.mark.parametrize("name", ["Black", "Gold", "Molly", "Lucas", "sally", "BLACK", "Ms"])
@pytest.mark.parametrize("grid", [GRID, GRID.replace(" ", "").lower()], ids=["spaced", "compact"])
def test_a_word_above_a_complete_kingdom_is_its_name(name, grid):
    assert kingdoms(f"{name}\n{grid}") == [(name, kdscore.parse_kingdom(GRID))]


def test_a_word_that_is_spelt_like_the_rows_needs_a_colon():
    compact = GRID.replace(" ", "").lower()
    assert "colon" in refusal(f"wills\n{compact}").message
    assert "colon" in refusal("M,,,,\n" + fields(",")(GRID)).message
    assert kingdoms(f"wills:\n{compact}")[0][0] == "wills"


def test_a_short_mistyped_row_does_not_split_a_kingdom():
    assert refusal(GRID.replace("F L L L1 L", "flql")).line == 3


@pytest.mark.parametrize("line", ["wfqm", "wffqml", "WFFQML"])
def test_a_mistyped_first_row_of_the_wrong_length_is_not_a_name(line):
    four_rows = GRID.split("\n", 1)[1]
    assert refusal(f"{line}\n{four_rows}").line == 1
    assert refusal(f"Blue\n{line}\n{four_rows}").line == 2
    assert kingdoms(f"Will\n{four_rows}")[0][0] == "Will"


@pytest.mark.parametrize(
    "text",
    [
        "    1  2  3\n 1  C  W1 F\n 2  .  . [L]",
        ",A,B,C\n1,C,W1,F\n2,,,L",
        "|   | 1 | 2 | 3 |\n|---|---|---|---|\n| 1 | C | W1 | F |\n| 2 |   |   | L |",
        "0,1,2\nC,W1,F\n,,L",
        "Column1;Column2;Column3\nC;W1;F\n;;L",
    ],
)
def test_headings_and_row_numbers_are_not_squares(text):
    assert kingdoms(text.encode()) == [("Blue", kdscore.parse_kingdom("C W1 F / . . L"))]


def test_crowns_at_the_start_of_a_row_are_not_row_numbers():
    assert str(kdscore.parse_kingdom("1 Wheat,C\n2 Mine,F")) == "W1 C\nM2 F"
    assert str(kdscore.parse_kingdom("1W C\n2M F")) == "W1 C\nM2 F"
    assert refusal("1 W C\nM F").line == refusal("1WC\n2MF").line == 1


def test_a_missing_field_before_trailing_separators_is_refused():
    assert refusal("C,W,W,\nF,F,\nL,L,L,").line == 2


def test_crowns_before_a_letter_never_go_to_the_square_before():
    assert str(kdscore.parse_kingdom("C W 1F")) == "C W F1"


def test_dashes_are_holes_among_compact_rows_and_else_a_border():
    assert kdscore.parse_kingdom("---\n-c-").castle == (2, 2)
    assert kdscore.parse_kingdom("---\n- C -").castle == (1, 2)


def test_names_and_titles_are_told_apart_and_unnamed_kingdoms_get_names():
    def names(text):
        return [name for name, _ in kingdoms(text)]

    assert names(GRID) == names("Friday\nBlue\nC") == names("Blue: c/w/w") == ["Blue"]
    assert (
        names(f"{GRID}\n{GRID}")
        == names(f"```\n{GRID}```\n```\n{GRID}")
        == ["Player 1", "Player 2"]
    )
    assert names("C W W\n\nF F F") == ["Blue"]
    assert read("Friday\n\nPink:\nC").title == "Friday"
    assert refusal("Friday:\nPink:\nC").line == 1
    assert refusal("Pink:\nC\nPINK:\nC").line == 3


def test_a_legend_gives_letters_and_words_other_meanings():
    legend = {"F": "wheat", "T": "forest", "Forêt": "woods"}
    assert str(kdscore.parse_kingdom("C F1 t FORÊT2 W", legend=legend)) == "C W1 F F2 W"
    with pytest.raises(kdscore.InputError, match="Did you mean 'wheat'"):
        kdscore.parse_kingdom("C", legend={"B": "weat"})


@pytest.mark.parametrize(
    ("legend", "says"),
    [
        ({"W1": "lake"}, "cannot use 'W1'"),
        ({"": "lake"}, "cannot use ''"),
        ({"b": "lake", "B": "wheat"}, "two meanings"),
        ({chr(0x4E00 + n): "lake" for n in range(201)}, "200 entries"),
    ],
)
def test_a_legend_that_cannot_be_used_is_refused_with_the_reason(legend, says):
    with pytest.raises(kdscore.InputError, match=says):
        kdscore.parse_kingdom("C", legend=legend)


@pytest.mark.parametrize("name", ["Queen", "Towers", "Date", "Rules", "Winner"])
@pytest.mark.parametrize("separator", ["", " ", ",", ";", "\t", "|"])
def test_a_keyword_before_a_kingdom_on_one_line_is_a_name(name, separator):
    kingdom = "F F L/W C L".replace(" ", separator)
    players = read(f"Blue: {kingdom}\n{name}: {kingdom}").players
    assert [(p.name, p.kingdom.lines()) for p in players[1:]] == [(name, ["F F L", "W C L"])]


def test_of_two_rows_that_disagree_in_length_both_are_shown():
    message = refusal("CC W1 F0\nL0 L0 F0").message
    assert "'L0 | L0 | F0'" in message
    assert "'C | C | W1 | F0'" in message


def test_a_row_that_disagrees_with_most_is_shown_alone():
    message = refusal("CC W1 F0\nL0 L0 F0\nL0 L0 F0").message
    assert ("where others have 3" in message, "L0" in message) == (True, False)


def seats(game):
    return [(each.name, each.points_by_hand) for each in game.players]


@pytest.mark.parametrize(
    "line",
    [
        "Green: 45",
        "Green:30+15",
        "- Green: 45",
        "**Green:** 45",
        "[19:30] Green: 45",
        "Green: 45,,",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("place", range(3))
def test_a_score_beside_grids_is_a_player_wherever_it_stands(line, gap, place):
    parts = ["Blue:\nC M3 W", "Pink: cw1f"]
    meant = [("Blue", None), ("Pink", None)]
    parts.insert(place, line)
    meant.insert(place, ("Green", 45))
    game = read(gap.join(parts))
    assert (seats(game), game.unread, game.title) == (meant, (), "")


@pytest.mark.parametrize(
    "name", ["Total", "score", "Sum", "Points", "Game", "Round", "TABLE", "blue", "Pink"]
)
def test_a_players_own_count_or_a_heading_with_a_number_is_no_player(name):
    game = read(f"Blue:\nC M3 W\n{name}: 4\n\nPink:\nC W1 F")
    assert (seats(game), game.unread) == ([("Blue", None), ("Pink", None)], (f"{name}: 4",))


def test_a_score_beside_grids_takes_the_head_start_below_it():
    game = read("Blue: cm3w\nGreen: 45\nhead start 10")
    assert [each.head_start for each in game.players] == [0, 10]


def test_a_score_between_two_grids_without_names_keeps_them_apart():
    game = read("C M3 W\n\nGreen: 45\n\nC W1 F")
    assert seats(game) == [("Player 1", None), ("Green", 45), ("Player 2", None)]


def test_an_unfinished_sum_beside_grids_is_refused_at_its_line():
    assert refusal("Blue: cm3w\nGreen: 30+").line == 2
