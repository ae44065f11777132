"""Kingdomino Origins, in its three modes: Discovery, Totem and Tribe."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from kdscore.editions.kingdomino import LAKE
from kdscore.editions.neighbours import Scoring, crowns_on, score_figures
from kdscore.model.box import parse_dominoes
from kdscore.model.contestant import Contestant
from kdscore.model.edition import Award, Edition, Kind, Nouns, Scorer
from kdscore.model.facts import PieceWithoutSource
from kdscore.model.geometry import Cell, parts
from kdscore.model.problem import Code, Problem
from kdscore.model.score import LineItem
from kdscore.model.square import Piece, Square, Terrain
from kdscore.model.text import plural, pluralise

DESERT = Terrain("desert", "D", "#f2cf55", "deserts sand")
GRASSLAND = Terrain("grassland", "G", "#94de64", "grasslands grass meadow meadows")
JUNGLE = Terrain("jungle", "J", "#14862a", "jungles")
QUARRY = Terrain("quarry", "Q", "#b3a08a", "quarries rock rocks")
VOLCANO = Terrain("volcano", "V", "#c62828", "volcanoes volcanos", scores=False)
TERRAINS = DESERT, GRASSLAND, LAKE, JUNGLE, QUARRY, VOLCANO

_DOMINOES = """
    D-D    D-D    D-D    D-G    D-G    D-L    D-L    D-J    D-J    D-Q    D-Q    G-G
    G-G    G-G    L-L    L-L    J-J    J-J    G-L    L-J    G-Q    G-Q    J-Q    D-G1
    D-L1   D-J1   D-Q1   D-V1   D-V1   D1-G   D1-L   G1-L   G1-J   G-L1   L1-Q   G-J1
    Q-Q1   G-V1   G-V1   L-V1   L-Q2   L-V2   J-V2   J-V2   Q-V2   L1-J2  J1-Q2  Q-V3
"""

_FIRES = [
    Piece(
        f"{n}-fire token",
        f"(fire{n})",
        f"a token with {pluralise(n, 'fire')}",
        tuple(terrain for terrain in TERRAINS if terrain != VOLCANO),
        crowns=n,
    )
    for n in (1, 2, 3)
]
_RESOURCES = {GRASSLAND: "mammoth", LAKE: "fish", JUNGLE: "mushroom", QUARRY: "flint"}
_RESOURCE = Piece("resource", "+", "a mammoth, fish, mushroom or flint", tuple(_RESOURCES))


def _fires_without_volcanoes(players: Sequence[Contestant]) -> Iterator[Problem]:
    """Yield a problem for each kind of fire token that a player has too few volcanoes for.

    Each volcano gives at most one token, with as many fires as it has craters.
    """
    for player in players:
        printed = Counter(square.as_printed for square in player.kingdom.squares.values())
        for token in _FIRES:
            volcano = Square(VOLCANO, token.crowns)
            used = player.kingdom.pieces[token]
            if used > printed[volcano]:
                facts = PieceWithoutSource(player.name, token, used, volcano, printed[volcano])
                yield Problem(Code.BAD_PIECES, facts)


# Totem mode

_TOTEMS = {"mammoth": 3, "fish": 4, "mushroom": 5, "flint": 6}


def _resource_cells(terrain: Terrain, player: Contestant) -> tuple[Cell, ...]:
    """Return the player's cells of this terrain that hold a resource: all those without a fire."""
    squares = player.kingdom.squares.items()
    return tuple(cell for cell, each in squares if each.terrain == terrain and not each.crowns)


def _resources_on(terrain: Terrain, player: Contestant) -> int:
    """Return how many resources the player has on squares of this terrain."""
    return len(_resource_cells(terrain, player))


def _resources(player: Contestant, _: frozenset[str]) -> Iterator[LineItem]:
    """Yield a sum for each kind of resource, at one point for each that the player has."""
    for terrain, resource in _RESOURCES.items():
        cells = _resource_cells(terrain, player)
        yield LineItem("", number=len(cells), unit=resource, cells=cells)


def _totems(player: Contestant, awards: frozenset[str]) -> Iterator[LineItem]:
    """Yield the points for each totem among the awards that the player holds."""
    for terrain, name in _RESOURCES.items():
        if name in awards:
            cells = _resource_cells(terrain, player)
            yield LineItem(f"{name.capitalize()} totem", _TOTEMS[name], cells=cells)


