"""A game given move by move."""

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
    if names is None or len(names.items or []) < 2:
        message = "A draft needs two or more names and no grids. Write 'players: [Blue, Pink]'."
        raise InputError(message, (names or draft.key).place)
    players = check_players(map(_player, names.items or []))
    lines = _list(draft.value, "The draft is a list of lines. Start each with '- - '.")
    each_line = f"A line of the draft is a list of picks. Write '- - {_A_PICK}'."
    picks = sum(len(line.items or []) for line in lines)
    if max(len(lines), picks) > _MOST_PICKS:
        message = f"The draft is past the limit of {_MOST_PICKS} picks. Keep one game a file."
        raise InputError(message, draft.key.place)
    record = tuple(
        DraftLine(tuple(_pick(pick, players) for pick in _list(line, each_line)), line.place)
        for line in lines
    )
    _check_spread([pick for line in record for pick in line.picks])
    return players, record


def _player(node: Node) -> Player:
    if node.pairs:
        node = node.fields(["name"])["name"].value
    return Player(checked_name(node.text("A name"), node.place), Kingdom([(CASTLE,)]), node.place)


def _list(node: Node, otherwise: str) -> list[Node]:
    if node.items is None and not node.is_null:
        raise InputError(otherwise, node.place)
    return node.items or []


def _pick(node: Node, players: Sequence[Player]) -> Pick:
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
    name = _name(player, players)
    cells = None if _is_discard(at) else _cells(at)
    return Pick(domino, name, cells, node.place)


def _name(node: Node, players: Sequence[Player]) -> str:
    name = node.text("A name").strip()
    names = {player.key: player.name for player in players}
    if fold_case(name) not in names:
        raise unknown(name, names.values(), "player", node.place)
    return names[fold_case(name)]


def _is_discard(at: Node) -> bool:
    return normalise_key(at.value or "") in ("discard", "discarded")


def _cells(at: Node) -> tuple[Cell, Cell]:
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
    cells: dict[str | None, list[Cell]] = {}
    for pick in picks:
        cells.setdefault(pick.player, [(0, 0)]).extend(pick.at or ())
        if not Frame.around(cells[pick.player]).fits(limits.GRID_SIDE):
            raise InputError(limits.GRID_TOO_BIG, pick.place)
