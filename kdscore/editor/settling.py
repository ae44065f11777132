"""The open problems, one dialog after another."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kdscore.editor.dialogs import Action, Dialog, Next, Option, Preview, Wait
from kdscore.editor.session import Session
from kdscore.entry.answers_given import Given, answers_given
from kdscore.entry.entry import Entry
from kdscore.entry.questions import Answer, Question, answer, questions
from kdscore.language import tr
from kdscore.model.problem import Fix


def after_review(entry: Entry, then: Action) -> Next:
    """Search for slips first, if that has not been done."""

    def work() -> Action:
        entry.review()
        return then

    return Wait(tr("Looking for slips..."), work) if entry.needs_review else then()


def settle(session: Session, skip: int = 0) -> Next:
    """The choices for the first open problem after those skipped, if there is one."""
    return after_review(session.entry, partial(_dialog, session, skip))


def _dialog(session: Session, skip: int) -> Dialog | None:
    entry = session.entry
    asked = questions(entry)
    if skip >= len(asked):
        return None

    def choose(chosen: Answer) -> Next:
        answer(entry, chosen)
        return settle(session, skip)

    question = asked[skip]
    later = Option(tr(question.later), partial(settle, session, skip + 1))
    answers = []
    for label, each in question.choices:
        guess = _preview(entry, each) if isinstance(each, Fix) else None
        answers.append(Option(label, partial(choose, each), preview=guess))
    notes = list(question.notes)
    if any(option.preview for option in answers):
        notes.append(tr("The questions are guesses. Choose one only if the table shows it."))
    name = question.player
    corrections = list(_corrections(session, question))
    # For the whole game, no guess is likelier than that some kingdom was entered wrongly.
    options = [later, *answers, *corrections] if name else [later, *corrections, *answers]
    count = f" ({skip + 1}/{len(asked)})" if len(asked) > 1 else ""
    preview = (entry.player(name), question.cells) if name else None
    return Dialog(question.text + count, options, notes=notes, preview=preview)


def _preview(entry: Entry, fix: Fix) -> Preview:
    """Forgotten holes move every square after them, so the board is shown with the holes in it."""
    player = entry.player(fix.player)
    if fix.holes:
        return replace(player, kingdom=player.kingdom.changed(fix.changes)), tuple(fix.holes)
    return player, tuple(fix.changes)


def _corrections(session: Session, question: Question) -> Iterator[Option]:
    for name in question.suspects:
        label = tr("Let me correct it on the board")
        if len(question.suspects) > 1:
            label = tr("Correct {player}", player=name)
        cursor = min(question.cells, default=None)
        yield Option(label, partial(session.go_to, session.index_of(name), cursor))


def change_an_answer(session: Session) -> Dialog:
    def take_back(given: Given) -> Next:
        given.take_back()
        return settle(session)

    options = [Option(tr("Leave it as it is"), lambda: None)]
    options += [Option(g.label, partial(take_back, g)) for g in answers_given(session.entry)]
    return Dialog(tr("Change an answer"), options)
