"""Which games of a season are copies of others, so that each game counts once."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kdscore.model.season import Flaw, Played
from kdscore.model.text import fold_case

Copies = dict[str, tuple[Flaw, str]]
"""Why each is left out, by its place."""


def each_game_once(files: Sequence[Sequence[Played]]) -> Iterator[list[Played]]:
    """The games of each file, with the copies marked as left out.

    A game with a file of its own counts before a play of a log. A play that has been imported is
    dropped without a word, however its file has been corrected since.
    """
    saved = [game for games in files for game in games if game.number is None]
    copies = _older_copies(saved)
    copies |= _copies_among([game for game in saved if game.place not in copies])
    imported = {game.id for game in saved}
    counted: dict[object, list[Played]] = {}
    for game in saved:
        if not game.left_out and game.place not in copies:
            counted.setdefault(_points_of(game), []).append(game)
    for games in files:
        plays = [game for game in games if game.number is not None]
        copies |= _copies_in_a_log(plays, counted, imported)
        kept = [game for game in games if game.number is None or game.id not in imported]
        yield [game._replace(left_out=game.left_out or copies.get(game.place)) for game in kept]


def _copies_in_a_log(
    plays: Sequence[Played], counted: dict[object, list[Played]], imported: set[str]
) -> Copies:
    """Each game that counts already stands for one play. The other plays are added to those."""
    copies: Copies = {}
    own_imports = imported.intersection(play.id for play in plays)
    seen: Counter[object] = Counter()
    for play in plays:
        if play.left_out or play.id in imported:
            continue
        points = _points_of(play)
        alike = counted.setdefault(points, [])
        others = [g for g in alike if g.file != play.file and g.id not in own_imports]
        if seen[points] < len(others):
            copies[play.place] = Flaw.COPY, others[seen[points]].place
        else:
            alike.append(play)
        seen[points] += 1
    return copies


def _points_of(game: Played) -> object:
    """All that a log has to compare."""
    points = frozenset((fold_case(each.name), each.points) for each in game.appearances)
    return game.day or game.date, game.game, points


def _older_copies(games: Sequence[Played]) -> Copies:
    """Of the files with one id and one date, all but the one that was changed last."""
    by_age = sorted((game for game in games if game.id), key=lambda game: game.changed_at)
    newest = {(game.id, game.day or game.date): game for game in by_age}
    pairs = ((game, newest[game.id, game.day or game.date]) for game in by_age)
    return {game.place: (Flaw.OLDER, kept.place) for game, kept in pairs if kept is not game}


def _copies_among(games: Sequence[Played]) -> Copies:
    """The same date, names and grids. Two games of scores by hand differ if their ids do."""
    copies = {}
    earlier: dict[object, list[Played]] = {}
    for game in (each for each in games if not each.left_out):
        grids = (game.day or game.date, game.kingdoms) if game.kingdoms else _points_of(game)
        alike = earlier.setdefault(grids, [])
        first = next((other for other in alike if _is_a_copy(game, other)), None)
        if first:
            copies[game.place] = Flaw.COPY, first.place
        else:
            alike.append(game)
    return copies


def _is_a_copy(game: Played, other: Played) -> bool:
    if game.id and other.id:
        return bool(game.kingdoms)
    return _points_of(game) == _points_of(other)
