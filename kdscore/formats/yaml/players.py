"""Reading a game file's players, each with a grid and counts, or a score counted by hand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdscore.formats import limits
from kdscore.formats.grid.counts import head_start_of, keys_of, whole_number
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.players import checked_name, hand_scored, read_player
from kdscore.formats.yaml.grids import misplaced_key_error, read_rows
from kdscore.formats.yaml.kingdom_state import STATE_KEYS, read_cell, with_state
from kdscore.formats.yaml.plain_grids import player_with_grid
from kdscore.formats.yaml.tree import KINGDOM_KEYS, Field, Node
from kdscore.model.edition import Award
from kdscore.model.errors import InputError, SourceLocation, match_name
from kdscore.model.geometry import Cell
from kdscore.model.player import COLOURS, COUNTING_LEVELS, Player
from kdscore.model.problem import TAKEN_OFF
from kdscore.model.square import CASTLE

PERSONAL_KEYS = "head-start", "colour", "counting"


def player_keys(notation: Notation) -> list[str]:
    """Return the YAML keys that a player's mapping may have under these rules, besides `name`."""
    return [
        "kingdom",
        "score",
        TAKEN_OFF,
        *PERSONAL_KEYS,
        *keys_of(notation.rules.counts, notation.rules.awards),
        *STATE_KEYS,
    ]


def read_players(players: Node, notation: Notation, earlier_players: int) -> Iterator[Player]:
    """Yield the players in the value of `players`, which is a mapping by name or a list.

    A player without a name is called "Player 3" or the like, counting on from `earlier_players`.
    """
    if players.value is not None:
        message = "'players' needs names. Below it, write 'Name: |' and a grid for each."
        raise InputError(message, players.place)
    for name, grid in players.entries():
        yield _read_named_player(name, grid, notation)
    for number, item in enumerate(players.items or [], earlier_players + 1):
        pairs = item.entries()
        if len(pairs) == 1 and _is_a_name(str(pairs[0][0].value)):
            yield _read_named_player(*pairs[0], notation)
        elif pairs:
            fields = item.fields(["name", *player_keys(notation)])
            player = player_from(fields, f"Player {number}", item.place, notation)
            yield replace(player, named="name" in fields)
        else:
            rows = read_rows(item, notation)
            if len(rows) == 1 and rows[0].faults:
                message = "This player has no grid. Write 'Name: |' and a grid, or add a 'draft'."
                raise InputError(message, item.place)
            yield replace(read_player(f"Player {number}", item.place, rows, notation), named=False)


def _is_a_name(key: str) -> bool:
    """Return whether the only key of an item in the list of players is a player's name.

    The keys `name`, `kingdom`, `grid` and `board` are not. The last two are keys only in lower
    case, because a player may be called Board.
    """
    return key.casefold() not in ("name", "kingdom") and key not in KINGDOM_KEYS


def read_unclaimed(kingdoms: Node, notation: Notation) -> tuple[list[Player], list[str]]:
    """Read the value of `unclaimed`, which lists photographed kingdoms that have no player yet.

    Return the kingdoms as unnamed players, and a comment line for each photo's time that an older
    file gives.
    """
    if kingdoms.items is None or len(kingdoms.items) > limits.UNCLAIMED:
        message = f"'unclaimed' lists up to {limits.UNCLAIMED} grids, each under 'kingdom'."
        raise InputError(message, kingdoms.place)
    players = []
    comments = []
    for number, item in enumerate(kingdoms.items, 1):
        fields = item.fields(["kingdom", "taken", "undated", *STATE_KEYS])
        players.append(replace(player_from(fields, "Photo", item.place, notation), named=False))
        if "taken" in fields:
            time = " ".join(fields["taken"].value.text("A time").split())
            happened = "came without a date" if "undated" in fields else "was taken"
            comments.append(f"# Photo {number} {happened} at {time}")
    return players, comments


