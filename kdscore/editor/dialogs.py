"""Dialogs and their parts as plain values. `app` shows them with Textual's input and list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.geometry import Cell
from kdscore.model.player import Player

Action = Callable[[], "Next"]


class Board(NamedTuple):
    """A player's board to show in a dialog, with the cells to mark on it."""

    player: Player
    marked: tuple[Cell, ...] = ()


class PassThroughKeys(NamedTuple):
    """The keys that close a dialog and go on to the board, and an action to run before that."""

    takes: Callable[[str], bool]
    first: Callable[[], None] = lambda: None


class Option(NamedTuple):
    """A choice in a dialog or the menu, with the action that it runs."""

    label: str
    action: Action
    key: str = ""  # its shortcut outside the dialog
    boards: Sequence[Board] = ()  # shown in place of the dialog's boards while it is highlighted


@dataclass(eq=False)
class Field:
    """A line of text input, with the function that takes its text on Enter."""

    label: str
    submit: Callable[[str], "Next"]
    text: str = ""
    is_suggestion: bool = False  # whether typing replaces the text
    closing: str = "\n"  # a last character that does what Enter does


@dataclass(eq=False)
class Dialog:
    """A question with a list of options, a text field, or both.

    If it has both, Enter submits the field if anything is typed in it.
    """

    title: str
    options: Sequence[Option] = ()
    field: Field | None = None
    notes: Sequence[str] = ()
    boards: Sequence[Board] = ()
    index: int = 0  # the highlighted option
    typing_on: PassThroughKeys | None = None
    was_typed_into: bool = False  # whether somebody who has not seen the dialog has typed on
    is_about_leaving: bool = False  # if so, a second Ctrl+Q leaves without an answer

    def move_to(self, index: int) -> None:
        """Highlight the option at this index, and note that the user has seen the dialog."""
        self.index = index
        self.was_typed_into = False

    def press(self, key: str) -> "Next":
        """Submit the field or run an option for this key, and return what follows.

        Enter, Space and an option's number choose. A letter suggests that the user is typing on
        without having seen the dialog, so it raises `InputError`, as further keys do until the
        highlight is moved. Any other key returns the dialog itself.
        """
        if len(key) == 1 and not key.isdigit() and key != " ":
            self.was_typed_into = True
        if self.was_typed_into and (len(key) == 1 or key == "enter"):
            raise InputError(tr("That was not entered. Answer first: press Up or Down, and Enter."))
        numbers = [str(number) for number in range(1, len(self.options) + 1)]
        if key == "enter" and self.field and (self.field.text.strip() or not self.options):
            return self.field.submit(self.field.text)
        if key.removeprefix("option ") in numbers:
            self.index = numbers.index(key.removeprefix("option "))
        elif key not in ("enter", " "):
            return self
        return self.options[self.index].action()


class BackgroundTask(NamedTuple):
    """Slow work for another thread, with the words to show meanwhile.

    The work returns the action to run afterwards. Keys are queued until then.
    """

    words: str
    work: Callable[[], Action]


Next = Dialog | BackgroundTask | None
"""What follows an action: a dialog to show, a task to run, or None to close any dialog."""
