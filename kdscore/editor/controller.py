"""What each key does, on each of the editor's three views and in its dialogs."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from kdscore.editions.game import Game
from kdscore.editor import earlier, pasting, players
from kdscore.editor.dialogs import Action, BackgroundTask, Dialog, Field, Next, Option
from kdscore.editor.ending import KingdomFinisher
from kdscore.editor.incoming import ask_about_unclaimed
from kdscore.editor.naming import take_name
from kdscore.editor.painting import Painter
from kdscore.editor.rules_menu import rules_menu
from kdscore.editor.session import Session
from kdscore.editor.settling import after_review, change_an_answer, settle
from kdscore.entry import progress, seats, secrecy, stages
from kdscore.entry.answers_given import answers_given
from kdscore.entry.entry import Entry
from kdscore.entry.open_game import changing
from kdscore.entry.questions import FRAME, TIE, questions
from kdscore.entry.squares import ShortRowError
from kdscore.entry.stages import EmptySeatError
from kdscore.formats.contents import GameFile
from kdscore.games.current import Offers, find_offers
from kdscore.games.folder import games_folder
from kdscore.language import tr, tr_later
from kdscore.messages.results import totals
from kdscore.messages.terms import labelled, listed, titled, with_head_start
from kdscore.model.errors import InputError
from kdscore.model.player import Player
from kdscore.model.problem import Code
from kdscore.model.text import quoted
from kdscore.output.svg import score_sheet
from kdscore.storage import save_sheet

SYNONYMS = {
    "<": "shift+left",
    ">": "shift+right",
    "[": "shift+up",
    "]": "shift+down",
    "=": "insert",
    "(": "ctrl+t",
}
_RESULT_KEYS = {"s": "ctrl+s", "q": "ctrl+q", "r": "ctrl+r", "f": "ctrl+f", "n": "ctrl+a"}
_START_OF_A_PATH = re.compile(r"""(?:(?:& )?['"])?(?:~/|[A-Za-z]:)$|(?:& )?['"]/$""")
_LEAVE = tr_later("Leave (everything is saved)")
_KEYS_FOR_NAMES = [f"f{number}" for number in range(2, 10)]
_SCROLLING = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Controller:
    """The editor's logic, which turns each key, click or paste into a change or a dialog."""

    def __init__(self, session: Session, offers: Offers) -> None:
        self.session = session
        self.offers = offers
        self.dialog: Dialog | None = None
        self.waiting: BackgroundTask | None = None
        self.name = Field(tr("Name"), self._end_name)
        self.lines_from_the_end = 0  # how far the result is scrolled up
        self.has_left = False
        self._asked_about: Game | None = None  # the game whose problems Enter has gone through
        self._typed = ""  # the latest characters, which may start a path
        self._steps_before = 0  # how many undo steps there were before the latest key

    @property
    def entry(self) -> Entry:
        """Return the game that is being edited."""
        return self.session.entry

    @property
    def field(self) -> Field | None:
        """Return the field that takes typed text, or None if keys go to a board or a list."""
        if self.dialog:
            return self.dialog.field
        return None if self.session.player or self.session.shows_result else self.name

    def press(self, key: str) -> None:
        """Handle a click, or a key that neither the field nor the list has taken."""
        self.session.message = ""
        if key != "enter":
            self.session.enter_ends = False
        self.carry_out(partial(self._handle_key, key))

    def type(self, text: str) -> None:
        """Store the field's new text after a key has changed it.

        If the text ends with the field's closing character, submit it as Enter does.
        """
        if field := self.field:
            field.text = text
            field.is_suggestion = False
            self.session.message = ""
            if text.endswith(field.closing):
                self.press("enter")

    def is_for_the_field(self, pasted: str) -> bool:
        """Return whether pasted text belongs in the field, and is not a file or a kingdom."""
        if not self.field or "\n" in pasted.strip() or pasting.is_path(pasted):
            return False
        return bool(self.dialog) or not pasting.is_a_kingdom(pasted, self.entry.options.notation())

    def paste(self, text: str) -> None:
        """Handle pasted text, or files that were dropped on the terminal."""
        self.session.message = ""
        self.carry_out(partial(self._handle_paste, text))

    def carry_out(self, action: Action) -> None:
        """Run an action with the game's file locked, and show its dialog, notices or error.

        After an `InputError` the open dialog stays. The action is skipped if another program has
        changed the players or their kingdoms.
        """
        session = self.session
        session.is_error = False
        self.waiting = None
        entry = self.entry
        notices = len(entry.notices)
        shown = entry.players
        try:
            with changing(entry, session.saved) as was_changed:
                if was_changed and _players_differ(shown, entry.players):
                    self._show_the_other_change()
                    return
                self._act(action)
        except InputError as error:
            session.show_error(error.message)
        if self.entry is not entry:  # a half-typed name was for the game before
            self.name.text = ""
            self.offers = find_offers() if session.saved.is_in_the_folder else Offers()
        session.message = " ".join([session.message, *self.entry.notices[notices:]]).strip()

    def _show_the_other_change(self) -> None:
        """Show the game as another program has changed it, say so, and close any dialog."""
        self.session.open(self.entry, self.session.saved)
        self.session.message = tr("This game was changed elsewhere. Look at it, and type again.")
        self.dialog = None

    def _act(self, action: Action) -> None:
        """Run an action, and keep the dialog or the background task that it returns.

        On the result, a search for slips follows if one is due. The user's place is then noted.
        """
        try:
            following = action()
            if not following and self.session.shows_result:
                following = after_review(self.entry, lambda: None)
            self.dialog = following if isinstance(following, Dialog) else None
            self.waiting = following if isinstance(following, BackgroundTask) else None
        finally:
            self.session.remember()

    def _handle_key(self, key: str) -> Next:
        """Do what a key means in the open dialog or the current view, and return what follows."""
        session = self.session
        if path := self._start_of_a_path(key):
            field = Field(tr("File"), partial(pasting.paste, session), path)
            return Dialog(tr("Press Enter to read this photo or file."), field=field)
        typing_on = self.dialog.typing_on if self.dialog else None
        is_typed_on = len(key) == 1 and self.dialog and not self.dialog.was_typed_into
        if typing_on and is_typed_on and typing_on.takes(key):
            typing_on.first()
            self.dialog = None
        if self.dialog and key not in ("ctrl+q", "ctrl+z", "ctrl+y"):
            return None if key == "escape" else self.dialog.press(key)
        if session.shows_result:
            key = _RESULT_KEYS.get(key.casefold(), key)
        elif key not in self.entry.options.notation().meanings:
            key = SYNONYMS.get(key, key)
        command = next((each for each in self._shortcuts() if each.key == key), None)
        if command:
            return command.action()
        if key in ("escape", "f1", "f10", "?"):
            session.refused.clear()
            return Dialog(tr("Menu"), list(self.commands()))
        if key in ("tab", "shift+tab") or key.startswith("player "):
            return self._switch_player(key)
        if session.shows_result:
            return self._on_the_result(key)
        if not session.player:
            return self._end_name(self.name.text) if key == "enter" else None
        if key == "enter":
            return self._enter_on_a_board(session.player)
        return self._paint(session.player.name, key)

    def _start_of_a_path(self, key: str) -> str:
        """Return the start of a file's path if this key completes one, and otherwise "".

        Some terminals type the path of a dropped file key by key. Whatever its first keys did to
        the board is undone.
        """
        session = self.session
        steps = self._steps_before
        self._typed = (self._typed + key)[-5:] if len(key) == 1 else ""
        self._steps_before = len(self.entry.history.done)
        start = _START_OF_A_PATH.search(self._typed)
        if not start:
            return key if key == "/" and not self._is_within_a_kingdom() else ""
        if key == ":" and self._steps_before > steps:  # the letter of a drive painted a square
            session.undo()
            session.message = ""
        signs = re.findall("[&'\"~]", start[0])
        session.forget_refused_keys(len(signs))
        return start[0]

    def _is_within_a_kingdom(self) -> bool:
        """Return whether a kingdom is being typed, in which case a slash ends a row."""
        player = self.session.player
        return bool(self.session.at.painted or (player and player.progress))

    def _paint(self, name: str, key: str) -> Next:
        """Apply a key to the named player's board, and return any dialog that it opens.

        A key that is refused raises `InputError`. So does a character while the board is protected.
        """
        session = self.session
        if session.is_protected and len(key) == 1:
            raise InputError(
                tr(
                    "This is {player}'s kingdom. To change it, press an arrow; to go on, Enter.",
                    player=name,
                )
            )
        session.is_protected = False
        if len(key) > 1 or any(other != name for other, _ in session.refused):
            session.refused.clear()
        try:
            return Painter(session, name).press(key)
        except InputError:
            session.refuse(key)
            raise

    def _shortcuts(self) -> Iterator[Option]:
        """Yield every command that a shortcut can run at the moment, including a board's moves."""
        yield from self.commands()
        if self.session.player and not self.session.shows_result:
            yield from Painter(self.session, self.session.player.name).row_commands()

    def commands(self) -> Iterator[Option]:
        """Yield the commands that are available at the moment, for the menu and the shortcuts."""
        session = self.session
        entry = self.entry
        if not entry.players and (last := self.offers.last):
            again = partial(self._play_again, last.contents)
            yield Option(tr("Same players as last time"), again, "ctrl+l")
        if not entry.players and (unfinished := self.offers.unfinished):
            go_on = partial(earlier.open_game, session, unfinished.file, session.added)
            yield Option(tr("Go on with the unfinished game"), go_on, "ctrl+g")
        yield from self.offered_players()
        if entry.playing or self.name.text:
            yield Option(tr("Show the result"), self._finish, "ctrl+e")
            yield Option(tr("Settle a problem"), self._settle, "ctrl+f")
        yield Option(tr("Undo"), session.undo, "ctrl+z")
        yield Option(tr("Change the rules"), partial(rules_menu, entry), "ctrl+r")
        yield Option(tr("Add a player"), session.go_to_the_next_name, "ctrl+a")
        leave = tr("Leave, and print the game") if entry.save_error else tr(_LEAVE)
        yield Option(leave, self._leave, "ctrl+q")
        if session.player and not session.shows_result:
            yield from self._board_commands(session.player.name)
        if entry.playing:
            yield Option(tr("Write the score sheet"), self._write_sheet, "ctrl+s")
        if any(answers_given(entry.contents)):
            yield Option(f"{tr('Change an answer')}...", partial(change_an_answer, session))
        yield Option(f"{tr('Earlier games')}...", partial(earlier.listing, session), "ctrl+o")
        yield Option(tr("Redo"), session.redo, "ctrl+y")

    def offered_players(self) -> Iterator[Option]:
        """Yield an "Add" command for each household member who is not in the game.

        Nothing is yielded unless the editor is asking for a name.
        """
        if self.session.player or self.session.shows_result:
            return
        for player, key in zip(self.session.absent, _KEYS_FOR_NAMES, strict=False):
            label = tr("Add {player}", player=with_head_start(player))
            yield Option(label, partial(self._seat, player.name), key)

    def _seat(self, name: str) -> None:
        """Add the named player to the game, and show that player's board."""
        self.entry.apply(seats.add_player, self.entry.household, name)
        self.session.go_to(self.session.index_of(name))
        self.name.text = ""

    def _play_again(self, last: GameFile) -> None:
        """Give the game an empty seat for each player of the `last` game."""
        names = [each.name for each in last.players]
        self.entry.apply(seats.set_empty_seats, self.entry.household, names, last)
        self.name.text = ""

    def _board_commands(self, name: str) -> Iterator[Option]:
        """Yield the menu's commands for the named player, whose board is shown."""
        entry = self.entry
        painter = Painter(self.session, name)
        if entry.rules.pieces:
            yield Option(tr("Put a piece on this square"), painter.pieces_menu, "ctrl+t")
        if entry.rules.counts:
            label = titled(listed(tr(count.name) for count in entry.rules.counts))
            yield Option(label, partial(players.counts, entry, name), "ctrl+k")
        label = tr("Rename {player}", player=name)
        yield Option(label, partial(players.rename, entry, name), "ctrl+n")
        moves = tr("Move squares, rows and columns")
        yield Option(f"{moves}...", lambda: Dialog(moves, painter.row_commands()))
        label = tr("Give {player} a score counted by hand", player=name)
        yield Option(label, partial(players.by_hand, self.session, name))
        label = tr("Swap {player}'s kingdom with another's", player=name)
        yield Option(label, partial(players.swap, entry, name))
        label = tr("Give {player} a head start", player=name)
        yield Option(label, partial(players.head_start, entry, name))
        yield Option(tr("Remove {player}", player=name), lambda: entry.apply(seats.remove, name))

    def _switch_player(self, key: str) -> Next:
        """Show another player's board or the name field, for Tab, Shift+Tab or a click on a tab."""
        session = self.session
        seated = len(self.entry.players)
        if key.startswith("player "):
            session.go_to(int(key.split()[1]))
        elif session.shows_result:
            session.go_to(0 if key == "tab" else seated - 1)
        else:
            step = 1 if key == "tab" else -1
            session.go_to(
                (session.at.seat + step) % (seated + 1)
            )  # the last seat is the name field
        return None

    @property
    def enter_settles(self) -> bool:
        """Return whether Enter on the result opens the problems, instead of leaving the editor.

        Enter goes through a game's problems once, and after that it leaves.
        """
        return self.entry.result().provisional and self._asked_about != self.entry.game()

    def _on_the_result(self, key: str) -> Next:
        """Handle a key on the result: Enter settles or leaves, E edits, and arrows scroll."""
        if key == "enter":
            if not self.enter_settles:
                return self._leave()
            self._asked_about = self.entry.game()
            return self._settle()
        if key in ("e", "E"):
            self.session.go_to(0)
        self.lines_from_the_end = max(0, self.lines_from_the_end - _SCROLLING.get(key, 0))
        return None

    def scroll_at_most(self, lines: int) -> None:
        """Limit how far the result is scrolled up to this many lines."""
        self.lines_from_the_end = min(self.lines_from_the_end, lines)

    def _end_name(self, text: str) -> Next:
        """Handle Enter in the name field: take its text, or show the result if it is empty."""
        if not text.strip():
            return self._finish()
        following = take_name(self.session, text.strip())
        self.name.text = ""
        return following

    def _enter_on_a_board(self, player: Player) -> Next:
        """Handle Enter on a player's board, which ends the kingdom or only its current row.

        On an empty board, or after a row that is not the frame's last, it takes a second Enter to
        end the kingdom.
        """
        session = self.session
        size = self.entry.frame_size
        has_rows_to_come = bool(player.progress) and progress.last_row(player) < size
        is_after_a_row = has_rows_to_come and not progress.stops_in_a_row(player)
        if (is_after_a_row or player.is_waiting) and not session.enter_ends:
            session.end_row_with_enter()
            return None
        session.enter_ends = False
        return KingdomFinisher(session, player.name, self._next_player).end()

    def _next_player(self) -> Next:
        """Show the next player's board or the name field, or the result if the game is finished."""
        session = self.session
        if self.entry.finished:
            return self._finish()
        session.go_to(session.at.seat + 1)
        session.is_protected = bool(session.player and not session.player.unfinished)
        return None

    def _finish(self, *left_out: str) -> Next:
        """Finish the game without the players in `left_out`, and show the result.

        Return a question first if a photo has no player, a player has no kingdom or a row is short.
        With the result comes any question about the frame, who holds something, or a tie.
        """
        session = self.session
        entry = self.entry
        self._submit(self.name)
        if entry.contents.unclaimed:
            return ask_about_unclaimed(session)
        if not entry.playing:
            raise InputError(tr("Type a name and Enter, and then that player's squares."))
        if left_out:
            entry.apply(seats.remove, *left_out)
        try:
            entry.apply_without_undo(stages.finish)
        except EmptySeatError as error:
            return self._ask_about(error)
        except ShortRowError as error:
            return self._ask_about_a_short_row(error, self._finish)
        entry.apply_without_undo(secrecy.show_the_result)
        session.go_to_the_next_name()
        session.shows_result = True
        self.lines_from_the_end = 0
        for index, question in enumerate(questions(entry)):
            if question.code in (FRAME, Code.HOLDER_UNKNOWN, TIE):
                return settle(session, index)
        return None

    def _ask_about(self, error: EmptySeatError) -> Dialog:
        """Return the dialog that offers to type each missing kingdom, or to finish without them."""
        waiting = error.names
        options = []
        for name in waiting:
            go_there = partial(self.session.go_to, self.session.index_of(name))
            options.append(Option(tr("Type {player}'s kingdom", player=name), go_there))
        names = listed(waiting)
        do_without = partial(self._finish, *waiting)
        options.append(Option(tr("Finish without {players}", players=names), do_without))
        return Dialog(error.message, options)

    def _ask_about_a_short_row(self, error: ShortRowError, then: Action) -> Next:
        """Show the board that has a short row, and return the question about it.

        `then` runs once that kingdom is done.
        """
        self.session.go_to(self.session.index_of(error.name))
        return KingdomFinisher(self.session, error.name, then).end()

    def _settle(self) -> Next:
        """Return the dialog for the first open problem, or say that there is none to settle."""
        self.session.message = "" if questions(self.entry) else tr("There is no problem to settle.")
        return settle(self.session)

    def keep_what_is_typed(self) -> None:
        """Submit any text that is still in a field, so that leaving the editor does not lose it."""
        with changing(self.entry, self.session.saved):
            self._submit(self.field or self.name)
            self._submit(self.name)

    def _submit(self, field: Field) -> None:
        """Submit a field's typed text, if any, and empty the field. An error becomes a notice."""
        text = field.text.strip()
        field.text = ""
        if not text or field.is_suggestion:
            return
        try:
            following = field.submit(text)
            if isinstance(following, BackgroundTask):
                action = following.work()
                action()
        except InputError as error:
            self.entry.notices.append(
                tr("{text} was not entered. {reason}", text=quoted(text), reason=error.message)
            )

    def _leave(self) -> Next:
        """Leave the editor, or first return the question whether everyone has been entered.

        It asks if an unfinished game has a kingdom for every player, because a game counts in the
        season only once it is finished. A game read wholly from photos is finished without asking.
        """
        self.keep_what_is_typed()
        entry = self.entry
        was_asked = self.dialog and self.dialog.is_about_leaving
        everyone_has_a_kingdom = 1 < len(entry.playing) == len(entry.players)
        if entry.finished or was_asked or entry.contents.unclaimed or not everyone_has_a_kingdom:
            return self._exit(finished=False)
        if all(each.reading.is_of_a_photo and not each.unfinished for each in entry.players):
            return self._exit(finished=True)
        options = [
            Option(tr("No, I will go on later"), partial(self._exit, finished=False)),
            Option(tr("Yes, the game is over and counts"), partial(self._exit, finished=True)),
        ]
        notes = []
        for each in entry.players:
            summary = tr("Counted by hand")
            if each.points_by_hand is None:
                summary = ", ".join(totals(each.kingdom, entry.rules))
            notes.append(labelled(each.name, summary))
        return Dialog(tr("Was that everyone?"), options, notes=notes, is_about_leaving=True)

    def _exit(self, *, finished: bool) -> Next:
        """Mark the editor as left, after finishing the game if `finished` is true.

        If a short row prevents finishing, stay and return the question about that row.
        """
        try:
            if finished:
                self.entry.apply_without_undo(stages.finish)
                self.entry.apply_without_undo(secrecy.show_the_result)
        except ShortRowError as error:
            return self._ask_about_a_short_row(error, partial(self._exit, finished=True))
        self.has_left = True
        return None

    def _write_sheet(self) -> Next:
        """Write the score sheet as SVG and PNG, after any search for slips that is due.

        The files go beside the game's file, or into the current folder for a game of the games
        folder.
        """
        game = Path(self.session.saved.file)
        if game.parent == games_folder():  # that folder is only for games
            game = Path(game.name)
        sheet = game.with_suffix("").absolute()

        def write() -> None:
            """Save the score sheet in both formats, and add a notice that names each file."""
            for kind in "svg", "png":
                file = f"{sheet}.{kind}"
                save_sheet(file, score_sheet(self.entry.result()), kind)
                self.entry.notices.append(tr("The score sheet is {file}", file=file))

        return after_review(self.entry, write)

    def _handle_paste(self, text: str) -> Next:
        """Put a pasted row of squares on the board at the cursor, and return None.

        For any other text, return the background task that reads it as kingdoms, or as the paths of
        files and photos.
        """
        session = self.session
        notation = self.entry.options.notation()
        row = None if pasting.is_path(text) else pasting.lone_row(text, notation)
        if session.player and row:
            Painter(session, session.player.name).paint_row(row)
            return None
        return pasting.paste(session, text, self.name if self.field is self.name else None)


def _players_differ(shown: Sequence[Player], now: Sequence[Player]) -> bool:
    """Return whether two lists of players differ in their names, order or kingdoms.

    If they do, a key that was meant for one screen could do something else on the other.
    """
    return [(p.name, p.kingdom) for p in shown] != [(p.name, p.kingdom) for p in now]
