"""Ranking the players, in one game or over several."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence

from kdscore.editions.game import Game
from kdscore.editions.rules import TIEBREAKS, Rules
from kdscore.model.score import Score
from kdscore.model.text import fold_case

MEASURES: dict[str, Callable[[Score], int]] = {
    "score": lambda score: score.total,
    "largest-territory": lambda score: score.largest_territory,
    "crowns": lambda score: score.crowns,
}


def ranks_of(merits: Sequence[tuple[float, ...]]) -> list[int]:
    """Return the rank of each merit, in the order given. The highest is 1, and equals share.

    A shared rank leaves a gap after it: 1, 1, 3.
    """
    ascending = sorted(merits)
    return [1 + len(merits) - bisect_right(ascending, merit) for merit in merits]


def rank(
    scores: Sequence[Score], rules: Rules, named: Collection[int] = ()
) -> tuple[list[int], str]:
    """Return each player's rank, and what decided first place.

    That is a step of the tie-break, such as "score", or else "table" or "shared". `named` are the
    indexes of the winners that the table named, who win a tie that the grids cannot break.
    """
    steps = TIEBREAKS[rules.tiebreak]
    by_hand = {score.total for score in scores if score.by_hand}  # no grid can break these ties
    totals = [score.total for score in scores]
    merits = []
    for score in scores:
        is_tied = totals.count(score.total) > 1
        usable_steps = steps if is_tied and score.total not in by_hand else steps[:1]
        merits.append(tuple(MEASURES[step](score) for step in usable_steps))
    for depth, step in enumerate(steps, 1):
        ranks_so_far = ranks_of([merit[:depth] for merit in merits])
        if ranks_so_far.count(1) == 1:
            return ranks_of(merits), step
    if named and set(named) <= set(may_be_named(scores, rules)):
        ranks = ranks_of([(*merit, index in named) for index, merit in enumerate(merits)])
        return ranks, "table" if len(named) == 1 else "shared"
    return ranks_of(merits), "shared"


def may_be_named(scores: Sequence[Score], rules: Rules) -> list[int]:
    """Return the indexes of those who can have won a tie for first with a score counted by hand.

    The list is empty if there is no such tie.
    """
    most = max((score.total for score in scores), default=0)
    tied = [index for index, score in enumerate(scores) if score.total == most]
    by_hand = [index for index in tied if scores[index].by_hand]
    if len(tied) < 2 or not by_hand:
        return []
    grids = [index for index in tied if index not in by_hand]
    ranks, _ = rank([scores[index] for index in grids], rules)
    best_grids = [index for index, place in zip(grids, ranks, strict=True) if place == 1]
    return sorted(by_hand + best_grids)


def unanswered_tie(game: Game, scores: Sequence[Score]) -> list[int]:
    """Return the indexes of those who can have won a tie that the table has still to settle.

    The list is empty if there is no such tie. A tie in an imported game is always shared.
    """
    tied = [] if game.is_imported else may_be_named(scores, game.rules)
    if not tied:
        return []
    named = named_indexes(game)
    return [] if named and named <= set(tied) else tied


def named_winners(game: Game) -> list[str]:
    """Return the winners' names that the table gave.

    `Blue & Pink` is two names, unless a player is called so.
    """
    keys = {player.key for player in game.players}
    names: list[str] = []
    for written in game.winners:
        parts = [part.strip() for part in re.split(r"[,;&/+]| (?:and|et|und|y) ", written)]
        has_a_player = any(fold_case(part) in keys for part in parts)
        if has_a_player and fold_case(written) not in keys:
            names += [part for part in parts if part]
        else:
            names.append(written)
    return names


def named_indexes(game: Game) -> set[int]:
    """Return the indexes of the table's named winners, or none if any of them did not play."""
    indexes = {player.key: index for index, player in enumerate(game.players)}
    keys = [fold_case(name) for name in named_winners(game)]
    if any(key not in indexes for key in keys):
        return set()
    return {indexes[key] for key in keys}


def winners(game: Game, scores: Sequence[Score]) -> tuple[str, ...]:
    """Return the names of the players who would come first with these scores."""
    ranks, _ = rank(scores, game.rules, named_indexes(game))
    return tuple(each.name for each, rank in zip(game.players, ranks, strict=True) if rank == 1)
