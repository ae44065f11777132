"""A match of several games, which the highest total wins."""

from collections.abc import Sequence

from kdscore.referee.answers import Dynasty, DynastyRow
from kdscore.referee.result import GameResult
from kdscore.referee.standings import ranks_of


def add_up(games: Sequence[GameResult]) -> Dynasty:
    """Total each player's scores over the games, and rank the players by their totals.

    Equal totals share a rank. A game whose winner is open counts as nobody's win.
    """
    seats = [{standing.player.key: standing for standing in game.players} for game in games]
    keys = list(dict.fromkeys(key for game in seats for key in game))
    decided = [own for own, game in zip(seats, games, strict=True) if not game.winner_is_open]
    rows = []
    for key in keys:
        played = [game[key] for game in seats if key in game]
        scores = tuple(game[key].score.total if key in game else None for game in seats)
        total = sum(standing.score.total for standing in played)
        wins = sum(game[key].rank == 1 for game in decided if key in game)
        rows.append(DynastyRow(played[0].name, 0, scores, total, wins))
    ranks = ranks_of([(row.total,) for row in rows])
    ranked = tuple(row._replace(rank=rank) for row, rank in zip(rows, ranks, strict=True))
    leaders = [key for key, rank in zip(keys, ranks, strict=True) if rank == 1]
    possible, is_open = _prospects(games, keys, leaders)
    names = tuple(row.name for key, row in zip(keys, rows, strict=True) if key in possible)
    return Dynasty(tuple(games), ranked, is_open and len(keys) > 1, names)


def _prospects(
    games: Sequence[GameResult], keys: Sequence[str], leaders: Sequence[str]
) -> tuple[list[str], bool]:
    """Return the keys of the players who may still win the dynasty, and whether that is open.

    Every total that a game's open questions allow is considered. `keys` are those of all the
    players, and `leaders` are those with the highest total as the games stand.
    """
    if any(game.prospects.unknown for game in games):
        return list(keys), True
    totals = list(map(_possible_totals, games))

    def greatest_lead(key: str, rival: str) -> int:
        """Return the most points by which one player could finish ahead of the rival."""
        return sum(max(each.get(key, 0) - each.get(rival, 0) for each in game) for game in totals)

    possible = [key for key in keys if all(greatest_lead(key, rival) >= 0 for rival in keys)]
    may_be_passed = any(greatest_lead(rival, key) > 0 for key in leaders for rival in possible)
    is_unexplained = any(
        each.player.key in leaders and each.name in game.prospects.unexplained
        for game in games
        for each in game.players
    )
    return possible, possible != list(leaders) or may_be_passed or is_unexplained


def _possible_totals(game: GameResult) -> list[dict[str, int]]:
    """Return each set of totals that a game's open questions allow, by the players' keys."""
    keys = [each.player.key for each in game.players]
    return [dict(zip(keys, totals, strict=True)) for totals in game.prospects.possible_totals]
