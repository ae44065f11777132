"""What the keys do to the board that is shown."""

from functools import partial
from string import ascii_uppercase

from kdscore.editor.dialogs import Dialog, Field, Option, PassThroughKeys
from kdscore.editor.session import Session
from kdscore.entry import progress, squares
from kdscore.entry.grid_edits import Move, cell_after, next_cell
from kdscore.entry.squares import possible_moves
from kdscore.formats.grid.notation import Notation
from kdscore.language import tr
from kdscore.messages.terms import counted, labelled, titled, where
from kdscore.model.errors import InputError, normalise_key
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Row
from kdscore.model.square import MAX_CROWNS, Piece, Square
from kdscore.model.text import fold_case

_MOVE_KEYS = {"push": "insert", **{way: f"shift+{way}" for way in ("left", "right", "up", "down")}}
_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


def paint_keys(notation: Notation) -> dict[Square | None, str]:
    """Return the key that paints each kind of square. None stands for a hole.

    Where a legend gives a square a whole word, a free letter is chosen as its key.
    """
    keys: dict[Square | None, str] = {}
    for square, word in notation.letters().items():
        choices = [word, notation.spell(square), *word.upper(), *ascii_uppercase]
        for key in choices:
            is_free = len(key) == 1 and key.isascii() and key not in keys.values()
            means_nothing_else = notation.meanings.get(fold_case(key), square) == square
            if is_free and means_nothing_else:
                keys[square] = key
                break
        keys.setdefault(square, word)
    return keys


