"""The `enter` command, which chooses between the full-screen editor and the line mode."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from kdscore.cli import exits
from kdscore.cli.line_mode import LineMode
from kdscore.cli.options import Invocation
from kdscore.entry.earlier_games import namesake
from kdscore.entry.entry import Entry
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.files import read_files
from kdscore.formats.inputs import is_photo_file, open_input
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.storage import SavedGame, new_game


def enter(
    call: Invocation,
    arguments: Annotated[list[str] | None, typer.Argument(metavar="FILE", hidden=True)] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Ask line by line, as for a screen reader.")
    ] = False,
) -> int:
    """Type a game in at the table, or correct one.

    It opens an editor that shows the board and the sums as you type, and saves every change.
    Without a FILE, it starts a new game in the games folder. Photos may be given too, and fill
    in their kingdoms.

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
            raise InputError(
                "There is no readable photo of this name. Check it.", SourceLocation(name)
            )
    if len(files) > 1:
        raise InputError("This is no photo, and a game has one file.", SourceLocation(files[1]))
    saved = SavedGame(files[0], call.added) if files else new_game()
    entry = Entry(saved.contents, saved.save, call.added)
    if not plain and _has_a_full_screen():
        from kdscore.cli.full_screen import run_editor  # loads Textual

        failures: list[InputError] = []
        photographed = _photographed(photos, entry.options, call, failures)
        return run_editor(call, entry, saved, photographed, failures, is_new=not files)
    if files and (other := namesake(files[0])):
        call.screen.notify(f"This is a new game. For the earlier one: kdscore enter {other}")
    for player in (p for f in _photographed(photos, entry.options, call, None) for p in f.players):
        entry.put_players([replace(player, name=entry.free_name(player.name))])
    result = LineMode(entry, saved, call.screen).run()
    if not files:
        call.screen.notify(tr("The game is saved as {file}", file=saved.file))
    return exits.verdict(not result.has_open_error)


def _photographed(
    photos: list[str], options: RuleOptions, call: Invocation, failures: list[InputError] | None
) -> list[GameFile]:
    """The kingdoms in the photos. Given a list of `failures`, it skips a bad one."""
    photos, names = list(photos), list(call.names)
    while True:
        try:
            seen = read_files(
                [*map(open_input, photos)],
                options,
                names=names,
                progress=call.screen.photo_progress,
            )
        except InputError as error:
            if failures is None or error.file not in photos:
                raise
            failures.append(error)
            index = photos.index(error.file)
            del photos[index], names[index : index + 1]
        else:
            call.screen.end_progress()
            return seen


def _has_a_full_screen() -> bool:
    is_dumb = os.environ.get("TERM", "") in ("dumb", "unknown")
    streams = sys.stdin, sys.stdout, sys.stderr  # Textual draws on the last
    return all(stream and stream.isatty() for stream in streams) and not is_dumb
