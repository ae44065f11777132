"""What is pasted or dropped on the editor: photos, files, or kingdoms as text."""

import os
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from urllib.parse import unquote, urlparse

from kdscore.editor.dialogs import Action, Dialog, Field, Next, Wait
from kdscore.editor.session import Session
from kdscore.formats.contents import RuleOptions
from kdscore.formats.files import read_files
from kdscore.formats.inputs import Input, open_input
from kdscore.formats.source import Source
from kdscore.model.errors import InputError
from kdscore.model.player import Player
from kdscore.model.text import fold_case, join_with_and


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


def is_path(text: str) -> bool:
    """Whether pasted text names a file, or is meant to."""
    looks_so = re.fullmatch(r"""["']?(?:file:|~?/\w.*\.\w|[A-Za-z]:\\).*""", text.strip())
    return bool(looks_so or dropped_files(text))


def paste(session: Session, text: str, name: str = "") -> Wait:
    """Read the dropped files, or else the text itself. The first kingdom takes a typed `name`."""

    def work() -> Action:
        inputs: list[Input] = [*map(open_input, dropped_files(text))] or [Source(text)]
        contents = read_files(inputs, session.entry.options)
        if any(each.draft is not None for each in contents):
            raise InputError("This is a move-by-move record, which the editor cannot change.")
        new = [player for each in contents for player in each.players]
        if new and name and not new[0].named:
            new[0] = replace(new[0], name=session.entry.free_name(name), named=True)
        return partial(take, session, new, RuleOptions.plus(*(c.options for c in contents)))

    return Wait("Reading...", work)


def take(session: Session, new: Sequence[Player], rules: RuleOptions | None = None) -> Next:
    """Add kingdoms. Those without a name fill the empty boards, starting at the one shown."""
    entry = session.entry
    free = sorted((p for p in entry.players if p.is_waiting), key=lambda p: p is not session.player)
    seated: list[Player] = []
    for player in new:
        if free and not player.named:
            seated.append(replace(player, name=free.pop(0).name, named=True))
        else:
            seated.append(replace(player, name=_unused(player.name, [*entry.players, *seated])))
    _put(session, seated, rules)
    return _ask_names(session, [each for each in seated if not each.named])


def _put(session: Session, new: Sequence[Player], rules: RuleOptions | None) -> None:
    """Show the first doubt in the kingdoms that arrive."""
    if new:
        session.entry.put_players(new, rules)
        session.go_to(session.index_of(next((p for p in new if p.doubts), new[0]).name))
    if filled := [each.name for each in new if each.named and not each.is_waiting]:
        session.message = f"Filled in: {join_with_and(filled)}."


def _ask_names(session: Session, unnamed: Sequence[Player]) -> Dialog | None:
    """Until they are named, these kingdoms are called after their files."""

    def submit(name: str) -> Dialog | None:
        session.entry.rename(unnamed[0].name, name)
        return _ask_names(session, unnamed[1:])

    if not unnamed:
        return None
    return Dialog("Whose kingdom is this?", field=Field("Name", submit, unnamed[0].name, True))


def _unused(name: str, players: Sequence[Player]) -> str:
    names = (f"{name[:70]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if all(p.key != fold_case(each) for p in players))
