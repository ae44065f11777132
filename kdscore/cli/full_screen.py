"""`enter` on a terminal: the editor, and what is printed when it ends."""

from kdscore.cli import exits
from kdscore.cli.closing_report import print_closing_report
from kdscore.cli.options import Invocation
from kdscore.editor.app import INTERRUPTED, NOT_UTF_8, TERMINATED, EditorApp
from kdscore.editor.controller import Controller
from kdscore.editor.earlier import offer
from kdscore.editor.incoming import IncomingKingdoms, ask_about_unclaimed
from kdscore.editor.session import Session
from kdscore.entry.entry import Entry
from kdscore.entry.seats import empty_seat
from kdscore.formats.contents import GameFile
from kdscore.formats.yaml.writer import write_game_file
from kdscore.games.current import Offers
from kdscore.games.folder import namesake
from kdscore.games.saved_game import SavedGame
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.text import fold_case


def run_editor(
    call: Invocation,
    entry: Entry,
    saved: SavedGame,
    photos: list[GameFile],
    failures: list[InputError],
    offers: Offers,
) -> int:
    """Run the editor, print the result and where the game is, and return the exit code."""
    session = Session(entry, saved, call.added)
    controller = Controller(session, offers)
    taken = {player.key for file in [entry.contents, *photos] for player in file.players}
    names = [name for name in call.names if fold_case(name) not in taken]
    seats = [GameFile((empty_seat(name),)) for name in names]
    controller.carry_out(IncomingKingdoms(session, [*photos, *seats]).seat)
    controller.dialog = controller.dialog or ask_about_unclaimed(session)
    if not entry.players and not controller.dialog and (other := namesake(saved.file)):
        controller.dialog = offer(session, other)
    if failures:
        session.show_error(" ".join(map(str, failures)))
    app = EditorApp(controller)
    app.run()
    controller.keep_what_is_typed()
    screen = call.screen
    entry = session.entry  # an earlier game may have been opened
    code = app.return_code or exits.LEGAL
    if entry.save_error:
        print(write_game_file(entry.contents))  # printed so that nothing typed is lost
        raise entry.save_error
    for notice in dict.fromkeys(entry.notices):
        screen.notify(notice)
    if entry.playing and not code:
        result = print_closing_report(screen, entry)
        code = exits.verdict(not result.has_open_error)
    if entry.players and session.saved.is_written:
        screen.notify(tr("The game is saved as {file}", file=session.saved.file))
    else:
        screen.notify(tr("No kingdom was entered."))
    if app.return_code == NOT_UTF_8:
        raise InputError(
            tr("The terminal sent a key that is not UTF-8. Set it to UTF-8, or add --plain.")
        )
    if app.return_code not in (0, INTERRUPTED, TERMINATED):
        raise RuntimeError("the editor stopped")
    return code
