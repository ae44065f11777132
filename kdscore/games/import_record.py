"""What imports have seen. It lies hidden among the games, because a deleted game has no file."""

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
    play_id: str = ""  # the log's own, which only the play's latest version keeps
    is_gone: bool = False  # from the log
    edited: str = ""  # when the log says that the play was last changed

    @property
    def key(self) -> Hashable:
        """Its day, names and points."""
        return self.scoreline.day, self.scoreline.scores

    @property
    def version(self) -> Hashable:
        return self.game, self.scoreline, self.agreed


class ImportRecord:
    """The record of one games folder. Raises `InputError` if it is damaged."""

    def __init__(self, folder: Path) -> None:
        self._folder = Path(real_path(str(folder)))
        self._file = folder / _FILE
        self._text = ""
        self._logs: dict[str, list[ImportedPlay]] = {}  # the one that was imported last at the end
        self.deleted: set[str] = set()  # the ids of imported games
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
        for log in _list_under("logs", written):
            match log:
                case {"file": str(file)}:
                    plays = map(_play_of, _list_under("plays", log))
                    self._logs.setdefault(self._within_the_folder(file), []).extend(plays)
                case _:
                    raise ValueError("file")

    def _within_the_folder(self, path: str) -> str:
        """Shorten the path of a log in the folder, so that the two can be moved together."""
        if Path(path).is_relative_to(self._folder):
            return Path(path).relative_to(self._folder).as_posix()
        return path

    def _name_of(self, log: str) -> str:
        return self._within_the_folder(real_path(log))

    @property
    def is_empty(self) -> bool:
        return not self._logs and not self.deleted

    def games(self) -> set[str]:
        """Return the name of every game that some play became."""
        return {each.game for plays in self._logs.values() for each in plays}

    def plays_of(self, log: str) -> list[ImportedPlay]:
        """Return all that the log at this path has ever held."""
        return self._logs.get(self._name_of(log), [])

    def plays_beside(self, log: str) -> list[ImportedPlay]:
        """Return all that the other logs have held, the latest log first."""
        own = self._name_of(log)
        others = (plays for name, plays in reversed(self._logs.items()) if name != own)
        return [each for plays in others for each in plays]

    def lost_from(self, log: str, games: Container[str]) -> list[ImportedPlay]:
        """Return the plays of a log's last import that became none of these games."""
        return [each for each in self.plays_of(log) if not each.is_gone and each.game not in games]

    def note(self, log: str, plays: Sequence[ImportedPlay]) -> None:
        """Store what a log holds now. A play with an id moves here from any other log.

        What the new plays take the place of is kept as gone, so that an old copy is known.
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
        logs = [{"file": name, "plays": list(map(_row, each))} for name, each in self._logs.items()]
        text = json.dumps({"logs": logs})
        if text != self._text and logs:
            save_file(str(self._file), text.encode())
            self._text = text


def _list_under(key: str, written: object) -> list[object]:
    found = written.get(key) if isinstance(written, dict) else None
    if not isinstance(found, list):
        raise ValueError(key)
    return found


def _play_of(row: object) -> ImportedPlay:
    """Read a play of the record. Only a log that says when it was changed adds the last item."""
    types = [str, str, str, dict, str, str, bool]
    if not isinstance(row, list) or list(map(type, row)) not in (types, [*types, str]):
        raise ValueError("play")
    game, day, kind, points, *rest = row
    if not game or set(map(type, points.values())) != {int}:
        raise ValueError("play")
    return ImportedPlay(game, Scoreline(day, kind, frozenset(points.items())), *rest)


def _row(play: ImportedPlay) -> list[object]:
    day, kind, points = play.scoreline
    row = [play.game, day, kind, dict(sorted(points)), play.agreed, play.play_id, play.is_gone]
    return [*row, play.edited] if play.edited else [*row]


def note_a_deletion(folder: Path, game_id: str) -> None:
    """The record lacks a game of format 4 until its log is imported again."""
    file = folder / _DELETED
    with writing(str(file)), file.open("a", encoding="utf-8") as stream:
        stream.write(f"{game_id}\n")
