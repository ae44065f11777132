"""The question about a kingdom that stops in the middle of a row."""

from enum import StrEnum, auto
from typing import NamedTuple

from kdscore.advice.typos import TypoFinder
from kdscore.entry import progress
from kdscore.entry.entry import Entry
from kdscore.entry.questions import Choice
from kdscore.language import tr
from kdscore.messages.plain_problems import fix_question
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Kingdom
from kdscore.referee.grids import examine_all
from kdscore.referee.judge import referee


class Reply(StrEnum):
    GO_ON = auto()
    HOLES = auto()  # `Entry.accept_the_rows`
    LEFT_OUT = auto()  # leads to `guesses`
    WIDER = auto()  # `Entry.widen`


class ShortRow(NamedTuple):
    text: str
    cells: tuple[Cell, ...]  # that were not entered
    replies: dict[Reply, str]
    wider: Kingdom | None  # what that reply would make of it


def short_row(entry: Entry, name: str) -> ShortRow | None:
    """The question, if this kingdom cannot be marked done without an answer."""
    player = entry.player(name)
    row = progress.row_to_ask_about(player, entry.rules)
    if not row:
        return None
    replies = {
        Reply.GO_ON: tr("Go on entering"),
        Reply.HOLES: tr("The rest are holes: the kingdom is complete"),
        Reply.LEFT_OUT: tr("A square or a hole was left out"),
    }
    wider = None
    if progress.stops_in_a_row(player):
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
    cells = progress.missing_cells(player, row)
    return ShortRow(text, cells, replies, wider.kingdom if wider else None)


def guesses(entry: Entry, name: str) -> list[Choice]:
    """What may have been left out. The search can take a second."""
    game = entry.game()
    checks = examine_all(game)
    finder = TypoFinder(referee(game, checks), checks)
    player = entry.player(name)
    fixes = list(finder.left_out(game.players.index(player)))
    if progress.progress_of(player).ended_rows:  # then the slip did not move any other row
        row = progress.row_to_ask_about(player, entry.rules)
        fixes.sort(key=lambda fix: any(cell[0] != row for cell in fix.changes))
    return [Choice(fix_question(fix, entry.rules), fix) for fix in fixes]
