"""The checks on the pieces of a whole game."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kdscore.editions.rules import Rules
from kdscore.model.edition import Award
from kdscore.model.facts import AwardInDoubt, TooManyCounted, TooManyPieces
from kdscore.model.player import Player
from kdscore.model.problem import Code, Problem
from kdscore.model.square import Piece
from kdscore.referee.scoring import leaders


def piece_problems(players: Sequence[Player], rules: Rules) -> Iterator[Problem]:
    """More of something than the box has, an award in doubt, and the editions' own checks."""
    used = sum((player.kingdom.pieces for player in players), Counter[Piece]())
    for piece, count in used.items():
        if piece.in_box is not None and count > piece.in_box:
            yield Problem(piece.too_many or Code.BAD_PIECES, TooManyPieces(piece, count))
    for name, in_box in rules.counts:
        count = sum(player.counts.get(name, 0) for player in players)
        if in_box is not None and count > in_box:
            yield Problem(Code.BAD_PIECES, TooManyCounted(name, count, in_box))
    for award in rules.awards:
        yield from _award_problems(award, players)
    for edition in rules.editions:
        for check in edition.checks:
            yield from check(players)


def _award_problems(award: Award, players: Sequence[Player]) -> Iterator[Problem]:
    leading = tuple(player.name for player in leaders(award, players))
    claiming = tuple(player.name for player in players if award.name in player.claims)
    facts = AwardInDoubt(award.name, award.title, award.claim, award.measured, leading, claiming)
    if len(claiming) > 1 or not set(claiming) <= set(leading):
        yield Problem(Code.BAD_PIECES, facts)
    elif len(leading) > 1 and not claiming:
        yield Problem(Code.HOLDER_UNKNOWN, facts)
