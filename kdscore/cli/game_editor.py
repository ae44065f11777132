"""The game that the line mode of `enter` is building."""

from dataclasses import replace

from kdscore.editions.game import Game
from kdscore.formats import limits
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.files import join
from kdscore.formats.grid.counts import with_counts
from kdscore.formats.grid.players import checked_name
from kdscore.formats.source import Snippet
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.kingdom import NO_KINGDOM, Kingdom, Row, padded
from kdscore.model.player import Player
from kdscore.model.text import fold_case, quoted
from kdscore.storage import SavedGame


class GameEditor:
    """The players and their rows, which are saved whenever they have changed."""

    def __init__(self, saved: SavedGame, added: RuleOptions) -> None:
        self.saved = saved
        self.contents = old = self.saved.contents
        self.players = {player.name: player for player in old.players}
        self.rows = {name: list(player.kingdom.rows) for name, player in self.players.items()}
        self.finished = old.is_finished
        self.current: str | None = None  # whose row is next
        if old.entering:
            self.current = self.named(old.entering) or checked_name(
                old.entering, SourceLocation(saved.file)
            )
            if tuple(self.rows.get(self.current, NO_KINGDOM.rows)) == NO_KINGDOM.rows:
                self.rows[self.current] = []
        saved.up_to_date = self._file()
        self.add_options(added)

    def add_options(self, more: RuleOptions) -> None:
        options = self.contents.options.plus(more)
        self.notation = options.notation()
        self.contents = self.contents._replace(options=options)

    @property
    def last(self) -> str | None:
        """The current player, or else the latest."""
        return self.current or next(reversed(self.rows), None)

    def named(self, name: str) -> str | None:
        """The player of this name, in any case."""
        return next((each for each in self.rows if fold_case(each) == fold_case(name)), None)

    def game(self) -> Game:
        contents = self.contents._replace(players=self._players(), entering=None)
        return join([contents], [self.saved.file])

    def begin(self, name: str) -> None:
        """Start the next player. One who has no rows is dropped."""
        name = checked_name(name, NOWHERE)
        if taken := self.named(name):
            row = min(len(self.rows[taken]) + 1, self.notation.rules.size)
            message = f"There is already a player {quoted(taken)}. For a row: edit {taken} {row}"
            raise InputError(message)
        if sum(map(bool, self.rows.values())) >= limits.PLAYERS:
            raise InputError(limits.TOO_MANY_PLAYERS)
        self.rows = {each: rows for each, rows in self.rows.items() if rows} | {name: []}
        self.players.pop(name, None)
        self.current, self.finished = name, False

    def add(self, player: Player) -> None:
        """Add a whole player."""
        self.begin(player.name)
        self.players[player.name], self.rows[player.name] = player, list(player.kingdom.rows)
        self.current = None

    def count(self, line: Snippet) -> None:
        """Give the latest player the counts on a line, in place of any before."""
        name = self.last or ""
        old = replace(self.players.get(name, Player(name, NO_KINGDOM)), counts={})
        self.players[name] = with_counts(old, line, self.notation.rules)
        self.current = None

    def put(self, name: str, index: int, row: Row) -> None:
        """Retype a row or add the next. Rows that are too short get holes at the end."""
        if index >= limits.GRID_SIDE:
            raise InputError(limits.GRID_TOO_BIG)
        if name in self.players:  # a grid replaces a score by hand, and a photo's doubts
            old = self.players[name]
            self.players[name] = replace(old, points_by_hand=None, doubts=())
        rows = self.rows[name]
        if index == len(rows):
            self.current, self.finished = name, False
        rows[index : index + 1] = [row]
        width = max(map(len, rows))
        rows[:] = [padded(each, width) for each in rows]

    def undo(self) -> str:
        """Take back the last row, or a name that has none, and say which."""
        if not (name := self.last):
            raise InputError("There is nothing to take back yet.")
        self.finished = False
        if rows := self.rows[name]:
            self.current = name
            return f"Took back {name}'s row {len(rows)}: {self.spelt(rows.pop())}"
        del self.rows[name]
        self.current = None
        return f"Took back the name {name}."

    def spelt(self, row: Row) -> str:
        """A row as it would be typed, which with a legend is not the standard spelling."""
        return " ".join(map(self.notation.spell, row))

    def finish(self) -> None:
        if not any(self.rows.values()):
            message = "No kingdom was entered. Type a name, then its rows."
            raise InputError(message, SourceLocation(self.saved.file))
        self.rows = {name: rows for name, rows in self.rows.items() if rows}
        self.current, self.finished = None, True

    def save(self) -> str:
        """Write the file if anything has changed. Returns any notice about a second file."""
        contents = self._file()
        return self.saved.save(contents) if self.saved.needs_saving(contents) else ""

    def _players(self) -> tuple[Player, ...]:
        place = SourceLocation(self.saved.file)
        return tuple(
            replace(
                self.players.get(name, Player(name, NO_KINGDOM)),
                kingdom=Kingdom(rows),
                place=place,
                places={},
            )
            for name, rows in self.rows.items()
            if rows
        )

    def _file(self) -> GameFile:
        # A first player without rows is saved too, as one hole.
        players = self._players() or tuple(Player(name, NO_KINGDOM) for name in self.rows)
        entering = None if self.finished else self.current or ""
        return self.contents._replace(players=players, entering=entering)
