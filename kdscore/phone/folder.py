"""The routes about the games folder: tonight's game, the season, and the list of games."""

from collections.abc import Collection
from math import ceil
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry import earlier_games
from kdscore.messages import season as season_words
from kdscore.phone.open_games import OpenGame, addresses_in_the_folder
from kdscore.phone.routing import action, is_up_to_date, link_to, table
from kdscore.phone.stamps import stamp
from kdscore.storage import changed_at, games_folder, games_in

_GAMES_A_PAGE = 20

folder_routes = Blueprint("folder", __name__)


@folder_routes.get("/")
def tonight() -> ResponseReturnValue:
    with table().lock:
        games = table().games
        before = games.current
        game = games.in_place_of_a_new_game() if "new" in request.args else games.tonight()
        if game is not before:
            table().note_a_change()
        return redirect(link_to(game), 303)


@folder_routes.get("/games/")
def season() -> ResponseReturnValue:
    """It is drawn without the lock, because reading a large folder takes seconds."""
    folder = stamp([(file, changed_at(file)) for file in games_in(games_folder())])
    standings = table().season(folder)
    if is_up_to_date(folder, standings is None):
        return "", 204
    addresses = addresses_in_the_folder()
    games = earlier_games.own_games(standings) if standings else []
    games = [game for game in games if game.file in addresses]
    pages = max(ceil(len(games) / _GAMES_A_PAGE), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), pages)
    return render_template(
        "season.html",
        season=standings,
        listed=games[(number - 1) * _GAMES_A_PAGE : number * _GAMES_A_PAGE],
        number=number,
        pages=pages,
        addresses=addresses,
        words=season_words,
        link_with=_link_with,
        back=_way_back(addresses.values()),
    )


def _link_with(**changes: Any) -> str:
    """This page again, with another value in its address."""
    values: dict[str, Any] = {key: request.args.get(key) for key in ("came_from", "earlier")}
    return url_for("folder.season", **values | changes)


def _way_back(addresses: Collection[str]) -> str:
    came_from = request.args.get("came_from")
    with table().lock:
        if came_from in addresses or table().games.is_open(came_from):
            return url_for("game.show", address=came_from, earlier=request.args.get("earlier"))
    return url_for("folder.tonight")


@action
def redate(game: OpenGame) -> None:
    game.entry.set_date(earlier_games.checked_date(request.form["date"]))
    game.entry.check_saved()


@action
def delete(game: OpenGame) -> None:
    table().games.delete(game)
