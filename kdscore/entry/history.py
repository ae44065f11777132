"""The steps of a game, to undo and redo: the last of all, of one kingdom, or of the settings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final, Literal

from kdscore.formats.contents import GameFile
from kdscore.model.player import Player, Preferences
from kdscore.model.text import fold_case

SETTINGS: Final = "settings"

Scope = Player | Literal["settings"] | None
"""What a screen shows, and so may take back: a kingdom, the players and rules, or everything."""

_MERGED_FIELDS = [each for each in GameFile._fields if each != "players"]


@dataclass(eq=False)
class UndoStep:
    """One change to a game, kept as the whole game before and after it."""

    before: GameFile
    after: GameFile
    seat: int = 0  # the seat whose kingdom the change was applied to, if it was applied to one
    author: str = ""  # the phone that made the change, if a phone did
    cursors: tuple[str, str] = "", ""  # the phone's cursor before and after the change

    @cached_property
    def pairs(self) -> list[tuple[Player, Player]]:
        """Return each player who is there both before and after the step, in both versions."""
        after = _by_seat(self.after)
        return [(each, after[each.seat]) for each in self.before.players if each.seat in after]

    @cached_property
    def kingdoms(self) -> set[int]:
        """Return the seats whose squares, counts or score the step changed, or was applied to."""
        if self.seat and self.before == self.after:
            return {self.seat}
        return {old.seat for old, new in self.pairs if _kingdoms_differ(old, new)}

    @property
    def switches_counting_first(self) -> bool:
        """Return whether the step turned "Count first" on or off."""
        return self.before.secrecy.counts_first != self.after.secrecy.counts_first

    @cached_property
    def changes_the_settings(self) -> bool:
        """Return whether the step changed the rules, "Count first", or who plays and how."""
        before = self.before
        after = self.after
        if before.options != after.options or self.switches_counting_first:
            return True
        return list(map(_person, before.players)) != list(map(_person, after.players))

    @cached_property
    def parts(self) -> set[object]:
        """Return a key for each thing that the step changed, to tell whether two steps overlap.

        The things are the game's fields, the list of seats, and each seat's kingdom and person.
        """
        before = self.before
        after = self.after
        parts: set[object] = {f for f in _MERGED_FIELDS if getattr(before, f) != getattr(after, f)}
        parts |= {("kingdom", seat) for seat in self.kingdoms}
        parts |= {("person", old.seat) for old, new in self.pairs if _person(old) != _person(new)}
        for seat in _by_seat(before).keys() ^ _by_seat(after).keys():
            parts |= {"seats", ("kingdom", seat), ("person", seat)}
        return parts

    @property
    def is_of_one_kingdom(self) -> bool:
        """Return whether the step changed nothing but what one kingdom's page shows."""
        if self.changes_the_settings or self.before.unclaimed != self.after.unclaimed:
            return False
        gave_an_award = any(old.claims != new.claims for old, new in self.pairs)
        return len(self.kingdoms) == 1 and not gave_an_award

    def changes(self, player: Player) -> bool:
        """Return whether the step changed anything about this player."""
        before = _by_seat(self.before).get(player.seat)
        return player.seat in self.kingdoms or before != _by_seat(self.after).get(player.seat)

    def undone(self, now: GameFile) -> GameFile:
        """Return the present game with this step taken back. Other changes are kept."""
        return _carried_out(self.after, self.before, now)

    def redone(self, now: GameFile) -> GameFile:
        """Return the present game with this step made again, and changes to other parts kept."""
        return _carried_out(self.before, self.after, now)


def _by_seat(state: GameFile) -> dict[int, Player]:
    """Return a game's players by their seat numbers."""
    return {each.seat: each for each in state.players}


def _person(player: Player) -> tuple[int, str, int, Preferences]:
    """Return what belongs to a player as a person, and not to the kingdom, for comparing."""
    return player.seat, player.name, player.head_start, player.preferences


def _kingdoms_differ(old: Player, new: Player) -> bool:
    """Return whether two players differ in anything but name, head start and preferences."""
    return old.in_the_seat_of(new) != new


