"""Writing a game file as YAML, in the layout that a person would choose."""

import json
import re
from collections.abc import Iterator, Sequence

from kdscore.formats.contents import GameFile
from kdscore.formats.grid.notation import Notation
from kdscore.formats.rule_options import RuleOptions
from kdscore.formats.yaml.kingdom_state import state_lines
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player
from kdscore.model.problem import TAKEN_OFF

_NOT_TEXT_TO_YAML = {"y", "n", "yes", "no", "true", "false", "on", "off", "null"}


def write_game_file(contents: GameFile) -> str:
    """Return the YAML text of a game file with these contents. Nothing is saved.

    PyYAML's emitter is not used, because it leaves unusual spaces unescaped, and the reader would
    turn those into plain ones.
    """
    notation = contents.options.notation()
    lines = [*contents.text.comments, *(f"# {line}" for line in contents.text.unread)]
    prose = {
        "id": contents.identity.id,
        "title": contents.text.title,
        "date": contents.date,
        "begun-at": contents.identity.begun_at,
        "played": contents.identity.played,
        "notes": contents.text.notes,
    }
    lines += (f"{key}: {_scalar(text)}" for key, text in prose.items() if text)
    lines += _rule_lines(contents.options)
    lines += _flag_lines(contents)
    lines.append("players:" if contents.players else "players: {}")
    for player in contents.players:
        lines += (f"  {line}" for line in _player_lines(player, notation))
    if contents.unclaimed:
        lines.append("unclaimed:")
    for player in contents.unclaimed:
        lines.append("  - kingdom: |")
        lines += (f"      {row}" for row in _grid_lines(player.kingdom, notation))
        lines += (f"    {line}" for line in state_lines(player, notation))
    if contents.winners:
        names = ", ".join(map(_scalar, contents.winners))
        lines.append(f"winner: {names}" if len(contents.winners) == 1 else f"winner: [{names}]")
    if contents.entering is not None or not contents.players:
        lines.append(f"entering: {_scalar(contents.entering or '')}")
    return "\n".join(lines) + "\n"


def _flag_lines(contents: GameFile) -> Iterator[str]:
    """Yield the YAML lines for a game's flags, such as `imported`, and for who has counted."""
    switches = {
        "duel-inherited": contents.duel_is_inherited,
        "count-first": contents.secrecy.counts_first,
        "imported": contents.identity.is_imported,
    }
    yield from (f"{key}: true" for key, is_on in switches.items() if is_on)
    if contents.secrecy.counts_first:
        yield f"result-shown: {str(not contents.secrecy.is_hidden).lower()}"
    if contents.secrecy.counted:
        yield f"have-counted: [{', '.join(map(_scalar, contents.secrecy.counted))}]"


def _rule_lines(options: RuleOptions) -> Iterator[str]:
    """Yield a YAML line for each rule option that is set, such as `rules: [harmony]`."""
    for key, names in ("rules", options.variants), ("quests", options.quests):
        if names:
            yield f"{key}: [{', '.join(names)}]"
    for key in "tiebreak", "misplays", "frame":
        if value := getattr(options, key):
            yield f"{key}: {value}"
    if options.legend:
        entries = (f"{_scalar(key)}: {_scalar(word)}" for key, word in options.legend.items())
        yield f"legend: {{{', '.join(entries)}}}"


def _player_lines(player: Player, notation: Notation) -> Iterator[str]:
    """Yield the YAML lines for one player: the name, the grid or score, and any other keys."""
    name = _scalar(player.name)
    rows = _grid_lines(player.kingdom, notation)
    keys = [f"  {line}" for line in _other_key_lines(player, notation)]
    points = player.sum_by_hand or player.points_by_hand
    if points is not None and keys:
        yield from [f"{name}:", f"  score: {points}", *keys]
    elif points is not None:
        yield f"{name}: {points}"
    elif keys:
        yield from [f"{name}:", "  kingdom: |", *(f"    {row}" for row in rows), *keys]
    else:
        yield from [f"{name}: |", *(f"  {row}" for row in rows)]


def _other_key_lines(player: Player, notation: Notation) -> Iterator[str]:
    """Yield the YAML lines for all that a player has besides a name and a grid or score.

    Those are counts, awards, squares taken off, head start, preferences and the kingdom's state.
    """
    yield from (f"{name}: {number}" for name, number in player.counts.items())
    held = [award for award in notation.rules.awards if award.name in player.claims]
    yield from (award.claim for award in held if not award.key)
    for key in dict.fromkeys(award.key for award in held if award.key):
        yield f"{key}: [{', '.join(award.name for award in held if award.key == key)}]"
    if player.taken_off:
        yield taken_off_line(player.taken_off)
    if player.head_start:
        yield f"head-start: {player.head_start}"
    if player.preferences.colour:
        yield f"colour: {player.preferences.colour}"
    if player.preferences.counting:
        yield f"counting: {player.preferences.counting}"
    yield from state_lines(player, notation)


def taken_off_line(cells: Sequence[Cell]) -> str:
    """Return the YAML line that lists a kingdom's misplaced squares: `taken-off: [[1, 2], ...]`."""
    return f"{TAKEN_OFF}: {json.dumps(cells)}"


def _grid_lines(kingdom: Kingdom, notation: Notation) -> list[str]:
    """Return each row of a kingdom as a line of text, padded so that the columns line up."""
    words = [[notation.spell(square) for square in row] for row in kingdom.rows]
    widths = [max(2, *map(len, column)) for column in zip(*words, strict=True)]
    return [" ".join(map(str.ljust, row, widths)).rstrip() for row in words]


def _scalar(text: str) -> str:
    """Return the text as a YAML value, in quotes unless every reader would take it as it is."""
    if re.fullmatch(r"[^\W\d_]\w*(?: \w+)*", text) and text.casefold() not in _NOT_TEXT_TO_YAML:
        return text
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    """Return a character as it is written inside YAML's double quotes, escaped if need be."""
    if character == '"':
        return '\\"'
    plain = character.isprintable() and character != "\\"
    return character if plain else character.encode("unicode_escape").decode()
