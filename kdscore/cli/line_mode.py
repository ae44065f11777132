"""The dialogue of `enter`."""

from kdscore.api import judge
from kdscore.cli.game_editor import GameEditor
from kdscore.cli.keyboard import Keyboard
from kdscore.cli.screen import Screen
from kdscore.editions.rules import EDITIONS, QUESTS
from kdscore.formats.contents import RuleOptions
from kdscore.formats.typed import TypedLine, read_typed
from kdscore.messages.results import totals
from kdscore.model.errors import InputError, SourceLocation, unknown
from kdscore.model.kingdom import Kingdom, Row, padded
from kdscore.model.result import Result
from kdscore.model.text import pluralise, shortened
from kdscore.output.boards import board
from kdscore.output.problems import write_problems
from kdscore.output.report import write_score

HELP = [
    "W wheat, F forest, L lake, G grass, S swamp, M mine, C castle, . hole.",
    "Crowns follow the letter, so w1wfll is a row. An empty line ends a short kingdom.",
    "Commands: undo, edit NAME ROW, rules, help, done.",
]


def enter_game(file: str, extra: RuleOptions, screen: Screen) -> Result:
    book = GameEditor(file, extra)
    try:
        return Dialogue(book, Keyboard(screen), screen).run()
    except KeyboardInterrupt:
        if book.kingdoms and not book.finished:
            screen.print_on_exit("Saved. The same command goes on from here.")
        raise


