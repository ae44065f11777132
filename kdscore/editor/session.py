"""The game in the editor: its state, undo and redo, and saving. It knows no keys and no screen."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from kdscore.api import judge
from kdscore.editions.game import Game
from kdscore.editions.rules import LARGE_FRAME, SMALL_FRAME, Rules
from kdscore.editor import grid_edits
from kdscore.formats import limits
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.grid.players import checked_name
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import NO_KINGDOM, Changes, Kingdom, Row
from kdscore.model.player import Player
from kdscore.model.text import fold_case, quoted
from kdscore.referee.result import Result
from kdscore.storage import SavedGame


class State(NamedTuple):
    """Everything that undo takes back."""

    players: tuple[Player, ...]
    options: RuleOptions
    size: int  # of the empty frame
    finished: bool
    current: int  # one past the last player while a name is being typed
    cursor: Cell = (1, 1)
    painted: Cell | None = None  # the square just painted, until the cursor is moved


def is_empty(player: Player) -> bool:
    """Whether a player has only a name so far."""
    return not player.kingdom.squares and player.points_by_hand is None


def frame_for(options: RuleOptions, players: Sequence[Player]) -> int:
    """The frame that these players built in, as far as their grids show."""
    sizes = options.rules().frame_sizes
    sides = [max(len(p.kingdom.rows), len(p.kingdom.rows[0])) for p in players if p.kingdom.squares]
    seen = LARGE_FRAME if max(sides, default=0) >= LARGE_FRAME else SMALL_FRAME
    return seen if sides and seen in sizes else sizes[0]


class Session:
    """Every change goes through `change`, which records it for undo and saves it."""

    def __init__(self, saved: SavedGame, added: RuleOptions) -> None:
        self.notices: list[str] = []
        self.save_error: InputError | None = None
        self.open(saved, added)

    def open(self, saved: SavedGame, added: RuleOptions) -> None:
        """Start on a file, where its entering stopped."""
        self.saved, old = saved, saved.contents
        players = old.players
        if old.entering and all(each.key != fold_case(old.entering) for each in players):
            players += (Player(checked_name(old.entering, NOWHERE), NO_KINGDOM),)
        keys = [player.key for player in players]
        current = keys.index(fold_case(old.entering)) if old.entering else len(players)
        options = old.options.plus(added)
        self.state = State(
            players, old.options, frame_for(options, players), old.is_finished, current
        )
        self._undo: list[State] = []
        self._redo: list[State] = []
        saved.up_to_date = self.contents()
        self._result: Result | None = None
        self.move(options=options, cursor=self._after_the_last_square())
        self.save()

    def _after_the_last_square(self) -> Cell:
        squares = self.player.kingdom.squares if self.player else {}
        return self.next_cell(max(squares)) or max(squares) if squares else (1, 1)

    # What the state means

    @property
    def player(self) -> Player | None:
        """The player whose board is shown, or None while a name is being typed."""
        players, current = self.state.players, self.state.current
        return players[current] if current < len(players) else None

    @property
    def rows(self) -> list[Row]:
        """The board as it is shown, which is never smaller than the frame."""
        kingdom = self.player.kingdom if self.player else NO_KINGDOM
        return grid_edits.at_least(kingdom.rows, self.state.size, self.state.size)

    @property
    def rules(self) -> Rules:
        """Until every player is there, the frame on the screen says how large the kingdoms are."""
        state = self.state
        rules = state.options.rules([each for each in state.players if not is_empty(each)])
        return rules if state.finished else rules.for_frame(state.size)

    def next_cell(self, cell: Cell) -> Cell | None:
        """The cell after this one in reading order, unless it is the last."""
        rows, (row, column) = self.rows, cell
        following = (row, column + 1) if column < len(rows[0]) else (row + 1, 1)
        return following if following[0] <= len(rows) else None

    def contents(self) -> GameFile:
        """What the file should hold."""
        state = self.state
        entering = None if state.finished else self.player.name if self.player else ""
        return self.saved.contents._replace(
            players=state.players, options=state.options, entering=entering
        )

    def game(self) -> Game:
        """The game of those who have more than a name."""
        old, players = self.saved.contents, tuple(p for p in self.state.players if not is_empty(p))
        return Game(players, self.rules, None, (self.saved.file,), old.title, old.date)

    def result(self) -> Result:
        game = self.game()
        if not self._result or self._result.game != game:
            self._result = judge(game)
        return self._result

    # Changing it

    def move(self, **fields: Any) -> None:
        """Change where the user is, which is no step to undo."""
        self.state = self.state._replace(painted=None)._replace(**fields)

    def change(self, **fields: Any) -> None:
        """Change the game, as one step to undo."""
        self._undo.append(self.state)
        self._redo.clear()
        self.move(**fields)
        self.save()

    def undo(self) -> None:
        self._step(self._undo, self._redo, "undo")

    def redo(self) -> None:
        self._step(self._redo, self._undo, "redo")

    def _step(self, source: list[State], target: list[State], word: str) -> None:
        if not source:
            raise InputError(f"There is nothing to {word}.")
        target.append(self.state)
        self.state = source.pop()
        self.save()

    def save(self) -> None:
        """Write the file if it is out of date. After a failure the game stays in the editor."""
        contents = self.contents()
        if not self.saved.needs_saving(contents):
            return
        try:
            self.notices += filter(None, [self.saved.save(contents)])
        except InputError as error:
            self.save_error = error
        else:
            self.save_error = None

    def with_player(self, index: int, **fields: Any) -> tuple[Player, ...]:
        """The players, with some fields of one changed."""
        players = self.state.players
        return (*players[:index], replace(players[index], **fields), *players[index + 1 :])

    def index_of(self, name: str) -> int:
        return [player.name for player in self.state.players].index(name)

    def free_name(self, name: str, own: Player | None = None) -> str:
        """The name, if it is a good one that no other player has."""
        name = checked_name(name, NOWHERE)
        if any(each.key == fold_case(name) and each is not own for each in self.state.players):
            raise InputError(f"There is already a player {quoted(name)}. Choose another name.")
        return name

    def add_players(self, new: Iterable[Player], **fields: Any) -> None:
        """Add players at the end, and show the first of them."""
        players = list(self.state.players)
        for player in new:
            names = (f"{player.name[:70]} {n}" if n > 1 else player.name for n in range(1, 99))
            name = next(name for name in names if all(p.key != fold_case(name) for p in players))
            players.append(replace(player, name=name))
        if len(players) > limits.PLAYERS:
            raise InputError(limits.TOO_MANY_PLAYERS)
        place = {"current": len(self.state.players), "cursor": (1, 1), "finished": False}
        self.change(players=tuple(players), **(place | fields))

    def paint(self, changes: Changes, index: int | None = None, **fields: Any) -> None:
        """Put squares on a board. A photo's doubt about them is then settled."""
        index = self.state.current if index is None else index
        player = self.state.players[index]
        height, width = (max(each) for each in zip(*changes, strict=True))
        rows = grid_edits.at_least(player.kingdom.rows, height, max(width, self.state.size))
        doubts = (
            replace(
                doubt, cells=left, alternatives=doubt.alternatives if left == doubt.cells else ()
            )
            for doubt in player.doubts
            if (left := tuple(cell for cell in doubt.cells if cell not in changes))
        )
        players = self.with_player(
            index,
            kingdom=Kingdom(rows).changed(changes),
            doubts=tuple(doubts),
            overruled=tuple(each for each in player.overruled if each.cell not in changes),
            points_by_hand=None,
        )
        self.change(players=players, **fields)

    def set_rows(self, rows: Sequence[Row], cursor: Cell | None = None) -> None:
        """Replace the whole board."""
        assert self.player
        if max(len(rows), len(rows[0])) > limits.GRID_SIDE:
            raise InputError(limits.GRID_TOO_BIG)
        if any(doubt.reason != "edge" for doubt in self.player.doubts):
            raise InputError("Settle the photo's doubts first, with Ctrl+F.")
        row, column = cursor or self.state.cursor
        height, width = (max(side, self.state.size) for side in (len(rows), len(rows[0])))
        players = self.with_player(
            self.state.current, kingdom=Kingdom(rows), doubts=(), overruled=()
        )
        self.change(players=players, cursor=(min(row, height), min(column, width)))

    def set_options(self, options: RuleOptions, size: int | None = None) -> None:
        """Change the rules, unless that would leave something typed without a meaning."""
        notation, players = options.notation(), self.state.players
        rules = notation.rules
        for player in players:
            counted = {name for name, number in player.counts.items() if number}
            if not (
                set(player.kingdom.lands) <= set(rules.terrains)
                and set(player.kingdom.pieces) <= set(notation.pieces)
                and counted <= {count.name for count in rules.counts}
            ):
                raise InputError(
                    f"{player.name} has squares, pieces or counts that those rules lack."
                )
        sizes = rules.frame_sizes
        size = size or (self.state.size if sizes == self.rules.frame_sizes else sizes[0])
        players = tuple(self._under(rules, size, player) for player in players)
        cursor = self.state.cursor if size >= self.state.size else (1, 1)
        self.change(options=options, size=size, players=players, cursor=cursor)

    def _under(self, rules: Rules, size: int, player: Player) -> Player:
        shrinks = size < self.state.size and not player.doubts
        return replace(
            player,
            kingdom=Kingdom(grid_edits.trimmed(player.kingdom.rows, size))
            if shrinks
            else player.kingdom,
            counts={c.name: player.counts[c.name] for c in rules.counts if c.name in player.counts},
            claims=player.claims & {award.name for award in rules.awards},
        )
