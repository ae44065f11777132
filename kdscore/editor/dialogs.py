"""The two kinds of dialog: a list to choose from, and fields to fill in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from kdscore.model.geometry import Cell

Action = Callable[[], "Dialog | None"]
"""Does something, and returns the dialog to show next, if any."""


class Option(NamedTuple):
    label: str
    action: Action
    key: str = ""  # its shortcut outside the dialog
    preview: tuple[int, tuple[Cell, ...]] | None = None  # a player's index, and cells to mark


@dataclass
class Menu:
    title: str
    options: list[Option]
    notes: list[str] = field(default_factory=list)
    index: int = 0

    def press(self, key: str) -> "Dialog | None":
        """Handle a key, and return the dialog to show next."""
        steps = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}
        number = key.removeprefix("option ")
        if key in steps:
            self.index = (self.index + steps[key]) % len(self.options)
        elif key in ("enter", " "):
            return self.options[self.index].action()
        elif number.isascii() and number.isdecimal() and 1 <= int(number) <= len(self.options):
            self.index = int(number) - 1
            return self.options[self.index].action()
        return self


@dataclass
class Form:
    title: str
    fields: dict[str, str]
    submit: Callable[[dict[str, str]], "Dialog | None"]
    index: int = 0
    is_selected: bool = True  # typing replaces the field's text, until something is typed

    def press(self, key: str) -> "Dialog | None":
        """Handle a key, and return the dialog to show next."""
        steps = {"down": 1, "tab": 1, "enter": 1, "up": -1, "shift+tab": -1}
        label = list(self.fields)[self.index]
        if key == "enter" and self.index == len(self.fields) - 1:
            return self.submit(self.fields)
        if key in steps:
            self.index, self.is_selected = (self.index + steps[key]) % len(self.fields), True
        elif key.startswith("option "):
            self.index, self.is_selected = int(key.split()[1]) - 1, True
        else:
            old = "" if self.is_selected and len(key) == 1 else self.fields[label]
            self.fields[label], self.is_selected = typed_into(old, key), False
        return self


Dialog = Menu | Form


def typed_into(text: str, key: str) -> str:
    """A line of text after one key."""
    if key == "backspace":
        return text[:-1]
    return "" if key == "ctrl+u" else text + key if len(key) == 1 else text
