"""The letters and words that stand for squares under some rules, and the legends that add more."""

import re
from collections.abc import Iterable, Mapping

from kdscore.editions.rules import EDITIONS, STANDARD, Rules
from kdscore.formats import limits
from kdscore.model.errors import NOWHERE, InputError, SourceLocation, match_name
from kdscore.model.square import CASTLE, Square, Terrain, spell
from kdscore.model.text import UNPRINTABLE, fold_case, quoted

_LEGEND_KEY = re.compile(r"""[^0-9!#/|,;:"'`\[\]]{1,40}""")
_HOLES = [".", "empty", "-", "_", "\N{EN DASH}", "\N{EM DASH}", "\N{MIDDLE DOT}"]

EMOJI_STYLE = "\N{VARIATION SELECTOR-16}"  # an invisible mark that some keyboards add

Legend = Mapping[str, str]
"""Maps each of a user's own letters or words to the standard word that it stands for."""


def _standard_meanings(terrains: Iterable[Terrain]) -> dict[str, Square | None]:
    """Map each built-in spelling of these terrains, the castle and a hole to its square.

    The spellings of a hole map to None.
    """
    terrains = list(terrains)
    meanings: dict[str, Square | None] = {}
    for terrain in terrains:
        meanings[terrain.letter.casefold()] = Square(terrain)
    for terrain in terrains:
        meanings |= dict.fromkeys([str(terrain), *terrain.synonyms], Square(terrain))
    meanings |= dict.fromkeys(["c", "castle", "k"], CASTLE)
    meanings |= dict.fromkeys(_HOLES)
    return meanings


def _lookup_key(written: str) -> str:
    """Return a letter or word as it is looked up: case-folded, without the emoji style mark."""
    return fold_case(written).replace(EMOJI_STYLE, "")


class Notation:
    """The letters, words and marks that a grid may use, given the rules and a user's legend."""

    def __init__(self, rules: Rules = STANDARD, legend: Legend | None = None) -> None:
        self.rules = rules
        self.legend = legend or {}
        standard = _standard_meanings(rules.terrains) | {rules.game.nouns.castle: CASTLE}
        names = [*map(str, rules.terrains), "castle", "empty"]
        self.meanings = standard.copy()
        for key, word in self.legend.items():
            name = word if word in standard else match_name(word, names, "terrain")
            self.meanings[_lookup_key(key)] = standard[name]
        self.pieces = (*rules.pieces, *(p for edition in rules.dormant for p in edition.pieces))
        signs = {piece.mark for piece in self.pieces if len(piece.mark) == 1}
        self.signs = "".join(sorted(signs - self.meanings.keys()))
        self.crown_signs = "".join(sign for sign in "*\N{CROWN}" if sign not in self.meanings)
        after_a_letter = re.escape(self.crown_signs + self.signs)
        self.has_tiles = any(len(piece.mark) > 1 for piece in self.pieces)
        tiles = r"|\([^()]{0,30}\)" if self.has_tiles else ""
        self.mark = re.compile(rf"[{re.escape(self.signs)}\n]{tiles}")
        self.compact_token = rf"[0-9]+|.[0-9]*(?:[{after_a_letter}\n]{tiles})*"

    def letters(self) -> dict[Square | None, str]:
        """Return what to type for each terrain, for the castle, and for a hole (the key None).

        The legend's spellings are preferred to the standard ones.
        """
        own = {self.meanings[_lookup_key(key)]: key for key in self.legend}
        squares = [*map(Square, self.rules.terrains), CASTLE, None]
        return {square: own.get(square) or self.spell(square) for square in squares}

    def spell(self, square: Square | None) -> str:
        """Return the text for a square with its crowns and pieces, or for a hole if given None.

        The standard letter is used, unless the legend has given that letter another meaning.
        """
        bare = square and Square(square.terrain)
        words = [spell(bare), *self.legend, *self.meanings]
        word = next(word for word in words if self.meanings[_lookup_key(word)] == bare)
        return word + (square.marks if square else "")


def read_legend(entries: list[tuple[str, str, SourceLocation]]) -> dict[str, str]:
    """Check a legend's entries, and return a map from each key to its standard word.

    Each entry is a key, its meaning and its place in the file. A meaning may be a terrain of any
    edition. Raise `InputError` for a bad key, an unknown meaning, a key with two meanings, or too
    many entries.
    """
    if len(entries) > limits.LEGEND_ENTRIES:
        message = f"The legend is past the limit of {limits.LEGEND_ENTRIES} entries. Shorten it."
        raise InputError(message, entries[limits.LEGEND_ENTRIES][2])
    other_games = (terrain for edition in EDITIONS.values() for terrain in edition.terrains)
    known = _standard_meanings(other_games) | _standard_meanings(STANDARD.terrains)
    names = [*map(str, STANDARD.terrains), "castle", "empty"]
    legend: dict[str, str] = {}
    meanings: dict[str, Square | None] = {}
    for written, meaning, place in entries:
        key = " ".join(written.split())
        word = fold_case(meaning.strip())
        if not _LEGEND_KEY.fullmatch(key) or UNPRINTABLE.search(key):
            message = (
                f"The legend cannot use {quoted(key)}. Use a letter or a word, without digits."
            )
            raise InputError(message, place)
        if word not in known:
            word = match_name(word, names, "terrain", place)
        first_meaning = meanings.setdefault(fold_case(key), known[word])
        if first_meaning != known[word]:
            raise InputError(f"The legend gives {quoted(key)} two meanings. Keep one.", place)
        legend[key] = word
    return legend


def parse_legend(text: str, place: SourceLocation = NOWHERE) -> dict[str, str]:
    """Return a map from key to standard word, from a legend such as `F=wheat,T=forest`."""
    entries = []
    for entry in filter(str.strip, re.split("[,;]", text)):
        key, equals, meaning = entry.partition("=")
        if not equals:
            message = f"The legend entry {quoted(entry)} has no '='. Write it as F=wheat,T=forest."
            raise InputError(message, place)
        entries.append((key, meaning, place))
    return read_legend(entries)
