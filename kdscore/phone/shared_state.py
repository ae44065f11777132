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

from kdscore.formats.contents import RuleOptions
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
    folder: object  # its state when the reading began
    games: Future[list[GamesInFile]]

    @property
    def has_failed(self) -> bool:
        """Whether it has ended, and some file could not be read."""
        if not self.games.done():
            return False
        if self.games.exception():
            return True
        flaws = (flaw for file in self.games.result() for flaw, _ in file.flaws)
        return Flaw.UNREADABLE in flaws


class SharedState:
    """Hold `lock` to read or change a game."""

    def __init__(self, file: str | None, added: RuleOptions, names: Sequence[str]) -> None:
        self.lock = RLock()
        self.games = OpenGames()
        self.evening = Evening(self.games, file, added, names)
        self.drafts = Drafts()
        self.photos = ReceivedPhotos()
        self.run = token_hex(4)  # names this start of the program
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

    def open_for(self, phone: str, address: str) -> OpenGame:
        """Return the game as its file has it now, with this phone's steps to undo."""
        game = self.games.open(address)
        game.entry.author = phone
        return game

    @contextmanager
    def changing(self, address: str, phone: str) -> Iterator[OpenGame]:
        """Open a game for a change. Neither another phone nor another program gets in."""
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
        """No tap waits for the search. The pages show what it finds when it is done."""
        entry = game.entry
        if game.reviewed is entry.contents or any(each.is_in_progress for each in entry.players):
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

    def folder_games(self, folder: object, *, tries_again: bool) -> list[GamesInFile] | None:
        """What the folder holds in this state, or None while that is still being read.

        With `tries_again`, the files that could not be read last time are read once more.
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
        """Wait for the work under way, and try any failed save once more. The lock stays taken."""
        for worker in self._camera, self._searches:
            worker.shutdown(cancel_futures=True)
        self.lock.acquire()
        self.games.catch_up()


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
