"""The games that were made from photos of the gallery, and still wait for their players."""

from collections.abc import Sequence

from kdscore.entry import dividing
from kdscore.entry.entry import Entry
from kdscore.entry.new_game import new_game
from kdscore.games.folder import Listed, glance_at, listed_games
from kdscore.games.saved_game import SavedGame
from kdscore.model.player import Player
from kdscore.phone.open_games import OpenGame, OpenGames


class Batch:
    def __init__(self, games: OpenGames) -> None:
        self._games = games
        self._files = [each.file for each in listed_games() if each.has_unclaimed]  # oldest first

    def has(self, game: OpenGame) -> bool:
        return game.saved.file in self._files

    def after(self, game: OpenGame) -> Listed | None:
        """The oldest other game whose photos wait for their players."""
        others = (glance_at(file) for file in self._files if file != game.saved.file)
        return next((each for each in others if each.has_unclaimed), None)

    def divide(
        self, game: OpenGame, parts: Sequence[Sequence[Player]], *, keeps_its_file: bool
    ) -> OpenGame:
        """Give each part of the photos from the gallery a game, and return the first of those."""
        entry = game.entry
        kept = dividing.part_that_stays(entry.contents, parts)
        new = [_game_of(kingdoms, entry) for kingdoms in parts if kingdoms is not kept]
        errors = [each.entry.save_error for each in new if each.entry.save_error]
        if errors:
            for each in new:
                self._games.delete(each)  # or a second try would make it again
            raise errors[0]
        self._files += [each.saved.file for each in new]
        opened = [self._games.add(each.saved, each.entry) for each in reversed(new)]
        entry.keep_from_the_gallery(kept)
        if entry.contents.is_empty and not keeps_its_file:
            self._games.delete(game)
        return opened[-1] if opened else game


def _game_of(kingdoms: Sequence[Player], source: Entry) -> OpenGame:
    """A saved game for photos from the gallery, with the players and rules of the open one."""
    saved = SavedGame(None)
    names = [each.name for each in source.players]
    entry = new_game(saved, source.contents, names=names, known=source.players)
    entry.dates_itself = False
    entry.take_from_the_gallery(kingdoms, source.album)
    return OpenGame(entry.contents.id, saved, entry)
