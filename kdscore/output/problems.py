"""A problem, like a compiler's diagnostic: where, what, a picture, what to do."""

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
    """A file as it is named in messages."""
    return "<stdin>" if file == "-" else file


def _headline(place: SourceLocation, label: str, colour: str, message: str) -> Text:
    where = str(place._replace(file=place.file and file_name(place.file)))
    return text(where and f"{where}: ") + text(label, f"bold {colour}") + text(f": {message}")


def input_error(error: InputError) -> Text:
    return _headline(error.place, tr("error"), "red", error.message)


def write_problems(
    page: Page, result: GameResult, problems: Sequence[Problem], *, game_over: bool = True
) -> None:
    """Until the game is over, nothing is said about the winner."""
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
    for standing in result.players:
        cells = problem.cells_to_check(standing.name)
        if not cells:
            continue
        if standing.name != problem.player:
            page.say(standing.name, "bold", indent=2)
        page.draw(board(standing.kingdom, cells, numbered=True, room=page.width - 5), indent=2)
