"""Drives the editor without a terminal."""

import io

from rich.console import Console

import kdscore
from kdscore.editor.controller import Controller
from kdscore.editor.session import Session
from kdscore.editor.view import View
from kdscore.entry.new_game import new_game
from kdscore.entry.open_game import entry_of
from kdscore.formats.rule_options import RuleOptions
from kdscore.games.current import find_offers
from kdscore.games.saved_game import SavedGame, file_for_a_new_game

# One full kingdom: the keys that type it, and its rows.
BLUE = ".ffffgffl1lg2wfcllww1wm1lw1.wm2"
ROWS = [". F F F F", "G F F L1 L", "G2 W F C L", "L W W1 W M1", "L W1 . W M2"]


class Editor:
    """Sends keys to the editor's controller, and reads its screen and its file.

    It stands in for the text field and the worker of the Textual application.
    """

    def __init__(self, file, *variants, **options):
        self.file, added = file, RuleOptions(variants, **options)
        saved = SavedGame(str(file), added) if file else file_for_a_new_game()
        offers = find_offers()
        entry = entry_of(saved, added)
        if not saved.contents.players:
            entry = new_game(saved, offers.last and offers.last.contents, added=added)
        self.session = Session(entry, saved, added)
        self.controller = Controller(self.session, offers)

    def type(self, text):
        """Press the key of each character, with Enter for a line break."""
        return self.press(*("enter" if key == "\n" else key for key in text))

    def press(self, *keys):
        for key in keys:
            if (field := self.controller.field) and (len(key) == 1 or key == "ctrl+u"):
                old = "" if field.is_suggestion else field.text
                self.controller.type(old + key if len(key) == 1 else "")
            else:
                self.controller.press(key)
            self._wait()
        return self

    def paste(self, text):
        if self.controller.is_for_the_field(text):
            return self.type(text)
        self.controller.paste(text)
        return self._wait()

    def _wait(self):
        while wait := self.controller.waiting:
            self.controller.carry_out(lambda: wait.work()())
        return self

    def choose(self, words):
        """Choose the first option that has these words. If no dialog is open, open the menu."""
        if not self.controller.dialog:
            self.press("escape")
        labels = [option.label for option in self.controller.dialog.options]
        number = next(n for n, label in enumerate(labels, 1) if words in label)
        return self.press(f"option {number}")

    def lines(self, width=80, height=24):
        parts = View(self.controller, Console(width=width, file=io.StringIO()), height).screen()
        return [line for part in parts for line in part]

    @property
    def screen(self):
        """The text of an 80×24 screen, with each run of white space as one space."""
        return " ".join(" ".join(line.plain for line in self.lines()).split())

    @property
    def saved(self):
        """The rows of each player's kingdom in the file, by name."""
        return {player.name: player.kingdom.lines() for player in kdscore.load(self.file).players}
