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
from kdscore.games.played import Found
from kdscore.games.season import folder_games
from kdscore.games.tonight import is_this_evening
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.season import Flaw
from kdscore.phone.batch import Batch
from kdscore.phone.evening import Evening
from kdscore.phone.open_games import OpenGame, OpenGames
from kdscore.photo.reader import load_networks

_T = TypeVar("_T")
_TAPS_REMEMBERED = 1000
_SECONDS_FOR_A_SEASON = 1.5


class LeftError(InputError):
    def __init__(self) -> None:
        super().__init__(tr('This game is over. To change it, tap "Correct this game" first.'))


class _Correction(NamedTuple):
    address: str
    began_at: float
    previous: OpenGame | None  # the evening's previous game at that time


class _FolderReading(NamedTuple):
    folder: object  # its state when the reading began
    games: Future[list[Found]]

    @property
    def has_failed(self) -> bool:
        """Whether it has ended, and some file could not be read."""
        if not self.games.done():
            return False
        if self.games.exception():
            return True
        flaws = (flaw for file in self.games.result() for flaw, _ in file.flaws)
        return Flaw.UNREADABLE in flaws


class Table:
    """Hold `lock` to read or change a game."""

    def __init__(self, file: str | None, added: RuleOptions, names: Sequence[str]) -> None:
        self.lock = RLock()
        self.games = OpenGames()
        self.evening = Evening(self.games, file, added, names)
        self.batch = Batch(self.games)
        self.version = token_hex(4)  # of what the pages show
        self.last_used = time.monotonic()
        self.visitors: SimpleQueue[tuple[str, str]] = SimpleQueue()  # address and browser
        self.answered: dict[str, str | None] = {}  # the page that each tap led to, by its id
        self._corrections: dict[str, _Correction] = {}  # by phone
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

    @contextmanager
    def changing(self, address: str, phone: str) -> Iterator[OpenGame]:
        """The game as its file has it now. Neither another phone nor another program gets in."""
        with self.lock, one_writer():
            game = self.open_to_change(address)
            before = game.entry.contents
            yield game
            if game.entry.contents is not before:
                game.changed_by = phone
                if game is not self.evening.current and not before.is_finished:
                    self.evening.look_at_the_folder()  # it may now be the one that is played
            self.note_a_change()

    def is_only_looked_at(self, game: OpenGame, phone: str) -> bool:
        """A game that has been left is, until that phone says that it means to correct it."""
        return self._is_left(game) and not self._is_correcting(game, phone)

    def is_elsewhere(self, game: OpenGame) -> bool:
        """Whether its phones are told that this is not the current game."""
        return self.evening.has_moved_on_from(game) or self._is_left(game)

    def _is_left(self, game: OpenGame) -> bool:
        """The games of a batch are of other days, but are being entered now."""
        is_being_sorted = self.batch.has(game) and not game.is_of_another_evening
        if is_being_sorted and game is not self.evening.previous:
            return False
        return self.evening.has_left(game)

    def _is_correcting(self, game: OpenGame, phone: str) -> bool:
        correction = self._corrections.get(phone)
        if not correction or correction.address != game.address:
            return False
        was_left_anew = game is self.evening.previous and correction.previous is not game
        return is_this_evening(correction.began_at) and not was_left_anew

    def let_correct(self, game: OpenGame, phone: str) -> None:
        self._corrections[phone] = _Correction(game.address, time.time(), self.evening.previous)

    def note_a_visit(self, game: OpenGame, phone: str) -> None:
        """Correcting ends when the phone goes to another game."""
        correction = self._corrections.get(phone)
        if correction and correction.address != game.address:
            del self._corrections[phone]

    def check_may_change(self, game: OpenGame, phone: str) -> None:
        if self.is_only_looked_at(game, phone):
            raise LeftError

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

    def folder_games(self, folder: object, *, tries_again: bool) -> list[Found] | None:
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
