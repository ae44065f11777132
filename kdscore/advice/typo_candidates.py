"""Every slip that could have been made in typing a kingdom, with how likely it is."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kdscore.editions.rules import Rules
from kdscore.model.geometry import Cell, neighbours
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Changes
from kdscore.model.square import CASTLE, Square

# Relative odds of one particular slip. They are judgement, not measurement.
WRONG_CROWNS = 1.0
WRONG_TERRAIN = 0.6
SWAPPED = 0.5
WRONG_KIND_OF_THING = 0.2  # a hole or a castle for terrain, or the reverse
WRONG_TERRAIN_AND_CROWNS = 0.03
PER_MATCHING_NEIGHBOUR = 2.0  # players keep their terrains together


class TypoCandidate(NamedTuple):
    odds: float
    changes: Changes


def typo_candidates(
    kingdom: Kingdom, rules: Rules, spare: Counter[Square] | None
) -> Iterator[TypoCandidate]:
    """With `spare`, the squares that the box has left, only slips that leave enough of each."""
    if len(kingdom.squares) > rules.size**2 + 1:
        return
    lacking = +Counter({square: -count for square, count in (spare or {}).items()})
    odd = len(kingdom.squares) % 2 == 0  # the castle and whole dominoes make an odd number
    for r, row in enumerate(kingdom.rows, 1):
        for c, typed in enumerate(row, 1):
            if not typed and not any(near in kingdom.squares for near in neighbours((r, c))):
                continue
            if not lacking or lacking == Counter([typed and typed.as_printed]):
                for meant in _other_squares(typed, rules, spare):
                    if odd == (bool(typed) != bool(meant)):
                        odds = _odds(typed, meant) * _rarity(typed, meant, spare)
                        yield _candidate(kingdom, odds, {(r, c): meant})
            if not lacking and not odd:
                yield from _swaps(kingdom, (r, c))


def _other_squares(
    typed: Square | None, rules: Rules, spare: Counter[Square] | None
) -> Iterator[Square | None]:
    crowns, pieces = (typed.printed_crowns, typed.pieces) if typed else (0, ())
    # Without a box crowns decide nothing, so only the typed ones are worth trying.
    for square in [Square(t, crowns) for t in rules.terrains] if spare is None else +spare:
        if (meant := square.with_pieces(pieces)) and meant != typed:
            yield meant
    if not pieces:
        yield from (meant for meant in (None, CASTLE) if meant != typed)


def _swaps(kingdom: Kingdom, cell: Cell) -> Iterator[TypoCandidate]:
    """Each pair comes once: from its first square, or from its only one."""
    here = kingdom.squares.get(cell)
    for row, column in neighbours(cell) if here else ():
        there = kingdom.squares.get((row, column))
        written = 1 <= row <= len(kingdom.rows) and 1 <= column <= len(kingdom.rows[0])
        if written and here != there and (not there or cell < (row, column)):
            changes = dict(sorted({cell: there, (row, column): here}.items()))
            yield _candidate(kingdom, SWAPPED if row == cell[0] else SWAPPED / 2, changes)


def _odds(typed: Square | None, meant: Square | None) -> float:
    if not (typed and meant and typed.terrain and meant.terrain):
        return WRONG_KIND_OF_THING
    if typed.terrain == meant.terrain:
        return WRONG_CROWNS
    same_crowns = typed.printed_crowns == meant.printed_crowns
    return WRONG_TERRAIN if same_crowns else WRONG_TERRAIN_AND_CROWNS


def _rarity(typed: Square | None, meant: Square | None, spare: Counter[Square] | None) -> float:
    """A square is likelier to be on the table the more of its kind are unaccounted for."""
    if spare is None:
        return 1
    gained = spare[meant.as_printed] if meant and meant.terrain else 1
    lost = spare[typed.as_printed] + 1 if typed and typed.terrain else 1
    return gained / max(lost, 1)


def _candidate(kingdom: Kingdom, odds: float, changes: Changes) -> TypoCandidate:
    before, after = kingdom.squares, {**kingdom.squares, **changes}
    gain = sum(_matches(after, cell) - _matches(before, cell) for cell in changes)
    return TypoCandidate(odds * PER_MATCHING_NEIGHBOUR**gain, changes)


def _matches(squares: Changes, cell: Cell) -> int:
    square = squares.get(cell)
    others = filter(None, map(squares.get, neighbours(cell)))
    return sum(other.terrain == square.terrain for other in others) if square else 0
