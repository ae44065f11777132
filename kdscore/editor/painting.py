"""What the keys do to the board that is shown."""

from functools import partial
from string import ascii_uppercase

from kdscore.editor.dialogs import Dialog, Field, Option
from kdscore.editor.session import Session
from kdscore.entry.grid_edits import Move, moves, next_cell
from kdscore.formats.grid.notation import Notation
from kdscore.language import tr
from kdscore.messages.terms import counted, labelled, titled, where
from kdscore.model.errors import InputError, normalise_key
from kdscore.model.kingdom import Row
from kdscore.model.square import MAX_CROWNS, Piece, Square
from kdscore.model.text import fold_case

_MOVE_KEYS = {"push": "insert", **{way: f"shift+{way}" for way in ("left", "right", "up", "down")}}
_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


def paint_keys(notation: Notation) -> dict[Square | None, str]:
    """One key for each square. A legend's word cannot be a key, so then a free letter is."""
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
    """Paints, marks, erases and moves, on the current player's board."""

    def __init__(self, session: Session, name: str) -> None:
        self.session = session
        self.name = name
        self.at = session.at
        self.entry = session.entry
        self.notation = session.entry.options.notation()
        self.target = self.at.painted or self.at.cursor  # what a crown or a piece goes on
        self.square = session.rows[self.target[0] - 1][self.target[1] - 1]

    def press(self, key: str) -> Dialog | None:
        """Handle any key that is no command."""
        meanings = self.notation.meanings | {
            fold_case(each): square for square, each in paint_keys(self.notation).items()
        }
        if key in _ARROWS:
            row, column = self.at.cursor
            down, right = _ARROWS[key]
            self.session.move_to((max(row + down, 1), max(column + right, 1)))
        elif key.startswith("cell "):
            row, column = map(int, key.split()[1:])
            self.session.move_to((row, column))
        elif key in ("backspace", "delete"):
            self._erase(backward=key == "backspace")
        elif len(key) > 1 or key in " ,/":
            return None
        elif fold_case(key) in meanings:
            self._paint(meanings[fold_case(key)])
        elif key in "0123456789":
            return self._crown(int(key))
        elif pieces := [piece for piece in self.notation.pieces if piece.mark == key]:
            self.put(pieces[0])
        else:
            raise InputError(tr("The keys for squares and crowns are shown below."))
        return None

    def paint_row(self, squares: Row) -> None:
        """Paint several squares from the cursor on."""
        cells = [next_cell(self.session.rows, self.at.cursor, step) for step in range(len(squares))]
        if len(set(cells)) < len(cells) or self.at.cursor == self.at.painted:
            raise InputError(tr("Those squares do not fit on the rest of the board."))
        self.entry.set_squares(self.name, dict(zip(cells, squares, strict=True)))
        self.session.move_to(next_cell(self.session.rows, cells[-1]), painted=cells[-1])

    def _paint(self, square: Square | None) -> None:
        if self.at.cursor == self.at.painted:
            raise InputError(
                tr("The frame is full. Press Enter, or use the arrows to go to a square.")
            )
        self.paint_row((square,))

    def _terrain_square(self) -> Square:
        if not self.square or not self.square.terrain:
            raise InputError(tr("That goes on a terrain. Type its letter first."))
        return self.square

    def _replace(self, square: Square) -> None:
        self.entry.set_squares(self.name, {self.target: square})

    def _crown(self, crowns: int) -> Dialog | None:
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
        return Dialog(title, options, is_an_offer=True)

    def put(self, piece: Piece | None) -> None:
        """Add a piece, or take it off if the square can take no more. None clears the square."""
        square = self._terrain_square()
        if piece is None:
            self._replace(square.as_printed)
        elif marked := square.toggled(piece):
            self._replace(marked)
        else:
            raise InputError(tr("That piece does not go on this square."))

    def _pieces(self) -> list[Piece]:
        bare = Square(self._terrain_square().terrain)
        return [p for p in self.notation.pieces if bare.can_take(p) or p.covers_a_crown]

    def pieces_menu(self) -> Dialog:
        """The pieces that this square can take. One is chosen, or named as in `T(5)`."""
        square = self._terrain_square()
        pieces = {p.mark.strip("()"): p for p in self._pieces() if square.as_printed.can_take(p)}
        if not pieces:
            raise InputError(tr("No piece goes on this square."))

        def named(word: str) -> None:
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
        """Backspace takes back the square just painted, or else the one at or before the cursor."""
        cell = self.target if backward else self.at.cursor
        if backward and not self.at.painted and not self.square:
            cell = next_cell(self.session.rows, cell, -1)
        self.entry.set_squares(self.name, {cell: None})
        self.session.move_to(cell)

    def row_commands(self) -> list[Option]:
        def make(move: Move) -> None:
            self.entry.move_squares(self.name, move.rows)
            self.session.move_to(move.cursor)

        found = moves(self.session.rows, self.at.cursor, self.target, self.entry.size)
        return [
            Option(m.label, partial(make, m), _MOVE_KEYS.get(name, "")) for name, m in found.items()
        ]
