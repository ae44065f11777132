"""A head start, and scores by hand that are sums of products."""

import pytest

import kdscore
from tests.helpers import judged, refusal


@pytest.mark.parametrize(
    "text",
    [
        "Pink:\nC W1 F\nhead start 10",
        "Pink: cw1f\nHandicap: +10 points\n\nBlue: cww",
        "Pink,,\nC,W1,F\nhead-start,10,",
        "Rules: queendomino\nPink:\nC W1 F\nheadstart 10, coins 2\nBlue:\nC W W",
        "Pink: 1\nhead start 10\nBlue: 3",
        "players: {Pink: {kingdom: C W1 F, Head Start: 10}}",
        "kingdom: C W1 F\nhead-start: 10",
    ],
)
def test_a_head_start_is_added_however_it_is_written(text):
    score = judged(text).players[0].score
    assert (score.total, score.bonuses["head-start"]) == (11, 10)
    assert score.sources[-1].title == "Head start"


@pytest.mark.parametrize("points", ["-1", "1000", "2.5"])
def test_a_bad_head_start_is_refused_with_its_place(points):
    error = refusal(f"Pink:\nC W1 F\nhead start {points}")
    assert ("from 0 to 999" in error.message, error.line, error.column) == (True, 3, 12)


def test_a_name_or_a_remark_that_looks_like_a_head_start_gives_no_points():
    result = judged("Blue:\nC W1 F\n\nHandicap 2\nC W W\n\nA handicap 10 years ago")
    assert [(each.name, each.score.total) for each in result.players] == [
        ("Blue", 1),
        ("Handicap 2", 0),
    ]


def test_a_head_start_is_a_line_of_every_report_and_breaks_no_tie(run):
    game = "players: {Blue: C G2 L/. G G, Pink: C W1 F, Green: 2}"
    options = "--head-start", "pink=5", "--head-start", "Green=1"
    said = run("score", "-", *options, stdin=game).said
    assert "Pink: 1 + 5 = 6 points 1 wheat × 1 crown = 1 Head start = 5" in said
    assert "Green: 2 + 1 = 3 points Head start = 1" in said
    assert "Blue wins the tie" in said
    by_hand = kdscore.judge(kdscore.loads("players: {Green: {score: 2, head-start: 1}}"))
    assert "Head start = 1" in by_hand.to_svg()


def test_the_line_mode_takes_a_head_start_from_a_line_or_a_flag(run, tmp_path):
    typed = "Blue\ncw1f\n\nhead start 3\nPink: 2x2\n"
    assert run("enter", tmp_path / "a.yaml", "--head-start", "Pink=9", stdin=typed).exit_code == 0
    assert [each.head_start for each in kdscore.load(tmp_path / "a.yaml").players] == [3, 9]
    wrong = run("enter", tmp_path / "b.yaml", "--head-start", "Red=9", stdin=typed)
    assert (wrong.exit_code, "'Red' is not playing" in wrong.said) == (2, True)


@pytest.mark.parametrize("points", ["5x3+4×3+10", "5 * 3 + 4 X 3 + 10 = 37"])
def test_a_score_by_hand_takes_products(points):
    for text in f"Blue: {points}\nPink: 1", f"players:\n  Blue: {points}":
        assert judged(text).players[0].score.total == 37


def test_a_sign_without_a_number_is_refused():
    assert "no finished sum" in refusal("players: {Blue: 5x+3}").message


def test_a_frames_size_in_a_title_is_no_product(run, tmp_path):
    assert judged("Game: 7x7\nBlue:\nC W1 F").remarks == ()
    run("enter", tmp_path / "a.yaml", stdin="Game: 5x5\nBlue:\ncw1f\n")
    assert len(kdscore.load(tmp_path / "a.yaml").players) == 1
