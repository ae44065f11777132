"""The actions of a kingdom's page.

An action returns the address of the page to go to, or None if the phone stays on its page.
"""

from typing import Any

from flask import request, url_for

from kdscore.editions.rules import Rules
from kdscore.entry import progress, scores, squares
from kdscore.entry.entry import Entry
from kdscore.entry.short_row import Reply, guesses, short_row, take_a_guess
from kdscore.entry.squares import (
    board_of,
    possible_moves,
)
from kdscore.formats.grid.counts import whole_number
from kdscore.formats.grid.players import hand_scored
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.player import Player
from kdscore.model.square import CASTLE, MAX_CROWNS, Piece, Square
from kdscore.phone.cursor import Cursor, after_a_mark, after_a_move, after_a_square, read_cursor
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import action, named_player, player_as_shown
from kdscore.phone.stamps import (
    answer_stamp,
    check_as_shown,
    check_is_offered,
    still_there,
)


def palette(rules: Rules) -> dict[str, Square | None]:
    """Return the squares that can be painted, by the value of each one's button. A hole is None."""
    return {**{str(each): Square(each) for each in rules.terrains}, "castle": CASTLE, "hole": None}


def piece_choice(piece: Piece, number: int) -> str:
    """Return the form value of a button that puts `number` of this piece on a square.

    It says how many are to be there, so that a second tap changes nothing.
    """
    return f"{number} {piece.name}"


def _cursor(entry: Entry, player: Player) -> Cursor:
    """Return the cursor on this player's board, as the posted form gives it."""
    return read_cursor(request.form, player, board_of(entry.contents, player.name))


def board_link(player: Player, cursor: Cursor) -> str:
    """Return the address of a player's board, with the cursor at this place."""
    values: dict[str, Any] = cursor.values
    return url_for("game.player", name=player.name, **values)


def _note_the_cursor_and_link(entry: Entry, player: Player, before: Cursor, after: Cursor) -> str:
    """Return the address of the player's board with the cursor at `after`.

    Both cursors are first stored with the latest step, so that Undo and Redo can restore them.
    """
    entry.history.note_the_cursor(str(before), str(after))
    return board_link(player, after)


@action("/do/paint", is_a_correction=True)
def paint(game: OpenGame) -> str:
    """Put the tapped square at the cursor, and return the board's address with the new cursor.

    If the square is the first one past a full frame, the address is that of the question about it.
    """
    entry = game.entry
    player = player_as_shown(entry)
    check_as_shown(None, player.points_by_hand)  # the page of a score by hand has no board
    cursor = _cursor(entry, player)
    offered = palette(entry.rules)
    at = still_there(cursor.at)
    check_is_offered(request.form["square"], offered)
    square = offered[request.form["square"]]
    old = player.kingdom.squares.get(at)
    if square and square.terrain and old:
        square = square.with_crowns(old.printed_crowns)
    entry.apply_to(player.name, squares.set_squares, {at: square})
    rows = board_of(entry.contents, player.name)
    after = after_a_square(cursor, player, entry.player(player.name), rows)
    board = _note_the_cursor_and_link(entry, player, cursor, after)
    is_new = at > max(player.kingdom.squares, default=at)
    if is_new and progress.is_one_past_the_frame(entry.player(player.name), entry.rules):
        return url_for("game.short", name=player.name)
    return board


@action("/do/mark", is_a_correction=True)
def mark(game: OpenGame) -> str:
    """Put the tapped crowns or piece on a square, and return the address of the board.

    The square is the one just painted, or else the one at the cursor.
    """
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
        for number in range(MAX_CROWNS + 1):
            choices[piece_choice(piece, number)] = square.as_printed.with_pieces((piece,) * number)
    marked = still_there(choices.get(request.form["mark"]))
    after = after_a_mark(cursor, player, board_of(entry.contents, player.name))
    if marked == square and cell not in player.doubtful_cells:
        return board_link(player, after)
    entry.apply_to(player.name, squares.set_squares, {cell: marked})
    return _note_the_cursor_and_link(entry, player, cursor, after)


@action("/do/move", is_a_correction=True)
def move(game: OpenGame) -> str:
    """Move squares, rows or columns as the tapped button says, and return the board's address."""
    entry = game.entry
    player = player_as_shown(entry)
    cursor = _cursor(entry, player)
    name = request.form["move"]
    marks = cursor.on(board_of(entry.contents, player.name))
    target = still_there(marks.target)
    offered = possible_moves(entry.contents, player.name, marks.at or target, target)
    chosen = still_there(offered.get(name))
    entry.apply_to(player.name, squares.move_squares, chosen)
    after = after_a_move(name, chosen, entry.player(player.name))
    return _note_the_cursor_and_link(entry, player, cursor, after)


@action("/do/start_over", is_a_correction=True)
def start_over(game: OpenGame) -> str:
    """Clear a player's kingdom or score by hand, and return the address of the empty board."""
    player = player_as_shown(game.entry)
    game.entry.apply_to(player.name, squares.set_rows, [])
    return url_for("game.player", name=player.name)


