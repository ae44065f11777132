"""Comparing a player's kingdom with the best that the same dominoes allowed."""

from collections.abc import Callable, Sequence

from kdscore.advice.best.search import BestKingdom
from kdscore.editions.game import Game
from kdscore.editions.rules import Rules
from kdscore.model.box import Domino
from kdscore.model.problem import Code
from kdscore.referee.answers import Best, BestComparison
from kdscore.referee.records import picks_of
from kdscore.referee.result import Standing

KeepGoing = Callable[[Best], bool]
"""A function that a search calls now and then with its best so far, to ask whether to go on."""


def best_of(dominoes: Sequence[Domino], rules: Rules, keep_going: KeepGoing) -> BestComparison:
    """Search for the best kingdom that can be built from a list of dominoes."""
    best = BestKingdom(dominoes, rules.size, rules.terrains).run(keep_going)
    return BestComparison(None, tuple(dominoes), best)


def compare_with_best(standing: Standing, game: Game, keep_going: KeepGoing) -> BestComparison:
    """Search for the best kingdom from a player's dominoes, and return it with the one played.

    The dominoes come from the record, or else from the likeliest cut of the grid. There is no
    search if they are unknown, or are more than a player gets.
    """
    verdict = standing.verdict
    rules = game.rules
    laid = [step.tile for step in verdict.steps]
    dominoes = laid
    if game.draft is not None:
        dominoes = [pick.domino for pick in picks_of(standing.name, game.draft)]
    is_unknown = game.draft is None and not _shows_its_dominoes(standing)
    if is_unknown or len(dominoes) > rules.dominoes_each:
        return BestComparison(standing, tuple(dominoes), None)
    search = BestKingdom(dominoes, rules.size, rules.terrains)
    if verdict.legal:
        discarded = [each for each in dominoes if each not in laid]
        search.offer(standing.kingdom.as_printed(), discarded)
    return BestComparison(standing, tuple(dominoes), search.run(keep_going))


def _shows_its_dominoes(standing: Standing) -> bool:
    """Return whether the player has a grid from which the dominoes used can be worked out."""
    verdict = standing.verdict
    if standing.score.by_hand or any(each.code == Code.NOT_IN_BOX for each in verdict.problems):
        return False
    return verdict.legal or bool(verdict.steps)
