"""The current game, to which the link without a game's address leads, and beginning the next."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from kdscore.entry import seats
from kdscore.entry.head_starts import HeadStarts, check_they_play, give_head_starts
from kdscore.entry.new_game import new_game
from kdscore.entry.open_game import entry_of
from kdscore.entry.seats import empty_seat
from kdscore.formats.grid.players import check_players
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.games.current import begun_games, find_offers
from kdscore.games.folder import listed_games, make_games_folder
from kdscore.games.saved_game import SavedGame, file_for_a_new_game
from kdscore.language import tr
from kdscore.messages.terms import COLOUR_SEATS
from kdscore.model.errors import InputError
from kdscore.phone.open_games import OpenGame, OpenGames, address_of


class _CommandLine(NamedTuple):
    """The file, rules and names from the command line, which apply only to the first game."""

    file: SavedGame | None = None
    added: RuleOptions = NO_OPTIONS
    names: Sequence[str] = ()


class Evening:
    """The games of one run of the phone page: which is current, and which came before it.

    A tap always changes the game in its own address, whichever game is current.
    """

    def __init__(
        self, games: OpenGames, file: str | None, added: RuleOptions, names: Sequence[str]
    ) -> None:
        """Start from the command line's file, rules and names, or else from the games folder."""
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
        with suppress(InputError):  # the first phone that connects is shown the error
            self.look_at_the_folder()

    @property
    def current(self) -> OpenGame | None:
        """Return the game to which the bare link last led, or None if none is open."""
        return self._if_open(self._current)

    @property
    def previous(self) -> OpenGame | None:
        """Return the game that was begun before the current one, or None if none is open."""
        return self._if_open(self._previous)

    def _if_open(self, game: OpenGame | None) -> OpenGame | None:
        """Return the game if it is still among the open games, and otherwise None."""
        return game if game and self.games.is_open(game.address) else None

    def _is_needed(self, game: OpenGame) -> bool:
        """Return whether a game must stay in memory: the current, previous or given one."""
        return game in (self._current, self._previous) or self.was_given(game)

    def _open_the_given_file(
        self, saved: SavedGame, added: RuleOptions, names: Sequence[str]
    ) -> OpenGame:
        """Open the game that the command line names, add its new names and rules, and return it."""
        if saved.contents.secrecy.counts_first and "result-shown" not in saved.contents.places:
            saved.contents = saved.contents.with_the_result_hidden(True)  # this game is in play
        new = [name for name in names if not saved.contents.find(name)]
        game = self.games.add(saved, entry_of(saved, added))
        if new:
            game.entry.apply(seats.put_players, game.entry.household, list(map(empty_seat, new)))
        game.entry.save()  # writes only if the steps above or the options changed the game
        return game

    def give_head_starts(self, head_starts: HeadStarts) -> None:
        """Give the command line's head starts to the players of the game that the page starts on.

        If the current game is finished, the next one is begun for them, unless the game's file was
        named on the command line.
        """
        if not head_starts:
            return
        game = self.current_game()
        if not self.was_given(game):
            game = self.next_game()
        check_they_play(head_starts, [each.name for each in game.entry.players])
        give_head_starts(game.entry, head_starts)

    def was_given(self, game: OpenGame) -> bool:
        """Return whether the game's file was named on the command line."""
        return game.saved is self._given

    def is_earlier(self, game: OpenGame) -> bool:
        """Return whether there is a current game and it is not this one."""
        return bool(self.current and self.current.saved is not game.saved)

    def current_game(self) -> OpenGame:
        """Return the current game. If there is none, one is begun, in this phone's language."""
        self.look_at_the_folder()
        return self.current or self._begin()

    def look_at_the_folder(self) -> None:
        """Make the game that was begun last in the games folder the current one.

        Another program may have begun it. A game from the command line, or one that is not saved,
        stays current. Raise `InputError` if the latest game's file is damaged.
        """
        self.games.catch_up()
        game = self.current
        if self._command_line or (game and (self.was_given(game) or game.entry.save_error)):
            return
        listed = listed_games()
        addresses = map(address_of, begun_games(listed))
        latest = next(addresses, None)
        self._current = None  # stays None if the next line finds the file damaged
        self._current = self.games.open(latest, listed) if latest else None
        if self._current is not game or not self.previous:
            before = next((each for each in addresses if each != latest), None)  # skips copies
            self._previous = None
            with suppress(InputError):
                self._previous = self.games.open(before, listed) if before else None

    def next_game(self) -> OpenGame:
        """Begin and return a new game if the current one is finished, or else return that one.

        An unfinished current game means that another phone has already begun the next.
        """
        current = self.current_game()
        return self._begin() if current.entry.finished else current

    def start_another(self) -> OpenGame:
        """Begin and return a new game, or return the current one if that is still empty.

        An unfinished game stays in the list of games.
        """
        with suppress(InputError):
            self.look_at_the_folder()
        current = self.current
        return current if current and current.entry.contents.is_empty else self._begin()

    def _begin(self) -> OpenGame:
        """Begin a game with the last one's players and rules, make it current, and return it.

        Its file is written at once, unless the command line named the file.
        """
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
        known = given.players if given else ()  # the given file may be outside the games folder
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
