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
    """Draw the page that asks whether to save or drop the phone's draft before it leaves."""
    return render("leave", game) if g.draft else redirect(url_for("game.show"), 303)


@action("/do/save_draft", is_a_correction=False)
def save_draft(game: OpenGame) -> str:
    """Save the phone's draft as the game, and return the address of the page to go to."""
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
    """Drop the phone's draft, and redirect to the next page.

    The game is not opened for this, because its file may be damaged.
    """
    with shared().lock:
        draft = shared().drafts.drop(g.phone, g.address)
    return redirect(_page_after(draft), 303)


def _page_after(draft: Draft | None) -> str:
    """Return the address to go to once a draft has been saved or dropped.

    That is the page that the phone wanted if it was asked about leaving, or else the game's page.
    """
    if draft and draft.left_for and request.form.get("leaves"):
        return draft.left_for
    return url_for("game.show")


def look_for_a_lost_draft() -> None:
    """Set `g.has_lost_a_draft` to whether a restart of kdscore has lost this phone's draft.

    The phone's cookie names the run of kdscore in which it had a draft.
    """
    if request.endpoint != "static":
        g.has_lost_a_draft = request.cookies.get("draft", shared().run) != shared().run


@folder_routes.post("/seen")
def close_the_notice() -> ResponseReturnValue:
    """Dismiss the notice that a restart has lost the phone's draft, and send an empty reply."""
    g.has_lost_a_draft = False
    return "", 204


def with_the_draft_cookie(response: Response) -> Response:
    """Set the response's draft cookie if the phone has a draft, and delete it if not.

    The cookie stays as it is until a notice of a lost draft is dismissed. Its path leaves out the
    link's secret, which a restart may change.
    """
    if request.endpoint == "static" or g.has_lost_a_draft:
        return response
    with shared().lock:
        has_a_draft = bool(shared().drafts.of_the_phone(g.phone))
    if has_a_draft:
        response.set_cookie("draft", shared().run, COOKIE_SECONDS, httponly=True, samesite="Lax")
    elif "draft" in request.cookies:
        response.delete_cookie("draft")
    return response
