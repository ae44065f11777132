"""The game that the bare link leads to, and beginning the next."""

import time
from collections.abc import Sequence
from datetime import date
from secrets import token_hex
from typing import NamedTuple

from kdscore.entry.head_starts import HeadStarts, check_they_play, give_head_starts
from kdscore.entry.new_game import new_game
from kdscore.entry.open_game import entry_of
from kdscore.entry.seating import empty_seat
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.formats.grid.players import check_players
from kdscore.games.folder import Listed, glance_at, listed_games, make_games_folder
from kdscore.games.saved_game import SavedGame
from kdscore.games.tonight import (
    Offer,
    Offers,
    damaged_game,
    find_offers,
    is_of_tonight,
    is_this_evening,
    tonights_game,
)
from kdscore.language import tr
from kdscore.messages.terms import COLOUR_SEATS
from kdscore.model.text import fold_case
from kdscore.phone.open_games import OpenGame, OpenGames
from kdscore.phone.stamps import stamp


class _Blank(NamedTuple):
    """A game that has no file until something is entered."""

    game: OpenGame
    last: GameFile | None  # from which it took its players and rules
    asked_for_at: float = 0  # if somebody asked for a new game, and did not just find none


class _CommandLine(NamedTuple):
    """What it says is for the first game only."""

    file: SavedGame | None
    added: RuleOptions
    names: Sequence[str]


