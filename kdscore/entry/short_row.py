"""The question about a kingdom that stops in the middle of a row, or runs past its frame."""

from enum import StrEnum, auto
from typing import NamedTuple

from kdscore.advice.typos import TypoFinder
from kdscore.entry import progress
from kdscore.entry.answers import Answer, give_answer
from kdscore.entry.entry import Entry
from kdscore.entry.questions import Choice
from kdscore.entry.squares import set_rows
from kdscore.formats.contents import GameFile
from kdscore.language import tr
from kdscore.messages.plain_problems import fix_question
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.model.problem import Fix, Slip
from kdscore.referee.grids import examine_all
from kdscore.referee.judge import referee


class Reply(StrEnum):
    """The replies to the question about a short row."""

    GO_ON = auto()
    HOLES = auto()  # leads to `squares.accept_the_rows`
    SLIP = auto()  # leads to `guesses`
    WIDER = auto()  # leads to `squares.widen`


class ShortRow(NamedTuple):
    """The question about a short row, with the label of each reply."""

    text: str
    cells: tuple[Cell, ...]  # the cells that were not entered, or that do not fit
    replies: dict[Reply, str]
    wider: Kingdom | None  # the kingdom after `Reply.WIDER`, if that is offered


def short_row(entry: Entry, name: str) -> ShortRow | None:
    """Return the question to answer before a player's kingdom can be marked as done, if any."""
    player = entry.player(name)
    row = progress.row_to_ask_about(player, entry.rules)
    if not row:
        return None
    replies = {
        Reply.GO_ON: tr("Go on entering"),
        Reply.HOLES: tr("The rest are holes: the kingdom is complete"),
        Reply.SLIP: tr("A square or a hole was left out"),
    }
    wider = None
    cells = progress.missing_cells(player, row)
    if progress.is_one_past_the_frame(player, entry.rules):
        text = tr(
            "{player}'s last square does not fit the {size}×{size} frame.",
            player=name,
            size=entry.frame_size,
        )
        replies[Reply.HOLES] = tr("The table is as shown")
        replies[Reply.SLIP] = tr("There is one square too many")
        wider = progress.widened(player)
        cells = ((row, 1),)
    elif progress.stops_in_a_row(player):
        text = tr("{player}'s kingdom stops in the middle of row {row}.", player=name, row=row)
        wider = progress.widened(player)
    elif progress.runs_past_the_frame(player, entry.rules):
        text = tr("{player}'s kingdom has more rows than the frame.", player=name)
        replies = {Reply.GO_ON: replies[Reply.GO_ON], Reply.HOLES: tr("The table is as shown")}
        wider = progress.widened(player)
    else:
        text = tr("{player}'s row {row} is shorter than the others.", player=name, row=row)
    if wider:
        replies[Reply.WIDER] = tr("It is wider than the frame")
    return ShortRow(text, cells, replies, wider.kingdom if wider else None)


class Guesses(NamedTuple):
    """The likely corrections of a kingdom with a short row, or with one square too many."""

    title: str
    choices: list[Choice]
    is_one_too_many: bool  # if not, something was left out


def guesses(entry: Entry, name: str) -> Guesses:
    """Search for the square or hole that a player's kingdom lacks, or has once too often.

    The search can take a second.
    """
    game = entry.game()
    checks = examine_all(game)
    finder = TypoFinder(referee(game, checks), checks)
    player = entry.player(name)
    is_one_too_many = progress.is_one_past_the_frame(player, entry.rules)
    search = finder.too_many if is_one_too_many else finder.left_out
    fixes = list(search(entry.playing.index(player)))
    if progress.progress_of(player).ended_rows:  # then the slip did not move any other row
        row = progress.row_to_ask_about(player, entry.rules)
        fixes.sort(key=lambda fix: any(cell[0] != row for cell in fix.changes))
    title = tr("Which square is one too many?") if is_one_too_many else tr("What was left out?")
    choices = [Choice(fix_question(fix, entry.rules), fix) for fix in fixes]
    return Guesses(title, choices, is_one_too_many)


def take_a_guess(contents: GameFile, guess: Answer) -> GameFile:
    """Apply one of the corrections that `guesses` found.

    Taking a square out is a plain edit and not kept as a guess, because the board loses a row.
    """
    if isinstance(guess, Fix) and guess.slip is Slip.ONE_TOO_MANY:
        kingdom = contents.player(guess.player).kingdom.changed(guess.changes)
        return set_rows(contents, guess.player, kingdom.rows[:-1])
    return give_answer(contents, guess)
