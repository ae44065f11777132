"""One square as people write it."""

import re
from typing import NamedTuple

from kdscore.model.errors import nearest
from kdscore.model.notation import Notation, folded
from kdscore.model.square import MAX_CROWNS, Square, Terrain
from kdscore.model.words import listed, quoted
from kdscore.readers.source import Snippet

_LONGEST = 60
_CROWNS_LAST = re.compile(r"(?P<word>[^0-9!]+?)(?:[ _:-]*(?P<crowns>[0-9]+))? ?(?P<giants>!*)")
_CROWNS_FIRST = re.compile(r"(?P<crowns>[0-9]+)[ _:]*(?P<word>[^0-9!]+)(?P<giants>!*)")


class Piece(NamedTuple):
    """A piece of a row: a square, an empty square, or something with a fault."""

    written: Snippet
    square: Square | None = None
    fault: str = ""


def read_square(written: Snippet, notation: Notation) -> Piece | None:
    """The piece that all of this text names, or None if it names nothing."""
    text = folded(written.text)
    if text in notation.meanings:
        return Piece(written, notation.meanings[text])
    if len(text) > _LONGEST:
        return None
    match = _CROWNS_LAST.fullmatch(text) or _CROWNS_FIRST.fullmatch(text)
    if not match or match["word"] not in notation.meanings:
        return None
    square, digits = notation.meanings[match["word"]], match["crowns"] or "0"
    crowns, giants = int(digits), len(match["giants"])
    if not square or not square.terrain:
        fault = "has a mark, but only terrain carries crowns or giants. Remove it."
        if not crowns and not giants:
            return Piece(written, square)
    elif crowns > MAX_CROWNS or len(digits) > 1:
        fault = f"has too many crowns. Write 0 to {MAX_CROWNS} after the letter."
    elif giants > crowns:
        fault = "has more giants than crowns. Write the printed crowns first, as in M2!"
    else:
        return Piece(written, Square(square.terrain, crowns, giants))
    return Piece(written, fault=fault)


def unknown(written: Snippet) -> Piece:
    return Piece(written, fault="is not a square.")


def misspelt(text: str, notation: Notation) -> str | None:
    """The word for a square that this text nearly is."""
    words = [word for word in notation.meanings if len(word) > 2]
    return nearest(text.rstrip("0123456789! _:"), words, cutoff=0.7) if len(text) > 2 else None


def complaint(piece: Piece, notation: Notation) -> str:
    """What is wrong with a piece, and what to write instead."""
    text = piece.written.text
    message = f"{quoted(text)} {piece.fault}"
    if piece != unknown(piece.written):
        return message
    if text.isdigit():
        return f"{message} Write crowns straight after their terrain, as in W1."
    if guess := misspelt(text, notation):
        return f"{message} Did you mean '{guess}'?"
    letters = listed(f"{notation.spell(Square(terrain))} {terrain}" for terrain in Terrain)
    return f"{message} Use {letters}, with C for the castle and . for a hole."
