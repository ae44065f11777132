"""The `import` command, and its report of what it did."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import PurePath
from typing import Annotated

import typer

from kdscore.cli import exits
from kdscore.cli.options import Files, Invocation, Players, command, read_names
from kdscore.games import importing
from kdscore.games.import_saving import replaced_folder
from kdscore.games.importing import Answer, Change, DoubtfulPlay, ImportReport
from kdscore.games.played import commonest
from kdscore.language import tr, tr_count
from kdscore.messages import season as words
from kdscore.messages.terms import listed
from kdscore.model.errors import InputError
from kdscore.model.season import PlayedGame
from kdscore.model.text import fold_case
from kdscore.output.page import Page
from kdscore.output.season import write_warnings

_MOST_LISTED = 5


@command(is_translated=True, has_rule_options=False)
def import_logs(
    call: Invocation,
    files: Files,
    players: Players = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be done, and save nothing.")
    ] = False,
    restore: Annotated[
        bool, typer.Option("--restore", help="Bring back the log's games that you deleted.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="The rows in question correct the earlier games.")
    ] = False,
    keep_both: Annotated[
        bool, typer.Option("--keep-both", help="The rows in question are new games.")
    ] = False,
) -> int:
    """Add the games of an old score log to the season.

    FILE is a sheet of scores (CSV, .xlsx or .ods), a BG Stats export, or BoardGameGeek's plays as
    XML. It is never changed. A sheet has a row for each game:

    \b
      Date,Blue,Pink
      2026-03-06,44,38

    Import a log again to add its new games. If a row may be a game that is already there, as after
    you have corrected a sheet, kdscore lists that row and saves nothing. Import it once more with
    --replace or --keep-both.
    """
    if replace and keep_both:
        raise InputError(tr("Give either --replace or --keep-both."))
    answer = Answer.SAME_GAMES if replace else Answer.OTHER_GAMES if keep_both else None
    progress = partial(call.screen.progress, tr("Importing"))
    names = read_names(players, "--players")
    done = importing.import_logs(
        files, names, progress, answer=answer, is_a_dry_run=dry_run, restores=restore
    )
    call.screen.end_progress()
    with call.screen.page() as page:
        if done.unanswered:
            _write_the_question(page, done)
            return exits.BAD_INPUT
        if dry_run:
            page.say(tr("This is a dry run, and nothing was saved. An import would say:"))
        _write_what_is_new(page, done)
        _write_what_was_left(page, done)
        write_warnings(page, done.warned)
        unclear_dates = [game.date for game in done.added if not game.day and game.date]
        if unclear_dates:
            page.warn(words.unclear_dates_warning(unclear_dates))
    return exits.LEGAL


def _write_the_question(page: Page, done: ImportReport) -> None:
    """Write the rows that may be games already saved, and the options that answer for them.

    Every doubtful row is listed, because one answer applies to them all.
    """
    heading = tr_count(
        "Nothing was saved, because {count} row may be a game that kdscore has seen before.",
        "Nothing was saved, because {count} rows may be games that kdscore has seen before.",
        len(done.unanswered),
    )
    page.say(heading, "bold")
    for doubt in done.unanswered:
        page.gap()
        page.say(_with_its_place(doubt.logged))
        page.say(_what_it_may_be(doubt))
    page.gap()
    _write_what_is_not_in_question(page, done)
    page.gap()
    page.say(tr("Import again with one of these options:"), "bold")
    page.say(
        tr(
            "--replace, if they are the same games. Each row replaces its imported game, and the "
            "old version is backed up. A game that you entered or deleted in kdscore stays as it "
            "is."
        )
    )
    page.say(tr("--keep-both, if they are different games. The rows are added."))


def _write_what_is_not_in_question(page: Page, done: ImportReport) -> None:
    """Write the rows that either answer would add, and the games that have left the log."""
    rows = {doubt.logged.place for doubt in done.unanswered}
    if new := [game for game in done.added if game.place not in rows]:
        page.say(tr("Other rows, which either answer adds: {count}.", count=len(new)))
        _write_some(page, list(map(_with_its_place, new)))
    games = {doubt.saved.place for doubt in done.unanswered if doubt.saved}
    _write_what_is_gone(page, [game for game in done.gone if game.place not in games])


def _write_what_is_gone(page: Page, games: Sequence[PlayedGame]) -> None:
    """Write the imported games that the log has lost but kdscore keeps, if there are any."""
    if games:
        page.say(tr("No longer in the log, but kept: {count}.", count=len(games)))
        _write_some(page, list(map(_with_its_place, games)))


def _what_it_may_be(doubt: DoubtfulPlay) -> str:
    """Return the "may be ..." line that names the game that a doubtful row resembles."""
    if doubt.saved:
        game = _with_its_place(doubt.saved)
        if doubt.saved.is_imported:
            return tr("may be {game}", game=game)
        return tr("may be {game} (entered in kdscore)", game=game)
    day, _, scores = doubt.candidate.scoreline
    seats = (f"{name.title()} {points}" for name, points in sorted(scores))
    return tr("may be {game} (deleted or damaged)", game=", ".join([day or tr("No date"), *seats]))


def _write_what_is_new(page: Page, done: ImportReport) -> None:
    """Write which games were added, changed or replaced, and how many were there already."""
    if done.added:
        added = tr_count(
            "Added {count} game, for {players}.",
            "Added {count} games, for {players}.",
            len(done.added),
            players=_players(done.added),
        )
        page.say(f"{added} {_dates(done.added)}", "bold")
    elif not done.changed and not done.replaced:
        page.say(tr("No game was added."), "bold")
    if done.changed:
        games = [each.logged for each in done.changed]
        changed = tr_count(
            "Changed {count} game that was corrected in the log, for {players}.",
            "Changed {count} games that were corrected in the log, for {players}.",
            len(games),
            players=_players(games),
        )
        page.say(f"{changed} {_dates(games)}", "bold")
        _write_some(page, [_from_and_to(each, "→") for each in done.changed])
    if done.replaced:
        replaced = tr_count(
            "Replaced {count} game. Its old file is in {folder}.",
            "Replaced {count} games. Their old files are in {folder}.",
            len(done.replaced),
            folder=replaced_folder(),
        )
        page.say(replaced, "bold")
        _write_some(page, [_from_and_to(each, "→") for each in done.replaced])
    if done.already_there:
        page.say(tr("Already in the games folder: {count}.", count=done.already_there))


def _write_what_was_left(page: Page, done: ImportReport) -> None:
    """Write which games and rows the import left alone or left out, and why."""
    if done.differing:
        page.warn(
            tr(
                "Different in kdscore and in the log, and left as in kdscore: {count}. The log's "
                "version is on the right. If that is the true one, correct the game in kdscore.",
                count=len(done.differing),
            )
        )
        _write_some(page, [_from_and_to(each, "/") for each in done.differing])
    if done.deleted:
        page.say(
            tr(
                "Deleted in kdscore, and so left out: {count}. To get those back, add --restore.",
                count=len(done.deleted),
            )
        )
        _write_some(page, list(map(words.game_in_short, done.deleted)))
    _write_what_is_gone(page, done.gone)
    if done.left_out:
        page.say(tr("Left out, for the reasons below: {count}.", count=done.left_out))
    if done.other_games and done.added:
        page.say(
            tr("Plays of other games are left out: {games}.", games=commonest(done.other_games))
        )


def _write_some(page: Page, lines: Sequence[str]) -> None:
    """Write the first few lines as a list, and then how many more there are."""
    for line in lines[:_MOST_LISTED]:
        page.say(f"- {line}")
    if len(lines) > _MOST_LISTED:
        page.say(f"- {tr('{count} more', count=len(lines) - _MOST_LISTED)}")


def _players(games: Iterable[PlayedGame]) -> str:
    """Return the names of everyone in these games as a phrase, each name once."""
    names = {fold_case(each.name): each.name for game in games for each in game.appearances}
    return listed(names.values())


def _dates(games: Sequence[PlayedGame]) -> str:
    """Return a sentence that gives the span of these games' dates, or says that they have none."""
    dates = words.span_of([game.day for game in games if game.day])
    return tr("Played: {dates}.", dates=dates) if dates else tr("Without dates.")


def _with_its_place(game: PlayedGame) -> str:
    """Return a game in a few words, after the name of the file or row that holds it."""
    return f"{PurePath(game.place).name}: {words.game_in_short(game)}"


def _from_and_to(change: Change, sign: str) -> str:
    """Return a line with a game's file, its saved version, `sign`, and its version in the log.

    If the two versions read the same, each also names its kind of game and its winners.
    """
    games = list(change)
    sides = list(map(words.game_in_short, games))
    if sides[0] == sides[1]:
        winners = [listed([each.name for each in game.winners] or ["?"]) for game in games]
        sides = [
            f"{side} ({game.game.capitalize()}; {names})"
            for side, game, names in zip(sides, games, winners, strict=True)
        ]
    return f"{PurePath(change.saved.file).name}: {sides[0]} {sign} {sides[1]}"
