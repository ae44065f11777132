"""The report that ends a game in the editor, the line mode and the phone page."""

from kdscore.api import judge
from kdscore.cli.screen import Screen
from kdscore.entry.entry import Entry
from kdscore.output.report import write_score
from kdscore.referee.result import GameResult


def print_closing_report(screen: Screen, entry: Entry) -> GameResult:
    """Judge the entered game, print its scores, and return the result."""
    result = judge(entry.game())
    with screen.page() as page:
        write_score(page, result)
    return result
