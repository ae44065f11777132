"""A problem in exact words, for `check`, the JSON and the library: what, and what to do."""

from collections.abc import Iterable
from dataclasses import replace

from kdscore.editions.rules import EDITIONS, Rules
from kdscore.model import facts
from kdscore.model.box import Domino
from kdscore.model.geometry import Cell
from kdscore.model.problem import Code, Fix, Problem, Slip
from kdscore.model.square import spell
from kdscore.model.text import join_with_and, join_with_or, plural, pluralise

_COUNT_AGAIN = "Count them on the table again."
_COMPARE = "Compare the marked squares with the table."

Words = tuple[str, str]
"""A message, without its full stop, and a hint."""


def where(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"


def rows_of(cells: Iterable[Cell]) -> str:
    """`row 2`, or `rows 2 and 3`."""
    rows = sorted({row for row, _ in cells})
    return f"{'row' if len(rows) == 1 else 'rows'} {join_with_and(rows)}"


def in_words(problem: Problem, rules: Rules) -> Problem:
    """The problem with its message and its hint written."""
    whose = f"{problem.player}'s" if problem.player else "The"
    message, hint = (
        _about_a_record(problem, whose, rules)
        or _about_the_table(problem, rules)
        or _about_a_photo(problem, whose)
        or _about_the_box(problem, whose)
        or _about_a_grid(problem, whose, rules)
    )
    return replace(problem, message=message, hint=_with_cause(problem, hint))


def _with_cause(problem: Problem, hint: str) -> str:
    match problem.cause:
        case facts.ForgottenRule(rule):
            return f"Did you play {EDITIONS[rule].title}? Then add --{rule}, and this fits."
        case facts.MissingLine("row", typed):
            return f"Only {typed} rows: is a row missing? {hint}"
        case facts.MissingLine(_, typed):
            return f"Only {typed} columns: is one missing? {hint}"
        case facts.SameKingdom(one, other):
            return f"{one} and {other} have the same kingdom: was it given twice? {hint}"
        case facts.HiddenMisplay(player, cells):
            return (
                f"A misplay would explain it: the box is enough if {player}'s squares in "
                f"{rows_of(cells)} were laid against the connection rule. {hint}"
            )
    return hint


def _about_a_grid(problem: Problem, whose: str, rules: Rules) -> Words:
    castle, count = rules.game.nouns.castle, len(problem.cells)
    match problem.code, problem.facts:
        case Code.NO_CASTLE, _:
            return f"{whose} kingdom has no {castle}", "Write C where it stands."
        case Code.MANY_CASTLES, _:
            hint = "Keep one C. If these are several kingdoms, put a name line above each."
            return f"{whose} kingdom has {pluralise(count, castle)}", hint
        case _, facts.Oversize(height, width):
            measures = f"{pluralise(height, 'row')} by {pluralise(width, 'column')}"
            frame = f"{rules.size}×{rules.size}"
            return f"{whose} kingdom is {measures}, but must fit {frame}", _COMPARE
        case Code.DETACHED, _:
            message = f"{whose} kingdom has {pluralise(count, 'square')} cut off from the {castle}"
            return message, f"Corners do not join. {_COMPARE}"
        case _, facts.Stranded(dominoes):
            return _stranded(dominoes, problem.cells, whose, castle)
        case Code.NOT_DOMINOES, _:
            left_over = f"{count} {'is' if count == 1 else 'are'} left over"
            hint = "Look for a square that is missing, extra or in the wrong place."
            return f"{whose} squares do not pair up into dominoes: {left_over}", hint
    # A check of an edition's own may bring its words.
    return problem.message or f"The rule '{problem.code}' is broken", problem.hint or _COMPARE


def _stranded(
    dominoes: tuple[Domino, ...], cells: tuple[Cell, ...], whose: str, castle: str
) -> Words:
    if len(dominoes) == 1:
        message, them = _unconnected(dominoes[0], whose, castle), "it"
    else:
        count, them = len(dominoes), "them"
        message = f"{whose} kingdom has {count} dominoes with no matching path to the {castle}"
    hint = f"No order of play reaches {them}. If the table looks different, check {rows_of(cells)}."
    return message, hint


def _unconnected(domino: Domino, whose: str, castle: str) -> str:
    terrains = [str(half.terrain) for half in domino.halves]
    number = f" ({domino.number})" if domino.number else ""
    return (
        f"{whose} {'-'.join(terrains)} domino{number} touches neither the {castle} "
        f"nor any other {join_with_or(dict.fromkeys(terrains))}"
    )


def _about_the_box(problem: Problem, whose: str) -> Words | None:
    if problem.code == Code.BOX_UNPROVEN:
        message = "The search could not settle whether the kingdoms all come from one box"
        return message, "Each was checked on its own. To do without this check, add --any-dominoes."
    if problem.code not in (Code.NOT_IN_BOX, Code.BOX_EXCEEDED):
        return None
    alone = problem.code == Code.NOT_IN_BOX
    match problem.facts:
        case facts.TooManySquares(square, _, 0):
            reason = f"no domino has {square} on it"
        case facts.TooManySquares(square, used, in_box):
            reason = f"there are {used} {square} squares, but the box has only {in_box}"
        case facts.TooManyDominoes(domino, used, in_box):
            reason = f"they need {used} {domino} dominoes, but it has only {in_box}"
        case _ if problem.cells:
            reason = "its squares do not pair up into real dominoes"
        case _ if alone:
            reason = "however it is cut, it needs more of some domino than there are"
        case _:
            reason = "however they are cut, they need more of some domino than there are"
    if alone:
        hint = "Compare the squares with the table. For other tiles, add --any-dominoes."
        return f"{whose} kingdom cannot come from the box: {reason}", hint
    hint = "Compare the squares with the table. If you mixed boxes, add --any-dominoes."
    return f"The kingdoms cannot all come from one box: {reason}", hint


def _about_the_table(problem: Problem, rules: Rules) -> Words | None:
    match problem.facts:
        case facts.TooManyPlayers(players):
            message = f"There are {players} players, but these rules allow {rules.most_players}"
            return message, "The kingdoms were not checked against one box."
        case facts.TooManyPieces(piece, used):
            message = f"There are {used} {plural(piece.name)}, but the box has only {piece.in_box}"
            return message, f"Each {piece.mark} is one {piece.name}. {_COUNT_AGAIN}"
        case facts.TooManyCounted(name, used, in_box):
            return f"There are {used} {name}, but the box has only {in_box}", _COUNT_AGAIN
        case facts.PieceWithoutSource(player, piece, used, source, sources):
            squares = (
                pluralise(sources, f"{source.terrain} square")
                if sources
                else f"no {source.terrain}"
            )
            message = f"{player} has {pluralise(used, piece.name)}, but {squares} marked {source}"
            return message, f"Each token comes from a {source.terrain} of its own. {_COUNT_AGAIN}"
        case facts.AwardInDoubt() as award:
            return _about_an_award(award)
    return None


def _about_an_award(award: facts.AwardInDoubt) -> Words:
    title, measured, leaders = award.title, award.measured, join_with_and(award.leaders or [""])
    if not award.claimants and award.by_hand:
        message = (
            f"A score counted by hand does not show its {measured}, so nobody scores {title} yet"
        )
        return (
            message,
            f"Write '{award.claim}' for the player who has it, beside a kingdom or a 'score'.",
        )
    if not award.claimants:
        message = f"{leaders} tie for the most {measured}, so nobody scores {title} yet"
        return message, f"Write '{award.claim}' for the player who has it."
    if unearned := [name for name in award.claimants if name not in award.leaders + award.by_hand]:
        lead = (
            f"the most {measured} are with {leaders}" if leaders else f"nobody has any {measured}"
        )
        message = f"{join_with_and(unearned)} cannot have {title}: {lead}"
        return message, f"Count the {measured} again, or remove the claim."
    return f"{join_with_and(award.claimants)} cannot all have {title}", "Keep one claim."


_DOUBTS = {
    "close-call": "could be read in more than one way at {cells}",
    "hidden": "does not show {cells} clearly",
    "edge": "may not show the whole kingdom: it ends close to {cells}",
    "unknown-tile": "shows something that kdscore does not know at {cells}",
    "no-fit": "does not read as dominoes from the box, and is least clear at {cells}",
    "steep": "is taken from too low to be sure of {cells}",
    "small": "is too small to be sure of {cells}",
    "oversize": "shows more than one frame can hold, so {cells} may be a neighbour's",
    "expansion": "cannot show kdscore the expansion's pieces, which may be at {cells}",
    "unconfirmed": "left {cells} in doubt",
}


def doubt_stakes(doubt: facts.Unsure) -> str:
    """Whether a photo's doubt matters to the winner."""
    return f"This {'could' if doubt.could_change_winner else 'does not'} change the winner."


def doubt_advice(doubt: facts.Unsure) -> str:
    if doubt.reason == "unknown-tile":
        return "If this is Queendomino or Origins, type the kingdom with kdscore enter."
    return "Take another photo, or correct it with kdscore enter."


def _about_a_photo(problem: Problem, whose: str) -> Words | None:
    if not isinstance(problem.facts, facts.Unsure):
        return None
    cells = (
        join_with_and(map(where, problem.cells))
        if 0 < len(problem.cells) < 3
        else "the marked squares"
    )
    doubt = _DOUBTS.get(problem.facts.reason, _DOUBTS["unconfirmed"]).format(cells=cells)
    return (
        f"{whose} photo {doubt}",
        f"{doubt_stakes(problem.facts)} {doubt_advice(problem.facts)}",
    )


def _about_a_record(problem: Problem, whose: str, rules: Rules) -> Words | None:
    match problem.facts:
        case facts.BadMove(domino):
            name = f"{whose} domino {domino.number} ({domino})"
            message = {
                Code.OVERLAP: f"{name} is laid on another square, so it is left out",
                Code.NO_CONNECTION: f"{_unconnected(domino, whose, 'castle')} when it is laid",
                Code.TOO_LARGE: f"{name} does not fit the {rules.size}×{rules.size} frame",
            }[Code(problem.code)]
            order = f"the {domino.first} half comes first, and the castle is [0, 0]"
            return message, f"Check its place: {order}."
        case facts.BadDiscard(domino, cells):
            name = f"domino {domino.number} ({domino})"
            hint = f"It fitted at {[list(cell) for cell in cells]}, so it had to be placed."
            return f"{problem.player} discarded {name}, though it had a legal place", hint
        case facts.BadLine(line, dominoes, wrong_picks, size, kings):
            wrong = [f"{pluralise(picks, 'pick')} by {name}" for name, picks in wrong_picks]
            has = pluralise(dominoes, "domino") if dominoes != size else join_with_and(wrong)
            hint = f"Each line has {size} dominoes, and each player picks {kings}."
            return f"Line {line} of the draft has {has}", hint
        case facts.TooManyLines(lines, most, rule):
            hint = "Remove the extra ones."
            if rule:
                hint = f"If this is a {EDITIONS[rule].title}, add --{rule}."
            return f"The draft has {lines} lines, but this game has only {most}", hint
        case facts.OutOfTurn(player, line, order_before):
            order = join_with_and(f"{name} ({domino.number})" for name, domino in order_before)
            hint = f"The dominoes of the line before set the order: {order}."
            return f"{player} picked out of turn in line {line} of the draft", hint
        case facts.Repeated(domino, line, first_line):
            hint = f"It was dealt in line {first_line}. Check both numbers."
            return f"Domino {domino.number} is used again in line {line} of the draft", hint
    return None


def suggestions(problem: Problem, most: int, *, with_winner: bool) -> list[str]:
    """The hint and the first few fixes, the likeliest first."""
    fixes = [
        _fix(fix, first=not index, with_winner=with_winner)
        for index, fix in enumerate(problem.fixes[:most])
    ]
    return [problem.hint, *fixes] if problem.cause_comes_first else [*fixes, problem.hint]


def _fix(fix: Fix, *, first: bool, with_winner: bool) -> str:
    cells = list(fix.changes)
    if fix.slip is Slip.SWAP:
        change = f"{where(cells[0])} and {where(cells[1])}: with the two swapped"
    elif fix.slip is Slip.HOLE_LEFT_OUT:
        change = f"{where(cells[0])}: with a hole there and the later squares moved on"
    elif fix.slip is Slip.ROWS_SWAPPED:
        change = f"{rows_of(cells)}: with the two swapped"
    else:
        squares = (
            " ".join(map(spell, fix.changes.values())) if any(fix.changes.values()) else "a hole"
        )
        places = join_with_and(map(where, cells))
        if fix.slip is Slip.ROW_SHIFTED:
            places = f"row {cells[0][0]}, columns {join_with_and(column for _, column in cells)}"
        change = f"{places}: with {squares} there"
    effect = "no problem would be left" if fix.clears_all else "this problem would go away"
    sentence = f"{'Check' if first else 'Or'} {fix.player}'s {change}, {effect}."
    return f"{sentence} {new_winner(fix)}".strip() if with_winner else sentence


def new_winner(fix: Fix) -> str:
    """A sentence on who would win after a fix, if that is somebody else."""
    return f"That changes the winner: {would_win(fix.winners)}." if fix.changes_winner else ""


def would_win(names: tuple[str, ...]) -> str:
    return f"{join_with_and(names)} would {'win' if len(names) == 1 else 'share the victory'}"
