"""What every route does on the way in: take the lock, and open the game in its address."""

import time
from collections.abc import Callable
from functools import wraps

from flask import Blueprint, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry.entry import Entry
from kdscore.phone.open_games import OpenGame
from kdscore.phone.stamps import StaleError, game_stamp, stamp, still_there
from kdscore.phone.table import Table

Page = Callable[[OpenGame], ResponseReturnValue]
Action = Callable[[OpenGame], str | None]
"""Returns the page to go to, unless the phone stays on its own."""

game_routes = Blueprint("game", __name__, url_prefix="/games/<address>")


@game_routes.url_value_preprocessor
def _take_the_address(_endpoint: str | None, values: dict[str, str] | None) -> None:
    g.address = (values or {}).pop("address")


@game_routes.url_defaults
def _stay_in_the_game(_endpoint: str, values: dict[str, object]) -> None:
    """`earlier` says that a game was opened on purpose, and not from a bookmark or an old tab."""
    values.setdefault("address", g.get("address"))
    if values["address"] == g.get("address") and "earlier" in request.args:
        values.setdefault("earlier", 1)


def table() -> Table:
    found: Table = current_app.config["TABLE"]
    return found


def page(rule: str) -> Callable[[Page], Page]:
    """A page of one game."""

    def register(draw: Page) -> Page:
        @wraps(draw)
        def show() -> ResponseReturnValue:
            with table().lock:
                game = table().games.open(g.address)
                if _is_out_of_date(game):
                    return redirect(url_for("folder.tonight"), 303)
                g.shown = game_stamp(game.entry)
                troubles = game.read_error, game.entry.save_error
                if is_up_to_date(g.shown, *troubles):
                    return "", 204
                return draw(game)

        game_routes.get(rule)(show)
        return draw

    return register


def _is_out_of_date(game: OpenGame) -> bool:
    """Whether a phone should be led to tonight's game instead."""
    if game.is_of_another_evening:
        return "earlier" not in request.args
    is_blank = game is table().games.current and not game.saved.is_written
    is_loaded_anew = request.endpoint == "game.show" and "X-Version" not in request.headers
    return is_blank and is_loaded_anew and table().games.tonight() is not game


def action(change: Action) -> Action:
    """A tap on a page of one game. It changes that game and no other."""

    @wraps(change)
    def carry_out() -> ResponseReturnValue:
        table().last_used = time.monotonic()
        tap = request.form.get("tap", "")
        with table().lock:
            is_repeated = tap in table().answered  # it was sent again after a lost reply
            following = table().answered[tap] if is_repeated else _changed(change)
            table().note_the_answer(tap, following)
        return redirect(following, 303) if following else ("", 204)

    game_routes.post(f"/do/{change.__name__}")(carry_out)
    return change


def _changed(change: Action) -> str | None:
    game = table().open_to_change(g.address)
    before = game.entry.contents
    try:
        following = change(game)
    except StaleError:
        raise StaleError(by_another_phone=game.changed_by not in ("", g.phone)) from None
    if game.entry.contents is not before:
        game.changed_by = g.phone
    table().note_a_change()
    return following


def is_up_to_date(*shown: object) -> bool:
    """A phone asks every second, with the version that it has. That is not use."""
    version = stamp(table().version, *shown)
    g.version = version
    if "X-Version" not in request.headers:
        table().last_used = time.monotonic()
        table().visitors.put((request.remote_addr or "", request.user_agent.string))
    return request.headers.get("X-Version") == version


def render(name: str, game: OpenGame, **values: object) -> str:
    entry = game.entry
    games = table().games
    values.update(game=game, games=games, entry=entry, rules=entry.rules)
    return render_template(f"{name}.html", hidden=games.hides_the_scores_of(game), **values)


def link_to(game: OpenGame) -> str:
    earlier = 1 if game.is_of_another_evening else None
    return url_for("game.show", address=game.address, earlier=earlier)


def check_nothing_has_changed(entry: Entry) -> None:
    still_there(request.form["shown"] == game_stamp(entry))
