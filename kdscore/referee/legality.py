"""Whether a finished grid could have been built, with the proof or the squares at fault."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import NamedTuple

from kdscore.editions.rules import Rules
from kdscore.model.box import Box, Domino, Hand
from kdscore.model.facts import Stranded, TooManySquares
from kdscore.model.geometry import Area, Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem
from kdscore.model.square import CASTLE, Square
from kdscore.referee.placement import Squares, connects
from kdscore.referee.result import Step, Verdict
from kdscore.referee.shape import shape_problem, unpaired
from kdscore.referee.tilings import OutOfStepsError, StepBudget, Tiling, all_hands, tilings

_STEPS_TO_STRAND_FEWEST = 50_000  # for each of two kingdoms; more kingdoms get a tenth
_STEPS_FOR_HANDS = 20_000


class KingdomCheck(NamedTuple):
    """A kingdom examined on its own, before the players share out the box."""

    kingdom: Kingdom  # as printed
    problems: tuple[Problem, ...]  # all but `no-connection`, which depends on the cut
    tiling: Tiling | None  # one that strands the fewest squares
    hands: dict[Hand, Tiling]  # those with which it takes part in a shared box
    is_too_large: bool = False  # but made of whole dominoes, so that some can come off

    @property
    def is_legal(self) -> bool:
        return not self.is_too_large and self.tiling is not None and not self.tiling.stranded

    @property
    def can_be_explained(self) -> bool:
        """Whether it has a misplay, which taking dominoes off would undo."""
        return self.is_too_large or (self.tiling is not None and not self.is_legal)

    def verdict(
        self, box: Box, tiling: Tiling | None = None, dealt: Collection[Hand] = ()
    ) -> Verdict:
        """The verdict on one cut. `dealt` are the hands whose numbers earlier proofs have used."""
        tiling = tiling or self.tiling
        if not tiling or self.is_too_large:
            return Verdict(self.problems)
        own_box = box if self.hands else None
        problems = self.problems
        if tiling.stranded:
            tiles = _stranded_tiles(self.kingdom, tiling, own_box)
            cells = self.kingdom.cells(tiling.stranded)
            misplay = Problem(Code.NO_CONNECTION, Stranded(tiles, self.is_legal), cells)
            problems = (misplay, *problems)
            dealt = ()  # it is no proof, so it need not keep clear of the others' numbers
        return Verdict(problems, partial(_steps_of, self.kingdom, tiling, own_box, tuple(dealt)))


def examine(
    kingdom: Kingdom, rules: Rules, budget: StepBudget | None = None, *, kingdoms: int = 1
) -> KingdomCheck:
    """Check a kingdom's shape, and find the cuts that count. `kingdoms` are those of its game."""
    kingdom = kingdom.as_printed()
    if problem := shape_problem(kingdom, rules):
        if problem.code == Code.TOO_LARGE:
            return _too_large(kingdom, problem, rules)
        return KingdomCheck(kingdom, (problem,), None, {})
    from_box = list(tilings(kingdom, rules.box, budget=budget)) if rules.checks_box else []
    if not from_box:
        if spare := unpaired(kingdom, rules.box, only_from_box=False):
            return KingdomCheck(kingdom, (Problem(Code.NOT_DOMINOES, cells=spare),), None, {})
        problems = (_not_in_box(kingdom, rules.box),) if rules.checks_box else ()
        return KingdomCheck(kingdom, problems, _best_of_any_cut(kingdom, budget, kingdoms), {})
    # Cuts from the box are the only ones that count, if there are any.
    legal = [tiling for tiling in from_box if not tiling.stranded]
    if legal:
        return KingdomCheck(kingdom, (), legal[0], {tiling.hand: tiling for tiling in legal})
    # No hand is a proof, so the cut that strands the fewest can stand for them all.
    best = from_box[-1]
    hands = dict.fromkeys(all_hands(kingdom, rules.box, budget), best)
    return KingdomCheck(kingdom, (), best, hands)


def _too_large(kingdom: Kingdom, problem: Problem, rules: Rules) -> KingdomCheck:
    """It shares the box with any of its cuts, if it has some and they can be found in time."""
    box = rules.box
    is_past_the_box = kingdom.landscape.bit_count() > 2 * len(box.dominoes)
    if is_past_the_box or unpaired(kingdom, box, only_from_box=False):
        return KingdomCheck(kingdom, (problem,), None, {})
    try:
        hands = all_hands(kingdom, box, StepBudget(_STEPS_FOR_HANDS)) if rules.checks_box else set()
    except OutOfStepsError:
        return KingdomCheck(kingdom, (problem,), None, {})
    # Which squares come off depends on the frame, so these cuts say nothing but their hands.
    cuts = {hand: Tiling((), hand, 0) for hand in hands}
    return KingdomCheck(kingdom, (problem,), None, cuts, is_too_large=True)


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


def laid_in_turn(
    kingdom: Kingdom, steps: Iterable[Step], may_lay: Callable[[Squares, Step], bool]
) -> list[Step]:
    """The steps that a walk out from the castle can lay, in the order in which it lays them."""
    waiting = list(steps)
    laid: dict[Cell, Square] = dict.fromkeys(kingdom.cells(kingdom.castles), CASTLE)
    order = []
    while step := next((each for each in waiting if may_lay(laid, each)), None):
        waiting.remove(step)
        order.append(step)
        laid.update(zip(step.cells, step.tile.halves, strict=True))
    return order


def _steps_of(
    kingdom: Kingdom, tiling: Tiling, box: Box | None, dealt: Collection[Hand]
) -> list[Step]:
    steps = _in_laying_order(kingdom, tiling)
    return _numbered(steps, box, dealt) if box else steps


def _in_laying_order(kingdom: Kingdom, tiling: Tiling) -> list[Step]:
    """Every domino of a cut, in an order of laying. Any stranded ones come last."""
    steps = [_step(kingdom, domino) for domino in tiling.dominoes]
    order = laid_in_turn(kingdom, steps, lambda laid, step: connects(laid, step.tile, step.cells))
    if not tiling.stranded:
        return order
    return order + [step for step in steps if step not in order]


def _numbered(steps: list[Step], box: Box, dealt: Collection[Hand]) -> list[Step]:
    """Give each step the next copy of its domino, starting again when the copies run out."""
    used = {kind: sum(box.count(kind, hand) for hand in dealt) for kind in box.copies}
    numbered = []
    for step in steps:
        kind = box.kinds[step.tile.halves]
        copies = box.copies[kind]
        domino = copies[used[kind] % len(copies)]
        used[kind] += 1
        first, second = step.cells
        cells = (first, second) if domino.first == step.tile.first else (second, first)
        numbered.append(Step(domino, cells))
    return numbered


def _stranded_tiles(kingdom: Kingdom, tiling: Tiling, box: Box | None) -> tuple[Domino, ...]:
    tiles = [_step(kingdom, domino).tile for domino in tiling.dominoes if domino & tiling.stranded]
    if box:
        tiles = [box.like(*tile.halves)[0] for tile in tiles]
    return tuple(tiles)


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
