"""The pages that ask for confirmation before something is removed or a hidden result is shown."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.language import tr
from kdscore.model.player import Player
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import page, render


class _YesButton(NamedTuple):
    """The button that confirms: its label, the action that it posts to, and the form's values."""

    label: str
    action: str
    values: Mapping[str, str]


def _player_in_the_address(game: OpenGame) -> Player | None:
    """Return the player whom the request's `name` parameter names, or None if there is none."""
    return game.entry.find_even_if_renamed(request.args.get("name", ""))


@page("/remove")
def ask_to_remove(game: OpenGame) -> ResponseReturnValue:
    """Draw the page that asks whether to remove a player who has a kingdom or a score."""
    player = _player_in_the_address(game)
    if not player:
        return redirect(url_for("game.settings"), 303)
    question = tr("Remove {player}, with the kingdom or the score?", player=player.name)
    yes = _YesButton(tr("Yes, remove {player}", player=player.name), "remove", {"sure": "yes"})
    return _confirmation_page(game, player, question, url_for("game.settings"), yes)


@page("/clear")
def ask_to_clear(game: OpenGame) -> ResponseReturnValue:
    """Draw the page that asks whether to clear a player's score that was counted by hand."""
    player = _player_in_the_address(game)
    if not player or player.points_by_hand is None:
        return redirect(url_for("game.show"), 303)
    question = tr("Clear the score that was counted by hand for {player}?", player=player.name)
    yes = _YesButton(tr("Yes, clear it"), "start_over", {})
    return _confirmation_page(game, player, question, url_for("game.player", name=player.name), yes)


@page("/score")
def ask_to_score(game: OpenGame) -> ResponseReturnValue:
    """Draw the page that asks whether a typed score should replace a player's kingdom."""
    player = _player_in_the_address(game)
    if not player or not player.kingdom.squares:
        return redirect(url_for("game.show"), 303)
    points = request.args.get("points", "")
    question = tr("Use {score} in place of {player}'s kingdom?", score=points, player=player.name)
    yes = _YesButton(tr("Yes, replace it"), "score", {"points": points, "sure": "yes"})
    return _confirmation_page(game, player, question, url_for("game.player", name=player.name), yes)


@page("/forget")
def ask_to_forget(game: OpenGame) -> ResponseReturnValue:
    """Draw the page that asks whether to remove a person from the household."""
    member = game.entry.household.find(request.args.get("name", ""))
    if not member:
        return redirect(url_for("game.settings"), 303)
    question = tr(
        "Remove {player} from the household, with the colour and any head start? The saved games "
        "stay as they are.",
        player=member.name,
    )
    label = tr("Yes, remove {player}", player=member.name)
    yes = _YesButton(label, "remove_from_the_household", {"name": member.name})
    return _confirmation_page(game, None, question, url_for("game.settings"), yes)


@page("/result")
def ask_to_reveal(game: OpenGame) -> ResponseReturnValue:
    """Draw the page that asks whether to show a hidden result without counting it first."""
    if g.draft or not game.entry.finished or not game.entry.contents.secrecy.is_hidden:
        return redirect(url_for("game.show"), 303)
    question = tr("Show the result on every phone, without counting?")
    yes = _YesButton(tr("Yes, show it"), "reveal", {})
    return _confirmation_page(game, None, question, url_for("game.show"), yes)


def _confirmation_page(
    game: OpenGame, player: Player | None, question: str, back: str, yes: _YesButton
) -> str:
    """Return the HTML of a yes-or-no question. `back` is the address to which "No" leads."""
    return render("ask", game, player=player, question=question, back=back, yes=yes)
