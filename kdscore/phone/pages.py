"""A game's other pages: a kingdom, its questions, the settings and the pictures."""

import segno
from flask import Response, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from kdscore.editions.rules import Rules
from kdscore.entry import switches
from kdscore.entry.short_row import Reply, guesses, short_row
from kdscore.entry.squares import board_of, possible_moves
from kdscore.messages.terms import colour_of
from kdscore.model.player import COLOURS
from kdscore.model.square import MAX_CROWNS, Piece, Square
from kdscore.output.png import as_png
from kdscore.output.svg import score_sheet
from kdscore.phone.cursor import Cursor, read_cursor
from kdscore.phone.kingdom_actions import board_link, palette, piece_choice
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import game_routes, page, render, shared
from kdscore.phone.standing import standing_of


@page("/player")
def player(game: OpenGame) -> ResponseReturnValue:
    """Draw one player's page: the board to paint or correct, or else the score by hand."""
    entry = game.entry
    shown = entry.find_even_if_renamed(request.args.get("name", ""))
    if not shown:
        return redirect(url_for("game.show"), 303)
    if shown.points_by_hand is not None:
        return render("by_hand", game, player=shown, standing=standing_of(shown, entry))
    rows = board_of(entry.contents, shown.name)
    cursor = read_cursor(request.args, shown, rows)
    marks = cursor.on(rows)
    target = marks.target
    square = shown.kingdom.squares.get(target) if target else None
    marked = square if square and square.terrain else None
    standing = standing_of(shown, entry)
    moves = possible_moves(entry.contents, shown.name, marks.at or target, target) if target else {}
    return render(
        "player",
        game,
        player=shown,
        rows=rows,
        cursor=cursor,
        marks=marks,
        link_to_cell=lambda cell: board_link(shown, Cursor(cell)),
        marked=marked,
        standing=standing,
        palette=palette(entry.rules),
        is_moving="moving" in request.args,
        crowns=range(MAX_CROWNS + 1),
        pieces=_piece_buttons(marked, entry.rules) if marked else {},
        moves=moves,
    )


def _piece_buttons(square: Square, rules: Rules) -> dict[Piece, str]:
    """Return the form value of the button for each piece that can go on this square.

    A button adds one of its piece, or takes the piece off if no more fit.
    """
    buttons = {}
    for piece in rules.pieces:
        if after := square.toggled(piece):
            buttons[piece] = piece_choice(piece, after.pieces.count(piece))
    return buttons


@page("/short")
def short(game: OpenGame) -> ResponseReturnValue:
    """Draw the question about a short row or, with the `slip` parameter, guesses at its cause."""
    entry = game.entry
    shown = entry.find_even_if_renamed(request.args.get("name", ""))
    question = short_row(entry, shown.name) if shown else None
    if not shown or not question:
        return redirect(url_for("game.show"), 303)
    if "slip" in request.args:
        return render("guesses", game, player=shown, guesses=guesses(entry, shown.name))
    return render("short", game, player=shown, question=question, Reply=Reply)


@page("/counts")
def counts(game: OpenGame) -> ResponseReturnValue:
    """Draw the page that asks for a player's counts, such as coins."""
    if shown := game.entry.find_even_if_renamed(request.args.get("name", "")):
        return render("counts", game, player=shown)
    return redirect(url_for("game.show"), 303)


@page("/settings")
def settings(game: OpenGame) -> str:
    """Draw the settings page: the players, the rules, and the QR code for another phone."""
    code = segno.make(request.url_root, micro=False).svg_inline(omitsize=True, light="#fff")
    entry = game.entry
    common, rare = switches.common_and_rare(entry.contents)
    named_after_a_colour = [p for p in entry.players if colour_of(p) and not p.preferences.colour]
    taken = [colour_of(each) for each in named_after_a_colour]
    return render(
        "settings",
        game,
        code=Markup(code),
        absent=entry.household.absent_from(entry.contents),
        household=entry.household.members(),
        common=common,
        rare=rare,
        a_rare_one_is_on=any(each.is_on or each.is_changed for each in rare),
        game_switches=list(switches.games(entry.contents)),
        quests=list(switches.quests(entry.contents)),
        choose_a_colour=[each for each in entry.players if each not in named_after_a_colour],
        free_colours=[each for each in COLOURS if each not in taken],
    )


@game_routes.get("/shots/<photo_id>")
def shot(photo_id: str) -> Response:
    """Return the straightened photo of a kingdom as a JPEG, or 404 if it is not in memory."""
    with shared().lock:
        album = shared().games.open(g.address).entry.album
        found = album.shots.get(photo_id)
    if not found:
        abort(404)
    return Response(found.jpeg, mimetype="image/jpeg")


@game_routes.get("/result.png")
def picture() -> Response:
    """Return the game's score sheet as a PNG, or 404 if it has no result or that is hidden."""
    with shared().lock:
        entry = shared().games.open(g.address).entry
        if not entry.playing or entry.contents.secrecy.is_hidden:
            abort(404)
        entry.review()
        result = entry.result()
    png = shared().with_pictures(lambda: as_png(score_sheet(result)))
    return Response(png, mimetype="image/png")
