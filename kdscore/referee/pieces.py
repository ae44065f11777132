"""The checks on the pieces of a whole game."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kdscore.editions.rules import Rules
from kdscore.model.facts import TooManyPieces
from kdscore.model.game import Player
from kdscore.model.problem import Code, Problem
from kdscore.model.square import Piece


def piece_problems(players: Sequence[Player], rules: Rules) -> Iterator[Problem]:
    """More of something than the box has, and whatever else the editions check."""
    used = sum((player.kingdom.pieces for player in players), Counter[Piece]())
    for piece, count in used.items():
        if piece.in_box is not None and count > piece.in_box:
            yield Problem(piece.too_many or Code.BAD_PIECES, TooManyPieces(piece, count))
    for edition in rules.editions:
        for check in edition.checks:
            yield from check(players)
