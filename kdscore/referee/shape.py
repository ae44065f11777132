"""The checks on a kingdom's shape. The first to fail ends the checks on that kingdom."""

from kdscore.model.geometry import Frame, flood
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem
from kdscore.model.rules import Rules
from kdscore.model.words import counted
from kdscore.referee.pairing import unpaired

ON_THE_TABLE = "Compare the marked squares with the table."


def shape_problem(kingdom: Kingdom, rules: Rules, whose: str) -> Problem | None:
    return outline_problem(kingdom, rules, whose) or _pairs_up(kingdom, rules, whose)


def outline_problem(kingdom: Kingdom, rules: Rules, whose: str = "The") -> Problem | None:
    checks = _one_castle, _fits_the_frame, _in_one_piece
    return next(filter(None, (check(kingdom, rules, whose) for check in checks)), None)


def _one_castle(kingdom: Kingdom, _: Rules, whose: str) -> Problem | None:
    if kingdom.castle:
        return None
    if castles := kingdom.cells(kingdom.castles):
        message = f"{whose} kingdom has {len(castles)} castles"
        hint = "Keep one C. If these are several kingdoms, put a name line above each."
        return Problem(Code.MANY_CASTLES, message, hint, castles)
    return Problem(Code.NO_CASTLE, f"{whose} kingdom has no castle", "Write C where it stands.")


def _fits_the_frame(kingdom: Kingdom, rules: Rules, whose: str) -> Problem | None:
    extent, size = kingdom.extent, rules.size
    if extent.fits(size):
        return None
    assert kingdom.castle
    frames = Frame.around([kingdom.castle]).enclosures(size)
    outside = min((tuple(c for c in kingdom.squares if not f.holds(c)) for f in frames), key=len)
    measures = f"{counted(extent.height, 'row')} by {counted(extent.width, 'column')}"
    message = f"{whose} kingdom is {measures}, but must fit {size}×{size}"
    return Problem(Code.TOO_LARGE, message, ON_THE_TABLE, outside)


def _in_one_piece(kingdom: Kingdom, _: Rules, whose: str) -> Problem | None:
    joined = flood(kingdom.castles, kingdom.occupied, kingdom.stride)
    if loose := kingdom.cells(kingdom.occupied ^ joined):
        message = f"{whose} kingdom has {counted(len(loose), 'square')} cut off from the castle"
        return Problem(Code.DETACHED, message, f"Corners do not join. {ON_THE_TABLE}", loose)
    return None


def _pairs_up(kingdom: Kingdom, rules: Rules, whose: str) -> Problem | None:
    if spare := unpaired(kingdom, rules.box, only_from_box=False):
        verb = "is" if len(spare) == 1 else "are"
        message = f"{whose} squares do not pair up into dominoes: {len(spare)} {verb} left over"
        hint = "Look for a square that is missing, extra or in the wrong place."
        return Problem(Code.NOT_DOMINOES, message, hint, spare)
    return None
