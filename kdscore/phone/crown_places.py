"""Where the crowns that a child taps stand on a board. Each is as large as a fingertip."""

from cmath import pi, rect
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.output.svg_board import SQUARE

_ACROSS_THE_BOARD = 7  # which makes each 44 pixels wide on a screen of 320
_STEPS_ACROSS = 60


class CrownPlaces(NamedTuple):
    diameter: float
    centres: list[complex]


def crown_places(kingdom: Kingdom, cells: Iterable[Cell], side: int) -> CrownPlaces:
    """A crowded square's crowns spread over its neighbours. The board is `side` squares wide."""
    wanted = list(_on_their_squares(kingdom, cells))
    width = side * SQUARE
    diameter = width / _ACROSS_THE_BOARD
    while len(centres := _apart(wanted, diameter, width)) < len(wanted):
        diameter *= 0.8
    return CrownPlaces(diameter, centres)


def _on_their_squares(kingdom: Kingdom, cells: Iterable[Cell]) -> Iterator[complex]:
    for row, column in cells:
        crowns = kingdom.squares[row, column].crowns
        middle = complex(column - 0.5, row - 0.5) * SQUARE
        radius = 0.36 * SQUARE if crowns > 1 else 0
        for number in range(crowns):
            yield middle - rect(radius, pi / 4 + 2 * pi * number / crowns)


def _apart(wanted: list[complex], diameter: float, width: int) -> list[complex]:
    """Each takes the nearest free place, for as long as there is one."""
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
    return min(places, key=lambda place: abs(place - wanted))
