"""A season's standings, from the results of its games."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from kdscore.model.season import Appearance, FlawedFile, Season, SeasonRow
from kdscore.model.text import fold_case, without_accents
from kdscore.referee.result import GameResult
from kdscore.referee.standings import ranks_of

ORDERS = "wins", "share", "average", "total"


def appearances(result: GameResult) -> list[Appearance]:
    """All that a season keeps of a game."""
    players = len(result.players)
    return [Appearance(each.name, each.score.total, each.rank, players) for each in result.players]


def season(games: Sequence[Sequence[Appearance]], flawed: Sequence[FlawedFile], by: str) -> Season:
    """Ordered by one of `ORDERS`, and then by wins, fewer games, total and name."""
    played: dict[str, list[Appearance]] = {}
    for game in games:
        for each in game:
            played.setdefault(fold_case(each.name), []).append(each)
    rows = [SeasonRow(tuple(played[key])) for key in sorted(played)]
    ranks = ranks_of([(getattr(row, by), row.wins, -row.games, row.total) for row in rows])
    ranked = [row._replace(rank=rank) for row, rank in zip(rows, ranks, strict=True)]
    ranked.sort(key=lambda row: row.rank)
    similar = similar_names([[each.name for each in game] for game in games])
    return Season(len(games), tuple(ranked), tuple(flawed), similar, order=by)


def similar_names(tables: Sequence[Sequence[str]]) -> tuple[tuple[str, str], ...]:
    """The pairs that may be one player, each as it is first spelt. `tables` are games' players."""
    names: dict[str, str] = {}
    for table in tables:
        for name in table:
            names.setdefault(fold_case(name), name)
    met = _pairs_that_met(tables)
    pairs = (pair for pair in _similar(sorted(names)) if pair not in met)
    return tuple((names[one], names[other]) for one, other in pairs)


def _pairs_that_met(tables: Sequence[Sequence[str]]) -> set[tuple[str, str]]:
    """Two names of one game are two people, however alike they are."""
    met: set[tuple[str, str]] = set()
    for table in tables:
        names = sorted(map(fold_case, table))
        met.update(combinations(names, 2))
    return met


def _similar(names: list[str]) -> list[tuple[str, str]]:
    """The pairs of names that differ only by accents, by one letter, or by two that are swapped."""
    alike: dict[str, list[str]] = {}
    for name in names:
        for pattern in set(_patterns(name)):
            alike.setdefault(pattern, []).append(name)
    return sorted({pair for group in alike.values() for pair in combinations(group, 2)})


def _patterns(name: str) -> Iterator[str]:
    """The name without accents, with a gap for any one letter, and with any two in their order."""
    plain = without_accents(name)
    yield plain
    yield plain.rstrip(".,;!?")
    if len(plain) <= 2:
        return
    for at in range(len(plain) + 1):
        yield f"{plain[:at]}\0{plain[at:]}"
        if plain[at : at + 1].isalpha():
            yield f"{plain[:at]}\0{plain[at + 1 :]}"
        if plain[at : at + 2].isalpha():
            yield f"{plain[:at]}{sorted(plain[at : at + 2])}{plain[at + 2 :]}"
