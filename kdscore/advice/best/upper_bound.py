"""An upper bound on the size of one terrain's largest territory in an unfinished layout."""

from functools import lru_cache
from typing import NamedTuple

from kdscore.model.geometry import Area, adjacent, parts

_pieces = lru_cache(maxsize=1 << 14)(parts)


class TerrainBound(NamedTuple):
    largest: int  # no territory of the terrain can have more squares
    needs_all: bool  # whether reaching that size takes every square still in stock
    reach: Area  # the cells where those squares must go, if all are needed


@lru_cache(maxsize=1 << 16)
def upper_bound(land: Area, room: Area, left: int, stride: int) -> TerrainBound:
    """Return a bound on the size of the largest territory that one terrain can still form.

    The terrain covers `land`, and has `left` more squares that may go anywhere in `room`.
    """
    pieces = _pieces(land, stride)
    areas = [room]  # the first area stands for a territory not yet begun
    common = room | land
    for area in pieces:
        for _ in range(left):
            area |= adjacent(area, stride) & room
            if area & land != land:
                near = adjacent(area, stride)
                area |= sum(piece for piece in pieces if piece & near)
        areas.append(area)
        common &= area
    whole = land.bit_count() + left
    can_join = (common & land) == land
    if can_join and (common & room).bit_count() >= left:
        return TerrainBound(whole, True, common & room)
    sizes = [(area & land).bit_count() + min(left, (area & room).bit_count()) for area in areas]
    largest = min(max(sizes), whole - 1)
    needs_all = not can_join
    reach = 0
    for area, size in zip(areas, sizes, strict=True):
        if size >= largest:
            reach |= area & room
            needs_all = needs_all and (area & room).bit_count() >= left
    return TerrainBound(largest, needs_all, reach)
