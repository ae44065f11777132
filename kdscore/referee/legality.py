"""Whether a finished grid could have been built, with the proof or the squares at fault."""

from collections import Counter
from typing import NamedTuple

from kdscore.model.box import Box, Domino, Hand
from kdscore.model.geometry import Area, Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem
from kdscore.model.result import Step, Verdict
from kdscore.model.rules import STANDARD, Rules
from kdscore.model.square import CASTLE, Square
from kdscore.model.words import listed
from kdscore.referee.cuts import Cut, Effort, all_hands, cuts
from kdscore.referee.pairing import unpaired
from kdscore.referee.placement import connects
from kdscore.referee.shape import shape_problem


class Findings(NamedTuple):
    """A kingdom examined on its own, before the players share out the box."""

    kingdom: Kingdom
    problems: tuple[Problem, ...]
    cut: Cut | None  # one that strands the fewest squares
    from_box: dict[Hand, Cut]  # the hands with which it takes part in a shared box

    def verdict(self, box: Box, dealt: Counter[Domino], hand: Hand | None = None) -> Verdict:
        """The verdict with this hand as its proof, numbered around the dominoes `dealt`."""
        if not self.cut:
            return Verdict(self.problems)
        if self.cut.stranded:  # it has no proof, so it must not use up numbers that a proof needs
            hand, dealt = None, Counter()
        steps = _in_laying_order(self.kingdom, self.cut if hand is None else self.from_box[hand])
        if self.from_box:
            steps = _numbered(steps, box, dealt)
        return Verdict(self.problems, tuple(steps), tuple(self.from_box))


def check(kingdom: Kingdom, rules: Rules | None = None) -> Verdict:
    """Judge one kingdom on its own."""
    rules = (rules or STANDARD).for_kingdoms([kingdom])
    return examine(kingdom, rules).verdict(rules.box, Counter())


def examine(
    kingdom: Kingdom, rules: Rules, whose: str = "The", effort: Effort | None = None
) -> Findings:
    kingdom = kingdom.as_printed()
    if problem := shape_problem(kingdom, rules, whose):
        return Findings(kingdom, (problem,), None, {})
    from_box = list(cuts(kingdom, rules.box, effort=effort)) if rules.checks_box else []
    cut = _least_stranded(kingdom, from_box, effort)
    problems = []
    if cut.stranded:
        problems.append(_no_connection(kingdom, cut, rules.box if from_box else None, whose))
    if rules.checks_box and not from_box:
        problems.append(_not_in_box(kingdom, rules.box, whose))
    if from_box and cut.stranded:  # no hand is a proof, so one cut can stand for them all
        counting = dict.fromkeys(all_hands(kingdom, rules.box, effort), cut)
    else:
        counting = {each.hand: each for each in from_box if not each.stranded}
    return Findings(kingdom, tuple(problems), cut, counting)


def _least_stranded(kingdom: Kingdom, from_box: list[Cut], effort: Effort | None) -> Cut:
    """Cuts from the box are the only ones that count, if there are any."""
    for cut in from_box or cuts(kingdom, None, effort=effort):
        if not cut.stranded:
            break
    return cut


def _step(kingdom: Kingdom, domino: Area) -> Step:
    first, second = kingdom.cells(domino)
    return Step(Domino(None, kingdom.squares[first], kingdom.squares[second]), (first, second))


def _in_laying_order(kingdom: Kingdom, cut: Cut) -> list[Step]:
    """Walk out from the castle. Any stranded dominoes come last."""
    waiting = [_step(kingdom, domino) for domino in cut.dominoes]
    laid: dict[Cell, Square] = dict.fromkeys(kingdom.cells(kingdom.castles), CASTLE)
    order = []
    while step := next((s for s in waiting if connects(laid, s.tile, s.cells)), None):
        waiting.remove(step)
        order.append(step)
        laid.update(zip(step.cells, step.tile.halves, strict=True))
    return order + waiting


def _numbered(steps: list[Step], box: Box, dealt: Counter[Domino]) -> list[Step]:
    numbered: dict[Domino, Step] = {}
    for step in steps:
        copies = [domino for domino in box.like(*step.tile.halves) if domino not in numbered]
        domino = min(copies, key=dealt.__getitem__)
        first, second = step.cells
        cells = (first, second) if domino.first == step.tile.first else (second, first)
        numbered[domino] = Step(domino, cells)
    dealt.update(numbered.keys())
    return list(numbered.values())


def unconnected(domino: Domino, whose: str) -> str:
    """The message for one domino that breaks the connection rule."""
    terrains = [str(half.terrain) for half in domino.halves]
    number = f" ({domino.number})" if domino.number else ""
    return (
        f"{whose} {'-'.join(terrains)} domino{number} touches neither the castle "
        f"nor any other {listed(dict.fromkeys(terrains), 'or')}"
    )


def _no_connection(kingdom: Kingdom, cut: Cut, box: Box | None, whose: str) -> Problem:
    cells = kingdom.cells(cut.stranded)
    steps = [_step(kingdom, domino) for domino in cut.dominoes if domino & cut.stranded]
    if len(steps) == 1:
        tile = steps[0].tile
        message, them = unconnected(box.like(*tile.halves)[0] if box else tile, whose), "it"
    else:
        message = f"{whose} kingdom has {len(steps)} dominoes with no matching path to the castle"
        them = "them"
    rows = sorted({row for row, _ in cells})
    hint = (
        f"No order of play reaches {them}. If the table looks different, "
        f"check {'row' if len(rows) == 1 else 'rows'} {listed(rows)}."
    )
    return Problem(Code.NO_CONNECTION, message, hint, cells)


def shortage(squares: Counter[Square], box: Box) -> tuple[Square, str] | None:
    """A square of which there are more than in the box, and that said in words."""
    for square, count in squares.items():
        if square.terrain and count > (stock := box.squares[square]):
            if not stock:
                return square, f"no domino has {square} on it"
            return square, f"there are {count} {square} squares, but the box has only {stock}"
    return None


def _not_in_box(kingdom: Kingdom, box: Box, whose: str) -> Problem:
    if short := shortage(Counter(kingdom.squares.values()), box):
        cells = tuple(cell for cell, square in kingdom.squares.items() if square == short[0])
        reason = short[1]
    elif cells := unpaired(kingdom, box, only_from_box=True):
        reason = "its squares do not pair up into real dominoes"
    else:
        reason = "however it is cut, it needs more of some domino than there are"
    message = f"{whose} kingdom cannot come from the box: {reason}"
    hint = "This is usually a typing slip. For other tiles, add --any-dominoes."
    return Problem(Code.NOT_IN_BOX, message, hint, cells)
