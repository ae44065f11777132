"""The Court: resource tokens, buildings with crowns, and characters."""

from functools import partial

from kdscore.editions.kingdomino import FOREST, GRASS, LAKE, SWAMP, WHEAT
from kdscore.editions.neighbours import Scoring, crowns_on, score_figures
from kdscore.editions.queendomino import TERRAINS
from kdscore.model.edition import Edition, Kind, Scorer
from kdscore.model.square import Piece, Square, Terrain

TOKEN = Piece("resource token", "+", "a resource token", (WHEAT, FOREST, LAKE, GRASS))


def _building(terrain: Terrain, *, crowns: int, in_box: int) -> Piece:
    if crowns == 1:
        name = f"one-crown {terrain} building"
        return Piece(name, "(crown)", "a building with one crown", (terrain,), in_box, crowns)
    name = f"two-crown {terrain} building"
    return Piece(name, "(crown2)", "a building with two crowns", (terrain,), in_box, crowns)


_BUILDINGS = [
    _building(WHEAT, crowns=1, in_box=3),
    _building(FOREST, crowns=1, in_box=3),
    _building(LAKE, crowns=1, in_box=3),
    _building(GRASS, crowns=1, in_box=1),
    _building(SWAMP, crowns=1, in_box=1),
    _building(GRASS, crowns=2, in_box=1),
    _building(SWAMP, crowns=2, in_box=1),
]
_SOLDIERS = {"(captain)", "(soldier3)", "(soldier4)"}


def _has_token(square: Square) -> bool:
    return TOKEN in square.pieces


def _per_token_on(terrain: Terrain) -> Scoring:
    """Return the scoring of a character who earns 3, and 3 more for each token on this terrain.

    Only the tokens on the eight squares around the character count.
    """

    def counts(square: Square) -> bool:
        return square.terrain == terrain and _has_token(square)

    return Scoring(3, 3, f"{terrain} token", counts)


def _has_character(square: Square) -> bool:
    return any(piece in _CHARACTERS for piece in square.pieces)


def _has_soldier(square: Square) -> bool:
    return any(piece.mark in _SOLDIERS for piece in square.pieces)


_CHARACTERS: dict[Piece, Scoring] = {
    Piece(name, mark, str(scoring), TERRAINS, in_box): scoring
    for name, mark, in_box, scoring in [
        ("farmer", "(farmer)", 1, _per_token_on(WHEAT)),
        ("lumberjack", "(lumberjack)", 1, _per_token_on(FOREST)),
        ("fisherman", "(fisherman)", 1, _per_token_on(LAKE)),
        ("shepherdess", "(shepherdess)", 1, _per_token_on(GRASS)),
        ("merchant", "(merchant)", 1, Scoring(2, 2, "token", _has_token)),
        ("king", "(king)", 1, Scoring(0, 1, "crown", crowns_on)),
        ("queen", "(queen)", 1, Scoring(2, 2, "character", _has_character)),
        ("captain", "(captain)", 1, Scoring(1, 3, "soldier", _has_soldier)),
        ("3-point soldier", "(soldier3)", 2, Scoring(3)),
        ("4-point soldier", "(soldier4)", 2, Scoring(4)),
    ]
}

THE_COURT = Edition(
    "the-court",
    "The Court",
    "Tokens, buildings and characters, on Kingdomino or Queendomino.",
    Kind.EXPANSION,
    how_to_type="W+ has a token, W(crown) a building and W(farmer) a character.",
    pieces=(TOKEN, *_BUILDINGS, *_CHARACTERS),
    scorers=(Scorer("characters", "Characters", partial(score_figures, _CHARACTERS)),),
    has_records=False,
    in_photos=False,
)
