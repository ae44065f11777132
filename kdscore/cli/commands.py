"""The commands. Each reads, asks the referee, prints, and returns its exit code."""

from functools import partial
from typing import Annotated

import typer

from kdscore.advice.best.comparison import best_of, compare_with_best
from kdscore.advice.moves import placement_options
from kdscore.api import judge
from kdscore.cli import exits
from kdscore.cli.game_editor import GameEditor
from kdscore.cli.line_mode import LineMode
from kdscore.cli.options import Explain, File, Files, Json, PlayerName, Setting, Strict
from kdscore.cli.stopwatch import Stopwatch
from kdscore.formats.dominoes import read_domino, read_hand
from kdscore.formats.files import join, open_game, read_files
from kdscore.formats.source import Source
from kdscore.messages.answers import best_remark
from kdscore.model.errors import InputError, SourceLocation, unknown
from kdscore.model.result import Result, Standing
from kdscore.model.text import fold_case, join_with_and
from kdscore.output import as_json
from kdscore.output.answers import write_best, write_dynasty, write_placements
from kdscore.output.report import write_check, write_score
from kdscore.referee.judge import referee
from kdscore.referee.standings import dynasty as add_up_dynasty
from kdscore.storage import save_score_sheet


def score(
    setting: Setting,
    files: Files,
    json: Json = False,
    explain: Explain = False,
    strict: Strict = False,
    svg: Annotated[
        str | None, typer.Option("--svg", metavar="FILE", help="Also write a score sheet.")
    ] = None,
) -> int:
    """Check, score and rank one game.

    Several files are joined into one game, and - is standard input. Write each kingdom one row a
    line, below its player's name:

    \b
      Blue:
      L1 F  F1
      L  C  W
      L  M2 S

    \b
      W wheat   F forest   L lake
      G grass   S swamp    M mine
      C castle  . hole     ! giant

    Crowns follow the letter: M2 is a mine with two crowns, and M2! has a giant on one of
    them. Case and spaces are free, and / also ends a row, so l1ff1/lcw/lm2s is the same
    kingdom. Spreadsheets and YAML game files are read too.
    """
    result = judge(open_game(files, setting.extra))
    if svg is not None:
        save_score_sheet(svg, result)
    setting.screen.show(
        partial(as_json.result_json, result), partial(write_score, result=result, explain=explain)
    )
    return _exit_code(result, strict)


def check(
    setting: Setting,
    files: Files,
    json: Json = False,
    explain: Explain = False,
    strict: Strict = False,
) -> int:
    """Check that games are legal.

    Each file is its own game, and a bad file does not stop the rest. For the notation, see:
    kdscore score --help
    """
    screen, worst = setting.screen, exits.LEGAL
    for done, file in enumerate(files):
        screen.progress("Checking", done, len(files))
        try:
            result = judge(open_game([file], setting.extra))
        except InputError as error:
            screen.complain(error)
            worst = exits.BAD_INPUT
            continue
        screen.show(
            partial(as_json.result_json, result),
            partial(write_check, result=result, explain=explain),
        )
        worst = max(worst, _exit_code(result, strict))
    return worst


def enter(setting: Setting, file: File) -> int:
    """Type a game in at the table, row by row.

    It asks for a name, then for that player's rows, such as w1wfll. FILE is saved after
    every row, and the same command goes on where you stopped.

    \b
      (empty line)  end a short kingdom
      undo          take back a row
      edit Blue 3   retype Blue's row 3
      done          show the result
    """
    return exits.verdict(LineMode(GameEditor(file, setting.extra), setting.screen).run().legal)


def place(
    setting: Setting,
    file: File,
    domino: Annotated[str, typer.Argument(metavar="DOMINO", hidden=True)],
    player: PlayerName = None,
    json: Json = False,
) -> int:
    """Settle whether a domino must be placed.

    FILE holds the kingdom so far. DOMINO is its number or its halves: 19, W1F or w1-f.

    Draws every legal place with the score after it, best first, or says why the domino must be
    discarded.
    """
    (contents,) = read_files([Source.open(file)], setting.extra)
    result = judge(join([contents], [file], setting.extra))
    standing, *others = _chosen(result, player)
    if others:
        names = join_with_and(each.name for each in result.players)
        raise InputError(
            f"There are kingdoms of {names}. Choose one with --player.", SourceLocation(file)
        )
    if not standing.kingdom.castles:
        message = f"{standing.name}'s kingdom has no castle to build from. Write C where it stands."
        raise InputError(message, standing.player.place)
    notation = contents.options.plus(setting.extra).notation()
    options = placement_options(result, standing, read_domino(domino, result.game.rules, notation))
    setting.screen.show(
        lambda: as_json.placements_json(options),
        lambda page: write_placements(page, options, result),
    )
    return exits.verdict(standing.verdict.legal)


def dynasty(setting: Setting, files: Files, json: Json = False) -> int:
    """Add up several games, one a file.

    Players are matched by name, ignoring case. The highest total wins.
    """
    games = []
    for done, file in enumerate(files):
        setting.screen.progress("Scoring", done, len(files))
        games.append(referee(open_game([file], setting.extra)))
    standings = add_up_dynasty(games)
    setting.screen.show(
        lambda: as_json.dynasty_json(standings), lambda page: write_dynasty(page, standings)
    )
    return exits.verdict(all(game.legal for game in games))


def best(
    setting: Setting,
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
    extra, result, chosen = setting.extra, None, []
    if file is not None and dominoes is None:
        result = referee(open_game([file], extra))
        rules, chosen = result.game.rules, _chosen(result, player)
        with Stopwatch(seconds, setting.screen) as watch:
            found = [
                compare_with_best(each, result.game, watch.start(each.name)) for each in chosen
            ]
    elif dominoes is not None and file is None and player is None:
        rules = extra.rules()
        with Stopwatch(seconds, setting.screen) as watch:
            found = [best_of(read_hand(dominoes, rules), rules, watch.start("Best"))]
    else:
        raise InputError("Give either a FILE or --dominoes 3,19,48. --player goes with a FILE.")
    legal = all(each.verdict.legal for each in chosen)
    if legal and not any(each.best for each in found):
        raise InputError(best_remark(found[0], rules), chosen[0].player.place)
    setting.screen.show(
        lambda: as_json.best_json(found, rules), lambda page: write_best(page, found, rules, result)
    )
    return exits.INTERRUPTED if watch.interrupted else exits.verdict(legal)


def _exit_code(result: Result, strict: bool) -> int:
    return exits.verdict(result.legal and not (strict and result.provisional))


def _chosen(result: Result, name: str | None) -> list[Standing]:
    """The player of this name, or all of them."""
    chosen = [s for s in result.players if name is None or s.player.key == fold_case(name.strip())]
    if not chosen:
        names = [standing.name for standing in result.players]
        raise unknown(name or "", names, "player", SourceLocation(result.game.files[0]))
    return chosen
