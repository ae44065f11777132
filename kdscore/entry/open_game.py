"""An entry together with its file, which other programs may write too."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kdscore.entry.entry import Entry
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.games.folder import one_writer
from kdscore.games.household import Household
from kdscore.games.saved_game import SavedGame
from kdscore.model.errors import InputError


def entry_of(saved: SavedGame, added: RuleOptions = NO_OPTIONS) -> Entry:
    """Return an entry for the game in a file.

    Only a game of the games folder gets the household.
    """
    entry = Entry(saved.contents, saved.save, added)
    if saved.is_in_the_folder:
        entry.household = Household(is_stored=True)
        entry.dates_itself = bool(saved.contents.identity.id) and saved.contents.is_empty
    return entry


@contextmanager
def changing(entry: Entry, saved: SavedGame) -> Iterator[bool]:
    """Keep other programs from saving, and yield whether one had changed this game's file.

    If one had, the entry is first read again. A file that now holds anything but this game is left
    alone, and the next save goes to another file.
    """
    with one_writer():
        was_changed = False
        with suppress(InputError):
            saved.find_if_renamed()
            if saved.is_written and not entry.save_error and saved.has_changed():
                was_changed = saved.read(wanted_id=saved.contents.identity.id or None)
        if was_changed:
            entry.start_from(saved.contents)
        yield was_changed
