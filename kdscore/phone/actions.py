"""What each tap does. Each is one call of the entry, made only if the screen was up to date."""

import time
from itertools import chain

from flask import g, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.editions.rules import Rules
from kdscore.entry import questions, switches
from kdscore.entry.entry import Entry
from kdscore.entry.grid_edits import moves, next_cell
from kdscore.formats.grid.counts import whole_number
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.geometry import Cell
from kdscore.model.player import Player
from kdscore.model.square import CASTLE, MAX_CROWNS, Square
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import action, check_nothing_has_changed, game_routes, link_to, table
from kdscore.phone.stamps import answer_stamp, player_stamp, still_there, switch_stamp
from kdscore.phone.table import Upload


def palette(rules: Rules) -> dict[str, Square | None]:
    return {**{str(each): Square(each) for each in rules.terrains}, "castle": CASTLE, "hole": None}


def cell_named(name: str, entry: Entry, player: Player) -> Cell | None:
    """The cell of the board that a request names as `row,column`."""
    rows = entry.board(player.name)
    cells = ((r, c) for r in range(1, len(rows) + 1) for c in range(1, len(rows[0]) + 1))
    return next((c for c in cells if request.values.get(name) == f"{c[0]},{c[1]}"), None)


def _named(entry: Entry, field: str = "player") -> Player:
    return still_there(entry.find_even_if_renamed(request.form[field]))


def _as_shown(entry: Entry) -> Player:
    """The form's player, whose kingdom must be the one that its screen showed."""
    player = _named(entry)
    still_there(request.form["stamp"] == player_stamp(player))
    return player


def _board(player: Player, at: Cell, last: Cell | None = None) -> str:
    painted = last and f"{last[0]},{last[1]}"
    return url_for("game.player", name=player.name, at=f"{at[0]},{at[1]}", last=painted)


@game_routes.post("/photo")
def photo() -> ResponseReturnValue:
    table().last_used = time.monotonic()
    player, stamp = request.args.get("player", ""), request.args.get("stamp", "")
    was_new = "new" in request.args
    table().add_photo(Upload(request.stream.read, g.address, player, stamp, g.phone, was_new))
    return "", 204


@action
def paint(game: OpenGame) -> str:
    """Past the last square the cursor moves on, so that a kingdom takes one tap a square."""
    entry, player = game.entry, _as_shown(game.entry)
    at, old = still_there(cell_named("at", entry, player)), player.kingdom.squares
    squares = palette(entry.rules)
    still_there(request.form["square"] in squares)
    square = squares[request.form["square"]]
    if square and square.terrain and at in old:
        square = square.with_crowns(old[at].printed_crowns)
    entry.set_squares(player.name, {at: square})
    following = next_cell(entry.board(player.name), at) if at > max(old, default=(0, 0)) else at
    return _board(player, following, at)


@action
def mark(game: OpenGame) -> None:
    """Crowns or a piece, on the square just painted or else the chosen one."""
    entry, player = game.entry, _as_shown(game.entry)
    cell = still_there(cell_named("last", entry, player) or cell_named("at", entry, player))
    square = player.kingdom.squares.get(cell)
    if not square or not square.terrain:
        raise InputError(tr("That goes on a terrain. Choose one first."))
    marked: dict[str, Square | None] = {
        str(n): square.with_crowns(n) for n in range(MAX_CROWNS + 1)
    }
    marked |= {p.name: square.toggled(p) for p in entry.options.notation().pieces}
    entry.set_squares(player.name, {cell: still_there(marked.get(request.form["mark"]))})


@action
def move(game: OpenGame) -> str:
    entry, player = game.entry, _as_shown(game.entry)
    at = still_there(cell_named("at", entry, player))
    last = cell_named("last", entry, player) or at
    possible = moves(entry.board(player.name), at, last, entry.size)
    chosen = still_there(possible.get(request.form["move"]))
    entry.move_squares(player.name, chosen.rows)
    return _board(player, chosen.cursor)


@action
def count(game: OpenGame) -> None:
    entry, player = game.entry, _as_shown(game.entry)
    names = [each.name for each in entry.rules.counts]
    counts = {name: whole_number(request.form[name] or "0", NOWHERE) for name in names}
    if counts != player.counts:
        entry.set_counts(player.name, counts)


