"""Helpers for comparing, quoting and joining text."""

import re
import unicodedata
from collections.abc import Iterable

# Control characters, lone surrogates, and the marks that reverse the text around them.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Return the text with every character that could control a terminal shown as an escape."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def shortened(text: str, most: int = 40) -> str:
    """Return the text, cut to `most` characters that end in dots if it is longer than that."""
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str, most: int = 40) -> str:
    """Return a user's text in quotes, shortened and with invisible characters escaped."""
    shown = (each if each.isprintable() else ascii(each)[1:-1] for each in shortened(text, most))
    return f"'{''.join(shown)}'"


def fold_case(text: str) -> str:
    """Return the text in a form for comparing, which ignores case and how accents are encoded."""
    return unicodedata.normalize("NFKC", text).casefold()


def without_accents(text: str) -> str:
    """Return the text in lower case and without accents."""
    apart = unicodedata.normalize("NFKD", fold_case(text))
    return "".join(each for each in apart if not unicodedata.combining(each))


def plural(noun: str) -> str:
    """Return the English plural of one of the game's nouns."""
    if noun.endswith("fish"):
        return noun
    if noun.endswith("man") and not noun.endswith("shaman"):
        return noun[:-2] + "en"
    if noun.endswith("y"):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("o", "s")) else "s")


def pluralise(count: int, noun: str) -> str:
    """Return the count with its English noun, as in `1 crown` or `2 crowns`."""
    return f"{count} {noun if count == 1 else plural(noun)}"


def join_with_and(items: Iterable[object]) -> str:
    """Join one or more items in English, as in `a, b and c`."""
    return _join(items, "and")


def join_with_or(items: Iterable[object]) -> str:
    """Join one or more items in English, as in `a, b or c`."""
    return _join(items, "or")


def _join(items: Iterable[object], word: str) -> str:
    """Join one or more items with commas, and with `word` before the last."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {word} {last}" if others else last
