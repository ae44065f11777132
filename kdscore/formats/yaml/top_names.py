"""Telling players' names at the top level of a game file from misspelt keys."""

from collections.abc import Collection
from contextlib import suppress

from kdscore.formats.grid.notation import Notation
from kdscore.formats.yaml.grids import read_rows
from kdscore.formats.yaml.tree import KINGDOM_KEYS, Node, key_named, unknown_key
from kdscore.model.errors import InputError, nearest
from kdscore.model.square import CASTLE

# The value of these keys is never a grid, so with a grid they are players' names.
_ALSO_NAMES = "game", "colour"
_ADVICE = "If it is a player, indent it below 'players:'."


def split_off_names(root: Node, keys: Collection[str]) -> tuple[Node, Node]:
    """Split a file's top-level mapping in two: the known `keys`, and the rest, in that order.

    The rest may be players' names. `game` or `colour` with a grid counts among them.
    """
    known = []
    others = []
    for key, value in root.entries():
        name = key_named(key.text("A key"), keys)
        is_a_player = name in _ALSO_NAMES and _holds_a_grid(value, Notation())
        if name and not is_a_player:
            known.append((key, value))
        else:
            others.append((key, value))
    return root._replace(pairs=known), root._replace(pairs=others)


def check_they_are_players(
    names: Node, keys: Collection[str], notation: Notation, *, has_players: bool
) -> None:
    """Raise `InputError` for an unknown key unless each entry of `names` is a player with a grid.

    `names` holds the top-level entries that are not among the known `keys`. None may be a player if
    `has_players` is true, which says that a key such as `players` has given them already.
    """
    for key, value in names.entries():
        is_misspelt = _is_misspelt(key.text("A key"), keys)
        if has_players or is_misspelt or not _holds_a_grid(value, notation):
            raise unknown_key(key, keys, _ADVICE)


def _is_misspelt(word: str, keys: Collection[str]) -> bool:
    """Return whether a word is probably a misspelt key, and not a player's name.

    A word with a capital counts only if it is very close to `players` or `kingdom`, because a name
    such as Kate is one letter from `date`.
    """
    if word.islower():
        return bool(nearest(word, [*keys, *KINGDOM_KEYS], cutoff=0.7))
    return bool(nearest(word, ["players", "kingdom"], cutoff=0.85))


def _holds_a_grid(value: Node, notation: Notation) -> bool:
    """Return whether a YAML value looks like a grid, or is a mapping with `kingdom` or `score`.

    A block always counts, so that a typing slip in it is reported as one. A bare number does not,
    or `round: 3` would become a score.
    """
    if value.pairs is not None:
        return any(key_named(key.value or "", ["kingdom", "score"]) for key, _ in value.entries())
    if value.style in ("|", ">"):
        return True
    with suppress(InputError):
        rows = read_rows(value, notation)
        has_a_castle = any(CASTLE in row.squares for row in rows)
        has_a_slip = any(row.faults for row in rows)
        return has_a_castle and (len(rows) > 1 or not has_a_slip)
    return value.items is not None or "\n" in value.source.text[value.start : value.end]
