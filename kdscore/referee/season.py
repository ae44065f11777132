"""A season's standings, from the results of its games."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from kdscore.model.season import Appearance, FlawedFile, Season, SeasonRow
from kdscore.model.text import fold_case, without_accents
from kdscore.referee.result import GameResult
from kdscore.referee.standings import ranks_of

ORDERS = "wins", "share", "average", "total"


def appearances(result: GameResult) -> list[Appearance]:
    """Return each player's name, points and rank in a game, as a season keeps them."""
    players = len(result.players)
    return [Appearance(each.name, each.score.total, each.rank, players) for each in result.players]


def season(games: Sequence[Sequence[Appearance]], flawed: Sequence[FlawedFile], by: str) -> Season:
    """Rank the players of these games, and return the season's standings.

    The order is by `by`, which is one of `ORDERS`, and then by wins, fewer games, total and name.
    """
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
    """Return the pairs of names that are so alike that they may be one player.

    `tables` holds the players' names of each game. Each name is returned as it was first spelt.
    """
    names: dict[str, str] = {}
    for table in tables:
        for name in table:
            names.setdefault(fold_case(name), name)
    met = _pairs_that_met(tables)
    pairs = (pair for pair in _similar(sorted(names)) if pair not in met)
    return tuple((names[one], names[other]) for one, other in pairs)


def _pairs_that_met(tables: Sequence[Sequence[str]]) -> set[tuple[str, str]]:
    """Return the sorted pairs of names, in lower case, that played in the same game.

    Such names are two people, however alike they are.
    """
    met: set[tuple[str, str]] = set()
    for table in tables:
        names = sorted(map(fold_case, table))
        met.update(combinations(names, 2))
    return met


def _similar(names: list[str]) -> list[tuple[str, str]]:
    """Return the pairs of names that differ only by accents, one letter, or two swapped letters.

    Punctuation at the end of a name is ignored too.
    """
    alike: dict[str, list[str]] = {}
    for name in names:
        for pattern in set(_patterns(name)):
            alike.setdefault(pattern, []).append(name)
    return sorted({pair for group in alike.values() for pair in combinations(group, 2)})


def _patterns(name: str) -> Iterator[str]:
    """Yield forms of a name, such that two similar names have at least one form in common.

    The forms have no accents. They have a gap for any one letter, or two neighbouring letters
    sorted.
    """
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