class Painter:
    """The handler of keys on one player's board, which paints, marks, erases and moves squares."""

    def __init__(self, session: Session, name: str) -> None:
        self.session = session
        self.name = name
        self.at = session.at
        self.entry = session.entry
        self.notation = session.entry.options.notation()
        self.player = session.entry.player(name)
        keys = {fold_case(key): square for square, key in paint_keys(self.notation).items()}
        self.meanings = self.notation.meanings | keys
        self.target = self.at.painted or self.at.cursor  # the cell that takes a crown or a piece
        self.square = session.rows[self.target[0] - 1][self.target[1] - 1]

    def press(self, key: str) -> Dialog | None:
        """Apply a key that is not a command to the board, and return any dialog that it opens.

        The key may move the cursor, paint, erase, end a row, or add crowns or a piece. A character
        that means nothing raises `InputError`.
        """
        if key in _ARROWS:
            row, column = self.at.cursor
            down, right = _ARROWS[key]
            self.session.move_to((max(row + down, 1), max(column + right, 1)))
        elif key.startswith("cell "):
            row, column = map(int, key.split()[1:])
            self.session.move_to((row, column))
        elif key in ("backspace", "delete"):
            self._erase(backward=key == "backspace")
        elif key == "/":
            self._end_row()
        elif self.paints(key):
            self.paint_row((self.meanings[fold_case(key)],))
        elif len(key) > 1 or key in " ,":
            return None
        elif key in "0123456789":
            return self._crown(int(key))
        elif pieces := [piece for piece in self.notation.pieces if piece.mark == key]:
            self.put(pieces[0])
        else:
            raise InputError(tr("The keys for squares and crowns are shown below."))
        return None

    def paints(self, key: str) -> bool:
        """Return whether this key paints a terrain, the castle or a hole."""
        return len(key) == 1 and key not in " ,/" and fold_case(key) in self.meanings

    def paint_row(self, row: Row) -> None:
        """Paint these squares from the cursor on, and move the cursor past them.

        While a kingdom is being entered, its board grows downwards as needed.
        """
        rows = self.session.rows
        cells = [cell_after(rows, self._next_cell(), step) for step in range(len(row))]
        last_row, _ = cells[-1]
        if last_row > len(rows) and not self.player.progress:
            raise InputError(
                tr("The frame is full. Press Enter, or use the arrows to go to a square.")
            )
        self.entry.apply_to(self.name, squares.set_squares, dict(zip(cells, row, strict=True)))
        self.session.move_to(next_cell(self.session.rows, cells[-1]), painted=cells[-1])

    def _next_cell(self) -> Cell:
        """Return the cell that the next painted square goes on, which is usually the cursor's.

        If the cursor has stopped on the last cell of a full board, it is the cell after that.
        """
        is_full = self.at.cursor == self.at.painted
        return cell_after(self.session.rows, self.at.cursor) if is_full else self.at.cursor

    def _end_row(self) -> None:
        """End the row that is being typed, or among existing squares move to the next row."""
        rows = self.session.rows
        row, column = self.at.cursor
        if self.player.progress and self._next_cell() >= progress.next_to_enter(self.player, rows):
            self.session.end_row()
        elif column > 1 and row < len(rows):
            self.session.move_to((row + 1, 1))

    def _terrain_square(self) -> Square:
        """Return the square that a crown or piece goes on.

        Raise `InputError` if it has no terrain.
        """
        if not self.square or not self.square.terrain:
            raise InputError(tr("That goes on a terrain. Type its letter first."))
        return self.square

    def _replace(self, square: Square) -> None:
        """Put this square in place of the one just painted, or else the one at the cursor."""
        self.entry.apply_to(self.name, squares.set_squares, {self.target: square})

    def _crown(self, crowns: int) -> Dialog | None:
        """Set the number of crowns on the square just painted, or else the one at the cursor.

        If the box has no printed crowns on that terrain but a building has this many, return the
        dialog that asks whether the building was meant.
        """
        square = self._terrain_square()
        if crowns > MAX_CROWNS:
            most = counted(MAX_CROWNS, self.entry.rules.game.nouns.crown)
            raise InputError(tr("A square has at most {crowns}.", crowns=most))
        self._replace(square.with_crowns(crowns))
        in_box = self.entry.rules.box.squares
        piece = next((p for p in self._pieces() if crowns and p.crowns == crowns), None)
        if not piece or any(s.printed_crowns for s in in_box if s.terrain == square.terrain):
            return None
        building = partial(self._replace, Square(square.terrain, 0, (piece,)))
        options = [Option(titled(tr(piece.name)), building), Option(tr("No"), lambda: None)]
        title = tr("No such square has a printed crown. Is it this building?")
        return Dialog(title, options, typing_on=PassThroughKeys(lambda key: not key.isdigit()))

    def put(self, piece: Piece | None) -> None:
        """Put a piece on the current square, or take it off if the square can take no more.

        None takes all pieces off the square.
        """
        square = self._terrain_square()
        if piece is None:
            self._replace(square.as_printed)
        elif marked := square.toggled(piece):
            self._replace(marked)
        else:
            raise InputError(tr("That piece does not go on this square."))

    def _pieces(self) -> list[Piece]:
        """Return the pieces that can go on the current square's terrain, or that cover a crown."""
        bare = Square(self._terrain_square().terrain)
        return [p for p in self.notation.pieces if bare.can_take(p) or p.covers_a_crown]

    def pieces_menu(self) -> Dialog:
        """Return the dialog that lists the pieces that the current square can take.

        The user chooses one, or types its word as in `T(5)`.
        """
        square = self._terrain_square()
        pieces = {p.mark.strip("()"): p for p in self._pieces() if square.as_printed.can_take(p)}
        if not pieces:
            raise InputError(tr("No piece goes on this square."))

        def named(word: str) -> None:
            """Put the piece with this typed word on the square, in place of any others."""
            piece = pieces.get(normalise_key(word.strip("() ")))
            if not piece:
                raise InputError(tr("That piece does not go on this square."))
            self._replace(square.as_printed._replace(pieces=(piece,)))

        options = [Option(tr("Leave it as it is"), lambda: None)]
        for piece in pieces.values():
            label = labelled(titled(tr(piece.name)), tr(piece.description))
            options.append(Option(f"{piece.mark} {label}", partial(self.put, piece)))
        if square.pieces:
            options.append(Option(tr("Nothing"), partial(self.put, None)))
        title = tr("What is on {place}?", place=where(self.target))
        return Dialog(title, options, Field(tr("Piece"), named, closing=")"))

    def _erase(self, *, backward: bool) -> None:
        """Erase a square and move the cursor there. `backward` is Backspace, or else it is Delete.

        Delete erases at the cursor. Backspace erases the square just painted, or else the one at
        the cursor, or the one before it if that cell is empty.
        """
        cell = self.target if backward else self.at.cursor
        if backward and not self.at.painted and not self.square:
            cell = next_cell(self.session.rows, cell, -1)
        self.entry.apply_to(self.name, squares.erase, cell)
        self.session.move_to(cell)
        player = self.entry.player(self.name)
        if player.progress and cell > progress.next_to_enter(player, self.session.rows):
            self.session.go_on()

    def row_commands(self) -> list[Option]:
        """Return a menu option for each possible move of squares, rows or columns at the cursor."""

        def make(move: Move) -> None:
            """Apply this move to the board, and put the cursor where the move leaves it."""
            self.entry.apply_to(self.name, squares.move_squares, move)
            self.session.move_to(move.cursor)

        found = possible_moves(self.entry.contents, self.name, self.at.cursor, self.target)
        return [
            Option(m.label, partial(make, m), _MOVE_KEYS.get(name, "")) for name, m in found.items()
        ]
