"""The record of what imports have seen, in hidden files of the games folder.

The games' own files cannot hold it, because a deleted game has no file.
"""

import json
from collections.abc import Container, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kdscore.games.pairing import Scoreline
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.storage import real_path, save_file, writing

_FILE = ".imports.json"
_DELETED = ".deleted-imports"  # a file of its own, because a game may be deleted during an import


class ImportedPlay(NamedTuple):
    """One play of a log, or an earlier version of one."""

    game: str  # the id of the game that it became, or else the name of that game's file
    scoreline: Scoreline  # as the log had it
    agreed: str  # a hash of the play as it was when the log and the game last agreed
    play_id: str = ""  # the log's own id, which only the play's latest version keeps
    is_gone: bool = False  # whether the log no longer has this version
    edited: str = ""  # when the log says that the play was last changed

    @property
    def key(self) -> Hashable:
        """Return the play's day, names and points, by which the same row is known again."""
        return self.scoreline.day, self.scoreline.scores

    @property
    def version(self) -> Hashable:
        """Return a value that is equal for two items if they are one version of one game's play."""
        return self.game, self.scoreline, self.agreed


class ImportRecord:
    """The plays of each log that was imported into one folder, and the games deleted since."""

    def __init__(self, folder: Path) -> None:
        """Read the folder's record, which may be missing. Raise `InputError` if it is damaged."""
        self._folder = Path(real_path(str(folder)))
        self._file = folder / _FILE
        self._text = ""
        self._logs: dict[str, list[ImportedPlay]] = {}  # by log, the latest import at the end
        self.deleted: set[str] = set()  # the ids of the imported games that were deleted
        with suppress(OSError):
            self.deleted = set((folder / _DELETED).read_text("utf-8", "replace").split())
        try:
            self._text = self._file.read_text("utf-8")
            self._read(json.loads(self._text))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, RecursionError):
            message = tr(
                "This record of earlier imports cannot be read. Delete it, and import again. Games "
                "that you have deleted then come back."
            )
            raise InputError(message, SourceLocation(str(self._file))) from None

    def _read(self, written: object) -> None:
        """Add the logs of the record's parsed JSON, or raise `ValueError` if its layout is bad."""
        for log in _list_under("logs", written):
            match log:
                case {"file": str(file)}:
                    plays = map(_play_of, _list_under("plays", log))
                    self._logs.setdefault(self._within_the_folder(file), []).extend(plays)
                case _:
                    raise ValueError("file")

    def _within_the_folder(self, path: str) -> str:
        """Return a path relative to the games folder if it lies there, and else as it is.

        So a log and its folder can be moved together.
        """
        if Path(path).is_relative_to(self._folder):
            return Path(path).relative_to(self._folder).as_posix()
        return path

    def _name_of(self, log: str) -> str:
        """Return the path under which the record keeps a log."""
        return self._within_the_folder(real_path(log))

    @property
    def is_empty(self) -> bool:
        """Return whether the record has no log and no deleted game."""
        return not self._logs and not self.deleted

    def games(self) -> set[str]:
        """Return the name of every game that some play became."""
        return {each.game for plays in self._logs.values() for each in plays}

    def plays_of(self, log: str) -> list[ImportedPlay]:
        """Return every play that was ever imported from the log at this path, in every version."""
        return self._logs.get(self._name_of(log), [])

    def plays_beside(self, log: str) -> list[ImportedPlay]:
        """Return the recorded plays of all logs but this one, the latest log first."""
        own = self._name_of(log)
        others = (plays for name, plays in reversed(self._logs.items()) if name != own)
        return [each for plays in others for each in plays]

    def lost_from(self, log: str, games: Container[str]) -> list[ImportedPlay]:
        """Return the plays of a log's last import whose games are not among these names."""
        return [each for each in self.plays_of(log) if not each.is_gone and each.game not in games]

    def note(self, log: str, plays: Sequence[ImportedPlay]) -> None:
        """Note in memory which plays a log holds now. A play with an id moves from any other log.

        The log's earlier plays are kept as gone, so that an old copy of the log is still known.
        """
        own = self._name_of(log)
        ids = {(each.game, each.play_id) for each in plays if each.play_id}
        versions = {each.version for each in plays}
        logs: dict[str, list[ImportedPlay]] = {}
        for name, earlier in self._logs.items():
            kept = logs[name] = []
            for each in earlier:
                has_moved = (each.game, each.play_id) in ids
                if name != own and not has_moved:
                    kept.append(each)
                elif each.version not in versions:
                    play_id = "" if has_moved else each.play_id
                    kept.append(each._replace(play_id=play_id, is_gone=True))
        logs[own] = [*plays, *logs.pop(own, [])]
        self._logs = {name: kept for name, kept in logs.items() if kept}

    def save(self) -> None:
        """Write the record's file, unless it is unchanged or has no log."""
        logs = [{"file": name, "plays": list(map(_row, each))} for name, each in self._logs.items()]
        text = json.dumps({"logs": logs})
        if text != self._text and logs:
            save_file(str(self._file), text.encode())
            self._text = text


def _list_under(key: str, written: object) -> list[object]:
    """Return the list under a key of a JSON object, or raise `ValueError` if there is none."""
    found = written.get(key) if isinstance(written, dict) else None
    if not isinstance(found, list):
        raise ValueError(key)
    return found


def _play_of(row: object) -> ImportedPlay:
    """Read a play from its list in the record's JSON, or raise `ValueError` if that is bad.

    The list has an eighth item only if the log says when the play was changed.
    """
    types = [str, str, str, dict, str, str, bool]
    if not isinstance(row, list) or list(map(type, row)) not in (types, [*types, str]):
        raise ValueError("play")
    game, day, kind, points, *rest = row
    if not game or set(map(type, points.values())) != {int}:
        raise ValueError("play")
    return ImportedPlay(game, Scoreline(day, kind, frozenset(points.items())), *rest)


def _row(play: ImportedPlay) -> list[object]:
    """Return the list that stands for a play in the record's JSON."""
    day, kind, points = play.scoreline
    row = [play.game, day, kind, dict(sorted(points)), play.agreed, play.play_id, play.is_gone]
    return [*row, play.edited] if play.edited else [*row]


def note_a_deletion(folder: Path, game_id: str) -> None:
    """Add an imported game's id to the folder's list of deleted ones, so that it stays out.

    The record alone would not do: it lacks a game of format 4 until its log is imported again.
    """
    file = folder / _DELETED
    with writing(str(file)), file.open("a", encoding="utf-8") as stream:
        stream.write(f"{game_id}\n")
