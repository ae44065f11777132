"""Which games of a season are copies of others, so that each game counts once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from kdscore.model.season import Flaw, Played
from kdscore.model.text import fold_case

Copies = dict[str, tuple[Flaw, str]]
"""Why each is left out, by its place."""


class Scoreline(NamedTuple):
    """All that a log has to compare."""

    day: str
    game: str
    scores: frozenset[tuple[str, int]]


def each_game_once(files: Sequence[Sequence[Played]]) -> Iterator[list[Played]]:
    """The games of each file, with the copies marked as left out.

    A game with a file of its own counts before a play of a log. A play that has been imported is
    dropped without a word, however its file has been corrected since.
    """
    saved = [game for games in files for game in games if game.number is None]
    copies = _older_copies(saved)
    copies |= _copies_among([game for game in saved if game.place not in copies])
    copies |= _imported_and_entered([game for game in saved if game.place not in copies])
    imported = {game.id for game in saved}
    counted: dict[Scoreline, list[Played]] = {}
    for game in saved:
        if not game.left_out and game.place not in copies:
            for scoreline in known_as(game):
                counted.setdefault(scoreline, []).append(game)
    for games in files:
        plays = [game for game in games if game.number is not None]
        copies |= _copies_in_a_log(plays, counted, imported)
        kept = [game for game in games if game.number is None or game.id not in imported]
        yield [game._replace(left_out=game.left_out or copies.get(game.place)) for game in kept]


def _copies_in_a_log(
    plays: Sequence[Played], counted: dict[Scoreline, list[Played]], imported: set[str]
) -> Copies:
    """Each game that counts already stands for one play. The other plays are added to those."""
    copies: Copies = {}
    own_imports = imported.intersection(play.id for play in plays)
    seen: Counter[Scoreline] = Counter()
    for play in plays:
        if play.left_out or play.id in imported:
            continue
        scoreline = scoreline_of(play)
        alike = counted.setdefault(scoreline, [])
        # An earlier, shorter log may have left open which of its numbers is the month.
        unclear = counted.get(scoreline_of(play._replace(day=None)), []) if play.day else []
        from_elsewhere = [game for game in alike + unclear if game.file != play.file]
        others = [game for game in from_elsewhere if game.id not in own_imports]
        matched = seen[scoreline]  # that many of the others stand for earlier plays
        if matched < len(others):
            copies[play.place] = Flaw.COPY, others[matched].place
        else:
            alike.append(play)
        seen[scoreline] += 1
    return copies


def scoreline_of(game: Played) -> Scoreline:
    return Scoreline(str(_day_of(game)), game.game, _scores(game))


def known_as(game: Played) -> set[Scoreline]:
    """`season --sheet` leaves out a date that is unclear."""
    scoreline = scoreline_of(game)
    return {scoreline} if game.day else {scoreline, scoreline._replace(day="")}


def _day_of(game: Played) -> date | str:
    """A date that cannot be read is compared as it was written."""
    return game.day or game.date


def _scores(game: Played) -> frozenset[tuple[str, int]]:
    return frozenset((fold_case(each.name), each.points) for each in game.appearances)


def likely_corrections(new: Sequence[Played], saved: Sequence[Played]) -> list[Played]:
    """The saved games from which a new one of their day differs in one name or one score."""
    new_by_day: dict[tuple[date | str, str], list[Played]] = {}
    for game in new:
        new_by_day.setdefault((_day_of(game), game.game), []).append(game)
    found = []
    for old in saved:
        same_day = new_by_day.get((_day_of(old), old.game), [])
        if any(_differ_in_one_thing(old, game) for game in same_day):
            found.append(old)
    return found


def _differ_in_one_thing(old: Played, new: Played) -> bool:
    gone = _scores(old) - _scores(new)
    come = _scores(new) - _scores(old)
    if len(gone) != 1 or len(come) != 1:
        return False
    ((old_name, old_points),) = gone
    ((new_name, new_points),) = come
    return old_name == new_name or old_points == new_points


def _older_copies(games: Sequence[Played]) -> Copies:
    """Of the files with one id and one date, all but the one that was changed last."""
    by_age = sorted((game for game in games if game.id), key=lambda game: game.changed_at)
    newest = {(game.id, _day_of(game)): game for game in by_age}
    copies: Copies = {}
    for game in by_age:
        kept = newest[game.id, _day_of(game)]
        if kept is not game:
            copies[game.place] = Flaw.OLDER, kept.place
    return copies


def _copies_among(games: Sequence[Played]) -> Copies:
    """The same date, names and grids. Two games of scores by hand differ if their ids do."""
    copies = {}
    earlier: dict[tuple[date | str, int] | Scoreline, list[Played]] = {}
    for game in games:
        if game.left_out:
            continue
        grids = (_day_of(game), game.kingdoms) if game.kingdoms else scoreline_of(game)
        alike = earlier.setdefault(grids, [])
        first = next((other for other in alike if _is_a_copy(game, other)), None)
        if first:
            copies[game.place] = Flaw.COPY, first.place
        else:
            alike.append(game)
    return copies


def _imported_and_entered(games: Sequence[Played]) -> Copies:
    """A game that was entered takes the place of an imported one with its date, names and points.

    An import adds the second of two alike plays beside an entered game that stands for the first.
    """
    alike: dict[Scoreline, list[Played]] = {}
    for game in games:
        if not game.left_out:
            alike.setdefault(scoreline_of(game), []).append(game)
    copies = {}
    for group in alike.values():
        imported = [game for game in group if game.is_imported]
        entered = [game for game in group if not game.is_imported]
        plays = max((game.among_alike for game in imported), default=0)
        standing_in = max(plays - len(imported), 0)
        for copy, kept in zip(imported, entered[standing_in:], strict=False):
            copies[copy.place] = Flaw.COPY, kept.place
    return copies


def _is_a_copy(game: Played, other: Played) -> bool:
    if game.id and other.id:
        return bool(game.kingdoms)
    return scoreline_of(game) == scoreline_of(other)
