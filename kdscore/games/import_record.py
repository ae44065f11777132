"""What imports have seen. It lies hidden among the games, because a deleted game has no file."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.referee.copies import Scoreline
from kdscore.storage import save_file, writing

_FILE = ".imports.json"
_DELETED = ".deleted-imports"  # a file of its own, because a game may be deleted during an import


@dataclass(eq=False)
class Seen:
    """One play of a log."""

    game: str  # the id of the game that it became, or else the name of that game's file
    scoreline: Scoreline  # as the log had it last
    agreed: str  # a hash of the play as it was when the log and the game last agreed
    play_id: str = ""
    is_gone: bool = False  # then no other row takes its place


class ImportRecord:
    def __init__(self, folder: Path) -> None:
        self._file = folder / _FILE
        self._text = ""
        self.logs: dict[str, list[Seen]] = {}  # by path, the one that was imported last at the end
        self.deleted: set[str] = set()  # the ids of imported games
        with suppress(OSError):
            self.deleted = set((folder / _DELETED).read_text("utf-8", "replace").split())
        try:
            self._text = self._file.read_text("utf-8")
            self._read(json.loads(self._text))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            message = tr(
                "This record of earlier imports cannot be read. Delete it, and import again. Games "
                "that you have deleted then come back."
            )
            raise InputError(message, SourceLocation(str(self._file))) from None

    def _read(self, written: dict[str, Any]) -> None:
        for log in written["logs"]:
            self.logs[log["file"]] = [
                Seen(
                    game, Scoreline(day, kind, frozenset(points.items())), agreed, play_id, is_gone
                )
                for game, day, kind, points, agreed, play_id, is_gone in log["plays"]
            ]

    def note(self, log: str, plays: list[Seen]) -> None:
        """All that is known of a log. A play that has moved here from another leaves that."""
        moved = set(plays)
        others = ((file, seen) for file, seen in self.logs.items() if file != log)
        left = {file: [each for each in seen if each not in moved] for file, seen in others}
        self.logs = {file: seen for file, seen in (left | {log: plays}).items() if seen}

    def save(self) -> None:
        logs = [{"file": file, "plays": list(map(_row, seen))} for file, seen in self.logs.items()]
        text = json.dumps({"logs": logs})
        if text != self._text and logs:
            save_file(str(self._file), text.encode())
            self._text = text


def _row(seen: Seen) -> list[object]:
    day, kind, points = seen.scoreline
    return [seen.game, day, kind, dict(sorted(points)), seen.agreed, seen.play_id, seen.is_gone]


def note_a_deletion(folder: Path, game_id: str) -> None:
    """The record lacks a game of format 4 until its log is imported again."""
    file = folder / _DELETED
    with writing(str(file)), file.open("a", encoding="utf-8") as stream:
        stream.write(f"{game_id}\n")
