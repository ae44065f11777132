"""The dialogs about one player: the name, the counts, a score by hand, and a swap."""

from functools import partial

from kdscore.editor.dialogs import Action, Dialog, Field, Next, Option
from kdscore.editor.session import Session
from kdscore.entry import scores, seats
from kdscore.entry.entry import Entry
from kdscore.formats.grid.counts import head_start_of, whole_number
from kdscore.language import tr
from kdscore.messages.terms import titled
from kdscore.model.errors import NOWHERE, InputError


def rename(entry: Entry, name: str) -> Dialog:
    """Return the dialog that asks for a player's new name."""

    def submit(new: str) -> None:
        """Rename the player to the typed name."""
        entry.apply(seats.rename, entry.household, name, new)

    field = Field(tr("Name"), submit, name, is_suggestion=True)
    return Dialog(tr("Rename {player}", player=name), field=field)


def by_hand(session: Session, name: str) -> Dialog:
    """Return the dialog that asks for a player's score counted by hand, in place of a kingdom."""

    def submit(points: str) -> None:
        """Store the typed score or sum, and go on to the next player."""
        session.entry.apply(scores.set_score, session.entry.household, name, points)
        session.go_to(session.index_of(name) + 1)

    return Dialog(
        tr("{player}'s score or sum, in place of a kingdom", player=name),
        field=Field(tr("Points"), submit),
    )


def head_start(entry: Entry, name: str) -> Dialog:
    """Return the dialog that asks for a player's head start."""

    def submit(points: str) -> None:
        """Store the typed points as the player's head start. An empty field means 0."""
        entry.apply(seats.set_head_start, name, head_start_of(points or "0", NOWHERE))

    field = Field(tr("Points"), submit, str(entry.player(name).head_start), is_suggestion=True)
    return Dialog(tr("{player}'s head start", player=name), field=field)


def counts(entry: Entry, name: str, then: Action = lambda: None, index: int = 0) -> Next:
    """Return the dialog that asks for a player's count number `index`, such as coins.

    Each answer leads to the next count. After the last, run `then` and return its result.
    """
    if index == len(entry.rules.counts):
        return then()
    count = entry.rules.counts[index].name
    held = entry.player(name).counts

    def submit(text: str) -> Next:
        """Store the typed number for this count, and go on to the next count."""
        entry.apply_to(name, scores.set_counts, {**held, count: whole_number(text or "0", NOWHERE)})
        return counts(entry, name, then, index + 1)

    field = Field(titled(tr(count)), submit, str(held.get(count, 0)), is_suggestion=True)
    return Dialog(tr("What else does {player} have?", player=name), field=field)


def swap(entry: Entry, name: str) -> Dialog:
    """Return the dialog that asks with which other player to swap this player's kingdom."""

    def swap_with(other: str) -> None:
        """Swap the player's kingdom with that of the player named `other`."""
        entry.apply(seats.swap_kingdoms, name, other)

    others = [each.name for each in entry.players if each.name != name]
    if not others:
        raise InputError(tr("There is no other player yet."))
    options = [Option(other, partial(swap_with, other)) for other in others]
    return Dialog(tr("Whose kingdom is this, if not {player}'s?", player=name), options)
