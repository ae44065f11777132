"""The routes about the games folder: the current game, the season, and the list of games."""

from collections.abc import Collection
from datetime import date
from functools import partial
from math import ceil
from pathlib import PurePath
from typing import Any

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.formats.logs.play import TITLES
from kdscore.games.file_cache import state_of
from kdscore.games.folder import checked_date, games_folder, games_in, prefix_of
from kdscore.games.played import GamesInFile
from kdscore.games.season import folder_games, season_of
from kdscore.language import spoken, tr
from kdscore.messages import season as season_words
from kdscore.model.season import Appearance, Flaw, FlawedFile, PlayedGame, Season
from kdscore.output.png import as_png
from kdscore.output.season_svg import season_sheet
from kdscore.phone.open_games import OpenGame, addresses_in_the_folder
from kdscore.phone.routing import (
    action,
    folder_routes,
    is_a_poll,
    is_up_to_date,
    link_to,
    question_about_leaving,
    shared,
)
from kdscore.phone.stamps import stamp

_GAMES_A_PAGE = 20
_ON_THEIR_ROWS = (
    Flaw.HALF_ENTERED,
    Flaw.OPEN_WINNER,
    Flaw.HIDDEN,
    Flaw.PROVISIONAL,
    Flaw.FRAME_IN_DOUBT,
)


@folder_routes.get("/")
def current() -> ResponseReturnValue:
    """Redirect to the current game's page, beginning a game if there is none.

    A phone that has a draft is first asked about leaving it.
    """
    with shared().lock:
        if question := question_about_leaving():
            return question
        evening = shared().evening
        before = evening.current
        game = evening.current_game()
        if game is not before:
            shared().note_a_change()
        return redirect(link_to(game), 303)


@folder_routes.post("/another")
def another_game() -> ResponseReturnValue:
    """Begin another game, unless the current one is empty, and redirect to its page."""
    with shared().lock:
        game = shared().evening.start_another()
        shared().note_a_change()
        return redirect(link_to(game), 303)


@folder_routes.get("/games/")
def season() -> ResponseReturnValue:
    """Draw the page with the season's standings and the list of games.

    It is drawn without holding the lock, because reading a large folder takes seconds.
    """
    if question := question_about_leaving():
        return question
    folder = _state_of_the_folder()
    found = shared().folder_games((folder, spoken()), tries_again=not is_a_poll())
    if is_up_to_date(folder, found is None):
        return "", 204
    addresses = addresses_in_the_folder()
    standings = None if found is None else _filtered_season(found)
    games = standings.played if standings else ()
    pages = max(ceil(len(games) / _GAMES_A_PAGE), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), pages)
    kinds = {game.game for file in found or () for game in file.games}
    return render_template(
        "season.html",
        season=standings,
        listed=games[(number - 1) * _GAMES_A_PAGE : number * _GAMES_A_PAGE],
        waiting=[each for each in games if each.left_out == (Flaw.OPEN_WINNER, "")],
        warnings=_warnings(standings) if standings else [],
        kinds={kind: title for kind, title in TITLES.items() if kind in kinds},
        picture=_link_with("folder.picture", shown=folder),
        number=number,
        pages=pages,
        addresses=addresses,
        words=season_words,
        why=_row_warning,
        link_with=partial(_link_with, "folder.season"),
        back=_way_back(addresses.values()),
    )


@folder_routes.get("/season.png")
def picture() -> Response:
    """Return the season's standings as a PNG image."""
    sheet = season_sheet(_filtered_season(folder_games()))
    return Response(shared().with_pictures(lambda: as_png(sheet)), mimetype="image/png")


def _state_of_the_folder() -> str:
    """Return a short hash that changes whenever a file in the games folder changes."""
    return stamp([(file, hash(state_of(file))) for file in games_in(games_folder())])


