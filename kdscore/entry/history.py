"""The earlier and the undone states of a game."""

from kdscore.formats.contents import GameFile
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.player import Player
from kdscore.model.text import fold_case


class History:
    def __init__(self) -> None:
        self.earlier: list[GameFile] = []
        self.undone: list[GameFile] = []

    def add(self, before: GameFile) -> None:
        self.earlier.append(before)
        self.undone.clear()

    def undo(self, now: GameFile) -> GameFile:
        if not self.earlier:
            raise InputError(tr("There is nothing to undo."))
        self.undone.append(now)
        return self.earlier.pop()

    def redo(self, now: GameFile) -> GameFile:
        if not self.undone:
            raise InputError(tr("There is nothing to redo."))
        self.earlier.append(now)
        return self.undone.pop()

    def once_called(self, name: str, now: GameFile) -> Player | None:
        """The player who had this name before a renaming, or before that was undone."""
        for state in reversed([*self.undone, *self.earlier]):
            keys = [each.key for each in state.players]
            if fold_case(name) in keys and len(keys) == len(now.players):
                successor = now.players[keys.index(fold_case(name))]
                return None if successor.key in keys else successor
        return None
