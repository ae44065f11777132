"""Problems in the terminal, like a compiler's errors: the place, message, board and advice."""

from collections.abc import Sequence

from rich.text import Text

from kdscore.language import tr
from kdscore.messages.misplays import how_to_settle
from kdscore.messages.plain_problems import what_to_do
from kdscore.messages.problems import suggestions
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.problem import Problem
from kdscore.output.boards import board
from kdscore.output.page import Page, text
from kdscore.referee.result import GameResult

FIXES_SHOWN = 3


def file_name(file: str) -> str:
    """Return a file's name as messages show it, which is `<stdin>` for `-`."""
    return "<stdin>" if file == "-" else file


def _headline(place: SourceLocation, label: str, colour: str, message: str) -> Text:
    """Return a line such as `file:1:2: label: message`, with the label in this colour."""
    where = str(place._replace(file=place.file and file_name(place.file)))
    return text(where and f"{where}: ") + text(label, f"bold {colour}") + text(f": {message}")


def input_error(error: InputError) -> Text:
    """Return the line that reports unreadable input in the terminal, with its place."""
    return _headline(error.place, tr("error"), "red", error.message)


def write_problems(
    page: Page, result: GameResult, problems: Sequence[Problem], *, game_over: bool = True
) -> None:
    """Write each problem with its place, its marked board and its advice.

    Unless `game_over` is true, nothing is said about the winner or about settling a misplay.
    """
    for problem in problems:
        page.gap()
        label = f"{problem.severity}[{problem.code}]"
        colour = "red" if problem.is_error else "yellow"
        page.say(_headline(problem.place, label, colour, problem.message))
        _write_picture(page, result, problem)
        first, *rest = suggestions(problem, FIXES_SHOWN, with_winner=game_over)
        if problem.settled:
            first = next(what_to_do(problem, result, 0))
            rest = []
        elif game_over and problem.is_a_misplay:
            rest += how_to_settle(problem, result)
        page.say(first, "bold", indent=2)
        for words in rest:
            page.say_lines(words, indent=2)


def _write_picture(page: Page, result: GameResult, problem: Problem) -> None:
    """Draw each kingdom that has squares to check for this problem, with those squares marked."""
    for standing in result.players:
        cells = problem.cells_to_check(standing.name)
        if not cells:
            continue
        if standing.name != problem.player:
            page.say(standing.name, "bold", indent=2)
        page.draw(board(standing.kingdom, cells, numbered=True, room=page.width - 5), indent=2)
