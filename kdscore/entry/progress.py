"""How far a kingdom has been entered, square by square, and whether a row of it is short."""

from dataclasses import replace

from kdscore.api import check
from kdscore.editions.rules import Rules
from kdscore.entry import grid_edits
from kdscore.entry.grid_edits import Move, Rows
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Changes, Kingdom
from kdscore.model.player import Player, Progress
from kdscore.model.square import Square
from kdscore.referee.scoring import score

_BEFORE_THE_FIRST = 0, 0


def progress_of(player: Player) -> Progress:
    """Return how far a kingdom has been entered.

    If that was not stored, the holes before its last square count as entered.
    """
    if player.progress:
        return player.progress
    last_square = max(player.kingdom.squares, default=_BEFORE_THE_FIRST)
    return Progress(_holes_up_to(player.kingdom.rows, last_square))


def _entered(player: Player) -> set[Cell]:
    """Return the cells that have been entered, as squares or as holes."""
    return {*player.kingdom.squares, *progress_of(player).holes}


def _holes_up_to(rows: Rows, end: Cell) -> frozenset[Cell]:
    """Return the empty cells in reading order, up to and including `end`."""
    cells = grid_edits.cells_in_order(rows)
    return frozenset((r, c) for r, c in cells if (r, c) <= end and not rows[r - 1][c - 1])


def _length_of(player: Player, row: int) -> int:
    """Return the last column that was entered in a row, or 0 if none was."""
    return max((c for r, c in _entered(player) if r == row), default=0)


def last_row(player: Player) -> int:
    """Return the number of the last row in which anything was entered, or 0 if nothing was."""
    row, _ = max(_entered(player), default=_BEFORE_THE_FIRST)
    return row


def next_to_enter(player: Player, board: Rows) -> Cell:
    """Return the cell at which entering goes on. It is below the board if the board is full."""
    after_the_ended_rows = progress_of(player).ended_rows + 1, 1
    following = [grid_edits.cell_after(board, cell) for cell in _entered(player)]
    return max([after_the_ended_rows, *following])


def cells_to_come(player: Player, board: Rows) -> list[Cell]:
    """Return in reading order the cells that have not been entered, below any ended rows."""
    entered = _entered(player)
    ended_rows = progress_of(player).ended_rows
    cells = grid_edits.cells_in_order(board)
    return [(r, c) for r, c in cells if r > ended_rows and (r, c) not in entered]


# Short rows


def stops_in_a_row(player: Player) -> bool:
    """Return whether the last row was not ended, and is shorter than the longest one before it.

    A first row is compared with the board's width.
    """
    last = last_row(player)
    if not player.progress or last <= player.progress.ended_rows:
        return False
    earlier = [_length_of(player, row) for row in range(1, last)]
    full = max(earlier, default=0) or len(player.kingdom.rows[0])
    return _length_of(player, last) < full


def runs_past_the_frame(player: Player, rules: Rules) -> bool:
    """Return whether no row of a kingdom was ended, and it has more rows than the frame."""
    return not progress_of(player).ended_rows and last_row(player) > rules.size


def is_one_past_the_frame(player: Player, rules: Rules) -> bool:
    """Return whether a kingdom was entered without ending a row, and is one cell over the frame."""
    fits_across = len(player.kingdom.rows[0]) == rules.size
    is_one_below = max(_entered(player), default=None) == (rules.size + 1, 1)
    return runs_past_the_frame(player, rules) and fits_across and is_one_below


def was_ended_early(player: Player, row: int) -> bool:
    """Return whether this row was ended before it reached the board's width."""
    if not player.progress or row > player.progress.ended_rows:
        return False
    return _length_of(player, row) < len(player.kingdom.rows[0])


def row_to_ask_about(player: Player, rules: Rules) -> int | None:
    """Return the number of a row that may lack a square or a hole, or None if no row may.

    That is the row in which the kingdom stops or overruns the frame, or else a short ended row in
    which a forgotten hole could change the result.
    """
    if not player.progress or not player.kingdom.squares:
        return None
    if stops_in_a_row(player) or runs_past_the_frame(player, rules):
        return last_row(player)
    lengths = {row: _length_of(player, row) for row in range(1, last_row(player) + 1)}
    for row, length in lengths.items():
        is_short = was_ended_early(player, row) and length < max(lengths.values())
        if is_short and _could_lack_an_earlier_hole(player.kingdom, row, rules):
            return row
    return None


def _could_lack_an_earlier_hole(kingdom: Kingdom, row: int, rules: Rules) -> bool:
    """Return whether a hole put into this row would give a legal kingdom with another result."""
    merit = _merit(kingdom, rules)
    for cell in kingdom.squares:
        if cell[0] != row:
            continue
        pushed = grid_edits.push_squares(kingdom.rows[:row], cell)
        other = Kingdom([*pushed, *kingdom.rows[row:]])
        if _merit(other, rules) != merit and not check(other, rules).problems:
            return True
    return False


def _merit(kingdom: Kingdom, rules: Rules) -> tuple[int, int]:
    """Return what a kingdom is ranked by: its score, and the size of its largest territory."""
    scored = score(kingdom, rules)
    return scored.total, scored.largest_territory


