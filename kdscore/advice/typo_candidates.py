"""Every slip that could have been made in typing a kingdom, with how likely it is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, takewhile
from math import prod
from typing import NamedTuple

from kdscore.editions.rules import Rules
from kdscore.model.geometry import Cell, neighbours
from kdscore.model.kingdom import Changes, Kingdom, Row
from kdscore.model.problem import Slip
from kdscore.model.square import CASTLE, Square

# Relative odds of one particular slip. They are judgement, adjusted on simulated slips.
CROWN_LEFT_OUT = 4.0
WRONG_CROWNS = 1.0
PRINTED_OR_A_PIECE = 8.0
CROWN_ON_NEIGHBOUR = 0.3
WRONG_TERRAIN = 0.6
SWAPPED = 0.5
WRONG_KIND_OF_THING = 0.2  # a hole or a castle for terrain, or the reverse
WRONG_TERRAIN_AND_CROWNS = 0.03
LEADING_HOLE_LEFT_OUT = 0.3
HOLE_MISPLACED = 0.02
HOLE_LEFT_OUT = 0.1
SQUARE_LEFT_OUT = 0.1
ENTERED_TWICE = 1.0
TWO_HOLES_LEFT_OUT = 0.001
BOTH_HOLES_LEFT_OUT = 3.0  # two holes left out by somebody who typed no holes at all
ROWS_SWAPPED = 0.1
PER_MATCHING_NEIGHBOUR = 2.0  # players keep their terrains together


class TypoCandidate(NamedTuple):
    """A slip, as the changes that would correct it."""

    odds: float
    changes: Changes
    slip: Slip
    left_out: tuple[Cell, ...] = ()  # where a square or a hole was not typed, and the rest moved

    @property
    def order(self) -> tuple[int, float]:
        """Return a sort key that puts single slips before double ones, and likelier ones first."""
        return max(len(self.left_out), 1), -self.odds


def typo_candidates(
    kingdom: Kingdom, rules: Rules, spare: Counter[Square] | None
) -> Iterator[TypoCandidate]:
    """Yield every slip that could have been made in typing the kingdom, with its odds.

    `spare` counts the squares that the box has left, or is None if the box is not checked. A slip
    is left out if the box would be short of some square after its correction.
    """
    if len(kingdom.squares) > rules.size**2 + 1:
        return
    found = [*_wrong_squares(kingdom, rules, spare), *_printed_or_a_piece(kingdom, rules)]
    found += squares_too_many(kingdom, rules.size)
    if len(kingdom.squares) % 2:  # an odd count is right, and these slips do not change it
        found += [
            *_misplaced_crowns(kingdom),
            *_swaps(kingdom),
            *_wrong_rows(kingdom),
            *_holes_left_out(kingdom),
        ]
    else:
        found += _squares_left_out(kingdom, rules, spare)
    lacking = [square for square, count in (spare or {}).items() if count < 0]
    for candidate in found:
        changes = candidate.changes
        supply = 1 if spare is None else _supply_factor(kingdom, changes, spare, lacking)
        if not supply:
            continue
        before = _matching_edges(kingdom.squares, changes)
        after = _matching_edges({**kingdom.squares, **changes}, changes)
        tidiness = PER_MATCHING_NEIGHBOUR ** (after - before)
        yield candidate._replace(odds=candidate.odds * supply * tidiness)


def _wrong_squares(
    kingdom: Kingdom, rules: Rules, spare: Counter[Square] | None
) -> Iterator[TypoCandidate]:
    """Yield the corrections that replace a single square or hole with something else.

    Only those that leave an odd number of squares, a castle and whole dominoes, are yielded.
    """
    one_too_few_or_many = len(kingdom.squares) % 2 == 0
    for r, row in enumerate(kingdom.rows, 1):
        for c, typed in enumerate(row, 1):
            if not typed and not any(near in kingdom.squares for near in neighbours((r, c))):
                continue
            for meant in _other_squares(typed, rules, spare):
                changes_the_count = bool(typed) != bool(meant)
                if changes_the_count == one_too_few_or_many:
                    yield TypoCandidate(_odds(typed, meant), {(r, c): meant}, Slip.SQUARES)


def _other_squares(
    typed: Square | None, rules: Rules, spare: Counter[Square] | None
) -> Iterator[Square | None]:
    """Yield each square that could have been meant in place of `typed`, with None for a hole.

    `spare` counts the squares that the box has left, or is None if the box is not checked.
    """
    crowns = typed.printed_crowns if typed else 0
    pieces = typed.pieces if typed else ()
    if spare is None:  # crowns matter only to the box, so only the typed number is tried
        squares = [Square(terrain, crowns) for terrain in rules.terrains]
    else:
        squares = [square for square, count in spare.items() if count > 0]
    for square in squares:
        meant = square.with_pieces(pieces)
        if meant and meant != typed:
            yield meant
    if not pieces:
        yield from (meant for meant in (None, CASTLE) if meant != typed)


def _printed_or_a_piece(kingdom: Kingdom, rules: Rules) -> Iterator[TypoCandidate]:
    """Yield corrections that turn printed crowns into a piece with crowns, or the reverse."""
    for piece in rules.pieces:
        for cell, typed in kingdom.squares.items() if piece.crowns > 0 else ():
            printed = Square(typed.terrain, piece.crowns)
            with_the_piece = Square(typed.terrain).with_pieces((piece,))
            if with_the_piece and typed in (printed, with_the_piece):
                meant = with_the_piece if typed == printed else printed
                yield TypoCandidate(PRINTED_OR_A_PIECE, {cell: meant}, Slip.PRINTED_OR_A_PIECE)


def _odds(typed: Square | None, meant: Square | None) -> float:
    """Return the relative odds that `typed` was entered by mistake for `meant`."""
    if not (typed and meant and typed.terrain and meant.terrain):
        return WRONG_KIND_OF_THING
    if typed.terrain == meant.terrain:
        left_out = not typed.printed_crowns or meant.printed_crowns == typed.printed_crowns + 1
        return CROWN_LEFT_OUT if left_out else WRONG_CROWNS
    same_crowns = typed.printed_crowns == meant.printed_crowns
    return WRONG_TERRAIN if same_crowns else WRONG_TERRAIN_AND_CROWNS


def _misplaced_crowns(kingdom: Kingdom) -> Iterator[TypoCandidate]:
    """Yield the corrections that move a square's crowns to a neighbour that has none."""
    bare = {cell: s for cell, s in kingdom.squares.items() if s.terrain and not s.pieces}
    for cell, typed in bare.items():
        if not typed.printed_crowns:
            continue
        for near in neighbours(cell):
            if near in bare and not bare[near].printed_crowns:
                moved = Square(bare[near].terrain, typed.printed_crowns)
                changes = dict(sorted({cell: Square(typed.terrain), near: moved}.items()))
                yield TypoCandidate(CROWN_ON_NEIGHBOUR, changes, Slip.CROWN_ON_NEIGHBOUR)


