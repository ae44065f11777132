"""What each tap does. Each is one call of the entry, made only if the screen was up to date."""

from collections.abc import Callable
from itertools import chain
from typing import TypeVar
from urllib.parse import urlencode

from flask import request, url_for

from kdscore.editions.rules import Rules
from kdscore.entry import earlier_games, questions, switches
from kdscore.entry.grid_edits import moves, next_cell
from kdscore.entry.switches import Switch
from kdscore.formats.grid.counts import whole_number
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.geometry import Cell
from kdscore.model.player import Player
from kdscore.model.problem import Fix
from kdscore.model.square import CASTLE, MAX_CROWNS, Square
from kdscore.phone.table import StaleError, Table, stamp, stamp_of
from kdscore.storage import games_folder, games_in

Action = Callable[[Table], str | None]
"""Returns the page to go to, unless the phone stays on its own."""

ACTIONS: dict[str, Action] = {}
_T = TypeVar("_T")


def _action(function: Action) -> Action:
    ACTIONS[function.__name__] = function
    return function


def answer_stamp(chosen: questions.Answer) -> str:
    """A guess stays the same when only its effect on the winner changes."""
    return stamp(chosen.player, chosen.changes) if isinstance(chosen, Fix) else stamp(chosen)


def switch_stamp(switch: Switch) -> str:
    return stamp(switch.name, switch.label, switch.is_on)


def palette(rules: Rules) -> dict[str, Square | None]:
    return {**{str(each): Square(each) for each in rules.terrains}, "castle": CASTLE, "hole": None}


def cell_named(name: str, table: Table, player: Player) -> Cell | None:
    """The cell of the board that a request names as `row,column`."""
    rows = table.entry.board(player.name)
    cells = ((r, c) for r in range(1, len(rows) + 1) for c in range(1, len(rows[0]) + 1))
    return next((c for c in cells if request.values.get(name) == f"{c[0]},{c[1]}"), None)


def _found(value: _T | None) -> _T:
    """What a screen showed must still be there."""
    if not value:
        raise StaleError
    return value


def _player(table: Table) -> Player:
    player = _found(table.find(request.form["player"]))
    _found(request.form["stamp"] == stamp_of(player))
    return player


def _board(player: Player, at: Cell, last: Cell | None = None) -> str:
    cells = {key: f"{c[0]},{c[1]}" for key, c in {"at": at, "last": last}.items() if c}
    return f"{url_for('player')}?{urlencode({'name': player.name, **cells})}"


@_action
def paint(table: Table) -> str:
    """Past the last square the cursor moves on, so that a kingdom takes one tap a square."""
    player, entry = _player(table), table.entry
    at, old = _found(cell_named("at", table, player)), player.kingdom.squares
    squares = palette(entry.rules)
    _found(request.form["square"] in squares)
    square = squares[request.form["square"]]
    if square and square.terrain and at in old:
        square = square.with_crowns(old[at].printed_crowns)
    entry.set_squares(player.name, {at: square})
    if not old:
        table.painting.add(player.name)
    following = next_cell(entry.board(player.name), at) if at > max(old, default=(0, 0)) else at
    return _board(player, following, at)


@_action
def mark(table: Table) -> None:
    """Crowns or a piece, on the square just painted or else the chosen one."""
    player, wanted = _player(table), request.form["mark"]
    cell = _found(cell_named("last", table, player) or cell_named("at", table, player))
    square = player.kingdom.squares.get(cell)
    if not square or not square.terrain:
        raise InputError(tr("That goes on a terrain. Choose one first."))
    marked: dict[str, Square | None] = {
        str(n): square.with_crowns(n) for n in range(MAX_CROWNS + 1)
    }
    marked |= {p.name: square.toggled(p) for p in table.entry.options.notation().pieces}
    table.entry.set_squares(player.name, {cell: _found(marked.get(wanted))})


@_action
def move(table: Table) -> str:
    player, entry = _player(table), table.entry
    at = _found(cell_named("at", table, player))
    possible = moves(
        entry.board(player.name), at, cell_named("last", table, player) or at, entry.size
    )
    chosen = _found(possible.get(request.form["move"]))
    entry.move_squares(player.name, chosen.rows)
    return _board(player, chosen.cursor)


@_action
def count(table: Table) -> None:
    player, names = _player(table), [each.name for each in table.entry.rules.counts]
    counts = {name: whole_number(request.form[name] or "0", NOWHERE) for name in names}
    if counts != player.counts:
        table.entry.set_counts(player.name, counts)