def missing_cells(player: Player, row: int) -> tuple[Cell, ...]:
    """Return the cells at the end of a row that were not entered."""
    width = len(player.kingdom.rows[0])
    return tuple((row, c) for c in range(_length_of(player, row) + 1, width + 1))


# Long rows


def _open_run(player: Player) -> list[Square | None]:
    """Return the squares and holes that were entered since the last ended row, as one run."""
    start = progress_of(player).ended_rows + 1, 1
    end = max(_entered(player), default=_BEFORE_THE_FIRST)
    cells = grid_edits.cells_in_order(player.kingdom.rows)
    return [player.kingdom.squares.get(cell) for cell in cells if start <= cell <= end]


def with_the_row_ended(player: Player) -> Player:
    """Return the player with the row that is being entered marked as ended.

    A row that has run on into the next becomes one long row. Two whole rows or more stay as they
    are.
    """
    width = len(player.kingdom.rows[0])
    length = len(_open_run(player))
    if width < length < 2 * width:
        player = _rewrapped(player, length)
    progress = progress_of(player)
    ended_rows = max(last_row(player), progress.ended_rows)
    return replace(player, progress=progress._replace(ended_rows=ended_rows))


def widened(player: Player) -> Player | None:
    """Return the player with the squares since the last ended row laid out in longer rows.

    The rows grow by one column, or by two if only that fills them. It returns None if the squares
    have not run on past one row.
    """
    width = len(player.kingdom.rows[0])
    length = len(_open_run(player))
    if length <= width:
        return None
    needs_two_more = length % (width + 1) and not length % (width + 2)
    return _rewrapped(player, width + 2 if needs_two_more else width + 1)


def _rewrapped(player: Player, width: int) -> Player:
    """Return the player with the squares since the last ended row cut into rows of this width."""
    progress = progress_of(player)
    line = _open_run(player)
    ended = player.kingdom.rows[: progress.ended_rows]
    new = grid_edits.wrapped(line, width)
    holes = {(r, c) for r, c in progress.holes if r <= len(ended)}
    for cell, square in zip(grid_edits.cells_in_order(new), line, strict=False):
        if not square:
            holes.add((len(ended) + cell[0], cell[1]))
    kingdom = Kingdom(grid_edits.at_least([*ended, *new], 1, width))
    progress = progress._replace(holes=frozenset(holes))
    reading = replace(player.reading, guessed=())
    return replace(player, kingdom=kingdom, reading=reading, progress=progress)


# After a change


def after_squares(before: Player, changes: Changes) -> Progress | None:
    """Return the progress after these cells are set, or None if the kingdom keeps no progress.

    Progress is kept from a kingdom's first square until it is done, and never for a photo.
    """
    is_being_entered = not before.kingdom.squares or before.is_in_progress
    if not is_being_entered or (before.reading.is_of_a_photo and before.kingdom.squares):
        return None
    progress = progress_of(before)
    new_holes = {cell for cell, square in changes.items() if not square}
    return progress._replace(holes=progress.holes.difference(changes) | new_holes)


def after_erasing(before: Player, cell: Cell) -> Progress | None:
    """Return the progress after a cell is erased, or None if the kingdom keeps no progress.

    A cell that is erased at the end is to be entered again. Anywhere else it becomes a hole.
    """
    progress = after_squares(before, {cell: None})
    if not progress or cell < max(_entered(before), default=cell):
        return progress
    row, _ = cell
    return Progress(progress.holes - {cell}, min(progress.ended_rows, row - 1))


def after_a_move(before: Player, move: Move) -> Progress | None:
    """Return the progress after squares are moved, or None if the kingdom keeps no progress."""
    if not before.progress:
        return None
    if move.step:
        return _after_a_push_or_pull(before, before.progress, move)
    last_square = max(Kingdom(move.rows).squares, default=_BEFORE_THE_FIRST)
    row, _ = last_square
    stays_whole = not stops_in_a_row(before)
    holes = _holes_up_to(move.rows, (row, len(move.rows[0])) if stays_whole else last_square)
    if move.adds_a_row:  # the new row is still to be entered
        return Progress(frozenset(cell for cell in holes if cell[0] != move.cursor[0]))
    return Progress(holes, row if stays_whole else max(row - 1, 0))


def _after_a_push_or_pull(before: Player, progress: Progress, move: Move) -> Progress:
    """Return the progress with its holes moved as a push or a pull moved the squares."""
    row, _ = move.cursor
    is_within_the_row = was_ended_early(before, row)
    holes = {move.cursor} if move.step > 0 else set()
    for hole in progress.holes:
        stays = hole < move.cursor or (is_within_the_row and hole[0] > row)
        if stays:
            holes.add(hole)
        elif hole != move.cursor or move.step > 0:
            holes.add(grid_edits.cell_after(move.rows, hole, move.step))
    on_the_board = frozenset(holes.intersection(grid_edits.cells_in_order(move.rows)))
    ended_rows = progress.ended_rows if is_within_the_row else min(progress.ended_rows, row - 1)
    return Progress(on_the_board, ended_rows)
