"""What the keys do to the board that is shown."""

from functools import partial
from string import ascii_uppercase

from kdscore.editor.dialogs import Dialog, Option
from kdscore.editor.session import Session
from kdscore.entry import grid_edits
from kdscore.formats.grid.notation import Notation
from kdscore.model.errors import InputError
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row
from kdscore.model.square import MAX_CROWNS, Piece, Square
from kdscore.model.text import fold_case, plural, quoted

_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


def paint_keys(notation: Notation) -> dict[Square | None, str]:
    """One key for each square. A legend's word cannot be a key, so then a free letter is."""
    keys: dict[Square | None, str] = {}
    for square, word in notation.letters().items():
        choices = [word, notation.spell(square), *word.upper(), *ascii_uppercase]
        free = (
            key for key in choices if len(key) == 1 and key.isascii() and key not in keys.values()
        )
        keys[square] = next(
            (key for key in free if notation.meanings.get(fold_case(key), square) == square), word
        )
    return keys


class Painter:
    """Paints, marks, erases and moves, on the current player's board."""

    def __init__(self, session: Session, name: str) -> None:
        self.session, self.name, self.at = session, name, session.at
        self.entry, self.notation = session.entry, session.entry.options.notation()
        self.target = self.at.painted or self.at.cursor  # what a crown or a piece goes on
        self.square = session.rows[self.target[0] - 1][self.target[1] - 1]

    def press(self, key: str) -> Dialog | None:
        """Handle any key that is no command."""
        meanings = self.notation.meanings | {
            fold_case(each): square for square, each in paint_keys(self.notation).items()
        }
        if key in _ARROWS:
            self._move(*_ARROWS[key])
        elif key.startswith("cell "):
            _, row, column = key.split()
            self.session.move_to((int(row), int(column)))
        elif key in ("backspace", "delete"):
            self._erase(backward=key == "backspace")
        elif len(key) > 1 or key in " ,/":
            return None
        elif fold_case(key) in meanings:
            self._paint(meanings[fold_case(key)])
        elif key in "0123456789":
            self._crown(int(key))
        elif pieces := [piece for piece in self.notation.pieces if piece.mark == key]:
            self.put(pieces[0])
        else:
            raise InputError(f"{quoted(key)} is no square. The letters are shown below.")
        return None

    def _move(self, down: int, right: int) -> None:
        rows, (row, column) = self.session.rows, self.at.cursor
        cursor = min(max(row + down, 1), len(rows)), min(max(column + right, 1), len(rows[0]))
        self.session.move_to(cursor)

    def _paint(self, square: Square | None) -> None:
        cell = self.at.cursor
        if cell == self.at.painted:
            raise InputError("The frame is full. Press Enter, or use the arrows to go to a square.")
        self.entry.set_squares(self.name, {cell: square})
        self.session.move_to(self.session.next_cell(cell) or cell, painted=cell)

    def _terrain_square(self) -> Square:
        if not self.square or not self.square.terrain:
            raise InputError("That goes on a terrain. Type its letter first.")
        return self.square

    def _replace(self, square: Square) -> None:
        self.entry.set_squares(self.name, {self.target: square})

    def _crown(self, crowns: int) -> None:
        square = self._terrain_square()
        if crowns > MAX_CROWNS:
            noun = plural(self.notation.rules.game.nouns.crown)
            raise InputError(f"A square has at most {MAX_CROWNS} {noun}.")
        printed = Square(square.terrain, crowns)
        self._replace(printed.with_pieces(square.pieces) or printed)

    def put(self, piece: Piece | None) -> None:
        """Add a piece, or take it off if the square can take no more. None clears the square."""
        square = self._terrain_square()
        if piece is None or (piece in square.pieces and not square.can_take(piece)):
            self._replace(square.as_printed)
        elif marked := square.with_pieces((piece,)) or square.as_printed.with_pieces((piece,)):
            self._replace(marked)
        else:
            raise InputError(f"This square cannot take a {piece.name}.")

    def pieces_menu(self) -> Dialog:
        """The pieces that this square can take, by what they show."""
        square = self._terrain_square()
        options = [
            Option(f"{piece.name.capitalize()}: {piece.description}", partial(self.put, piece))
            for piece in self.notation.pieces
            if square.as_printed.can_take(piece)
        ]
        if not options:
            raise InputError("No piece goes on this square.")
        title = f"What is on the {square.terrain} in row {self.target[0]}, column {self.target[1]}?"
        return Dialog(title, [*options, Option("Nothing", partial(self.put, None))])

    def _erase(self, *, backward: bool) -> None:
        """Backspace takes back the square just painted, or else the one at or before the cursor."""
        cell = self.target if backward else self.at.cursor
        if backward and not self.at.painted and not self.square:
            cell = self._before(cell) or cell
        self.entry.set_squares(self.name, {cell: None})
        self.session.move_to(cell)

    def _before(self, cell: Cell) -> Cell | None:
        row, column = cell
        before = (row, column - 1) if column > 1 else (row - 1, len(self.session.rows[0]))
        return before if before[0] else None

    # Whole rows

    def row_commands(self) -> list[Option]:
        push, shift, swap = self.push_squares, self.shift_row, self.swap_rows
        return [
            Option("Insert a hole here, and push the rest on", partial(push, 1), "insert"),
            Option("Take this square out, and pull the rest back", partial(push, -1)),
            Option("Shift this row right", partial(shift, 1), "shift+right"),
            Option("Shift this row left", partial(shift, -1), "shift+left"),
            Option("Swap this row with the one above", partial(swap, -1), "shift+up"),
            Option("Swap this row with the one below", partial(swap, 1), "shift+down"),
            Option("Insert a row above", partial(self.insert_row, 0)),
            Option("Insert a row below", partial(self.insert_row, 1)),
            Option("Insert a column on the left", partial(self.insert_column, 0)),
            Option("Insert a column on the right", partial(self.insert_column, 1)),
            Option("Delete this row", self.delete_row),
        ]

    def _set_rows(self, rows: list[Row], cursor: Cell | None = None) -> None:
        if any(doubt.reason != "edge" for doubt in self.entry.player(self.name).doubts):
            raise InputError("Settle the photo's doubts first. The menu leads to them.")
        self.entry.set_rows(self.name, rows)
        self.session.move_to(cursor or self.at.cursor)

    def shift_row(self, step: int) -> None:
        rows = grid_edits.shift_row(self.session.rows, self.target[0], step)
        self._set_rows(grid_edits.trimmed(rows, self.entry.size), self.target)

    def swap_rows(self, step: int) -> None:
        (row, column), rows = self.target, self.session.rows
        if 1 <= row + step <= len(rows):
            self._set_rows(grid_edits.swap_rows(rows, row, row + step), (row + step, column))

    def insert_row(self, below: int) -> None:
        row = self.at.cursor[0] + below
        self._set_rows(grid_edits.insert_row(self.session.rows, row), (row, 1))

    def insert_column(self, right: int) -> None:
        row, column = self.target[0], self.target[1] + right
        self._set_rows(grid_edits.insert_column(self.session.rows, column), (row, column))

    def delete_row(self) -> None:
        self._set_rows(grid_edits.delete_row(self.session.rows, self.at.cursor[0]))

    def push_squares(self, step: int) -> None:
        self._set_rows(grid_edits.push_squares(self.session.rows, self.at.cursor, step))
