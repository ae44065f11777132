"""The pages that ask before a kingdom, a score or a person is dropped, or a result is shown."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.language import tr
from kdscore.model.player import Player
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import page, render


class Answer(NamedTuple):
    label: str
    action: str
    values: Mapping[str, str]


def _player(game: OpenGame) -> Player | None:
    return game.entry.find_even_if_renamed(request.args.get("name", ""))


@page("/remove")
def ask_to_remove(game: OpenGame) -> ResponseReturnValue:
    player = _player(game)
    if not player:
        return redirect(url_for("game.settings"), 303)
    question = tr("Remove {player}, with the kingdom or the score?", player=player.name)
    yes = Answer(tr("Yes, remove {player}", player=player.name), "remove", {"sure": "yes"})
    return _ask(game, player, question, url_for("game.settings"), yes)


@page("/clear")
def ask_to_clear(game: OpenGame) -> ResponseReturnValue:
    player = _player(game)
    if not player or player.points_by_hand is None:
        return redirect(url_for("game.show"), 303)
    question = tr("Clear the score that was counted by hand for {player}?", player=player.name)
    yes = Answer(tr("Yes, clear it"), "start_over", {})
    return _ask(game, player, question, url_for("game.player", name=player.name), yes)


@page("/score")
def ask_to_score(game: OpenGame) -> ResponseReturnValue:
    player = _player(game)
    if not player or not player.kingdom.squares:
        return redirect(url_for("game.show"), 303)
    points = request.args.get("points", "")
    question = tr("Use {score} in place of {player}'s kingdom?", score=points, player=player.name)
    yes = Answer(tr("Yes, replace it"), "score", {"points": points, "sure": "yes"})
    return _ask(game, player, question, url_for("game.player", name=player.name), yes)


@page("/forget")
def ask_to_forget(game: OpenGame) -> ResponseReturnValue:
    member = game.entry.household.find(request.args.get("name", ""))
    if not member:
        return redirect(url_for("game.settings"), 303)
    question = tr(
        "Remove {player} from the household, with the colour and any head start? The saved games "
        "stay as they are.",
        player=member.name,
    )
    label = tr("Yes, remove {player}", player=member.name)
    yes = Answer(label, "remove_from_the_household", {"name": member.name})
    return _ask(game, None, question, url_for("game.settings"), yes)


@page("/result")
def ask_to_reveal(game: OpenGame) -> ResponseReturnValue:
    if g.draft or not game.entry.finished or not game.entry.contents.secrecy.is_hidden:
        return redirect(url_for("game.show"), 303)
    question = tr("Show the result on every phone, without counting?")
    yes = Answer(tr("Yes, show it"), "reveal", {})
    return _ask(game, None, question, url_for("game.show"), yes)


def _ask(game: OpenGame, player: Player | None, question: str, back: str, yes: Answer) -> str:
    return render("ask", game, player=player, question=question, back=back, yes=yes)
