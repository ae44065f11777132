"""Handling the text of the name field, which may be a name, a score, a path or a kingdom."""

from contextlib import suppress
from pathlib import Path

from kdscore.editor import pasting
from kdscore.editor.dialogs import BackgroundTask
from kdscore.editor.session import Session
from kdscore.entry import scores, seats
from kdscore.entry.seats import free_name
from kdscore.formats.text.names import name_and_score
from kdscore.formats.text.single_line import read_typed
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.kingdom import Row


def take_name(session: Session, text: str) -> BackgroundTask | None:
    """Add a player for the text of the name field, with a score if the text has one.

    If the text is a path or a whole kingdom, return the task that reads it. Otherwise return None.
    """
    if pasting.is_path(text) and Path(text.strip("'\"")).suffix:
        return pasting.paste(session, text)
    if ":" in text and pasting.is_a_kingdom(text, session.entry.options.notation()):
        read_typed(text, session.entry.options.notation(), None)  # an error keeps the typed text
        return pasting.paste(session, text)
    if score := name_and_score(text):
        name, points = score
        player = session.entry.contents.find(name)
        if not player or not player.is_waiting:
            name = free_name(session.entry.contents, name)
        session.entry.apply(scores.set_score, session.entry.household, name, points)
        session.go_to_the_next_name()
    else:
        _refuse_a_row(session, text)
        session.entry.apply(seats.add_player, session.entry.household, text.removesuffix(":"))
        session.go_to(len(session.entry.players) - 1)
    return None


def _refuse_a_row(session: Session, text: str) -> None:
    """Raise `InputError` if the text in the name field looks like a row of squares.

    A sixth row, typed after Enter has ended the kingdom, must not become a player.
    """
    entry = session.entry
    rows: list[Row] = []
    with suppress(InputError):
        typed = read_typed(text, entry.options.notation(), None)
        rows = [row for row, _ in typed.rows]
    has_a_whole_row = any(len(row) >= entry.frame_size for row in rows)
    if len(rows) > 1 or (entry.playing and has_a_whole_row):
        raise InputError(tr("That is a row, but a name comes next. If it is a name, add a colon."))