def _filtered_season(found: list[GamesInFile]) -> Season:
    """Return the season of these games, limited to the year and the game that the request names.

    The scores of hidden games are left out.
    """
    since = date(date.today().year, 1, 1) if request.args.get("this_year") else None
    found = [file._replace(games=list(map(_without_a_secret, file.games))) for file in found]
    return season_of(found, since=since, game=request.args.get("game"))


def _without_a_secret(game: PlayedGame) -> PlayedGame:
    """Return the game unchanged or, if its result is hidden, with only the players' names."""
    if not game.is_hidden:
        return game
    seats = tuple(Appearance(each.name, 0, 0, 0) for each in game.appearances)
    game = game._replace(appearances=seats, winner_is_open=False)
    return game._replace(left_out=(Flaw.HIDDEN, ""), flaws=())


def _row_warning(game: PlayedGame) -> str:
    """Return the warning to show on a game's row in the list, or "" if it has none."""
    if not game.left_out:
        return _in_words(game, game.flaws[0]) if game.flaws else ""
    reason = _in_words(game, game.left_out)
    return f"{tr('It does not count.')} {reason}" if game.is_finished else reason


def _in_words(game: PlayedGame, flaw: tuple[Flaw, str]) -> str:
    """Return the sentence that explains one flaw of a game on the season's page."""
    kind, detail = flaw
    if kind is Flaw.HALF_ENTERED:
        return tr("It does not count until it is finished.")
    if kind is Flaw.HIDDEN:
        return tr("Its result is hidden until it has been counted.")
    if kind is Flaw.OPEN_WINNER:
        return tr("It waits for an answer.")
    if kind in (Flaw.PROVISIONAL, Flaw.FRAME_IN_DOUBT):
        return tr("It has a problem to settle.")
    return season_words.warning_about(_without_folders(FlawedFile(game.place, kind, detail)))


def _warnings(standings: Season) -> list[str]:
    """Return the warnings to show for the whole season.

    They are the terminal's warnings, except for the flaws that each game's own row shows.
    """
    flawed = [
        _without_folders(each) for each in standings.flawed if each.flaw not in _ON_THEIR_ROWS
    ]
    warnings = season_words.warnings_by_kind(standings._replace(flawed=tuple(flawed), kinds=()))
    mix = [season_words.season_mix(standings)] if len(standings.kinds) > 1 else []
    return [*warnings, *mix]


def _without_folders(flawed: FlawedFile) -> FlawedFile:
    """Return a file's flaw with the folders removed from the paths that it mentions."""
    detail = flawed.detail.replace(prefix_of(games_folder()), "")
    return FlawedFile(PurePath(flawed.file).name, flawed.flaw, detail)


def _link_with(endpoint: str, **changes: Any) -> str:
    """Return an endpoint's address with the request's filters and way back, plus these changes."""
    kept = "came_from", "game", "this_year"
    values: dict[str, Any] = {key: request.args.get(key) for key in kept}
    return url_for(endpoint, **values | changes)


def _way_back(addresses: Collection[str]) -> str:
    """Return the address for the season page's Back button.

    That is the game from which the phone came, if it still exists, or else the current game.
    """
    came_from = request.args.get("came_from")
    with shared().lock:
        if came_from in addresses or shared().games.is_open(came_from):
            return url_for("game.show", address=came_from)
    return url_for("folder.current")


@action("/do/redate", is_a_correction=True)
def redate(game: OpenGame) -> str | None:
    """Set the game's date to the one in the form.

    For a finished game, return the address of its page, which shows the draft. Otherwise return
    None, so that the phone stays on its page.
    """
    game.entry.set_date(checked_date(request.form["date"]))
    game.entry.check_saved()
    return link_to(game) if game.entry.finished else None


@action("/do/delete", is_a_correction=False)
def delete(game: OpenGame) -> None:
    """Delete the game and its file, and work out again which game is the current one."""
    shared().games.delete(game)
    shared().evening.look_at_the_folder()
