"""Queendomino, with its towns, buildings, coins and Queen; and the Royal Wedding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from kdscore.editions import kingdomino
from kdscore.model.box import parse_dominoes
from kdscore.model.contestant import Contestant
from kdscore.model.edition import Award, Count, Edition, Kind, Scorer
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Territory
from kdscore.model.score import LineItem
from kdscore.model.square import Piece, Terrain

TOWN = Terrain("town", "T", "#c62828", "towns city cities")
TERRAINS = *kingdomino.TERRAINS, TOWN

_DOMINOES = """
    W-W    W-W    F-F    F-F    L-L    L-L    G-G    G-G    S-S    W1-F   W1-L   W1-G
    W1-S   W1-M   F1-W   F1-W   F1-W   F1-L   F1-G   L1-W   L1-F   L1-F   L1-F   G1-W
    S1-W   G2-W   G2-F   S2-W   S2-F   M2-W   M2-W   T-F    T-L    T-L    T-G    T-G
    T-S    F1-T   L1-T   L1-T   G1-T   S1-T   M1-T   M2-T   M3-T   T-T    T-T    T-T
"""


def _building(word: str, name: str, description: str, in_box: int, crowns: int = 0) -> Piece:
    """Return a building for town squares, which a grid writes as `word` in round brackets."""
    return Piece(f"{name} building", f"({word})", description, (TOWN,), in_box, crowns)


def _counted_as(terrain: Terrain) -> str:
    """Return what a territory of this terrain is called where a building counts it."""
    return "grassland" if terrain == kingdomino.GRASS else terrain.territory


_FIXED = {
    _building(str(points), f"{points}-point", f"just the number {points}", in_box): points
    for points, in_box in [(2, 4), (3, 4), (5, 3)]
}
_PER_TERRITORY = {
    _building(terrain, terrain, f"2 for each separate {_counted_as(terrain)}", 2): terrain
    for terrain in TERRAINS
}
_PER_FIGURE = {
    _building(figure, figure, f"1 for each {figure}", 2): figure for figure in ("tower", "knight")
}
_CROWN = _building("crown", "crown", "a crown", 3, crowns=1)


def _count(name: str, player: Contestant) -> int:
    """Return how many of something, such as "coins", the player has."""
    return player.counts.get(name, 0)


def _coins(player: Contestant, _: frozenset[str]) -> Iterator[LineItem]:
    """Yield the sum for the player's coins: one point for every three."""
    yield LineItem("", number=_count("coins", player), unit="coin", per=3)


def _buildings(player: Contestant, _: frozenset[str]) -> Iterator[LineItem]:
    """Yield a sum for each building in the player's kingdom that gives points of its own."""
    territories = player.kingdom.territories()
    for cell, square in player.kingdom.squares.items():
        for piece in square.pieces:
            if piece in _FIXED:
                yield LineItem("Building", _FIXED[piece], cells=(cell,))
            elif piece in _PER_TERRITORY:
                yield _per_territory(_PER_TERRITORY[piece], territories, cell)
            elif piece in _PER_FIGURE:
                figure = _PER_FIGURE[piece]
                yield LineItem("", number=_count(f"{figure}s", player), unit=figure, cells=(cell,))


def _per_territory(terrain: Terrain, territories: Sequence[Territory], building: Cell) -> LineItem:
    """Return the sum for a building that earns 2 points for each territory of this terrain."""
    found = [each for each in territories if each.terrain == terrain]
    counted = [cell for each in found for cell in each.cells]
    cells = (building, *counted)
    return LineItem("", number=len(found), unit=_counted_as(terrain), each=2, cells=cells)


def _queen(player: Contestant, awards: frozenset[str]) -> Iterator[LineItem]:
    """Yield the Queen's points, if the player holds her.

    She is one more crown in the largest territory, so she adds its size.
    """
    if "queen" in awards:
        territories = [each.cells for each in player.kingdom.territories()]
        largest = max(territories, key=len, default=())
        yield LineItem("Queen", number=len(largest), unit="square", cells=largest)


QUEENDOMINO = Edition(
    "queendomino",
    "Queendomino",
    "Towns, buildings, coins and the Queen.",
    Kind.GAME,
    how_to_type=(
        "T is a town, and T(forest) or T(5) has a building. In a text file, write a line such as "
        "'coins 11, towers 3' below the grid. In YAML, those are keys beside 'kingdom'."
    ),
    terrains=TERRAINS,
    dominoes=parse_dominoes(_DOMINOES, TERRAINS),
    pieces=(_CROWN, *_FIXED, *_PER_TERRITORY, *_PER_FIGURE),
    counts=(Count("coins"), Count("towers", 15), Count("knights", 22)),
    awards=(Award("queen", "the Queen", partial(_count, "towers"), "towers"),),
    scorers=(
        Scorer("coins", "Coins", _coins),
        Scorer("buildings", "Buildings", _buildings),
        Scorer("queen", "Queen", _queen),
    ),
    most_players=4,
    large_frame=range(2, 3),
    has_records=False,
    in_photos=False,
)
ROYAL_WEDDING = replace(
    QUEENDOMINO,
    name="royal-wedding",
    title="Royal Wedding",
    summary="Kingdomino and Queendomino together, for up to eight.",
    how_to_type="",
    dominoes=kingdomino.KINGDOMINO.dominoes + QUEENDOMINO.dominoes,
    most_players=8,
    large_frame=range(5),
    includes=(QUEENDOMINO.name,),
)
