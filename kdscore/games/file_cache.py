"""Values made from the games' files, kept in memory while the files' contents stay the same."""

import os
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from kdscore.formats import limits

MOST_CACHED_FILES = 20_000

_T = TypeVar("_T")


class FileState(NamedTuple):
    """A file's contents and size. Its time would miss a second save in one tick of the clock."""

    data: bytes  # only the start, if the file is a long log
    size: int
    changed_at: float  # the time of a long log's last change, and 0 for any other file


def state_of(file: str) -> FileState | None:
    """Read a file's present contents and size, or return None if it cannot be read."""
    try:
        with open(file, "rb", buffering=0) as stream:  # noqa: PTH123  (paths are slow for thousands)
            status = os.fstat(stream.fileno())
            data = stream.read(min(status.st_size, limits.FILE_BYTES))
    except (OSError, ValueError):
        return None
    return FileState(data, status.st_size, status.st_mtime if len(data) < status.st_size else 0)


class FileCache(Generic[_T]):
    """The latest value that was made from each file. It is emptied when it has `most_files`."""

    def __init__(self, most_files: int = MOST_CACHED_FILES) -> None:
        self._most_files = most_files
        self._values: dict[str, tuple[int, _T]] = {}

    def get(self, file: str, make: Callable[[FileState | None], _T], also: Hashable = None) -> _T:
        """Return the file's value, which `make` makes again if the file or `also` has changed.

        Nothing is kept of a file that cannot be read, or if `make` raises an error.
        """
        state = state_of(file)
        if not state:
            return make(None)
        version = hash((state, also))
        kept = self._values.get(file)
        if kept and kept[0] == version:
            return kept[1]
        value = make(state)
        if len(self._values) >= self._most_files:
            self._values.clear()
        self._values[file] = version, value
        return value
