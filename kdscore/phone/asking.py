"""The pages that ask before a kingdom or a score is dropped, or a result is changed or shown."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.language import tr
from kdscore.model.player import Player
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import render


class Answer(NamedTuple):
    label: str
    action: str
    values: Mapping[str, str]


def _player(game: OpenGame) -> Player | None:
    return game.entry.find_even_if_renamed(request.args.get("name", ""))


def ask_to_remove(game: OpenGame) -> ResponseReturnValue:
    player = _player(game)
    if not player:
        return redirect(url_for("game.settings"), 303)
    question = tr("Remove {player}, with the kingdom or the score?", player=player.name)
    yes = Answer(tr("Yes, remove {player}", player=player.name), "remove", {"sure": "yes"})
    return _ask(game, player, question, url_for("game.settings"), [yes])


def ask_to_clear(game: OpenGame) -> ResponseReturnValue:
    player = _player(game)
    if not player or player.points_by_hand is None:
        return redirect(url_for("game.show"), 303)
    question = tr("Clear the score that was counted by hand for {player}?", player=player.name)
    yes = Answer(tr("Yes, clear it"), "start_over", {})
    return _ask(game, player, question, url_for("game.player", name=player.name), [yes])


def ask_to_score(game: OpenGame) -> ResponseReturnValue:
    player = _player(game)
    if not player or not player.kingdom.squares:
        return redirect(url_for("game.show"), 303)
    points = request.args.get("points", "")
    question = tr("Use {score} in place of {player}'s kingdom?", score=points, player=player.name)
    yes = Answer(tr("Yes, replace it"), "score", {"points": points, "sure": "yes"})
    return _ask(game, player, question, url_for("game.player", name=player.name), [yes])


def ask_which_game(game: OpenGame) -> ResponseReturnValue:
    player = _player(game)
    if not player or not game.entry.finished:
        return redirect(url_for("game.settings"), 303)
    points = str(request.args.get("points", 0, type=int))
    question = tr(
        "This game is over. Which game is {player}'s head start of {points} for?",
        player=player.name,
        points=points,
    )
    to_this_game = {"points": points, "to_this_game": "yes"}
    answers = [
        Answer(tr("For the next game"), "head_start_in_the_next", {"points": points}),
        Answer(tr("For this game, which changes its result"), "head_start", to_this_game),
    ]
    return _ask(game, player, question, url_for("game.settings"), answers, shows_the_board=False)


def ask_to_reveal(game: OpenGame) -> ResponseReturnValue:
    if not game.entry.finished or not game.entry.contents.is_hidden:
        return redirect(url_for("game.show"), 303)
    question = tr("Show the result on every phone, without counting?")
    yes = Answer(tr("Yes, show it"), "reveal", {})
    return _ask(game, None, question, url_for("game.show"), [yes])


def _ask(
    game: OpenGame,
    player: Player | None,
    question: str,
    back: str,
    answers: list[Answer],
    *,
    shows_the_board: bool = True,
) -> str:
    board = player.kingdom if player and shows_the_board and player.kingdom.squares else None
    return render(
        "ask", game, player=player, question=question, back=back, answers=answers, board=board
    )
