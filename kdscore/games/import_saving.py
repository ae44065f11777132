"""Writing the games of an import. No game that was stored is ever destroyed."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.games.folder import NewGameFiles, games_folder, one_writer
from kdscore.games.household import Household
from kdscore.games.household_file import member_of, read_members, save_members
from kdscore.games.saved_game import SavedGame
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.storage import mode_of, save_file, unused_name, writing

Progress = Callable[[int, int], None]


class GameToSave(NamedTuple):
    contents: GameFile
    saved: SavedGame | None = None  # the file that it corrects, as it was read
    keeps_the_old: bool = False  # whether that file is first copied to `replaced_folder`


def replaced_folder() -> Path:
    """Return the folder that keeps the files which an import replaced. No season reads them."""
    return games_folder() / "replaced"


def save_games(games: Iterable[GameToSave], progress: Progress) -> None:
    """Save an import's corrected games, then its new games, and then any new names.

    It raises `InputError` if the file of a game to correct has changed since it was read.
    """
    in_order = sorted(games, key=lambda game: not game.saved)
    household = Household(Household(is_stored=True).members())
    new_files = NewGameFiles()
    for done, game in enumerate(in_order):
        progress(done, len(in_order))
        contents = _with_colours(game.contents, household)
        if not game.saved:
            new_files.save(contents)
            continue
        with one_writer():
            if game.saved.has_changed() or game.saved.is_deleted():
                message = tr("This game was changed during the import. Import again.")
                raise InputError(message, SourceLocation(game.saved.file))
            if game.keeps_the_old:
                _set_aside(Path(game.saved.file))
            game.saved.save(contents)
    _store_the_new_names(household)


def _store_the_new_names(household: Household) -> None:
    """Add to the household's file those of these members whom it lacks."""
    with one_writer():
        stored = read_members()
        new = {each.key: member_of(each) for each in household.members() if each.key not in stored}
        if new:
            save_members(stored | new)


def _set_aside(file: Path) -> None:
    """Copy a file that is about to be replaced into `replaced_folder`.

    It is copied and not moved, so that the game is in its place whenever the import stops.
    """
    with writing(str(replaced_folder())):
        replaced_folder().mkdir(exist_ok=True)
        data = file.read_bytes()
    save_file(unused_name(replaced_folder() / file.name), data, mode_of(str(file)))


def _with_colours(game: GameFile, household: Household) -> GameFile:
    """Return an imported game with a colour for each player, and remember those of new names.

    Nobody gets the household's head start, because a log's points are final.
    """
    players = [p.with_colour(household.as_remembered(p).preferences.colour) for p in game.players]
    coloured = household.with_colours(players)
    for player in coloured:
        if not household.find(player.name):
            household.prefer(player)
    return game._replace(players=coloured)
