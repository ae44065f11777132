"""The actions of a game's first page and of its settings.

An action returns the address of the page to go to, or None if the phone stays on its page.
"""

from flask import g, request, url_for

from kdscore.entry import answers, photos, questions, rules, seats, stages, switches
from kdscore.entry.answers_given import answers_given
from kdscore.entry.entry import Entry
from kdscore.entry.history import SETTINGS, Scope
from kdscore.entry.seats import free_name
from kdscore.entry.squares import board_of
from kdscore.entry.step_names import done_again, taken_back
from kdscore.formats.grid.counts import head_start_of
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.player import COLOURS, Player
from kdscore.phone.cursor import read_cursor
from kdscore.phone.kingdom_actions import board_link
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import (
    action,
    check_nothing_has_changed,
    link_to,
    named_player,
    player_as_shown,
    shared,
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


@action("/do/rename", is_a_correction=True)
def rename(game: OpenGame) -> None:
    """Give the form's player the name that was typed, and stay on the page."""
    old = named_player(game.entry).name
    new = free_name(game.entry.contents, request.form["name"], old)
    if new != old:
        game.entry.apply(seats.rename, game.entry.household, old, new)


@action("/do/head_start", is_a_correction=True)
def head_start(game: OpenGame) -> None:
    """Set the head start of the form's player to the typed points, and stay on the page."""
    points = head_start_of(request.form["points"].strip() or "0", NOWHERE)
    game.entry.apply(seats.set_head_start, named_player(game.entry).name, points)


@action("/do/colour", is_a_correction=True)
def colour(game: OpenGame) -> None:
    """Give the form's player the chosen colour, and stay on the page."""
    check_is_offered(request.form["colour"], COLOURS)
    game.entry.apply(seats.set_colour, named_player(game.entry).name, request.form["colour"])


@action("/do/add", is_a_correction=True)
def add(game: OpenGame) -> None:
    """Add a player with the form's name to the game, and stay on the page."""
    entry = game.entry
    entry.apply(seats.add_player, entry.household, request.form["name"], with_a_colour=True)


@action("/do/remove", is_a_correction=True)
def remove(game: OpenGame) -> str:
    """Remove the form's player from the game, and return the address of the settings page.

    If the player has a kingdom or a score and the form is not marked `sure`, nothing changes, and
    the address is that of the page that asks for confirmation.
    """
    player = player_as_shown(game.entry)
    if not player.is_waiting and "sure" not in request.form:
        return url_for("game.ask_to_remove", name=player.name)
    game.entry.apply(seats.remove, player.name)
    return url_for("game.settings")


@action("/do/remove_from_the_household", is_a_correction=False)
def remove_from_the_household(game: OpenGame) -> str:
    """Remove the form's name from the household, and return the settings page's address."""
    game.entry.household.remove(request.form["name"])
    return url_for("game.settings")


@action("/do/swap", is_a_correction=True)
def swap(game: OpenGame) -> str:
    """Swap the kingdoms of the form's two players, and return the address of the game's page."""
    entry = game.entry
    entry.apply(seats.swap_kingdoms, player_as_shown(entry).name, named_player(entry, "other").name)
    return url_for("game.show")


@action("/do/leave_out", is_a_correction=True)
def leave_out(game: OpenGame) -> None:
    """Remove all players who have neither a kingdom nor a score, and stay on the page."""
    check_nothing_has_changed(game.entry)
    game.entry.apply(seats.remove_empty_seats)


@action("/do/finish", is_a_correction=True)
def finish(game: OpenGame) -> None:
    """Record that no more players will come and that every kingdom is done.

    This is needed for a game in which the editor left room for more players.
    """
    check_nothing_has_changed(game.entry)
    game.entry.apply_without_undo(stages.finish)


@action("/do/claim", is_a_correction=True)
def claim(game: OpenGame) -> None:
    """Give the first photographed kingdom that has no player to the player that the form names.

    The form may name a seated player or a new one. If it names nobody, the kingdom is dropped.
    """
    entry = game.entry
    unclaimed = still_there(entry.contents.unclaimed)
    check_as_shown(request.form["kingdom"], player_stamp(unclaimed[0]))
    if "player" in request.form:
        entry.apply(photos.claim, entry.household, player_as_shown(entry).name)
    elif "name" in request.form:
        seated = entry.contents.find(request.form["name"].strip())
        if seated and not seated.has_a_free_seat:
            raise InputError(
                tr(
                    '{player} has a kingdom. To replace it, tap "Replace a kingdom".',
                    player=seated.name,
                )
            )
        entry.apply(photos.claim, entry.household, request.form["name"])
    else:
        entry.apply(photos.claim, entry.household, None)
        game.tell(g.phone, tr("That kingdom was left out. Undo brings it back."))


@action("/do/answer", is_a_correction=False)
def answer(game: OpenGame) -> None:
    """Apply the answer that was tapped to one of the referee's open questions.

    The answer is saved at once, unless the phone has a draft, which then takes the answer.
    """
    entry = shared().drafts.shown_to(g.phone, game).entry
    if "player" in request.form:
        player_as_shown(entry)
    offered = (each.answer for asked in questions.questions(entry) for each in asked.choices)
    chosen = next((each for each in offered if answer_stamp(each) == request.form["answer"]), None)
    entry.apply(answers.give_answer, still_there(chosen))


@action("/do/switch", is_a_correction=True)
def switch(game: OpenGame) -> None:
    """Change the game's rules as the tapped switch says: the game, a variant or a quest."""
    entry = game.entry
    kinds = switches.games, switches.plain_rules, switches.quests, switches.other_games
    offered = (each for kind in kinds for each in kind(entry.contents))
    chosen = next((each for each in offered if switch_stamp(each) == request.form["switch"]), None)
    entry.apply(rules.set_options, still_there(chosen).options)


@action("/do/take_back", is_a_correction=True)
def take_back(game: OpenGame) -> None:
    """Withdraw the earlier answer that the form names, so that its question is open again."""
    offered = answers_given(game.entry.contents)
    chosen = next((each for each in offered if stamp(each.label) == request.form["given"]), None)
    game.entry.apply(still_there(chosen).take_back)


@action("/do/undo", is_a_correction=True)
def undo(game: OpenGame) -> str | None:
    """Undo the latest step that the form's page shows, and tell the phone what was undone.

    On a kingdom's board, return the board's address with the cursor as it was before the step. On
    any other page, return None.
    """
    scope = _undo_scope(game.entry)
    said_before = "" if isinstance(scope, Player) else game.just_said_to(g.phone)
    step = game.entry.undo(scope)
    # After several quick taps on Undo, the message names all the steps that they took back.
    game.tell(g.phone, f"{said_before} {taken_back(step)}".strip())
    return _board_link_after_undo(game.entry, scope, step.cursors[0])


@action("/do/redo", is_a_correction=True)
def redo(game: OpenGame) -> str | None:
    """Repeat the latest undone step of the form's page, and tell the phone what was redone.

    On a kingdom's board, return the board's address with the cursor as it was after the step. On
    any other page, return None.
    """
    scope = _undo_scope(game.entry)
    step = game.entry.redo(scope)
    game.tell(g.phone, done_again(step))
    return _board_link_after_undo(game.entry, scope, step.cursors[1])


def _undo_scope(entry: Entry) -> Scope:
    """Return what Undo and Redo act on: the form's player, the settings, or None for all.

    Raise `StaleError` if the form's page was out of date.
    """
    if "player" in request.form:
        return player_as_shown(entry)
    check_nothing_has_changed(entry)
    return SETTINGS if SETTINGS in request.form else None


def _board_link_after_undo(entry: Entry, scope: Scope, noted: str) -> str | None:
    """Return the address of a player's board, with the cursor that an undo step has `noted`.

    Return None if the Undo or Redo was not tapped on a board.
    """
    if not isinstance(scope, Player) or "counts" in request.form:
        return None
    cursor = read_cursor(noted, entry.player(scope.name), board_of(entry.contents, scope.name))
    return board_link(scope, cursor)


@action("/do/save", is_a_correction=False)
def save(game: OpenGame) -> None:
    """Retry a save that failed, and raise its error if the game is still not saved."""
    game.entry.check_saved()  # opening the game for this tap has already retried the save


@action("/do/next_game", is_a_correction=False)
def next_game(game: OpenGame) -> str:
    """Begin the game that follows a finished one, and return the address of its page.

    If another phone has already begun the next game, the address is that game's.
    """
    if not game.entry.finished:
        raise StaleError
    return link_to(shared().evening.next_game())
