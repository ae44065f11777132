"""Reading a record: a game that is given move by move."""

import re
from collections.abc import Sequence

from kdscore.editions.rules import STANDARD
from kdscore.formats import limits
from kdscore.formats.grid.dominoes import numbered
from kdscore.formats.grid.players import check_players, checked_name
from kdscore.formats.yaml.tree import Field, Node
from kdscore.model.contestant import DraftLine, Pick
from kdscore.model.errors import InputError, normalise_key, unknown
from kdscore.model.geometry import Cell, Frame, neighbours
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player
from kdscore.model.square import CASTLE
from kdscore.model.text import fold_case

_A_PICK = "{player: Blue, domino: 19, at: [[0, 1], [0, 2]]}"
_MOST_PICKS = 4 * len(STANDARD.box.dominoes)


def read_record(
    names: Node | None, draft: Field
) -> tuple[tuple[Player, ...], tuple[DraftLine, ...]]:
    """Read a move-by-move record, and return its players and the picks of each round.

    `names` is the value of `players`, or None if that key is missing, which is an error. Each
    player's kingdom is only a castle until the referee replays the moves.
    """
    if names is None or len(names.items or []) < 2:
        message = "A draft needs two or more names and no grids. Write 'players: [Blue, Pink]'."
        raise InputError(message, (names or draft.key).place)
    players = check_players(map(_read_player, names.items or []))
    lines = _items_or_empty(draft.value, "The draft is a list of lines. Start each with '- - '.")
    each_line = f"A line of the draft is a list of picks. Write '- - {_A_PICK}'."
    picks = sum(len(line.items or []) for line in lines)
    if max(len(lines), picks) > _MOST_PICKS:
        message = f"The draft is past the limit of {_MOST_PICKS} picks. Keep one game a file."
        raise InputError(message, draft.key.place)
    record = tuple(
        DraftLine(
            tuple(_read_pick(pick, players) for pick in _items_or_empty(line, each_line)),
            line.place,
        )
        for line in lines
    )
    _check_spread([pick for line in record for pick in line.picks])
    return players, record


def _read_player(node: Node) -> Player:
    """Read a name, or `{name: Blue}`, and return a player whose kingdom is only a castle."""
    if node.pairs:
        node = node.fields(["name"])["name"].value
    return Player(checked_name(node.text("A name"), node.place), Kingdom([(CASTLE,)]), node.place)


def _items_or_empty(node: Node, message: str) -> list[Node]:
    """Return the items of a YAML list, or none for a null value.

    For any other value, raise `InputError` with `message`.
    """
    if node.items is None and not node.is_null:
        raise InputError(message, node.place)
    return node.items or []


def _read_pick(node: Node, players: Sequence[Player]) -> Pick:
    """Read one pick of a record, such as `{player: Blue, domino: 19, at: [[0, 1], [0, 2]]}`.

    A domino that nobody picked has no player, and one that was not laid has no cells.
    """
    fields = {name: value for name, (_, value) in node.fields(["player", "domino", "at"]).items()}
    if "domino" not in fields:
        raise InputError(f"This pick has no domino. Write it like {_A_PICK}.", node.place)
    number = fields["domino"]
    player = fields.get("player")
    at = fields.get("at")
    domino = numbered(number.text("A domino's number"), STANDARD, number.place, in_record=True)
    if player is None or (player.is_null and (at is None or at.is_null)):
        if at and not at.is_null and not _is_discard(at):
            raise InputError("This domino is laid, but by nobody. Add 'player'.", node.place)
        return Pick(domino, None, None, node.place)
    if at is None:
        message = "This pick has no 'at'. Write 'at: [[0, 1], [0, 2]]' or 'at: discard'."
        raise InputError(message, node.place)
    name = _read_player_name(player, players)
    cells = None if _is_discard(at) else _read_cells(at)
    return Pick(domino, name, cells, node.place)


def _read_player_name(node: Node, players: Sequence[Player]) -> str:
    """Return the name of the player whom a YAML value names, spelt as in the list of players.

    Case is ignored. Raise `InputError` if there is no such player.
    """
    name = node.text("A name").strip()
    names = {player.key: player.name for player in players}
    if fold_case(name) not in names:
        raise unknown(name, names.values(), "player", node.place)
    return names[fold_case(name)]


def _is_discard(at: Node) -> bool:
    """Return whether the value of a pick's `at` says that the domino was discarded."""
    return normalise_key(at.value or "") in ("discard", "discarded")


def _read_cells(at: Node) -> tuple[Cell, Cell]:
    """Read the value of a pick's `at`, and return the cells of the domino's two halves.

    Raise `InputError` unless it is two pairs of whole numbers, for cells that share an edge.
    """
    numbers = [[number.value or "" for number in cell.items or []] for cell in at.items or []]
    whole = all(re.fullmatch("[-+]?[0-9]{1,9}", number) for cell in numbers for number in cell)
    if [len(cell) for cell in numbers] != [2, 2] or not whole:
        message = "'at' is the row and column of each half. Write [[0, 1], [0, 2]] or discard."
        raise InputError(message, at.place)
    first, second = ((int(row), int(column)) for row, column in numbers)
    if second not in neighbours(first):
        raise InputError("These two halves do not share an edge. Check the numbers.", at.place)
    return first, second


def _check_spread(picks: list[Pick]) -> None:
    """Raise `InputError` if a player's castle and laid dominoes span more than the largest grid."""
    cells: dict[str | None, list[Cell]] = {}
    for pick in picks:
        cells.setdefault(pick.player, [(0, 0)]).extend(pick.at or ())
        if not Frame.around(cells[pick.player]).fits(limits.GRID_SIDE):
            raise InputError(limits.GRID_TOO_BIG, pick.place)
