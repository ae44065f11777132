"""Whether a finished grid could have been built, with the proof or the squares at fault."""

from collections import Counter
from typing import NamedTuple

from kdscore.editions.rules import Rules
from kdscore.model.box import Box, Domino, Hand
from kdscore.model.facts import Stranded, TooManySquares
from kdscore.model.geometry import Area, Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem
from kdscore.model.square import CASTLE, Square
from kdscore.referee.placement import connects
from kdscore.referee.result import Step, Verdict
from kdscore.referee.shape import shape_problem, unpaired
from kdscore.referee.tilings import OutOfStepsError, StepBudget, Tiling, all_hands, tilings

_STEPS_TO_STRAND_FEWEST = 50_000  # for each of two kingdoms; more kingdoms get a tenth


class KingdomCheck(NamedTuple):
    """A kingdom examined on its own, before the players share out the box."""

    kingdom: Kingdom  # as printed
    problems: tuple[Problem, ...]  # all but `no-connection`, which depends on the cut
    tiling: Tiling | None  # one that strands the fewest squares
    hands: dict[Hand, Tiling]  # those with which it takes part in a shared box

    def verdict(self, box: Box, dealt: Counter[Hand], tiling: Tiling | None = None) -> Verdict:
        """The verdict on one cut. `dealt` counts the copies that earlier proofs have used."""
        if not (tiling := tiling or self.tiling):
            return Verdict(self.problems)
        problems, steps = self.problems, _in_laying_order(self.kingdom, tiling)
        if tiling.stranded:
            problems = (
                _no_connection(self.kingdom, tiling, box if self.hands else None),
                *problems,
            )
            dealt = Counter()  # it has no proof, so it must not use up numbers that a proof needs
        return Verdict(problems, tuple(_numbered(steps, box, dealt) if self.hands else steps))


def examine(
    kingdom: Kingdom, rules: Rules, budget: StepBudget | None = None, *, kingdoms: int = 1
) -> KingdomCheck:
    """Check a kingdom's shape, and find the cuts that count. `kingdoms` are those of its game."""
    kingdom = kingdom.as_printed()
    if problem := shape_problem(kingdom, rules):
        return KingdomCheck(kingdom, (problem,), None, {})
    from_box = list(tilings(kingdom, rules.box, budget=budget)) if rules.checks_box else []
    # Cuts from the box are the only ones that count, if there are any.
    tiling = from_box[-1] if from_box else _best_of_any_cut(kingdom, budget, kingdoms)
    tiling = next((each for each in from_box if not each.stranded), tiling)
    problems = (_not_in_box(kingdom, rules.box),) if rules.checks_box and not from_box else ()
    if from_box and tiling.stranded:  # no hand is a proof, so one cut can stand for them all
        hands = dict.fromkeys(all_hands(kingdom, rules.box, budget), tiling)
    else:
        hands = {each.hand: each for each in from_box if not each.stranded}
    return KingdomCheck(kingdom, problems, tiling, hands)


def _best_of_any_cut(kingdom: Kingdom, budget: StepBudget | None, kingdoms: int) -> Tiling:
    """A legal cut if there is one. That is always settled; the search for the fewest is bounded."""
    steps = _STEPS_TO_STRAND_FEWEST if kingdoms <= 2 else _STEPS_TO_STRAND_FEWEST // 10
    best = next(tilings(kingdom, None, budget=budget))
    try:
        for best in tilings(kingdom, None, budget=budget or StepBudget(steps)):
            if not best.stranded:
                break
    except OutOfStepsError:
        return next(tilings(kingdom, None, most_stranded=0, budget=budget), best)
    return best


def _step(kingdom: Kingdom, domino: Area) -> Step:
    first, second = kingdom.cells(domino)
    return Step(Domino(None, kingdom.squares[first], kingdom.squares[second]), (first, second))


def _in_laying_order(kingdom: Kingdom, tiling: Tiling) -> list[Step]:
    """Walk out from the castle. Any stranded dominoes come last."""
    waiting = [_step(kingdom, domino) for domino in tiling.dominoes]
    laid: dict[Cell, Square] = dict.fromkeys(kingdom.cells(kingdom.castles), CASTLE)
    order = []
    while step := next((s for s in waiting if connects(laid, s.tile, s.cells)), None):
        waiting.remove(step)
        order.append(step)
        laid.update(zip(step.cells, step.tile.halves, strict=True))
    return order + waiting


def _numbered(steps: list[Step], box: Box, dealt: Counter[Hand]) -> list[Step]:
    """Give each step the next copy of its domino, starting again when the copies run out."""
    numbered = []
    for step in steps:
        kind = box.kinds[step.tile.halves]
        domino = box.copies[kind][dealt[kind] % len(box.copies[kind])]
        dealt[kind] += 1
        first, second = step.cells
        cells = (first, second) if domino.first == step.tile.first else (second, first)
        numbered.append(Step(domino, cells))
    return numbered


def _no_connection(kingdom: Kingdom, tiling: Tiling, box: Box | None) -> Problem:
    tiles = [_step(kingdom, domino).tile for domino in tiling.dominoes if domino & tiling.stranded]
    facts = Stranded(tuple(box.like(*tile.halves)[0] if box else tile for tile in tiles))
    return Problem(Code.NO_CONNECTION, facts, kingdom.cells(tiling.stranded))


def shortage(squares: Counter[Square], box: Box) -> TooManySquares | None:
    """A square of which there are more than in the box."""
    for square, count in squares.items():
        if square.terrain and count > box.squares[square]:
            return TooManySquares(square, count, box.squares[square])
    return None


def _not_in_box(kingdom: Kingdom, box: Box) -> Problem:
    if short := shortage(Counter(kingdom.squares.values()), box):
        cells = tuple(cell for cell, square in kingdom.squares.items() if square == short.square)
        return Problem(Code.NOT_IN_BOX, short, cells)
    return Problem(Code.NOT_IN_BOX, cells=unpaired(kingdom, box, only_from_box=True))