def _read_named_player(key: Node, value: Node, notation: Notation) -> Player:
    """Read a player from a YAML key, which is the name, and its value.

    The value may be a grid, a score counted by hand, or a mapping with keys such as `kingdom`.
    """
    name = checked_name(key.text("A name"), key.place)
    if name == TAKEN_OFF and value.items is not None:
        raise misplaced_key_error(name, key.place)
    if value.pairs is not None:
        return player_from(value.fields(player_keys(notation)), name, key.place, notation)
    if re.fullmatch(r"[-+]?[0-9][0-9.,+=xX×* ]*", value.value or ""):
        return replace(hand_scored(name, value.text("A score"), value.place), place=key.place)
    return player_with_grid(name, key.place, value, notation)


def player_from(
    fields: dict[str, Field], name: str, place: SourceLocation, notation: Notation
) -> Player:
    """Read a player from the keys of a mapping: `kingdom` or `score`, and all those beside it.

    `name` and `place` are used unless the mapping has a `name` key of its own.
    """
    if "name" in fields:
        place = fields["name"].value.place
        name = checked_name(fields["name"].value.text("A name"), place)
    if "score" in fields and "kingdom" in fields:
        raise InputError("Give either a kingdom or a score. Remove one.", fields["score"].key.place)
    if "score" in fields:
        player = hand_scored(name, fields["score"].value.text("A score"), place)
    elif "kingdom" in fields:
        player = player_with_grid(name, place, fields["kingdom"].value, notation)
    else:
        player = read_player(name, place, [], notation)
    rules = notation.rules
    values = {key: value for key, (_, value) in fields.items() if not value.is_null}
    counts = {}
    for count in rules.counts:
        if node := values.get(count.name):
            counts[count.name] = whole_number(node.text("A count"), node.place)
    player = replace(player, counts=counts, claims=frozenset(_claimed_awards(values, rules.awards)))
    if node := values.get("head-start"):
        player = replace(player, head_start=head_start_of(node.text("A head start"), node.place))
    if node := values.get("colour"):
        colour = match_name(node.text("A colour"), COLOURS, "colour", node.place)
        player = player.with_colour(colour)
    if node := values.get("counting"):
        level = match_name(node.text("A level"), COUNTING_LEVELS, "level", node.place)
        player = player.with_counting_level(level)
    if node := values.get(TAKEN_OFF):
        player = replace(player, taken_off=_read_taken_off(node, player))
    return with_state(player, values, notation)


def _read_taken_off(node: Node, player: Player) -> tuple[Cell, ...]:
    """Read the value of `taken-off`, and return the cells of the misplaced squares, sorted.

    Raise `InputError` if a cell is not half of a domino in the player's kingdom, or if the player
    has only a score.
    """
    if player.points_by_hand is not None:
        message = f"A score by hand has no squares to take off. Remove '{TAKEN_OFF}'."
        raise InputError(message, node.place)
    if node.items is None or any(item.items is None for item in node.items):
        message = f"'{TAKEN_OFF}' lists the row and column of each square, as in [[1, 2], [1, 3]]."
        raise InputError(message, node.place)
    cells = set()
    for item in node.items:
        row, column = cell = read_cell(item, player.kingdom)
        if player.kingdom.squares.get(cell) in (None, CASTLE):
            message = (
                f"No domino lies at row {row}, column {column}. Count the rows and columns of "
                "the grid as it is written, from 1."
            )
            raise InputError(message, item.place)
        cells.add(cell)
    return tuple(sorted(cells))


def _claimed_awards(values: dict[str, Node], awards: Sequence[Award]) -> Iterator[str]:
    """Yield the names of the awards that a player's keys say the player holds.

    An award is claimed under its own name, as in `queen: true`, or in a list of its kind, as in
    `totems: [fish]`.
    """
    lists: dict[str, list[str]] = {}
    for award in awards:
        if award.key:
            lists.setdefault(award.key, []).append(award.name)
        elif award.name in values and values[award.name].is_yes():
            yield award.name
    for key, names in lists.items():
        if key in values:
            what = key.removesuffix("s")
            for word, place in values[key].words(what):
                yield match_name(word, names, what, place)
