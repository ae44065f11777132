"""Who comes where, in one game or over several."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from kdscore.editions.rules import TIEBREAKS, Rules
from kdscore.model.player import Player
from kdscore.model.score import Score
from kdscore.referee.answers import Dynasty, DynastyRow
from kdscore.referee.result import Result

MEASURES: dict[str, Callable[[Score], int]] = {
    "score": lambda score: score.total,
    "largest-territory": lambda score: score.largest_territory,
    "crowns": lambda score: score.crowns,
}


def ranks_of(merits: Sequence[tuple[float, ...]]) -> list[int]:
    """The highest comes first, and equals share a place: 1, 1, 3."""
    ascending = sorted(merits)
    return [1 + len(merits) - bisect_right(ascending, merit) for merit in merits]


def rank(scores: Sequence[Score], rules: Rules) -> tuple[list[int], str]:
    """Each player's rank, and the step of the tie-break that left one winner."""
    steps = TIEBREAKS[rules.tiebreak]
    by_hand = {score.total for score in scores if score.by_hand}  # nothing can break these ties
    merits = [
        tuple(MEASURES[step](score) for step in (steps[:1] if score.total in by_hand else steps))
        for score in scores
    ]
    for depth, step in enumerate(steps, 1):
        if ranks_of([merit[:depth] for merit in merits]).count(1) == 1:
            return ranks_of(merits), step
    return ranks_of(merits), "shared"


def winners(players: Sequence[Player], scores: Sequence[Score], rules: Rules) -> tuple[str, ...]:
    """The names of those who would come first with these scores."""
    ranks, _ = rank(scores, rules)
    return tuple(player.name for player, place in zip(players, ranks, strict=True) if place == 1)


def dynasty(games: Sequence[Result]) -> Dynasty:
    """The highest total wins, and equal totals share."""
    seats = [{standing.player.key: standing for standing in game.players} for game in games]
    rows = []
    for key in dict.fromkeys(key for game in seats for key in game):
        played = [game[key] for game in seats if key in game]
        scores = tuple(game[key].score.total if key in game else None for game in seats)
        total = sum(standing.score.total for standing in played)
        wins = sum(standing.rank == 1 for standing in played)
        rows.append(DynastyRow(played[0].name, 0, scores, total, wins))
    ranks = ranks_of([(row.total,) for row in rows])
    ranked = tuple(row._replace(rank=rank) for row, rank in zip(rows, ranks, strict=True))
    return Dynasty(tuple(games), ranked)
