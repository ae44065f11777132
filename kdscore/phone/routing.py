"""What every route does on the way in: take the lock, and open the game in its address."""

import time
from collections.abc import Callable
from functools import wraps

from flask import Blueprint, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry.entry import Entry
from kdscore.model.player import Player
from kdscore.phone.open_games import OpenGame
from kdscore.phone.stamps import (
    StaleError,
    check_as_shown,
    game_stamp,
    player_stamp,
    stamp,
    still_there,
)
from kdscore.phone.table import Table

View = Callable[[], ResponseReturnValue]
Page = Callable[[OpenGame], ResponseReturnValue]
Action = Callable[[OpenGame], str | None]
"""Returns the page to go to, unless the phone stays on its own."""

FOR_A_LEFT_GAME = {
    *("correct", "go_on_with", "keep", "restore", "save", "redate", "delete"),
    *("next_game", "next_photos", "choose_who_counts", "has_counted", "crown", "reveal"),
}
"""The actions that need no "Correct this game" first."""


def game_blueprint() -> Blueprint:
    """For the routes below a game's address."""
    routes = Blueprint("game", __name__, url_prefix="/games/<address>")
    routes.url_value_preprocessor(_take_the_address)
    routes.url_defaults(_stay_in_the_game)
    return routes


def _take_the_address(_endpoint: str | None, values: dict[str, str] | None) -> None:
    g.address = (values or {}).pop("address")


def _stay_in_the_game(_endpoint: str, values: dict[str, object]) -> None:
    """`earlier` says that a game was opened on purpose, and not from a bookmark or an old tab."""
    values.setdefault("address", g.get("address"))
    if values["address"] == g.get("address") and "earlier" in request.args:
        values.setdefault("earlier", 1)


def table() -> Table:
    found: Table = current_app.config["TABLE"]
    return found


def page(draw: Page) -> View:
    """A page of one game."""

    @wraps(draw)
    def show() -> ResponseReturnValue:
        with table().lock:
            game = table().games.open(g.address)
            if _is_out_of_date(game):
                return redirect(url_for("folder.tonight"), 303)
            if not is_a_poll():
                table().note_a_visit(game, g.phone)
            g.is_only_looked_at = table().is_only_looked_at(game, g.phone)
            g.shown = game_stamp(game.entry)
            troubles = game.read_error, game.entry.save_error, g.is_only_looked_at
            if is_up_to_date(g.shown, *troubles):
                return "", 204
            return draw(game)

    return show


def _is_out_of_date(game: OpenGame) -> bool:
    """Whether a phone should be led to tonight's game instead."""
    if game.is_of_another_evening:
        return "earlier" not in request.args
    is_blank = game is table().evening.current and not game.saved.is_written
    is_loaded_anew = request.endpoint == "game.show" and not is_a_poll()
    return is_blank and is_loaded_anew and table().evening.tonight() is not game


def action(change: Action) -> View:
    """A tap on a page of one game. It changes that game and no other."""

    @wraps(change)
    def carry_out() -> ResponseReturnValue:
        table().last_used = time.monotonic()
        tap = request.form.get("tap", "")
        with table().lock:
            is_repeated = tap in table().answered  # it was sent again after a lost reply
            following = table().answered[tap] if is_repeated else _changed(change)
            table().note_the_answer(tap, following)
        if not tap and (request.referrer or "").startswith(request.url_root):
            following = following or request.referrer  # no script will load the page again
        return redirect(following, 303) if following else ("", 204)

    return carry_out


def _changed(change: Action) -> str | None:
    with table().changing(g.address, g.phone) as game:
        if change.__name__ not in FOR_A_LEFT_GAME:
            table().check_may_change(game, g.phone)
        try:
            return change(game)
        except StaleError:
            raise StaleError(by_another_phone=game.changed_by not in ("", g.phone)) from None


def is_a_poll() -> bool:
    """Say whether the page's script asks for news, as against a person who opens the page."""
    return "X-Version" in request.headers


def is_up_to_date(*shown: object) -> bool:
    """A phone asks every second, with the version that it has. That is not use."""
    version = stamp(table().version, *shown)
    g.version = version
    if not is_a_poll():
        table().last_used = time.monotonic()
        table().visitors.put((request.remote_addr or "", request.user_agent.string))
    return request.headers.get("X-Version") == version


def render(name: str, game: OpenGame, **values: object) -> str:
    entry = game.entry
    values.update(game=game, entry=entry, rules=entry.rules)
    values.update(evening=table().evening, batch=table().batch)
    values.update(change=entry.what_changed(), said=game.said_to(g.phone, name))
    values.update(is_elsewhere=table().is_elsewhere(game))
    return render_template(f"{name}.html", hidden=entry.contents.is_hidden, **values)


def link_to(game: OpenGame) -> str:
    earlier = 1 if game.is_of_another_evening else None
    return url_for("game.show", address=game.address, earlier=earlier)


def check_nothing_has_changed(entry: Entry) -> None:
    check_as_shown(request.form["shown"], game_stamp(entry))


def named_player(entry: Entry, field: str = "player") -> Player:
    return still_there(entry.find_even_if_renamed(request.form[field]))


def player_as_shown(entry: Entry) -> Player:
    """The form's player, whose kingdom must be the one that its screen showed."""
    player = named_player(entry)
    check_as_shown(request.form["stamp"], player_stamp(player))
    return player
