"""A problem in words for the table, in `score` and the editor: no file, code or term of ours."""

from collections.abc import Iterator

from kdscore.editions.rules import EDITIONS, Rules
from kdscore.messages.problems import doubt_advice, new_winner, rows_of, where, would_win
from kdscore.model import facts
from kdscore.model.box import Domino
from kdscore.model.problem import MISPLAYS, Code, Fix, Problem, Slip
from kdscore.model.square import Square
from kdscore.model.text import join_with_and, join_with_or, plural, pluralise
from kdscore.referee.result import Result

CHOICES = {"stand": "score it as it lies", "remove": "take it off before scoring"}
_RETAKES = {
    "hidden": (
        "{player}'s kingdom is not clear: take the photo again from above, with nothing on the "
        "squares."
    ),
    "edge": "{player}'s kingdom is cut off: take the photo again, with some table on every side.",
    "steep": "{player}'s kingdom is seen from too low: take the photo again from straight above.",
    "small": "{player}'s kingdom is too small to read: take the photo again from closer.",
    "oversize": (
        "{player}'s kingdom runs into other tiles: move them apart, and take the photo again."
    ),
    "unknown-tile": (
        "{player}'s tiles look like Queendomino or Origins, which photos cannot read: enter the "
        "squares instead."
    ),
}


def square_name(square: Square | None, rules: Rules) -> str:
    """`forest with 1 crown`."""
    if not square or not square.terrain:
        return f"a {rules.game.nouns.castle}" if square else "a hole"
    mark = rules.game.nouns.crown if square.terrain.scores else "crater"
    marks = pluralise(square.printed_crowns, mark) if square.printed_crowns else f"no {mark}"
    return (
        f"{square.terrain} with {join_with_and([marks, *(f'a {p.name}' for p in square.pieces)])}"
    )


def what_is_wrong(problem: Problem, rules: Rules) -> str:
    """One sentence. Where the exact message is plain enough, it is that message."""
    name, castle = problem.player, rules.game.nouns.castle
    match problem.code, problem.facts:
        case _, facts.Unsure(reason, is_hopeless=True):
            return _RETAKES.get(reason, _RETAKES["hidden"]).format(player=name)
        case Code.TOO_LARGE, _ if isinstance(problem.cause, facts.ForgottenRule):
            return f"{likely_cause(problem)} {problem.message}."
        case _ if isinstance(problem.cause, facts.SameKingdom):
            return likely_cause(problem)
        case Code.NO_CONNECTION, facts.Stranded((domino,)) | facts.BadMove(domino):
            return _unconnected(f"{name}'s", domino, castle)
        case Code.NO_CONNECTION, facts.Stranded(dominoes):
            some = f"{len(dominoes)} of {name}'s dominoes"
            return f"{some} aren't joined to the {castle} by matching squares."
        case Code.DETACHED, _:
            return (
                f"{name} has {pluralise(len(problem.cells), 'square')} not joined to the {castle}."
            )
        case _, facts.TooManySquares(square, used, in_box):
            whose = f"{name} has" if name else "the kingdoms have"
            only = f"only {pluralise(in_box, 'square')}" if in_box else "no square"
            return f"The box has {only} of {square_name(square, rules)}, but {whose} {used}."
        case Code.NOT_IN_BOX, _:
            return f"{name}'s squares don't match the dominoes in the box."
        case Code.BOX_EXCEEDED, _:
            return "Together, the kingdoms need more of some domino than the box has."
    return f"{problem.message}."


def _unconnected(whose: str, domino: Domino, castle: str) -> str:
    first, second = (str(half.terrain) for half in domino.halves)
    if first == second:
        noun = f"{first} square" if first in ("wheat", "grass") else first
        return f"{whose} two {plural(noun)} don't touch another {noun} or the {castle}."
    others = f"the {castle}, or another {first} or {second} square"
    return f"{whose} {first} and {second} domino doesn't touch {others}."


