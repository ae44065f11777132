"""`enter` on a terminal: the editor, and what is printed when it ends."""

from dataclasses import replace

from kdscore.api import judge
from kdscore.cli import exits
from kdscore.cli.options import Invocation
from kdscore.editor.app import INTERRUPTED, EditorApp
from kdscore.editor.controller import Controller
from kdscore.editor.pasting import take
from kdscore.editor.session import Session
from kdscore.entry.earlier_games import Offers, find_offers
from kdscore.entry.entry import Entry
from kdscore.formats.yaml.writer import write_game_file
from kdscore.model.errors import InputError
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.player import Player
from kdscore.model.text import fold_case
from kdscore.output.report import write_score
from kdscore.storage import SavedGame


def run_editor(
    call: Invocation,
    entry: Entry,
    saved: SavedGame,
    photographed: list[Player],
    failures: list[InputError],
    *,
    is_new: bool,
) -> int:
    """Run the editor, print the result and where the game is, and return the exit code."""
    session = Session(entry, saved)
    controller = Controller(session, find_offers() if is_new else Offers())
    taken = {player.key for player in [*session.entry.players, *photographed]}
    named = (Player(name, NO_KINGDOM) for name in call.names if fold_case(name) not in taken)
    controller.carry_out(lambda: take(session, [*photographed, *named]))
    if failures:
        session.message, session.is_error = " ".join(map(str, failures)), True
    app = EditorApp(controller)
    app.run()
    screen, entry, file = call.screen, session.entry, session.saved.file
    if app.return_code not in (0, INTERRUPTED):
        raise RuntimeError(f"the editor stopped; the game is saved as {file}")
    if entry.save_error:
        print(write_game_file(entry.contents))  # so that nothing typed is lost
        raise entry.save_error
    for notice in dict.fromkeys(entry.notices):
        screen.notify(notice)
    code = exits.LEGAL
    if entry.playing and app.return_code != INTERRUPTED:
        result = judge(replace(entry.game(), half_entered=not entry.finished))
        code = exits.verdict(not result.has_open_error)
        with screen.page() as page:
            write_score(page, result)
    screen.notify(f"The game is saved as {file}" if entry.players else "No kingdom was entered.")
    return exits.INTERRUPTED if app.return_code == INTERRUPTED else code
