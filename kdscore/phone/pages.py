"""What each page of a game shows."""

from datetime import date
from pathlib import Path

import segno
from flask import Response, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from kdscore.entry import dividing, questions, switches
from kdscore.entry.answers_given import answers_given
from kdscore.entry.entry import Entry
from kdscore.entry.short_row import Reply, guesses, short_row
from kdscore.formats.dates import can_be_a_games_day, read_date
from kdscore.model.errors import InputError
from kdscore.model.square import MAX_CROWNS
from kdscore.output.bgstats import bgstats_link
from kdscore.output.png import as_png, check_that_it_can_draw
from kdscore.output.svg import score_sheet
from kdscore.phone.actions import board_link, palette
from kdscore.phone.cursor import Cursor, read_cursor
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import game_routes, page, render, table
from kdscore.phone.stamps import stamp
from kdscore.storage import changed_at


@page("/")
def show(game: OpenGame) -> ResponseReturnValue:
    """The players with their cameras and, once everyone has a kingdom, the result."""
    entry = game.entry
    if dividing.needs_dividing(entry.contents):
        return redirect(url_for("game.division"), 303)
    result = entry.result() if entry.playing else None
    is_hidden = table().games.hides_the_scores_of(game)
    asked = _worth_asking(entry, with_stakes=not is_hidden)
    standings = {each.name: each for each in result.players} if result else {}
    sharing = _sharing(game) if entry.finished else {}
    given = list(answers_given(entry, with_winners=not is_hidden))
    html = render(
        "game", game, result=result, asked=asked, given=given, standings=standings, **sharing
    )
    table().look_for_slips(game)
    return html


def _worth_asking(entry: Entry, *, with_stakes: bool) -> list[questions.Question]:
    """A kingdom is not asked about until it is done, nor the whole game until all are."""
    half_entered = {each.name for each in entry.players if each.is_half_entered}
    asked = questions.questions(entry, with_stakes=with_stakes)
    if not entry.finished:
        asked = [each for each in asked if each.suspects]
    return [each for each in asked if half_entered.isdisjoint(each.suspects)]


def _sharing(game: OpenGame) -> dict[str, str]:
    file = game.saved.file
    written = game.entry.contents.date
    day = read_date(written)
    if not day or not can_be_a_games_day(day):
        day = date.fromtimestamp(changed_at(file)) if game.saved.is_written else date.today()
    play_id = game.saved.contents.id or stamp(Path(file).name, written)  # format 3 has no id
    link = bgstats_link(game.entry.result(), play_id, day)
    try:
        check_that_it_can_draw()
    except InputError as error:
        return {"link": link, "no_picture": error.message}
    return {"link": link, "no_picture": ""}


@page("/player")
def player(game: OpenGame) -> ResponseReturnValue:
    """One kingdom, to paint or correct."""
    entry = game.entry
    shown = entry.find_even_if_renamed(request.args.get("name", ""))
    if not shown:
        return redirect(url_for("game.show"), 303)
    rows = entry.board(shown.name)
    cursor = read_cursor(request.args, shown, rows)
    target = cursor.target
    square = shown.kingdom.squares.get(target) if target else None
    marked = square if square and square.terrain else None
    standing = entry.standing_of(shown)
    return render(
        "player",
        game,
        player=shown,
        rows=rows,
        cursor=cursor,
        link_to_cell=lambda cell: board_link(shown, Cursor(cell)),
        marked=marked,
        standing=standing,
        palette=palette(entry.rules),
        is_moving="moving" in request.args,
        crowns=range(MAX_CROWNS + 1),
        pieces=[each for each in entry.rules.pieces if marked and marked.toggled(each)],
        moves=entry.moves(shown.name, cursor.at or target, target) if target else {},
    )


@page("/short")
def short(game: OpenGame) -> ResponseReturnValue:
    """The question about a short row or, with `left_out`, the guesses at what was left out."""
    entry = game.entry
    shown = entry.find_even_if_renamed(request.args.get("name", ""))
    question = short_row(entry, shown.name) if shown else None
    if not shown or not question:
        return redirect(url_for("game.show"), 303)
    if "left_out" in request.args:
        return render("left_out", game, player=shown, guesses=guesses(entry, shown.name))
    return render("short", game, player=shown, question=question, Reply=Reply)


@page("/counts")
def counts(game: OpenGame) -> ResponseReturnValue:
    if shown := game.entry.find_even_if_renamed(request.args.get("name", "")):
        return render("counts", game, player=shown)
    return redirect(url_for("game.show"), 303)


@page("/settings")
def settings(game: OpenGame) -> str:
    """The players, the rules, and the code for another phone."""
    code = segno.make(request.url_root, micro=False).svg_inline(omitsize=True, light="#fff")
    return render("settings", game, switches=switches, code=Markup(code))


@game_routes.get("/shots/<photo_id>")
def shot(photo_id: str) -> Response:
    with table().lock:
        album = table().games.open(g.address).entry.album
        found = album.shots.get(photo_id)
    if not found:
        abort(404)
    return Response(found.jpeg, mimetype="image/jpeg")


@game_routes.get("/result.png")
def picture() -> Response:
    with table().lock:
        entry = table().games.open(g.address).entry
        if not entry.playing:
            abort(404)
        result = entry.result()
    png = table().with_pictures(lambda: as_png(score_sheet(result)))
    return Response(png, mimetype="image/png")
