"""The games that phones have open, by address. Any can be dropped from memory and read again."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from kdscore.entry.entry import Entry
from kdscore.entry.open_game import entry_of
from kdscore.formats.contents import GameFile
from kdscore.games.folder import delete_game, listed_games
from kdscore.games.saved_game import SavedGame
from kdscore.games.summary import GameSummary, summary_of
from kdscore.language import tr
from kdscore.model.errors import InputError, SaveError
from kdscore.phone.stamps import stamp
from kdscore.storage import real_path

_MOST_OPEN = 8
_SECONDS_FOR_WORDS = 5
_SECONDS_TO_READ = 1


class GoneError(InputError):
    """The error for a game whose file was deleted, or has been replaced by another game's."""

    def __init__(self) -> None:
        super().__init__(tr("This game is no longer on the computer."))


class _Message(NamedTuple):
    """A brief message for one phone, with the game's state and the time at which it was made."""

    words: str
    contents: GameFile
    when: float
    page: str = ""  # the template on which it was first shown


@dataclass(eq=False)
class OpenGame:
    """A game in memory, with its address and its file. All phones that show it share it."""

    address: str
    saved: SavedGame
    entry: Entry
    read_error: InputError | None = None  # set while its file cannot be read as a game
    reviewed: GameFile | None = None  # the state in which slips were last looked for
    changed_by: str = ""  # the phone that made the last change, if a phone did
    said: dict[str, _Message] = field(default_factory=dict)  # the latest message for each phone

    def tell(self, phone: str, words: str) -> None:
        """Store a brief message for this phone, to be shown on its next page."""
        self.said[phone] = _Message(words, self.entry.contents, time.monotonic())

    def said_to(self, phone: str, page: str) -> str:
        """Return the message to show to this phone on the template `page`, or "" for none.

        A message is shown only on the first page that asks for it, for a few seconds, and until the
        game changes.
        """
        said = self.said.get(phone)
        if not said or said.page not in ("", page):
            return ""
        self.said[phone] = said._replace(page=page)
        return self._if_recent(said, _SECONDS_FOR_WORDS)

    def just_said_to(self, phone: str) -> str:
        """Return the phone's message if it is too new to have been read, and otherwise ""."""
        said = self.said.get(phone)
        return self._if_recent(said, _SECONDS_TO_READ) if said else ""

    def _if_recent(self, said: _Message, seconds: float) -> str:
        """Return a message's words, or "" if it is older than `seconds` or the game has changed."""
        is_recent = time.monotonic() - said.when < seconds
        return said.words if is_recent and said.contents == self.entry.contents else ""

    def catch_up(self) -> None:
        """Read the game's file again if it has changed, or retry a save that failed.

        Raise `GoneError` if the file was deleted or holds another game.
        """
        entry = self.entry
        saved = self.saved
        if entry.save_error:
            entry.save()
            return
        id_before = saved.contents.identity.id
        try:
            saved.find_if_renamed()
            is_deleted = saved.is_deleted()
            has_changed = saved.has_changed()
            if has_changed:
                saved.read()
        except SaveError:
            entry.save_again()
            return
        except InputError as error:
            self.read_error = error
            return
        self.read_error = None
        if is_deleted or (id_before and saved.contents.identity.id not in ("", id_before)):
            raise GoneError
        if has_changed:
            entry.start_from(saved.contents)
            self.changed_by = ""


def address_of(game: GameSummary, *, is_a_copy: bool = False) -> str:
    """Return the text that identifies a game in the page's addresses, which is usually its id.

    A game that has no id, or shares it with a copy, gets a hash of its file's path instead.
    """
    return game.id if game.id and not is_a_copy else stamp(real_path(game.file))


def addresses_in_the_folder() -> dict[str, str]:
    """Return the address of each game in the games folder, by its file."""
    games = listed_games()
    ids = Counter(game.id for game in games)
    return {game.file: address_of(game, is_a_copy=ids[game.id] > 1) for game in games}


class OpenGames:
    """The games in memory. Beyond the eight used last, only unsaved or needed ones are kept."""

    def __init__(self) -> None:
        self.is_needed: Callable[[OpenGame], bool] = lambda _: False
        self._open: list[OpenGame] = []  # the most recently used comes last

    @property
    def unsaved(self) -> list[OpenGame]:
        """Return the open games whose last save failed."""
        return [game for game in self._open if game.entry.save_error]

    def is_open(self, address: str | None) -> bool:
        """Return whether the game at this address is in memory."""
        return any(game.address == address for game in self._open)

    def open(self, address: str, listed: Sequence[GameSummary] = ()) -> OpenGame:
        """Return the game at this address, up to date with its file. Raise `GoneError` if none.

        A caller who has just listed the games folder passes that list, to save listing it again.
        """
        for game in self._open:
            if game.address == address:
                with suppress(GoneError):  # another game may have been copied over its file
                    return self._caught_up(game)
                break
        games = listed or listed_games()
        files = [game.file for game in games if game.id == address]
        files = files or [
            each.file for each in games if address_of(each, is_a_copy=True) == address
        ]
        if not files:
            raise GoneError
        file = min(files, key=len)  # a copy has a longer name
        self.catch_up()  # an open game's file may have been given this name
        for game in self._open:
            if game.saved.is_at(file):
                return self._caught_up(game)
        saved = SavedGame(file)
        return self.add(saved, entry_of(saved), address)

    def add(self, saved: SavedGame, entry: Entry, address: str = "") -> OpenGame:
        """Add a game to the open games, in place of any with its address, and return it.

        If too many are open, those that were used longest ago are dropped.
        """
        address = address or address_of(summary_of(saved.file))
        self._open = [game for game in self._open if game.address != address]
        self._open.append(OpenGame(address, saved, entry))
        for game in self._open[:-_MOST_OPEN]:
            if not game.entry.save_error and not self.is_needed(game):
                self._open.remove(game)
        return self._open[-1]

    def delete(self, game: OpenGame) -> None:
        """Delete the game's file, if it has been written, and drop the game from memory."""
        if game.saved.is_written:
            delete_game(game.saved.file)
        self._open.remove(game)

    def catch_up(self) -> None:
        """Read the file of every open game again if it has changed, and retry failed saves."""
        for game in list(self._open):
            with suppress(GoneError):
                self._caught_up(game)

    def _caught_up(self, game: OpenGame) -> OpenGame:
        """Bring a game up to date with its file, mark it as the last used, and return it.

        If its file is gone, the game is dropped and `GoneError` is raised.
        """
        self._open.remove(game)
        game.catch_up()
        self._open.append(game)
        return game
