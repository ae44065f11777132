"""Reads one square as people write it, and explains what is wrong with a faulty one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kdscore.formats.grid.notation import Notation
from kdscore.formats.source import Snippet
from kdscore.model.errors import nearest, normalise_key
from kdscore.model.square import CASTLE, MAX_CROWNS, Piece, Square
from kdscore.model.text import fold_case, join_with_and, join_with_or, plural, quoted

_LONGEST = 60
_CROWNS_LAST = re.compile(r"(?P<word>[^0-9]+?)(?:[ _:-]*(?P<crowns>[0-9]+))? ?")
_CROWNS_FIRST = re.compile(r"(?P<crowns>[0-9]+)[ _:]*(?P<word>[^0-9]+)")


class Token(NamedTuple):
    """A part of a row: a square, a hole, or text with a fault."""

    written: Snippet
    square: Square | None = None  # None for a hole, and if there is a fault
    fault: str = ""  # what is wrong, worded to follow the quoted text in a message


def read_square(written: Snippet, notation: Notation) -> Token | None:
    """Return the token for a text that is one square or hole, or None if it is not recognised.

    A recognised square with impossible crowns or pieces gives a token with a fault.
    """
    meaning = meaning_of(written.text, notation)
    return Token(written, *meaning) if meaning else None


class Meaning(NamedTuple):
    """A square, a hole or a fault, without its place in a file."""

    square: Square | None = None
    fault: str = ""


@lru_cache(maxsize=1000)
def meaning_of(written: str, notation: Notation) -> Meaning | None:
    """Return the square or hole that a whole text names, or None if it is not recognised.

    A recognised square with impossible crowns or pieces gives a `Meaning` with a fault.
    """
    text = fold_case(written)
    if text in notation.meanings:
        return Meaning(notation.meanings[text])
    if len(text) > _LONGEST:
        return None
    marks = notation.mark.findall(text)
    printed = text.removesuffix("".join(marks))
    bare = printed.rstrip(notation.crown_signs)
    in_digits = printed if bare == printed else f"{bare} {len(printed) - len(bare)}"
    match = _CROWNS_LAST.fullmatch(in_digits) or _CROWNS_FIRST.fullmatch(in_digits)
    if not match or match["word"] not in notation.meanings:
        return None
    square = notation.meanings[match["word"]]
    digits = match["crowns"] or "0"
    crowns = int(digits)
    if not square or not square.terrain:
        fault = "has a mark, but only terrain carries crowns or pieces. Remove it."
        return Meaning(fault=fault) if crowns or marks else Meaning(square)
    if crowns > MAX_CROWNS or len(digits) > 1:
        return Meaning(fault=f"has too many crowns. Write 0 to {MAX_CROWNS} after the letter.")
    return _with_marks(Square(square.terrain, crowns), marks, notation)


def _with_marks(square: Square, marks: list[str], notation: Notation) -> Meaning:
    """Return the square with the pieces that these marks stand for placed on it.

    Return a fault instead if a mark is unknown, or if its piece cannot go on the square.
    """
    for mark in marks:
        pieces = [each for each in notation.pieces if each.mark == normalise_key(mark)]
        if not pieces:
            return Meaning(fault=_unknown_piece_fault(mark, square, notation))
        fitting = [piece for piece in pieces if square.can_take(piece)]
        if not fitting:
            return Meaning(fault=_misplaced_piece_fault(pieces, square, notation))
        square = square._replace(pieces=(*square.pieces, fitting[0]))
    return Meaning(square)


def _unknown_piece_fault(mark: str, square: Square, notation: Notation) -> str:
    """Return the fault text for a mark that names no piece, with advice on what to write."""

    def names(pieces: Iterable[Piece]) -> list[str]:
        """Return the names of those pieces that are written in round brackets, each once."""
        return list(dict.fromkeys(each.mark[1:-1] for each in pieces if len(each.mark) > 1))

    here = names(filter(square.can_take, notation.pieces)) or names(notation.pieces)
    guess = nearest(mark[1:-1], here) or nearest(mark[1:-1], names(notation.pieces))
    advice = f"Did you mean '{guess}'?" if guess else f"Use {join_with_or(here)}."
    return f"has a piece that these rules do not have. {advice}"


def _misplaced_piece_fault(pieces: list[Piece], square: Square, notation: Notation) -> str:
    """Return the fault text that says why a piece cannot go on this square.

    `pieces` holds all the pieces that are written with the mark that was typed.
    """
    piece = pieces[0]
    crowns = plural(notation.rules.game.nouns.crown)
    terrains = [t for t in notation.rules.terrains if any(t in each.terrains for each in pieces)]
    if square.terrain not in terrains:
        return f"cannot be: {piece.mark} goes only on {join_with_or(terrains)}. Check the square."
    if piece.covers_a_crown:
        advice = f"Write the printed {crowns} first, as in M2{piece.mark}"
        return f"has more {plural(piece.name)} than {crowns}. {advice}"
    if square.pieces:
        return "has two pieces, but a square takes one. Check the square."
    return f"cannot be: {piece.mark} goes only on a square without {crowns}. Check the square."


def unknown(written: Snippet) -> Token:
    """Return a token for this text with the fault that it is not a square."""
    return Token(written, fault="is not a square.")


def misspelt(text: str, notation: Notation) -> str | None:
    """Return the word for a square that a text is closest to, or None if no word is close."""
    words = [word for word in notation.meanings if len(word) > 2]
    return nearest(text.rstrip("0123456789! _:"), words, cutoff=0.7) if len(text) > 2 else None


def complaint(token: Token, notation: Notation) -> str:
    """Return the error message for a faulty token: what is wrong, and what to write instead."""
    text = token.written.text
    message = f"{quoted(text)} {token.fault}"
    if token != unknown(token.written):
        return message
    if text.isdigit():
        return f"{message} Write crowns straight after their terrain, as in W1, and . for a hole."
    letters = notation.letters()
    castle = notation.rules.game.nouns.castle
    terrains = join_with_and(f"{letters[Square(each)]} {each}" for each in notation.rules.terrains)
    advice = (
        f"Use {terrains}, with {letters[CASTLE]} for the {castle} and {letters[None]} for a hole."
    )
    if guess := misspelt(text, notation):
        advice = f"Did you mean '{guess}'?"
    if text.isascii() and len(text.rstrip("0123456789")) == 1:
        return f"{message} {advice}"
    return f"{message} {advice} For words or signs of your own, add --legend WORD=TERRAIN,..."