class Dialogue:
    def __init__(self, book: GameEditor, keys: Keyboard, screen: Screen) -> None:
        self.book, self.keys, self.screen = book, keys, screen
        self.shown: Result | None = None

    def run(self) -> Result:
        if self.keys.is_tty:
            self._welcome()
        while (line := self.keys.line(self._prompt())) is not None:
            word = line.strip().casefold()
            if word in ("done", "quit", "exit") or (self._is_reviewing and not word):
                if self._is_reviewing or not self.keys.is_tty:
                    break
                self._finish()
            else:
                self._attempt(line)
            self.book.save()
            if self._is_reviewing:
                self._show_result()
        self._finish()
        self.book.save()
        return self._show_result()

    @property
    def _is_reviewing(self) -> bool:
        return self.keys.is_tty and self.book.finished

    def _tell(self, words: str, style: str = "") -> None:
        if self.keys.is_tty:
            self.screen.say(words, style)

    def _welcome(self) -> None:
        book = self.book
        if book.finished:
            self._show_result()
            return
        self._help()
        if not book.is_new:
            self._tell(f"Going on with {', '.join(book.kingdoms)}.", "bold")
            self._draw(book.last)
        elif not book.sheet.options.variants and not book.sheet.options.quests:
            self._ask_rules()

    def _help(self) -> None:
        for line in HELP:
            self._tell(line, "dim")

    def _ask_rules(self) -> None:
        titles = {name: variant.title for name, variant in EDITIONS.items()}
        variants = self.keys.pick("Which bonuses are in play?", titles, "rule")
        quests: tuple[str, ...] | None = ()
        if any(EDITIONS[name].quests for name in variants or ()):
            titles = {name: bonus.title for name, bonus in QUESTS.items()}
            quests = self.keys.pick("Which quests were drawn?", titles, "quest")
        if variants is not None and quests is not None:
            options = self.book.sheet.options._replace(variants=variants, quests=quests)
            self.book.sheet = self.book.sheet._replace(options=options)

    def _prompt(self) -> str:
        if name := self.book.current:
            return f"{shortened(name, 16)}, row {len(self.book.kingdoms[name]) + 1}: "
        if self.book.finished:
            return "Change, or Enter to leave: "
        return "Next name, or done: " if self.book.kingdoms else "Name: "

    def _attempt(self, line: str) -> None:
        """Carry out one line. A bad one is explained, and the question is asked again."""
        try:
            self._carry_out(line)
        except InputError as error:
            self.keys.complain(error)

    def _carry_out(self, line: str) -> None:
        word = line.strip().casefold()
        if word == "undo":
            self._tell(self.book.undo())
            self._draw(self.book.current)
        elif word in ("help", "?"):
            self._help()
        elif word == "rules" and self.keys.is_tty:
            self._ask_rules()
        elif word.split()[:1] == ["edit"] and not word.endswith(":"):
            self._edit(line.strip())
        elif not word:
            self._end_kingdom()
        else:
            self._take(self._read(line, expect_name=not self.book.current))

    def _read(self, line: str, *, expect_name: bool) -> TypedLine:
        rows = self.book.kingdoms.get(self.book.last or "", [])
        widths = {self.book.rules.size, *map(len, rows)}
        return read_typed(line, self.book.notation, widths, expect_name=expect_name)

    def _take(self, typed: TypedLine) -> None:
        book = self.book
        if typed.name is not None:
            book.begin(typed.name)
        if not typed.rows:
            return
        if not (name := book.current):
            raise InputError(self._stray_row())
        if all(self._put(name, len(book.kingdoms[name]), *row) for row in typed.rows):
            self._after_a_row(name)

    def _stray_row(self) -> str:
        message = "That is a row, but a name comes next. If it is a name, put a colon after it."
        if (name := self.book.last) and len(self.book.kingdoms[name]) < self.book.rules.size:
            message += f" To add it to {name}: edit {name} {len(self.book.kingdoms[name]) + 1}"
        return message

    def _put(self, name: str, index: int, row: Row, spare: int) -> bool:
        book, rows = self.book, self.book.kingdoms[name]
        others = rows[:index] + rows[index + 1 :]
        width = len(others[0]) if others else min(book.rules.size, len(row) + spare)
        if len(row) < width <= len(row) + spare:
            row = padded(row, width)
        if not self._is_meant(len(row), width if others else None):
            return False
        book.put(name, index, row)
        return True

    def _is_meant(self, length: int, width: int | None) -> bool:
        """Question a row of a surprising length. A pipe cannot answer, so its row is refused."""
        size, squares = self.book.rules.size, pluralise(length, "square")
        if length == width or (width is None and (length <= size or not self.keys.is_tty)):
            return True
        if width is None:
            self._tell(f"That is {squares}, and a kingdom is {size} wide.")
            return self.keys.confirm("Keep it?", default=False)
        message = f"That is {squares}, where the other rows have {width}."
        if not self.keys.is_tty:
            raise InputError(f"{message} Type it again, with . for each hole.")
        self._tell(message)
        if length < width:
            return self.keys.confirm("Holes at the end?", default=True)
        return self.keys.confirm("Holes at the end of the others?", default=False)

    def _edit(self, line: str) -> None:
        book = self.book
        whose, _, number = line[len("edit") :].rpartition(" ")
        if not book.last or not number.isdecimal() or len(number) > 2:
            raise InputError("Say whose row and which, as in: edit Blue 3")
        if not (name := book.named(whose.strip() or book.last)):
            raise unknown(whose.strip(), book.kingdoms, "player")
        rows, index = book.kingdoms[name], int(number) - 1
        if not 0 <= index <= len(rows):
            raise InputError(
                f"{name} has {pluralise(len(rows), 'row')}. Give 1 to {len(rows) + 1}."
            )
        self._draw(name)
        while typed := self.keys.line(f"New row {index + 1}, or Enter to keep it: "):
            try:
                if self._put(name, index, *self._one_row(typed)):
                    self._after_a_row(name)
                    return
            except InputError as error:
                self.keys.complain(error)

    def _one_row(self, line: str) -> tuple[Row, int]:
        typed = self._read(line, expect_name=False)
        if typed.name is not None or len(typed.rows) != 1:
            raise InputError("Type just the one row, or an empty line to keep it as it is.")
        return typed.rows[0]

    def _after_a_row(self, name: str) -> None:
        book = self.book
        if book.current == name and len(book.kingdoms[name]) >= book.rules.size:
            book.current = None
        book.save()
        self._draw(name)
        if book.current != name and not book.finished:
            self._question(name)

    def _end_kingdom(self) -> None:
        if (name := self.book.current) and self.book.kingdoms[name]:
            self.book.current = None
            self.book.save()
            self._question(name)

    def _question(self, name: str) -> None:
        """Query a kingdom that looks wrong while its tiles are still under the player's eyes."""
        if not self.keys.is_tty:
            return
        result = judge(self.book.game())
        problems = [problem for problem in result.all_problems if problem.player in (name, None)]
        with self.screen.page() as page:
            write_problems(page, result, problems, game_over=False)
        fix = next(filter(None, (problem.likeliest_fix for problem in problems)), None)
        if fix and self.keys.confirm("Make the first of these changes?", default=False):
            rows = self.book.kingdoms[fix.player]
            rows[:] = Kingdom(rows).changed(fix.changes).rows
            self._draw(fix.player)
        elif problems:
            self._tell(f"To retype a row: edit {name} ROW", "dim")

    def _draw(self, name: str | None) -> None:
        if self.keys.is_tty and (rows := self.book.kingdoms.get(name or "")):
            with self.screen.page() as page:
                page.draw(board(Kingdom(rows), numbered=True))
                if name != self.book.current:
                    page.say(", ".join(totals(Kingdom(rows), self.book.rules)))

    def _finish(self) -> None:
        book = self.book
        if not any(book.kingdoms.values()):
            raise InputError(
                "No kingdom was entered. Type a name, then its rows.", SourceLocation(book.file)
            )
        book.kingdoms = {name: rows for name, rows in book.kingdoms.items() if rows}
        book.current, book.finished = None, True

    def _show_result(self) -> Result:
        """Show the result, unless it is on the screen already."""
        game = self.book.game()
        if not self.shown or self.shown.game != game:
            self.shown = judge(game)
            with self.screen.page() as page:
                write_score(page, self.shown)
            self._tell("To change this game: edit NAME ROW, rules, undo, or a new name.", "dim")
        return self.shown
