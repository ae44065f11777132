"""`enter` one line at a time: for a pipe, and with prompts for a plain terminal."""

from collections.abc import Sequence
from contextlib import ExitStack
from itertools import takewhile

from kdscore.cli.closing_report import print_closing_report
from kdscore.cli.keyboard import Keyboard
from kdscore.cli.screen import Screen
from kdscore.editions.rules import FRAME_SIZES
from kdscore.entry import answers, rules, scores, seats, squares, stages, texts
from kdscore.entry.entry import Entry
from kdscore.entry.open_game import changing
from kdscore.formats.contents import GameFile
from kdscore.formats.files import read_files
from kdscore.formats.grid.counts import is_only_a_head_start, with_counts
from kdscore.formats.grid.players import checked_name
from kdscore.formats.source import STDIN, Snippet, Source
from kdscore.formats.text.scores import may_be_a_player
from kdscore.formats.text.single_line import TypedLine, read_typed
from kdscore.games.saved_game import SavedGame
from kdscore.language import ENGLISH, speaking, tr
from kdscore.messages.results import totals
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.kingdom import NO_KINGDOM, Row, padded
from kdscore.model.player import Player
from kdscore.model.square import Square
from kdscore.model.text import pluralise, quoted, shortened
from kdscore.output.problems import write_problems
from kdscore.referee.result import GameResult

_ENDINGS = "done", "quit", "exit"
_NOT_COMMANDS = "rename", "remove", "delete", "swap", "rules"


def _is_an_ending(line: str) -> bool:
    """Return whether a line is one of the words that end the input, such as `done`."""
    return line.strip().casefold() in _ENDINGS


