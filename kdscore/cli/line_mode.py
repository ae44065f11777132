"""`enter` one line at a time: for a pipe, and with prompts for a plain terminal."""

from kdscore.api import judge
from kdscore.cli.game_editor import GameEditor
from kdscore.cli.keyboard import Keyboard
from kdscore.cli.screen import Screen
from kdscore.editions.rules import FRAME_SIZES
from kdscore.formats.files import read_files
from kdscore.formats.source import STDIN, Source
from kdscore.formats.text.single_line import TypedLine, read_typed
from kdscore.messages.results import totals
from kdscore.model.errors import InputError, unknown
from kdscore.model.kingdom import Kingdom, Row, padded
from kdscore.model.square import Square
from kdscore.model.text import pluralise, quoted, shortened
from kdscore.output.problems import write_problems
from kdscore.output.report import write_score
from kdscore.referee.result import Result
from kdscore.storage import WriteError

_ENDINGS = "done", "quit", "exit"
_NOT_COMMANDS = "rename", "remove", "delete", "swap", "rules"


class LineMode:
    """Reads names, rows and a few commands, and asks no questions."""

    def __init__(self, editor: GameEditor, screen: Screen) -> None:
        self.editor, self.screen, self.keys = editor, screen, Keyboard(screen)
        self._name_is_certain = True

    def run(self) -> Result:
        """Read to the end of the input, and print the result."""
        try:
            self._read_all()
        except KeyboardInterrupt:
            if self.editor.rows and not self.editor.finished:
                self.screen.print_on_exit(
                    f"Saved. To go on: kdscore enter {self.editor.saved.file}"
                )
            raise
        self._keep_a_name_without_rows()
        self.editor.finish()
        self._save()
        result = judge(self.editor.game())
        with self.screen.page() as page:
            write_score(page, result)
        return result

    def _read_all(self) -> None:
        if len(self.editor.rows) > len(self.editor.contents.players):  # from photos
            self._save()
        self._help()
        if self.editor.rows:
            self._tell(f"Going on with {', '.join(self.editor.rows)}.")
        while (line := self.keys.line(self._prompt())) is not None:
            if line.strip().casefold() in _ENDINGS:
                return
            try:
                self._carry_out(line)
            except WriteError:
                raise
            except InputError as error:
                self.keys.complain(error)
            self._save()

    def _save(self) -> None:
        if notice := self.editor.save():
            self.screen.notify(notice)

    def _tell(self, words: str) -> None:
        if self.keys.is_tty:
            self.screen.say(words)

    def _help(self) -> None:
        notation = self.editor.notation
        letters = notation.letters()
        terrains = ", ".join(f"{letters[Square(each)]} {each}" for each in notation.rules.terrains)
        *_, castle, hole = letters.values()
        nouns = notation.rules.game.nouns
        self._tell(f"{terrains}, {castle} {nouns.castle}, {hole} hole.")
        self._tell(
            f"A digit after a letter gives its {nouns.crown}s. An empty line ends a short kingdom."
        )
        self._tell("Commands: undo, edit NAME ROW, help, done. To add a rule: 'Rules: harmony'.")

    def _prompt(self) -> str:
        if name := self.editor.current:
            return f"{shortened(name, 16)}, row {len(self.editor.rows[name]) + 1}: "
        return "Next name, or done: " if self.editor.rows else "Name: "

    def _carry_out(self, line: str) -> None:
        editor, word = self.editor, line.strip().casefold()
        command = "" if word.endswith(":") else word.partition(" ")[0]
        if word == "undo":
            self._tell(editor.undo())
        elif word in ("help", "?"):
            self._help()
        elif command == "edit":
            self._edit(line.strip())
        elif command in _NOT_COMMANDS and self.keys.is_tty:
            raise InputError(
                f"There is no command '{command}'. Type help for those that there are."
            )
        elif not word:
            self._end_kingdom()
        else:
            rows = editor.rows[editor.current] if editor.current else None
            after_rows = bool(editor.rows.get(editor.last or "")) and bool(
                editor.notation.rules.scorers
            )
            self._take(read_typed(line, editor.notation, rows, after_rows=after_rows), line)

    def _take(self, typed: TypedLine, line: str) -> None:
        editor = self.editor
        if typed.settings:
            editor.add_options(typed.settings.options)
            editor.contents = editor.contents._replace(
                date=typed.settings.date or editor.contents.date
            )
        if typed.counts:
            editor.count(typed.counts)
        if typed.starts_a_sheet:
            self._take_sheet(line)
        if typed.name is not None and not (typed.is_chat and typed.name == editor.current):
            self._begin(typed)
        if not typed.rows:
            return
        if not (name := editor.current):
            raise InputError(self._stray_row())
        for row in typed.rows:
            self._put(name, len(editor.rows[name]), *row)
        self._after_a_row(name)

    def _begin(self, typed: TypedLine) -> None:
        editor = self.editor
        waiting = editor.current if editor.current and not editor.rows[editor.current] else None
        if waiting and self._name_is_certain and not typed.is_certain:
            raise InputError(f"{waiting}'s first row comes next. For a new name, add a colon.")
        editor.begin(typed.name or "")
        if waiting and not self._name_is_certain:
            self._keep_text(waiting)
        self._name_is_certain = typed.is_certain

    def _keep_a_name_without_rows(self) -> None:
        if (
            (name := self.editor.current)
            and not self.editor.rows[name]
            and len(self.editor.rows) > 1
        ):
            self._keep_text(name)

    def _keep_text(self, text: str) -> None:
        """What was taken for a name had no rows, so it is the title or other free text."""
        editor, old = self.editor, self.editor.contents
        if any(editor.rows.values()):
            editor.contents = old._replace(unread=(*old.unread, text))
            self.screen.notify(f"{quoted(text)} has no rows, so it is kept only as a comment.")
        else:
            editor.contents = old._replace(title=f"{old.title} {text}".strip())

    def _take_sheet(self, first_line: str) -> None:
        """Kingdoms side by side, or names in a column, are read as a file up to a blank line."""
        lines = [""] * max(self.keys.lines_read - 1, 0) + [first_line]
        while (line := self.keys.line("Next row: ")) and line.strip().casefold() not in _ENDINGS:
            lines.append(line)
        editor = self.editor
        source = Source("\n".join(lines), STDIN)
        try:
            (sheet,) = read_files([source], editor.contents.options, len(editor.rows))
        except InputError as error:
            self.screen.complain(error)
            return
        editor.add_options(sheet.options)
        if editor.current and not editor.rows[editor.current]:
            self._keep_text(editor.current)
        for player in sheet.players:
            editor.add(player)
        for text in filter(None, [sheet.title, *sheet.unread]):
            self._keep_text(text)

    def _stray_row(self) -> str:
        message = "That is a row, but a name comes next. If it is a name, put a colon after it."
        if (name := self.editor.last) and not self._is_full(name):
            message += f" To add it to {name}: edit {name} {len(self.editor.rows[name]) + 1}"
        return message

    def _put(self, name: str, index: int, row: Row, spare: int) -> None:
        rows = self.editor.rows[name]
        others = rows[:index] + rows[index + 1 :]
        width = len(others[0]) if others else min(self._frame(len(row) + spare), len(row) + spare)
        if len(row) < width <= len(row) + spare:
            row = padded(row, width)
        if others and len(row) != width:
            message = f"That is {pluralise(len(row), 'square')}, where the other rows have {width}."
            raise InputError(f"{message} Type it again, with . for each hole.")
        self.editor.put(name, index, row)

    def _frame(self, width: int) -> int:
        """Where the frame depends on how many will play, the width of the rows decides."""
        sizes = self.editor.notation.rules.frame_sizes
        return min(sizes) if width <= min(FRAME_SIZES) else max(sizes)

    def _is_full(self, name: str) -> bool:
        rows = self.editor.rows[name]
        return bool(rows) and len(rows) >= self._frame(len(rows[0]))

    def _edit(self, line: str) -> None:
        editor = self.editor
        whose, _, number = line[len("edit") :].rpartition(" ")
        if not editor.last or not number.isdecimal() or len(number) > 2:
            raise InputError("Say whose row and which, as in: edit Blue 3")
        if not (name := editor.named(whose.strip() or editor.last)):
            raise unknown(whose.strip(), editor.rows, "player")
        rows, index = editor.rows[name], int(number) - 1
        if not 0 <= index <= len(rows):
            raise InputError(
                f"{name} has {pluralise(len(rows), 'row')}. Give 1 to {len(rows) + 1}."
            )
        if index < len(rows):
            self._tell(f"Row {index + 1} is {editor.spelt(rows[index])}")
        while text := self.keys.line(f"New row {index + 1}, or Enter to keep it: "):
            try:
                typed = read_typed(text, editor.notation, rows)
                if typed.name is not None or len(typed.rows) != 1:
                    raise InputError("Type just the one row, or an empty line to keep it as it is.")
                self._put(name, index, *typed.rows[0])
            except InputError as error:
                self.keys.complain(error)
            else:
                self._after_a_row(name)
                return

    def _after_a_row(self, name: str) -> None:
        if self.editor.current == name and self._is_full(name):
            self.editor.current = None
        if self.editor.current != name:
            self._report_on(name)

    def _end_kingdom(self) -> None:
        if (name := self.editor.current) and self.editor.rows[name]:
            self.editor.current = None
            self._report_on(name)

    def _report_on(self, name: str) -> None:
        """Say what looks wrong with a kingdom while its tiles are still on the table."""
        if not self.keys.is_tty:
            return
        result = judge(self.editor.game())
        problems = [problem for problem in result.all_problems if problem.player in (name, None)]
        with self.screen.page() as page:
            page.say(", ".join(totals(Kingdom(self.editor.rows[name]), result.game.rules)))
            write_problems(page, result, problems, game_over=False)
            if problems:
                page.say(f"To retype a row: edit {name} ROW")
