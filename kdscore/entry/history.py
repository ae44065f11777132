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
    before: GameFile
    after: GameFile
    author: str = ""
    cursors: tuple[str, str] = "", ""  # before and after, as the front end that made it noted them

    @cached_property
    def pairs(self) -> list[tuple[Player, Player]]:
        """Each player who is there both before and after."""
        after = _by_seat(self.after)
        return [(each, after[each.seat]) for each in self.before.players if each.seat in after]

    @cached_property
    def kingdoms(self) -> set[int]:
        """The seats whose squares, counts or score it changed."""
        if self.before == self.after:
            rewritten = {old.seat for old, new in self.pairs if old is not new}
            return rewritten if len(rewritten) == 1 else set()
        return {old.seat for old, new in self.pairs if _kingdoms_differ(old, new)}

    @cached_property
    def changes_the_settings(self) -> bool:
        before = self.before
        after = self.after
        if (before.options, before.secrecy.counts_first) != (
            after.options,
            after.secrecy.counts_first,
        ):
            return True
        return list(map(_person, before.players)) != list(map(_person, after.players))

    @cached_property
    def parts(self) -> set[object]:
        """What it changed: fields of the game, the list of seats, and kingdoms and people."""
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
        """Whether it changed nothing but what one kingdom's page shows."""
        if self.changes_the_settings or self.before.unclaimed != self.after.unclaimed:
            return False
        gave_an_award = any(old.claims != new.claims for old, new in self.pairs)
        return len(self.kingdoms) == 1 and not gave_an_award

    def changes(self, player: Player) -> bool:
        before = _by_seat(self.before).get(player.seat)
        return player.seat in self.kingdoms or before != _by_seat(self.after).get(player.seat)

    def undone(self, now: GameFile) -> GameFile:
        return _carried_out(self.after, self.before, now)

    def redone(self, now: GameFile) -> GameFile:
        return _carried_out(self.before, self.after, now)


def _by_seat(state: GameFile) -> dict[int, Player]:
    return {each.seat: each for each in state.players}


def _person(player: Player) -> tuple[int, str, int, Preferences]:
    return player.seat, player.name, player.head_start, player.preferences


def _kingdoms_differ(old: Player, new: Player) -> bool:
    return old.in_the_seat_of(new) != new


def _carried_out(start: GameFile, end: GameFile, now: GameFile) -> GameFile:
    """Whatever the step did not change stays as it is now."""
    changed = {}
    for field in _MERGED_FIELDS:
        if getattr(start, field) != getattr(end, field):
            changed[field] = getattr(end, field)
    changed["players"] = tuple(_players_afterwards(start, end, now))
    return now._replace(**changed)


def _players_afterwards(start: GameFile, end: GameFile, now: GameFile) -> Iterator[Player]:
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
    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self._seats = 0

    def copy(self) -> "History":
        history = History()
        history.done = list(self.done)
        history.undone = list(self.undone)
        history._seats = self._seats
        return history

    def add(self, step: UndoStep) -> None:
        """What was undone in another kingdom can still be redone."""
        self.done.append(step)
        untouched = {new.seat for _, new in step.pairs} - step.kingdoms
        of_kingdoms = (each for each in self.undone if each.is_of_one_kingdom)
        self.undone = [each for each in of_kingdoms if each.kingdoms <= untouched]

    def note_the_cursor(self, before: str, after: str) -> None:
        """Store where the cursor was before and after the last step, for undo and redo."""
        self.done[-1].cursors = before, after

    def with_seats(self, contents: GameFile, before: GameFile | None = None) -> GameFile:
        """A player without a seat number gets that of the name, or else a new one."""
        known = {each.key: each.seat for each in before.players} if before else {}
        players = []
        for player in contents.players:
            if not before or not player.seat:
                self._seats += 1
                player = replace(player, seat=known.get(player.key, self._seats))
            players.append(player)
        return contents._replace(players=tuple(players))

    def once_called(self, name: str, now: GameFile) -> Player | None:
        """The player who had this name before a renaming, or before that was undone."""
        states = [*(step.after for step in self.undone), *(step.before for step in self.done)]
        for state in reversed(states):
            for player in state.players:
                if player.key == fold_case(name):
                    return _by_seat(now).get(player.seat)
        return None


def next_step(steps: list[UndoStep], scope: Scope, now: GameFile, author: str) -> UndoStep | None:
    """Return the author's last step in a scope, unless somebody else has since built on it."""
    step = _last_shown([each for each in steps if each.author == author], scope, now)
    if not step:
        return None
    switches_counting = step.before.secrecy.counts_first != step.after.secrecy.counts_first
    if now.is_finished and switches_counting:  # that would hide or show a result unasked
        return None
    later = [each for each in steps[steps.index(step) :] if each.author != author]
    return None if any(each.parts & step.parts for each in later) else step


def _last_shown(steps: list[UndoStep], scope: Scope, now: GameFile) -> UndoStep | None:
    """The last of these steps that a screen shows, unless that changed more than it shows."""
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
