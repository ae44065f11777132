"""Where the user is in an entry: whose board is shown, and at which square."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kdscore.entry import progress, squares, stages
from kdscore.entry.entry import Entry
from kdscore.entry.squares import board_of
from kdscore.entry.step_names import done_again, taken_back
from kdscore.formats.contents import NO_OPTIONS, RuleOptions
from kdscore.games.household import Household
from kdscore.games.saved_game import SavedGame
from kdscore.language import tr
from kdscore.messages.terms import where
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row
from kdscore.model.player import Player
from kdscore.model.text import quoted


class Position(NamedTuple):
    seat: int  # the player's index; one past the last while a name is being typed
    cursor: Cell = (1, 1)
    painted: Cell | None = None  # the square just painted, until the cursor is moved


class Session:
    """The views are a name to type, a board, and the result."""

    def __init__(self, entry: Entry, saved: SavedGame, added: RuleOptions = NO_OPTIONS) -> None:
        self.added = added  # by the command line, also to an earlier game that is offered
        self.message = ""
        self.is_error = False
        self.refused: list[tuple[str, str]] = []  # each key with its player, until it has been seen
        self.open(entry, saved)

    def open(self, entry: Entry, saved: SavedGame) -> None:
        """Start where the entering stopped."""
        self._household = Household(entry.household.members())  # no key waits for its file
        self.entry = entry
        self.saved = saved
        self.shows_result = entry.finished
        self.is_protected = False  # from a next name that is typed too early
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
        """The player whose board is shown."""
        players = self.entry.players
        return players[self.at.seat] if self.at.seat < len(players) else None

    @property
    def rows(self) -> list[Row]:
        return board_of(self.entry.contents, self.player.name if self.player else None)

    @property
    def absent(self) -> list[Player]:
        """Those of the household who have no seat."""
        return self._household.absent_from(self.entry.contents)

    def index_of(self, name: str) -> int:
        return self.entry.players.index(self.entry.player(name))

    def move_to(self, cursor: Cell, painted: Cell | None = None) -> None:
        self.at = Position(self.at.seat, cursor, painted)

    def go_to(self, seat: int, cursor: Cell | None = None) -> None:
        """Show a player's board, at any doubt of a photo. One past the last is the next name."""
        self.at = Position(seat, cursor or (1, 1))
        self.shows_result = False
        self.is_protected = False
        if self.player and not cursor:
            self.move_to(min(self.player.doubtful_cells, default=(1, 1)))
            if self.player.progress:
                self.go_on()

    def go_on(self) -> None:
        """Put the cursor after what has been entered. On a full board it stays on the last cell."""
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
        if not self.player:
            return
        width = len(self.rows[0])
        self.entry.apply(squares.end_row, self.player.name)
        self.go_on()
        if len(self.rows[0]) > width:
            self.message = tr(
                "That row has {count} squares, so the board has grown. Ctrl+Z takes that back.",
                count=len(self.rows[0]),
            )

    def end_row_with_enter(self) -> None:
        """A second Enter then ends the kingdom."""
        self.end_row()
        self.enter_ends = True
        if self.player and self.player.is_waiting:
            self.message = tr("Type the squares, or press Enter again to skip this player.")
        else:
            self.message = tr("Type the next row, or press Enter again if there is none.")

    def go_to_the_next_name(self) -> None:
        self.go_to(len(self.entry.players))

    def show_error(self, message: str) -> None:
        self.message = message
        self.is_error = True

    def undo(self) -> None:
        before = self.entry.players
        self.message = taken_back(self.entry.undo())
        self._show_what_changed(before)

    def redo(self) -> None:
        before = self.entry.players
        self.message = done_again(self.entry.redo())
        self._show_what_changed(before)

    def _show_what_changed(self, before: Sequence[Player]) -> None:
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
        """Note a key that painted nothing. Somebody who looks at the table types on."""
        name = self.player.name if self.player else ""
        if self.at.painted:
            words = tr("{key} after {place}", key=quoted(key), place=where(self.at.painted))
        else:
            words = tr("{key} at {place}", key=quoted(key), place=where(self.at.cursor))
        self.refused.append((name, words))

    def forget_refused_keys(self, count: int) -> None:
        """The latest ones."""
        kept = max(len(self.refused) - count, 0)
        del self.refused[kept:]

    def remember(self) -> None:
        """Keep the cursor on the board, and note its place for undo and in the file."""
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
    """Ending a row or a kingdom changes nothing that has to be looked at."""
    return replace(old, unfinished=new.unfinished, progress=new.progress) != new
