"""The Court: resource tokens, buildings with crowns, and characters."""

from functools import partial

from kdscore.editions.kingdomino import FOREST, GRASS, LAKE, SWAMP, WHEAT
from kdscore.editions.neighbours import Scoring, crowns_on, score_figures
from kdscore.editions.queendomino import TERRAINS
from kdscore.model.edition import Edition, Kind, Scorer
from kdscore.model.square import Piece, Square, Terrain

TOKEN = Piece("resource token", "+", "a resource token", (WHEAT, FOREST, LAKE, GRASS))

_BUILDINGS = [
    *(
        Piece(f"one-crown {t} building", "(crown)", "a building with one crown", (t,), in_box, 1)
        for t, in_box in [(WHEAT, 3), (FOREST, 3), (LAKE, 3), (GRASS, 1), (SWAMP, 1)]
    ),
    *(
        Piece(f"two-crown {t} building", "(crown2)", "a building with two crowns", (t,), 1, 2)
        for t in (GRASS, SWAMP)
    ),
]
_SOLDIERS = {"(captain)", "(soldier3)", "(soldier4)"}


def _has_token(square: Square) -> bool:
    return TOKEN in square.pieces


def _per_token_on(terrain: Terrain) -> Scoring:
    return Scoring(3, 3, f"{terrain} token", lambda s: s.terrain == terrain and _has_token(s))


def _has_character(square: Square) -> bool:
    return any(piece in _CHARACTERS for piece in square.pieces)


def _has_soldier(square: Square) -> bool:
    return any(piece.mark in _SOLDIERS for piece in square.pieces)


_CHARACTERS: dict[Piece, Scoring] = {
    Piece(name, f"({word or name})", str(scoring), TERRAINS, in_box): scoring
    for name, word, in_box, scoring in [
        ("farmer", "", 1, _per_token_on(WHEAT)),
        ("lumberjack", "", 1, _per_token_on(FOREST)),
        ("fisherman", "", 1, _per_token_on(LAKE)),
        ("shepherdess", "", 1, _per_token_on(GRASS)),
        ("merchant", "", 1, Scoring(2, 2, "token", _has_token)),
        ("king", "", 1, Scoring(0, 1, "crown", crowns_on)),
        ("queen", "", 1, Scoring(2, 2, "character", _has_character)),
        ("captain", "", 1, Scoring(1, 3, "soldier", _has_soldier)),
        ("3-point soldier", "soldier3", 2, Scoring(3)),
        ("4-point soldier", "soldier4", 2, Scoring(4)),
    ]
}

THE_COURT = Edition(
    "the-court",
    "The Court",
    "Tokens, buildings and characters, on Kingdomino or Queendomino.",
    Kind.EXPANSION,
    pieces=(TOKEN, *_BUILDINGS, *_CHARACTERS),
    scorers=(Scorer("characters", "Characters", partial(score_figures, _CHARACTERS)),),
    has_records=False,
    in_photos=False,
)
