"""The dialogs that settle a game's open problems, one after another."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kdscore.editor.dialogs import Action, BackgroundTask, Board, Dialog, Next, Option
from kdscore.editor.session import Session
from kdscore.entry import answers
from kdscore.entry.answers import Answer, TakeOff
from kdscore.entry.answers_given import GivenAnswer, answers_given
from kdscore.entry.entry import Entry
from kdscore.entry.questions import Question, questions
from kdscore.language import tr
from kdscore.model.problem import Fix


def after_review(entry: Entry, then: Action) -> Next:
    """Run `then` and return its result, or return a task that first searches for slips.

    The task is returned if the game has problems for which that search has not been done.
    """

    def work() -> Action:
        """Search the game for slips, and return the action that was waiting for that."""
        entry.review()
        return then

    return BackgroundTask(tr("Looking for slips..."), work) if entry.needs_review else then()


def settle(session: Session, skip: int = 0) -> Next:
    """Return the dialog for the first open problem after `skip` others, or None if there is none.

    If slips have not been searched for yet, return the task that searches and then opens it.
    """
    return after_review(session.entry, partial(_problem_dialog, session, skip))


def _problem_dialog(session: Session, skip: int) -> Dialog | None:
    """Return the dialog for the open question at index `skip`, or None if there is none."""
    entry = session.entry
    asked = questions(entry)
    if skip >= len(asked):
        return None

    def choose(chosen: Answer) -> Next:
        """Apply the chosen answer, and go on to the next open problem."""
        entry.apply(answers.give_answer, chosen)
        return settle(session, skip)

    question = asked[skip]
    later = Option(tr(question.later), partial(settle, session, skip + 1))
    choices = []
    for label, each in question.choices:
        choices.append(
            Option(label, partial(choose, each), boards=_boards_for_the_answer(entry, each))
        )
    notes = list(question.notes)
    if any(isinstance(each.answer, Fix) for each in question.choices):
        notes.append(tr("The questions are guesses. Choose one only if the table shows it."))
    corrections = list(_corrections(session, question))
    # For the whole game, no guess is likelier than that some kingdom was entered wrongly.
    options = [later, *corrections, *choices]
    if question.player:
        options = [later, *choices, *corrections]
    count = f" ({skip + 1}/{len(asked)})" if len(asked) > 1 else ""
    return Dialog(
        question.text + count,
        options,
        notes=notes,
        boards=_boards_for_the_question(entry, question),
    )


def _boards_for_the_question(entry: Entry, question: Question) -> list[Board]:
    """Return the boards to show with a question: those with squares to check, or all suspects'."""
    names = [question.player] if question.player else question.suspects
    boards = [Board(entry.player(name), question.marks.get(name, ())) for name in names]
    return [each for each in boards if each.marked] or boards


def _boards_for_the_answer(entry: Entry, chosen: Answer) -> list[Board]:
    """Return the boards that show what an answer would change. Most answers change none."""
    if isinstance(chosen, TakeOff):
        return [Board(entry.player(name), cells) for name, cells in chosen.cells]
    return [board_after(entry, chosen)] if isinstance(chosen, Fix) else []


def board_after(entry: Entry, fix: Fix) -> Board:
    """Return a player's board as it would be if this guess at a slip were right."""
    player = entry.player(fix.player)
    return Board(replace(player, kingdom=player.kingdom.changed(fix.changes)), fix.cells_to_check)


def _corrections(session: Session, question: Question) -> Iterator[Option]:
    """Yield, for each player whom a question suspects, an option that goes to that board."""
    for name in question.suspects:
        label = tr("Let me correct it on the board")
        if len(question.suspects) > 1:
            label = tr("Correct {player}", player=name)
        marked = question.marks.get(name, ())
        go_there = partial(session.go_to, session.index_of(name), min(marked, default=None))
        yield Option(label, go_there, boards=[Board(session.entry.player(name), marked)])


def change_an_answer(session: Session) -> Dialog:
    """Return the dialog that lists the answers given so far, so that one can be taken back."""

    def take_back(given: GivenAnswer) -> Next:
        """Withdraw this answer, and go on to the first open problem."""
        session.entry.apply(given.take_back)
        return settle(session)

    options = [Option(tr("Leave it as it is"), lambda: None)]
    for given in answers_given(session.entry.contents):
        options.append(Option(given.label, partial(take_back, given)))
    return Dialog(tr("Change an answer"), options)
