"""Ending a kingdom: the question about a short row, the counts, and then the next step."""

from dataclasses import replace
from functools import partial

from kdscore.editor import players
from kdscore.editor.dialogs import (
    Action,
    BackgroundTask,
    Board,
    Dialog,
    Next,
    Option,
    PassThroughKeys,
)
from kdscore.editor.painting import Painter
from kdscore.editor.session import Session
from kdscore.editor.settling import board_after
from kdscore.entry import progress, squares
from kdscore.entry.answers import Answer
from kdscore.entry.short_row import Reply, ShortRow, guesses, short_row, take_a_guess
from kdscore.language import tr
from kdscore.model.problem import Fix


class KingdomFinisher:
    """The steps that end one player's kingdom. `then` is the action to run once it is done."""

    def __init__(self, session: Session, name: str, then: Action) -> None:
        self.session = session
        self.entry = session.entry
        self.name = name
        self.then = then

    def end(self) -> Next:
        """Mark the kingdom as done and go on, or first return a question about it.

        The question is about a short row, or about counts such as coins that are still missing.
        """
        entry = self.entry
        player = entry.player(self.name)
        if question := short_row(entry, self.name):
            return self._short_row_dialog(question)
        if len(player.counts) < len(entry.rules.counts) and player.kingdom.squares:
            return players.counts(entry, self.name, self._mark_done)
        return self._mark_done()

    def _mark_done(self) -> Next:
        """Mark the kingdom as done, run the follow-up action, and return its result."""
        self.entry.apply_to(self.name, squares.mark_done)
        return self.then()

    def _short_row_dialog(self, question: ShortRow) -> Dialog:
        """Return the dialog that asks what a short row means, with an option for each reply."""
        player = self.entry.player(self.name)
        actions: dict[Reply, Action] = {
            Reply.GO_ON: self.session.go_on,
            Reply.HOLES: self._accept,
            Reply.SLIP: self._look_for_guesses,
            Reply.WIDER: self._widen,
        }
        options = []
        for reply, label in question.replies.items():
            boards = []
            if reply is Reply.WIDER and question.wider:
                boards = [Board(replace(player, kingdom=question.wider))]
            options.append(Option(label, actions[reply], boards=boards))
        dialog = Dialog(question.text, options, boards=[Board(player, question.cells)])
        rows_if_ended = progress.last_row(progress.with_the_row_ended(player))
        if progress.stops_in_a_row(player) and rows_if_ended < self.entry.frame_size:
            dialog.notes = [tr("If only this row has ended, type the next one.")]
            painter = Painter(self.session, self.name)
            dialog.typing_on = PassThroughKeys(painter.paints, self.session.end_row)
        return dialog

    def _accept(self) -> Next:
        """Accept the rows as typed, with holes for the missing squares, and end the kingdom."""
        self.entry.apply_to(self.name, squares.accept_the_rows)
        return self.end()

    def _widen(self) -> None:
        """Widen the board to fit the typed squares, and put the cursor where typing goes on."""
        self.entry.apply_to(self.name, squares.widen)
        if progress.stops_in_a_row(self.entry.player(self.name)):
            self.session.go_on()
        else:
            self.session.end_row_with_enter()

    def _look_for_guesses(self) -> BackgroundTask:
        """Return the task that guesses which slip caused the short row, and offers the guesses."""

        def work() -> Action:
            """Find the guesses, and return an action that offers them or goes back to the board."""
            found = guesses(self.entry, self.name)
            correct = (lambda: None) if found.is_one_too_many else self._say_how_to_make_room
            options = [Option(tr("Let me correct it on the board"), correct)]
            for label, fix in found.choices:
                assert isinstance(fix, Fix)
                boards = [board_after(self.entry, fix)]
                options.append(Option(label, partial(self._apply_the_guess, fix), boards=boards))
            if len(options) == 1:
                return correct
            notes = [tr("The questions are guesses. Choose one only if the table shows it.")]
            boards = [Board(self.entry.player(self.name))]
            return partial(Dialog, found.title, options, notes=notes, boards=boards)

        return BackgroundTask(tr("Looking for slips..."), work)

    def _say_how_to_make_room(self) -> None:
        """Show the message that explains how to insert a forgotten square or hole."""
        self.session.message = tr(
            "Go to its place with the arrows, and press = to make room. For a square, then type it."
        )

    def _apply_the_guess(self, guess: Answer) -> Next:
        """Correct the kingdom as the chosen guess says, and try again to end it."""
        self.entry.apply(take_a_guess, guess)
        return self.end()