@action("/do/count", is_a_correction=True)
def count(game: OpenGame) -> None:
    """Store the counts, such as coins, typed for the form's player, and stay on the page."""
    _take_the_counts(game.entry, named_player(game.entry))


def _newly_typed(field: str, now: str) -> str | None:
    """Return the text typed into a form's field, or None if it changes nothing.

    `now` is the value that the game holds. Raise `InputError` if that is not the value that the
    screen showed, so that nobody replaces a number unseen.
    """
    shown = request.form.get(f"was-{field}", now)
    typed = request.form.get(field, shown).strip()
    if typed in (shown, now):
        return None
    if shown != now:
        raise InputError(
            tr(
                "Another phone has just saved {number} here. To replace it, tap again.",
                number=now or 0,
            )
        )
    return typed


def points_as_shown(entry: Entry, player: Player) -> str:
    """Return the text to show in the field for a score by hand.

    It is "" if the player has no such score, and "?" while the result is hidden.
    """
    if player.points_by_hand is None:
        return ""
    if entry.contents.secrecy.is_hidden:
        return "?"
    return player.sum_by_hand or str(player.points_by_hand)


def _typed_points(entry: Entry, player: Player) -> str | None:
    """Return the text typed into the field for a score by hand, or None if it is unchanged."""
    return _newly_typed("points", points_as_shown(entry, player))


def _take_the_counts(entry: Entry, player: Player, *, were_asked: bool = False) -> None:
    """Store the counts, such as coins, that the form gives for a player.

    Once any count is typed, or if the page asked for them (`were_asked`), the missing ones are 0.
    """
    counts = dict(player.counts)
    for each in entry.rules.counts:
        typed = _newly_typed(each.name, str(player.counts.get(each.name) or ""))
        if typed is not None:
            counts[each.name] = whole_number(typed or "0", NOWHERE)
    if counts != player.counts or (were_asked and not counts):
        entry.apply_to(
            player.name, scores.set_counts, {each.name: 0 for each in entry.rules.counts} | counts
        )


@action("/do/done", is_a_correction=True)
def done(game: OpenGame) -> str:
    """Mark the kingdom of the form's player as complete, and return the page to go to.

    Any counts, such as coins, and any score in place of a kingdom that are typed on the page are
    stored too. The next page may first ask about a short row.
    """
    entry = game.entry
    player = named_player(entry)
    points = _typed_points(entry, player)
    _take_the_counts(entry, player, were_asked="counts" in request.form)
    if points is None:
        return _end_the_kingdom(entry, player.name)
    return _take_the_score(entry, player, points)


def _end_the_kingdom(entry: Entry, name: str) -> str:
    """Mark a player's kingdom as done, and return the address of the game's page.

    If a row is short or the counts are missing, the kingdom is not marked, and the address is that
    of the page that asks about it.
    """
    player = entry.player(name)
    if short_row(entry, name):
        return url_for("game.short", name=name)
    if player.is_in_progress and entry.rules.counts and not player.counts:
        return url_for("game.counts", name=name)
    entry.apply_to(name, squares.mark_done)
    return url_for("game.show")


@action("/do/reply", is_a_correction=True)
def reply(game: OpenGame) -> str:
    """Apply the tapped reply to the question about a short row, and return the next address.

    The reply widens the board, accepts the missing squares as holes, or picks a guess at a slip.
    """
    entry = game.entry
    name = player_as_shown(entry).name
    still_there(short_row(entry, name))
    if request.form["reply"] == Reply.WIDER:
        entry.apply_to(name, squares.widen)
        return url_for("game.player", name=name)
    if request.form["reply"] == Reply.HOLES:
        entry.apply_to(name, squares.accept_the_rows)
    else:
        found = guesses(entry, name)
        offered = {answer_stamp(each.answer): each.answer for each in found.choices}
        entry.apply(take_a_guess, still_there(offered.get(request.form["reply"])))
        if found.is_one_too_many:  # the question came before the crowns of the last square
            return board_link(entry.player(name), Cursor(last=(entry.frame_size, entry.frame_size)))
    return _end_the_kingdom(entry, name)


@action("/do/score", is_a_correction=True)
def score(game: OpenGame) -> str:
    """Store the typed score by hand and counts, and return the address of the page to go to."""
    entry = game.entry
    points = _typed_points(entry, named_player(entry))
    player = player_as_shown(entry)
    _take_the_counts(entry, player)
    return url_for("game.show") if points is None else _take_the_score(entry, player, points)


def _take_the_score(entry: Entry, player: Player, points: str) -> str:
    """Store a player's score by hand, and return the address of the game's page.

    If that would replace a kingdom, or `points` is empty and would clear a score, nothing changes,
    and the address is that of the page that asks for confirmation.
    """
    if not points:
        return url_for("game.ask_to_clear", name=player.name)
    hand_scored(player.name, points, NOWHERE)  # refuses a bad score before the page is left
    if player.kingdom.squares and "sure" not in request.form:
        return url_for("game.ask_to_score", name=player.name, points=points)
    entry.apply(scores.set_score, entry.household, player.name, points)
    return url_for("game.show")
