"""The `enter` command, which chooses between the full-screen editor and the line mode."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from kdscore.cli import exits
from kdscore.cli.line_mode import LineMode
from kdscore.cli.options import HeadStart, Invocation, command, read_head_starts
from kdscore.entry import seats
from kdscore.entry.entry import Entry
from kdscore.entry.head_starts import HeadStarts, check_they_play, give_head_starts
from kdscore.entry.new_game import new_game
from kdscore.entry.open_game import entry_of
from kdscore.formats.contents import GameFile
from kdscore.formats.inputs import is_photo_file, open_input
from kdscore.formats.photos import Photo
from kdscore.formats.retakes import refuse_poor_photos
from kdscore.games.current import Offers, find_offers
from kdscore.games.folder import make_games_folder, namesake
from kdscore.games.saved_game import SavedGame, file_for_a_new_game
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.player import Player


@command(is_translated=True)
def enter(
    call: Invocation,
    arguments: Annotated[list[str] | None, typer.Argument(metavar="FILE", hidden=True)] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Ask line by line, as for a screen reader.")
    ] = False,
    head_start: HeadStart = None,
) -> int:
    """Type a game in at the table, or correct one.

    It opens an editor that shows the board and the sums as you type, and saves every change.
    Without a FILE, it starts a new game in the games folder. Photos may be given too, and fill
    in their kingdoms. --names seats those players.

    With --plain or from a pipe, it reads a name and then that player's rows, such as w1wfll.

    \b
      (empty line)  end a short kingdom
      undo          take back a row
      edit Blue 3   retype Blue's row 3
      done          show the result
    """
    photos = [each for each in arguments or [] if is_photo_file(each)]
    files = [each for each in arguments or [] if each not in photos]
    for name in files:
        if Path(name).suffix.casefold() in (".jpg", ".jpeg", ".png", ".heic", ".webp", ".avif"):
            message = "There is no readable photo of this name. Check it."
            raise InputError(message, SourceLocation(name))
    if len(files) > 1:
        raise InputError("This is no photo, and a game has one file.", SourceLocation(files[1]))
    head_starts = read_head_starts(head_start)
    if not files:
        make_games_folder()
    saved = SavedGame(files[0] if files else None, call.added)
    if not plain and _has_a_full_screen():
        return _in_the_editor(call, saved, photos, head_starts, is_new=not files)
    if files and (other := namesake(files[0])):
        call.screen.notify(f"This is a new game. For the earlier one: kdscore enter {other}")
    return _line_by_line(call, saved, photos, head_starts, is_new=not files)


def _in_the_editor(
    call: Invocation, saved: SavedGame, photos: list[str], head_starts: HeadStarts, *, is_new: bool
) -> int:
    """Enter the game in the full-screen editor, and return the exit code."""
    from kdscore.cli.full_screen import run_editor  # loads Textual

    offers = find_offers() if is_new else Offers()
    if is_new:
        saved = file_for_a_new_game()
        last = _last_game(offers, has_photos=bool(photos))
        entry = new_game(saved, last, added=call.added)
    else:
        entry = entry_of(saved, call.added)
    if call.names or entry.finished:  # otherwise the names are still to be typed
        check_they_play(head_starts, [*(each.name for each in entry.players), *call.names])
    give_head_starts(entry, head_starts)
    photographed, failures = _photographed(photos, entry, call)
    code = run_editor(call, entry, saved, photographed, failures, offers)
    if entry.finished:
        check_they_play(head_starts, [each.name for each in entry.players])
    return code


def _line_by_line(
    call: Invocation, saved: SavedGame, photos: list[str], head_starts: HeadStarts, *, is_new: bool
) -> int:
    """Enter the game line by line from standard input, and return the exit code."""
    # A program may be sending the lines, so nothing is taken from the household or the last game.
    entry = Entry(saved.contents, saved.save, call.added)
    entry.dates_itself = is_new
    give_head_starts(entry, head_starts)
    photographed, failures = _photographed(photos, entry, call)
    if failures:
        raise failures[0]
    players = [player for file in photographed for player in file.players]
    refuse_poor_photos(players)
    for player in players:
        entry.apply(seats.add_with_a_kingdom, entry.household, player)
    result = LineMode(entry, saved, call.screen, call.names).run()
    if is_new:
        call.screen.notify(tr("The game is saved as {file}", file=saved.file))
    check_they_play(head_starts, [each.name for each in entry.players])
    return exits.verdict(not result.has_open_error)


def _last_game(offers: Offers, *, has_photos: bool) -> GameFile | None:
    """Return the last game, whose rules a new game takes, or None if there is none.

    It is also None if photos were given and the last game is of a kind that photos cannot show.
    """
    last = offers.last.contents if offers.last else None
    if last and has_photos and not last.options.rules().game.in_photos:
        return None
    return last


def _photographed(
    files: list[str], entry: Entry, call: Invocation
) -> tuple[list[GameFile], list[InputError]]:
    """Read the photos, and return the kingdoms of each and the errors of those that gave none.

    The kingdoms take the names of --names in order. A photo that fails uses up one name.
    """
    if not files:
        return [], []
    photos = [each for each in map(open_input, files) if isinstance(each, Photo)]
    read = entry.album.read(photos, [], entry.rules, progress=call.screen.photo_progress)
    call.screen.end_progress()
    names = iter(call.names)
    found = []
    for kingdoms in read.kingdoms:
        if kingdoms:
            found.append(GameFile(tuple(_named(each, next(names, None)) for each in kingdoms)))
        else:
            next(names, None)
    return found, read.failures


def _named(player: Player, name: str | None) -> Player:
    """Return the player with this name, or unchanged if there is no name."""
    return replace(player, name=name, named=True) if name else player


def _has_a_full_screen() -> bool:
    """Return whether all three standard streams are a terminal that can show the editor."""
    is_dumb = os.environ.get("TERM", "") in ("dumb", "unknown")
    streams = sys.stdin, sys.stdout, sys.stderr  # Textual draws on standard error
    return all(stream and stream.isatty() for stream in streams) and not is_dumb
