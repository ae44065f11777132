"""What each tap on a kingdom's page does."""

from typing import Any

from flask import request, url_for

from kdscore.editions.rules import Rules
from kdscore.entry import questions
from kdscore.entry.entry import Entry
from kdscore.entry.short_row import Reply, guesses, short_row
from kdscore.formats.grid.counts import whole_number
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.player import Player
from kdscore.model.square import CASTLE, MAX_CROWNS, Square
from kdscore.phone.cursor import Cursor, after_a_mark, after_a_move, after_a_square, read_cursor
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import named_player, player_as_shown
from kdscore.phone.stamps import (
    answer_stamp,
    check_is_offered,
    still_there,
)


def palette(rules: Rules) -> dict[str, Square | None]:
    return {**{str(each): Square(each) for each in rules.terrains}, "castle": CASTLE, "hole": None}


def _cursor(entry: Entry, player: Player) -> Cursor:
    return read_cursor(request.form, player, entry.board(player.name))


def board_link(player: Player, cursor: Cursor) -> str:
    values: dict[str, Any] = cursor.values
    return url_for("game.player", name=player.name, **values)


def _go_on(entry: Entry, player: Player, before: Cursor, after: Cursor) -> str:
    entry.note_the_cursor(str(before), str(after))
    return board_link(player, after)


def paint(game: OpenGame) -> str:
    entry = game.entry
    player = player_as_shown(entry)
    cursor = _cursor(entry, player)
    squares = palette(entry.rules)
    at = still_there(cursor.at)
    check_is_offered(request.form["square"], squares)
    square = squares[request.form["square"]]
    old = player.kingdom.squares.get(at)
    if square and square.terrain and old:
        square = square.with_crowns(old.printed_crowns)
    entry.set_squares(player.name, {at: square})
    after = after_a_square(cursor, entry.player(player.name), entry.board(player.name))
    return _go_on(entry, player, cursor, after)


def mark(game: OpenGame) -> str:
    """Crowns or a piece, on the square just painted or else the chosen one."""
    entry = game.entry
    player = player_as_shown(entry)
    cursor = _cursor(entry, player)
    cell = still_there(cursor.target)
    square = player.kingdom.squares.get(cell)
    if not square or not square.terrain:
        raise InputError(tr("That goes on a terrain. Choose one first."))
    choices: dict[str, Square | None] = {}
    for crowns in range(MAX_CROWNS + 1):
        choices[str(crowns)] = square.with_crowns(crowns)
    for piece in entry.options.notation().pieces:
        choices[piece.name] = square.toggled(piece)
    marked = still_there(choices.get(request.form["mark"]))
    entry.set_squares(player.name, {cell: marked})
    after = after_a_mark(cursor, entry.player(player.name), entry.board(player.name))
    return _go_on(entry, player, cursor, after)


def move(game: OpenGame) -> str:
    entry = game.entry
    player = player_as_shown(entry)
    cursor = _cursor(entry, player)
    name = request.form["move"]
    target = still_there(cursor.target)
    offered = entry.moves(player.name, cursor.at or target, target)
    chosen = still_there(offered.get(name))
    entry.move_squares(player.name, chosen)
    after = after_a_move(name, chosen, entry.player(player.name))
    return _go_on(entry, player, cursor, after)


def start_over(game: OpenGame) -> str:
    """Enter by hand a kingdom whose photo cannot be used."""
    player = player_as_shown(game.entry)
    game.entry.set_rows(player.name, [])
    return url_for("game.player", name=player.name)


def count(game: OpenGame) -> None:
    _take_the_counts(game.entry, named_player(game.entry))


def _take_the_counts(entry: Entry, player: Player) -> None:
    typed = {each.name: request.form.get(each.name, "").strip() for each in entry.rules.counts}
    counts = {name: whole_number(text or "0", NOWHERE) for name, text in typed.items()}
    is_given = any(typed.values()) or player.counts
    if is_given and counts != player.counts and request.form.keys() >= typed.keys():
        entry.set_counts(player.name, counts)


def done(game: OpenGame) -> str:
    """Whatever is typed on the page comes along."""
    entry = game.entry
    player = named_player(entry)
    points = request.form.get("points", "").strip()
    if points and points != str(player.points_by_hand):
        if player.kingdom.squares:
            raise InputError(tr("Tap Save to use this score instead of the kingdom, or clear it."))
        entry.set_score(player.name, points)
        return url_for("game.show")
    _take_the_counts(entry, player)
    return _end_the_kingdom(entry, player.name)


def _end_the_kingdom(entry: Entry, name: str) -> str:
    """A short row, and counts that nobody gave, are asked about first."""
    player = entry.player(name)
    if short_row(entry, name):
        return url_for("game.short", name=name)
    if player.is_in_progress and entry.rules.counts and not player.counts:
        entry.set_counts(name, {each.name: 0 for each in entry.rules.counts})
        return url_for("game.counts", name=name)
    entry.mark_done(name)
    return url_for("game.show")


def reply(game: OpenGame) -> str:
    """To the question about a short row."""
    entry = game.entry
    name = player_as_shown(entry).name
    still_there(short_row(entry, name))
    if request.form["reply"] == Reply.WIDER:
        entry.widen(name)
        return url_for("game.player", name=name)
    if request.form["reply"] == Reply.HOLES:
        entry.accept_the_rows(name)
    else:
        offered = {answer_stamp(each.answer): each.answer for each in guesses(entry, name)}
        questions.answer(entry, still_there(offered.get(request.form["reply"])))
    return _end_the_kingdom(entry, name)


def score(game: OpenGame) -> str:
    game.entry.set_score(player_as_shown(game.entry).name, request.form["points"])
    return url_for("game.show")
