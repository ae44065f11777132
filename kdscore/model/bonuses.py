"""Every bonus and quest: one small function of a kingdom and the frame that it lies in."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kdscore.model.geometry import Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.square import Terrain


def middle_kingdom(kingdom: Kingdom, frame: Frame) -> int:
    centre = (frame.top + frame.bottom) / 2, (frame.left + frame.right) / 2
    return 10 if kingdom.castle == centre else 0


def harmony(kingdom: Kingdom, frame: Frame) -> int:
    return 5 if len(kingdom.squares) == frame.height * frame.width else 0


def local_business(terrain: Terrain, kingdom: Kingdom, _: Frame) -> int:
    assert kingdom.castle, "a kingdom without one castle earns no bonus"
    row, column = kingdom.castle
    near = Frame(row - 1, column - 1, row + 1, column + 1)
    return 5 * sum(map(near.holds, kingdom.cells(kingdom.lands.get(terrain, 0))))


def four_corners(terrain: Terrain, kingdom: Kingdom, frame: Frame) -> int:
    return 5 * len(frame.corners.intersection(kingdom.cells(kingdom.lands.get(terrain, 0))))


def lost_corner(kingdom: Kingdom, frame: Frame) -> int:
    return 20 if kingdom.castle in frame.corners else 0


def bleak_king(kingdom: Kingdom, _: Frame) -> int:
    terrains = Terrain.WHEAT, Terrain.FOREST, Terrain.LAKE, Terrain.GRASS
    return 10 * sum(
        territory.terrain in terrains and territory.squares >= 5 and not territory.crowns
        for territory in kingdom.territories()
    )


def folie_des_grandeurs(kingdom: Kingdom, _: Frame) -> int:
    crowned = kingdom.cells(kingdom.crowned[0])
    lines = 0
    for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
        middles = set()  # a line that starts in the middle of another would share two squares
        for row, column in crowned:
            middle, end = (row + down, column + right), (row + 2 * down, column + 2 * right)
            if middle in crowned and end in crowned and (row, column) not in middles:
                middles.add(middle)
        lines += len(middles)
    return 10 * lines


class Bonus(NamedTuple):
    title: str
    points: Callable[[Kingdom, Frame], int]


BONUSES = {
    "middle-kingdom": Bonus("Middle Kingdom", middle_kingdom),
    "harmony": Bonus("Harmony", harmony),
    **{
        f"local-business-{t}": Bonus(f"Local Business ({t})", partial(local_business, t))
        for t in Terrain
    },
    **{
        f"four-corners-{t}": Bonus(f"Four Corners ({t})", partial(four_corners, t)) for t in Terrain
    },
    "lost-corner": Bonus("Lost Corner", lost_corner),
    "bleak-king": Bonus("Bleak King", bleak_king),
    "folie-des-grandeurs": Bonus("Folie des Grandeurs", folie_des_grandeurs),
}
