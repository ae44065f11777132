"""What all phones share: the open games, their lock, and the threads for slow work."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import copy_context
from queue import SimpleQueue
from secrets import token_hex
from threading import RLock, Thread
from typing import NamedTuple, TypeVar

from kdscore.formats.rule_options import RuleOptions
from kdscore.games.folder import one_writer
from kdscore.games.played import GamesInFile
from kdscore.games.season import folder_games
from kdscore.model.season import Flaw
from kdscore.phone.drafts import Drafts
from kdscore.phone.evening import Evening
from kdscore.phone.open_games import OpenGame, OpenGames
from kdscore.phone.received import ReceivedPhotos
from kdscore.photo.reader import load_networks

_T = TypeVar("_T")
_TAPS_REMEMBERED = 1000
_SECONDS_FOR_A_SEASON = 1.5


class _FolderReading(NamedTuple):
    """One reading of the games folder, which may still be running in the background."""

    folder: object  # the folder's state when the reading began
    games: Future[list[GamesInFile]]

    @property
    def has_failed(self) -> bool:
        """Return whether the reading has ended with an error or with an unreadable file."""
        if not self.games.done():
            return False
        if self.games.exception():
            return True
        flaws = (flaw for file in self.games.result() for flaw, _ in file.flaws)
        return Flaw.UNREADABLE in flaws


class SharedState:
    """The games, drafts and photos that all phones share. Hold `lock` to read or change a game."""

    def __init__(self, file: str | None, added: RuleOptions, names: Sequence[str]) -> None:
        self.lock = RLock()
        self.games = OpenGames()
        self.evening = Evening(self.games, file, added, names)
        self.drafts = Drafts()
        self.photos = ReceivedPhotos()
        self.run = token_hex(4)  # identifies this run of the program
        self.version = token_hex(4)  # changes whenever the pages must be drawn again
        self.last_used = time.monotonic()
        self.visitors: SimpleQueue[tuple[str, str]] = SimpleQueue()  # IP address, user agent
        self.answered: dict[str, str | None] = {}  # the page that each tap led to, by its id
        self._camera = ThreadPoolExecutor(1)
        self._searches = ThreadPoolExecutor(1)
        self._camera.submit(load_networks)
        self._season: _FolderReading | None = None

    def note_a_change(self) -> None:
        """Give the pages a new version, so that every phone redraws at its next poll."""
        self.version = token_hex(4)

    def note_the_answer(self, tap: str, following: str | None) -> None:
        """Remember the address that the tap with this id led to, or None if it led nowhere.

        A tap whose reply was lost comes again with the same id, and must count only once.
        """
        if tap:
            self.answered[tap] = following
        if len(self.answered) > _TAPS_REMEMBERED:
            del self.answered[next(iter(self.answered))]

    def open_for(self, phone: str, address: str) -> OpenGame:
        """Return the game at this address, with this phone as the author of changes and undos."""
        game = self.games.open(address)
        game.entry.author = phone
        return game

    @contextmanager
    def changing(self, address: str, phone: str) -> Iterator[OpenGame]:
        """Yield the game at this address for a change, locking out other phones and programs.

        Afterwards, drop the phone's draft if it changes nothing, and make every phone redraw.
        """
        with self.lock, one_writer():
            game = self.open_for(phone, address)
            if game.read_error:
                raise game.read_error
            before = game.entry.contents
            try:
                yield game
            finally:
                self.drafts.drop_if_unchanged(phone, game)
            if game.entry.contents != before:
                game.changed_by = phone
            self.note_a_change()

    def look_for_slips(self, game: OpenGame) -> None:
        """Start a background search for typing slips that would explain the game's problems.

        Nothing starts if this state was searched before, or a kingdom is being entered. No tap
        waits for the search: the pages show what it finds when it is done.
        """
        entry = game.entry
        if game.reviewed is entry.contents or any(each.is_in_progress for each in entry.players):
            return
        contents = entry.contents
        game.reviewed = contents

        def search() -> None:
            """Search for slips, unless the game has changed since, and make the phones redraw."""
            if entry.contents is contents and entry.needs_review:
                entry.review()
                with self.lock:
                    self.note_a_change()

        self._searches.submit(search)

    def with_pictures(self, work: Callable[[], _T]) -> _T:
        """Run `work` on the one thread for large pictures, wait for it, and return its result.

        One thread does all such work in turn, because the C library keeps a heap for each thread,
        as large as its largest picture was.
        """
        return self._camera.submit(copy_context().run, work).result()

    def folder_games(self, folder: object, *, tries_again: bool) -> list[GamesInFile] | None:
        """Return the games in the games folder, or None while they are still being read.

        `folder` stands for the folder's state: the files are read again when it changes. With
        `tries_again`, they are also read again if some could not be read last time.
        """
        with self.lock:
            reading = self._season
            if reading and tries_again and reading.has_failed:
                reading = None
            if not reading or (reading.folder != folder and reading.games.done()):
                reading = _FolderReading(folder, _in_the_background(folder_games))
                self._season = reading
        is_done = wait([reading.games], _SECONDS_FOR_A_SEASON).done
        return reading.games.result() if is_done and reading.folder == folder else None

    def close(self) -> None:
        """Wait for running work, take the lock for good, and retry any failed save."""
        for worker in self._camera, self._searches:
            worker.shutdown(cancel_futures=True)
        self.lock.acquire()
        self.games.catch_up()


def _in_the_background(work: Callable[[], _T]) -> Future[_T]:
    """Start `work` on a daemon thread, and return a future for its result.

    A thread of a pool would hold up the end of the program.
    """
    future: Future[_T] = Future()

    def run() -> None:
        """Do the work, and put its result or its exception into the future."""
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future
