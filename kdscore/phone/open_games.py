"""The games that phones have open, each under its address. Any may be dropped and read again."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from kdscore.entry import dividing, earlier_games, next_game
from kdscore.entry.earlier_games import Listed, Offer, Offers
from kdscore.entry.entry import Entry
from kdscore.entry.head_starts import HeadStarts, check_they_play, give_head_starts
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.formats.grid.players import check_players
from kdscore.language import tr
from kdscore.messages.terms import COLOUR_SEATS
from kdscore.model.errors import InputError, SaveError
from kdscore.model.player import Player
from kdscore.model.text import fold_case
from kdscore.phone.stamps import stamp
from kdscore.storage import (
    SavedGame,
    changed_at,
    games_folder,
    make_games_folder,
    real_path,
)

_MOST_OPEN = 8


class GoneError(InputError):
    def __init__(self) -> None:
        super().__init__(tr("This game is no longer on the computer."))


class UnknownGameError(GoneError):
    """An address of before a restart, or from a bookmark, that no file has."""


@dataclass(eq=False)
class OpenGame:
    """One entry for a file, however many phones show it."""

    address: str
    saved: SavedGame
    entry: Entry
    read_error: InputError | None = None  # while its file holds something that is no game
    reviewed: GameFile | None = None  # the state in which slips were last looked for
    changed_by: str = ""  # the phone that made the last change, if a phone did
    counted: set[str] = field(default_factory=set)  # the keys of those who have counted together
    is_revealed: bool = False

    @property
    def everyone_has_counted(self) -> bool:
        return all(each.key in self.counted for each in self.entry.players)

    @property
    def is_of_another_evening(self) -> bool:
        if not self.saved.is_written or earlier_games.is_fresh(self.saved.file):
            return False
        return not earlier_games.is_tonights(self.saved.file, self.entry.contents)

    def follow_its_file(self) -> None:
        """Read the file again if it has changed, or write it if that has failed so far."""
        entry = self.entry
        saved = self.saved
        if entry.save_error:
            entry.save()
            return
        id_before = saved.contents.id
        try:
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
        if is_deleted or (id_before and saved.contents.id not in ("", id_before)):
            raise GoneError
        if has_changed:
            entry.start_from(saved.contents)
            self.changed_by = ""


def address_of(game: Listed, *, is_a_copy: bool = False) -> str:
    """A game's id. A stamp of its path stands in for one that is missing or not its alone."""
    return game.id if game.id and not is_a_copy else stamp(real_path(game.file))


def addresses_in_the_folder() -> dict[str, str]:
    """The address of each file."""
    games = earlier_games.listed_games()
    ids = Counter(game.id for game in games)
    return {game.file: address_of(game, is_a_copy=ids[game.id] > 1) for game in games}


def _game_of(kingdoms: Sequence[Player], source: Entry) -> OpenGame:
    """A saved game for photos from the gallery, with the players and rules of the open one."""
    saved = SavedGame(None)
    seats = next_game.inherited_seats(source.contents)
    options = source.options._replace(misplays=None, frame=None)
    if next_game.outgrows_the_duel(options, kingdoms):
        options = next_game.without_the_duel(options)
    contents = saved.contents._replace(players=seats, options=options)
    entry = Entry(contents._replace(counts_first=source.contents.counts_first), saved.save)
    entry.take_from_the_gallery(kingdoms, source.album)
    return OpenGame(entry.contents.id, saved, entry)