def likely_cause(problem: Problem) -> str:
    """The cause as a question, or nothing."""
    match problem.cause:
        case facts.ForgottenRule(rule):
            return f"Did you play {EDITIONS[rule].title}?"
        case facts.MissingLine(direction, typed):
            return f"There are only {pluralise(typed, direction)}. Is one missing?"
        case facts.SameKingdom(one, other):
            return f"{one} and {other} have the same kingdom. Was it given twice?"
        case facts.HiddenMisplay(player, cells):
            return f"A misplaced domino in {player}'s {rows_of(cells)} would explain it."
    return ""


def fix_question(fix: Fix, rules: Rules) -> str:
    """A likely correction, as something to look for on the table."""
    whose, cells = f"{fix.player}'s", list(fix.changes)
    match fix.slip:
        case Slip.SWAP:
            return f"Are {whose} {where(cells[0])} and {where(cells[1])} the other way round?"
        case Slip.HOLE_LEFT_OUT:
            return f"Was a hole left out at {whose} {where(cells[0])}?"
        case Slip.ROWS_SWAPPED:
            return f"Are {whose} {rows_of(cells)} the other way round?"
        case Slip.ROW_SHIFTED:
            side = "left" if fix.changes[cells[0]] else "right"
            row, column = cells[0]
            if column == 1:
                return f"Is {whose} row {row} one square further {side}?"
            return f"From column {column} on, is {whose} row {row} one square further {side}?"
        case Slip.CROWN_ON_NEIGHBOUR:
            meant, typed = (
                cells if (first := fix.changes[cells[0]]) and first.printed_crowns else cells[::-1]
            )
            crown = rules.game.nouns.crown
            return f"Is {whose} {crown} at {where(meant)}, not at {where(typed)}?"
    squares = (
        f"{square_name(square, rules)} at {whose} {where(cell)}"
        for cell, square in fix.changes.items()
    )
    return f"Is there {join_with_and(squares)}?"


def misplay_stakes(result: Result) -> str:
    """Whether it matters to the winner what the table does about misplaced dominoes."""
    if not result.misplays_change_winner:
        return "The choice does not change the winner."
    stand, remove = result.winners_by_misplays
    outcomes = f"{would_win(stand)} as it lies, and {would_win(remove)} without it"
    return f"The choice changes the winner: {outcomes}."


def choices_for(problem: Problem) -> list[str]:
    """The choices for misplays that would settle this problem."""
    return [choice for choice, codes in MISPLAYS.items() if problem.code in codes]


def what_to_do(problem: Problem, result: Result, most_fixes: int) -> Iterator[str]:
    """The advice below a problem in the report of `score`, the likeliest first."""
    rules = result.game.rules
    if problem.settled:
        yield f"The table chose to {CHOICES[problem.settled]}. {misplay_stakes(result)}"
        return
    in_doubt = any(s.player.doubts and s.name == problem.player for s in result.players)
    if in_doubt and problem.code not in (Code.UNSURE_SQUARE, Code.TOO_LARGE):
        return  # the photo's doubt comes first, and may be the reason
    if problem.asks_for_a_retake or isinstance(problem.cause, facts.SameKingdom):
        return
    cause = likely_cause(problem)
    if isinstance(problem.cause, facts.ForgottenRule):
        cause += f" Then add --{problem.cause.rule}."
        if problem.code == Code.TOO_LARGE:  # the question has been asked
            yield f"If so, add --{problem.cause.rule}."
            return
    fixes = [
        f"{fix_question(f, rules)} {new_winner(f)}".strip() for f in problem.fixes[:most_fixes]
    ]
    yield from filter(None, [cause, *fixes] if problem.cause_comes_first else [*fixes, cause])
    if choices_for(problem):
        yield how_to_settle(problem, result)
    elif problem.code in (Code.NOT_IN_BOX, Code.BOX_EXCEEDED):
        yield "If the table is as shown, with tiles from elsewhere, add --any-dominoes."
    elif isinstance(problem.facts, facts.Unsure):
        yield doubt_advice(problem.facts)
    elif not problem.fixes:
        yield problem.hint


def how_to_settle(problem: Problem, result: Result) -> str:
    """The options that settle a misplay, and whether the choice matters."""
    options = [f"--misplays {choice} to {CHOICES[choice]}" for choice in choices_for(problem)]
    stakes = f" {misplay_stakes(result)}" if len(options) > 1 else ""
    return f"If the table is as shown, add {join_with_or(options)}.{stakes}"
