"""Kingdomino, and the variants of its rulebook."""

from kdscore.model.box import parse_dominoes
from kdscore.model.edition import Bonus, Edition, Kind
from kdscore.model.geometry import Cell, Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.square import Terrain

WHEAT = Terrain(
    "wheat",
    "W",
    "#f2cf55",
    "field fields wheatfield wheatfields corn grain",
    territory="wheat field",
)
FOREST = Terrain("forest", "F", "#14862a", "forests wood woods tree trees")
LAKE = Terrain("lake", "L", "#2f74c9", "lakes water sea ocean")
GRASS = Terrain("grass", "G", "#94de64", "grassland grasslands meadow meadows pasture pastures")
SWAMP = Terrain("swamp", "S", "#b3a08a", "swamps marsh marshes bog")
MINE = Terrain("mine", "M", "#5e3a87", "mines mountain mountains gold goldmine")
TERRAINS = WHEAT, FOREST, LAKE, GRASS, SWAMP, MINE

_DOMINOES = """
     1:W-W     2:W-W     3:F-F     4:F-F     5:F-F     6:F-F     7:L-L     8:L-L
     9:L-L    10:G-G    11:G-G    12:S-S    13:W-F    14:W-L    15:W-G    16:W-S
    17:F-L    18:F-G    19:W1-F   20:W1-L   21:W1-G   22:W1-S   23:W1-M   24:F1-W
    25:F1-W   26:F1-W   27:F1-W   28:F1-L   29:F1-G   30:L1-W   31:L1-W   32:L1-F
    33:L1-F   34:L1-F   35:L1-F   36:W-G1   37:L-G1   38:W-S1   39:G-S1   40:M1-W
    41:W-G2   42:L-G2   43:W-S2   44:G-S2   45:M2-W   46:S-M2   47:S-M2   48:W-M3
"""


def _castle_at_the_centre(kingdom: Kingdom, frame: Frame) -> int:
    """Return 10 points if the castle is at the centre of the frame, and otherwise 0."""
    middle_row = (frame.top + frame.bottom) / 2
    middle_column = (frame.left + frame.right) / 2
    return 10 if kingdom.castle == (middle_row, middle_column) else 0


def _full_frame(kingdom: Kingdom, frame: Frame) -> int:
    """Return 5 points if the kingdom fills the frame, and otherwise 0."""
    return 5 if len(kingdom.squares) == frame.height * frame.width else 0


def _castle_cell(kingdom: Kingdom, _: Frame) -> tuple[Cell, ...]:
    return kingdom.cells(kingdom.castles)


def _every_cell(kingdom: Kingdom, _: Frame) -> tuple[Cell, ...]:
    return tuple(kingdom.squares)


KINGDOMINO = Edition(
    "kingdomino",
    "Kingdomino",
    "The base game.",
    Kind.GAME,
    terrains=TERRAINS,
    dominoes=parse_dominoes(_DOMINOES, TERRAINS),
    most_players=4,
)
MIDDLE_KINGDOM = Edition(
    "middle-kingdom",
    "Middle Kingdom",
    "+10 for a castle at the centre.",
    Kind.VARIANT,
    bonuses=(
        Bonus(
            "middle-kingdom",
            "Middle Kingdom",
            "10 for a castle at the centre.",
            _castle_at_the_centre,
            _castle_cell,
        ),
    ),
)
HARMONY = Edition(
    "harmony",
    "Harmony",
    "+5 for a full frame.",
    Kind.VARIANT,
    bonuses=(Bonus("harmony", "Harmony", "5 for a full frame.", _full_frame, _every_cell),),
)
MIGHTY_DUEL = Edition(
    "mighty-duel",
    "Mighty Duel",
    "Two players, 7×7 kingdoms.",
    Kind.VARIANT,
    exact_players=2,
    large_frame=range(100),  # even a wrong number of players built 7×7
)
ANY_DOMINOES = Edition(
    "any-dominoes", "Any dominoes", "Do not check against the box.", Kind.VARIANT, checks_box=False
)
