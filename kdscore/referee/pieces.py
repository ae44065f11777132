"""The checks on the pieces of a whole game."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kdscore.editions.rules import Rules
from kdscore.model.contestant import Contestant
from kdscore.model.facts import AwardInDoubt, TooManyCounted, TooManyPieces
from kdscore.model.problem import Code, Problem
from kdscore.model.square import Piece
from kdscore.referee.scoring import contenders, leaders


def piece_problems(players: Sequence[Contestant], rules: Rules) -> Iterator[Problem]:
    """Yield a problem for each piece or count that exceeds the box, and the editions' own."""
    used = sum((player.kingdom.pieces for player in players), Counter[Piece]())
    for piece, count in used.items():
        if piece.in_box is not None and count > piece.in_box:
            yield Problem(piece.too_many or Code.BAD_PIECES, TooManyPieces(piece, count))
    for name, in_box in rules.counts:
        count = sum(player.counts.get(name, 0) for player in players)
        if in_box is not None and count > in_box:
            yield Problem(Code.BAD_PIECES, TooManyCounted(name, count, in_box))
    for edition in rules.editions:
        for check in edition.checks:
            yield from check(players)


def award_problems(players: Sequence[Contestant], rules: Rules) -> Iterator[Problem]:
    """Yield a problem for each award that is claimed wrongly, or is unclaimed and in doubt."""
    for award in rules.awards:
        leading = tuple(player.name for player in leaders(award, players))
        may_hold_it = tuple(player.name for player in contenders(award, players))
        hidden = tuple(name for name in may_hold_it if name not in leading)
        claiming = tuple(player.name for player in players if award.name in player.claims)
        facts = AwardInDoubt(
            award.name, award.title, award.claim, award.measured, leading, claiming, hidden
        )
        if len(claiming) > 1 or any(name not in may_hold_it for name in claiming):
            yield Problem(Code.BAD_PIECES, facts)
        elif leading and len(may_hold_it) > 1 and not claiming:
            yield Problem(Code.HOLDER_UNKNOWN, facts)
