"""The game that the bare link leads to, and beginning the next."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from kdscore.entry import seats
from kdscore.entry.head_starts import HeadStarts, check_they_play, give_head_starts
from kdscore.entry.new_game import new_game
from kdscore.entry.open_game import entry_of
from kdscore.entry.seats import empty_seat
from kdscore.formats.contents import NO_OPTIONS, RuleOptions
from kdscore.formats.grid.players import check_players
from kdscore.games.current import begun_games, find_offers
from kdscore.games.folder import listed_games, make_games_folder
from kdscore.games.saved_game import SavedGame, file_for_a_new_game
from kdscore.language import tr
from kdscore.messages.terms import COLOUR_SEATS
from kdscore.model.errors import InputError
from kdscore.model.text import fold_case
from kdscore.phone.open_games import OpenGame, OpenGames, address_of


class _CommandLine(NamedTuple):
    """What it says is for the first game only."""

    file: SavedGame | None = None
    added: RuleOptions = NO_OPTIONS
    names: Sequence[str] = ()


class Evening:
    """`current` is where the bare link led last. No tap is ever applied to it as such."""

    def __init__(
        self, games: OpenGames, file: str | None, added: RuleOptions, names: Sequence[str]
    ) -> None:
        added.rules()  # refuses rules that clash
        check_players(map(empty_seat, names))
        self.games = games
        self._current: OpenGame | None = None
        self._previous: OpenGame | None = None
        self._given = None if file is None else SavedGame(file, added)
        self._command_line: _CommandLine | None = None
        games.is_needed = self._is_needed
        if self._given and self._given.contents.players:
            self._current = self._open_the_given_file(self._given, added, names)
            return
        if not self._given:
            make_games_folder()
        if self._given or names or added != NO_OPTIONS:
            self._command_line = _CommandLine(self._given, added, names)
        with suppress(InputError):  # the first phone is told
            self.look_at_the_folder()

    @property
    def current(self) -> OpenGame | None:
        return self._if_open(self._current)

    @property
    def previous(self) -> OpenGame | None:
        """The game that was begun before the current one."""
        return self._if_open(self._previous)

    def _if_open(self, game: OpenGame | None) -> OpenGame | None:
        return game if game and self.games.is_open(game.address) else None

    def _is_needed(self, game: OpenGame) -> bool:
        return game in (self._current, self._previous) or self.was_given(game)

    def _open_the_given_file(
        self, saved: SavedGame, added: RuleOptions, names: Sequence[str]
    ) -> OpenGame:
        if saved.contents.secrecy.counts_first and "result-shown" not in saved.contents.places:
            saved.contents = saved.contents.with_the_result_hidden(True)  # it is played now
        taken = {each.key for each in saved.contents.players}
        game = self.games.add(saved, entry_of(saved, added))
        if new := [name for name in names if fold_case(name) not in taken]:
            game.entry.apply(seats.put_players, game.entry.household, list(map(empty_seat, new)))
        game.entry.save()  # only if that or the options have changed it
        return game

    def give_head_starts(self, head_starts: HeadStarts) -> None:
        """In the game with which the page starts. They are never meant for a finished one."""
        if not head_starts:
            return
        game = self.current_game()
        if not self.was_given(game):
            game = self.next_game()
        check_they_play(head_starts, [each.name for each in game.entry.players])
        give_head_starts(game.entry, head_starts)

    def was_given(self, game: OpenGame) -> bool:
        """Whether its file was named on the command line."""
        return game.saved is self._given

    def is_earlier(self, game: OpenGame) -> bool:
        """Say whether another game than this is the current one."""
        return bool(self.current and self.current.saved is not game.saved)

    def current_game(self) -> OpenGame:
        """Return the current game. If there is none, one is begun, in this phone's language."""
        self.look_at_the_folder()
        return self.current or self._begin()

    def look_at_the_folder(self) -> None:
        """Find the current game, which another program may have begun. Raises if it is damaged."""
        self.games.catch_up()
        game = self.current
        if self._command_line or (game and (self.was_given(game) or game.entry.save_error)):
            return
        addresses = map(address_of, begun_games(listed_games()))
        latest = next(addresses, None)
        self._current = None  # which it stays if that file is damaged
        self._current = self.games.open(latest) if latest else None
        if self._current is not game or not self.previous:
            before = next((each for each in addresses if each != latest), None)  # not its copy
            self._previous = None
            with suppress(InputError):
                self._previous = self.games.open(before) if before else None

    def next_game(self) -> OpenGame:
        """Begin a game, unless the current one is unfinished: another phone may have been first."""
        current = self.current_game()
        return self._begin() if current.entry.finished else current

    def start_another(self) -> OpenGame:
        """Begin a game unless the current one is empty. An unfinished one stays in the list."""
        with suppress(InputError):
            self.look_at_the_folder()
        current = self.current
        return current if current and current.entry.contents.is_empty else self._begin()

    def _begin(self) -> OpenGame:
        """Begin a game with the last one's players and rules, and write its file."""
        before = self.current
        if before:
            before.entry.check_saved()
        file, added, names = self._command_line or _CommandLine()
        saved = file or file_for_a_new_game()
        is_dated = bool(file and file.contents.date)
        saved.contents = saved.contents._replace(date=saved.contents.date or str(date.today()))
        given = before.entry.contents if before and self.was_given(before) else None
        offer = find_offers().last
        last = given or (offer.contents if offer and not file else None)
        known = given.players if given else ()  # that file may lie elsewhere
        if not names:
            names = [each.name for each in last.players] if last else list(map(tr, COLOUR_SEATS))
        entry = new_game(saved, last, added=added, names=names, known=known)
        entry.dates_itself = not is_dated
        if not file:
            entry.save_again()
        self._command_line = None
        game = self.games.add(saved, entry, entry.contents.identity.id)
        self._current = game
        self._previous = before
        if not before:
            self.look_at_the_folder()
        return game
