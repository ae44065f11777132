"""Age of Giants: twelve more dominoes, giants that cover crowns, quests and a fifth player."""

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
from kdscore.model.geometry import Frame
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


def _local_business(terrain: Terrain, kingdom: Kingdom, _: Frame) -> int:
    assert kingdom.castle, "a kingdom without one castle earns no bonus"
    return 5 * sum(square.terrain == terrain for square in kingdom.around(kingdom.castle))


def _four_corners(terrain: Terrain, kingdom: Kingdom, frame: Frame) -> int:
    return 5 * len(frame.corners.intersection(kingdom.cells(kingdom.lands.get(terrain, 0))))


def _lost_corner(kingdom: Kingdom, frame: Frame) -> int:
    return 20 if kingdom.castle in frame.corners else 0


def _bleak_king(kingdom: Kingdom, _: Frame) -> int:
    terrains = WHEAT, FOREST, LAKE, GRASS
    return 10 * sum(
        territory.terrain in terrains and territory.squares >= 5 and not territory.crowns
        for territory in kingdom.territories()
    )


def _folie_des_grandeurs(kingdom: Kingdom, _: Frame) -> int:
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


_QUESTS = (
    *MIDDLE_KINGDOM.bonuses,
    *HARMONY.bonuses,
    *(
        Bonus(
            f"local-business-{t}",
            f"Local Business ({t})",
            "5 for each beside the castle.",
            partial(_local_business, t),
        )
        for t in TERRAINS
    ),
    *(
        Bonus(
            f"four-corners-{t}",
            f"Four Corners ({t})",
            "5 for each in a corner.",
            partial(_four_corners, t),
        )
        for t in TERRAINS
    ),
    Bonus("lost-corner", "Lost Corner", "20 for a castle in a corner.", _lost_corner),
    Bonus("bleak-king", "Bleak King", "10 for each crownless territory of 5 or more.", _bleak_king),
    Bonus(
        "folie-des-grandeurs",
        "Folie des Grandeurs",
        "10 for each line of 3 crowned squares.",
        _folie_des_grandeurs,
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