def _swaps(kingdom: Kingdom) -> Iterator[TypoCandidate]:
    """Yield the corrections that exchange the contents of two neighbouring cells."""
    for r, row in enumerate(kingdom.rows, 1):
        for c, here in enumerate(row, 1):
            for near, odds in ((r, c + 1), SWAPPED), ((r + 1, c), SWAPPED / 2):
                there = kingdom.squares.get(near)
                if here != there and near[0] <= len(kingdom.rows) and near[1] <= len(row):
                    yield TypoCandidate(odds, {(r, c): there, near: here}, Slip.SWAP)


def _wrong_rows(kingdom: Kingdom) -> Iterator[TypoCandidate]:
    """Yield the corrections that shift all or part of a row by one cell, or swap two rows.

    A hole that was left out shifts the rest of its row, and turns up at the row's end.
    """
    rows = kingdom.rows
    for r, row in enumerate(rows):
        if not row[-1]:
            for c, square in enumerate(row):
                if square:
                    odds = HOLE_MISPLACED if any(row[:c]) else LEADING_HOLE_LEFT_OUT
                    changes = _differences(rows, {r: (*row[:c], None, *row[c:-1])})
                    yield TypoCandidate(odds, changes, Slip.ROW_SHIFTED, ((r + 1, c + 1),))
        if not row[0] and any(row):
            changes = _differences(rows, {r: (*row[1:], None)})
            yield TypoCandidate(HOLE_MISPLACED, changes, Slip.ROW_SHIFTED)
    for one, other in combinations(range(len(rows)), 2):
        if changes := _differences(rows, {one: rows[other], other: rows[one]}):
            odds = ROWS_SWAPPED if other == one + 1 else ROWS_SWAPPED / 5
            yield TypoCandidate(odds, changes, Slip.ROWS_SWAPPED)


