"""A move-by-move record: each move judged as it was made, and the order of picking."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from kdscore.editions.rules import Rules
from kdscore.model.box import Domino
from kdscore.model.contestant import Contestant, DraftLine, Pick
from kdscore.model.facts import BadDiscard, BadLine, BadMove, OutOfTurn, Repeated, TooManyLines
from kdscore.model.geometry import Cell, Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem, cells_of
from kdscore.model.square import CASTLE, Square
from kdscore.referee.legality import laid_in_turn
from kdscore.referee.placement import Squares, faults, legal_positions
from kdscore.referee.result import Step, Verdict

LINE_SIZE = 4

Draft = Sequence[DraftLine]


def _in_turn(line: DraftLine) -> list[Pick]:
    """Return a line's dominoes that somebody picked, the lowest number first.

    This is the order of laying, and of picking from the next line.
    """
    picked = [pick for pick in line.picks if pick.player]
    return sorted(picked, key=lambda pick: int(pick.domino.number or 0))


def picks_of(name: str, draft: Draft) -> list[Pick]:
    """Return a player's picks, in the order in which they were laid or discarded."""
    return [pick for line in draft for pick in _in_turn(line) if pick.player == name]


def replay(player: Contestant, draft: Draft, rules: Rules) -> tuple[Contestant, Verdict]:
    """Replay a player's moves, and return the player with that kingdom, and the verdict."""
    squares: dict[Cell, Square] = {(0, 0): CASTLE}
    laid: list[Step] = []
    problems: list[Problem] = []
    for pick in picks_of(player.name, draft):
        found = _move_problems(pick, squares, rules.size)
        problems.extend(found)
        if pick.at and all(problem.code != Code.OVERLAP for problem in found):
            squares.update(zip(pick.at, pick.domino.halves, strict=True))
            laid.append(Step(pick.domino, pick.at))
    in_grid = Frame.around(squares).locate
    problems = [replace(each, cells=tuple(map(in_grid, each.cells))) for each in problems]
    steps = []
    for step in laid:
        first, second = step.cells
        steps.append(Step(step.tile, (in_grid(first), in_grid(second))))
    verdict = Verdict(tuple(problems), partial(tuple, steps))
    return replace(player, kingdom=Kingdom.of(squares)), verdict


def misplaced(kingdom: Kingdom, verdict: Verdict, rules: Rules) -> tuple[Cell, ...]:
    """Return the cells that must come off a replayed kingdom to make it legal.

    They are those of the misplaced dominoes, and of any that cannot be laid without them.
    """
    blamed = cells_of(problem for problem in verdict.problems if problem.is_a_misplay)
    if not blamed:
        return ()

    def may_lay(laid: Squares, step: Step) -> bool:
        return blamed.isdisjoint(step.cells) and not faults(laid, step.tile, step.cells, rules.size)

    kept = laid_in_turn(kingdom, verdict.steps, may_lay)
    return tuple(sorted(cell for step in verdict.steps if step not in kept for cell in step.cells))


def _move_problems(pick: Pick, squares: Squares, size: int) -> list[Problem]:
    """Return the problems of laying or discarding a domino, given the squares laid before it."""
    domino = pick.domino
    if pick.at is None:
        cells = next(legal_positions(squares, domino, size), None)
        if not cells:
            return []
        return [Problem(Code.MUST_PLACE, BadDiscard(domino, cells), (), pick.player, pick.place)]
    covered = tuple(cell for cell in pick.at if cell in squares)
    return [
        Problem(code, BadMove(domino), covered or pick.at, pick.player, pick.place)
        for code in faults(squares, domino, pick.at, size)
    ]


def draft_problems(draft: Draft, names: Sequence[str], rules: Rules) -> list[Problem]:
    """Return the problems of the dealing and the picking, in the order of the file."""
    kings = 2 if len(names) == 2 else 1
    problems = [*_repeats(draft)]
    size = _line_size(draft, len(names))
    before: DraftLine | None = None
    for number, line in enumerate(draft, 1):
        picks = Counter(pick.player for pick in line.picks)
        wrong = tuple((name, picks[name]) for name in names if picks[name] != kings)
        if wrong or len(line.picks) != size:
            facts = BadLine(number, len(line.picks), wrong, size, kings)
            problems.append(Problem(Code.BAD_LINE, facts, place=line.place))
            before = None  # nobody can tell whose turn follows a bad line
            continue
        if before:
            problems.extend(_out_of_turn(before, line, number))
        before = line
    most = rules.dominoes_each // kings
    if len(draft) > most:
        longer = (
            edition.name
            for edition, more in rules.extensions()
            if more.size > rules.size and more.most_players == len(names)
        )
        too_many = TooManyLines(len(draft), most, next(longer, None))
        problems.append(Problem(Code.BAD_LINE, too_many, place=draft[most].place))
    return sorted(problems, key=lambda problem: problem.place.line or 0)


def _line_size(draft: Draft, players: int) -> int:
    """Return how many dominoes each line of the draft should have.

    That is four, except that three players may deal lines of three if they keep to that.
    """
    sizes = Counter(len(line.picks) for line in draft if len(line.picks) in (3, LINE_SIZE))
    if players != 3 or not sizes:
        return LINE_SIZE
    commonest, _ = sizes.most_common()[0]
    return commonest


def _out_of_turn(before: DraftLine, line: DraftLine, number: int) -> Iterator[Problem]:
    """Yield a problem for the first pick of a line that breaks the order set by the line before.

    `number` is the line's number in the draft.
    """
    order = tuple((str(pick.player), pick.domino) for pick in _in_turn(before))
    picked = [pick for pick in line.picks if pick.player]
    for (due, _), pick in zip(order, picked, strict=True):
        if due != pick.player:
            facts = OutOfTurn(str(pick.player), number, order)
            yield Problem(Code.DRAFT_ORDER, facts, place=pick.place)
            return


def _repeats(draft: Draft) -> Iterator[Problem]:
    """Yield a problem each time that a domino appears again in the draft."""
    first_seen: dict[Domino, int] = {}
    for number, line in enumerate(draft, 1):
        for pick in line.picks:
            if pick.domino in first_seen:
                facts = Repeated(pick.domino, number, first_seen[pick.domino])
                yield Problem(Code.REPEATED_DOMINO, facts, place=pick.place)
            first_seen.setdefault(pick.domino, number)
