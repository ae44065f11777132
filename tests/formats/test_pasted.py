"""Files as people paste them are read whole, or refused at their place, and never misread."""

import string
from random import Random

import pytest

import kdscore
from tests import naive
from tests.formats.helpers import GRID, kingdoms
from tests.forms import FORMS, listed, text_of
from tests.helpers import judged, read, refusal
from tests.simulate import play

NAMES = ["Blue", "Green", "Molly", "Lucas", "Black", "Gold", "Player 2", "Grün"]


def framed(grid):
    """The rows of a kingdom in its whole 5×5 frame."""
    rows, columns = naive.span(grid)
    return [[grid.get((rows[0] + r, columns[0] + c), ".") for c in range(5)] for r in range(5)]


def games(count, seed=0):
    random, found = Random(seed), []
    while len(found) < count:
        grids = play(random, random.choice([2, 3])).grids.values()
        if all(list(map(len, naive.span(grid))) == [5, 5] for grid in grids):
            found.append(dict(zip(random.sample(NAMES, 3), map(framed, grids), strict=False)))
    return found


GAMES = games(6)


def as_read(game):
    return {each.name: [row.split() for row in each.kingdom.lines()] for each in game.players}


@pytest.mark.parametrize("form", FORMS)
def test_every_pasted_form_of_a_game_is_read(form):
    for grids in GAMES:
        assert as_read(read(text_of(FORMS[form](grids)).encode())) == grids


@pytest.mark.parametrize("form", FORMS)
def test_every_pasted_form_can_be_piped_into_enter(form, run, tmp_path):
    for number, grids in enumerate(GAMES[:1]):
        file = tmp_path / f"{number}.yaml"
        result = run("enter", file, stdin=text_of(FORMS[form](grids)))
        assert result.stderr == ""
        scores = [(s.name, s.score.total) for s in kdscore.judge(kdscore.load(file)).players]
        assert scores == [(s.name, s.score.total) for s in judged(text_of(listed()(grids))).players]


def check_one_wrong_letter(form, grids, random):
    lines = form(grids)
    players = [(p.name, len(p.kingdom.rows)) for p in read(text_of(lines).encode()).players]
    number = random.choice([n for n, line in enumerate(lines) if isinstance(line, tuple)])
    before, row = lines[number]
    at = random.randrange(len(row))
    lines[number] = before, row[:at] + random.choice(string.ascii_letters) + row[at + 1 :]
    text = text_of(lines)
    try:
        game = read(text.encode())
    except kdscore.InputError as error:
        assert error.line == number + 1, text
    else:
        assert [(p.name, len(p.kingdom.rows)) for p in game.players] == players, text


@pytest.mark.parametrize("form", [*FORMS.values(), listed("")], ids=[*FORMS, "no names"])
def test_one_wrong_letter_is_refused_at_its_line_or_leaves_the_players_and_their_rows(form):
    random = Random(2026)
    for _ in range(10):
        check_one_wrong_letter(form, random.choice(GAMES), random)


FOUR_ROWS = GRID.split("\n", 1)[1]
COMPACT = FOUR_ROWS.replace(" ", "").lower()


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (f"wggqcw\n{COMPACT}", 1, "'q' is not a square"),
        (f"xxxxx\n{COMPACT}", 1, "colon"),
        (f"Blue:\nzzz\n{FOUR_ROWS}", 2, "'z' is not a square"),
        (",Plains,Plains,Plains2,Wheat\n" + FOUR_ROWS.replace(" ", ","), 1, "--legend"),
        ("Blue\nblé lac lac\nblé château lac\nblé blé lac", 2, "--legend"),
        (f"Blue\n{GRID}\nPink\n🏰🌾🌾\n🌲🌲🌊\n🌲⬜⬜", 9, "--legend"),
        ("🏰🌾🌾\n🌲🌲🌊", 1, "--legend"),
        ("Blue: cw1x\nGreen: cf1w", 1, "'x' is not a square"),
        ("Rules: harmnoy\nC W1 F", 1, "Did you mean 'harmony'?"),
        (b"PK\x03\x04" + bytes(300_000), None, "workbook"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refusal_names_the_real_cause(text, line, says):
    error = refusal(text)
    assert (error.line, says in error.message) == (line, True)


def test_the_hint_lists_the_letters_of_the_legend():
    with pytest.raises(kdscore.InputError, match="F wheat, T forest, L lake"):
        kdscore.parse_kingdom("C F Q", legend={"F": "wheat", "T": "forest"})


@pytest.mark.parametrize(
    "line", ["Rules:,harmony,,,", "rules: [Harmony]", "Bonuses: Harmony", '"Rules","harmony"']
)
def test_a_line_of_rules_is_a_setting(line):
    game = read(f"Friday\n{line}\nTiebreak: territory-then-crowns\nBlue\n{GRID}")
    assert game.rules == kdscore.Rules("harmony", tiebreak="territory-then-crowns")
    assert (game.title, game.players[0].name) == ("Friday", "Blue")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Player #1:", "Player #1"),
        ('"Player #1",,,,', "Player #1"),
        ('"Blue\nteam",,,,', "Blue team"),
        ("Pink: # went first", "Pink"),
        ("Pink:\n## checked twice", "Pink"),
        ("# Pink", "Blue"),
        ("Friday\n## Pink", "Pink"),
        ("Pink, [25.12.2026 19:30]", "Pink"),
    ],
)
def test_a_name_is_read_without_its_quotes_comments_and_time_stamp(line, name):
    assert kingdoms(f"{line}\n{GRID}") == [(name, kdscore.parse_kingdom(GRID))]


def test_a_kingdom_in_one_quoted_field_is_read():
    assert [(n, str(k)) for n, k in kingdoms('Blue:\n"C W1 F\nL L F"')] == [
        ("Blue", "C W1 F\nL L F")
    ]


def test_free_text_becomes_the_title_or_is_quoted_in_a_remark():
    result = judged(f"Friday,\nwith Harmony\n\nBlue:\n{GRID}\nSent from my phone")
    assert result.game.title == "Friday with Harmony"
    assert "'Sent from my phone'" in result.remarks[0]
    assert "--harmony" in result.remarks[1]
    assert judged(f"Friday, with Harmony\nBlue:\n{GRID}", "harmony").remarks == ()


def test_a_legend_may_give_the_asterisk_another_meaning():
    assert str(kdscore.parse_kingdom("* W F\nCW*", legend={"*": "empty"})) == ". W F\nC W ."


@pytest.mark.parametrize("command", ["score", "score --json", "check"])
def test_a_report_that_kdscore_printed_is_refused_as_a_report(run, command):
    printed = run(*command.split(), "examples/typing-slip.txt").stdout
    assert "that kdscore printed" in refusal(printed.encode()).message
