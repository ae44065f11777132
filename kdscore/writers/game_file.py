"""A sheet as a YAML game file."""

import re

from kdscore.model.game import Sheet
from kdscore.model.kingdom import Kingdom
from kdscore.model.notation import Notation

_NOT_TEXT_TO_YAML = {"y", "n", "yes", "no", "true", "false", "on", "off", "null"}


def game_file(sheet: Sheet) -> str:
    lines = list(sheet.comments)
    for key, prose in ("title", sheet.title), ("date", sheet.date), ("notes", sheet.notes):
        if prose:
            lines.append(f"{key}: {_scalar(prose)}")
    for key, names in ("rules", sheet.variants), ("quests", sheet.quests):
        if names:
            lines.append(f"{key}: [{', '.join(names)}]")
    if sheet.tiebreak:
        lines.append(f"tiebreak: {sheet.tiebreak}")
    if sheet.legend:
        entries = (f"{_scalar(key)}: {_scalar(word)}" for key, word in sheet.legend.items())
        lines.append(f"legend: {{{', '.join(entries)}}}")
    lines.append("players:")
    for player in sheet.players:
        lines.append(f"  {_scalar(player.name)}: |")
        lines += [f"    {row}" for row in _rows(player.kingdom, Notation(sheet.legend))]
    if sheet.entering is not None:
        lines.append(f"entering: {_scalar(sheet.entering)}")
    return "\n".join(lines) + "\n"


def _rows(kingdom: Kingdom, notation: Notation) -> list[str]:
    words = [[notation.spell(square) for square in row] for row in kingdom.rows]
    width = max(2, *(len(word) for row in words for word in row))
    return [" ".join(word.ljust(width) for word in row).rstrip() for row in words]


def _scalar(text: str) -> str:
    """Quoted unless every YAML reader would take it for this very text."""
    if re.fullmatch(r"[^\W\d_]\w*(?: \w+)*", text) and text.casefold() not in _NOT_TEXT_TO_YAML:
        return text
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    if character == '"':
        return '\\"'
    plain = character.isprintable() and character != "\\"
    return character if plain else character.encode("unicode_escape").decode()