class LineMode:
    """The reader of names, rows and a few commands, one a line. It asks no questions."""

    def __init__(
        self, entry: Entry, saved: SavedGame, screen: Screen, names: Sequence[str] = ()
    ) -> None:
        self.names = names  # the names for piped grids that have none
        self.entry = entry
        self.saved = saved
        self.screen = screen
        self.keys = Keyboard(screen)
        self._name_is_certain = True
        self._writing = ExitStack()
        self._is_plain_text = not self.keys.is_tty  # whether the lines could be a file of a game

    @property
    def _current(self) -> str | None:
        """Return the name of the player whose row comes next, or None if a name comes next."""
        entering = self.entry.contents.entering
        return self.entry.player(entering).name if entering else None

    @property
    def _last(self) -> str | None:
        """Return the current player's name, or else the last player's, or None without players."""
        if self._current:
            return self._current
        return self.entry.players[-1].name if self.entry.players else None

    @property
    def _without_rows(self) -> str | None:
        """Return the current player's name if that player has no rows yet, and otherwise None."""
        return self._current if self._current and not self._rows(self._current) else None

    def _rows(self, name: str) -> list[Row]:
        """Return the rows that have been entered for the named player."""
        kingdom = self.entry.player(name).kingdom
        return [] if kingdom is NO_KINGDOM else list(kingdom.rows)  # a typed "." is a row

    def run(self) -> GameResult:
        """Read to the end of the input, and print and return the result."""
        with self._writing:
            self._read_and_finish()
        if self.entry.contents.unclaimed:
            self.screen.notify("A photo still has no player. Say whose it is with kdscore phone.")
        return print_closing_report(self.screen, self.entry)

    def _read_and_finish(self) -> None:
        """Read all the input and finish the game, or raise `InputError` if that fails."""
        entry = self.entry
        before = entry.contents
        try:
            self._read_all()
            if self._is_plain_text and not before.kingdoms:
                self._read_as_a_file(before)
        except KeyboardInterrupt:
            if entry.players and not entry.finished:
                self.screen.print_on_exit(f"Saved. To go on: kdscore enter {self.saved.file}")
            raise
        finally:
            for refusal in self.keys.refusals:
                self.screen.complain(refusal)
        if all(each.name == self._without_rows for each in entry.players):
            message = "No kingdom was entered. Type a name, then its rows."
            raise InputError(message, SourceLocation(self.saved.file))
        if sum(each.is_waiting for each in entry.players) == 1:
            self._keep_as_text(self._without_rows)
        if self.keys.refusals:  # nobody was there to type them again
            raise self._left_unfinished(tr("Not every line could be read."))
        try:
            entry.apply_without_undo(stages.finish)
        except InputError as error:
            raise self._left_unfinished(error.message) from None
        self._check_saved()

    def _left_unfinished(self, reason: str) -> InputError:
        """Return an error with this reason, and with advice on going on with an unfinished game."""
        advice = tr("The game stays half entered. To go on, run kdscore enter on this file.")
        message = reason if self.entry.finished else f"{reason} {advice}"
        return InputError(message, SourceLocation(self.saved.file))

    def _read_as_a_file(self, before: GameFile) -> None:
        """Read the piped text again as `score` would, and replace what its single lines gave.

        A line on its own may be taken for a row or a name that the later lines show it is not.
        `before` is the game before any line was read.
        """
        lines = takewhile(lambda line: not _is_an_ending(line), self.keys.piped_text.split("\n"))
        text = "\n".join(lines)
        if not text.strip():
            return
        try:
            (file,) = read_files([Source(text, STDIN)], before.options, names=self.names)
        except InputError as error:
            self.keys.refusals = self.keys.refusals or [error]
            return
        if file.draft is not None or file.is_half_entered:
            message = "Only a finished game of grids and scores can be piped in."
            self.keys.refusals = [InputError(message, SourceLocation(STDIN))]
            return
        self.entry.dates_itself = self.entry.dates_itself and not file.date
        self.entry.apply(texts.fill_from, self.entry.household, file, before)
        self.keys.refusals.clear()
        self._check_saved()

    @speaking(ENGLISH)
    def _read_all(self) -> None:
        """Carry out each line until the input ends, reporting any line that is refused."""
        self._check_saved()
        self._help()
        if self.entry.players:
            self._tell(f"Going on with {', '.join(each.name for each in self.entry.players)}.")
        while (line := self._line(self._prompt())) is not None:
            if _is_an_ending(line):
                return
            try:
                self._carry_out(line)
            except InputError as error:
                self.keys.complain(error)
            self._check_saved()

    def _line(self, prompt: str) -> str | None:
        """Return the next line, or None at the end of the input.

        Other programs may write the game while this waits, and are then locked out until the next
        call.
        """
        self._writing.close()
        line = self.keys.line(prompt)
        was_changed = self._writing.enter_context(changing(self.entry, self.saved))
        if was_changed:  # the piped text is then only part of the game
            self._is_plain_text = False
        return line

    def _check_saved(self) -> None:
        """Print the entry's notices, and raise the error of the last save if it failed."""
        while self.entry.notices:
            self.screen.notify(self.entry.notices.pop(0))
        self.entry.check_saved()

    def _tell(self, words: str) -> None:
        """Print these words if a person is typing at a terminal."""
        if self.keys.is_tty:
            with self.screen.page() as page:
                page.say(words)

    def _help(self) -> None:
        """Print the letters for the squares and the commands, at a terminal."""
        notation = self.entry.options.notation()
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
        """Return the prompt for the next line, which asks for a row or a name."""
        if name := self._current:
            return f"{shortened(name, 16)}, row {len(self._rows(name)) + 1}: "
        return "Next name, or done: " if self.entry.players else "Name: "

    def _carry_out(self, line: str) -> None:
        """Do what one line says: run a command, end a kingdom, or enter what the line holds."""
        word = line.strip().casefold()
        command = "" if word.endswith(":") else word.partition(" ")[0]
        if word in ("undo", "help", "?") or command == "edit":
            self._is_plain_text = False
        if word == "undo":
            self._take_back()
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
            notation = self.entry.options.notation()
            rows = self._rows(self._current) if self._current else None
            after_rows = bool(self._last and not self._without_rows)
            self._take(read_typed(line, notation, rows, after_rows=after_rows), line)

    def _take_back(self) -> None:
        """Remove the last player's last row, or the player if there are no rows.

        This is the `undo` command. It also works on rows from an earlier run.
        """
        name = self._last
        if not name:
            raise InputError("There is nothing to take back yet.")
        if rows := self._rows(name):
            self.entry.apply_to(name, squares.set_rows, rows[:-1])
            self._tell(f"Took back {name}'s row {len(rows)}: {self._spelt(rows[-1])}")
        else:
            self.entry.apply(seats.remove, name)
            self._tell(f"Took back the name {name}.")
        self.entry.apply_without_undo(stages.go_on_with, name if rows else "")

    def _spelt(self, row: Row) -> str:
        """Return a row as text in the game's notation."""
        return " ".join(map(self.entry.options.notation().spell, row))

    def _take(self, typed: TypedLine, line: str) -> None:
        """Enter whatever a line holds: settings, counts, a score, a sheet, a name or rows."""
        entry = self.entry
        if typed.settings:
            entry.apply(rules.add_options, typed.settings.options)
            entry.set_date(typed.settings.date or entry.contents.date)
            entry.apply(answers.name_winners, typed.settings.winners or entry.contents.winners)
        if typed.counts and self._last:
            self._take_counts(self._last, typed.counts)
        if typed.score and self._is_no_players(typed.score.name):
            self._keep_text(line.strip())
        elif typed.score:
            self._begin(typed.score.name, is_certain=True)
            entry.apply(seats.put_players, entry.household, [typed.score])
            self._end_rows()
        if typed.starts_a_sheet:
            self._take_sheet(line)
        if typed.name is not None and not (typed.is_chat and typed.name == self._current):
            self._begin(typed.name, is_certain=typed.is_certain)
        if not typed.rows:
            return
        name = self._current
        if not name:
            raise InputError(self._stray_row())
        for row, spare in typed.rows:
            self._put(name, len(self._rows(name)), row, spare)
        self._after_a_row(name)

    def _is_no_players(self, name: str) -> bool:
        """Return whether a number after this name is something other than a score by hand.

        The name may be a heading, or belong to a player who has a grid and has counted it too.
        """
        return not may_be_a_player(name, [p.key for p in self.entry.players if p.kingdom.squares])

    def _take_counts(self, name: str, line: Snippet) -> None:
        """Store the counts or the head start on this line for a player, and end the kingdom."""
        counted = with_counts(Player(name, NO_KINGDOM), line, self.entry.rules)
        if not is_only_a_head_start(line):
            self.entry.apply_to(name, scores.set_counts, counted.counts, counted.claims)
        if counted.head_start or is_only_a_head_start(line):
            self.entry.apply(seats.set_head_start, name, counted.head_start)
        self._end_rows()

    def _begin(self, name: str, *, is_certain: bool) -> None:
        """Start entering the named player. `is_certain` says that the line can only be a name.

        A previous player without rows is removed. If that name was not certain, it is kept as text.
        """
        name = checked_name(name, NOWHERE)
        waiting = self._without_rows
        if waiting and self._name_is_certain and not is_certain:
            raise InputError(f"{waiting}'s first row comes next. For a new name, add a colon.")
        taken = self.entry.contents.find(name)
        if taken and taken.is_waiting:  # a seat that a phone or the editor has left empty
            self._end_rows()
            self.entry.apply_without_undo(stages.go_on_with, taken.name)
            self._name_is_certain = True
            return
        if taken:
            row = min(len(self._rows(taken.name)) + 1, self.entry.rules.size)
            advice = f"For a row: edit {taken.name} {row}"
            raise InputError(f"There is already a player {quoted(taken.name)}. {advice}")
        if waiting and self._name_is_certain:
            self.entry.apply(seats.remove, waiting)
        else:
            self._keep_as_text(waiting)
        self._end_rows()
        self.entry.apply(seats.add_player, self.entry.household, name)
        self.entry.apply_without_undo(stages.go_on_with, name)
        self._name_is_certain = is_certain

    def _keep_as_text(self, name: str | None) -> None:
        """Remove the player with this name, if one is given, and keep the name as free text.

        A supposed name that got no rows is the title or a comment.
        """
        if name:
            self.entry.apply(seats.remove, name)
            self._keep_text(name)

    def _keep_text(self, text: str) -> None:
        """Store text as the game's title or a comment, and say so if the game has players."""
        self.entry.apply(texts.add_text, text)
        if self.entry.players:
            self.screen.notify(f"{quoted(text)} has no rows, so it is kept only as a comment.")

    def _take_sheet(self, first_line: str) -> None:
        """Read the lines from `first_line` to a blank one as a sheet, and add its players.

        A sheet has kingdoms side by side, or names in a column.
        """
        lines = [""] * max(self.keys.lines_read - 1, 0)  # so that an error names the right line
        lines.append(first_line)
        while (line := self._line("Next row: ")) and not _is_an_ending(line):
            lines.append(line)
        entry = self.entry
        source = Source("\n".join(lines), STDIN)
        try:
            (sheet,) = read_files([source], entry.options, len(entry.players))
        except InputError as error:
            self.keys.refuse(error)
            return
        entry.apply(rules.add_options, sheet.options)
        self._keep_as_text(self._without_rows)
        for player in sheet.players:
            entry.apply(seats.add_with_a_kingdom, entry.household, player)
        self._end_rows()
        for text in filter(None, [sheet.text.title, *sheet.text.unread]):
            self._keep_text(text)

    def _stray_row(self) -> str:
        """Return the error message for a row that was typed where a name should come."""
        message = "That is a row, but a name comes next. If it is a name, put a colon after it."
        if (name := self._last) and not self._is_full(name):
            message += f" To add it to {name}: edit {name} {len(self._rows(name)) + 1}"
        return message

    def _put(self, name: str, index: int, row: Row, spare: int) -> None:
        """Set a player's row at this index, or raise `InputError` if its width is wrong.

        `spare` is the number of empty fields at its end, which may be holes.
        """
        rows = self._rows(name)
        others = rows[:index] + rows[index + 1 :]
        fields = len(row) + spare
        width = len(others[0]) if others else min(self._frame(fields), fields)
        if len(row) < width <= fields:
            row = padded(row, width)
        if others and len(row) != width:
            message = f"That is {pluralise(len(row), 'square')}, where the other rows have {width}."
            cut = " | ".join(map(self.entry.options.notation().spell, row))
            raise InputError(
                f"{message} It is cut into {cut}. Type it again, with . for each hole."
            )
        self.entry.apply_to(name, squares.set_row, index + 1, row)
        if index == len(rows):
            self.entry.apply_without_undo(stages.go_on_with, name)

    def _frame(self, width: int) -> int:
        """Return the size of the frame for rows of this width.

        The width matters only where the frame depends on how many will play.
        """
        sizes = self.entry.options.notation().rules.frame_sizes
        return min(sizes) if width <= min(FRAME_SIZES) else max(sizes)

    def _is_full(self, name: str) -> bool:
        """Return whether the named player's kingdom has as many rows as the frame."""
        rows = self._rows(name)
        return bool(rows) and len(rows) >= self._frame(len(rows[0]))

    def _edit(self, line: str) -> None:
        """Carry out `edit NAME ROW`: ask for that row again until it is valid or left as it is."""
        whose, _, number = line[len("edit") :].rpartition(" ")
        if not self._last or not number.isdecimal() or len(number) > 2:
            raise InputError("Say whose row and which, as in: edit Blue 3")
        name = self.entry.player(whose.strip() or self._last).name
        rows = self._rows(name)
        index = int(number) - 1
        if not 0 <= index <= len(rows):
            raise InputError(
                f"{name} has {pluralise(len(rows), 'row')}. Give 1 to {len(rows) + 1}."
            )
        if index < len(rows):
            self._tell(f"Row {index + 1} is {self._spelt(rows[index])}")
        while text := self._line(f"New row {index + 1}, or Enter to keep it: "):
            try:
                typed = read_typed(text, self.entry.options.notation(), rows)
                if typed.name is not None or len(typed.rows) != 1:
                    raise InputError("Type just the one row, or an empty line to keep it as it is.")
                self._put(name, index, *typed.rows[0])
            except InputError as error:
                self.keys.complain(error)
            else:
                self._after_a_row(name)
                return

    def _after_a_row(self, name: str) -> None:
        """End the player's kingdom if it is full, and report on it unless more rows are due."""
        if self._current == name and self._is_full(name):
            self._end_rows()
        if self._current != name:
            self._report_on(name)

    def _end_kingdom(self) -> None:
        """End the current player's kingdom, if it has rows, and report on it."""
        if (name := self._current) and self._rows(name):
            self._end_rows()
            self._report_on(name)

    def _end_rows(self) -> None:
        """Mark the current player's kingdom as done, so that a name comes next."""
        if self._current:
            self.entry.apply_to(self._current, squares.mark_done)
            self.entry.apply_without_undo(stages.go_on_with, "")

    def _report_on(self, name: str) -> None:
        """Print a kingdom's totals and problems at a terminal, while its tiles are on the table."""
        if not self.keys.is_tty or not self.entry.playing:
            return
        self.entry.review()
        result = self.entry.result()
        problems = [problem for problem in result.all_problems if problem.player in (name, None)]
        with self.screen.page() as page:
            page.say(", ".join(totals(self.entry.player(name).kingdom, result.game.rules)))
            write_problems(page, result, problems, game_over=False)
            if problems:
                page.say(f"To retype a row: edit {name} ROW")
