"""The `best` command."""

from typing import Annotated

import typer

from kdscore.advice.best.comparison import best_of, compare_with_best
from kdscore.cli import exits
from kdscore.cli.commands import chosen_players
from kdscore.cli.options import Invocation, Json, PlayerName, command
from kdscore.cli.shared_options import BONUS_OPTIONS
from kdscore.cli.stopwatch import Stopwatch
from kdscore.formats.grid.dominoes import read_hand
from kdscore.messages.answers import best_remark
from kdscore.model.errors import InputError
from kdscore.output import as_json
from kdscore.output.answers import write_best
from kdscore.referee.judge import referee


@command(is_translated=False, not_in_help={*BONUS_OPTIONS, "tiebreak", "misplays"})
def best(
    call: Invocation,
    file: Annotated[str | None, typer.Argument(metavar="FILE", hidden=True)] = None,
    player: PlayerName = None,
    dominoes: Annotated[
        str | None,
        typer.Option("--dominoes", metavar="LIST", help="Use these instead of a file: 3,19,48."),
    ] = None,
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="N", help="Time limit for each kingdom.")
    ] = 10,
    json: Json = False,
) -> int:
    """Find the best kingdom from the same dominoes.

    The dominoes are those of each kingdom in FILE, or those given with --dominoes.

    Any laying order is allowed, and dominoes may be left out. Bonuses do not count. At the time
    limit or on Ctrl-C, it shows the best that it has found and the most that could be possible.
    """
    if not seconds >= 0:
        raise InputError("--seconds cannot be below 0. Give a time such as 10.")
    result = None
    chosen = []
    if file is not None and dominoes is None:
        result = referee(call.game([file]))
        rules = result.game.rules
        chosen = chosen_players(result, player)
        with Stopwatch(seconds, call.screen) as watch:
            found = [
                compare_with_best(each, result.game, watch.start(each.name)) for each in chosen
            ]
    elif dominoes is not None and file is None and player is None:
        rules = call.added.rules()
        with Stopwatch(seconds, call.screen) as watch:
            found = [best_of(read_hand(dominoes, rules), rules, watch.start("Best"))]
    else:
        raise InputError("Give either a FILE or --dominoes 3,19,48. --player goes with a FILE.")
    legal = not any(each.verdict.has_open_error for each in chosen)
    if legal and not any(each.best for each in found):
        raise InputError(best_remark(found[0], rules), chosen[0].player.place)
    call.screen.show(
        lambda: as_json.best_json(found, rules), lambda page: write_best(page, found, rules, result)
    )
    return exits.INTERRUPTED if watch.interrupted else exits.verdict(legal)