@_action
def done(table: Table) -> str:
    """Counts that have not been given are asked for, once."""
    player, entry = _found(table.find(request.form["player"])), table.entry
    if player.name in table.painting and entry.rules.counts and not player.counts:
        entry.set_counts(player.name, {each.name: 0 for each in entry.rules.counts})
        return url_for("counts", name=player.name)
    table.painting.discard(player.name)
    return url_for("game")


@_action
def score(table: Table) -> str:
    table.entry.set_score(_player(table).name, request.form["points"])
    return url_for("game")


@_action
def rename(table: Table) -> None:
    old = _found(table.find(request.form["player"])).name
    if (new := table.entry.free_name(request.form["name"], old)) != old:
        table.entry.rename(old, new)
        table.renamed = {k: new if v == old else v for k, v in table.renamed.items()} | {old: new}
        table.painting = {new if each == old else each for each in table.painting}


@_action
def add(table: Table) -> None:
    table.entry.add_player(request.form["name"])


@_action
def remove(table: Table) -> None:
    table.entry.remove(_player(table).name)


@_action
def swap(table: Table) -> str:
    table.entry.swap_kingdoms(_player(table).name, _found(table.find(request.form["other"])).name)
    return url_for("game")


@_action
def leave_out(table: Table) -> None:
    _nothing_has_changed(table)
    table.entry.remove(*(each.name for each in table.entry.players if each.is_waiting))


@_action
def claim(table: Table) -> None:
    """Give a photographed kingdom to a player, to a new name, or to nobody."""
    shot = request.form["shot"]
    kingdom = _found(next((each for each in table.unclaimed if each.place.file == shot), None))
    if "player" in request.form:
        table.seat(kingdom, _player(table).name)
    elif "name" in request.form:
        table.seat(kingdom, table.entry.free_name(request.form["name"]))
    table.unclaimed.remove(kingdom)
    table.claimed[shot] = kingdom


@_action
def answer(table: Table) -> None:
    if "player" in request.form:
        _player(table)
    offered = (each.answer for asked in questions.questions(table.entry) for each in asked.choices)
    chosen = next((each for each in offered if answer_stamp(each) == request.form["answer"]), None)
    questions.answer(table.entry, _found(chosen))


@_action
def switch(table: Table) -> None:
    entry = table.entry
    offered = chain(
        switches.plain_rules(entry), switches.quests(entry), switches.other_games(entry)
    )
    chosen = _found(next((s for s in offered if switch_stamp(s) == request.form["switch"]), None))
    entry.set_options(chosen.options, chosen.size)


@_action
def undo(table: Table) -> str | None:
    _nothing_has_changed(table)
    before = table.find(request.form.get("player", ""))
    table.travel(table.entry.undo)
    if before and (after := table.find(before.name)):  # the cursor goes back too
        changed = before.kingdom.squares.keys() - after.kingdom.squares.keys()
        return _board(after, min(changed)) if changed else None
    return None


@_action
def redo(table: Table) -> None:
    _nothing_has_changed(table)
    table.travel(table.entry.redo)


@_action
def next_game(table: Table) -> str:
    _found(table.entry.finished and not table.entry.save_error)
    table.next_game()
    return url_for("game")


@_action
def go_back(table: Table) -> str:
    table.entry.check_saved()
    table.go_back()
    return url_for("game")


@_action
def reopen(table: Table) -> str:
    _nothing_has_changed(table)
    table.open(_earlier_game())
    return url_for("game")


@_action
def redate(table: Table) -> None:
    earlier_games.change_date(_earlier_game(), request.form["date"], table.entry, table.saved)


@_action
def delete(table: Table) -> None:
    earlier_games.delete(file := _earlier_game())
    table.offers, table.previous = earlier_games.Offers(), None
    if earlier_games.is_open(file, table.saved) and table.aside:
        table.go_back()
    elif earlier_games.is_open(file, table.saved):
        table.open(None)
    elif table.aside and earlier_games.is_open(file, table.aside["saved"]):
        table.aside = None


def _earlier_game() -> str:
    """A phone names a game by its stamp, and never by a path."""
    files = games_in(games_folder())
    return _found(next((each for each in files if stamp(each) == request.form["file"]), None))


def _nothing_has_changed(table: Table) -> None:
    _found(request.form["changes"] == str(table.changes))
