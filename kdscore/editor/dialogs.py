"""What a dialog asks, as values. `app` shows them with Textual's input and list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.geometry import Cell
from kdscore.model.player import Player

Action = Callable[[], "Next"]


class Board(NamedTuple):
    """A board to show in a dialog."""

    player: Player
    marked: tuple[Cell, ...] = ()


class TypingOn(NamedTuple):
    """Keys that close a dialog and go to the board, and what happens first."""

    takes: Callable[[str], bool]
    first: Callable[[], None] = lambda: None


class Option(NamedTuple):
    label: str
    action: Action
    key: str = ""  # its shortcut outside the dialog
    boards: Sequence[Board] = ()  # shown in place of the dialog's while the cursor is on it


@dataclass(eq=False)
class Field:
    label: str
    submit: Callable[[str], "Next"]
    text: str = ""
    is_suggestion: bool = False  # whether typing replaces the text
    closing: str = "\n"  # a last character that does what Enter does


@dataclass(eq=False)
class Dialog:
    """With both options and a field, Enter takes the field if anything is typed in it."""

    title: str
    options: Sequence[Option] = ()
    field: Field | None = None
    notes: Sequence[str] = ()
    boards: Sequence[Board] = ()
    index: int = 0
    typing_on: TypingOn | None = None
    was_typed_into: bool = False  # by somebody who has not seen it, so no key of theirs answers
    is_about_leaving: bool = False  # then a second Ctrl+Q leaves without an answer

    def move_to(self, index: int) -> None:
        self.index = index
        self.was_typed_into = False

    def press(self, key: str) -> "Next":
        """Handle Enter, or the number of an option."""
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


class Wait(NamedTuple):
    """Slow work for another thread, which returns what to do then. Keys wait their turn."""

    words: str
    work: Callable[[], Action]


Next = Dialog | Wait | None
