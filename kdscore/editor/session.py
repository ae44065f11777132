"""The user's place in the editor: whose board is shown, and where the cursor is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kdscore.entry import progress, squares, stages
from kdscore.entry.entry import Entry
from kdscore.entry.squares import board_of
from kdscore.entry.step_names import done_again, taken_back
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.games.household import Household
from kdscore.games.saved_game import SavedGame
from kdscore.language import tr
from kdscore.messages.terms import where
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row
from kdscore.model.player import Player
from kdscore.model.text import quoted


class Position(NamedTuple):
    """The seat that is shown, and the cursor on its board."""

    seat: int  # the player's index; one past the last while a name is being typed
    cursor: Cell = (1, 1)
    painted: Cell | None = None  # the square just painted, until the cursor is moved


class Session:
    """The open game, the message line, and the view: the name field, a board or the result."""

    def __init__(self, entry: Entry, saved: SavedGame, added: RuleOptions = NO_OPTIONS) -> None:
        self.added = added  # the command line's rules, which also apply to a game that is offered
        self.message = ""
        self.is_error = False
        # The player's name and a description of each refused key, until the user has seen them.
        self.refused: list[tuple[str, str]] = []
        self.open(entry, saved)

    def open(self, entry: Entry, saved: SavedGame) -> None:
        """Make this game the one that is edited, and go to where its entering stopped."""
        # The household is copied into memory, so that no key has to wait for its file.
        self._household = Household(entry.household.members())
        self.entry = entry
        self.saved = saved
        self.shows_result = entry.finished
        # A protected board refuses letters, which may be the next name typed too early.
        self.is_protected = False
        self.enter_ends = False  # whether the last key was an Enter that ended only a row
        name = entry.contents.entering
        if name is None:  # a phone has seated everyone
            name = next((each.name for each in entry.players if each.unfinished), None)
        self.at = Position(self.index_of(name) if name else len(entry.players))
        if self.player and self.player.unfinished:
            self.go_on()
        if self.player and self.player.is_in_progress:
            self.message = tr("Going on at {place}.", place=where(self.at.cursor))
        self._left_at = {len(entry.history.done): self.at}  # where undo and redo return to

    @property
    def player(self) -> Player | None:
        """Return the player whose board is shown, or None on the name field or the result."""
        players = self.entry.players
        return players[self.at.seat] if self.at.seat < len(players) else None

    @property
    def rows(self) -> list[Row]:
        """Return the rows of the board that is shown, which is empty if no player is shown."""
        return board_of(self.entry.contents, self.player.name if self.player else None)

    @property
    def absent(self) -> list[Player]:
        """Return the members of the household who are not in this game."""
        return self._household.absent_from(self.entry.contents)

    def index_of(self, name: str) -> int:
        """Return the seat number of the named player, counted from 0."""
        return self.entry.players.index(self.entry.player(name))

    def move_to(self, cursor: Cell, painted: Cell | None = None) -> None:
        """Move the cursor on the board that is shown. `painted` is the square just painted."""
        self.at = Position(self.at.seat, cursor, painted)

    def go_to(self, seat: int, cursor: Cell | None = None) -> None:
        """Show the board of this seat, or the name field for the seat after the last.

        If no `cursor` is given, the cursor goes where typing stopped, or else to the first square
        that a photo left in doubt.
        """
        self.at = Position(seat, cursor or (1, 1))
        self.shows_result = False
        self.is_protected = False
        if self.player and not cursor:
            self.move_to(min(self.player.doubtful_cells, default=(1, 1)))
            if self.player.progress:
                self.go_on()

    def go_on(self) -> None:
        """Move the cursor to the next cell to enter, or to the last cell if the board is full."""
        if not self.player:
            return
        rows = self.rows
        cursor = progress.next_to_enter(self.player, rows)
        if cursor[0] > len(rows):
            last = len(rows), len(rows[0])
            self.move_to(last, painted=last)
        else:
            self.move_to(cursor)

    def end_row(self) -> None:
        """End the row that is being typed, and move the cursor to the start of the next row."""
        if not self.player:
            return
        width = len(self.rows[0])
        self.entry.apply_to(self.player.name, squares.end_row)
        self.go_on()
        if len(self.rows[0]) > width:
            self.message = tr(
                "That row has {count} squares, so the board has grown. Ctrl+Z takes that back.",
                count=len(self.rows[0]),
            )

    def end_row_with_enter(self) -> None:
        """End the row that is being typed, and say that a second Enter will end the kingdom."""
        self.end_row()
        self.enter_ends = True
        if self.player and self.player.is_waiting:
            self.message = tr("Type the squares, or press Enter again to skip this player.")
        else:
            self.message = tr("Type the next row, or press Enter again if there is none.")

    def go_to_the_next_name(self) -> None:
        """Show the field for a new player's name."""
        self.go_to(len(self.entry.players))

    def show_error(self, message: str) -> None:
        """Put this text on the message line, as an error."""
        self.message = message
        self.is_error = True

    def undo(self) -> None:
        """Undo the latest step, say what it was, and show the place that it changed."""
        before = self.entry.players
        self.message = taken_back(self.entry.undo())
        self._show_what_changed(before)

    def redo(self) -> None:
        """Repeat the latest undone step, say what it was, and show the place that it changed."""
        before = self.entry.players
        self.message = done_again(self.entry.redo())
        self._show_what_changed(before)

    def _show_what_changed(self, before: Sequence[Player]) -> None:
        """Go back to the user's place at this step of the history, after an undo or a redo.

        If just one player differs from `before`, and is not the one shown, show that board instead.
        """
        entry = self.entry
        self.refused.clear()
        self.at = self._left_at.get(len(entry.history.done), self.at)
        pairs = enumerate(zip(before, entry.players, strict=False))
        changed = [seat for seat, (old, new) in pairs if _differs_on_the_board(old, new)]
        self.shows_result = self.shows_result and entry.finished and not self.player
        if len(changed) == 1 and changed != [self.at.seat] and not self.shows_result:
            self.go_to(changed[0])
            self.is_protected = True

    def refuse(self, key: str) -> None:
        """Record a key that the board refused, with its place, to list it on the message line.

        Somebody who is looking at the table types on, and would miss a single error message.
        """
        name = self.player.name if self.player else ""
        if self.at.painted:
            words = tr("{key} after {place}", key=quoted(key), place=where(self.at.painted))
        else:
            words = tr("{key} at {place}", key=quoted(key), place=where(self.at.cursor))
        self.refused.append((name, words))

    def forget_refused_keys(self, count: int) -> None:
        """Remove the last `count` keys from the list of refused keys."""
        kept = max(len(self.refused) - count, 0)
        del self.refused[kept:]

    def remember(self) -> None:
        """Record the user's place, for undo and in the game's file, and save the game.

        A cursor that is off the board is first moved back onto it.
        """
        entry = self.entry
        rows = self.rows
        row, column = self.at.cursor
        if row > len(rows) or column > len(rows[0]):
            self.move_to((min(row, len(rows)), min(column, len(rows[0]))))
        self.shows_result = self.shows_result and bool(entry.playing)
        self._left_at[len(entry.history.done)] = self.at
        if entry.players and entry.contents.entering is None:  # nobody else is expected
            entry.save()
        else:
            entry.apply_without_undo(stages.go_on_with, self.player.name if self.player else "")


def _differs_on_the_board(old: Player, new: Player) -> bool:
    """Return whether a player has changed in more than how far the entering has got.

    Ending a row or a kingdom changes nothing that the user has to look at.
    """
    return replace(old, unfinished=new.unfinished, progress=new.progress) != new
