"""What the games folder offers to a new game: the last players, and an unfinished game."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.formats.files import read_files
from kdscore.formats.inputs import open_input
from kdscore.model.errors import InputError
from kdscore.storage import games_folder, games_in

_RECENT_FILES = 10


class Offers(NamedTuple):
    last: tuple[str, GameFile] | None = None
    unfinished: tuple[str, GameFile] | None = None


def find_offers() -> Offers:
    """From the files that were changed most recently."""
    last = unfinished = None
    files = []
    with suppress(OSError):
        files = sorted(games_in(games_folder()), key=lambda file: Path(file).stat().st_mtime)
    for file in files[-_RECENT_FILES:]:
        with suppress(InputError):
            (contents,) = read_files([open_input(file)])
            if contents.is_finished:
                last = file, contents
            elif contents.players:
                unfinished = file, contents
    return Offers(last, unfinished)
