"""Changes that piped or typed text brings: a line of free text, or a whole file."""

from kdscore.entry.seats import seat_each
from kdscore.formats.contents import FreeText, GameFile
from kdscore.games.household import Household


def add_text(contents: GameFile, line: str) -> GameFile:
    """Add a line of free text: to the title before the first player, and as a comment after."""
    text = contents.text
    if contents.players:
        return contents._replace(text=text._replace(unread=(*text.unread, line)))
    return contents._replace(text=text._replace(title=f"{text.title} {line}".strip()))


def fill_from(
    contents: GameFile, household: Household, file: GameFile, empty: GameFile
) -> GameFile:
    """Replace what has been entered with all that a file says.

    `empty` is the game as it was before anything was entered. Its rules and its text are kept.
    """
    text = FreeText(
        title=f"{empty.text.title} {file.text.title}".strip(),
        notes=f"{empty.text.notes}\n{file.text.notes}".strip(),
        comments=(*empty.text.comments, *file.text.comments),
        unread=(*empty.text.unread, *file.text.unread),
    )
    filled = empty._replace(
        options=file.options.plus(empty.options),
        date=file.date or contents.date,
        winners=file.winners or empty.winners,
        text=text,
    )
    return seat_each(filled, household, file.players)
