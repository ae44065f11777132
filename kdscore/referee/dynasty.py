"""Totals and standings over several games."""

from collections.abc import Iterator, Sequence

from kdscore.model.answers import Dynasty, House
from kdscore.model.result import Result
from kdscore.referee.ranking import places


def dynasty(games: Sequence[Result]) -> Dynasty:
    """The highest total wins, and equal totals share."""
    seats = [{standing.player.key: standing for standing in game.players} for game in games]
    houses = []
    for key in dict.fromkeys(key for game in seats for key in game):
        played = [game[key] for game in seats if key in game]
        scores = tuple(game[key].score.total if key in game else None for game in seats)
        total = sum(standing.score.total for standing in played)
        wins = sum(standing.rank == 1 for standing in played)
        houses.append(House(played[0].name, 0, scores, total, wins))
    ranks = places([(house.total,) for house in houses])
    ranked = tuple(house._replace(rank=rank) for house, rank in zip(houses, ranks, strict=True))
    return Dynasty(tuple(games), ranked, tuple(_warnings(games, houses)))


def _warnings(games: Sequence[Result], houses: Sequence[House]) -> Iterator[str]:
    for index, result in enumerate(games):
        game = f"game {index + 1} ({', '.join(result.game.files)})"
        for house in houses:
            if house.scores[index] is None:
                yield f"{house.name} is missing from {game}, and scores nothing there."
        if result.provisional:
            codes = ", ".join(dict.fromkeys(problem.code for problem in result.all_problems))
            state = "in doubt" if result.legal else "illegal"
            yield f"The totals count {game}, which is {state} ({codes}). Run kdscore score on it."
