"""Reading and writing the keys for a kingdom's state: its photo, doubts, guesses and progress."""

import json
from collections.abc import Iterator
from dataclasses import replace

from kdscore.formats.grid.counts import whole_number
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.tokens import read_square
from kdscore.formats.yaml.tree import Node
from kdscore.model.errors import InputError
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Changes, Kingdom
from kdscore.model.player import PhotoIds, Player, Progress
from kdscore.model.reading import Doubt, KingdomReading, Overruled
from kdscore.model.square import Square

STATE_KEYS = (
    *("photo", "fingerprint", "unsure", "guessed", "was-unsure", "looked-like"),
    *("unfinished", "entered"),
)


def state_lines(player: Player, notation: Notation) -> Iterator[str]:
    """Yield the YAML lines that save a kingdom's photo, doubts, guesses and progress of entry.

    A key that has nothing to say is left out.
    """

    def changes_as_json(lists: tuple[Changes, ...]) -> str:
        """Return sets of changed squares as JSON, each a list of `[row, column, square]`."""
        spelt = [[[*cell, notation.spell(s)] for cell, s in each.items()] for each in lists]
        return json.dumps(spelt, ensure_ascii=False)

    def doubt_lines(key: str, doubts: tuple[Doubt, ...]) -> Iterator[str]:
        """Yield the YAML lines that list the doubts under `key`, or nothing if there are none."""
        if doubts:
            yield f"{key}:"
        for doubt in doubts:
            yield f"  - reason: {json.dumps(doubt.reason)}"
            yield f"    cells: {json.dumps(doubt.cells)}"
            if doubt.alternatives:
                yield f"    readings: {changes_as_json(doubt.alternatives)}"

    if player.reading.is_of_a_photo:
        yield "photo: true"
    if player.photo.fingerprint:
        yield f"fingerprint: {json.dumps(player.photo.fingerprint)}"
    yield from doubt_lines("unsure", player.reading.doubts)
    if player.reading.guessed:
        yield f"guessed: {changes_as_json(player.reading.guessed)}"
    yield from doubt_lines("was-unsure", player.reading.guessed_doubts)
    if player.reading.overruled:
        seen = tuple({each.cell: each.seen} for each in player.reading.overruled)
        yield f"looked-like: {changes_as_json(seen)}"
    if player.unfinished:
        yield "unfinished: true"
    if progress := player.progress:
        holes = json.dumps(sorted(progress.holes))
        yield f"entered: {{holes: {holes}, ended-rows: {progress.ended_rows}}}"


def with_state(player: Player, values: dict[str, Node], notation: Notation) -> Player:
    """Return the player with the photo, doubts, guesses and progress of entry that a file saved.

    `values` holds the YAML values beside the player's kingdom, by key.
    """
    kingdom = player.kingdom
    doubts = tuple(_read_doubts(values["unsure"], kingdom, notation)) if "unsure" in values else ()
    photographed = values["photo"].is_yes() if "photo" in values else bool(doubts)
    guessed = _read_changes(values.get("guessed"), kingdom, notation)
    guessed_doubts = (
        _read_doubts(values["was-unsure"], kingdom, notation) if "was-unsure" in values else ()
    )
    fingerprint = values["fingerprint"].text("A fingerprint") if "fingerprint" in values else ""
    overruled = tuple(
        Overruled(cell, seen, kingdom.squares.get(cell))
        for changes in _read_changes(values.get("looked-like"), kingdom, notation)
        for cell, seen in changes.items()
    )
    unfinished = "unfinished" in values and values["unfinished"].is_yes()
    progress = None
    if unfinished and "entered" in values:
        progress = _read_progress(values["entered"], kingdom)
    return replace(
        player,
        reading=KingdomReading(photographed, doubts, overruled, guessed, tuple(guessed_doubts)),
        photo=PhotoIds(fingerprint=fingerprint),
        unfinished=unfinished,
        progress=progress,
    )


def _read_progress(node: Node, kingdom: Kingdom) -> Progress:
    """Read the key `entered`: which empty cells were typed as holes, and how many rows are over.

    A hole where the kingdom has a square is ignored. The number of rows is capped at the kingdom's.
    """
    fields = node.fields(["holes", "ended-rows"])
    holes = set()
    ended_rows = 0
    if "holes" in fields:
        listed = _items(fields["holes"].value, "'holes' lists squares, as in [[1, 2], [3, 4]].")
        holes = {read_cell(each, kingdom) for each in listed}
    if "ended-rows" in fields:
        number = fields["ended-rows"].value
        ended_rows = whole_number(number.text("A count"), number.place)
    return Progress(frozenset(holes - kingdom.squares.keys()), min(ended_rows, len(kingdom.rows)))


def _read_doubts(node: Node, kingdom: Kingdom, notation: Notation) -> Iterator[Doubt]:
    """Yield the doubts about a photo's squares that the value of `unsure` or `was-unsure` lists.

    Items that are only a row and a column together make one doubt, with the reason "unconfirmed".
    """
    items = _items(node, "'unsure' lists the row and column of squares, as in [[1, 2], [3, 4]].")
    if bare := sorted({read_cell(item, kingdom) for item in items if item.pairs is None}):
        yield Doubt("unconfirmed", tuple(bare))  # a file of format 2 lists only cells
    for item in items:
        if item.pairs is None:
            continue
        fields = item.fields(["reason", "cells", "readings"])
        keys = {key: field.value for key, field in fields.items()}
        if "cells" not in keys or not keys["cells"].items:
            raise InputError("This doubt has no squares. Write 'cells: [[1, 2]]'.", item.place)
        cells = tuple(sorted({read_cell(cell, kingdom) for cell in keys["cells"].items or []}))
        reason = keys["reason"].text("A reason") if "reason" in keys else "unconfirmed"
        yield Doubt(reason, cells, _read_changes(keys.get("readings"), kingdom, notation))


def _read_changes(node: Node | None, kingdom: Kingdom, notation: Notation) -> tuple[Changes, ...]:
    """Read lists of `[row, column, square]`, and return each as a mapping from cell to square.

    Empty lists are skipped. A `node` of None gives an empty tuple.
    """
    advice = "Write lists of a row, a column and a square, as in [[[1, 2, W1]]]."

    def change(item: Node) -> tuple[Cell, Square | None]:
        """Read one `[row, column, square]` as a cell and its square, which is None for a hole."""
        parts = _items(item, advice)
        token = read_square(parts[2].snippet(), notation) if len(parts) == 3 else None
        if not token or token.fault:
            raise InputError(advice, item.place)
        return read_cell(item._replace(items=parts[:2]), kingdom), token.square

    if not node:
        return ()
    lists = (_items(each, advice) for each in _items(node, advice))
    return tuple(dict(map(change, each)) for each in lists if each)


def _items(node: Node, message: str) -> list[Node]:
    """Return the items of a YAML list. For any other value, raise `InputError` with `message`."""
    if node.items is None:
        raise InputError(message, node.place)
    return node.items


def read_cell(node: Node, kingdom: Kingdom) -> Cell:
    """Read `[row, column]`, counted from 1. Raise `InputError` unless it lies in the grid."""
    written = [number.value for number in node.items or []]
    for row in range(1, len(kingdom.rows) + 1):
        for column in range(1, len(kingdom.rows[0]) + 1):
            if written == [str(row), str(column)]:
                return row, column
    raise InputError("Give the row and column of a square in the grid, as in [1, 2].", node.place)
