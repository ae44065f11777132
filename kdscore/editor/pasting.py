"""What is pasted or dropped on the editor: photos, files, or kingdoms as text."""

import os
import shlex
from contextlib import suppress
from urllib.parse import unquote, urlparse

from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.files import read_files
from kdscore.formats.inputs import Input, open_input
from kdscore.formats.source import Source
from kdscore.model.errors import InputError


def dropped_files(text: str) -> list[str]:
    """The files that a terminal names when they are dropped on it: bare, quoted or as URLs."""
    ways = [[text.strip()], text.strip().splitlines()]
    with suppress(ValueError):
        ways.append([word.strip('"') for word in shlex.split(text, posix=os.name != "nt")])
    for words in ways:
        files = [unquote(urlparse(w).path) if w.startswith("file://") else w for w in words]
        if files and all(map(os.path.isfile, files := [*map(os.path.expanduser, files)])):
            return files
    return []


def read_pasted(text: str, options: RuleOptions) -> list[GameFile]:
    """What the dropped files say, or else the text itself."""
    inputs: list[Input] = [*map(open_input, dropped_files(text))] or [Source(text)]
    contents = read_files(inputs, options)
    if any(each.draft is not None for each in contents):
        raise InputError("This is a move-by-move record, which the editor cannot change.")
    return contents
