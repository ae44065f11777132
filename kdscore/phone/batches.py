"""The routes for photos of several games: their division, and going from one game to the next."""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry import dividing
from kdscore.formats.contents import GameFile
from kdscore.phone.open_games import OpenGame, address_of
from kdscore.phone.routing import action, check_nothing_has_changed, link_to, page, render, table
from kdscore.phone.stamps import still_there


def _cuts(contents: GameFile) -> list[int]:
    """The division is in the phone's address until it is confirmed."""
    if "cuts" not in request.values:
        return dividing.likely_cuts(contents)
    given = request.values["cuts"].split("-")
    return [n for n in range(1, len(dividing.from_the_gallery(contents))) if str(n) in given]


@page("/division")
def division(game: OpenGame) -> ResponseReturnValue:
    contents = game.entry.contents
    if not dividing.from_the_gallery(contents):
        return redirect(url_for("game.show"), 303)
    cuts = _cuts(contents)
    parts = dividing.divided(contents, cuts)

    def toggled(cut: int) -> str:
        changed = sorted(set(cuts) ^ {cut})
        return url_for("game.division", cuts="-".join(map(str, changed)))

    stays = dividing.part_that_stays(contents, parts)
    return render("division", game, division=parts, cuts=cuts, toggled=toggled, stays=stays)


@action
def divide(game: OpenGame) -> str:
    contents = game.entry.contents
    check_nothing_has_changed(game.entry)
    still_there(dividing.from_the_gallery(contents))
    parts = dividing.divided(contents, _cuts(contents))
    return link_to(table().games.divide(game, parts))


@action
def keep_together(game: OpenGame) -> str:
    check_nothing_has_changed(game.entry)
    game.entry.keep_from_the_gallery(dividing.from_the_gallery(game.entry.contents))
    return url_for("game.show")


@action
def next_photos(game: OpenGame) -> str:
    """The players may have been named only in the game before."""
    games = table().games
    waiting = still_there(games.next_of_the_batch(game))
    following = table().open_to_change(address_of(waiting))
    names_before = [each.name for each in game.entry.players]
    names = [each.name for each in following.entry.players]
    came_before = game.entry.finished and game.entry.contents.date <= following.entry.contents.date
    if came_before and not following.entry.playing and names != names_before:
        following.entry.play_again(game.entry.contents)
    return link_to(following)
