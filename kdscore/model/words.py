"""Small helpers for messages that read as English."""

import re
from collections.abc import Iterable

from kdscore.model.geometry import Cell

# Control characters, lone surrogates, and the marks that reverse the text around them.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with anything that could steer a terminal shown as an escape."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str) -> str:
    """Input in a message: kept short, and with its invisible characters spelt out."""
    shown = (each if each.isprintable() else ascii(each)[1:-1] for each in shortened(text))
    return f"'{''.join(shown)}'"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def where(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"
