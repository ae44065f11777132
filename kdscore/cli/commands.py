"""The commands `score`, `check` and `place`. Each reads, prints, and returns its exit code."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from kdscore.advice.moves import placement_options
from kdscore.api import judge
from kdscore.cli import exits
from kdscore.cli.options import (
    Explain,
    File,
    Files,
    HeadStart,
    Invocation,
    Json,
    PlayerName,
    Png,
    Strict,
    command,
    read_head_starts,
)
from kdscore.cli.shared_options import BONUS_OPTIONS
from kdscore.editions.game import Game
from kdscore.formats.files import join, read_files
from kdscore.formats.grid.dominoes import read_domino
from kdscore.formats.inputs import is_photo_file
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation, unknown
from kdscore.model.text import fold_case, join_with_and
from kdscore.output import as_json
from kdscore.output.answers import write_placements
from kdscore.output.report import write_check, write_score
from kdscore.referee.result import GameResult, Standing


@command(is_translated=True)
def score(
    call: Invocation,
    files: Files,
    json: Json = False,
    explain: Explain = False,
    strict: Strict = False,
    svg: Annotated[
        str | None, typer.Option("--svg", metavar="FILE", help="Also write a score sheet as SVG.")
    ] = None,
    png: Png = None,
    head_start: HeadStart = None,
) -> int:
    """Score a game, break any tie, and name the winner.

    In FILE, write each kingdom below its player's name, with one row on each line:

    \b
      As text:     As YAML:
      Blue:        players:
      L1 F  F1       Blue: |
      L  C  W          L1 F  F1
      L  M2 S          L  C  W
                       L  M2 S

    \b
      W wheat   F forest   L lake
      G grass   S swamp    M mine
      C castle  . hole     ! giant

    Crowns follow the letter: M2 is a mine with two crowns, and M2! has a giant on one of them.
    For a score that you counted by hand, write Pink: 45 in place of a kingdom.

    FILE may also be a photo, a CSV file, the name of a saved game, - for standard input, or a
    kingdom with / between its rows, such as l1ff1/lcw/lm2s. Several are joined into one game.
    """
    head_starts = read_head_starts(head_start)
    game = call.game(files)
    if head_starts:
        from kdscore.entry.head_starts import with_head_starts  # loads all of `entry`

        game = replace(game, players=with_head_starts(game.players, head_starts))
    result = judge(_as_spoken(game, json=json))
    for kind, file in ("svg", svg), ("png", png):
        if file is not None:
            from kdscore.output.svg import score_sheet  # most runs write no file
            from kdscore.storage import save_sheet

            save_sheet(file, score_sheet(result), kind)
    call.screen.show(
        partial(as_json.result_json, result), partial(write_score, result=result, explain=explain)
    )
    if not json and any(map(is_photo_file, files)):
        call.screen.notify(
            tr("The game was not saved. To keep it, give the same photos to: kdscore enter")
        )
    fails = result.provisional if strict else result.has_open_error
    return exits.verdict(not fails)


@command(is_translated=False, not_in_help={*BONUS_OPTIONS, "tiebreak"})
def check(
    call: Invocation,
    files: Files,
    json: Json = False,
    explain: Explain = False,
    strict: Strict = False,
) -> int:
    """Check that every kingdom was built by the rules.

    It marks each misplaced domino and says how to settle it. A settled kingdom is still not legal,
    so get the final result from: kdscore score FILE

    Each file is checked as a game of its own. kdscore validate is the same command. The help of
    score shows how to write a file, and lists the bonuses and tie-breaks that decide who would win.
    """
    screen = call.screen
    names = iter(call.names)
    worst = exits.LEGAL
    for done, file in enumerate(files):
        screen.progress("Checking", done, len(files))
        try:
            game = call.game([file], names)
            result = judge(_as_spoken(game, json=json))
        except InputError as error:
            screen.complain(error)
            worst = exits.BAD_INPUT
            continue
        screen.show(
            partial(as_json.result_json, result),
            partial(write_check, result=result, explain=explain),
        )
        if not result.legal or (strict and result.provisional):
            worst = max(worst, exits.RULE_BROKEN)
    return worst


@command(is_translated=False, not_in_help={"tiebreak"})
def place(
    call: Invocation,
    file: File,
    domino: Annotated[str, typer.Argument(metavar="DOMINO", hidden=True)],
    player: PlayerName = None,
    json: Json = False,
) -> int:
    """Settle whether a domino must be placed.

    FILE holds the kingdom so far. DOMINO is its number or its halves: 19, W1F or w1-f.

    It draws every legal place with the score after it, best first, or says why the domino must be
    discarded.
    """
    source = call.open(file)
    (contents,) = read_files([source], call.added, names=call.names)
    result = judge(join([contents], [source.file] if source.file else [], call.added))
    standing, *others = chosen_players(result, player)
    if others:
        names = join_with_and(each.name for each in result.players)
        message = f"There are kingdoms of {names}. Choose one with --player."
        raise InputError(message, SourceLocation(file))
    if not standing.kingdom.castles:
        message = f"{standing.name}'s kingdom has no castle to build from. Write C where it stands."
        raise InputError(message, standing.player.place)
    notation = contents.options.plus(call.added).notation()
    tile = read_domino(domino, result.game.rules, notation)
    options = placement_options(result, standing, tile)
    call.screen.show(
        lambda: as_json.placements_json(options),
        lambda page: write_placements(page, options, result),
    )
    return exits.verdict(not standing.verdict.has_open_error)


def _as_spoken(game: Game, *, json: bool) -> Game:
    """Return the game with players' names that read well in a sentence, such as "Photo 3".

    The names stay as they are for JSON, or if two players would get the same name.
    """
    players = tuple(replace(each, name=each.spoken_name) for each in game.players)
    is_clear = len({each.key for each in players}) == len(players)
    return replace(game, players=players) if is_clear and not json else game


def chosen_players(result: GameResult, name: str | None) -> list[Standing]:
    """Return a list of just the named player, or of all players if `name` is None.

    Raise `InputError` if no player has the name.
    """
    if name is None:
        return list(result.players)
    for standing in result.players:
        if standing.player.key == fold_case(name.strip()):
            return [standing]
    names = [standing.name for standing in result.players]
    file = result.game.files[0] if result.game.files else None
    raise unknown(name, names, "player", SourceLocation(file))
