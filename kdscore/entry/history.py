"""The steps of a game, to undo and redo: the last of all, or the last of one kingdom."""

from dataclasses import dataclass

from kdscore.formats.contents import GameFile
from kdscore.model.player import Player
from kdscore.model.text import fold_case


@dataclass(eq=False)
class Step:
    before: GameFile
    after: GameFile
    seat: str | None  # the key of the one player whom it changed, if it changed no more than that
    cursors: tuple[str, str] = "", ""  # before and after, as the front end that made it noted them

    def changes(self, player: Player) -> bool:
        before, after = (_find(state, player.key) for state in (self.before, self.after))
        return self.seat == player.key or before != after

    def undone(self, now: GameFile) -> GameFile:
        return self._carried_out(self.after, self.before, now)

    def redone(self, now: GameFile) -> GameFile:
        return self._carried_out(self.before, self.after, now)

    def _carried_out(self, start: GameFile, end: GameFile, now: GameFile) -> GameFile:
        """Whatever the step did not change stays as it is now."""
        fields = [field for field in GameFile._fields if field != "players"]
        changed = {f: getattr(end, f) for f in fields if getattr(start, f) != getattr(end, f)}
        if self.seat:
            players = [_find(end, p.key) or p if p.key == self.seat else p for p in now.players]
        else:
            players = [_find(now, p.key) or p if p in start.players else p for p in end.players]
        return now._replace(players=tuple(players), **changed)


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
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, step: Step) -> None:
        """What was undone in another kingdom can still be redone."""
        self.done.append(step)
        untouched = [each.key for each in step.after.players if not step.changes(each)]
        self.undone = [each for each in self.undone if each.seat in untouched]

    def once_called(self, name: str, now: GameFile) -> Player | None:
        """The player who had this name before a renaming, or before that was undone."""
        states = [*(step.after for step in self.undone), *(step.before for step in self.done)]
        for state in reversed(states):
            keys = [each.key for each in state.players]
            if fold_case(name) in keys and len(keys) == len(now.players):
                successor = now.players[keys.index(fold_case(name))]
                return None if successor.key in keys else successor
        return None


def next_step(steps: list[Step], player: Player | None) -> Step | None:
    """The last of these steps, or the last of one player's kingdom.

    One that also changed something else, such as a swap, cannot be taken out from among others.
    """
    own = [step for step in steps if not player or step.changes(player)]
    if not own or not player or own[-1].seat:
        return own[-1] if own else None
    before, after = own[-1].before, own[-1].after
    keeps_the_seat = _find(before, player.key) and _find(after, player.key)
    is_last = own[-1] is steps[-1]
    return own[-1] if is_last and keeps_the_seat and before.options == after.options else None


def _find(state: GameFile, key: str) -> Player | None:
    return next((each for each in state.players if each.key == key), None)
