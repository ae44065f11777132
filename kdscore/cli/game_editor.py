"""The game being entered, and its file."""

from kdscore.cli.saving import check_writable, save
from kdscore.editions.rules import Rules
from kdscore.formats import limits
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.files import join, read_file
from kdscore.formats.game_file import write_game_file
from kdscore.formats.grids import checked_name
from kdscore.formats.source import STDIN, Source
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.game import Game, Player
from kdscore.model.kingdom import Kingdom, Row, padded
from kdscore.model.text import fold_case, quoted

# A game file needs a grid, so a first player without rows is saved as one hole.
_NO_ROWS_YET: Row = (None,)


class GameEditor:
    def __init__(self, file: str, extra: RuleOptions) -> None:
        old = _existing(file, extra)
        self.file = file
        self.is_new = not old.players
        self.sheet = old._replace(options=old.options.plus(extra))
        self.notation = self.sheet.options.notation()
        self.kingdoms = {player.name: list(player.kingdom.rows) for player in old.players}
        self.finished = not self.is_new and old.entering is None
        self.current: str | None = None  # whose row is next
        if old.entering:
            self.current = self.named(old.entering) or checked_name(
                old.entering, SourceLocation(file)
            )
            if self.kingdoms.get(self.current, [_NO_ROWS_YET]) == [_NO_ROWS_YET]:
                self.kingdoms[self.current] = []
        self._saved = "" if self.is_new else self._text(old)

    @property
    def rules(self) -> Rules:
        return self.game().rules

    @property
    def last(self) -> str | None:
        """The player at hand, or else the latest."""
        return self.current or next(reversed(self.kingdoms), None)

    def named(self, name: str) -> str | None:
        return next((each for each in self.kingdoms if fold_case(each) == fold_case(name)), None)

    def game(self) -> Game:
        return join([self.sheet._replace(players=self._players(), entering=None)], [self.file])

    def begin(self, name: str) -> None:
        name = checked_name(name, NOWHERE)
        if taken := self.named(name):
            row = min(len(self.kingdoms[taken]) + 1, self.rules.size)
            raise InputError(
                f"There is already a player {quoted(taken)}. For a row: edit {taken} {row}"
            )
        if sum(map(bool, self.kingdoms.values())) >= limits.PLAYERS:
            raise InputError(limits.TOO_MANY_PLAYERS)
        self.kingdoms = {each: rows for each, rows in self.kingdoms.items() if rows} | {name: []}
        self.current, self.finished = name, False

    def put(self, name: str, index: int, row: Row) -> None:
        """Retype a row or add the next. Rows that are too short get holes at the end."""
        if index >= limits.GRID_SIDE:
            raise InputError(limits.GRID_TOO_BIG)
        rows = self.kingdoms[name]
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
        if rows := self.kingdoms[name]:
            self.current = name
            return f"Took back {name}'s row {len(rows)}: {Kingdom([rows.pop()])}"
        del self.kingdoms[name]
        self.current = None
        return f"Took back the name {name}."

    def save(self) -> None:
        """Write the file if anything has changed."""
        if self.kingdoms and (text := self._text(self.sheet)) != self._saved:
            save(self.file, text)
            self._saved = text

    def _players(self) -> tuple[Player, ...]:
        place = SourceLocation(self.file)
        return tuple(
            Player(name, Kingdom(rows), place) for name, rows in self.kingdoms.items() if rows
        )

    def _text(self, sheet: GameFile) -> str:
        players = self._players() or (Player(self.last or "", Kingdom([_NO_ROWS_YET])),)
        entering = None if self.finished else self.current or ""
        return write_game_file(sheet._replace(players=players, entering=entering))


def _existing(file: str, extra: RuleOptions) -> GameFile:
    """What the file holds. One that cannot be read is an error, so it is never overwritten."""
    if file == STDIN:
        raise InputError("The game needs a file to be saved in. Give a name such as game.yaml.")
    if not check_writable(file).exists():
        return GameFile()
    source = Source.open(file)
    if all(line.lstrip().startswith("#") for line in source.text.split("\n") if line.strip()):
        return GameFile(comments=source.comments())
    sheet = read_file(source, extra)
    if sheet.draft is not None:
        message = "This is a move-by-move record, which 'enter' cannot change. Use another file."
        raise InputError(message, sheet.places["draft"])
    return sheet
