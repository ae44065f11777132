import pytest

from kdscore import Rules, check, parse_kingdom
from kdscore.model.errors import SourceLocation
from kdscore.model.player import Player
from kdscore.model.problem import Code, Problem
from kdscore.referee import legality
from kdscore.referee.legality import examine
from kdscore.referee.tilings import OutOfStepsError, StepBudget
from tests.helpers import codes, judged


def faults(diagram, *variants):
    problems = check(parse_kingdom(diagram), Rules(variants)).problems
    return {problem.code: list(problem.cells) for problem in problems}


@pytest.mark.parametrize(
    ("diagram", "expected"),
    [
        ("C", {}),
        (". . . . . . . / . . C W1 F . .", {}),
        (". .", {"no-castle": []}),
        ("C W1 F C", {"many-castles": [(1, 1), (1, 4)]}),
        ("C F F F F F / . . . . . F", {"too-large": [(1, 6), (2, 6)]}),
        ("C W1 F . / . . . L", {"detached": [(2, 4)]}),
        ("W C W", {"not-dominoes": [(1, 1), (1, 3)]}),
        ("C W1 F L L", {"no-connection": [(1, 4), (1, 5)]}),
        ("C W1 F W W", {"no-connection": [(1, 4), (1, 5)]}),
        ("C W1 F F L", {}),
        ("C F3 W", {"not-in-box": [(1, 2)]}),
        ("C F S L L", {"no-connection": [(1, 4), (1, 5)], "not-in-box": [(1, 2), (1, 3)]}),
    ],
)
def test_each_problem_names_the_squares_at_fault(diagram, expected):
    assert faults(diagram) == expected


def test_a_cut_with_dominoes_outside_the_box_does_not_excuse_a_misplay():
    diagram = """
        C W1 F
        . S  S
    """
    assert faults(diagram) == {"no-connection": [(2, 2), (2, 3)]}
    assert faults(diagram, "any-dominoes") == {}


def test_the_proof_has_numbers_only_when_it_is_from_the_box():
    def build(diagram, *variants):
        steps = check(parse_kingdom(diagram), Rules(variants)).build
        return steps and [(step.domino, step.cells) for step in steps]

    assert build("C F W1") == [("19", ((1, 3), (1, 2)))]
    assert build("C F W1", "any-dominoes") == build("C F W3") == [(None, ((1, 2), (1, 3)))]
    assert build("C W1 F L L") is None


def test_a_giant_brings_the_dominoes_of_its_expansion():
    assert list(faults("C W2 F1")) == ["not-in-box"]
    assert faults("C W2! F1") == faults("C W2 F1", "age-of-giants") == {}


def test_the_kingdoms_share_one_box():
    assert codes(judged("C M3 W \n\n C W M3")) == ["box-exceeded"]
    assert codes(judged("C M3 W \n\n C W M3", "any-dominoes")) == []
    assert codes(judged("C M3 W \n\n C W M3 W")) == ["not-dominoes"]
    assert codes(judged("C M3 W \n\n C W M3 L L")) == ["no-connection", "box-exceeded"]


@pytest.mark.parametrize(("other", "dominoes"), [("C F L", {3, 13, 14}), ("C W F", {1, 3, 17})])
def test_the_proof_uses_the_cut_that_the_others_leave(other, dominoes):
    game = f"""
        C W W
        F F L
        F . .

        {other}
    """
    assert {int(step.domino) for step in judged(game).players[0].verdict.build} == dominoes


def test_with_too_many_players_the_box_is_not_shared():
    assert codes(judged("C M3 W \n\n" * 5)) == ["player-count"]
    assert codes(judged("C \n\n" * 5, "age-of-giants")) == []
    assert codes(judged("C \n\n" * 3, "age-of-giants", "mighty-duel")) == ["player-count"]


def test_room_beside_the_castle_is_a_remark_and_no_problem():
    result = judged("C W1 F")
    assert not result.provisional
    assert "room beside the castle" in result.players[0].remarks[0]
    assert (
        judged(". . G . . / . . G . . / W W C W W / . . L . . / . . L . .").players[0].remarks == ()
    )


