"""Which plays of a log have been seen before, and which game each of them became."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from kdscore.formats.dates import read_date
from kdscore.formats.logs.play import Play
from kdscore.formats.logs.reader import ids_of
from kdscore.games.import_record import ImportRecord, Seen
from kdscore.model.season import Played
from kdscore.referee.copies import Scoreline, known_as, scoreline_of

# After a log was cleared, a new game may well have an old one's names and points by chance.
_LOST_WHEN_CLEARED = 10
_CORRECTED_IN_A_COPY = 3


class Arrival(NamedTuple):
    """A play that counts."""

    play: Play
    played: Played


def arrivals_among(plays: Iterable[Play], games: Iterable[Played]) -> list[Arrival]:
    return [each for each in map(Arrival, plays, games) if not each.played.left_out]


class Known(NamedTuple):
    game: str
    seen: Seen | None = None  # if this is the very play, which may have been corrected since


def name_of(game: Played) -> str:
    """By which the record knows it."""
    return game.id or PurePath(game.file).name


class Recogniser:
    """Each step takes the plays that are left, and each game stands for one play of the log."""

    def __init__(
        self, log: str, arrivals: Sequence[Arrival], record: ImportRecord, games: Sequence[Played]
    ) -> None:
        """`games` are those of the games folder."""
        self.known: dict[int, Known] = {}  # by the play's index
        self.own = record.logs.get(log, [])
        self._arrivals = arrivals
        self._scorelines = [scoreline_of(each.played) for each in arrivals]
        self._others = [seen for file, seen in reversed(record.logs.items()) if file != log]
        self._taken: set[str] = set()
        recorded = {each.game for seen in record.logs.values() for each in seen}
        # Format 4 kept no record, but made a game's id from its play.
        self._unrecorded = [game for game in games if game.is_imported and game.id not in recorded]
        self._by_the_logs_ids()
        self._by_unchanged_rows()
        self._by_ids_of_format_4(record.deleted - recorded)
        self._by_games_of_the_folder(games)
        self._by_corrected_rows()

    def _left(self) -> list[int]:
        return [index for index in range(len(self._arrivals)) if index not in self.known]

    def _pairs(
        self,
        candidates: Iterable[tuple[Hashable, Known]],
        keys_of: Callable[[int], Iterable[Hashable]],
    ) -> dict[int, Known]:
        """A free candidate with one of its keys for each play. Those with few choose first."""
        waiting: dict[Hashable, deque[Known]] = {}
        for key, known in candidates:
            if known.game not in self._taken:
                waiting.setdefault(key, deque()).append(known)
        keys = {n: [key for key in keys_of(n) if key in waiting] for n in self._left() if waiting}
        pairs = {}
        used = set()
        for index in sorted(keys, key=lambda n: sum(len(waiting[key]) for key in keys[n])):
            for queue in (waiting[key] for key in keys[index]):
                while queue and queue[0].game in used:
                    queue.popleft()
                if queue:
                    pairs[index] = queue.popleft()
                    used.add(pairs[index].game)
                    break
        return pairs

    def _take(self, pairs: Mapping[int, Known]) -> None:
        self.known |= pairs
        self._taken.update(known.game for known in pairs.values())

    def _by_the_logs_ids(self) -> None:
        everywhere = (each for seen in (self.own, *self._others) for each in seen)
        candidates = ((each.play_id, Known(each.game, each)) for each in everywhere if each.play_id)
        self._take(self._pairs(candidates, lambda index: [self._arrivals[index].play.id]))

    def _by_unchanged_rows(self) -> None:
        own = sorted(self.own, key=lambda each: each.is_gone)
        candidates = [(each.scoreline, Known(each.game, each)) for each in own]
        candidates += ((each.scoreline, Known(each.game)) for seen in self._others for each in seen)
        self._take(self._pairs(candidates, lambda index: [self._scorelines[index]]))

    def _by_ids_of_format_4(self, deleted: set[str]) -> None:
        ids = deleted.union(game.id for game in self._unrecorded)
        if not ids:
            return
        plays = [each.play for each in self._arrivals]
        as_then = [play._replace(day=read_date(play.date)) for play in plays]  # in no time zone
        ids_then = list(ids_of(as_then))
        candidates = ((each, Known(each)) for each in ids)
        self._take(self._pairs(candidates, lambda n: [self._arrivals[n].played.id, ids_then[n]]))
        by_day: dict[str, list[Played]] = {}
        for game in self._unrecorded:
            if game.id not in self._taken:
                by_day.setdefault(scoreline_of(game).day, []).append(game)
        for index in self._left():
            games = by_day.get(self._scorelines[index].day, [])
            alike = (game for game in games if _was_misnamed(game, self._scorelines[index]))
            if game_id := next((game.id for game in alike if game.id not in self._taken), None):
                self._take({index: Known(game_id)})

    def _by_games_of_the_folder(self, games: Sequence[Played]) -> None:
        own = {each.game: each for each in self.own}
        counted = ((game, name_of(game)) for game in games if not game.left_out)
        candidates = ((key, Known(n, own.get(n))) for game, n in counted for key in known_as(game))

        def keys_of(index: int) -> list[Scoreline]:
            # An earlier, shorter log may have left open which of its numbers is the month.
            scoreline = self._scorelines[index]
            return [scoreline, scoreline._replace(day=self._arrivals[index].play.date)]

        self._take(self._pairs(candidates, keys_of))

    def _by_corrected_rows(self) -> None:
        """A log under a new name is known by its rows."""
        self._take(self._corrections_of(self.own))
        for seen in () if self.own else self._others:
            pairs = self._corrections_of([replace(each) for each in seen])  # it keeps its own
            rows = [each for each in seen if not each.is_gone]
            unchanged = sum(each.game in self._taken for each in rows)
            is_alike = unchanged or len(pairs) >= _CORRECTED_IN_A_COPY
            if is_alike and 2 * (unchanged + len(pairs)) >= len(rows):
                self._take(pairs)
                break
        earlier = [Seen(game.id, scoreline_of(game), "") for game in self._unrecorded]
        pairs = self._corrections_of(earlier)
        if any(each.game in self._taken for each in earlier) or 2 * len(pairs) >= len(earlier):
            self._take(pairs)

    def _corrections_of(self, seen: Sequence[Seen]) -> dict[int, Known]:
        """For a play with an id of its own, only one that had none."""
        lost = [e for e in seen if not e.is_gone and not e.play_id and e.game not in self._taken]
        candidates = ((key, Known(e.game, e)) for e in lost for key in _but_one_thing(e.scoreline))
        pairs = self._pairs(candidates, lambda n: _but_one_thing(self._scorelines[n], is_new=True))
        if len(lost) - len(pairs) < _LOST_WHEN_CLEARED:
            return pairs
        days = {each.game: each.scoreline.day for each in lost}
        return {n: each for n, each in pairs.items() if days[each.game] == self._scorelines[n].day}


def _but_one_thing(scoreline: Scoreline, *, is_new: bool = False) -> Iterator[Hashable]:
    """Keys that an old and a new row share if they differ in one score, name, player or date."""
    day, game, scores = scoreline
    for name, points in sorted(scores):
        others = scores - {(name, points)}
        yield "score", day, game, others, name
        yield "name", day, game, others, points
        yield "added" if is_new else "removed", day, game, others
    yield "removed" if is_new else "added", day, game, scores
    yield "game", day, scores
    yield "date", game, scores


def _was_misnamed(game: Played, play: Scoreline) -> bool:
    """Format 4 has `Blue Score` for Blue, other columns as players, and guests without a number."""
    old = scoreline_of(game).scores
    return not play.scores <= old and all(
        any(points == was and (name in called or called in name) for called, was in old)
        for name, points in play.scores
    )
