"""What all phones share: the open games, their lock, and the threads for slow work."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from queue import SimpleQueue
from secrets import token_hex
from threading import RLock
from typing import NamedTuple

from kdscore.entry.entry import Entry
from kdscore.formats.contents import RuleOptions
from kdscore.formats.photos import Photo
from kdscore.model.player import Player
from kdscore.phone.open_games import OpenGame, OpenGames
from kdscore.phone.stamps import player_stamp
from kdscore.photo.reader import load_networks


class Upload(NamedTuple):
    """A photo, with what the screen showed when it was taken."""

    read: Callable[[], bytes]
    address: str
    player: str  # empty for one from the gallery
    stamp: str
    phone: str


class Table:
    """Hold `lock` to read or change a game."""

    def __init__(self, file: str | None, added: RuleOptions, names: Sequence[str]) -> None:
        self.lock = RLock()
        self.games = OpenGames(file, added, names)
        self.version = token_hex(4)  # of what the pages show
        self.last_used = time.monotonic()
        self.visitors: SimpleQueue[tuple[str, str]] = SimpleQueue()  # address and browser
        self._camera, self._searches = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._camera.submit(load_networks)

    def note_a_change(self) -> None:
        self.version = token_hex(4)

    def open_to_change(self, address: str) -> OpenGame:
        game = self.games.open(address)
        if game.read_error:
            raise game.read_error
        return game

    def look_for_slips(self, game: OpenGame) -> None:
        """No tap waits for the search. The pages show what it finds when it is done."""
        entry = game.entry
        if game.reviewed is entry.contents or any(each.is_half_entered for each in entry.players):
            return
        game.reviewed = contents = entry.contents

        def search() -> None:
            if entry.contents is contents and entry.needs_review:
                entry.review()
                with self.lock:
                    self.note_a_change()

        self._searches.submit(search)

    def add_photo(self, upload: Upload) -> None:
        """Photos are read one at a time, in the order in which they came."""
        self._camera.submit(copy_context().run, self._add_photo, upload).result()

    def _add_photo(self, upload: Upload) -> None:
        with self.lock:
            entry = self.open_to_change(upload.address).entry
            player = entry.find_even_if_renamed(upload.player)
            others, rules = entry.beside_a_photo_of(player.name if player else ""), entry.rules
        read = entry.album.read([Photo(upload.read(), None)], others, rules, phone=upload.phone)
        with self.lock:
            entry = self.open_to_change(upload.address).entry
            player = entry.find_even_if_renamed(upload.player)
            if player:
                entry.add_photo(read, player.name, may_replace=_may_replace(player, upload, entry))
            else:
                entry.add_photo(read)
            self.note_a_change()

    def close(self) -> None:
        for worker in self._camera, self._searches:
            worker.shutdown(cancel_futures=True)


def _may_replace(player: Player, upload: Upload, entry: Entry) -> bool:
    """A photo replaces what its screen showed, or the same phone's photo just before it."""
    if upload.stamp == player_stamp(player):
        return True
    is_untouched = entry.album.is_untouched(player, entry.rules)
    return is_untouched and entry.album.shots[player.photo_id].phone == upload.phone