@action
def done(game: OpenGame) -> str:
    """Counts that have not been given are asked for, once."""
    entry, player = game.entry, _named(game.entry)
    if player.is_half_entered and entry.rules.counts and not player.counts:
        entry.set_counts(player.name, {each.name: 0 for each in entry.rules.counts})
        return url_for("game.counts", name=player.name)
    entry.mark_done(player.name)
    return url_for("game.show")


@action
def score(game: OpenGame) -> str:
    game.entry.set_score(_as_shown(game.entry).name, request.form["points"])
    return url_for("game.show")


@action
def rename(game: OpenGame) -> None:
    old = _named(game.entry).name
    new = game.entry.free_name(request.form["name"], old)
    if new != old:
        game.entry.rename(old, new)


@action
def add(game: OpenGame) -> None:
    """A finished game takes a name only from a screen that has asked which game it is for."""
    still_there(not game.entry.finished or "to_this_game" in request.form)
    game.entry.add_player(request.form["name"])


@action
def add_to_the_next(game: OpenGame) -> str:
    name = game.entry.free_name(request.form["name"])
    following = _next_game(game)
    still_there(not following.entry.finished)
    following.entry.add_player(name)
    return link_to(following)


@action
def remove(game: OpenGame) -> None:
    game.entry.remove(_as_shown(game.entry).name)


@action
def swap(game: OpenGame) -> str:
    entry = game.entry
    entry.swap_kingdoms(_as_shown(entry).name, _named(entry, "other").name)
    return url_for("game.show")


@action
def leave_out(game: OpenGame) -> None:
    check_nothing_has_changed(game.entry)
    game.entry.remove(*(each.name for each in game.entry.players if each.is_waiting))


@action
def finish(game: OpenGame) -> None:
    """For a game in which the editor left room for more players."""
    check_nothing_has_changed(game.entry)
    still_there(not game.entry.contents.lacks_a_kingdom)
    game.entry.finish()


@action
def claim(game: OpenGame) -> None:
    """Give the first waiting kingdom to a player, to a new name, or to nobody."""
    entry = game.entry
    unclaimed = still_there(entry.contents.unclaimed)
    still_there(request.form["kingdom"] == player_stamp(unclaimed[0]))
    if "player" in request.form:
        entry.claim(_as_shown(entry).name)
    elif "name" in request.form:
        seated = entry.find(request.form["name"].strip())
        own = seated.name if seated and seated.is_waiting else ""
        entry.claim(entry.free_name(request.form["name"], own))
    else:
        entry.claim(None)


@action
def answer(game: OpenGame) -> None:
    entry = game.entry
    if "player" in request.form:
        _as_shown(entry)
    offered = (each.answer for asked in questions.questions(entry) for each in asked.choices)
    chosen = next((each for each in offered if answer_stamp(each) == request.form["answer"]), None)
    questions.answer(entry, still_there(chosen))


@action
def switch(game: OpenGame) -> None:
    entry = game.entry
    offered = chain(
        switches.plain_rules(entry), switches.quests(entry), switches.other_games(entry)
    )
    chosen = next((each for each in offered if switch_stamp(each) == request.form["switch"]), None)
    entry.set_options(still_there(chosen).options)


@action
def undo(game: OpenGame) -> str | None:
    entry = game.entry
    check_nothing_has_changed(entry)
    before = entry.find_even_if_renamed(request.form.get("player", ""))
    entry.undo()
    if before and (after := entry.find(before.name)):  # the cursor goes back too
        changed = before.kingdom.squares.keys() - after.kingdom.squares.keys()
        return _board(after, min(changed)) if changed else None
    return None


@action
def redo(game: OpenGame) -> None:
    check_nothing_has_changed(game.entry)
    game.entry.redo()


@action
def save(game: OpenGame) -> None:
    game.entry.check_saved()  # opening the game has tried again


@action
def next_game(game: OpenGame) -> str:
    return link_to(_next_game(game))


def _next_game(game: OpenGame) -> OpenGame:
    still_there(game.entry.finished)
    return table().games.start_the_next(game)
