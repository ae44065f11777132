"""The report that ends a game in the editor, the line mode and the phone page."""

from dataclasses import replace

from kdscore.api import judge
from kdscore.cli.screen import Screen
from kdscore.entry.entry import Entry
from kdscore.output.report import write_score
from kdscore.referee.result import GameResult


def print_closing_report(screen: Screen, entry: Entry, *, with_unread: bool = False) -> GameResult:
    """`with_unread` also quotes the lines that were kept as text."""
    game = replace(entry.game(), half_entered=not entry.finished)
    if with_unread:
        game = replace(game, unread=entry.contents.unread)
    result = judge(game)
    with screen.page() as page:
        write_score(page, result)
    return result
