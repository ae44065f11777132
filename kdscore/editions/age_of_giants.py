"""Age of Giants: twelve more dominoes, giants that cover crowns, quests and a fifth player."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial

from kdscore.editions.kingdomino import (
    FOREST,
    GRASS,
    HARMONY,
    LAKE,
    MIDDLE_KINGDOM,
    TERRAINS,
    WHEAT,
)
from kdscore.model.box import parse_dominoes
from kdscore.model.edition import Bonus, Edition, Kind
from kdscore.model.geometry import Cell, Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.square import Piece, Terrain

_DOMINOES = """
     A:F-W     B:F-W     C:L-W     D:M-G     E:S-G     F:L-G
    49:W2-F1  50:F2-L1  51:L2-G1  52:G2-S1  53:S2-M1  54:M2-S1
"""


class GiantCode(StrEnum):
    TOO_MANY_GIANTS = "too-many-giants"


GIANT = Piece(
    "giant",
    "!",
    "covers one crown",
    TERRAINS,
    in_box=6,
    crowns=-1,
    too_many=GiantCode.TOO_MANY_GIANTS,
)


Finder = Callable[[Kingdom, Frame], Sequence[Sequence[Cell]]]
"""A function that returns each thing that a quest gives points for, as the cells of that thing."""


def _quest(name: str, title: str, summary: str, each: int, find: Finder) -> Bonus:
    """Return a quest that gives `each` points for every thing that `find` finds in a kingdom."""

    def points(kingdom: Kingdom, frame: Frame) -> int:
        return each * len(find(kingdom, frame))

    def cells(kingdom: Kingdom, frame: Frame) -> list[Cell]:
        return sorted({cell for found in find(kingdom, frame) for cell in found})

    return Bonus(name, title, summary, points, cells)


def _beside_the_castle(terrain: Terrain, kingdom: Kingdom, _: Frame) -> list[list[Cell]]:
    """Return each cell of this terrain among the eight around the castle, in a list of its own."""
    assert kingdom.castle, "a kingdom without one castle earns no bonus"
    around = kingdom.around(kingdom.castle)
    return [[cell] for cell, square in around.items() if square.terrain == terrain]


def _in_a_corner(terrain: Terrain, kingdom: Kingdom, frame: Frame) -> list[list[Cell]]:
    """Return each corner of the frame that has this terrain, in a list of its own."""
    land = kingdom.cells(kingdom.lands.get(terrain, 0))
    return [[cell] for cell in land if cell in frame.corners]


def _castle_in_a_corner(kingdom: Kingdom, frame: Frame) -> list[list[Cell]]:
    """Return `[[cell]]` for a castle in a corner of the frame, and otherwise an empty list."""
    return [[cell] for cell in frame.corners if cell == kingdom.castle]


def _large_and_crownless(kingdom: Kingdom, _: Frame) -> list[tuple[Cell, ...]]:
    """Return the cells of each territory that has five or more squares and no crown.

    Only wheat, forest, lake and grass count.
    """
    terrains = WHEAT, FOREST, LAKE, GRASS
    return [
        territory.cells
        for territory in kingdom.territories()
        if territory.terrain in terrains and territory.squares >= 5 and not territory.crowns
    ]


def _lines_of_three_crowned(kingdom: Kingdom, _: Frame) -> list[list[Cell]]:
    """Return the lines of three crowned squares: across, down or diagonal.

    Two lines may share one square, but not two.
    """
    crowned = kingdom.cells(kingdom.crowned[0])
    lines = []
    for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
        middles = set()  # a line that starts in the middle of another would share two squares
        for start in crowned:
            row, column = start
            middle = row + down, column + right
            end = row + 2 * down, column + 2 * right
            if middle in crowned and end in crowned and start not in middles:
                middles.add(middle)
                lines.append([start, middle, end])
    return lines


_QUESTS = (
    *MIDDLE_KINGDOM.bonuses,
    *HARMONY.bonuses,
    *(
        _quest(
            f"local-business-{terrain}",
            f"Local Business ({terrain})",
            "5 for each beside the castle.",
            5,
            partial(_beside_the_castle, terrain),
        )
        for terrain in TERRAINS
    ),
    *(
        _quest(
            f"four-corners-{terrain}",
            f"Four Corners ({terrain})",
            "5 for each in a corner.",
            5,
            partial(_in_a_corner, terrain),
        )
        for terrain in TERRAINS
    ),
    _quest("lost-corner", "Lost Corner", "20 for a castle in a corner.", 20, _castle_in_a_corner),
    _quest(
        "bleak-king",
        "Bleak King",
        "10 for each crownless territory of 5 or more.",
        10,
        _large_and_crownless,
    ),
    _quest(
        "folie-des-grandeurs",
        "Folie des Grandeurs",
        "10 for each line of 3 crowned squares.",
        10,
        _lines_of_three_crowned,
    ),
)

AGE_OF_GIANTS = Edition(
    "age-of-giants",
    "Age of Giants",
    "Twelve more dominoes, giants, quests and a fifth player.",
    Kind.EXPANSION,
    dominoes=parse_dominoes(_DOMINOES, TERRAINS),
    pieces=(GIANT,),
    quests=_QUESTS,
    most_players=5,
    switches_itself_on=True,
    has_records=False,
    in_photos=False,
)