def _carried_out(start: GameFile, end: GameFile, now: GameFile) -> GameFile:
    """Return `now` with the differences from `start` to `end` applied, and all else as it is."""
    changed = {}
    for field in _MERGED_FIELDS:
        if getattr(start, field) != getattr(end, field):
            changed[field] = getattr(end, field)
    changed["players"] = tuple(_players_afterwards(start, end, now))
    return now._replace(**changed)


def _players_afterwards(start: GameFile, end: GameFile, now: GameFile) -> Iterator[Player]:
    """Yield the players of `now`, with the differences from `start` to `end` applied.

    A seat's kingdom and its person are taken separately, so a change to one keeps the other.
    """
    started = _by_seat(start)
    ended = _by_seat(end)
    present = _by_seat(now)
    seats = list(present)
    if list(started) != list(ended):
        seats = [*ended, *(seat for seat in present if seat not in started | ended)]
    for seat in seats:
        if seat not in started or seat not in ended or seat not in present:
            yield ended.get(seat) or present[seat]
            continue
        old = started[seat]
        new = ended[seat]
        kingdom = new if _kingdoms_differ(old, new) else present[seat]
        person = new if _person(old) != _person(new) else present[seat]
        yield kingdom.in_the_seat_of(person)


class History:
    """The steps that were made and those that were undone, and the numbering of the seats."""

    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self._seats = 0  # the last seat number that was given out

    def copy(self) -> "History":
        history = History()
        history.done = list(self.done)
        history.undone = list(self.undone)
        history._seats = self._seats
        return history

    def add(self, step: UndoStep) -> None:
        """Store a new step, and forget the undone steps, except those of other kingdoms."""
        self.done.append(step)
        untouched = {new.seat for _, new in step.pairs} - step.kingdoms
        of_kingdoms = (each for each in self.undone if each.is_of_one_kingdom)
        self.undone = [each for each in of_kingdoms if each.kingdoms <= untouched]

    def note_the_cursor(self, before: str, after: str) -> None:
        """Store where the cursor was before and after the last step, for undo and redo."""
        self.done[-1].cursors = before, after

    def with_seats(self, contents: GameFile, before: GameFile | None = None) -> GameFile:
        """Return the game with a seat number for each player.

        Without `before`, all get new numbers. With it, a player who lacks one gets the number that
        the name had there, or else a new one.
        """
        known = {each.key: each.seat for each in before.players} if before else {}
        players = []
        for player in contents.players:
            if not before or not player.seat:
                self._seats += 1
                player = replace(player, seat=known.get(player.key, self._seats))
            players.append(player)
        return contents._replace(players=tuple(players))

    def once_called(self, name: str, now: GameFile) -> Player | None:
        """Return the present player who had this name at some earlier or undone step, if any."""
        states = [*(step.after for step in self.undone), *(step.before for step in self.done)]
        for state in reversed(states):
            for player in state.players:
                if player.key == fold_case(name):
                    return _by_seat(now).get(player.seat)
        return None


def next_step(steps: list[UndoStep], scope: Scope, now: GameFile, author: str) -> UndoStep | None:
    """Return the author's last step in a scope, or None if there is none that may be reversed.

    It may not if somebody else has since changed the same part of the game.
    """
    step = _last_shown([each for each in steps if each.author == author], scope, now)
    if not step:
        return None
    if now.is_finished and step.switches_counting_first:  # a result would be hidden or shown
        return None
    later = [each for each in steps[steps.index(step) :] if each.author != author]
    return None if any(each.parts & step.parts for each in later) else step


def _last_shown(steps: list[UndoStep], scope: Scope, now: GameFile) -> UndoStep | None:
    """Return the last step that changed what a scope shows, or None if that changed more too."""
    if scope is None:
        return steps[-1] if steps else None
    if isinstance(scope, Player):
        step = next((each for each in reversed(steps) if scope.seat in each.kingdoms), None)
        return step if step and step.is_of_one_kingdom else None
    step = next((each for each in reversed(steps) if each.changes_the_settings), None)
    if not step or step.before.unclaimed != step.after.unclaimed:
        return None
    if step.kingdoms and step is not steps[-1]:  # a smaller frame has trimmed them
        return None
    added = _by_seat(step.after).keys() - _by_seat(step.before).keys()
    would_drop_a_kingdom = any(each.seat in added and not each.is_waiting for each in now.players)
    return None if would_drop_a_kingdom else step
