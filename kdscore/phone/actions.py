"""What each tap on a game's page or its settings does, if that screen was up to date."""

from flask import request, url_for

from kdscore.entry import questions, switches
from kdscore.entry.answers_given import answers_given
from kdscore.entry.entry import Entry
from kdscore.formats.grid.counts import head_start_of
from kdscore.model.errors import NOWHERE
from kdscore.model.player import COLOURS, Player
from kdscore.phone.cursor import read_cursor
from kdscore.phone.kingdom_actions import board_link
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import (
    check_nothing_has_changed,
    link_to,
    named_player,
    player_as_shown,
    table,
)
from kdscore.phone.stamps import (
    StaleError,
    answer_stamp,
    check_as_shown,
    check_is_offered,
    player_stamp,
    stamp,
    still_there,
    switch_stamp,
)


def rename(game: OpenGame) -> None:
    old = named_player(game.entry).name
    new = game.entry.free_name(request.form["name"], old)
    if new != old:
        game.entry.rename(old, new)


def head_start(game: OpenGame) -> None:
    points = head_start_of(request.form["points"].strip() or "0", NOWHERE)
    game.entry.set_head_start(named_player(game.entry).name, points)


def colour(game: OpenGame) -> None:
    check_is_offered(request.form["colour"], COLOURS)
    game.entry.set_colour(named_player(game.entry).name, request.form["colour"])


def add(game: OpenGame) -> None:
    """A finished game takes a name only from a screen that has asked which game it is for."""
    if game.entry.finished and "to_this_game" not in request.form:
        raise StaleError
    game.entry.add_player(request.form["name"], with_a_colour=True)


def add_to_the_next(game: OpenGame) -> str:
    name = game.entry.free_name(request.form["name"])
    following = _unfinished_next_game(game)
    following.entry.add_player(name, with_a_colour=True)
    return link_to(following)


def remove(game: OpenGame) -> None:
    game.entry.remove(player_as_shown(game.entry).name)


def swap(game: OpenGame) -> str:
    entry = game.entry
    entry.swap_kingdoms(player_as_shown(entry).name, named_player(entry, "other").name)
    return url_for("game.show")


def leave_out(game: OpenGame) -> None:
    check_nothing_has_changed(game.entry)
    game.entry.remove(*(each.name for each in game.entry.players if each.is_waiting))


def finish(game: OpenGame) -> None:
    """For a game in which the editor left room for more players."""
    check_nothing_has_changed(game.entry)
    game.entry.finish()


def claim(game: OpenGame) -> None:
    """Give the first waiting kingdom to a player, to a new name, or to nobody."""
    entry = game.entry
    unclaimed = still_there(entry.contents.unclaimed)
    check_as_shown(request.form["kingdom"], player_stamp(unclaimed[0]))
    if "player" in request.form:
        entry.claim(player_as_shown(entry).name)
    elif "name" in request.form:
        seated = entry.find(request.form["name"].strip())
        own = seated.name if seated and seated.is_waiting else ""
        entry.claim(entry.free_name(request.form["name"], own))
    else:
        entry.claim(None)


def answer(game: OpenGame) -> None:
    entry = game.entry
    if "player" in request.form:
        player_as_shown(entry)
    offered = (each.answer for asked in questions.questions(entry) for each in asked.choices)
    chosen = next((each for each in offered if answer_stamp(each) == request.form["answer"]), None)
    questions.answer(entry, still_there(chosen))


def switch(game: OpenGame) -> None:
    entry = game.entry
    kinds = switches.games, switches.plain_rules, switches.quests, switches.other_games
    offered = (each for kind in kinds for each in kind(entry))
    chosen = next((each for each in offered if switch_stamp(each) == request.form["switch"]), None)
    entry.set_options(still_there(chosen).options)


def take_back(game: OpenGame) -> None:
    offered = answers_given(game.entry)
    chosen = next((each for each in offered if stamp(each.label) == request.form["given"]), None)
    still_there(chosen).take_back()


def undo(game: OpenGame) -> str | None:
    player = _whose_steps(game.entry)
    step = game.entry.undo(player)
    return _back_on_the_board(game.entry, player, step.cursors[0]) if player else None


def redo(game: OpenGame) -> str | None:
    player = _whose_steps(game.entry)
    step = game.entry.redo(player)
    return _back_on_the_board(game.entry, player, step.cursors[1]) if player else None


def _back_on_the_board(entry: Entry, player: Player, noted: str) -> str:
    cursor = read_cursor(noted, entry.player(player.name), entry.board(player.name))
    return board_link(player, cursor)


def save(game: OpenGame) -> None:
    game.entry.check_saved()  # opening the game has tried again


def next_game(game: OpenGame) -> str:
    return link_to(_next_game(game))


def _next_game(game: OpenGame) -> OpenGame:
    if not game.entry.finished:
        raise StaleError
    return table().evening.start_the_next(game)


def _unfinished_next_game(game: OpenGame) -> OpenGame:
    following = _next_game(game)
    if following.entry.finished:
        raise StaleError
    return following


def _whose_steps(entry: Entry) -> Player | None:
    """On a kingdom's page they are that kingdom's, and elsewhere the whole game's."""
    if "player" in request.form:
        return player_as_shown(entry)
    check_nothing_has_changed(entry)
    return None