@pytest.mark.parametrize(
    "diagram",
    [
        "MLWWMWL/FFMLLWW/LWMWWWL/MWMLFFW/FLMLWFW/WCLLLLW/LMLLWFF",
        "SFWLSGF/FSFLLMS/FLWMLLS/FWGSGFS/FSCGGFW/WSSWWWW/FSFMWSL",
    ],
)
def test_a_hard_grid_takes_few_steps(diagram):
    findings = examine(parse_kingdom(diagram), Rules("mighty-duel"), budget=StepBudget(30_000))
    assert "not-in-box" in [problem.code for problem in findings.problems]


def test_each_copy_of_a_domino_is_used_once_in_the_order_of_their_numbers():
    (standing,) = judged("C F F\n. F F\n. F F").players
    assert sorted(step.domino for step in standing.verdict.build) == ["3", "4", "5"]


@pytest.mark.parametrize(
    ("text", "what", "used", "in_box"),
    [
        ("C M3 M3 M3 W", "M3", 3, 1),
        ("C M3 W \n\n C W M3", "M3", 2, 1),
        ("C W F \n\n C F W \n\n C W M3", "W-F", 2, 1),
    ],
)
def test_a_box_problem_names_the_overused_square_or_else_the_domino(text, what, used, in_box):
    (problem,) = [each for each in judged(text).all_problems if not each.is_error]
    thing, *numbers = problem.facts
    assert (str(thing), numbers) == (what, [used, in_box])


def test_a_problem_is_placed_at_its_first_square_or_else_at_its_player_or_file():
    game = """
        Blue:
        C W1 F
        . .  L
        . .  L

        Pink:
        W W

        Green: C M3 W
        Yellow: C W M3
    """
    places = [(each.code, each.place.file, each.place.line) for each in judged(game).all_problems]
    assert places == [
        ("no-connection", "Blue.txt", 3),
        ("no-castle", "Blue.txt", 6),
        ("box-exceeded", "Blue.txt", None),
    ]


def test_a_kingdom_that_is_too_large_says_how_large():
    (problem,) = check(parse_kingdom("C F F F F F / . . . . . F")).problems
    assert (problem.facts.height, problem.facts.width) == (2, 6)


def test_a_stranded_domino_is_named_as_the_box_has_it():
    (problem,) = check(parse_kingdom("C W W F L1")).problems
    (domino,) = problem.facts.dominoes
    assert (domino.number, str(domino)) == ("32", "L1-F")


@pytest.mark.parametrize(
    ("diagram", "variants", "steps"),
    [("C W W", (), 1), ("C W W", ("any-dominoes",), 1), ("C W W L L", (), 4)],
)
def test_every_search_keeps_to_its_budget(diagram, variants, steps):
    with pytest.raises(OutOfStepsError):
        examine(parse_kingdom(diagram), Rules(variants), StepBudget(steps))


def test_a_budget_can_be_spent_to_its_last_step():
    budget = StepBudget(2)
    budget.spend(2)
    with pytest.raises(OutOfStepsError):
        budget.spend(1)


def test_whether_a_kingdom_is_legal_is_settled_even_without_steps(monkeypatch):
    monkeypatch.setattr(legality, "_STEPS_TO_STRAND_FEWEST", 0)
    assert faults("F L C / F W F / F L F", "any-dominoes") == {}


def test_a_game_names_the_fewest_squares_even_if_the_first_search_stopped_early(monkeypatch):
    diagram = """
        L W F
        W L F
        L F C
    """
    assert len(faults(diagram, "any-dominoes")["no-connection"]) == 2
    monkeypatch.setattr(legality, "_STEPS_TO_STRAND_FEWEST", 0)
    assert len(faults(diagram, "any-dominoes")["no-connection"]) == 4
    assert len(judged(diagram, "any-dominoes").all_problems[0].cells) == 2


def test_a_problem_at_a_square_without_a_location_takes_the_players_location():
    place = SourceLocation("photo.jpg")
    player = Player("Blue", parse_kingdom("C W"), place=place)
    assert Problem(Code.NOT_DOMINOES, cells=((1, 2),)).of(player).place == place


def test_a_kingdom_cannot_have_a_domino_more_often_than_the_box():
    diagram = """
        M2 S  .
        S  M2 C
        M2 S  .
    """
    assert "not-in-box" in faults(diagram)