class Evening:
    """`current` is where the bare link led last. No tap is ever applied to it as such."""

    def __init__(
        self, games: OpenGames, file: str | None, added: RuleOptions, names: Sequence[str]
    ) -> None:
        added.rules()  # refuses rules that clash
        check_players(map(empty_seat, names))
        self.games = games
        self.offers = Offers()
        self.damaged = ""  # a file that may be tonight's game
        self._current: OpenGame | None = None
        self._previous: OpenGame | None = None
        self._blank: _Blank | None = None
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
        self.look_at_the_folder()

    @property
    def current(self) -> OpenGame | None:
        return self._if_open(self._current)

    @property
    def previous(self) -> OpenGame | None:
        """The one from which "Next game" led to the current game."""
        return self._if_open(self._previous)

    def _if_open(self, game: OpenGame | None) -> OpenGame | None:
        return game if game and self.games.is_open(game.address) else None

    def _is_needed(self, game: OpenGame) -> bool:
        is_blank = self._blank is not None and game is self._blank.game
        return is_blank or game in (self._current, self._previous) or self.was_given(game)

    def _open_the_given_file(
        self, saved: SavedGame, added: RuleOptions, names: Sequence[str]
    ) -> OpenGame:
        taken = {each.key for each in saved.contents.players}
        game = self.games.add(saved, entry_of(saved, added))
        if new := [name for name in names if fold_case(name) not in taken]:
            game.entry.put_players(map(empty_seat, new))
        contents = game.entry.contents
        if contents.counts_first and contents.is_shown is None and not contents.is_hidden:
            game.entry.contents = contents._replace(is_shown=False)  # it is played now
        game.entry.save()  # only if that or the options have changed it
        return game

    def give_head_starts(self, head_starts: HeadStarts) -> None:
        """In the game with which the page starts. They are never meant for a finished one."""
        if not head_starts:
            return
        game = self.tonight()
        if game.entry.finished and not self.was_given(game):
            game = self.start_the_next(game)
        check_they_play(head_starts, [each.name for each in game.entry.players])
        give_head_starts(game.entry, head_starts)

    def was_given(self, game: OpenGame) -> bool:
        """Whether its file was named on the command line."""
        return game.saved is self._given

    def has_moved_on_from(self, game: OpenGame) -> bool:
        return game.saved.is_written and self.current not in (None, game)

    def has_left(self, game: OpenGame) -> bool:
        """Whether it is of another evening, or has ended and been followed by another."""
        if not game.saved.is_written or game is self.current:
            return False
        contents = game.entry.contents
        has_ended = contents.is_finished or bool(contents.changed_from)
        if has_ended and self.current:
            return True
        return not is_of_tonight(glance_at(game.saved.file), contents)

    def tonight(self) -> OpenGame:
        """A blank game is made only now, so that its colours are in the first phone's language."""
        listed = self.look_at_the_folder()
        if self._command_line:
            self.offers = Offers() if self._given else find_offers(listed)
            self._current = self._begin(is_asked_for=True)
        elif not self.current:
            self.offers = find_offers(listed)
            self._current = self._blank_game()
        assert self._current
        return self._current

    def look_at_the_folder(self) -> list[Listed]:
        """Another game may have been played, here or in another program. It begins none."""
        self.games.catch_up()
        listed = listed_games()
        self.damaged = damaged_game(listed)
        found = tonights_game(listed)
        if self._command_line or self._stays_current(found):
            return listed
        game = self.games.open_file(found.file) if found else None
        if game and game.entry.contents.is_empty:
            game.entry.dates_itself = True
        if game is not self._current:
            self._current = game
            self._previous = None
        return listed

    def _stays_current(self, found: Listed | None) -> bool:
        """Whether the current game is so for a reason that the folder does not show."""
        game = self.current
        if not game:
            return False
        if self.was_given(game) or game.entry.save_error or game.read_error:
            return True
        if game.saved.is_written or not self._blank:
            return False
        asked_for_at = self._blank.asked_for_at
        return is_this_evening(asked_for_at) and (not found or found.played_at < asked_for_at)

    def in_place_of(self, address: str) -> OpenGame:
        """For a phone that showed a blank game, which a restart has forgotten.

        It gets a blank game again if none was played since. The other phones are told of that
        only when something is entered.
        """
        game = self.tonight()
        if not game.entry.finished or not address.startswith(_mark_of(game.entry.contents)):
            return game
        self.offers = Offers(Offer(game.saved.file, game.entry.contents))
        return self._blank_game()

    def start_the_next(self, game: OpenGame) -> OpenGame:
        """The game after a finished one, which another phone may have started already."""
        current = self.tonight()
        if game is not current:
            return current
        game.entry.check_saved()
        self.offers = Offers(Offer(game.saved.file, game.entry.contents))
        self._previous = game
        self._current = self._begin(is_asked_for=True)
        return self._current

    def start_another(self) -> OpenGame:
        """Even if tonight's is unfinished. That one stays in the list of games."""
        current = self.tonight()
        if current.entry.finished:
            return self.start_the_next(current)
        if current.entry.contents.is_empty:
            return current
        current.entry.check_saved()
        self.offers = find_offers()
        self._previous = None
        self._current = self._begin(is_asked_for=True)
        return self._current

    def _blank_game(self) -> OpenGame:
        return self._begin(is_asked_for=False)

    def _begin(self, *, is_asked_for: bool) -> OpenGame:
        """All phones get the same blank game, as long as the last game and the day are the same."""
        last = self.offers.last.contents if self.offers.last else None
        blank = self._blank
        if blank and (blank.game.saved.is_written or blank.game.entry.save_error):
            blank = None
        if blank and not self._is_still_good(blank, last):
            self.games.drop(blank.game)
            blank = None
        game = blank.game if blank else self._new_game(last)
        self._blank = _Blank(game, last, time.time() if is_asked_for else 0)
        return game

    def _is_still_good(self, blank: _Blank, last: GameFile | None) -> bool:
        is_of_today = blank.game.entry.contents.date == str(date.today())
        is_open = self.games.is_open(blank.game.address)
        return is_open and is_of_today and _as_inherited(blank.last) == _as_inherited(last)

    def _new_game(self, last: GameFile | None) -> OpenGame:
        file, added, names = self._command_line or (None, NO_OPTIONS, ())
        self._command_line = None
        saved = file or SavedGame(None)
        is_dated = saved.is_written and bool(saved.contents.date)
        saved.contents = saved.contents._replace(
            id=saved.contents.id or _mark_of(last) + token_hex(6),
            date=saved.contents.date or str(date.today()),
        )
        names = names or _names_of(last)
        known = last.players if last and self._given else ()  # that file may lie elsewhere
        entry = new_game(saved, last, added=added, names=names, known=known)
        entry.dates_itself = not is_dated
        return self.games.add(saved, entry, entry.contents.id)


def _names_of(last: GameFile | None) -> list[str]:
    return [each.name for each in last.players] if last else list(map(tr, COLOUR_SEATS))


def _as_inherited(last: GameFile | None) -> object:
    if not last:
        return None
    seats = [(each.name, each.colour, each.head_start, each.counting) for each in last.players]
    return last.id, last.options, last.counts_first, seats


def _mark_of(last: GameFile | None) -> str:
    """The id of a new game starts with this, so that its address says which game it came after."""
    return stamp(last.id if last else None)[:4]
