"""The command `import`, and what it says that it did."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import PurePath
from typing import Annotated

import typer

from kdscore.cli import exits
from kdscore.cli.options import Files, Invocation, Players, read_names
from kdscore.games import importing
from kdscore.games.importing import Change, Imported
from kdscore.games.season import commonest
from kdscore.language import tr, tr_count
from kdscore.messages import season as words
from kdscore.messages.terms import listed
from kdscore.model.season import Played
from kdscore.model.text import fold_case
from kdscore.output.page import Page
from kdscore.output.season import write_warnings

_MOST_LISTED = 5


def import_logs(
    call: Invocation,
    files: Files,
    players: Players = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be done, and save nothing.")
    ] = False,
    restore: Annotated[
        bool, typer.Option("--restore", help="Add the log's games again that were deleted.")
    ] = False,
) -> int:
    """Save each play of a score log as a game.

    A FILE is a sheet of scores (CSV, .xlsx or .ods), a BG Stats export, or BoardGameGeek's plays as
    XML. The games go into the games folder. Import a log again for its new and corrected plays. The
    log is not changed.
    """
    progress = partial(call.screen.progress, tr("Importing"))
    names = read_names(players, "--players")
    done = importing.import_logs(files, names, progress, is_a_dry_run=dry_run, restores=restore)
    call.screen.end_progress()
    with call.screen.page() as page:
        if dry_run:
            page.say(tr("This is a dry run, and nothing was saved. An import would say:"))
        _write_what_is_new(page, done)
        _write_what_was_left(page, done)
        write_warnings(page, done.warned)
        unclear_dates = [game.date for game in done.added if not game.day and game.date]
        if unclear_dates:
            page.warn(words.unclear_dates_warning(unclear_dates))
        if done.perhaps_corrected:
            page.warn(words.corrections_warning(done.perhaps_corrected))
    return exits.LEGAL


def _write_what_is_new(page: Page, done: Imported) -> None:
    if done.added:
        added = tr_count(
            "Added {count} game, for {players}.",
            "Added {count} games, for {players}.",
            len(done.added),
            players=_players(done.added),
        )
        page.say(f"{added} {_dates(done.added)}", "bold")
    else:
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
    if done.already_there:
        page.say(tr("Already in the games folder: {count}.", count=done.already_there))


def _write_what_was_left(page: Page, done: Imported) -> None:
    if done.changed_in_both:
        page.warn(
            tr(
                "Corrected in both kdscore and the log, and left as in kdscore: {count}. Make the "
                "two agree. The log's version is on the right.",
                count=len(done.changed_in_both),
            )
        )
        _write_some(page, [_from_and_to(each, "/") for each in done.changed_in_both])
    if done.deleted:
        page.say(
            tr(
                "Deleted in kdscore, and so left out: {count}. To get those back, add --restore.",
                count=len(done.deleted),
            )
        )
        _write_some(page, list(map(_in_short, done.deleted)))
    if done.gone:
        page.say(tr("No longer in the log, but kept: {count}.", count=len(done.gone)))
        _write_some(page, [f"{PurePath(each.file).name}: {_in_short(each)}" for each in done.gone])
    if done.left_out:
        page.say(tr("Left out, for the reasons below: {count}.", count=done.left_out))
    if done.other_games and done.added:
        page.say(
            tr("Plays of other games are left out: {games}.", games=commonest(done.other_games))
        )


def _write_some(page: Page, lines: Sequence[str]) -> None:
    for line in lines[:_MOST_LISTED]:
        page.say(f"- {line}")
    if len(lines) > _MOST_LISTED:
        page.say(f"- {tr('{count} more', count=len(lines) - _MOST_LISTED)}")


def _players(games: Iterable[Played]) -> str:
    names = {fold_case(each.name): each.name for game in games for each in game.appearances}
    return listed(names.values())


def _dates(games: Sequence[Played]) -> str:
    dates = words.span_of([game.day for game in games if game.day])
    return tr("Played: {dates}.", dates=dates) if dates else tr("Without dates.")


def _in_short(game: Played) -> str:
    scores = [f"{each.name} {each.points}" for each in game.appearances if game.is_finished]
    return ", ".join([words.game_date(game), *scores])


def _from_and_to(change: Change, sign: str) -> str:
    """Where the points are the same, the game or the winner differs."""
    games = list(change)
    sides = list(map(_in_short, games))
    if sides[0] == sides[1]:
        winners = [listed([each.name for each in game.winners] or ["?"]) for game in games]
        sides = [
            f"{side} ({game.game.capitalize()}; {names})"
            for side, game, names in zip(sides, games, winners, strict=True)
        ]
    return f"{PurePath(change.saved.file).name}: {sides[0]} {sign} {sides[1]}"
