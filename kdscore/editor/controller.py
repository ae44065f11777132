"""What each key does, on each of the editor's three views and in its dialogs."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from kdscore.editor.dialogs import Dialog, Menu, Option, typed_into
from kdscore.editor.earlier_games import Offers
from kdscore.editor.painting import Painter
from kdscore.editor.pasting import dropped_files, read_pasted
from kdscore.editor.players import PlayerActions
from kdscore.editor.rules_menu import RulesMenu
from kdscore.editor.session import Session, is_empty
from kdscore.editor.settling import Settling
from kdscore.formats.grid.counts import whole_number
from kdscore.formats.text.single_line import read_typed
from kdscore.messages.problems import where
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.player import Player
from kdscore.model.problem import Code
from kdscore.model.text import join_with_and
from kdscore.storage import SavedGame, games_folder, save_score_sheet

SYNONYMS = {"<": "shift+left", ">": "shift+right", "(": "ctrl+t"}
_RESULT_KEYS = {"s": "ctrl+s", "q": "ctrl+q", "r": "ctrl+r", "f": "ctrl+f", "n": "ctrl+a"}
_SCROLLING = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Controller:
    """The views are a name to type, a board, and the result."""

    def __init__(self, session: Session, offers: Offers) -> None:
        self.session, self.offers, self.players = session, offers, PlayerActions(session)
        self.dialog: Dialog | None = None
        self.shows_result = session.state.finished
        self.lines_from_the_end = 0  # how far the result is scrolled up
        self.name = self.message = ""
        self.is_error = self.has_left = False
        self._say_where_it_goes_on()

    def press(self, key: str) -> None:
        """Handle one key or click. Whatever it cannot do becomes the message."""
        self._attempt(partial(self._press, key))

    def paste(self, text: str) -> None:
        """Handle pasted text, or files that were dropped on the terminal."""
        self._attempt(partial(self._paste, text))

    def _attempt(self, action: Callable[[], None]) -> None:
        self.message, self.is_error, notices = "", False, len(self.session.notices)
        try:
            action()
        except InputError as error:
            self.message, self.is_error = error.message, True
        self.shows_result = self.shows_result and bool(self.session.game().players)
        self.session.save()
        self.message = " ".join([self.message, *self.session.notices[notices:]]).strip()

    def _press(self, key: str) -> None:
        if self.dialog and key not in ("ctrl+q", "ctrl+z", "ctrl+y"):
            self.dialog = None if key == "escape" else self.dialog.press(key)
            return
        if self.shows_result:
            key = _RESULT_KEYS.get(key.casefold(), key)
        elif self.session.player and key not in self.session.state.options.notation().meanings:
            key = SYNONYMS.get(key, key)
        if command := next((each for each in self.commands() if each.key == key), None):
            self.dialog = command.action()
        elif key in ("escape", "f1", "f10") or (key == "?" and self.session.player):
            self.dialog = Menu("Menu", list(self.commands()))
        elif key in ("tab", "shift+tab") or key.startswith("player "):
            self._switch_player(key)
        elif self.shows_result:
            self._on_the_result(key)
        elif key == "enter":
            self.dialog = self._end_kingdom() if self.session.player else self._end_name()
        elif self.session.player:
            Painter(self.session).press(key)
        else:
            self.name = typed_into(self.name, key)

    def commands(self) -> Iterator[Option]:
        """Whatever can be done just now, for the menu and for the shortcuts."""
        session = self.session
        if not session.state.players and (last := self.offers.last):
            yield Option(
                "Same players and rules as last time",
                partial(self.players.play_again, last),
                "ctrl+l",
            )
        if not session.state.players and (unfinished := self.offers.unfinished):
            yield Option(
                "Go on with the unfinished game", partial(self._go_on, unfinished[0]), "ctrl+g"
            )
        yield Option("Change the rules", RulesMenu(session).main, "ctrl+r")
        if session.game().players:
            yield Option("Show the result", self._finish, "ctrl+e")
            yield Option("Settle a problem", self._settle, "ctrl+f")
            yield Option("Write the score sheet", self._write_sheet, "ctrl+s")
        if session.player and not self.shows_result:
            yield from self._board_commands(session.player)
        yield Option("Add a player", partial(self.go_to, len(session.state.players)), "ctrl+a")
        yield Option("Undo", partial(self._travel, session.undo), "ctrl+z")
        yield Option("Redo", partial(self._travel, session.redo), "ctrl+y")
        yield Option("Leave (everything is saved)", self._leave, "ctrl+q")

    def _board_commands(self, player: Player) -> Iterator[Option]:
        painter, rules = Painter(self.session), self.session.rules
        if rules.pieces:
            yield Option("Put a piece on this square", painter.pieces_menu, "ctrl+t")
        if rules.counts:
            yield Option(
                f"Set the {join_with_and(c.name for c in rules.counts)}",
                self.players.counts,
                "ctrl+k",
            )
        yield from [
            Option(f"Rename {player.name}", partial(self.players.rename, player), "ctrl+n"),
            Option(
                "Insert a hole here, and push the rest on",
                partial(painter.push_squares, 1),
                "insert",
            ),
            Option(
                "Take this square out, and pull the rest back", partial(painter.push_squares, -1)
            ),
            Option("Shift this row right", partial(painter.shift_row, 1), "shift+right"),
            Option("Shift this row left", partial(painter.shift_row, -1), "shift+left"),
            Option("Swap this row with the one above", partial(painter.swap_rows, -1), "shift+up"),
            Option("Swap this row with the one below", partial(painter.swap_rows, 1), "shift+down"),
            Option("Insert a row above", partial(painter.insert_row, 0)),
            Option("Insert a row below", partial(painter.insert_row, 1)),
            Option("Insert a column on the left", partial(painter.insert_column, 0)),
            Option("Insert a column on the right", partial(painter.insert_column, 1)),
            Option("Delete this row", painter.delete_row),
            Option(
                f"Give {player.name} a score counted by hand", partial(self.players.by_hand, player)
            ),
            Option(
                f"Swap {player.name}'s kingdom with another player's",
                partial(self.players.swap, player),
            ),
            Option(f"Remove {player.name}", partial(self.players.remove, player)),
        ]

    # Moving between the views

    def go_to(self, index: int, cursor: Cell | None = None) -> None:
        """Show a player's board, at any doubt of a photo. One past the last is the next name."""
        players = self.session.state.players
        doubts = players[index].doubts if index < len(players) else ()
        self.session.move(
            current=index,
            cursor=cursor or min((c for d in doubts for c in d.cells), default=(1, 1)),
        )
        self.shows_result = False

    def _switch_player(self, key: str) -> None:
        state = self.session.state
        if key.startswith("player "):
            self.go_to(int(key.split()[1]))
        elif self.shows_result:
            self.go_to(0 if key == "tab" else len(state.players) - 1)
        else:
            self.go_to((state.current + (1 if key == "tab" else -1)) % (len(state.players) + 1))

    def _on_the_result(self, key: str) -> None:
        if key in _SCROLLING:
            self.lines_from_the_end = max(0, self.lines_from_the_end - _SCROLLING[key])
        elif key == "enter" and self.session.result().provisional:
            self.dialog = self._settle()
        elif key == "enter":
            self._leave()
        elif key in ("e", "E"):
            self.go_to(0)

    def _end_name(self) -> Dialog | None:
        text, session = self.name.strip(), self.session
        if not text:
            return self._finish()
        if Path(text.strip("'\"")).suffix and dropped_files(text):
            self.name = ""
            self._paste(text)
        elif score := re.fullmatch(r"(.+): *([0-9]+)", text):
            points = whole_number(score[2], "points", NOWHERE)
            player = Player(session.free_name(score[1]), NO_KINGDOM, points_by_hand=points)
            session.add_players([player], current=len(session.state.players) + 1)
        elif not self._continues_a_kingdom(text):
            session.add_players([Player(session.free_name(text.removesuffix(":")), NO_KINGDOM)])
        self.name = ""
        return None

    def _continues_a_kingdom(self, text: str) -> bool:
        """Somebody who presses Enter after every row types the next row where a name goes."""
        state = self.session.state
        rows = list(state.players[-1].kingdom.rows) if state.players else []
        if not rows or len(rows) >= state.size or not state.players[-1].kingdom.squares:
            return False
        with suppress(InputError):
            typed = read_typed(text, state.options.notation(), rows)
            if typed.name is None and [len(row) for row, _ in typed.rows] == [len(rows[0])]:
                squares = {(len(rows) + 1, c): each for c, each in enumerate(typed.rows[0][0], 1)}
                self.session.paint(squares, len(state.players) - 1)
                self.message = (
                    f"That is {state.players[-1].name}'s row {len(rows) + 1}. Rows need no Enter."
                )
                if len(rows) + 1 < state.size:
                    self.go_to(len(state.players) - 1, (len(rows) + 2, 1))
                return True
        return False

    def _end_kingdom(self) -> Dialog | None:
        player, session = self.session.player, self.session
        assert player
        state, side = session.state, len(session.rows)
        if (
            state.painted
            and state.painted != state.cursor
            and state.cursor[0] == side
            and state.cursor[1] > 1
        ):
            self.message = (
                f"{player.name}'s last row is short. If a hole was left out earlier, "
                "go to its place and press Insert."
            )
        if session.rules.counts and not player.counts and player.kingdom.squares:
            return self.players.counts(then=self._next_player)
        return self._next_player()

    def _next_player(self) -> Dialog | None:
        state = self.session.state
        if state.finished:
            return self._finish()
        self.go_to(state.current + 1)
        return None

    def _finish(self, *, may_leave_out: bool = False) -> Dialog | None:
        """Show the result. A player with only a name, and a tied award, are asked about."""
        session, state = self.session, self.session.state
        if not (players := session.game().players):
            raise InputError("Type a name and Enter, and then that player's squares.")
        if len(players) < len(state.players):
            if not may_leave_out:
                return self._ask_about_empty_boards()
            session.change(players=players, current=len(players))
        session.move(finished=True, current=len(players))
        self.shows_result, self.lines_from_the_end = True, 0
        codes = [problem.code for problem in session.result().open_problems]
        tied = Code.HOLDER_UNKNOWN in codes
        return (
            Settling(session, self.go_to).menu(codes.index(Code.HOLDER_UNKNOWN)) if tied else None
        )

    def _ask_about_empty_boards(self) -> Menu:
        empty = {
            n: each.name for n, each in enumerate(self.session.state.players) if is_empty(each)
        }
        options = [
            Option(f"Type {name}'s kingdom", partial(self.go_to, n)) for n, name in empty.items()
        ]
        names = join_with_and(empty.values())
        leave_out = Option(f"Leave {names} out", partial(self._finish, may_leave_out=True))
        return Menu(f"There is no kingdom yet for {names}.", [*options, leave_out])

    def _settle(self) -> Dialog | None:
        if not (menu := Settling(self.session, self.go_to).menu()):
            self.message = "There is no problem to settle."
        return menu

    def _travel(self, step: Callable[[], None]) -> None:
        """Undo or redo, and show the board that it changed."""
        before = self.session.state.players
        step()
        state = self.session.state
        changed = [
            n
            for n, pair in enumerate(zip(before, state.players, strict=False))
            if pair[0] != pair[1]
        ]
        self.shows_result = self.shows_result and state.finished and not self.session.player
        if len(changed) == 1 and changed != [state.current] and not self.shows_result:
            self.go_to(changed[0])

    def _leave(self) -> None:
        self.has_left = True

    def _write_sheet(self) -> None:
        game = Path(self.session.saved.file)
        # The games folder holds only games.
        sheet = (Path(game.name) if game.parent == games_folder() else game).with_suffix(".svg")
        save_score_sheet(str(sheet), self.session.result())
        self.session.notices.append(f"The score sheet is {sheet.absolute()}")

    def _go_on(self, file: str) -> None:
        options = self.session.state.options
        self.session.open(SavedGame(file, options), options)
        self._say_where_it_goes_on()

    def _say_where_it_goes_on(self) -> None:
        if self.session.player and not is_empty(self.session.player):
            place = where(self.session.state.cursor)
            self.message = f"Going on at {place}, after the last square that is no hole."

    # Photos and pasted text

    def _paste(self, text: str) -> None:
        is_one_line = "\n" not in text.strip() and not dropped_files(text)
        if is_one_line and re.match(r"""["']?(?:file:|~?/\w.*\.\w|[A-Za-z]:\\)""", text):
            raise InputError("There is no file of that name.")
        if is_one_line and (self.dialog or not self.session.player or "/" not in text):
            for character in filter(str.isprintable, text.strip()):
                self._press(character)
            return
        contents = read_pasted(text, self.session.state.options)
        options = self.session.state.options
        for each in contents:
            options = each.options._replace(legend={}).plus(options)
        if options != self.session.state.options:
            self.session.set_options(options)
        self.take([player for each in contents for player in each.players])

    def take(self, new: Sequence[Player]) -> None:
        """Add kingdoms, and show the first doubt in them. The first takes a name being typed."""
        session = self.session
        if new and not new[0].named and not session.player and self.name.strip():
            new = [replace(new[0], name=session.free_name(self.name), named=True), *new[1:]]
            self.name = ""
        shown = session.state.current if session.player and not self.shows_result else None
        self.dialog = None
        if taken := self.players.take(new, shown):
            self.go_to(next((n for n in taken if session.state.players[n].doubts), taken[0]))
            players = session.state.players
            if unnamed := [index for index in taken if not players[index].named]:
                self.dialog = self.players.ask_names(unnamed)
            elif filled := [players[n].name for n in taken if not is_empty(players[n])]:
                self.message = f"Filled in: {join_with_and(filled)}."
