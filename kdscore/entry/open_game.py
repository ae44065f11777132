"""An entry together with its file."""

from contextlib import suppress

from kdscore.entry import next_game
from kdscore.entry.entry import Entry
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.model.errors import InputError
from kdscore.storage import SavedGame


def entry_of(
    saved: SavedGame, added: RuleOptions = NO_OPTIONS, last: GameFile | None = None
) -> Entry:
    """The entry that is saved in this file. A new game takes its rules from the `last`."""
    if last:
        inherited = next_game.inherited_rules(last, len(last.players), added)
        contents = saved.contents._replace(counts_first=last.counts_first)
        entry = Entry(contents, saved.save, added, inherited)
        entry.remembered = last.players
    else:
        entry = Entry(saved.contents, saved.save, added)
    entry.dates_itself = bool(saved.contents.date) and not saved.is_written
    return entry


def follow_the_file(entry: Entry, saved: SavedGame) -> bool:
    """Read the file again if something else has changed this same game, and say whether it had.

    A file that now holds anything else is left alone, and the next save goes to another.
    """
    with suppress(InputError):
        may_be_read = saved.is_written and not entry.save_error and saved.has_changed()
        if may_be_read and saved.read(wanted_id=saved.contents.id or None):
            entry.start_from(saved.contents)
            return True
    return False
