"""Importing the plays of logs as ordinary games.

A play is known, or new, or must be asked about.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from secrets import token_hex
from typing import NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.formats.files import read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.logs.play import LOGS_THAT_ARE_READ, Log, Play, Request
from kdscore.formats.logs.reader import game_of, read_log
from kdscore.games.corrections import agree, as_corrected, as_recorded, hash_of
from kdscore.games.doubts import Candidate, doubtful_plays
from kdscore.games.folder import games_folder, one_import, read_game_file
from kdscore.games.folder_index import FolderIndex
from kdscore.games.import_record import ImportedPlay, ImportRecord
from kdscore.games.import_saving import GameToSave, Progress, save_games
from kdscore.games.pairing import scoreline_of
from kdscore.games.played import GamesInFile, games_of_a_log
from kdscore.games.recognising import RecordedVersions, known_plays
from kdscore.games.saved_game import SavedGame
from kdscore.games.season import season_of
from kdscore.games.summary import summary_of
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.season import Flaw, PlayedGame, Season
from kdscore.model.text import fold_case
from kdscore.referee.season import similar_names
from kdscore.storage import real_path


class Answer(Enum):
    """What the user says that the doubtful plays are."""

    SAME_GAMES = auto()
    OTHER_GAMES = auto()


class Change(NamedTuple):
    """A saved game, and the play of a log that differs from it."""

    saved: PlayedGame
    logged: PlayedGame


class DoubtfulPlay(NamedTuple):
    """A play that may be a game that was seen before."""

    logged: PlayedGame
    candidate: Candidate
    saved: PlayedGame | None  # the candidate's game, unless it was deleted or cannot be read


@dataclass
class ImportReport:
    """What an import does, or would do."""

    unanswered: list[DoubtfulPlay] = field(
        default_factory=list
    )  # if there is any, nothing is saved
    added: list[PlayedGame] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)  # games corrected by a play with an id
    replaced: list[Change] = field(default_factory=list)  # games replaced on the user's answer
    differing: list[Change] = field(default_factory=list)  # games that are left as they are
    deleted: list[PlayedGame] = field(default_factory=list)  # plays whose games stay deleted
    gone: list[PlayedGame] = field(default_factory=list)  # games whose log no longer has them
    already_there: int = 0
    left_out: int = 0  # plays that cannot count
    other_games: Counter[str] = field(default_factory=Counter)
    warned: Season = field(default_factory=lambda: season_of([]))  # kept only for its warnings

    @property
    def saved(self) -> list[PlayedGame]:
        """Return the plays that are saved as their log has them: added, changed or replaced."""
        return [*self.added, *(each.logged for each in [*self.changed, *self.replaced])]


def import_logs(
    files: Sequence[str],
    players: Collection[str],
    progress: Progress,
    *,
    answer: Answer | None = None,
    is_a_dry_run: bool = False,
    restores: bool = False,
) -> ImportReport:
    """Import logs. Nothing is saved unless every log can be read, and no doubt is left open.

    An import that was stopped can be repeated. `restores` adds the games again that were deleted.
    """
    paths = {real_path(file): file for file in files}
    logs = {file: _read_a_log(file, players) for file in paths.values()}
    with one_import():
        importer = _Importer(answer, restores=restores)
        for file, log in logs.items():
            importer.plan(file, log)
        done = importer.report()
        if not is_a_dry_run and not done.unanswered:
            importer.save(progress)
    return done


class _Importer:
    """Plans all of an import before it saves any of it, so that a dry run reports the same."""

    def __init__(self, answer: Answer | None, *, restores: bool) -> None:
        self._answer = answer
        self._restores = restores
        self._record = ImportRecord(games_folder())
        self._folder = FolderIndex(games_folder())
        self._used_ids = self._record.games() | self._record.deleted
        self._to_save: dict[str, GameToSave] = {}  # by the game's name
        self._found: list[GamesInFile] = []
        self._done = ImportReport()

    def plan(self, file: str, log: Log) -> None:
        """Decide what becomes of each play of one log, and note that in memory.

        Nothing is saved.
        """
        found = games_of_a_log(file, log)
        pairs = zip(log.plays, found.games, strict=True)
        rows = [(play, played) for play, played in pairs if not played.left_out]
        games = [played for _, played in rows]
        known = known_plays(file, games, self._record, self._folder)
        doubts = doubtful_plays(file, games, known, self._record, self._folder)
        if not self._answer:
            for index, doubt in doubts.items():
                saved = self._folder.named(doubt.game)
                self._done.unanswered.append(DoubtfulPlay(games[index], doubt, saved))
        versions = RecordedVersions(file, self._record)
        plays = []
        for index, (play, played) in enumerate(rows):
            if index in known.games:
                plays.append(self._plan_a_known_play(known.games[index], play, played, versions))
            elif index in doubts and self._answer is Answer.SAME_GAMES:
                plays.append(self._plan_a_replacement(doubts[index], play, played))
            else:
                plays.append(self._plan_a_new_game(self._new_id(played), play, played))
        left_out = [game for game in found.games if game.left_out]
        lost = self._record.lost_from(file, {each.game for each in plays})
        self._record.note(file, [*plays, *self._waiting_to_be_mended(lost, left_out)])
        self._found.append(found)
        self._done.left_out += sum(_flaw_of(game) is not Flaw.SUM for game in left_out)
        self._done.other_games += log.other_games

    def _new_id(self, played: PlayedGame) -> str:
        """Return the id for a play's new game: its hash, or a random id if that is taken.

        The hash can be taken because a game that was corrected keeps the id of its first row.
        """
        is_used = played.id in self._used_ids or self._folder.has_the_id(played.id)
        return token_hex(8) if is_used else played.id

    def _plan_a_new_game(self, game_id: str, play: Play, played: PlayedGame) -> ImportedPlay:
        """Plan to save a play as a new game with this id, and return its item for the record."""
        self._to_save[game_id] = GameToSave(game_of(play).with_id(game_id))
        self._folder.plan(played._replace(id=game_id))
        self._done.added.append(played)
        return as_recorded(game_id, play, played)

    def _plan_a_deleted_game(self, name: str, play: Play, played: PlayedGame) -> ImportedPlay:
        """Leave out a play whose game was deleted, or plan to restore it if that was asked for.

        It returns the play's item for the record.
        """
        if not self._restores:
            self._done.deleted.append(played)
            return as_recorded(name, play, played)
        is_a_files_name = "." in name
        return self._plan_a_new_game(token_hex(8) if is_a_files_name else name, play, played)

    def _plan_a_known_play(
        self, name: str, play: Play, played: PlayedGame, versions: RecordedVersions
    ) -> ImportedPlay:
        """Plan a play that belongs to the game of this name, and return its item for the record.

        The game changes only if the play has an id and was corrected in its log, and the game was
        not corrected in kdscore.
        """
        if not self._folder.has(name):
            return self._plan_a_deleted_game(name, play, played)
        now = as_recorded(name, play, played)
        before = versions.last_of(now, played)
        if versions.is_outdated(now):
            self._leave(name, play, played)
            return now._replace(play_id="")
        if not before:
            self._leave(name, play, played)
            return now
        if before.agreed == now.agreed:
            self._done.already_there += 1
            return now._replace(edited=max(now.edited, before.edited))
        if play.id and play.id == before.play_id and self._is_as_logged(name, before):
            self._done.changed.append(self._correct(name, play, played, keeps_the_old=False))
            return now
        agrees = self._leave(name, play, played)
        return now if agrees else now._replace(agreed=before.agreed)  # so the next import warns too

    def _plan_a_replacement(self, doubt: Candidate, play: Play, played: PlayedGame) -> ImportedPlay:
        """Plan a doubtful play that the user says is its candidate, and return its record item.

        The play replaces the game if that was imported, unless the two were logged alike.
        """
        name = doubt.game
        if not self._folder.has(name):
            return self._plan_a_deleted_game(name, play, played)
        if self._imported_contents(name) and doubt.scoreline != scoreline_of(played):
            self._done.replaced.append(self._correct(name, play, played, keeps_the_old=True))
        else:
            self._leave(name, play, played)
        return as_recorded(name, play, played)

    def _leave(self, name: str, play: Play, played: PlayedGame) -> bool:
        """Report that a game stays as it is, and return whether it agrees with its play."""
        game = self._folder.named(name)
        if game and not agree(game, play, played):
            self._done.differing.append(Change(game, played))
            return False
        self._done.already_there += 1
        return game is not None

    def _is_as_logged(self, name: str, play: ImportedPlay) -> bool:
        """Return whether a game was imported as this play, and not corrected in kdscore since."""
        contents = self._imported_contents(name)
        return contents is not None and hash_of(contents) == play.agreed

    def _imported_contents(self, name: str) -> GameFile | None:
        """Return what a game's file holds, if it was imported and no other file has its id."""
        if name in self._to_save:
            return self._to_save[name].contents
        file, *others = self._folder.files_of(name)
        if others or not self._folder.named(name):
            return None
        contents = read_game_file(summary_of(file))
        return contents if contents and contents.identity.is_imported else None

    def _correct(self, name: str, play: Play, played: PlayedGame, *, keeps_the_old: bool) -> Change:
        """Plan to give an imported game the result of its play, and return the two for the report.

        `keeps_the_old` first copies the game's file into the folder of replaced games.
        """
        game = self._folder.named(name)
        assert game
        planned = self._to_save.get(name)
        if not planned:
            saved = SavedGame(self._folder.files_of(name)[0])
            planned = GameToSave(saved.contents, saved)
        contents = as_corrected(planned.contents, game_of(play))
        self._to_save[name] = GameToSave(
            contents, planned.saved, planned.keeps_the_old or keeps_the_old
        )
        self._folder.plan(played._replace(id=name))
        return Change(game, played)

    def _waiting_to_be_mended(
        self, lost: Sequence[ImportedPlay], left_out: Sequence[PlayedGame]
    ) -> list[ImportedPlay]:
        """Return the `lost` plays that may still be in the log, as a row that cannot be read.

        Such a row has the play's day, or none. The games of the other lost plays are reported as
        gone.
        """
        broken = [game for game in left_out if _flaw_of(game) is Flaw.BAD_PLAY]
        days = {str(game.day) if game.day else "" for game in broken}
        waiting = []
        for play in lost:
            if "" in days or play.scoreline.day in days:
                waiting.append(play)
            elif game := self._folder.named(play.game):
                self._done.gone.append(game)
        return waiting

    def save(self, progress: Progress) -> None:
        """Write the planned games, and then the record of imports.

        If it stops before the record, the next import knows the games by what they hold.
        """
        save_games(self._to_save.values(), progress)
        self._record.save()

    def report(self) -> ImportReport:
        """Return what the import does, with the warnings about the plays that it saves or skips."""
        done = self._done
        places = {game.place for game in done.saved}
        to_warn_of = [
            found._replace(games=[g for g in found.games if g.left_out or g.place in places])
            for found in self._found
        ]
        names = {fold_case(each.name) for game in done.saved for each in game.appearances}
        pairs = similar_names(list(self._folder.tables())) if names else ()
        similar = tuple(pair for pair in pairs if not names.isdisjoint(map(fold_case, pair)))
        season = season_of(to_warn_of, looks_for_copies=False)
        done.warned = season._replace(kinds=(), similar_names=similar)
        return done


def _flaw_of(game: PlayedGame) -> Flaw | None:
    """Return why a game is left out, or None if it counts."""
    return game.left_out[0] if game.left_out else None


def _read_a_log(file: str, players: Collection[str]) -> Log:
    """Read a file as a log, or raise `InputError` if it is one game or cannot be read."""
    try:
        read_files([open_input(file)])
    except InputError as error:
        log = read_log(Request(file, players))
        if log:
            return log
        raise InputError(f"{error.message} {LOGS_THAT_ARE_READ}", error.place) from None
    message = f"This is one game, and no log. To count it, copy it into {games_folder()}."
    raise InputError(message, SourceLocation(file))
