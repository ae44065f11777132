"""The plays of logs, saved as ordinary games in the games folder, and corrected with their log."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import blake2s
from secrets import token_hex
from typing import NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.formats.files import read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.logs.play import LOGS_THAT_ARE_READ, Log, Request
from kdscore.formats.logs.reader import game_of, read_log
from kdscore.games.folder import (
    NewGameFiles,
    games_folder,
    games_in,
    glance_at,
    one_import,
    one_writer,
    read_game_file,
)
from kdscore.games.household import Household, games_before
from kdscore.games.import_record import ImportRecord, Seen
from kdscore.games.recognising import Arrival, Known, Recogniser, arrivals_among, name_of
from kdscore.games.saved_game import SavedGame
from kdscore.games.season import Found, games_of_a_log, read_all, saved_games, season_of
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.season import Flaw, Played, Season
from kdscore.model.text import fold_case
from kdscore.referee.copies import likely_corrections, scoreline_of
from kdscore.referee.season import similar_names
from kdscore.storage import real_path

Progress = Callable[[int, int], None]


class Change(NamedTuple):
    saved: Played
    logged: Played


@dataclass
class Imported:
    """What an import does, or would do."""

    added: list[Played] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    changed_in_both: list[Change] = field(default_factory=list)  # which are left as they are
    deleted: list[Played] = field(default_factory=list)
    gone: list[Played] = field(default_factory=list)  # from their log since its last import
    already_there: int = 0
    left_out: int = 0  # plays that cannot count
    other_games: Counter[str] = field(default_factory=Counter)
    warned: Season = field(default_factory=lambda: season_of([]))  # for its warnings
    perhaps_corrected: list[str] = field(default_factory=list)  # files much like a new game


def import_logs(
    files: Sequence[str],
    players: Collection[str],
    progress: Progress,
    *,
    is_a_dry_run: bool = False,
    restores: bool = False,
) -> Imported:
    """Nothing is saved unless every log can be read. An import that was stopped can be repeated.

    `restores` adds the games again that were deleted.
    """
    paths = {real_path(file): file for file in files}
    logs = {file: _log(file, players) for file in paths.values()}
    with one_import():
        importer = _Importer(paths.keys(), restores=restores)
        for file, log in logs.items():
            importer.plan(file, log)
        if not is_a_dry_run:
            importer.save(progress)
    return importer.report()


class _Importer:
    """It plans all before it saves any, so a dry run says the same."""

    def __init__(self, logs: Collection[str], *, restores: bool) -> None:
        files = [file for file in games_in(games_folder()) if real_path(file) not in logs]
        found = read_all(files)
        self._restores = restores
        self._record = ImportRecord(games_folder())
        self._had = saved_games(found)
        by_age = sorted(self._had, key=lambda game: game.changed_at)
        self._games = {name_of(game): game for game in by_age}
        self._damaged = {glance_at(each.file).id for each in found if not each.games} - {""}
        self._ids = {each.game for seen in self._record.logs.values() for each in seen}
        self._ids |= self._games.keys() | self._damaged | self._record.deleted
        self._new: dict[str, GameFile] = {}  # by id
        self._corrected: dict[str, tuple[SavedGame, GameFile]] = {}  # by the game's name
        self._in_a_log: set[str] = set()
        self._to_warn_of: list[Found] = []
        self._done = Imported()

    def plan(self, file: str, log: Log) -> None:
        found = games_of_a_log(file, log)
        arrivals = arrivals_among(log.plays, found.games)
        left_out = [game for game in found.games if game.left_out]
        recogniser = Recogniser(real_path(file), arrivals, self._record, self._had)
        added_before = len(self._done.added)
        changed_before = len(self._done.changed)
        seen = [self._plan_one(each, recogniser.known.get(n)) for n, each in enumerate(arrivals)]
        present = {each.game for each in seen}
        lost = [each for each in recogniser.own if each.game not in present]
        self._note_what_is_gone(lost, left_out)
        self._record.note(real_path(file), seen + lost)
        self._in_a_log |= present
        changed = [each.logged for each in self._done.changed[changed_before:]]
        games = [*self._done.added[added_before:], *changed, *left_out]
        self._to_warn_of.append(found._replace(games=games))
        self._done.left_out += sum(_flaw_of(game) is not Flaw.SUM for game in left_out)
        self._done.other_games += log.other_games

    def _plan_one(self, arrival: Arrival, known: Known | None) -> Seen:
        logged = game_of(arrival.play)
        as_logged = _hash_of(logged)
        scoreline = scoreline_of(arrival.played)
        seen = known.seen if known else None
        if not seen:
            seen = Seen(known.game if known else self._new_id(arrival), scoreline, as_logged)
        seen.scoreline = scoreline
        seen.play_id = arrival.play.id
        seen.is_gone = False
        if seen.game in self._games and seen.agreed != as_logged:
            self._plan_a_change(seen, arrival.played, logged)
        elif any(seen.game in each for each in (self._games, self._new, self._damaged)):
            self._done.already_there += 1
        elif known and not self._restores:
            self._done.deleted.append(arrival.played)
        else:
            if "." in seen.game:  # it was the name of a file without an id
                seen.game = token_hex(8)
            seen.agreed = as_logged
            self._new[seen.game] = logged._replace(id=seen.game)
            self._done.added.append(arrival.played)
        return seen

    def _new_id(self, arrival: Arrival) -> str:
        """A game that was corrected keeps the id of its first row."""
        game_id = token_hex(8) if arrival.played.id in self._ids else arrival.played.id
        self._ids.add(game_id)
        return game_id

    def _plan_a_change(self, seen: Seen, played: Played, logged: GameFile) -> None:
        game = self._games[seen.game]
        now = read_game_file(glance_at(game.file))
        if seen.game in self._corrected:
            _, now = self._corrected[seen.game]
        as_logged = _hash_of(logged)
        if now and _hash_of(now) == as_logged:
            seen.agreed = as_logged
            self._done.already_there += 1
        elif now and now.is_imported and _is_as_imported(now, game, seen):
            seen.agreed = as_logged
            self._corrected[seen.game] = SavedGame(game.file), _as_corrected(now, logged)
            self._done.changed.append(Change(game, played))
        else:
            self._done.changed_in_both.append(Change(game, played))

    def _note_what_is_gone(self, lost: Sequence[Seen], left_out: Sequence[Played]) -> None:
        """A row with a slip in it is not gone, and is known again once that is mended."""
        broken = [game for game in left_out if _flaw_of(game) is Flaw.BAD_PLAY]
        days = {str(game.day) if game.day else "" for game in broken}
        for seen in lost:
            if not seen.is_gone and seen.scoreline.day not in days:
                seen.is_gone = "" not in days
                if seen.game in self._games and seen.is_gone:
                    self._done.gone.append(self._games[seen.game])

    def save(self, progress: Progress) -> None:
        """The record comes last. Without it, the next import knows the games by what they hold."""
        household = Household(known=Household(partial(games_before, None)).members())
        count = len(self._new) + len(self._corrected)
        for done, (saved, game) in enumerate(self._corrected.values()):
            progress(done, count)
            with one_writer():
                if saved.has_changed() or saved.is_deleted():
                    message = tr("This game was changed during the import. Import again.")
                    raise InputError(message, SourceLocation(saved.file))
                saved.save(_with_colours(game, household))
        folder = NewGameFiles()
        for done, game in enumerate(self._new.values(), len(self._corrected)):
            progress(done, count)
            folder.save(_with_colours(game, household))
        self._record.save()

    def report(self) -> Imported:
        done = self._done
        new = [*done.added, *(each.logged for each in done.changed)]
        others = [game for game in self._had if name_of(game) not in self._in_a_log]
        done.perhaps_corrected = [game.place for game in likely_corrections(new, others)]
        replaced = {each.saved.place for each in done.changed}
        staying = [game for game in self._had if game.place not in replaced and not game.left_out]
        similar = similar_names([game.appearances for game in (*staying, *new)])
        names = {fold_case(each.name) for game in new for each in game.appearances}
        similar = tuple(pair for pair in similar if not names.isdisjoint(map(fold_case, pair)))
        done.warned = season_of(self._to_warn_of)._replace(kinds=(), similar_names=similar)
        return done


def _flaw_of(game: Played) -> Flaw | None:
    return game.left_out[0] if game.left_out else None


def _hash_of(game: GameFile) -> str:
    """Of all that a log says about a result. A kingdom has no points here, so it is a change."""
    seats = sorted((each.name, str(each.points_by_hand), each.head_start) for each in game.players)
    winners = sorted(map(fold_case, game.winners))
    facts = game.date, game.options.rules().game.family, seats, winners, game.is_finished
    return blake2s(repr(facts).encode(), digest_size=8).hexdigest()


def _is_as_imported(now: GameFile, game: Played, seen: Seen) -> bool:
    """Of a game of format 4, only its id tells."""
    return _hash_of(now) == seen.agreed if seen.agreed else bool(game.among_alike)


def _as_corrected(now: GameFile, logged: GameFile) -> GameFile:
    """What a log does not say stays."""
    seated = Household(known=now.players)
    players = [replace(seated.as_remembered(p), head_start=p.head_start) for p in logged.players]
    is_the_same_game = now.options.rules().game.family == logged.options.rules().game.family
    return now._replace(
        players=tuple(players),
        options=now.options if is_the_same_game else logged.options,
        date=logged.date,
        winners=logged.winners,
        notes=logged.notes or now.notes,
    )


def _with_colours(game: GameFile, household: Household) -> GameFile:
    """A log's points are final, so nobody gets a head start."""
    players = [replace(p, colour=household.as_remembered(p).colour) for p in game.players]
    coloured = household.with_colours(players)
    for player in coloured:
        if not household.find(player.name):
            household.prefer(player)
    return game._replace(players=coloured)


def _log(file: str, players: Collection[str]) -> Log:
    """As in a season, a file is a log only if it is no game."""
    try:
        read_files([open_input(file)])
    except InputError as error:
        log = read_log(Request(file, players))
        if log:
            return log
        raise InputError(f"{error.message} {LOGS_THAT_ARE_READ}", error.place) from None
    message = f"This is one game, and no log. To count it, copy it into {games_folder()}."
    raise InputError(message, SourceLocation(file))
