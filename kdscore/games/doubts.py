"""Which plays of a log may be games that were seen before, so that an import must ask.

Nothing here decides. It only puts each play beside the game that the question is about.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import combinations
from typing import NamedTuple

from kdscore.formats.dates import possible_days
from kdscore.games.folder_index import NO_CLEAR_DAY, FolderIndex
from kdscore.games.import_record import ImportRecord
from kdscore.games.pairing import Pairing, Scoreline, name_of, offers_of, scoreline_of
from kdscore.games.recognising import free_games, originals_of
from kdscore.model.season import Played

Likeness = Callable[[Scoreline], Iterable[Hashable]]
"""The keys that two scorelines share if they are alike in one way."""


class Candidate(NamedTuple):
    """A game that a play might be."""

    game: str  # its name
    scoreline: Scoreline  # as a log last had it, or else as it is saved


def doubtful_plays(
    log: str, plays: Sequence[Played], known: Pairing, record: ImportRecord, folder: FolderIndex
) -> dict[int, Candidate]:
    """Return the game that each doubtful play might be, by the play's index."""
    unknown = known.plays_left
    if not unknown:
        return {}
    lost = [Candidate(each.game, each.scoreline) for each in record.lost_from(log, known.taken)]
    days = {day for play in unknown.values() for day in _days_around(play)}
    games = folder.on(days.union(*(each.scoreline.days for each in lost)))
    originals = originals_of(games)
    lost = [each._replace(game=originals.get(each.game, each.game)) for each in lost]
    lost.sort(key=lambda each: not folder.has(each.game))  # the deleted ones last
    free = free_games(games, known)
    unaccounted = [*lost, *map(_candidate, free)]
    beside = record.plays_beside(log)
    undated = [Candidate(each.game, each.scoreline) for each in beside if not each.scoreline.day]
    undated += (Candidate(name_of(g), scoreline_of(g)._replace(day="")) for g in free if not g.day)
    recorded = record.games()
    unrecorded = [_candidate(g) for g in free if g.is_imported and name_of(g) not in recorded]

    pairing = Pairing(list(unknown.values()))
    pairing.taken = set(known.taken)
    doubts: dict[int, Candidate] = {}
    for candidates, likeness in [
        (undated, _same_scores_and_no_date),
        (lost, _same_scores),
        (unaccounted, _same_day_and_points),
        (unaccounted, _same_day_names_and_a_score),
        (unaccounted, _same_day_and_names),
        (unrecorded, _two_same_points_within_a_day),
        (lost, _same_points),
        (lost, _one_same_score),
        (lost, _anything),
    ]:
        doubts = _paired(pairing, candidates, likeness) | doubts
    indexes = list(unknown)
    return {indexes[index]: doubts[index] for index in sorted(doubts)}


def _candidate(game: Played) -> Candidate:
    return Candidate(name_of(game), scoreline_of(game))


def _days_around(play: Played) -> list[str]:
    if not play.day:
        return scoreline_of(play).days or [NO_CLEAR_DAY]
    with suppress(OverflowError):
        return [str(play.day + timedelta(days)) for days in (-1, 0, 1)]
    return [str(play.day)]


def _paired(
    pairing: Pairing, candidates: Sequence[Candidate], likeness: Likeness
) -> dict[int, Candidate]:
    """Pair the plays that are left, and return those that have one of these candidates."""
    offers = offers_of((key, each.game) for each in candidates for key in likeness(each.scoreline))
    pairing.pair(offers, lambda play: likeness(scoreline_of(play)))
    by_name = {each.game: each for each in reversed(candidates)}
    return {index: by_name[name] for index, name in pairing.games.items() if name in by_name}


def _same_scores_and_no_date(line: Scoreline) -> list[Hashable]:
    return [] if line.day else [line.scores]


def _same_scores(line: Scoreline) -> list[Hashable]:
    return [line.scores]


def _same_day_and_points(line: Scoreline) -> list[Hashable]:
    return [(day, line.points) for day in line.days]


def _same_day_names_and_a_score(line: Scoreline) -> list[Hashable]:
    return [(day, line.names, score) for day in line.days for score in sorted(line.scores)]


def _same_day_and_names(line: Scoreline) -> list[Hashable]:
    return [(day, line.names) for day in line.days]


def _two_same_points_within_a_day(line: Scoreline) -> list[Hashable]:
    """Format 4 kept no record. It took other columns for players, and ignored a time's offset."""
    numbers = [day.toordinal() for day in possible_days(line.day)]
    pairs = list(combinations(line.points, 2))
    return [(number + step, pair) for number in numbers for step in (0, 1) for pair in pairs]


def _same_points(line: Scoreline) -> list[Hashable]:
    return [line.points]


def _one_same_score(line: Scoreline) -> list[Hashable]:
    return [*sorted(line.scores)]


def _anything(_line: Scoreline) -> list[Hashable]:
    return [None]
