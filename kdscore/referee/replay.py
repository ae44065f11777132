"""One player's moves in a record, each judged as it was made."""

from collections.abc import Sequence
from dataclasses import replace

from kdscore.model.game import Line, Pick, Player
from kdscore.model.geometry import Cell, Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Code, Problem
from kdscore.model.result import Step, Verdict
from kdscore.model.rules import Rules
from kdscore.model.square import CASTLE, Square
from kdscore.referee.draft import in_turn
from kdscore.referee.legality import unconnected
from kdscore.referee.placement import Squares, faults, legal_places


def picks_of(name: str, draft: Sequence[Line]) -> list[Pick]:
    """A player's dominoes, in the order in which they were laid or discarded."""
    return [pick for line in draft for pick in in_turn(line) if pick.player == name]


def replay(player: Player, draft: Sequence[Line], rules: Rules) -> tuple[Player, Verdict]:
    """The player with the kingdom that their moves made, and the verdict on those moves."""
    squares: dict[Cell, Square] = {(0, 0): CASTLE}
    laid: list[Step] = []
    problems: list[Problem] = []
    for pick in picks_of(player.name, draft):
        found = _problems(pick, squares, rules.size)
        problems.extend(found)
        if pick.at and all(problem.code != Code.OVERLAP for problem in found):
            squares.update(zip(pick.at, pick.domino.halves, strict=True))
            laid.append(Step(pick.domino, pick.at))
    in_grid = Frame.around(squares).locate
    verdict = Verdict(
        tuple(replace(problem, cells=tuple(map(in_grid, problem.cells))) for problem in problems),
        tuple(Step(step.tile, (in_grid(step.cells[0]), in_grid(step.cells[1]))) for step in laid),
    )
    return player._replace(kingdom=Kingdom.of(squares)), verdict


def _problems(pick: Pick, squares: Squares, size: int) -> list[Problem]:
    whose, domino = f"{pick.player}'s", pick.domino
    name = f"domino {domino.number} ({domino})"
    if pick.at is None:
        if not (cells := next(legal_places(squares, domino, size), None)):
            return []
        message = f"{pick.player} discarded {name}, though it had a legal place"
        hint = f"It fitted at {[list(cell) for cell in cells]}, so it had to be placed."
        return [Problem(Code.MUST_PLACE, message, hint, (), pick.player, pick.place)]
    messages = {
        Code.OVERLAP: f"{whose} {name} is laid on another square, so it is left out",
        Code.NO_CONNECTION: f"{unconnected(domino, whose)} when it is laid",
        Code.TOO_LARGE: f"{whose} {name} does not fit the {size}×{size} frame",
    }
    hint = f"Check its place: the {domino.first} half comes first, and the castle is [0, 0]."
    covered = tuple(cell for cell in pick.at if cell in squares)
    return [
        Problem(code, messages[code], hint, covered or pick.at, pick.player, pick.place)
        for code in faults(squares, domino, pick.at, size)
    ]
