"""Names with their grids at the top of a game file, told apart from misspelt keys."""

from collections.abc import Collection
from contextlib import suppress

from kdscore.formats.grid.notation import Notation
from kdscore.formats.yaml.grids import read_rows
from kdscore.formats.yaml.tree import KINGDOM_KEYS, Node, key_named, unknown_key
from kdscore.model.errors import InputError, nearest
from kdscore.model.square import CASTLE

_ALSO_NAMES = "game", "colour"  # keys whose own value is one name, and never a grid
_ADVICE = "If it is a player, indent it below 'players:'."


def split_off_names(root: Node, keys: Collection[str]) -> tuple[Node, Node]:
    """The known keys, and the others, each as a mapping."""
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
    """`has_players` says that a key such as `players` has given them already."""
    for key, value in names.entries():
        is_misspelt = _is_misspelt(key.text("A key"), keys)
        if has_players or is_misspelt or not _holds_a_grid(value, notation):
            raise unknown_key(key, keys, _ADVICE)


def _is_misspelt(word: str, keys: Collection[str]) -> bool:
    """Kate is one letter from `date`, so a capital makes a name."""
    if word.islower():
        return bool(nearest(word, [*keys, *KINGDOM_KEYS], cutoff=0.7))
    return bool(nearest(word, ["players", "kingdom"], cutoff=0.85))


def _holds_a_grid(value: Node, notation: Notation) -> bool:
    """A block may have a slip, which is then reported. `round: 3` must not become a score."""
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
