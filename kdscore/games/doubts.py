"""Finding the plays of a log that may be games seen before, about which an import must ask.

Nothing here decides. It only puts each play beside the game that the question is about.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import timedelta
from itertools import combinations
from typing import NamedTuple

from kdscore.formats.dates import can_be_a_games_day, possible_days
from kdscore.games.folder_index import NO_CLEAR_DAY, FolderIndex
from kdscore.games.import_record import ImportRecord
from kdscore.games.pairing import Pairing, Scoreline, grouped, name_of, scoreline_of
from kdscore.games.recognising import free_games, originals_of
from kdscore.model.season import PlayedGame

Likeness = Callable[[Scoreline], Iterable[Hashable]]
"""Returns the keys of a scoreline. Two scorelines that share a key are alike in one way."""


class Candidate(NamedTuple):
    """A game that a play might be."""

    game: str  # the game's id, or else the name of its file
    scoreline: Scoreline  # as a log last had it, or else as it is saved


def doubtful_plays(
    log: str, plays: Sequence[PlayedGame], known: Pairing, record: ImportRecord, folder: FolderIndex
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
    elsewhere = [Candidate(each.game, each.scoreline) for each in record.plays_beside(log)]
    undated = [each for each in elsewhere if not each.scoreline.day]
    undated += (_candidate(game._replace(date="")) for game in free if not game.day)
    on_any_day = [each for each in elsewhere if _may_be_any_day(each.scoreline)]
    recorded = record.games()
    unrecorded = [_candidate(g) for g in free if g.is_imported and name_of(g) not in recorded]

    doubts = _Doubts(plays, known)
    doubts.add(undated, _same_scores_and_no_date)
    doubts.add([*lost, *on_any_day], _same_scores)
    doubts.add(elsewhere, _same_scores, only=_may_be_any_day)
    doubts.add(unaccounted, _same_day_and_points)
    doubts.add(unaccounted, _same_day_names_and_a_score)
    doubts.add(unaccounted, _same_day_and_names)
    doubts.add(unrecorded, _two_same_points_within_a_day)
    doubts.add(lost, _same_points)
    doubts.add(lost, _one_same_score)
    doubts.add(lost, _anything)
    return dict(sorted(doubts.candidates.items()))


class _Doubts:
    """The candidate found for each play. A play keeps its first, so the closest must come first."""

    def __init__(self, plays: Sequence[PlayedGame], known: Pairing) -> None:
        self.candidates: dict[int, Candidate] = {}
        self._pairing = Pairing(plays)
        self._pairing.games = dict(known.games)
        self._pairing.taken = set(known.taken)

    def add(
        self,
        candidates: Sequence[Candidate],
        likeness: Likeness,
        only: Callable[[Scoreline], bool] = bool,
    ) -> None:
        """Give each play that has no game yet a candidate that is like it, if `only` accepts it."""

        def keys_of(play: PlayedGame) -> Iterable[Hashable]:
            """Return a play's keys for this likeness, or none if `only` does not accept it."""
            scoreline = scoreline_of(play)
            return likeness(scoreline) if only(scoreline) else ()

        offers = grouped((key, c.game) for c in candidates for key in likeness(c.scoreline))
        by_name = {each.game: each for each in reversed(candidates)}
        for index, name in self._pairing.pair(offers, keys_of).items():
            self.candidates[index] = by_name[name]


def _candidate(game: PlayedGame) -> Candidate:
    """Return a saved game as a candidate, with its name and its scoreline."""
    return Candidate(name_of(game), scoreline_of(game))


def _days_around(play: PlayedGame) -> list[str]:
    """Return the days on which to look for a play's game: its own, and one before and after.

    For an unclear or missing date, they are the days that it could be, or `NO_CLEAR_DAY`.
    """
    if play.day and can_be_a_games_day(play.day):
        return [str(play.day + timedelta(days)) for days in (-1, 0, 1)]
    return scoreline_of(play).days or [NO_CLEAR_DAY]


def _may_be_any_day(line: Scoreline) -> bool:
    """Return whether a scoreline's date names no day, as `13-Mar` and a serial 46094 do not."""
    return bool(line.day) and not possible_days(line.day)


def _same_scores_and_no_date(line: Scoreline) -> list[Hashable]:
    """Return the key shared by undated scorelines with the same names and points."""
    return [] if line.day else [line.scores]


def _same_scores(line: Scoreline) -> list[Hashable]:
    """Return the key shared by scorelines with the same names and points, on any day."""
    return [line.scores]


def _same_day_and_points(line: Scoreline) -> list[Hashable]:
    """Return the keys shared by scorelines with one day and the same points, whoever has them."""
    return [(day, line.points) for day in line.days]


def _same_day_names_and_a_score(line: Scoreline) -> list[Hashable]:
    """Return the keys shared by scorelines with one day, the same names and one equal score."""
    return [(day, line.names, score) for day in line.days for score in sorted(line.scores)]


def _same_day_and_names(line: Scoreline) -> list[Hashable]:
    """Return the keys shared by scorelines with one day and the same names."""
    return [(day, line.names) for day in line.days]


def _two_same_points_within_a_day(line: Scoreline) -> list[Hashable]:
    """Return the keys shared by scorelines with two equal points, at most a day apart.

    This finds games that format 4 imported. It kept no record, took other columns for players, and
    ignored a time's offset.
    """
    numbers = [day.toordinal() for day in possible_days(line.day)]
    pairs = list(combinations(line.points, 2))
    return [(number + step, pair) for number in numbers for step in (0, 1) for pair in pairs]


def _same_points(line: Scoreline) -> list[Hashable]:
    """Return the key shared by scorelines with the same points, whoever has them, on any day."""
    return [line.points]


def _one_same_score(line: Scoreline) -> list[Hashable]:
    """Return the keys shared by scorelines in which one player has the same points."""
    return [*sorted(line.scores)]


def _anything(_line: Scoreline) -> list[Hashable]:
    """Return one key that all scorelines share, so that any play matches any candidate."""
    return [None]