# Tribe mode


def _has_resource(square: Square) -> bool:
    return _RESOURCE in square.pieces


def _per_resource_on(terrain: Terrain, each: int) -> Scoring:
    """Return the scoring of a caveman who earns `each` for every resource of this terrain.

    Only the resources on the eight squares around the caveman count.
    """

    def counts(square: Square) -> bool:
        return square.terrain == terrain and _has_resource(square)

    return Scoring(0, each, _RESOURCES[terrain], counts)


def _has_caveman(square: Square) -> bool:
    return any(piece in _GATHERERS or piece in _WARRIORS for piece in square.pieces)


_GATHERERS: dict[Piece, Scoring] = {
    Piece(name, f"({name.replace(' ', '')})", str(scoring), TERRAINS, 2): scoring
    for name, scoring in {
        "hunter": _per_resource_on(GRASSLAND, 3),
        "fisher": _per_resource_on(LAKE, 3),
        "gatherer": _per_resource_on(JUNGLE, 4),
        "sculptor": _per_resource_on(QUARRY, 5),
        "painter": Scoring(0, 2, "resource", _has_resource),
        "fire lady": Scoring(0, 1, "fire", crowns_on),
        "shaman": Scoring(0, 2, "caveman", _has_caveman),
    }.items()
}
_WARRIORS = {
    Piece(f"power-{n} warrior", f"(warrior{n})", f"a warrior of power {n}", TERRAINS, in_box): n
    for n, in_box in [(1, 4), (2, 3), (3, 1)]
}


def _cavemen(player: Contestant, awards: frozenset[str]) -> Iterator[LineItem]:
    """Yield a sum for each of the player's cavemen, with adjoining warriors scored as one group.

    A group earns its number of warriors times their total power.
    """
    yield from score_figures(_GATHERERS, player, awards)
    kingdom = player.kingdom
    power = {
        cell: _WARRIORS[piece]
        for cell, square in kingdom.squares.items()
        for piece in square.pieces
        if piece in _WARRIORS
    }
    warriors = kingdom.area(power)
    for group in parts(warriors, kingdom.stride):
        cells = kingdom.cells(group)
        total = sum(power[cell] for cell in cells)
        yield LineItem("", number=len(cells), unit="warrior", each=total, cells=cells)


ORIGINS = Edition(
    "origins",
    "Origins",
    "Kingdomino Origins, in its Discovery mode.",
    Kind.GAME,
    how_to_type=(
        "D is desert, G grassland, L lake, J jungle, Q quarry, V a volcano and C the hut. Q1 has a "
        "printed fire, and Q(fire3) a fire token."
    ),
    terrains=TERRAINS,
    dominoes=parse_dominoes(_DOMINOES, TERRAINS),
    pieces=tuple(_FIRES),
    checks=(_fires_without_volcanoes,),
    most_players=4,
    large_frame=range(2, 3),
    has_records=False,
    in_photos=False,
    takes_expansions=False,
    tiebreak="territory-then-crowns",
    nouns=Nouns("fire", "region", "hut"),
    bonus_titles=(
        ("middle-kingdom", "Empire of Fire"),
        ("harmony", "Homo Habilis"),
        ("mighty-duel", "Neolithic"),
    ),
)
ORIGINS_TOTEM = replace(
    ORIGINS,
    name="origins-totem",
    title="Origins: Totem",
    summary="Origins with resources and totems.",
    how_to_type="Neither needs typing, unless players tie for a totem.",
    pieces=(*_FIRES, _RESOURCE),
    awards=tuple(
        Award(name, f"the {name} totem", partial(_resources_on, terrain), plural(name), "totems")
        for terrain, name in _RESOURCES.items()
    ),
    scorers=(Scorer("resources", "Resources", _resources), Scorer("totems", "Totems", _totems)),
    includes=(ORIGINS.name,),
)
ORIGINS_TRIBE = replace(
    ORIGINS,
    name="origins-tribe",
    title="Origins: Tribe",
    summary="Origins with resources and cavemen.",
    how_to_type="G+ has a resource, and G(hunter) a caveman.",
    pieces=(*_FIRES, _RESOURCE, *_GATHERERS, *_WARRIORS),
    scorers=(Scorer("cavemen", "Cavemen", _cavemen),),
    includes=(ORIGINS.name,),
)
