"""What the table is asked about each problem, and its answers as values."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kdscore.entry.entry import Entry
from kdscore.formats.contents import RuleOptions
from kdscore.messages import plain_problems
from kdscore.messages.problems import doubt_stakes, new_winner
from kdscore.model import facts
from kdscore.model.geometry import Cell
from kdscore.model.problem import Code, Fix, Problem


@dataclass(frozen=True)
class Confirm:
    player: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class GiveAward:
    award: str
    player: str | None


Answer = Confirm | GiveAward | RuleOptions | Fix
"""Rule options are added to the game's. A fix is a guess at what is on the table."""


class Choice(NamedTuple):
    label: str
    answer: Answer


class Question(NamedTuple):
    """The choices that change no square come first. Before them, a front end offers to wait."""

    code: str
    text: str
    notes: list[str]
    choices: list[Choice]
    player: str | None  # whose board shows it
    cells: tuple[Cell, ...]


def questions(entry: Entry) -> list[Question]:
    """One for each open problem. The guesses are among the choices after `entry.review()`."""
    problems = entry.result().open_problems if entry.playing else []
    return [_about(problem, entry) for problem in problems]


def answer(entry: Entry, chosen: Answer) -> None:
    match chosen:
        case Confirm(player, cells):
            entry.confirm(player, cells)
        case GiveAward(award, holder):
            entry.give_award(award, holder)
        case RuleOptions():
            entry.set_options(entry.options.plus(chosen))
        case Fix():
            entry.take_guess(chosen.player, chosen.changes)


def _about(problem: Problem, entry: Entry) -> Question:
    rules, rulings, guesses = entry.rules, list(_rulings(problem)), []
    for fix in problem.fixes:
        stakes = new_winner(fix) if entry.finished else ""  # before that, no winner is known
        guesses.append(Choice(f"{plain_problems.fix_question(fix, rules)} {stakes}".strip(), fix))
    if isinstance(problem.cause, facts.ForgottenRule):
        rule = Choice(plain_problems.likely_cause(problem), RuleOptions((problem.cause.rule,)))
        guesses.insert(0 if problem.cause_comes_first else len(guesses), rule)
    shown = problem.cause if isinstance(problem.cause, facts.HiddenMisplay) else problem
    text, notes = plain_problems.what_is_wrong(problem, rules), list(_notes(problem, entry))
    return Question(problem.code, text, notes, rulings + guesses, shown.player, shown.cells)


def _notes(problem: Problem, entry: Entry) -> Iterator[str]:
    if problem.cause and not isinstance(problem.cause, facts.ForgottenRule):
        yield plain_problems.likely_cause(problem)
    if problem.code == Code.NO_CONNECTION:
        yield "If the table is as typed, this is a misplay."
        if entry.finished:
            yield plain_problems.misplay_stakes(entry.result())
    elif isinstance(problem.facts, facts.Unsure) and entry.finished and not entry.needs_review:
        yield doubt_stakes(problem.facts)


def _rulings(problem: Problem) -> Iterator[Choice]:
    """The answers that change no square."""
    for choice in plain_problems.choices_for(problem):
        label = f"The table is as typed: {plain_problems.CHOICES[choice]}"
        yield Choice(label, RuleOptions(misplays=choice))
    if problem.code in (Code.NOT_IN_BOX, Code.BOX_EXCEEDED, Code.BOX_UNPROVEN):
        yield Choice("The table is as typed: do not check the box", RuleOptions(("any-dominoes",)))
    if problem.code == Code.UNSURE_SQUARE and problem.player:
        yield Choice("The table is as shown", Confirm(problem.player, problem.cells))
    if isinstance(award := problem.facts, facts.AwardInDoubt):
        for name in award.leaders:
            yield Choice(f"{name} has {award.title}", GiveAward(award.name, name))
        if not award.leaders:
            yield Choice(f"Nobody has {award.title}", GiveAward(award.name, None))
