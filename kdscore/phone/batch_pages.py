"""The routes for photos of several games: their division, and going from one game to the next."""

from collections.abc import Iterable
from typing import Any

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry import dividing
from kdscore.entry.new_game import carry_on_from
from kdscore.formats.contents import GameFile
from kdscore.language import tr
from kdscore.phone.open_games import OpenGame, address_of
from kdscore.phone.routing import check_nothing_has_changed, link_to, render, table
from kdscore.phone.stamps import check_is_offered, stamp, still_there


def _photos_stamp(contents: GameFile) -> str:
    return stamp([(each.fingerprint, each.taken) for each in dividing.from_the_gallery(contents)])


def _cuts(contents: GameFile) -> list[int]:
    """The division is in the phone's address until it is confirmed, or other photos come."""
    if request.values.get("photos") != _photos_stamp(contents):
        return dividing.likely_cuts(contents)
    given = request.values.get("cuts", "").split("-")
    return [n for n in range(1, len(dividing.from_the_gallery(contents))) if str(n) in given]


def _division_values(contents: GameFile, cuts: Iterable[int]) -> dict[str, Any]:
    return {"cuts": "-".join(map(str, sorted(cuts))), "photos": _photos_stamp(contents)}


def division(game: OpenGame) -> ResponseReturnValue:
    contents = game.entry.contents
    if g.draft or not dividing.from_the_gallery(contents):
        return redirect(url_for("game.show"), 303)
    cuts = _cuts(contents)
    parts = dividing.divided(contents, cuts)

    def toggled(cut: int) -> str:
        return url_for("game.division", **_division_values(contents, set(cuts) ^ {cut}))

    return render(
        "division",
        game,
        division=parts,
        as_shown=_division_values(contents, cuts),
        toggled=toggled,
        stays=dividing.part_that_stays(contents, parts),
    )


def leave_photo_out(game: OpenGame) -> str:
    """The other photos stay in the games that the page showed."""
    entry = game.entry
    check_nothing_has_changed(entry)
    places = [str(n) for n in range(len(dividing.from_the_gallery(entry.contents)))]
    check_is_offered(request.form["place"], places)
    place = int(request.form["place"])
    cuts = {cut - 1 if cut > place else cut for cut in _cuts(entry.contents)}
    entry.claim(None, place)  # those from the gallery come first
    game.tell(g.phone, tr("That kingdom was left out. Undo brings it back."))
    return url_for("game.division", **_division_values(entry.contents, cuts))


def divide(game: OpenGame) -> str:
    contents = game.entry.contents
    check_nothing_has_changed(game.entry)
    still_there(dividing.from_the_gallery(contents))
    parts = dividing.divided(contents, _cuts(contents))
    was_given = table().evening.was_given(game)
    first = table().batch.divide(game, parts, keeps_its_file=was_given)
    table().evening.look_at_the_folder()
    return link_to(first)


def keep_together(game: OpenGame) -> str:
    check_nothing_has_changed(game.entry)
    game.entry.keep_from_the_gallery(dividing.from_the_gallery(game.entry.contents))
    return url_for("game.show")


def next_photos(game: OpenGame) -> str:
    """The players and the rules may have been set only in the game before."""
    waiting = still_there(table().batch.after(game))
    following = table().open_for(g.phone, address_of(waiting))
    came_before = game.entry.finished and game.entry.contents.date <= following.entry.contents.date
    if came_before and not following.read_error:
        carry_on_from(game.entry.contents, following.entry)
    return link_to(following)
