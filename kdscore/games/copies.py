"""Which games of a season are copies of others, so that each game counts once."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from kdscore.games.pairing import Pairing, Scoreline, grouped, name_of, scoreline_of, winners_of
from kdscore.messages.season import game_in_short
from kdscore.model.season import Flaw, PlayedGame

Copies = dict[str, tuple[Flaw, str]]
"""The reason why each copy is left out, by the copy's place."""


def each_game_once(files: Sequence[Sequence[PlayedGame]]) -> Iterator[list[PlayedGame]]:
    """Yield the games of each file, with those that are copies of others marked as left out.

    A game with a file of its own counts before a play of a log. A play that has been imported is
    dropped without a warning, however its file has been corrected since.
    """
    saved = with_copies_marked([game for games in files for game in games if game.number is None])
    marked = {game.place: game for game in saved}
    counted = _CountedGames(saved)
    for games in files:
        plays = [game for game in games if game.number is not None]
        if plays:
            yield counted.add_log(plays)
        else:
            yield [marked[game.place] for game in games]


def with_copies_marked(saved: Sequence[PlayedGame]) -> list[PlayedGame]:
    """Return games that each have a file of their own, with the copies marked as left out."""
    copies = _files_with_one_id(saved)
    copies |= _copies_among([game for game in saved if game.place not in copies])
    copies |= _imported_and_entered([game for game in saved if game.place not in copies])
    return [game._replace(left_out=game.left_out or copies.get(game.place)) for game in saved]


class _CountedGames:
    """The games that count so far. Each stands for at most one play of each later log."""

    def __init__(self, saved: Sequence[PlayedGame]) -> None:
        self._saved = {name_of(game): game for game in saved}
        self._games: dict[str, PlayedGame] = {}  # by place, for the games that are offered
        self._offers: dict[Hashable, list[str]] = {}  # the places of the games with each key
        self._waiting = [game for game in saved if not game.left_out]  # not offered yet

    def add_log(self, plays: Sequence[PlayedGame]) -> list[PlayedGame]:
        """Return a log's plays that were not imported, with the copies marked as left out.

        The plays that count are then compared with the next log too.
        """
        self._offer_the_waiting()
        others = [play for play in plays if play.id not in self._saved]
        counting = [play for play in others if not play.left_out]
        pairing = Pairing(counting)
        pairing.taken = {self._saved[play.id].place for play in plays if play.id in self._saved}
        pairing.pair(self._offers, _same_scores)
        pairing.pair(self._offers, _same_points_and_a_player)
        marked = {
            counting[index].place: _as_a_copy(counting[index], self._games[place])
            for index, place in pairing.games.items()
        }
        others = [marked.get(play.place, play) for play in others]
        self._waiting = [play for play in others if not play.left_out]
        return others

    def _offer_the_waiting(self) -> None:
        """Index the games that were counted since the last log, so that the next can be matched."""
        for game in self._waiting:
            self._games[game.place] = game
            keys = {*_same_scores(game), *_same_points_and_a_player(game)}
            if not game.day:  # `season --sheet` leaves out a date that is unclear
                keys.update(_same_scores(game._replace(date="")))
            for key in keys:
                self._offers.setdefault(key, []).append(game.place)


def _same_scores(game: PlayedGame) -> list[Hashable]:
    """Return the keys that two games share if they have the same day, names and points."""
    scoreline = scoreline_of(game)
    return [(day, scoreline.scores) for day in scoreline.days or [""]]


def _same_points_and_a_player(game: PlayedGame) -> list[Hashable]:
    """Return the keys that two games share if they have one day, the same points and a name."""
    scoreline = scoreline_of(game)
    names = sorted(scoreline.names)
    return [(day, scoreline.points, name) for day in scoreline.days for name in names]


def _as_a_copy(play: PlayedGame, game: PlayedGame) -> PlayedGame:
    """Return a play marked as a copy of a game or, if their names differ, as a likely copy.

    A play without a date that is like another log's play still counts, with a warning, because
    nothing shows that the two are one game.
    """
    if not play.date and game.number is not None:
        return play._replace(flaws=(*play.flaws, (Flaw.UNDATED_TWIN, game.place)))
    if scoreline_of(play).scores == scoreline_of(game).scores:
        return play._replace(left_out=(Flaw.COPY, game.place))
    return play._replace(left_out=(Flaw.LIKELY_COPY, f"{game.place} ({game_in_short(game)})"))


def _files_with_one_id(games: Sequence[PlayedGame]) -> Copies:
    """Return the games to leave out among files that share an id.

    If they agree on the result, the first counts. If they do not, none does.
    """
    with_a_result = (each for each in games if each.left_out != (Flaw.HALF_ENTERED, ""))
    copies: Copies = {}
    for group in _groups_of_several((game.id, game) for game in with_a_result if game.id):
        by_result = {_result_of(game): game for game in reversed(group)}
        for game in group:
            rival = next((g for result, g in by_result.items() if result != _result_of(game)), None)
            if rival:
                copies[game.place] = Flaw.CONFLICT, rival.place
            elif game is not group[0]:
                copies[game.place] = Flaw.COPY, group[0].place
    return copies


def _result_of(game: PlayedGame) -> tuple[Scoreline, frozenset[str]]:
    """Return a game's day, names and points, and its winners, for comparing."""
    return scoreline_of(game), winners_of(game)


def _groups_of_several(games: Iterable[tuple[Hashable, PlayedGame]]) -> list[list[PlayedGame]]:
    """Group games by their keys, and return the groups that have more than one."""
    return [group for group in grouped(games).values() if len(group) > 1]


def _copies_among(games: Sequence[PlayedGame]) -> Copies:
    """Return the games to leave out because an earlier one has the same date, names and grids.

    Two games of scores by hand are no copies if their ids differ.
    """
    copies = {}
    for group in _groups_of_several(
        (_contents_of(game), game) for game in games if not game.left_out
    ):
        kept: list[PlayedGame] = []
        for game in group:
            first = next((other for other in kept if _is_a_copy(game, other)), None)
            if first:
                copies[game.place] = Flaw.COPY, first.place
            else:
                kept.append(game)
    return copies


def _contents_of(game: PlayedGame) -> Hashable:
    """Return the key under which copies are found: the date and the grids, or else the scores."""
    if game.kingdoms:
        return game.day or game.date, game.kingdoms
    return scoreline_of(game), game.is_imported


def _is_a_copy(game: PlayedGame, other: PlayedGame) -> bool:
    """Return whether two games with the same `_contents_of` are one game.

    With two ids, only equal grids show that. Otherwise their scores must be equal.
    """
    if game.id and other.id:
        return bool(game.kingdoms)
    return scoreline_of(game) == scoreline_of(other)


def _imported_and_entered(games: Sequence[PlayedGame]) -> Copies:
    """Return the imported games to leave out because the same game was also entered in kdscore.

    The two have the same date, names and points. An imported game stays if it is the second of two
    alike plays, and the entered game stands for the first.
    """
    copies = {}
    dated = (game for game in games if game.date and not game.left_out)
    for group in _groups_of_several((scoreline_of(game), game) for game in dated):
        imported = [game for game in group if game.is_imported]
        entered = [game for game in group if not game.is_imported]
        plays = max((game.among_alike for game in imported), default=0)
        standing_in = max(plays - len(imported), 0)
        for copy, kept in zip(imported, entered[standing_in:], strict=False):
            copies[copy.place] = Flaw.COPY, kept.place
    return copies
