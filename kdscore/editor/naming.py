"""What is typed where a name is due: a name, a score, a path, a kingdom, or one more row."""

from contextlib import suppress
from pathlib import Path

from kdscore.editor import pasting
from kdscore.editor.dialogs import Wait
from kdscore.editor.session import Session
from kdscore.formats.text.names import name_and_score
from kdscore.formats.text.single_line import read_typed
from kdscore.language import tr
from kdscore.model.errors import InputError


def take_name(session: Session, text: str) -> Wait | None:
    if pasting.is_path(text) and Path(text.strip("'\"")).suffix:
        return pasting.paste(session, text)
    if ":" in text and pasting.is_a_kingdom(text, session.entry.options.notation()):
        read_typed(text, session.entry.options.notation(), None)  # a slip keeps the text here
        return pasting.paste(session, text)
    if score := name_and_score(text):
        name, points = score
        player = session.entry.find(name)
        if not player or not player.is_waiting:
            name = session.entry.free_name(name)
        session.entry.set_score(name, points)
        session.go_to_the_next_name()
    elif not _continues_a_kingdom(session, text):
        session.entry.add_player(text.removesuffix(":"))
        session.go_to(len(session.entry.players) - 1)
    return None


def _continues_a_kingdom(session: Session, text: str) -> bool:
    """Somebody who presses Enter after every row types the next row where a name goes."""
    entry = session.entry
    if not entry.players:
        return False
    last = entry.players[-1]
    if not last.kingdom.squares:
        return False
    rows = list(last.kingdom.rows)
    number = len(rows) + 1
    with suppress(InputError):
        typed = read_typed(text, entry.options.notation(), rows)
        widths = [len(row) for row, _ in typed.rows]
        if number <= entry.size and typed.name is None and widths == [len(rows[0])]:
            entry.set_row(last.name, number, typed.rows[0][0])
            session.message = tr(
                "That is {player}'s row {number}. Rows need no Enter.",
                player=last.name,
                number=number,
            )
            if number < entry.size:
                session.go_to(len(entry.players) - 1, (number + 1, 1))
            return True
    return False
