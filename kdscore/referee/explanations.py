"""The explanations of a game's misplays, and how the table's choice is applied to them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kdscore.editions.game import Game
from kdscore.model.contestant import Contestant
from kdscore.model.geometry import Cell
from kdscore.model.problem import TAKEN_OFF, Problem
from kdscore.referee.outcomes import Explanation, Outcome, have_the_same_winners
from kdscore.referee.result import Verdict
from kdscore.referee.scoring import score_players
from kdscore.referee.standings import winners

TakeOff = tuple[tuple[Cell, ...], ...]
"""The squares that come off each kingdom, in the order of the players."""


class Findings(NamedTuple):
    """What the grids or the record of a game show, before the table's choice is applied."""

    players: Sequence[Contestant]
    verdicts: Sequence[Verdict]
    problems: Sequence[Problem]  # the problems of the game as a whole
    explanations: tuple[Explanation, ...]
    named: frozenset[int] = frozenset()  # indexes of players whose `taken-off` is accepted
    is_complete: bool = True  # False if the search for explanations ran out of steps


def outcome_of(game: Game, players: Sequence[Contestant]) -> Outcome:
    """Return who would win the game with these players' kingdoms, and each player's total."""
    scores = score_players(players, game.rules)
    return Outcome(winners(game, scores), tuple(score.total for score in scores))


def without(players: Sequence[Contestant], take_off: Sequence[Sequence[Cell]]) -> list[Contestant]:
    """Return the players, each with its own cells of `take_off` removed from its kingdom."""
    pairs = zip(players, take_off, strict=True)
    return [player.without(cells) if cells else player for player, cells in pairs]


def explained(
    game: Game, players: Sequence[Contestant], take_offs: Iterable[TakeOff]
) -> tuple[Explanation, ...]:
    """Return an explanation, with its outcome, for each way to take squares off.

    The first costs the players who lose squares the fewest points, awards included.
    """
    found = [Explanation(each, outcome_of(game, without(players, each))) for each in take_offs]
    if len(found) < 2:
        return tuple(found)
    as_it_lies = outcome_of(game, players).totals

    def cost(explanation: Explanation) -> tuple[int, int]:
        """Return the points lost by the players who lose squares, and the number of squares."""
        changes = zip(explanation.cells, as_it_lies, explanation.outcome.totals, strict=True)
        points = sum(before - after for cells, before, after in changes if cells)
        return points, sum(map(len, explanation.cells))

    return tuple(sorted(found, key=cost))


def settled(findings: Findings, misplays: str | None) -> list[tuple[Verdict, tuple[Cell, ...]]]:
    """Apply the table's choices on misplays, and return each verdict with the cells to take off.

    `misplays` is "stand", "remove" or None. A verdict that no choice settles is returned as it is,
    with no cells.
    """
    may_remove = misplays == "remove" and _any_explanation_will_do(findings)
    found = []
    for index, verdict in enumerate(findings.verdicts):
        cells = findings.explanations[0].cells[index] if findings.explanations else ()
        if index in findings.named:
            found.append((_with_the_choice(verdict, TAKEN_OFF, cells), cells))
        elif may_remove and cells:
            found.append((_with_the_choice(verdict, "remove", cells), cells))
        elif misplays == "stand":
            found.append((_with_the_choice(verdict, "stand", ()), ()))
        else:
            found.append((verdict, ()))
    return found


def _any_explanation_will_do(findings: Findings) -> bool:
    """Return whether the winners are the same whichever explanation of the misplays is used.

    If the search stopped early, no winner may be among those who lose squares, because an
    explanation that was not found might cost that winner more.
    """
    explanations = findings.explanations
    if not have_the_same_winners(explanations):
        return False
    if findings.is_complete or len(findings.players) == 1:
        return True
    first = explanations[0]
    pairs = zip(findings.players, first.cells, strict=True)
    return not any(cells and player.name in first.outcome.winners for player, cells in pairs)


def _with_the_choice(verdict: Verdict, choice: str, removed: tuple[Cell, ...]) -> Verdict:
    """Return the verdict with its misplays marked as settled by this choice.

    If there is only one misplay, its cells become the `removed` ones, if any. A record may have
    several misplays, which keep their own cells.
    """
    is_the_only_one = sum(problem.is_a_misplay for problem in verdict.problems) == 1
    problems = []
    for problem in verdict.problems:
        if problem.is_a_misplay:
            cells = removed if removed and is_the_only_one else problem.cells
            problem = replace(problem, settled=choice, cells=cells)
        problems.append(problem)
    return replace(verdict, problems=tuple(problems))
