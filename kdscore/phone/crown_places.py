"""Where to draw the crowns that a child taps on a board. Each is as large as a fingertip."""

from cmath import pi, rect
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.output.svg_board import SQUARE

_ACROSS_THE_BOARD = 7  # seven crowns fit across, so each is 44 pixels on a screen 320 pixels wide
_STEPS_ACROSS = 60


class CrownPlaces(NamedTuple):
    """The size and the centres of the drawn crowns, in SVG units. A centre is x + yj."""

    diameter: float
    centres: list[complex]


def crown_places(kingdom: Kingdom, cells: Iterable[Cell], side: int) -> CrownPlaces:
    """Return where to draw the crowns of these cells, and how large, so that none overlap.

    The board is `side` squares wide. A crowded square's crowns spread over its neighbours.
    """
    wanted = list(_on_their_squares(kingdom, cells))
    width = side * SQUARE
    diameter = width / _ACROSS_THE_BOARD
    while len(centres := _apart(wanted, diameter, width)) < len(wanted):
        diameter *= 0.8
    return CrownPlaces(diameter, centres)


def _on_their_squares(kingdom: Kingdom, cells: Iterable[Cell]) -> Iterator[complex]:
    """Yield the ideal centre of each crown in these cells, as x + yj, ignoring any overlap.

    A lone crown is in the middle of its square, and several stand in a ring.
    """
    for row, column in cells:
        crowns = kingdom.squares[row, column].crowns
        middle = complex(column - 0.5, row - 0.5) * SQUARE
        radius = 0.36 * SQUARE if crowns > 1 else 0
        for number in range(crowns):
            yield middle - rect(radius, pi / 4 + 2 * pi * number / crowns)


def _apart(wanted: list[complex], diameter: float, width: int) -> list[complex]:
    """Return the nearest free centre to each wanted one, so that no two crowns overlap.

    The list is shorter than `wanted` if the board, which is `width` wide, runs out of room.
    """
    inside = width - diameter
    lines = [diameter / 2 + inside * step / _STEPS_ACROSS for step in range(_STEPS_ACROSS + 1)]
    free = [complex(x, y) for x, y in product(lines, lines)]
    centres: list[complex] = []
    for place in wanted:
        if not free:
            break
        centre = _nearest(free, place)
        centres.append(centre)
        free = [each for each in free if abs(each - centre) >= diameter]
    return centres


def _nearest(places: list[complex], wanted: complex) -> complex:
    """Return the one of these places that is closest to `wanted`."""
    return min(places, key=lambda place: abs(place - wanted))
