"""Legends, which give letters or words other meanings."""

import re

from kdscore.model.errors import InputError, Place, choose
from kdscore.model.notation import MEANINGS, folded
from kdscore.model.square import Square, Terrain
from kdscore.model.words import UNPRINTABLE, quoted
from kdscore.readers import limits

_LEGEND_KEY = re.compile(r"""[^0-9!#/|,;:"'`\[\]]{1,40}""")


def _entry(key: str, meaning: str, place: Place) -> tuple[str, str]:
    key, word = " ".join(key.split()), folded(meaning.strip())
    if not _LEGEND_KEY.fullmatch(key) or UNPRINTABLE.search(key):
        message = f"The legend cannot use {quoted(key)}. Use a letter or a word, without digits."
        raise InputError(message, place)
    if word not in MEANINGS:
        word = choose(word, [*map(str, Terrain), "castle", "empty"], "terrain", place)
    return key, word


def read_legend(entries: list[tuple[str, str, Place]]) -> dict[str, str]:
    if len(entries) > limits.LEGEND_ENTRIES:
        message = f"The legend is past the limit of {limits.LEGEND_ENTRIES} entries. Shorten it."
        raise InputError(message, entries[limits.LEGEND_ENTRIES][2])
    legend: dict[str, str] = {}
    meanings: dict[str, Square | None] = {}
    for written, meaning, place in entries:
        key, word = _entry(written, meaning, place)
        if meanings.setdefault(folded(key), MEANINGS[word]) != MEANINGS[word]:
            raise InputError(f"The legend gives {quoted(key)} two meanings. Keep one.", place)
        legend[key] = word
    return legend


def parse_legend(text: str, place: Place) -> dict[str, str]:
    """A legend on one line: `F=wheat,T=forest`."""
    entries = []
    for entry in filter(str.strip, re.split("[,;]", text)):
        key, equals, meaning = entry.partition("=")
        if not equals:
            message = f"The legend entry {quoted(entry)} has no '='. Write it as F=wheat,T=forest."
            raise InputError(message, place)
        entries.append((key, meaning, place))
    return read_legend(entries)
