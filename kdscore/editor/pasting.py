"""What is pasted or dropped on the editor: photos, files, or kingdoms as text."""

import os
import re
import shlex
from contextlib import suppress
from functools import partial
from urllib.parse import unquote, urlparse

from kdscore.editor.dialogs import Action, BackgroundTask, Field
from kdscore.editor.incoming import IncomingKingdoms
from kdscore.editor.session import Session
from kdscore.entry.photos import other_kingdoms
from kdscore.formats.contents import GameFile
from kdscore.formats.files import read_files
from kdscore.formats.grid.lines import lines_of
from kdscore.formats.grid.notation import Notation
from kdscore.formats.inputs import open_input
from kdscore.formats.photos import Photo
from kdscore.formats.source import Source
from kdscore.formats.text.single_line import read_typed
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.kingdom import Row, padded
from kdscore.model.text import quoted


def dropped_files(text: str) -> list[str]:
    """Return the files that pasted text names, or an empty list unless they all exist.

    A terminal pastes the paths of files that are dropped on it: bare, quoted or as URLs.
    """
    text = text.strip().removeprefix("& ")  # PowerShell's way to run a quoted path
    ways = [[text], [text.strip("'\"")], text.splitlines()]
    with suppress(ValueError):
        ways.append([word.strip("'\"") for word in shlex.split(text, posix=os.name != "nt")])
    for words in ways:
        files = [_path_of(word) for word in words]
        if files and all(map(os.path.isfile, files)):
            return files
    return []


def _path_of(word: str) -> str:
    """Return the path for a word that may be a file:// URL or start with ~."""
    if word.startswith("file://"):
        word = unquote(urlparse(word).path)
    return os.path.expanduser(word)  # noqa: PTH111  (Path raises for an unknown user)


def is_path(text: str) -> bool:
    """Return whether pasted text names existing files, or looks like a path."""
    looks_so = re.fullmatch(r"""(?:& )?["']?(?:file:|~?/\w.*\.\w|[A-Za-z]:\\).*""", text.strip())
    return bool(looks_so or dropped_files(text))


def paste(session: Session, text: str, name: Field | None = None) -> BackgroundTask:
    """Return the task that reads kingdoms from the dropped files, or else from the text itself.

    The kingdoms are then given to players. A lone kingdom takes the text of the field `name`.
    """

    def work() -> Action:
        """Read the photos, files or text, and return the action that seats their kingdoms."""
        files = dropped_files(text)
        if is_path(text) and not files:
            raise InputError(tr("There is no file {text}.", text=quoted(text.strip())))
        entry = session.entry
        inputs = [open_input(file) for file in files]
        photos = [each for each in inputs if isinstance(each, Photo)]
        if photos and photos == inputs:
            shown = session.player.name if session.player else ""
            read = entry.album.read(photos, other_kingdoms(entry.contents, shown), entry.rules)
            read.check()
            found = [GameFile(tuple(kingdoms)) for kingdoms in read.kingdoms]
            return partial(IncomingKingdoms(session, found, read.improvements).seat, name)
        contents = read_files(inputs or [Source(text)], entry.options)
        if any(each.draft is not None for each in contents):
            raise InputError(tr("This is a move-by-move record, which the editor cannot change."))
        return partial(IncomingKingdoms(session, contents).seat, name)

    return BackgroundTask(tr("Reading..."), work)


def is_a_kingdom(text: str, notation: Notation) -> bool:
    """Return whether text for the name field holds a kingdom's rows, and not only a name.

    For example, `Blue: l1ff1/lcw` does and `Blue` does not.
    """
    try:
        return bool(read_typed(text, notation, None).rows) and bool(re.search("[:/,;|\t]", text))
    except InputError:
        return ":" in text.strip().removesuffix(":")


def lone_row(text: str, notation: Notation) -> Row | None:
    """Return the squares of a text that is exactly one row, such as `W1,,C,,F`, or else None."""
    rows = [row for line in lines_of(Source(text).whole, notation) for row in line.rows]
    if len(rows) != 1 or rows[0].faults:
        return None
    return padded(rows[0].squares, rows[0].fields)
