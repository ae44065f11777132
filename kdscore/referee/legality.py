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

_STEPS_TO_STRAND_FEWEST = 50_000  # for each kingdom; a tenth of it if there are more than two
_STEPS_FOR_HANDS = 20_000


class KingdomCheck(NamedTuple):
    """A kingdom examined on its own, before the players share out the box."""

    kingdom: Kingdom  # without its pieces
    problems: tuple[Problem, ...]  # all but `no-connection`, which depends on the cut
    tiling: Tiling | None  # a cut that strands the fewest squares
    hands: dict[Hand, Tiling]  # the hands that the kingdom may take from a shared box, with cuts
    # Whether the kingdom is too large but is made of whole dominoes, so that some can come off.
    is_too_large: bool = False

    @property
    def is_legal(self) -> bool:
        return not self.is_too_large and self.tiling is not None and not self.tiling.stranded

    @property
    def can_be_explained(self) -> bool:
        """Return whether the kingdom has a misplay that taking dominoes off would undo."""
        return self.is_too_large or (self.tiling is not None and not self.is_legal)

    def verdict(
        self, box: Box, tiling: Tiling | None = None, dealt: Collection[Hand] = ()
    ) -> Verdict:
        """Return the verdict on the kingdom when it is cut by `tiling`, or by its own best cut.

        `dealt` are the hands of earlier kingdoms, whose domino numbers this proof must not reuse.
        """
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
            dealt = ()  # an illegal cut is no proof, so it may reuse other kingdoms' numbers
        return Verdict(problems, partial(_steps_of, self.kingdom, tiling, own_box, tuple(dealt)))


def examine(
    kingdom: Kingdom, rules: Rules, budget: StepBudget | None = None, *, kingdoms: int = 1
) -> KingdomCheck:
    """Check one kingdom's shape, and find the ways to cut it into dominoes.

    `kingdoms` is the number of kingdoms in its game, which limits how long the search may take.
    """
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
    # No hand can be laid legally, so the cut that strands the fewest squares is used for all hands.
    best = from_box[-1]
    hands = dict.fromkeys(all_hands(kingdom, rules.box, budget), best)
    return KingdomCheck(kingdom, (), best, hands)


def _too_large(kingdom: Kingdom, problem: Problem, rules: Rules) -> KingdomCheck:
    """Return the check of a kingdom that does not fit its frame.

    If it is made of whole dominoes, and its hands can be found in time, it may take any of those
    hands from the shared box.
    """
    box = rules.box
    is_past_the_box = kingdom.landscape.bit_count() > 2 * len(box.dominoes)
    if is_past_the_box or unpaired(kingdom, box, only_from_box=False):
        return KingdomCheck(kingdom, (problem,), None, {})
    try:
        hands = all_hands(kingdom, box, StepBudget(_STEPS_FOR_HANDS)) if rules.checks_box else set()
    except OutOfStepsError:
        return KingdomCheck(kingdom, (problem,), None, {})
    # Which squares come off depends on where the frame lies, so these cuts hold only their hands.
    cuts = {hand: Tiling((), hand, 0) for hand in hands}
    return KingdomCheck(kingdom, (problem,), None, cuts, is_too_large=True)


def _best_of_any_cut(kingdom: Kingdom, budget: StepBudget | None, kingdoms: int) -> Tiling:
    """Return the cut that strands the fewest squares, with any dominoes and not only the box's.

    A legal cut is always found if there is one. Otherwise the search is bounded, and may miss the
    fewest. `kingdoms` is the number of kingdoms in the game.
    """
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
    """Return the step that lays an unnumbered domino on the two cells of this area."""
    first, second = kingdom.cells(domino)
    return Step(Domino(None, kingdom.squares[first], kingdom.squares[second]), (first, second))


def laid_in_turn(
    kingdom: Kingdom, steps: Iterable[Step], may_lay: Callable[[Squares, Step], bool]
) -> list[Step]:
    """Lay steps outward from the castle while `may_lay` allows any, and return them in order.

    Steps that can never be laid are left out.
    """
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
    """Return a cut's dominoes in an order of laying, with their numbers if there is a box.

    `dealt` are the hands of earlier kingdoms, which have used some of the numbers.
    """
    steps = _in_laying_order(kingdom, tiling)
    return _numbered(steps, box, dealt) if box else steps


def _in_laying_order(kingdom: Kingdom, tiling: Tiling) -> list[Step]:
    """Return every domino of a cut in an order of laying, with any stranded dominoes last."""
    steps = [_step(kingdom, domino) for domino in tiling.dominoes]
    order = laid_in_turn(kingdom, steps, lambda laid, step: connects(laid, step.tile, step.cells))
    if not tiling.stranded:
        return order
    return order + [step for step in steps if step not in order]


def _numbered(steps: list[Step], box: Box, dealt: Collection[Hand]) -> list[Step]:
    """Return the steps, each with the next copy of its domino that the `dealt` hands have left.

    If the box runs out of copies, they are used again from the first.
    """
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
    """Return the dominoes that a cut strands, as the box's own dominoes if there is a box."""
    tiles = [_step(kingdom, domino).tile for domino in tiling.dominoes if domino & tiling.stranded]
    if box:
        tiles = [box.like(*tile.halves)[0] for tile in tiles]
    return tuple(tiles)


def shortage(squares: Counter[Square], box: Box) -> TooManySquares | None:
    """Return the first kind of square that is used more often than the box has it, or None."""
    for square, count in squares.items():
        if square.terrain and count > box.squares[square]:
            return TooManySquares(square, count, box.squares[square])
    return None


def _not_in_box(kingdom: Kingdom, box: Box) -> Problem:
    """Return the problem of a kingdom that the box cannot supply, with the squares to blame."""
    if short := shortage(Counter(kingdom.squares.values()), box):
        cells = tuple(cell for cell, square in kingdom.squares.items() if square == short.square)
        return Problem(Code.NOT_IN_BOX, short, cells)
    return Problem(Code.NOT_IN_BOX, cells=unpaired(kingdom, box, only_from_box=True))
