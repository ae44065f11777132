"""A game that is being entered: its current value, its result, undo and saving.

It knows no keys, lines or taps. The changes to a game are functions from `GameFile` to `GameFile`,
in `seats`, `squares`, `scores`, `photos`, `answers`, `rules`, `secrecy`, `texts` and `stages`.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from datetime import date
from secrets import token_hex
from typing import Concatenate, ParamSpec

from kdscore.api import judge
from kdscore.editions.game import Game
from kdscore.editions.rules import Rules
from kdscore.entry import ties
from kdscore.entry.album import Album
from kdscore.entry.checks import check_change
from kdscore.entry.frame import fitted_to_a_smaller_frame
from kdscore.entry.history import History, Scope, UndoStep, next_step
from kdscore.entry.stages import as_opened
from kdscore.formats.contents import GameFile
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.games.household import Household
from kdscore.language import tr
from kdscore.messages.results import with_words
from kdscore.model.errors import InputError, SaveError
from kdscore.model.player import Player
from kdscore.referee.judge import referee
from kdscore.referee.result import GameResult

_Arguments = ParamSpec("_Arguments")

Change = Callable[Concatenate[GameFile, _Arguments], GameFile]
"""Takes a game and any further arguments, and returns the changed game."""

Save = Callable[[GameFile], str]
"""Writes a game, and returns anything that the user must be told about that."""


class Entry:
    """Holds a game in `contents`. Each change that is applied is checked, saved and undoable.

    entry.apply(seats.add_player, entry.household, "Blue")
    entry.apply_to("Blue", squares.set_squares, {(1, 1): CASTLE})
    entry.undo()
    """

    contents: GameFile

    def __init__(self, contents: GameFile, save: Save, added: RuleOptions = NO_OPTIONS) -> None:
        """Go on where the entering of a file stopped, with the rules that are `added` to it."""
        self.notices: list[str] = []  # what the user must still be told about the saves
        self.save_error: SaveError | None = None
        self.album = Album()
        self.dates_itself = False  # whether the game's first kingdom gives it that day's date
        self.author = ""  # who makes the next step, and so whose steps undo takes back
        self.household = Household()  # gives new seats their colours and head starts
        self._save = save
        self._result: GameResult | None = None
        self._reviewed: GameResult | None = None
        self._id = token_hex(8)  # for a file that has none
        self.start_from(contents)
        self.contents = self.contents._replace(options=self.options.plus(added))

    def start_from(self, contents: GameFile) -> None:
        """Replace the game with what its file holds, and forget all steps. Nothing is saved."""
        self._id = contents.identity.id or self._id
        self._file_has_an_id = bool(contents.identity.id)
        self.history = History()
        self.contents = self.history.with_seats(as_opened(contents).with_id(self._id))
        self._saved: GameFile | None = self.contents

    def as_a_draft(self) -> "Entry":
        """Return a copy whose changes are saved nowhere."""
        draft = copy(self)
        draft._save = lambda _: ""
        draft.history = self.history.copy()
        draft.save_error = None
        draft.dates_itself = False
        return draft

    def take_over(self, draft: "Entry") -> None:
        """Replace the game, its steps and its photos with those of a draft, and save."""
        self.contents = draft.contents.with_id(self._id)
        self.album = draft.album
        self.history = draft.history
        self._reviewed = draft._reviewed
        self.save()

    # The parts of `contents` that every screen reads

    @property
    def players(self) -> tuple[Player, ...]:
        return self.contents.players

    @property
    def playing(self) -> tuple[Player, ...]:
        """Return the players who count in the result so far, which leaves out empty seats."""
        return tuple(each for each in self.players if self.finished or not each.is_waiting)

    @property
    def options(self) -> RuleOptions:
        return self.contents.options

    @property
    def rules(self) -> Rules:
        return self.contents.rules

    @property
    def frame_size(self) -> int:
        return self.contents.frame_size

    @property
    def finished(self) -> bool:
        return self.contents.is_finished

    def player(self, name: str) -> Player:
        """Return the player of this name, or raise `InputError` if there is none."""
        return self.contents.player(name)

    def find_even_if_renamed(self, name: str) -> Player | None:
        """Return the player who has this name, or who had it when a screen was drawn."""
        return self.contents.find(name) or self.history.once_called(name, self.contents)

    # The result

    def game(self) -> Game:
        """Return the game for the referee to judge, without the seats that are still empty."""
        contents = self.contents if self._file_has_an_id else self.contents.with_id("")
        contestants = tuple(each.as_a_contestant() for each in self.playing)
        return replace(contents.game(), players=contestants)

    def result(self) -> GameResult:
        """Return the result so far. It has the likely typing slips only after `review`."""
        game = self.game()
        if self._reviewed and self._reviewed.game == game:
            return self._reviewed
        if not self._result or self._result.game != game:
            self._result = with_words(referee(game))
        return self._result

    @property
    def needs_review(self) -> bool:
        """Return whether the game has open problems for which no slips have been looked for."""
        if not self.playing:
            return False
        result = self.result()
        return bool(result.open_problems) and result is not self._reviewed

    def review(self) -> None:
        """Search for the slips behind the problems. It can take a second, on any thread."""
        if self.needs_review:
            self._reviewed = judge(self.game())

    # Changes

    def apply(
        self, change: Change[_Arguments], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> None:
        """Call a change on the game, check it, save it, and keep it as one step to undo.

        A change that has nothing to do returns the object that it was given, and makes no step.
        """
        self._make_a_step(change(self.contents, *args, **kwargs))

    def apply_to(
        self,
        name: str,
        change: Callable[Concatenate[GameFile, str, _Arguments], GameFile],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> None:
        """Apply a change to the named player's kingdom. The change is given that name.

        The step belongs to that kingdom even if it alters nothing, as repainting a square does.
        """
        self._make_a_step(change(self.contents, name, *args, **kwargs), seat=self.player(name).seat)

    def apply_dated(
        self,
        day: date | None,
        change: Change[_Arguments],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> None:
        """Apply a change that adds kingdoms of a known day. An empty game takes that date."""
        self._make_a_step(change(self.contents, *args, **kwargs), day=day)

    def apply_without_undo(
        self, change: Change[_Arguments], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> None:
        """Call a change that only notes how far the entering or the counting has got, and save."""
        self.contents = change(self.contents, *args, **kwargs)
        self.save()

    def set_date(self, day: str) -> None:
        """Give the game a date as one step to undo. Its first kingdom then keeps that date."""
        self.dates_itself = False
        self._make_a_step(self.contents._replace(date=day))

    def _make_a_step(self, after: GameFile, *, seat: int = 0, day: date | None = None) -> None:
        """Make a changed game the current one, fitted to its frame and dated, as a step to undo."""
        before = self.contents
        if after is before:
            return
        if after.frame_size < before.frame_size:
            after = fitted_to_a_smaller_frame(after)
        if day and before.is_empty:
            after = after._replace(date=str(day))
        elif self.dates_itself and before.is_empty and not after.is_empty:
            after = after._replace(date=str(date.today()))
            before = before._replace(date=after.date)  # so that undo keeps the date
        self._become(after)
        self.history.add(UndoStep(before, self.contents, seat, self.author))

    def _become(self, contents: GameFile) -> None:
        """Make these the current contents and save them, or raise `InputError` if they are bad.

        Whatever they have made untrue is dropped: whose row is next, and the answer to a tie.
        """
        if contents.entering and not contents.find(contents.entering):
            contents = contents._replace(entering="")
        check_change(self.contents, contents)
        contents = self.history.with_seats(contents, self.contents)
        if ties.ends_the_named_tie(self.contents, contents):
            contents = contents._replace(winners=())
        self.contents = contents
        self.save()

    # Undo

    def step_to_undo(self, scope: Scope = None) -> UndoStep | None:
        """Return the author's last step in the game, or in one part of it, if it can be undone."""
        return next_step(self.history.done, scope, self.contents, self.author)

    def step_to_redo(self, scope: Scope = None) -> UndoStep | None:
        """Return the step that the author undid last, if it can be done again."""
        return next_step(self.history.undone, scope, self.contents, self.author)

    def undo(self, scope: Scope = None) -> UndoStep:
        """Take back `step_to_undo`, save, and return that step."""
        step = self.step_to_undo(scope)
        if not step:
            raise InputError(tr("There is nothing to undo."))
        self._become(step.undone(self.contents))
        self.history.done.remove(step)
        self.history.undone.append(step)
        return step

    def redo(self, scope: Scope = None) -> UndoStep:
        """Do `step_to_redo` again, save, and return that step."""
        step = self.step_to_redo(scope)
        if not step:
            raise InputError(tr("There is nothing to redo."))
        self._become(step.redone(self.contents))
        self.history.undone.remove(step)
        self.history.done.append(step)
        return step

    # Saving

    def save(self) -> None:
        """Write the game if it has changed. A failure is kept in `save_error`, and not raised."""
        try:
            if self.contents != self._saved and self._needs_a_file():
                notice = self._save(self.contents)
                if notice:
                    self.notices.append(notice)
                self._saved = self.contents
                self._file_has_an_id = True
            self.save_error = None
        except SaveError as error:  # the game stays in memory, and the next save tries again
            self.save_error = error

    def _needs_a_file(self) -> bool:
        """Return whether to write the game. One that never had a player or a photo gets no file."""
        if self._saved is None:
            return True
        return any(state.players or state.unclaimed for state in (self.contents, self._saved))

    def save_again(self) -> None:
        """Write the game even if it has not changed, because its file is in doubt."""
        self._saved = None
        self.save()

    def check_saved(self) -> None:
        """Raise the error of the last save, if it failed."""
        if self.save_error:
            raise self.save_error
