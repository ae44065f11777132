"""The list of earlier games, to reopen one, change its date, or delete it."""

from functools import partial

from kdscore.editor.dialogs import Action, BackgroundTask, Dialog, Field, Next, Option
from kdscore.editor.session import Session
from kdscore.entry.new_game import new_game
from kdscore.entry.open_game import entry_of
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.games.current import find_offers
from kdscore.games.folder import checked_date, delete_game
from kdscore.games.saved_game import SavedGame, file_for_a_new_game
from kdscore.games.season import folder_season, own_games
from kdscore.language import tr
from kdscore.messages.season import game_date, game_outcome
from kdscore.model.errors import InputError
from kdscore.model.season import PlayedGame


def open_game(session: Session, file: str | None, added: RuleOptions = NO_OPTIONS) -> None:
    """Switch the editor to the game in this file, or to a new game if no file is given."""
    session.entry.check_saved()
    if file:
        saved = SavedGame(file, added)
        session.open(entry_of(saved, added), saved)
    else:
        saved = file_for_a_new_game()
        last = find_offers().last
        session.open(new_game(saved, last.contents if last else None), saved)


def offer(session: Session, file: str) -> Dialog:
    """Return the dialog that offers to open this file of the games folder, or start a new game."""
    options = [
        Option(tr("Open that game"), partial(open_game, session, file, session.added)),
        Option(tr("Start a new game in this folder"), lambda: None),
    ]
    return Dialog(tr("The games folder has a game of this name."), options, notes=[file])


def listing(session: Session) -> BackgroundTask:
    """Return the background task that reads the games folder and then lists its games."""

    def work() -> Action:
        """Read the games folder, and return an action that opens the list of its games."""
        games = own_games(folder_season())
        if not games:
            raise InputError(tr("There are no earlier games."))
        options = [Option(_title(game), partial(_game_menu, session, game)) for game in games]
        if session.entry.players:
            another = Option(tr("Start another game"), partial(open_game, session, None))
            options.insert(0, another)
        return partial(Dialog, tr("Earlier games"), options)

    return BackgroundTask(tr("Reading..."), work)


def _title(game: PlayedGame) -> str:
    """Return a game's line in the list: its date and its outcome."""
    return f"{game_date(game)}  {game_outcome(game)}"


def _game_menu(session: Session, game: PlayedGame) -> Dialog:
    """Return the dialog that offers to open an earlier game, change its date or delete it."""

    def redate(text: str) -> Next:
        """Save the typed date in the game's file, and go back to the list of games."""
        is_open = session.saved.is_at(game.file)
        entry = session.entry if is_open else entry_of(SavedGame(game.file))
        entry.set_date(checked_date(text))
        entry.check_saved()
        return listing(session)

    def delete() -> Next:
        """Delete the game's file, and go back to the list. If it was open, start a new game."""
        delete_game(game.file)
        if session.saved.is_at(game.file):
            open_game(session, None)
        return listing(session)

    title = _title(game)
    field = Field(tr("Date"), redate, game.date, is_suggestion=True)
    answers = [
        Option(tr("No, keep it"), partial(listing, session)),
        Option(tr("Yes, delete it"), delete),
    ]
    confirm = partial(Dialog, tr("Delete this game for good?"), answers, notes=[title])
    options = [
        Option(tr("Open it"), partial(open_game, session, game.file)),
        Option(tr("Change its date"), partial(Dialog, title, field=field)),
        Option(tr("Delete it"), confirm),
    ]
    return Dialog(title, options, notes=[game.file])
