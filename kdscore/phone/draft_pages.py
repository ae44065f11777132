"""The routes that end a draft, and the cookie by which a phone learns that a restart ended it."""

from flask import Response, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.phone.drafts import Draft
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import (
    action,
    check_nothing_has_changed,
    folder_routes,
    game_routes,
    page,
    render,
    shared,
)

COOKIE_SECONDS = 365 * 24 * 60 * 60


@page("/leave")
def ask_to_leave(game: OpenGame) -> ResponseReturnValue:
    return render("leave", game) if g.draft else redirect(url_for("game.show"), 303)


@action("/do/save_draft", is_a_correction=False)
def save_draft(game: OpenGame) -> str:
    draft = shared().drafts.find(g.phone, game)
    if not draft:
        raise InputError(tr("There is no correction to save. Look at the game as it is now."))
    check_nothing_has_changed(draft.entry)
    shared().drafts.save(g.phone, game)
    if not game.entry.save_error:
        game.tell(g.phone, tr("The correction is saved."))
    return _page_after(draft)


@game_routes.post("/do/cancel_draft")
def cancel_draft() -> ResponseReturnValue:
    """Drop the phone's draft. This needs no game, whose file may be damaged."""
    with shared().lock:
        draft = shared().drafts.drop(g.phone, g.address)
    return redirect(_page_after(draft), 303)


def _page_after(draft: Draft | None) -> str:
    if draft and draft.left_for and request.form.get("leaves"):
        return draft.left_for
    return url_for("game.show")


def look_for_a_lost_draft() -> None:
    """The cookie names the run of kdscore in which the phone had a draft."""
    if request.endpoint != "static":
        g.has_lost_a_draft = request.cookies.get("draft", shared().run) != shared().run


@folder_routes.post("/seen")
def close_the_notice() -> ResponseReturnValue:
    g.has_lost_a_draft = False
    return "", 204


def with_the_draft_cookie(response: Response) -> Response:
    """Set or delete the cookie. Its path lacks the link's secret, which a restart may change."""
    if request.endpoint == "static" or g.has_lost_a_draft:
        return response
    with shared().lock:
        has_a_draft = bool(shared().drafts.of_the_phone(g.phone))
    if has_a_draft:
        response.set_cookie("draft", shared().run, COOKIE_SECONDS, httponly=True, samesite="Lax")
    elif "draft" in request.cookies:
        response.delete_cookie("draft")
    return response