class OpenGames:
    """`current` is the game that the bare link leads to. No tap is ever applied to it as such."""

    def __init__(
        self, file: str | None, added: RuleOptions, names: Sequence[str], *, stays: bool = False
    ) -> None:
        added.rules()  # refuses rules that clash
        check_players(map(next_game.empty_seat, names))
        self.current: OpenGame | None = None
        self.previous: OpenGame | None = None  # the one from which "Next game" led to it
        self.offers = Offers()
        self._open: list[OpenGame] = []  # the most lately used last
        self._folder_changed_at = 0.0  # when the current game was started
        self._deleted: set[str] = set()  # addresses
        self._batch: list[str] = []  # the files of games made from the gallery, the oldest first
        self._added = added
        self._names = names
        self._given = None if file is None else SavedGame(file, added)
        self._empty_file: SavedGame | None = None
        if self._given and self._given.contents.players:
            self.current = self._open_the_given_file(self._given)
        elif self._given:
            self._empty_file = self._given
        else:
            make_games_folder()
            self.offers = earlier_games.find_offers()
            self._batch = [each.file for each in earlier_games.listed_games() if each.has_unclaimed]
            self.current = self._tonights_game(even_if_finished=stays)

    def _open_the_given_file(self, saved: SavedGame) -> OpenGame:
        taken = {each.key for each in saved.contents.players}
        names = [name for name in self._names if fold_case(name) not in taken]
        game = self._add(saved, Entry(saved.contents, saved.save, self._added))
        if names:
            game.entry.put_players(map(next_game.empty_seat, names))
        game.entry.save()  # only if the options have changed it
        self._forget_the_command_line()
        return game

    def _forget_the_command_line(self) -> None:
        """Its rules and names are for the first game only."""
        self._added = NO_OPTIONS
        self._names = ()

    def _tonights_game(self, *, even_if_finished: bool) -> OpenGame | None:
        newest = self.offers.newest
        if self._names or self._added != NO_OPTIONS:
            return None
        if not newest or (newest.contents.is_finished and not even_if_finished):
            return None
        if earlier_games.is_tonights(*newest):
            with suppress(InputError):
                game = self._open_file(newest.file)
                game.entry.dates_itself = True
                return game
        return None

    def give_head_starts(self, head_starts: HeadStarts) -> None:
        """In the game with which the page starts."""
        if head_starts:
            entry = self.tonight().entry
            check_they_play(head_starts, [each.name for each in entry.players])
            give_head_starts(entry, head_starts)

    @property
    def unsaved(self) -> list[OpenGame]:
        return [game for game in self._open if game.entry.save_error]

    def is_open(self, address: str | None) -> bool:
        return any(game.address == address for game in self._open)

    def tonight(self) -> OpenGame:
        """A new game is made only now, so that its colours are in the first phone's language."""
        with suppress(GoneError):
            if self.current and self._is_still_tonights(self._followed(self.current)):
                return self.current
        if self.current and not self.current.saved.is_written:
            self._open.remove(self.current)
        self.current = None
        self.previous = None
        if not self._empty_file:
            self.offers = earlier_games.find_offers()  # the editor may have been used meanwhile
            self.current = self._tonights_game(even_if_finished=False)
        return self.current or self._start_a_game()

    def _another_game_has_come(self) -> bool:
        """Whether the editor, or another page, has saved a game since the offers were found."""
        if self._folder_changed_at == changed_at(str(games_folder())):
            return False
        known = self.offers.newest or self.offers.last
        newest = earlier_games.find_offers().newest
        return bool(newest and (not known or newest.file != known.file))

    def in_place_of_a_new_game(self) -> OpenGame:
        """For a phone that showed a game without a file, which a restart has forgotten."""
        game = self.tonight()
        return self.start_the_next(game) if game.entry.finished else game

    def _is_still_tonights(self, game: OpenGame) -> bool:
        contents = game.entry.contents
        saved = game.saved
        if saved is self._given or game.entry.save_error:
            return True
        if not saved.is_written:
            return contents.date == str(date.today()) and not self._another_game_has_come()
        is_being_played = not contents.is_finished and earlier_games.is_fresh(saved.file)
        return is_being_played or earlier_games.is_tonights(saved.file, contents)

    def open(self, address: str) -> OpenGame:
        """The game at this address, as its file has it now."""
        for game in self._open:
            if game.address == address:
                with suppress(GoneError):  # its file may only have been renamed
                    return self._followed(game)
                break
        games = earlier_games.listed_games()
        files = [game.file for game in games if game.id == address]
        if not files and address not in self._deleted:  # or a new game could have taken its name
            files = [game.file for game in games if address_of(game, is_a_copy=True) == address]
        if not files:
            raise GoneError if address in self._deleted else UnknownGameError
        return self._open_file(max(files, key=changed_at), address)

    def start_the_next(self, game: OpenGame) -> OpenGame:
        """The game after a finished one, which another phone may have started already."""
        if game is not self.current:
            return self.tonight()
        game.entry.check_saved()
        self.previous = game
        self.offers = Offers(Offer(game.saved.file, game.entry.contents))
        return self._start_a_game()

    def divide(self, game: OpenGame, parts: Sequence[Sequence[Player]]) -> OpenGame:
        """Give each part of the photos from the gallery a game, and return the first of those."""
        entry = game.entry
        kept = dividing.part_that_stays(entry.contents, parts)
        new = [_game_of(kingdoms, entry) for kingdoms in parts if kingdoms is not kept]
        errors = [each.entry.save_error for each in new if each.entry.save_error]
        if errors:
            for each in new:
                if each.saved.is_written:
                    earlier_games.delete(each.saved.file)  # or a second try would make it again
            raise errors[0]
        self._batch += [each.saved.file for each in new]
        for each in reversed(new):
            self._add(each.saved, each.entry)
        entry.keep_from_the_gallery(kept)
        if entry.contents.is_empty and game.saved is not self._given:
            self.delete(game)
            self._deleted.discard(game.address)  # its phones go on, as they would from a new game
        return new[0] if new else game

    def has_moved_on_from(self, game: OpenGame) -> bool:
        return self.current not in (None, game)

    def hides_the_scores_of(self, game: OpenGame) -> bool:
        """Only while it is being played: an earlier game has been counted."""
        is_being_played = game is self.current or self.is_in_the_batch(game)
        return game.entry.contents.counts_first and is_being_played and not game.is_revealed

    def is_in_the_batch(self, game: OpenGame) -> bool:
        return game.saved.file in self._batch

    def next_of_the_batch(self, game: OpenGame) -> Listed | None:
        """The oldest other game whose photos wait for their players."""
        others = (earlier_games.glance_at(file) for file in self._batch if file != game.saved.file)
        return next((each for each in others if each.has_unclaimed), None)

    def delete(self, game: OpenGame) -> None:
        if game.saved.is_written:
            earlier_games.delete(game.saved.file)
        self._forget(game)

    def follow_the_files(self) -> None:
        for game in list(self._open):
            with suppress(GoneError):
                self._followed(game)

    def _followed(self, game: OpenGame) -> OpenGame:
        try:
            game.follow_its_file()
        except GoneError:
            self._forget(game)
            raise
        self._open.remove(game)
        self._open.append(game)
        return game

    def _forget(self, game: OpenGame) -> None:
        self._open.remove(game)
        if game.saved.is_written:
            self._deleted.add(game.address)
        if game is self.current:
            self.current = None
        if game is self.previous:
            self.previous = None
        self.offers = earlier_games.find_offers()

    def _open_file(self, file: str, address: str = "") -> OpenGame:
        for game in self._open:
            if game.saved.is_at(file):
                with suppress(GoneError):
                    return self._followed(game)
                break
        saved = SavedGame(file)
        return self._add(saved, Entry(saved.contents, saved.save), address)

    def _start_a_game(self) -> OpenGame:
        """With the last game's players and rules, unless the command line has given others."""
        saved = self._empty_file or SavedGame(None)
        self._empty_file = None
        last = self.offers.last.contents if self.offers.last else None
        names = self._names or [tr(colour) for colour in COLOUR_SEATS]
        seats = tuple(map(next_game.empty_seat, names))
        inherited = NO_OPTIONS
        if last:
            named = (next_game.as_remembered(each, last.players) for each in seats)
            seats = tuple(named) if self._names else next_game.inherited_seats(last)
            inherited = next_game.inherited_rules(last, len(seats), self._added)
            inherited = inherited._replace(legend=last.options.legend)
        day = saved.contents.date or str(date.today())
        contents = saved.contents._replace(
            players=next_game.with_colours(seats),
            date=day,
            entering=None,
            counts_first=(last or saved.contents).counts_first,
        )
        entry = Entry(contents, saved.save, self._added, inherited)
        self._folder_changed_at = changed_at(str(games_folder()))
        entry.dates_itself = not saved.contents.date or not saved.is_written
        self._forget_the_command_line()
        self.current = self._add(saved, entry, entry.contents.id)
        return self.current

    def _add(self, saved: SavedGame, entry: Entry, address: str = "") -> OpenGame:
        address = address or address_of(earlier_games.glance_at(saved.file))
        self._open.append(OpenGame(address, saved, entry))
        needed = [self.current, self.previous, *self.unsaved]
        for game in self._open[:-_MOST_OPEN]:
            if game not in needed and game.saved is not self._given:
                self._open.remove(game)
        return self._open[-1]
