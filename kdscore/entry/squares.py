"""Changes to one player's kingdom: setting, erasing and moving squares, and ending its rows."""

from collections.abc import Sequence
from dataclasses import replace

from kdscore.entry import grid_edits, progress
from kdscore.entry.grid_edits import Move
from kdscore.formats import limits
from kdscore.formats.contents import GameFile
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import NO_KINGDOM, Changes, Kingdom, Row
from kdscore.model.player import Player
from kdscore.model.reading import KingdomReading


class ShortRowError(InputError):
    """A kingdom cannot be marked as done until the question in `short_row.py` is answered."""

    def __init__(self, name: str) -> None:
        super().__init__(tr("{player}'s kingdom has a short row.", player=name))
        self.name = name


def board_of(contents: GameFile, name: str | None) -> list[Row]:
    """Return a player's rows, padded with holes to the frame. Without a name, all are holes."""
    kingdom = contents.player(name).kingdom if name else NO_KINGDOM
    size = contents.frame_size
    return grid_edits.at_least(kingdom.rows, size, size)


def possible_moves(contents: GameFile, name: str, here: Cell, last: Cell) -> dict[str, Move]:
    """Return by name each way to move a player's squares, for `move_squares` to carry out.

    `here` is the cursor, and `last` is the square that was just painted.
    """
    row, _ = here
    has_room = progress.was_ended_early(contents.player(name), row)
    board = board_of(contents, name)
    return grid_edits.moves(board, here, last, contents.frame_size, within_the_row=has_room)


def set_squares(contents: GameFile, name: str, changes: Changes) -> GameFile:
    """Put squares or holes on a player's board, which grows as far as they need."""
    player = contents.player(name)
    painted = _with_squares(player, changes, contents.frame_size)
    reached = progress.after_squares(player, changes)
    return contents.with_player(replace(painted, progress=reached))


def erase(contents: GameFile, name: str, cell: Cell) -> GameFile:
    """Empty one cell of a player's board. A row that was begun by mistake is removed again."""
    player = contents.player(name)
    erased = _with_squares(player, {cell: None}, contents.frame_size)
    reached = progress.after_erasing(player, cell)
    erased = replace(erased, progress=reached)
    if reached:
        rows = erased.kingdom.rows[: max(progress.last_row(erased), reached.ended_rows, 1)]
        erased = replace(erased, kingdom=Kingdom(rows))
    return contents.with_player(erased)


def end_row(contents: GameFile, name: str) -> GameFile:
    """End the row that is being entered. A short row gets holes; a long row widens the board."""
    player = contents.player(name)
    if player.progress and (ended := progress.with_the_row_ended(player)) != player:
        return contents.with_player(ended)
    return contents


def widen(contents: GameFile, name: str) -> GameFile:
    """Lay a player's squares out in longer rows, if they have run on past the frame's width."""
    wider = progress.widened(contents.player(name))
    return contents.with_player(wider) if wider else contents


def accept_the_rows(contents: GameFile, name: str) -> GameFile:
    """Take every cell of a player's board that has not been entered as a hole."""
    player = contents.player(name)
    return contents.with_player(replace(player, progress=None)) if player.progress else contents


def mark_done(contents: GameFile, name: str) -> GameFile:
    """Mark a half-entered kingdom as complete, or raise `ShortRowError` about a short row."""
    player = contents.player(name)
    return contents.with_player(as_done(player, contents)) if player.is_in_progress else contents


def as_done(player: Player, contents: GameFile) -> Player:
    """Return the player with a complete kingdom, or raise `ShortRowError` about a short row."""
    if progress.row_to_ask_about(player, contents.rules):
        raise ShortRowError(player.name)
    return replace(player, unfinished=False, progress=None)


def set_row(contents: GameFile, name: str, number: int, row: Row) -> GameFile:
    """Replace a player's row, counted from 1, or add the next. Short rows are given holes."""
    player = contents.player(name)
    rows = [*player.kingdom.rows[: number - 1], row, *player.kingdom.rows[number:]]
    kingdom = _checked_kingdom(grid_edits.at_least(rows, 1, 1))
    cells = [(number, column) for column in range(1, len(kingdom.rows[0]) + 1)]
    retyped = _unfinished_if_new(player, player.corrected(kingdom, cells))
    return contents.with_player(replace(retyped, progress=None))


def set_rows(contents: GameFile, name: str, rows: Sequence[Row]) -> GameFile:
    """Replace a player's whole board, or score by hand. Without rows, the seat is empty again."""
    return contents.with_player(_with_rows(contents.player(name), rows))


def move_squares(contents: GameFile, name: str, move: Move) -> GameFile:
    """Carry out one of `possible_moves` on a player's board.

    It is refused while the photo has doubts, because a doubt would not move with its square.
    """
    player = contents.player(name)
    if any(doubt.reason != "edge" for doubt in player.reading.doubts):
        raise InputError(tr("Settle the photo's doubts first."))
    moved = _with_rows(player, move.rows)
    return contents.with_player(replace(moved, progress=progress.after_a_move(player, move)))


def _with_squares(player: Player, changes: Changes, frame_size: int) -> Player:
    """Return the player with these cells set, on a board that is at least as wide as the frame."""
    height = max(row for row, _ in changes)
    width = max(column for _, column in changes)
    rows = grid_edits.at_least(player.kingdom.rows, height, max(width, frame_size))
    kingdom = _checked_kingdom(rows).changed(changes)
    return _unfinished_if_new(player, player.corrected(kingdom, changes))


def _with_rows(player: Player, rows: Sequence[Row]) -> Player:
    """Return the player with a new board, and without the old one's doubts, guesses and photo."""
    kingdom = _checked_kingdom(rows) if rows else NO_KINGDOM
    reading = KingdomReading(is_of_a_photo=player.reading.is_of_a_photo)
    new = Player(player.name, kingdom, counts=player.counts, claims=player.claims, reading=reading)
    return _unfinished_if_new(player, new.in_the_seat_of(player))


def _unfinished_if_new(before: Player, after: Player) -> Player:
    """Return `after`, marked as unfinished if `before` was, or if either has no square.

    So a kingdom is unfinished from its first square until it is marked as done.
    """
    is_new = not before.kingdom.squares or not after.kingdom.squares
    return replace(after, unfinished=before.unfinished or is_new)


def _checked_kingdom(rows: Sequence[Row]) -> Kingdom:
    """Return the kingdom of these rows, or raise `InputError` if its grid is too big."""
    if max(len(rows), len(rows[0])) > limits.GRID_SIDE:
        raise InputError(limits.GRID_TOO_BIG)
    return Kingdom(rows)
