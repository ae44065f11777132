from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kdscore
from tests.helpers import read, refusal, rounds

BOMB = "kingdom: C\nnotes: &n0 [x, x, x, x]\n" + "".join(
    f"k{n}: &n{n + 1} [{', '.join([f'*n{n}'] * 9)}]\n" for n in range(15)
)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("C" + "\n" * 256 * 1024, "256 KiB"),
        ("kingdom: " + "[" * 20 + "C" + "]" * 20, "nesting 20"),
        ("kingdom: " + "[" * 5000, "nesting 20"),
        ("C" + " W" * 32, "32×32"),
        ("C" + "\nW" * 32, "32×32"),
        ("C W W" + "," * 100 + "F", "32×32"),
        ("C\n\n" * 17, "16 players"),
        ("n" * 81 + ":\nC", "80 characters"),
        (BOMB, "aliases included"),
    ],
    ids=lambda value: value[:12],
)
def test_input_past_a_limit_is_refused_with_the_name_of_the_limit(text, limit):
    message = refusal(text).message
    assert limit in message
    assert len(message) < 200


def test_input_right_at_the_limits_is_read():
    grid = ("W " * 32 + "\n") * 32
    game = read("".join(f"{number:n>80}:\n{grid}" for number in range(16)))
    assert [len(player.kingdom.squares) for player in game.players] == [32 * 32] * 16


SAMPLES = [
    path.read_bytes()
    for path in sorted((Path(__file__).parents[2] / "examples").rglob("*.*"))
    if path.suffix != ".png"
]
NOISE = st.binary(max_size=3) | st.text("WFC1!.,;:|/#-[]{}&*<>\"'\\ \t\n", max_size=6).map(
    str.encode
)


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(NOISE) + data[at + draw(st.sampled_from([0, 1, 3, 40])) :]
    return data


@rounds(600)
@given(st.binary() | st.lists(NOISE).map(b"".join) | damaged())
def test_any_bytes_give_a_game_or_an_input_error(data):
    try:
        game = read(data)
    except kdscore.InputError as error:
        assert error.file == "Blue.txt"
        assert error.message.isprintable()
    else:
        assert game.players


def write(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.txt").write_text(text)
    return [folder / f"{name}.txt" for name in files]


def test_joined_files_pool_their_rules(tmp_path):
    files = write(tmp_path, Blue="C W W", Pink="rules: harmony\nquests: lost-corner\nkingdom: C")
    game = kdscore.load(*files, rules=kdscore.Rules("mighty-duel"))
    assert [player.name for player in game.players] == ["Blue", "Pink"]
    assert game.rules.variants == ("harmony", "mighty-duel", "age-of-giants")


@pytest.mark.parametrize(
    ("second", "says"),
    [
        ("tiebreak: territory-then-crowns\nkingdom: C", "--tiebreak"),
        ("BLUE:\nC", "already a player"),
        ("draft: []\nplayers: [Green, Pink]", "whole game"),
    ],
)
def test_files_that_cannot_be_joined_are_refused_with_the_reason(tmp_path, second, says):
    files = write(tmp_path, Blue="tiebreak: territory\nkingdom: C", Second=second)
    with pytest.raises(kdscore.InputError, match=says) as caught:
        kdscore.load(*files)
    assert (caught.value.file, caught.value.line) == (str(files[1]), 1)


@pytest.mark.parametrize(
    ("name", "comment"), [("Zoë", "# coding: cp1252"), ("Pink★", ""), ("Pink👑", "")]
)
def test_utf_8_is_never_taken_for_another_encoding(name, comment):
    game = kdscore.loads(f"{comment}\n{name}:\nC W1 F\nBlue:\nC L1\n".encode())
    assert game.players[0].name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["Blue", "Zoë", "José™", "€uro", "½ Pink", "Grün ×"])
def test_a_short_game_is_read_in_every_encoding(name, encoding):
    game = kdscore.loads(f"{name}:\nC W1 F\n".encode(encoding))
    assert game.players[0].name == name


@pytest.mark.parametrize("bullet", ["* ", " * ", "* # later"])
def test_an_empty_bullet_is_refused_alone_and_ignored_before_a_game(bullet):
    with pytest.raises(kdscore.InputError):
        read(bullet)
    game = read(f"{bullet}\n\nBlue:\nC W1 F\n")
    assert [player.kingdom.lines() for player in game.players] == [["C W1 F"]]


@pytest.mark.parametrize("end", ["", "\n", "\r\n\x1a"])
@pytest.mark.parametrize("name", ["Zoë", "Léa"])
def test_a_file_of_one_line_in_windows_1252_is_read(name, end):
    game = kdscore.loads(f"{name}: cw1f{end}".encode("cp1252"))
    assert game.players[0].name == name
