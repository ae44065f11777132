"""The game that the phones share, and what they are in the middle of."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import replace
from datetime import date
from hashlib import blake2s
from queue import SimpleQueue
from secrets import token_hex
from threading import RLock
from typing import Any

from kdscore.entry.earlier_games import Offers, find_offers, is_open
from kdscore.entry.entry import Entry, with_the_players_of
from kdscore.entry.photos import Album
from kdscore.formats import limits
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.formats.grid.players import check_players
from kdscore.language import tr, tr_later
from kdscore.model.errors import InputError
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.player import Player
from kdscore.photo.reader import load_networks
from kdscore.storage import SavedGame, new_game

COLOURS = tr_later("Blue"), tr_later("Green"), tr_later("Pink"), tr_later("Yellow")
_OF_ONE_GAME = (
    "entry",
    "saved",
    "offers",
    "album",
    "game_id",
    "unclaimed",
    "claimed",
    "renamed",
    "painting",
)


class StaleError(InputError):
    """A tap on a screen that no longer shows the game as it is."""

    def __init__(self) -> None:
        super().__init__(tr("Another phone has just changed this. Look again, and tap once more."))


def stamp(*values: object) -> str:
    """Stands for what a screen showed. A tap sends it back."""
    return blake2s(repr(values).encode(), digest_size=8).hexdigest()


def stamp_of(player: Player) -> str:
    return stamp(player.kingdom, player.points_by_hand)


class Table:
    """Hold `lock` to read it, and be inside `changing` to change it."""

    def __init__(self, file: str | None, added: RuleOptions, names: Sequence[str]) -> None:
        self.lock = RLock()
        self.version = self.changes = 0  # of what the pages show; of the game
        self.last_used = time.monotonic()
        self.visitors: SimpleQueue[tuple[str, str]] = SimpleQueue()  # address and browser
        self.previous: tuple[Entry, SavedGame] | None = None
        self.aside: dict[str, Any] | None = None
        self._camera, self._searches = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._camera.submit(load_networks)
        self._start(file, added, names, None if file else find_offers())

    def _start(
        self, file: str | None, added: RuleOptions, names: Sequence[str], offers: Offers | None
    ) -> None:
        saved = SavedGame(file, added) if file else new_game()
        contents, self._has_unseen_colours = saved.contents, False
        if not contents.players:
            contents = contents._replace(date=contents.date or str(date.today()), entering="")
            if offers and offers.last:
                contents = _seated_again(offers.last[1], contents, added, keep_names=not names)
            contents = contents._replace(
                options=contents.options.plus(added)
            )  # nothing to save yet
            self._has_unseen_colours = not (names or contents.players)
            names = names or ([] if contents.players else [*map(tr, COLOURS)])
        taken = {each.key for each in contents.players}
        new = [p for p in (Player(name, NO_KINGDOM) for name in names) if p.key not in taken]
        if new:
            contents = contents._replace(
                players=check_players([*contents.players, *new]), entering=""
            )
        self.entry, self.saved = Entry(contents, saved.save, added), saved
        self.offers, self.album, self.game_id = offers or Offers(), Album(), token_hex(4)
        self.unclaimed: list[Player] = []  # kingdoms whose player has not been chosen
        self.claimed: dict[str | None, Player] = {}  # by shot, for undo to ask about again
        self.renamed: dict[str, str] = {}
        self.painting = {contents.entering} if contents.entering else set()  # not yet done
        if self.entry.playing:
            self._after_a_change()

    def name_the_colours(self) -> None:
        """The four colours of a first game are named in the language of the first phone."""
        if self._has_unseen_colours:
            players = tuple(Player(tr(colour), NO_KINGDOM) for colour in COLOURS)
            self.entry = Entry(
                self.entry.contents._replace(players=players), self.saved.save, NO_OPTIONS
            )
            self._has_unseen_colours = False

    def next_game(self) -> None:
        last = self.saved.file, self.entry.contents
        self.previous = self.entry, self.saved
        self._start(None, NO_OPTIONS, (), Offers(last))

    def open(self, file: str | None) -> None:
        """Without a file, a new game. For a finished one, the game on the table is put aside."""
        self.entry.check_saved()
        aside = self.aside or {name: getattr(self, name) for name in _OF_ONE_GAME}
        if file and is_open(file, aside["saved"]):
            self.aside = aside
            self.go_back()
            return
        self._start(file, NO_OPTIONS, (), None if file else find_offers())
        self.aside, self.previous = aside if self.entry.finished else None, None

    def go_back(self) -> None:
        """To the game that was put aside, with its photos and its undo."""
        vars(self).update(self.aside or {}, aside=None)

    def find(self, name: str) -> Player | None:
        """The player whom a screen showed under this name."""
        return self.entry.find(name) or self.entry.find(self.renamed.get(name, ""))

    def is_done(self, player: Player) -> bool:
        return not (player.is_waiting or player.name in self.painting or player.hopeless_doubt)

    @contextmanager
    def changing(self) -> Iterator[Entry]:
        """Afterwards, the game is finished just if everyone has a kingdom."""
        with self.lock:
            yield self.entry
            self.changes += 1
            self.version += 1
            self._after_a_change()

    def _after_a_change(self) -> None:
        entry = self.entry
        self.painting &= {each.name for each in entry.players if each.kingdom.squares}
        if entry.players and all(map(self.is_done, entry.players)):
            entry.finish()
        else:
            entry.go_on_with(min(self.painting, default=""))
        self._searches.submit(self._search, entry, self.changes)

    def _search(self, entry: Entry, changes: int) -> None:
        """No tap waits for the search for slips. The pages show it when it is done."""
        if changes == self.changes and not self.painting and entry.needs_review:
            entry.review()
            with self.lock:
                self.version += 1

    def add_photo(self, read: Callable[[], bytes], name: str, seen: tuple[str, str]) -> None:
        """Photos are read one at a time. `seen` is the game and the stamp that the page showed."""
        self._camera.submit(copy_context().run, self._add_photo, read, name, seen).result()

    def _add_photo(self, read: Callable[[], bytes], name: str, seen: tuple[str, str]) -> None:
        with self.lock:
            album, rules = self.album, self.entry.rules
            others = [each for each in self.entry.players if each is not self.find(name)]
        new, better = album.read(read(), others, rules)
        with self.changing() as entry:
            if album is not self.album:
                self.album.shots |= {each.place.file: album.shots[each.place.file] for each in new}
            improved = [after for before, after in better if before in entry.players]
            player = self.find(name)
            if player and len(new) == 1 and seen == (self.game_id, stamp_of(player)):
                self.seat(new[0], player.name, *improved)
                self.unclaimed = [each for each in self.unclaimed if each.kingdom != new[0].kingdom]
                return
            if len(self.unclaimed) + len(new) > limits.PLAYERS:
                raise InputError(tr("First say whose the other kingdoms are."))
            new = [replace(each, name=name if len(new) == 1 else "") for each in new]
            self.unclaimed += new  # also after a stale tap, so that the photo is not lost

    def seat(self, kingdom: Player, name: str, *improved: Player) -> None:
        self.entry.put_players([replace(kingdom, name=name), *improved])
        self.painting.discard(name)

    def travel(self, step: Callable[[], None]) -> None:
        """Undo or redo. A kingdom that loses its player is asked about again."""
        before = {each.place.file for each in self.entry.players}
        step()
        seated = {each.place.file for each in self.entry.players}
        unseated = [kingdom for shot, kingdom in self.claimed.items() if shot in before - seated]
        self.unclaimed = unseated + [
            each for each in self.unclaimed if each.place.file not in seated
        ]

    def close(self) -> None:
        for worker in self._camera, self._searches:
            worker.shutdown(cancel_futures=True)


def _seated_again(
    last: GameFile, new: GameFile, added: RuleOptions, *, keep_names: bool
) -> GameFile:
    """Rule options replace the last game's rules, with which they might clash."""
    again = with_the_players_of(last, new)
    return again._replace(
        players=again.players if keep_names else (),
        options=new.options if added.variants else again.options,
    )
