"""What the table is asked about each problem, with the answers that it can choose."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from kdscore.advice.causes import same_kingdom
from kdscore.editions.kingdomino import ANY_DOMINOES
from kdscore.editions.rules import EDITIONS, LARGE_FRAME, SMALL_FRAME
from kdscore.entry.answers import (
    Answer,
    ChooseFrame,
    Confirm,
    GiveAward,
    NameWinners,
    TakeOff,
    give_answer,
)
from kdscore.entry.entry import Entry
from kdscore.formats.rule_options import RuleOptions
from kdscore.language import tr, tr_later
from kdscore.messages import misplays, plain_problems
from kdscore.messages.problems import (
    LOOKS_LEGAL,
    SAME_KINGDOM,
    doubt_stakes,
    likely_cause,
    new_winner,
    would_win,
)
from kdscore.messages.terms import labelled, listed, nouns
from kdscore.model import facts
from kdscore.model.geometry import Cell
from kdscore.model.problem import Code, Note, Problem, Topic

_OTHER_DOMINOES = tr_later("The table is as shown: we played with other dominoes")
_ABOUT_THE_BOX = Code.NOT_IN_BOX, Code.BOX_EXCEEDED, Code.BOX_UNPROVEN

# The codes of the questions that are about no problem.
TIE = "tie"
FRAME = "frame"
COPY = "copy"


class Choice(NamedTuple):
    label: str
    answer: Answer


class Question(NamedTuple):
    """One thing to ask the table, with its choices. Those that change no square come first.

    Before them, a front end offers what keeps all open: to wait, or to look at a suspect again.
    """

    code: str
    text: str
    notes: list[str]
    choices: list[Choice]
    player: str | None = None  # whose board shows the problem
    cells: tuple[Cell, ...] = ()
    suspects: tuple[str, ...] = ()  # the players whose kingdoms may have been entered wrongly
    marks: Mapping[str, tuple[Cell, ...]] = {}  # each suspect's squares to check
    later: str = tr_later("Decide later: change nothing, and leave the result provisional")


def questions(entry: Entry, *, with_stakes: bool = True) -> list[Question]:
    """Return a question for each open problem, copied kingdom, doubtful frame and tie of a game.

    The choices include guesses only after `entry.review()`. `with_stakes` adds who would win after
    each choice, if the game is finished and has more than one player.
    """
    with_stakes = with_stakes and entry.finished and len(entry.players) > 1
    problems = entry.result().problems_to_tell if entry.playing else []
    problems = [each for each in problems if not each.settled]
    copies = list(_about_a_copy(entry))
    if copies:  # a copied kingdom explains whatever the box lacks
        problems = [each for each in problems if each.code != Code.BOX_EXCEEDED]
        problems = [each for each in problems if not isinstance(each.cause, facts.SameKingdom)]
    about_problems = [_about_a_problem(each, entry, with_stakes) for each in problems]
    return [*copies, *_about_the_frame(entry, with_stakes), *about_problems, *_about_a_tie(entry)]


def _about_a_copy(entry: Entry) -> Iterator[Question]:
    """Yield a question if two players have the same kingdom."""
    same = same_kingdom(entry.game()) if entry.rules.checks_box else None
    if same:
        choice = Choice(tr(_OTHER_DOMINOES), RuleOptions((ANY_DOMINOES.name,)))
        yield Question(COPY, tr(SAME_KINGDOM, players=listed(same)), [], [choice], suspects=same)


def _about_the_frame(entry: Entry, with_stakes: bool) -> Iterator[Question]:
    """Yield the question whether a game that is scored as 7×7 was 5×5, if that is in doubt."""
    if entry.game().frame_is_in_doubt:
        choices = [
            Choice(tr("No, we played 7×7"), ChooseFrame(LARGE_FRAME)),
            Choice(tr("Yes, we played 5×5"), ChooseFrame(SMALL_FRAME)),
        ]
        text = tr("Every kingdom fits 5×5. Was this an ordinary game?")
        notes = [tr("It is scored as 7×7 so far, which can change the bonuses.")]
        if with_stakes:
            choices = [_with_stakes(choice, entry) for choice in choices]
        yield Question(FRAME, text, notes, choices)


def _about_a_tie(entry: Entry) -> Iterator[Question]:
    """Yield the question of whose largest territory is bigger, for a tie with a score by hand."""
    if not entry.finished or Note(Topic.TIE_BY_HAND) not in entry.result().notes:
        return
    names = tuple(entry.result().tied_by_hand)
    choices = [Choice(tr("They are equal"), NameWinners(names))]
    choices += [Choice(tr("{player}'s is bigger", player=n), NameWinners((n,))) for n in names]
    if len(names) == 3:
        for pair in combinations(names, 2):
            label = tr("{players} have equal ones, which are bigger", players=listed(pair))
            choices.append(Choice(label, NameWinners(pair)))
    text = tr("It is a tie on points. Whose largest {territory} is bigger?", **nouns(entry.rules))
    question = Question(TIE, text, [], choices)
    if not entry.result().has_an_open_tie:  # an imported game
        question = question._replace(later=tr_later("Decide later: share the victory"))
    yield question


def _about_a_problem(problem: Problem, entry: Entry, with_stakes: bool) -> Question:
    """Return the question about one problem, with all its choices and notes."""
    rulings = list(_rulings(problem))
    if with_stakes:
        rulings = [_with_stakes(choice, entry) for choice in rulings]
    rulings += _explanations(problem, entry, with_stakes)
    if isinstance(problem.cause, facts.ForgottenRule):
        label = tr("Yes, we played {rule}", rule=tr(EDITIONS[problem.cause.rule].title))
        rule = Choice(label, RuleOptions((problem.cause.rule,)))
        rulings = [rule, *rulings] if problem.cause_comes_first else [*rulings, rule]
    choices = [*rulings, *_guesses(problem, entry, with_stakes)]
    text = plain_problems.what_is_wrong(problem, entry.rules)
    notes = list(filter(None, _notes(problem, entry, with_stakes)))
    suspects: tuple[str, ...] = ()
    if problem.player:
        suspects = (problem.player,)
    elif problem.code in _ABOUT_THE_BOX:
        suspects = tuple(each.name for each in entry.playing if each.kingdom.squares)
    marks = {name: tuple(sorted(problem.cells_to_check(name))) for name in suspects}
    player = problem.player
    return Question(problem.code, text, notes, choices, player, problem.cells, suspects, marks)


def _explanations(problem: Problem, entry: Entry, with_stakes: bool) -> Iterator[Choice]:
    """Yield a choice for each set of dominoes whose removal would explain a misplay."""
    result = entry.result()
    for explanation in result.explanations_for(problem):
        label = tr("Take off {dominoes}.", dominoes=misplays.dominoes_of(explanation, result))
        stakes = misplays.explanation_stakes(explanation) if with_stakes else ""
        cells = tuple(result.still_to_come_off(explanation))
        yield Choice(f"{label} {stakes}".strip(), TakeOff(cells))


def _guesses(problem: Problem, entry: Entry, with_stakes: bool) -> Iterator[Choice]:
    """Yield a choice for each likely correction of a problem, unless its photo must be retaken."""
    if problem.asks_for_a_retake:
        return
    for fix in problem.fixes:
        question = plain_problems.fix_question(fix, entry.rules)
        stakes = new_winner(fix) if with_stakes else ""
        yield Choice(f"{question} {stakes}".strip(), fix)


def _with_stakes(choice: Choice, entry: Entry) -> Choice:
    """Return a choice of an award or a frame with who would win added to its label.

    The winner is found by giving the answer in a copy of the game. Other choices stay as they are.
    """
    if not isinstance(choice.answer, GiveAward | ChooseFrame):
        return choice
    trial = entry.as_a_draft()
    trial.apply(give_answer, choice.answer)
    stakes = would_win(tuple(trial.result().winners))
    return choice._replace(label=labelled(choice.label, stakes))


def _notes(problem: Problem, entry: Entry, with_stakes: bool) -> Iterator[str]:
    """Yield the sentences that stand below a problem's question. Some may be empty."""
    if isinstance(problem.cause, facts.MissingLine):
        yield likely_cause(problem)
    if problem.is_shown_by_the_box:
        yield tr(LOOKS_LEGAL)
    yield from plain_problems.loose_advice(problem, entry.result())
    if problem.is_a_misplay and not isinstance(problem.cause, facts.ForgottenRule):
        yield tr("If the table is as shown, this is a misplay.")
        if len(entry.players) > 1:
            yield tr("If you let it stand, the other players' misplays stand too.")
        if with_stakes:
            yield misplays.misplay_stakes(entry.result())
    elif isinstance(problem.facts, facts.Unsure) and with_stakes and not entry.needs_review:
        yield doubt_stakes(problem.facts)


def _rulings(problem: Problem) -> Iterator[Choice]:
    """Yield the choices that settle a problem without changing any square."""
    if problem.is_a_misplay:
        label = tr("The table is as shown: score it as it lies")
        yield Choice(label, RuleOptions(misplays="stand"))
    if problem.code == Code.BAD_TAKEN_OFF and problem.player:
        yield Choice(tr("Leave those squares in the kingdom"), TakeOff(((problem.player, ()),)))
    if problem.code in _ABOUT_THE_BOX:
        yield Choice(tr(_OTHER_DOMINOES), RuleOptions((ANY_DOMINOES.name,)))
    if problem.code == Code.UNSURE_SQUARE and problem.player:
        yield Choice(tr("The table is as shown"), Confirm(problem.player, problem.cells))
    if isinstance(problem.facts, facts.AwardInDoubt):
        award = problem.facts
        title = tr(award.title)
        for name in award.leaders + award.by_hand:
            label = tr("{player} has {award}", player=name, award=title)
            yield Choice(label, GiveAward(award.name, name))
        if not award.leaders:
            yield Choice(tr("Nobody has {award}", award=title), GiveAward(award.name, None))
