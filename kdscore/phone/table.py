"""What all phones share: the open games, their lock, and the threads for slow work."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from datetime import datetime
from queue import SimpleQueue
from secrets import token_hex
from threading import RLock, Thread
from typing import NamedTuple, TypeVar

from kdscore.archive import Found
from kdscore.entry import dividing, earlier_games
from kdscore.entry.entry import Entry
from kdscore.formats.contents import RuleOptions
from kdscore.formats.dates import can_be_a_games_day
from kdscore.formats.photos import Photo
from kdscore.model.player import Player
from kdscore.phone.open_games import OpenGame, OpenGames, UnknownGameError
from kdscore.phone.stamps import player_stamp
from kdscore.photo.picture import time_taken
from kdscore.photo.reader import load_networks

_T = TypeVar("_T")
_TAPS_REMEMBERED = 1000
_SECONDS_FOR_A_SEASON = 1.5


class Upload(NamedTuple):
    """A photo, with what the screen showed when it was taken."""

    read: Callable[[], bytes]
    address: str
    player: str  # empty for one from the gallery
    stamp: str
    phone: str
    game_was_new: bool = False  # whether it had no file yet
    tap: str = ""  # its id, which is the same when it is sent again


class _FolderReading(NamedTuple):
    folder: object  # its state when the reading began
    games: Future[list[Found]]


class Table:
    """Hold `lock` to read or change a game."""

    def __init__(
        self, file: str | None, added: RuleOptions, names: Sequence[str], *, stays: bool = False
    ) -> None:
        self.lock = RLock()
        self.games = OpenGames(file, added, names, stays=stays)
        self.version = token_hex(4)  # of what the pages show
        self.last_used = time.monotonic()
        self.visitors: SimpleQueue[tuple[str, str]] = SimpleQueue()  # address and browser
        self.answered: dict[str, str | None] = {}  # the page that each tap led to, by its id
        self._camera = ThreadPoolExecutor(1)
        self._searches = ThreadPoolExecutor(1)
        self._camera.submit(load_networks)
        self._season: _FolderReading | None = None

    def note_a_change(self) -> None:
        self.version = token_hex(4)

    def note_the_answer(self, tap: str, following: str | None) -> None:
        """A tap whose reply was lost comes again with the same id, and must count only once."""
        if tap:
            self.answered[tap] = following
        if len(self.answered) > _TAPS_REMEMBERED:
            del self.answered[next(iter(self.answered))]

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
        contents = entry.contents
        game.reviewed = contents

        def search() -> None:
            if entry.contents is contents and entry.needs_review:
                entry.review()
                with self.lock:
                    self.note_a_change()

        self._searches.submit(search)

    def with_pictures(self, work: Callable[[], _T]) -> _T:
        """Do work on large pictures, one piece at a time and in the order in which it came.

        The C library keeps a heap for each thread, as large as its largest picture was.
        """
        return self._camera.submit(copy_context().run, work).result()

    def folder_games(self, folder: object) -> list[Found] | None:
        """What the folder holds in this state, or None while that is still being read."""
        with self.lock:
            reading = self._season
            if not reading or (reading.folder != folder and reading.games.done()):
                reading = _FolderReading(folder, _in_the_background(earlier_games.folder_games))
                self._season = reading
        is_done = wait([reading.games], _SECONDS_FOR_A_SEASON).done
        return reading.games.result() if is_done and reading.folder == folder else None

    def add_photo(self, upload: Upload) -> None:
        self.with_pictures(lambda: self._add_photo(upload))

    def _add_photo(self, upload: Upload) -> None:
        if upload.tap in self.answered:
            return
        data = upload.read()
        taken = None if upload.player else _time_of(data)
        with self.lock:
            game = self._game_of(upload)
            entry = game.entry
            player = entry.find_even_if_renamed(upload.player)
            rules = entry.rules
            others = entry.beside_a_photo_of(player.name if player else "")
            if taken:
                others = dividing.likely_of_one_game(entry.contents, taken)
        read = entry.album.read([Photo(data, None)], others, rules, phone=upload.phone)
        with self.lock:
            game = self.open_to_change(game.address)
            entry = game.entry
            player = entry.find_even_if_renamed(upload.player)
            if player:
                entry.add_photo(read, player.name, may_replace=_may_replace(player, upload, entry))
            else:
                entry.add_photo(read, taken=taken)
            game.changed_by = upload.phone
            self.note_the_answer(upload.tap, None)
            self.note_a_change()

    def _game_of(self, upload: Upload) -> OpenGame:
        """A game that had no file yet has another address after a restart."""
        try:
            return self.open_to_change(upload.address)
        except UnknownGameError:
            if upload.game_was_new:
                return self.games.in_place_of_a_new_game()
            raise

    def close(self) -> None:
        """Wait for the work under way, and try any failed save once more. The lock stays taken."""
        for worker in self._camera, self._searches:
            worker.shutdown(cancel_futures=True)
        self.lock.acquire()
        self.games.follow_the_files()


def _in_the_background(work: Callable[[], _T]) -> Future[_T]:
    """On a thread that does not hold up the end of the program, as those of a pool would."""
    future: Future[_T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future


def _time_of(photo: bytes) -> datetime:
    """A photo without a date, or from a camera whose clock was never set, is of today."""
    taken = time_taken(photo)
    return taken if taken and can_be_a_games_day(taken.date()) else datetime.now()


def _may_replace(player: Player, upload: Upload, entry: Entry) -> bool:
    """A photo replaces what its screen showed, or the same phone's photo just before it."""
    if upload.stamp == player_stamp(player):
        return True
    is_untouched = entry.album.is_untouched(player, entry.rules)
    return is_untouched and entry.album.shots[player.photo_id].phone == upload.phone
