"""The head starts that the command line gives, by name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kdscore.entry import seats
from kdscore.entry.entry import Entry
from kdscore.entry.seats import empty_seat
from kdscore.language import tr
from kdscore.messages.terms import listed
from kdscore.model.contestant import Contestant
from kdscore.model.errors import InputError
from kdscore.model.text import fold_case, quoted

HeadStarts = Mapping[str, int]


def check_they_play(head_starts: HeadStarts, names: Sequence[str]) -> None:
    """Raise `InputError` if a head start is given to somebody who is not among these names."""
    for name in head_starts:
        if fold_case(name) not in map(fold_case, names):
            message = tr(
                "{text} is not playing, so cannot have a head start. The players are {players}.",
                text=quoted(name),
                players=listed(names or ["-"]),
            )
            raise InputError(message)


def with_head_starts(
    players: Sequence[Contestant], head_starts: HeadStarts
) -> tuple[Contestant, ...]:
    """Return the players with their head starts. A name that does not play is refused."""
    check_they_play(head_starts, [each.name for each in players])
    points = {fold_case(name): points for name, points in head_starts.items()}
    return tuple(replace(p, head_start=points.get(p.key, p.head_start)) for p in players)


def give_head_starts(entry: Entry, head_starts: HeadStarts) -> None:
    """Set the head starts of those who are seated, and remember the others for when they are."""
    for name, points in head_starts.items():
        if entry.contents.find(name):
            entry.apply(seats.set_head_start, name, points)
        else:
            seat = entry.household.as_remembered(empty_seat(name))
            entry.household.prefer(replace(seat, head_start=points))
