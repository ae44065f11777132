"""The steps of a game, to undo and redo: the last of all, or the last of one kingdom."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kdscore.formats.contents import GameFile
from kdscore.model.player import Player
from kdscore.model.text import fold_case


@dataclass(eq=False)
class UndoStep:
    before: GameFile
    after: GameFile
    seat: str | None  # the key of the one player whom it changed, if it changed no more than that
    cursors: tuple[str, str] = "", ""  # before and after, as the front end that made it noted them

    def changes(self, player: Player) -> bool:
        if self.seat == player.key:
            return True
        return _find(self.before, player.key) != _find(self.after, player.key)

    def undone(self, now: GameFile) -> GameFile:
        return self._carried_out(self.after, self.before, now)

    def redone(self, now: GameFile) -> GameFile:
        return self._carried_out(self.before, self.after, now)

    def _carried_out(self, start: GameFile, end: GameFile, now: GameFile) -> GameFile:
        """Whatever the step did not change stays as it is now."""
        changed = {}
        for field in GameFile._fields:
            if getattr(start, field) != getattr(end, field):
                changed[field] = getattr(end, field)
        changed["players"] = tuple(self._players_afterwards(start, end, now))
        return now._replace(**changed)

    def _players_afterwards(
        self, start: GameFile, end: GameFile, now: GameFile
    ) -> Iterator[Player]:
        if self.seat:
            for player in now.players:
                changed = _find(end, player.key) if player.key == self.seat else None
                yield changed or player
        else:
            for player in end.players:
                untouched = _find(now, player.key) if player in start.players else None
                yield untouched or player


def only_seat_changed(before: GameFile, after: GameFile) -> str | None:
    """The key of the player, if the same people play and just one's kingdom or score differs."""
    if [p.name for p in before.players] != [p.name for p in after.players]:
        return None
    if before.options != after.options or before.unclaimed != after.unclaimed:
        return None
    changed = [each.key for each in after.players if each not in before.players]
    return changed[0] if len(changed) == 1 else None


class History:
    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self._seats = 0

    def add(self, step: UndoStep) -> None:
        """What was undone in another kingdom can still be redone."""
        self.done.append(step)
        untouched = [each.key for each in step.after.players if not step.changes(each)]
        self.undone = [each for each in self.undone if each.seat in untouched]

    def forget(self) -> None:
        self.done.clear()
        self.undone.clear()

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


def next_step(steps: list[UndoStep], player: Player | None) -> UndoStep | None:
    """The last of these steps, or the last of one player's kingdom.

    One that also changed something else, such as a swap, cannot be taken out from among others.
    """
    own = [step for step in steps if not player or step.changes(player)]
    if not own:
        return None
    step = own[-1]
    if not player or step.seat:
        return step
    keeps_the_seat = _find(step.before, player.key) and _find(step.after, player.key)
    keeps_the_rules = step.before.options == step.after.options
    if step is steps[-1] and keeps_the_seat and keeps_the_rules:
        return step
    return None


def _find(state: GameFile, key: str) -> Player | None:
    return next((each for each in state.players if each.key == key), None)


def _by_seat(state: GameFile) -> dict[int, Player]:
    return {each.seat: each for each in state.players}