def _holes_left_out(kingdom: Kingdom) -> Iterator[TypoCandidate]:
    """Yield the corrections that insert one or two holes and move every later square on.

    In the editor, a hole that was left out moves every later square back by one.
    """
    width = len(kingdom.rows[0])
    squares = [square for row in kingdom.rows for square in row]
    places = [at for at, square in enumerate(squares) if square]
    if not squares[-1]:
        for at in places:
            if at < len(squares) - width:  # in the last row, it only shifts that row
                yield _insertion(kingdom, {at: None}, HOLE_LEFT_OUT)
    if not any(squares[-2:]):
        odds = BOTH_HOLES_LEFT_OUT if all(squares[:-2]) else TWO_HOLES_LEFT_OUT
        for first, second in combinations_with_replacement(places, 2):
            candidate = _insertion(kingdom, {first: None, second + 1: None}, odds)
            if _can_be_paired({**kingdom.squares, **candidate.changes}):
                yield candidate


def _squares_left_out(
    kingdom: Kingdom, rules: Rules, spare: Counter[Square] | None
) -> Iterator[TypoCandidate]:
    """Yield the corrections that insert a missing square and move the later squares on.

    The squares move as far as the end of the kingdom, or only to the end of the row.
    """
    width = len(kingdom.rows[0])
    squares = [square for row in kingdom.rows for square in row]
    missing = [CASTLE]
    if kingdom.castles:
        missing = [each for each in _other_squares(None, rules, spare) if each and each.terrain]
    for at in range(len(squares)):
        row_end = (at // width + 1) * width
        for end in sorted({row_end, len(squares)}):
            if squares[end - 1] or not any(squares[at:end]):
                continue
            for square in missing:
                if square == squares[at]:
                    continue  # inserting it after the equal square gives the same grid
                # Any one of a run of equal squares may be the one that was left out.
                run = 1 + _run_before(squares, at, square)
                candidate = _insertion(kingdom, {at: square}, SQUARE_LEFT_OUT * run, end)
                if _can_be_paired({**kingdom.squares, **candidate.changes}):
                    yield candidate


def squares_too_many(kingdom: Kingdom, size: int) -> Iterator[TypoCandidate]:
    """Yield corrections that each remove a square or hole that may have been entered twice.

    There are none unless the grid runs exactly one cell past a frame of this size.
    """
    rows = kingdom.rows
    if (len(rows), len(rows[0])) != (size + 1, size) or any(rows[-1][1:]):
        return
    typed = [square for row in rows for square in row]
    for at in range(size * size + 1):
        square = typed[at]
        if square == typed[at + 1]:
            continue  # removing the next, equal square gives the same grid
        beside = typed[max(at - 1, 0) : at] + typed[at + 1 : at + 2]
        # A crown takes a tap of its own, so a doubled square may lack its neighbour's crowns.
        bare = [each and Square(each.terrain) for each in beside]
        if square in beside or square in bare or at == size * size:
            changes = _differences(rows, _in_rows([*typed[:at], *typed[at + 1 :], None], size))
            yield TypoCandidate(ENTERED_TWICE, changes, Slip.ONE_TOO_MANY)


def _in_rows(squares: Sequence[Square | None], width: int) -> dict[int, Row]:
    """Divide a flat list of squares into whole rows of this width, keyed by index from 0."""
    return {r: tuple(squares[r * width : (r + 1) * width]) for r in range(len(squares) // width)}


def _run_before(squares: Sequence[Square | None], at: int, square: Square) -> int:
    """Return how many copies of the square come in a row directly before index `at`."""
    return len(list(takewhile(lambda each: each == square, reversed(squares[:at]))))


def _insertion(
    kingdom: Kingdom, left_out: dict[int, Square | None], odds: float, end: int | None = None
) -> TypoCandidate:
    """Return the correction that inserts squares or holes, and moves the later squares on.

    `left_out` gives them by place, counted from 0 in reading order. No square from `end` on moves.
    """
    rows = kingdom.rows
    width = len(rows[0])
    typed = [square for row in rows for square in row]
    end = end or len(typed)
    squares = typed[:end]
    for at, square in left_out.items():
        squares.insert(at, square)
    squares = squares[:end] + typed[end:]
    cells = tuple((at // width + 1, at % width + 1) for at in left_out)
    slip = Slip.SQUARE_LEFT_OUT if any(left_out.values()) else Slip.HOLE_LEFT_OUT
    return TypoCandidate(odds, _differences(rows, _in_rows(squares, width)), slip, cells)


def _can_be_paired(squares: Changes) -> bool:
    """Return whether the squares pass a quick test for being divisible into dominoes.

    On a chessboard each domino covers one square of each colour, so the colours must be equally
    many. Passing the test does not prove that a division exists.
    """
    land = [cell for cell, square in squares.items() if square and square.terrain]
    return 2 * sum((row + column) % 2 for row, column in land) == len(land)


def _differences(rows: Sequence[Row], meant: dict[int, Row]) -> Changes:
    """Return the cells in which the `meant` rows, keyed from 0, differ, with the meant squares."""
    return {
        (r + 1, c + 1): square
        for r, row in meant.items()
        for c, square in enumerate(row)
        if square != rows[r][c]
    }


def _supply_factor(
    kingdom: Kingdom, changes: Changes, spare: Counter[Square], lacking: list[Square]
) -> float:
    """Return a factor for a correction's odds, from how many of its squares the box has spare.

    A square is likelier to be on the table the more of its kind are unaccounted for. The factor is
    0 if the box would still be short of some square. `lacking` are the squares that it is short of
    before the correction.
    """
    used: dict[Square, int] = dict.fromkeys(lacking, 0)
    for cell, meant in changes.items():
        typed = kingdom.squares.get(cell)
        if meant and meant.terrain:
            used[meant.as_printed] = used.get(meant.as_printed, 0) + 1
        if typed and typed.terrain:
            used[typed.as_printed] = used.get(typed.as_printed, 0) - 1
    if any(count > spare[square] for square, count in used.items()):
        return 0
    gained = prod(spare[square] for square, count in used.items() if count > 0)
    lost = prod(max(spare[square] + 1, 1) for square, count in used.items() if count < 0)
    return gained / lost


def _matching_edges(squares: Changes, cells: Changes) -> int:
    """Return how many edges of these cells have the same terrain on both sides."""

    def matches(cell: Cell, near: Cell) -> bool:
        here = squares.get(cell)
        there = squares.get(near)
        return bool(here and there and here.terrain == there.terrain)

    return sum(
        matches(cell, near)
        for cell in cells
        for near in neighbours(cell)
        if near not in cells or cell < near
    )
