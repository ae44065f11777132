"""Makes players from rows of squares or from scores counted by hand, and checks them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from kdscore.formats import limits
from kdscore.formats.grid.counts import whole_number
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.rows import WrittenRow
from kdscore.formats.grid.tokens import complaint
from kdscore.language import tr, tr_later
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import NO_KINGDOM, Kingdom, padded
from kdscore.model.player import Player
from kdscore.model.text import UNPRINTABLE, pluralise, quoted


def check_row(row: WrittenRow, notation: Notation, advice: str = "") -> None:
    """Raise `InputError` if a row has a token that is no valid square or hole, or is too long.

    `advice` is added to the message about a bad token.
    """
    if row.faults:
        fault = row.faults[0]
        raise InputError(f"{complaint(fault, notation)} {advice}".strip(), fault.written.place)
    if len(row.tokens) > limits.GRID_SIDE:
        raise InputError(limits.GRID_TOO_BIG, row.line.place)


def read_player(
    name: str, place: SourceLocation, rows: Sequence[WrittenRow], notation: Notation
) -> Player:
    """Return a player with this name, whose kingdom is made of these rows.

    Raise `InputError` if there are no rows or too many, if a row is faulty, or if their lengths
    differ.
    """
    if not rows:
        message = f"{quoted(name)} has no grid. Write its rows below it, or remove the name."
        raise InputError(message, place)
    if len(rows) > limits.GRID_SIDE:
        raise InputError(limits.GRID_TOO_BIG, rows[limits.GRID_SIDE].line.place)
    for row in rows:
        check_row(row, notation)
    width = _grid_width(rows)
    kingdom = Kingdom(padded(row.squares, width) for row in rows)
    return Player(name, kingdom, place, places_of(rows))


def places_of(rows: Iterable[WrittenRow]) -> dict[Cell, SourceLocation]:
    """Map each (row, column) of a grid, counted from 1, to its place in the file."""
    return {
        (r, c): token.written.place
        for r, row in enumerate(rows, 1)
        for c, token in enumerate(row.tokens, 1)
    }


def hand_scored(name: str, points: str, place: SourceLocation) -> Player:
    """Return a player who has no kingdom, only a score such as `52`, `5x3+10` or `30+22=52`.

    Raise `InputError` if the name is not allowed, or if the sum is malformed, wrong or too large.
    """
    terms, *stated = points.split("=")
    total = 0
    for term in terms.strip().lstrip("+").split("+"):
        factors = re.split("[xX×*]", term)
        if not all(map(str.strip, factors)):
            message = tr(
                "{text} is no number, and no finished sum. Write it like 52 or 5×3+4.",
                text=quoted(terms.strip()),
            )
            raise InputError(message, place)
        product = 1
        for factor in factors:
            product *= whole_number(factor, place)
            whole_number(str(product), place)  # refuses a product that has grown too large
        total += product
    if any(whole_number(each, place) != total for each in stated):
        message = tr(
            "{text} makes {total}. Check the sum.", text=quoted(terms.strip()), total=total
        )
        raise InputError(message, place)
    total = whole_number(str(total), place)
    written = " ".join(points.split()).lstrip("+ ")
    as_a_sum = "" if written.isdigit() else written
    name = checked_name(name, place)
    return Player(name, NO_KINGDOM, place, points_by_hand=total, sum_by_hand=as_a_sum)


def _grid_width(rows: Sequence[WrittenRow]) -> int:
    """Return the number of columns of a grid, or raise `InputError` if a row is too short.

    Empty fields after the grid's last column are ignored. A row that ends in holes may leave them
    empty, but must then have as many fields as a full row.
    """
    width = max(len(row.tokens) for row in rows)
    needed = min(row.fields for row in rows if len(row.tokens) == width)
    if all(row.fields >= needed for row in rows):
        return width
    raise _unequal_rows_error(rows)


def _unequal_rows_error(rows: Sequence[WrittenRow]) -> InputError:
    """Return the error about the first row whose length differs from the commonest length.

    If several lengths are equally common, the message also shows a row of another length.
    """
    counts = Counter(row.fields for row in rows)
    usual = max(counts, key=lambda fields: (counts[fields], fields))
    odd = next(row for row in rows if row.fields != usual)
    squares = pluralise(odd.fields, "square")
    if list(counts.values()).count(counts[usual]) == 1:
        message = f"This row has {squares}, where others have {usual}: {_describe_tokens(odd)}."
    else:
        other = next(row for row in rows if row.fields == usual)
        message = (
            f"This row has {squares}, but row {rows.index(other) + 1} of its grid has {usual}: "
            f"{_describe_tokens(odd)}, and {_describe_tokens(other)}."
        )
    message += " Make the rows equally long, with . for each hole."
    if re.fullmatch(r"[^\W\d_]{2,}(?: [^\W\d_]+)?", odd.line.text):
        message += " If it is a name, put a colon after it."
    return InputError(message, odd.line.place)


def _describe_tokens(row: WrittenRow) -> str:
    """Return a phrase for an error message that shows a row and the tokens it was cut into."""
    pieces = " | ".join(token.written.text for token in row.tokens)
    return f"{quoted(row.line.text)} is cut into {quoted(pieces, 100)}"


def checked_name(name: str, place: SourceLocation) -> str:
    """Return a player's name with its ends trimmed and any tabs turned into spaces.

    Raise `InputError` if the name is empty, is too long or has a control character.
    """
    name = name.replace("\t", " ").strip()
    if not name:
        raise InputError(tr("This name is empty. Give the player a name."), place)
    if len(name) > limits.NAME_LENGTH:
        message = tr_later("{text} is past the limit of {most} characters a name. Shorten it.")
        raise InputError(tr(message, text=quoted(name), most=limits.NAME_LENGTH), place)
    if UNPRINTABLE.search(name):
        raise InputError(f"The name {quoted(name)} has a control character. Remove it.", place)
    return name


def check_players(players: Iterable[Player]) -> tuple[Player, ...]:
    """Return the players of one game as a tuple, after checking them together.

    Raise `InputError` if there are too many, if two share a name, or if one called Total or Sum is
    only the sum of the others' scores.
    """
    seats: dict[str, Player] = {}
    for player in players:
        if len(seats) == limits.PLAYERS:
            message = tr(
                "This is past the limit of {most} players. Put each game in its own file.",
                most=limits.PLAYERS,
            )
            raise InputError(message, player.place)
        if first := seats.get(player.key):
            message = f"There is already a player {quoted(first.name)} ({first.place}). Rename one."
            raise InputError(message, player.place)
        seats[player.key] = player
    points = sum(player.points_by_hand or 0 for player in seats.values())
    for key in "total", "sum":
        total = seats.get(key)
        if total and total.points_by_hand and 2 * total.points_by_hand == points:
            message = tr_later(
                "{text} is the sum of the other scores, so it is no player. Give one score a "
                "player."
            )
            raise InputError(tr(message, text=quoted(total.name)), total.place)
    return tuple(seats.values())
