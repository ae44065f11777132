"""The letters and words that stand for squares."""

import unicodedata
from collections.abc import Mapping

from kdscore.model.square import CASTLE, Square, Terrain, spell

MEANINGS: dict[str, Square | None] = {
    **{terrain.letter.casefold(): Square(terrain) for terrain in Terrain},
    **{word: Square(terrain) for terrain in Terrain for word in [terrain.value, *terrain.synonyms]},
    **dict.fromkeys(["c", "castle", "k"], CASTLE),
    **dict.fromkeys([".", "empty", "-", "_", "\N{EN DASH}", "\N{EM DASH}", "\N{MIDDLE DOT}"]),
}


def folded(text: str) -> str:
    """Text as it is compared: neither case nor the way that an accent is encoded matters."""
    return unicodedata.normalize("NFKC", text).casefold()


def merged(legend: Mapping[str, str], more: Mapping[str, str]) -> dict[str, str]:
    """One legend from two. Where they differ, the second has its way."""
    return dict(
        {folded(key): (key, word) for key, word in [*legend.items(), *more.items()]}.values()
    )


class Notation:
    """The standard notation, with a legend that gives some letters or words other meanings."""

    def __init__(self, legend: Mapping[str, str]) -> None:
        self.meanings = MEANINGS | {folded(key): MEANINGS[word] for key, word in legend.items()}

    def spell(self, square: Square | None) -> str:
        """The standard spelling, unless the legend has given that letter to something else."""
        bare = square and Square(square.terrain)
        words = [spell(bare), *self.meanings]
        word = next(word for word in words if self.meanings[folded(word)] == bare)
        return word + (square.marks if square else "")
