"""A player's dominoes, from the legality proof or the record, and the best they allowed."""

from collections.abc import Callable, Sequence

from kdscore.advice.best import BestKingdom
from kdscore.model.answers import Best, Hindsight
from kdscore.model.box import Domino
from kdscore.model.game import Game
from kdscore.model.result import Standing
from kdscore.model.rules import Rules
from kdscore.referee.replay import picks_of

KeepGoing = Callable[[Best], bool]
"""Asked now and then, with the best so far."""


def best_of(dominoes: Sequence[Domino], rules: Rules, keep_going: KeepGoing) -> Hindsight:
    return Hindsight(
        "Player", None, tuple(dominoes), BestKingdom(dominoes, rules.size).run(keep_going)
    )


def hindsight(standing: Standing, game: Game, keep_going: KeepGoing) -> Hindsight:
    name, verdict, rules = standing.name, standing.verdict, game.rules
    played = standing.kingdom.as_printed()
    laid = [step.tile for step in verdict.steps]
    dominoes = laid if game.draft is None else [pick.domino for pick in picks_of(name, game.draft)]
    if obstacle := _obstacle(standing, game, dominoes):
        return Hindsight(name, played, (), None, f"{obstacle}. Run kdscore score for details.")
    search, remark = BestKingdom(dominoes, rules.size), ""
    if verdict.legal:
        search.offer(played, [domino for domino in dominoes if domino not in laid])
    else:
        remark = (
            f"{name}'s kingdom is not legal, so its points may be out of any legal one's reach."
        )
    return Hindsight(name, played, tuple(dominoes), search.run(keep_going), remark)


def _obstacle(standing: Standing, game: Game, dominoes: Sequence[Domino]) -> str:
    verdict = standing.verdict
    if len(dominoes) > game.rules.dominoes_each:
        return f"{standing.name} has {len(dominoes)} dominoes, which is more than a player gets"
    known = verdict.hands if game.rules.checks_box else verdict.steps
    if game.draft is None and verdict.problems and not known:
        return f"There is no telling which dominoes were used. {verdict.problems[-1].message}"
    return ""
