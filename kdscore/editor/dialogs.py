"""What a dialog asks, as values. `app` shows them with Textual's input and list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kdscore.model.geometry import Cell
from kdscore.model.player import Player

Action = Callable[[], "Next"]
Preview = tuple[Player, tuple[Cell, ...]]
"""A board to show, and the cells to mark on it."""


class Option(NamedTuple):
    label: str
    action: Action
    key: str = ""  # its shortcut outside the dialog
    preview: Preview | None = None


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
    preview: Preview | None = None
    index: int = 0
    is_an_offer: bool = False  # whether typing on declines it

    def press(self, key: str) -> "Next":
        """Handle Enter, or the number of an option."""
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
