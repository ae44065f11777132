"""The routes about the games folder: tonight's game, the season, and the list of games."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry import earlier_games
from kdscore.messages import season as season_words
from kdscore.phone.open_games import OpenGame, addresses_in_the_folder
from kdscore.phone.routing import action, is_up_to_date, link_to, table
from kdscore.storage import changed_at, games_folder, games_in

folder_routes = Blueprint("folder", __name__)


@folder_routes.get("/")
def tonight() -> ResponseReturnValue:
    with table().lock:
        before = table().games.current
        game = table().games.tonight()
        if game is not before:
            table().note_a_change()
        return redirect(link_to(game), 303)


@folder_routes.get("/games/")
def season() -> ResponseReturnValue:
    """It is drawn without the lock, because reading a large folder takes seconds."""
    if is_up_to_date([(file, changed_at(file)) for file in games_in(games_folder())]):
        return "", 204
    standings, came_from = earlier_games.folder_season(), request.args.get("from")
    addresses = addresses_in_the_folder()
    games = [game for game in earlier_games.own_games(standings) if game.file in addresses]
    with table().lock:
        is_there = came_from in addresses.values() or table().games.is_open(came_from)
    return render_template(
        "season.html",
        season=standings,
        listed=games,
        addresses=addresses,
        words=season_words,
        back=url_for("game.show", address=came_from) if is_there else url_for("folder.tonight"),
    )


@action
def redate(game: OpenGame) -> None:
    game.entry.set_date(earlier_games.checked_date(request.form["date"]))
    game.entry.check_saved()


@action
def delete(game: OpenGame) -> None:
    table().games.delete(game)
