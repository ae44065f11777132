"""What each tap does. Each is one call of the entry, made only if the screen was up to date."""

import time
from typing import Any

from flask import g, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.editions.rules import Rules
from kdscore.entry import questions, switches
from kdscore.entry.answers_given import answers_given
from kdscore.entry.entry import Entry
from kdscore.entry.short_row import Reply, guesses, short_row
from kdscore.formats.grid.counts import head_start_of, whole_number
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.player import COLOURS, Player
from kdscore.model.square import CASTLE, MAX_CROWNS, Square
from kdscore.phone.cursor import Cursor, after_a_mark, after_a_move, after_a_square, read_cursor
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import action, check_nothing_has_changed, game_routes, link_to, table
from kdscore.phone.stamps import answer_stamp, player_stamp, stamp, still_there, switch_stamp
from kdscore.phone.table import Upload


def palette(rules: Rules) -> dict[str, Square | None]:
    return {**{str(each): Square(each) for each in rules.terrains}, "castle": CASTLE, "hole": None}


def _named(entry: Entry, field: str = "player") -> Player:
    return still_there(entry.find_even_if_renamed(request.form[field]))


def _as_shown(entry: Entry) -> Player:
    """The form's player, whose kingdom must be the one that its screen showed."""
    player = _named(entry)
    still_there(request.form["stamp"] == player_stamp(player))
    return player


def _cursor(entry: Entry, player: Player) -> Cursor:
    return read_cursor(request.form, player, entry.board(player.name))


def board_link(player: Player, cursor: Cursor) -> str:
    values: dict[str, Any] = cursor.values
    return url_for("game.player", name=player.name, **values)


def _go_on(entry: Entry, player: Player, before: Cursor, after: Cursor) -> str:
    entry.note_the_cursor(str(before), str(after))
    return board_link(player, after)


@game_routes.post("/photo")
def photo() -> ResponseReturnValue:
    table().last_used = time.monotonic()
    upload = Upload(
        read=request.stream.read,
        address=g.address,
        player=request.args.get("player", ""),
        stamp=request.args.get("stamp", ""),
        phone=g.phone,
        game_was_new="new" in request.args,
        tap=request.args.get("tap", ""),
    )
    table().add_photo(upload)
    return "", 204


@action
def paint(game: OpenGame) -> str:
    entry = game.entry
    player = _as_shown(entry)
    cursor = _cursor(entry, player)
    squares = palette(entry.rules)
    at = still_there(cursor.at)
    still_there(request.form["square"] in squares)
    square = squares[request.form["square"]]
    old = player.kingdom.squares.get(at)
    if square and square.terrain and old:
        square = square.with_crowns(old.printed_crowns)
    entry.set_squares(player.name, {at: square})
    after = after_a_square(cursor, entry.player(player.name), entry.board(player.name))
    return _go_on(entry, player, cursor, after)


@action
def mark(game: OpenGame) -> str:
    """Crowns or a piece, on the square just painted or else the chosen one."""
    entry = game.entry
    player = _as_shown(entry)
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


@action
def move(game: OpenGame) -> str:
    entry = game.entry
    player = _as_shown(entry)
    cursor = _cursor(entry, player)
    name = request.form["move"]
    target = still_there(cursor.target)
    offered = entry.moves(player.name, cursor.at or target, target)
    chosen = still_there(offered.get(name))
    entry.move_squares(player.name, chosen)
    after = after_a_move(name, chosen, entry.player(player.name))
    return _go_on(entry, player, cursor, after)


@action
def start_over(game: OpenGame) -> str:
    """Enter by hand a kingdom whose photo cannot be used."""
    player = _as_shown(game.entry)
    game.entry.set_rows(player.name, [])
    return url_for("game.player", name=player.name)


@action
def count(game: OpenGame) -> None:
    _take_the_counts(game.entry, _named(game.entry))


def _take_the_counts(entry: Entry, player: Player) -> None:
    typed = {each.name: request.form.get(each.name, "").strip() for each in entry.rules.counts}
    counts = {name: whole_number(text or "0", NOWHERE) for name, text in typed.items()}
    is_given = any(typed.values()) or player.counts
    if is_given and counts != player.counts and request.form.keys() >= typed.keys():
        entry.set_counts(player.name, counts)


@action
def done(game: OpenGame) -> str:
    """Whatever is typed on the page comes along."""
    entry = game.entry
    player = _named(entry)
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
    if player.is_half_entered and entry.rules.counts and not player.counts:
        entry.set_counts(name, {each.name: 0 for each in entry.rules.counts})
        return url_for("game.counts", name=name)
    entry.mark_done(name)
    return url_for("game.show")


@action
def reply(game: OpenGame) -> str:
    """To the question about a short row."""
    entry = game.entry
    name = _as_shown(entry).name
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
def head_start(game: OpenGame) -> None:
    points = head_start_of(request.form["points"].strip() or "0", NOWHERE)
    game.entry.set_head_start(_named(game.entry).name, points)


@action
def colour(game: OpenGame) -> None:
    still_there(request.form["colour"] in COLOURS)
    game.entry.set_colour(_named(game.entry).name, request.form["colour"])


@action
def add(game: OpenGame) -> None:
    """A finished game takes a name only from a screen that has asked which game it is for."""
    still_there(not game.entry.finished or "to_this_game" in request.form)
    game.entry.add_player(request.form["name"], with_a_colour=True)


@action
def add_to_the_next(game: OpenGame) -> str:
    name = game.entry.free_name(request.form["name"])
    following = _next_game(game)
    still_there(not following.entry.finished)
    following.entry.add_player(name, with_a_colour=True)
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
    kinds = switches.games, switches.plain_rules, switches.quests, switches.other_games
    offered = (each for kind in kinds for each in kind(entry))
    chosen = next((each for each in offered if switch_stamp(each) == request.form["switch"]), None)
    entry.set_options(still_there(chosen).options)


@action
def take_back(game: OpenGame) -> None:
    offered = answers_given(game.entry)
    chosen = next((each for each in offered if stamp(each.label) == request.form["given"]), None)
    still_there(chosen).take_back()


@action
def undo(game: OpenGame) -> str | None:
    player = _whose_steps(game.entry)
    step = game.entry.undo(player)
    return _back_on_the_board(game.entry, player, step.cursors[0]) if player else None


@action
def redo(game: OpenGame) -> str | None:
    player = _whose_steps(game.entry)
    step = game.entry.redo(player)
    return _back_on_the_board(game.entry, player, step.cursors[1]) if player else None


def _whose_steps(entry: Entry) -> Player | None:
    """On a kingdom's page they are that kingdom's, and elsewhere the whole game's."""
    if "player" in request.form:
        return _as_shown(entry)
    check_nothing_has_changed(entry)
    return None


def _back_on_the_board(entry: Entry, player: Player, noted: str) -> str:
    cursor = read_cursor(noted, entry.player(player.name), entry.board(player.name))
    return board_link(player, cursor)


@action
def save(game: OpenGame) -> None:
    game.entry.check_saved()  # opening the game has tried again


@action
def next_game(game: OpenGame) -> str:
    return link_to(_next_game(game))


def _next_game(game: OpenGame) -> OpenGame:
    still_there(game.entry.finished)
    return table().games.start_the_next(game)
