"""A player's dominoes, from the legality proof or the record, and the best they allowed."""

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
"""Asked now and then, with the best so far."""


def best_of(dominoes: Sequence[Domino], rules: Rules, keep_going: KeepGoing) -> BestComparison:
    """The best kingdom from a list of dominoes."""
    best = BestKingdom(dominoes, rules.size, rules.terrains).run(keep_going)
    return BestComparison(None, tuple(dominoes), best)


def compare_with_best(standing: Standing, game: Game, keep_going: KeepGoing) -> BestComparison:
    """The best kingdom from the dominoes that a player had."""
    verdict, rules = standing.verdict, game.rules
    laid = [step.tile for step in verdict.steps]
    dominoes = laid
    if game.draft is not None:
        dominoes = [pick.domino for pick in picks_of(standing.name, game.draft)]
    not_in_box = any(problem.code == Code.NOT_IN_BOX for problem in verdict.problems)
    unknown = game.draft is None and (
        not_in_box or not (laid or verdict.legal) or standing.score.by_hand
    )
    if unknown or len(dominoes) > rules.dominoes_each:
        return BestComparison(standing, tuple(dominoes), None)
    search = BestKingdom(dominoes, rules.size, rules.terrains)
    if verdict.legal:
        search.offer(standing.kingdom.as_printed(), [each for each in dominoes if each not in laid])
    return BestComparison(standing, tuple(dominoes), search.run(keep_going))
