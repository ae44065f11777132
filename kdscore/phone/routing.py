"""The decorators and helpers that routes share. They take the lock and open the request's game."""

import time
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from flask import Blueprint, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry.entry import Entry
from kdscore.model.errors import InputError
from kdscore.model.player import Player
from kdscore.phone.before_and_after import before_and_after
from kdscore.phone.open_games import OpenGame
from kdscore.phone.shared_state import SharedState
from kdscore.phone.stamps import (
    StaleError,
    check_as_shown,
    game_stamp,
    player_stamp,
    stamp,
    still_there,
)

Page = Callable[[OpenGame], ResponseReturnValue]
Action = Callable[[OpenGame], str | None]
"""The handler of a tap. It returns the address of the page to go to, or None to stay."""

_APage = TypeVar("_APage", bound=Page)
_AnAction = TypeVar("_AnAction", bound=Action)

folder_routes = Blueprint("folder", __name__)
game_routes = Blueprint("game", __name__, url_prefix="/games/<address>")


@game_routes.url_value_preprocessor
def _take_the_address(_endpoint: str | None, values: dict[str, str] | None) -> None:
    """Move the game's address from the route's arguments to `g.address`."""
    g.address = (values or {}).pop("address")


@game_routes.url_defaults
def _stay_in_the_game(_endpoint: str, values: dict[str, object]) -> None:
    """Make `url_for` use the request's game, unless it is given another game's address."""
    values.setdefault("address", g.get("address"))


def shared() -> SharedState:
    """Return the state that all phones share, from the running application."""
    found: SharedState = current_app.config["SHARED_STATE"]
    return found


def page(path: str) -> Callable[[_APage], _APage]:
    """Return a decorator that makes a function the page at this path below a game's address."""

    def register(draw: _APage) -> _APage:
        """Add the GET route that calls `draw` with the request's game, and return `draw`."""
        game_routes.get(path)(wraps(draw)(lambda: _show(draw)))
        return draw

    return register


def action(path: str, *, is_a_correction: bool) -> Callable[[_AnAction], _AnAction]:
    """Return a decorator that makes a function the handler of a tap posted to this path.

    The path is below a game's address. On a complete game, an action that `is_a_correction` changes
    only the phone's draft.
    """

    def register(change: _AnAction) -> _AnAction:
        """Add the POST route that calls `change` with the request's game, and return `change`."""
        game_routes.post(path)(wraps(change)(lambda: _carry_out(change, is_a_correction)))
        return change

    return register


def _show(draw: Page) -> ResponseReturnValue:
    """Draw a page of the request's game, or of the phone's draft of it.

    A phone that polls and already shows this version gets an empty reply.
    """
    with shared().lock:
        game = shared().open_for(g.phone, g.address)
        draft = shared().drafts.find(g.phone, game)
        if not draft and (question := question_about_leaving()):
            return question
        g.draft = draft
        g.is_out_of_date = bool(draft and draft.is_out_of_date(game))
        g.shown = game_stamp((draft or game).entry)
        if is_up_to_date(g.shown, game.read_error, game.entry.save_error, g.is_out_of_date):
            return "", 204
        return draw(draft or game)


def question_about_leaving() -> ResponseReturnValue | None:
    """Return a redirect to the question about the phone's unsaved draft, or None if it has none.

    The draft remembers the page that the phone wanted. A draft whose game is gone is dropped.
    """
    with shared().lock:
        for draft in shared().drafts.of_the_phone(g.phone):
            try:
                shared().games.open(draft.address)
            except InputError:  # its game is gone
                shared().drafts.drop(g.phone, draft.address)
                continue
            draft.left_for = request.url
            return redirect(url_for("game.ask_to_leave", address=draft.address), 303)
    return None


def _carry_out(change: Action, is_a_correction: bool) -> ResponseReturnValue:
    """Carry out a tap once, even if it is sent again, and send the phone to the next page."""
    shared().last_used = time.monotonic()
    tap = request.form.get("tap", "")
    with shared().lock:
        if tap in shared().answered:  # the tap was sent again after a lost reply
            following = shared().answered[tap]
        else:
            following = _change_the_game(change, is_a_correction)
        shared().note_the_answer(tap, following)
    if not tap and (request.referrer or "").startswith(request.url_root):
        following = following or request.referrer  # without the script, nothing reloads the page
    return redirect(following, 303) if following else ("", 204)


def _change_the_game(change: Action, is_a_correction: bool) -> str | None:
    """Call an action on the request's game, or on a draft of it, and return the page to go to."""
    with shared().changing(g.address, g.phone) as game:
        try:
            return change(shared().drafts.to_change(g.phone, game) if is_a_correction else game)
        except StaleError:
            raise StaleError(by_another_phone=game.changed_by not in ("", g.phone)) from None


def is_a_poll() -> bool:
    """Return whether the request is the script's check for changes, not a person opening a page."""
    return "X-Version" in request.headers


def is_up_to_date(*shown: object) -> bool:
    """Return whether the phone already has this version of the page, and set `g.version`.

    `shown` is whatever else the page depends on. A request that is not a poll is also recorded as a
    visit, which keeps the server from ending for lack of use.
    """
    version = stamp(shared().version, g.has_lost_a_draft, *shown)
    g.version = version
    if not is_a_poll():
        shared().last_used = time.monotonic()
        shared().visitors.put((request.remote_addr or "", request.user_agent.string))
    return request.headers.get("X-Version") == version


def render(name: str, game: OpenGame, **values: object) -> str:
    """Return the HTML of the template `name` for a game, with the values that all pages need."""
    entry = game.entry
    values.update(game=game, entry=entry, rules=entry.rules)
    values.update(evening=shared().evening)
    values.update(said=game.said_to(g.phone, name))
    if g.draft:
        values.update(results_compared=before_and_after(g.draft.before, entry))
        shared().look_for_slips(game)
    return render_template(f"{name}.html", hidden=entry.contents.secrecy.is_hidden, **values)


def link_to(game: OpenGame) -> str:
    """Return the address of a game's first page."""
    return url_for("game.show", address=game.address)


def check_nothing_has_changed(entry: Entry) -> None:
    """Raise `StaleError` if the game has changed since the posted form was drawn."""
    check_as_shown(request.form["shown"], game_stamp(entry))


def named_player(entry: Entry, field: str = "player") -> Player:
    """Return the player whom this field of the form names. Raise `StaleError` if there is none."""
    return still_there(entry.find_even_if_renamed(request.form[field]))


def player_as_shown(entry: Entry) -> Player:
    """Return the form's player. Raise `StaleError` if the kingdom or score has changed since."""
    player = named_player(entry)
    check_as_shown(request.form["stamp"], player_stamp(player))
    return player
