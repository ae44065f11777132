"""The routes for counting together. Where a phone has got to is in its address."""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from kdscore.entry.questions import questions
from kdscore.model.player import Player
from kdscore.phone.counting import Shows, last_steps, steps_of
from kdscore.phone.open_games import OpenGame
from kdscore.phone.routing import render, table


def _step_number(steps: int) -> int:
    """Counted from 0. The way back from the next player asks for -1, which is the last."""
    wanted = request.args.get("step", 0, type=int)
    return steps - 1 if wanted < 0 else min(wanted, steps - 1)


def _link(player: Player, step: int) -> str:
    return url_for("game.counting", name=player.name, step=step, all=request.args.get("all"))


def _can_be_counted(game: OpenGame) -> bool:
    return game.entry.finished and not questions(game.entry, with_stakes=False)


def counting(game: OpenGame) -> ResponseReturnValue:
    entry = game.entry
    player = entry.find_even_if_renamed(request.args.get("name", ""))
    if not player or not _can_be_counted(game):
        return redirect(url_for("game.show"), 303)
    seat = entry.players.index(player)
    standing = entry.result().players[seat]
    steps = steps_of(standing.score)
    number = _step_number(len(steps))
    back = _link(player, number - 1)
    on = _link(player, number + 1)
    if number == 0:
        has_one_before = "all" in request.args and seat > 0
        back = _link(entry.players[seat - 1], -1) if has_one_before else url_for("game.show")
    if number == len(steps) - 1:
        game.counted.add(player.key)
        on = _after_the_total(game, seat)
    step = steps[number]
    return render("counting", game, standing=standing, step=step, back=back, on=on)


def _after_the_total(game: OpenGame, seat: int) -> str:
    players = game.entry.players
    if "all" in request.args and seat + 1 < len(players):
        return _link(players[seat + 1], 0)
    is_hidden = table().hides_the_scores_of(game)
    is_due = game.everyone_has_counted if is_hidden else "all" in request.args
    return url_for("game.crowning" if is_due else "game.show")


def crowning(game: OpenGame) -> ResponseReturnValue:
    is_too_early = table().hides_the_scores_of(game) and not game.everyone_has_counted
    if is_too_early or not _can_be_counted(game):
        return redirect(url_for("game.show"), 303)
    result = game.entry.result()
    steps = list(last_steps(result))
    number = _step_number(len(steps))
    back = url_for("game.crowning", step=number - 1)
    on = url_for("game.crowning", step=number + 1)
    if number == 0:
        back = url_for("game.counting", name=game.entry.players[-1].name, step=-1, all=1)
    if steps[number] is Shows.WINNER:
        on = url_for("game.show")
        if not game.is_revealed:
            game.is_revealed = True
            table().note_a_change()
    return render("crowning", game, result=result, shows=steps[number], back=back, on=on)


def reveal(game: OpenGame) -> None:
    game.is_revealed = True


def count_first(game: OpenGame) -> None:
    is_on = request.form["is_on"] == "yes"
    if is_on != game.entry.contents.counts_first:
        game.entry.set_counting_first(is_on)
        game.is_revealed = False
