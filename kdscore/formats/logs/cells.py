"""The rows and sections of a sheet, and tests of what a cell holds. The examples are tested."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from kdscore.formats.logs.headings import AS_TEXT, date_column, is_a_summary
from kdscore.formats.logs.play import game_named
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.text import fold_case, quoted

BLANK_CELLS = "", "-", "\N{EN DASH}", "\N{EM DASH}"  # the cells that count as empty
NO_DATE = "no date"  # in the Date column, this marks a game whose date is not known
_MOST_NAMED = 12
_A_YEAR_OR_A_MONTH = re.compile(r"\D*(?:[0-9]{1,2}[-./]|[QqTt][1-4] )?[0-9]{4}(?:-[0-9]{1,2})?\D*")
_A_GAMES_NUMBER = re.compile(r"(?i)(?:game|partie|spiel|partida)?\W*[0-9]+(?:[.,]0+)?\W*")
_BETWEEN_NAMES = r" *(?:[,;&/+]| (?:and|et|und|y) ) *"


class Cells(dict[int, str]):
    """The cells of a row that are not empty, by column index. Any other column gives "".

    Empty cells are not stored, so one very wide row does not make the other rows larger.
    """

    def __missing__(self, _column: int) -> str:
        return ""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Cells":
        """Return the cells of a row from its texts, with spaces tidied and empty texts dropped."""
        tidy = (
            each.strip() if each.startswith(AS_TEXT) else " ".join(each.split()) for each in texts
        )
        return cls((index, text) for index, text in enumerate(tidy) if text)

    def at(self, column: int | None) -> str:
        """Return the text in a column, or "" if the cell is empty or `column` is None."""
        return "" if column is None else self[column]


class Row(NamedTuple):
    """One row of a sheet, with the number of the line on which it starts."""

    line: int
    cells: Cells
    has_an_open_quote: bool = False


@dataclass
class Section:
    """A row of headings, and the rows below it up to the next row of headings."""

    line: int
    headings: Cells
    rows: list[Row] = field(default_factory=list)

    @cached_property
    def date(self) -> int | None:
        """Return the index of the column of dates, or None if there is none."""
        return date_column(self.headings)

    @cached_property
    def keys(self) -> set[str]:
        """Return the headings, case-folded for comparison."""
        return set(map(fold_case, self.headings.values()))

    def listed(self, columns: Collection[int]) -> str:
        """Return the quoted headings of these columns, joined by commas for a message.

        A column without a heading is shown by its number. A long list is cut short.
        """
        names = [quoted(self.headings[n]) if self.headings[n] else str(n + 1) for n in columns]
        return ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)


class SamePointsError(InputError):
    """The error for a sheet in which several columns may hold the same player's points."""

    def __init__(self, section: Section, columns: Collection[int]) -> None:
        super().__init__(
            tr(
                "Several columns may hold the same points: {columns}. Rename those that do not.",
                columns=section.listed(columns),
            )
        )


def filled_columns(rows: Iterable[Cells]) -> dict[int, list[str]]:
    """Map each column's index to its cells, leaving out those that are empty or only a dash."""
    columns: dict[int, list[str]] = {}
    for cells in rows:
        for index, cell in cells.items():
            if cell not in BLANK_CELLS:
                columns.setdefault(index, []).append(cell)
    return columns


def is_most(flags: Iterable[object]) -> bool:
    """Return whether more than half of the values are true."""
    votes = list(map(bool, flags))
    return 2 * sum(votes) > len(votes)


def is_points(cell: str) -> bool:
    """Return whether a cell looks like a score: a number, or a sum of numbers.

    >>> is_points("5x3+12"), is_points("2026-03-06")
    (True, False)
    """
    return bool(re.fullmatch(r"[0-9](?:[0-9+= xX×*]|-(?![0-9]+-))*([.,]0+)?", cell))


def pair_in(cell: str) -> tuple[int, int] | None:
    """Return the two numbers of a cell such as `52-47`, or None if it has another form.

    >>> pair_in("52 - 47"), pair_in("52+47")
    ((52, 47), None)
    """
    found = re.fullmatch("([0-9]{1,9}) ?- ?([0-9]{1,9})", cell)
    return (int(found[1]), int(found[2])) if found else None


def is_an_error(cell: str) -> bool:
    """Return whether a cell is an error code that a spreadsheet shows in place of a value.

    >>> is_an_error("#DIV/0!"), is_an_error("#3")
    (True, False)
    """
    return bool(re.fullmatch(r"#[^\W\d]\S*[!?]|#N[/.]?[ADV]|#ERROR|Err:[0-9]+", cell))


def stands_for_points(cell: str) -> bool:
    """Return whether a cell holds a score, or a spreadsheet's error code in place of one."""
    return is_points(cell) or is_an_error(cell)


def holds_points(filled: Sequence[str]) -> bool:
    """Return whether at least half of a column's cells are scores or spreadsheet error codes.

    False if there are no cells.

    >>> holds_points(["41", "ill"]), holds_points(["Home", "Park", "2"])
    (True, False)
    """
    return bool(filled) and 2 * sum(map(stands_for_points, filled)) >= len(filled)


def is_a_games_number(cell: str) -> bool:
    """Return whether a cell could be the number of a game, such as `3`, `#3` or `Game 3`.

    >>> is_a_games_number("Game 3"), is_a_games_number("Wheat")
    (True, False)
    """
    return bool(_A_GAMES_NUMBER.fullmatch(cell))


def is_a_games_date(text: str) -> bool:
    """Return whether a cell in the column of dates marks its row as one game.

    It does if it says "no date", or if it has a digit and is not a total, an error code, or just a
    year or a month. The date itself is not checked.

    >>> is_a_games_date("6 March"), is_a_games_date("March 2026"), is_a_games_date("Total 2026")
    (True, False, False)
    """
    is_a_label = is_a_summary(text) or is_an_error(text) or _A_YEAR_OR_A_MONTH.fullmatch(text)
    return fold_case(text) == NO_DATE or bool(re.search("[0-9]", text) and not is_a_label)


def has_game_titles(column: Iterable[str]) -> bool:
    """Return whether any cell of a Game column is a title, not a game's number or an error code.

    >>> has_game_titles(["Kingdomino", "Azul"]), has_game_titles(["1", "2"])
    (True, False)
    """
    return any(cell and not is_a_games_number(cell) and not is_an_error(cell) for cell in column)


def game_in(cell: str, *, has_titles: bool) -> str:
    """Return which game a row records, such as "kingdomino", from its cell in the Game column.

    Return "" if the cell names no game that kdscore knows. `has_titles` says whether the column
    holds titles at all; if it does not, every row is Kingdomino.
    """
    return (game_named(cell) or "") if has_titles else "kingdomino"


def winners_in(cell: str, players: Iterable[str]) -> list[str]:
    """Return the names in a Winner cell, spelt as in `players`. A tie or a blank gives none.

    A player's name may itself contain `&` or the like. If the cell names anybody who is not a
    player, all its names are returned as they are written.

    >>> winners_in("blue & pink", ["Blue", "Pink"]), winners_in("Tie", ["Blue", "Pink"])
    (['Blue', 'Pink'], [])
    """
    cell = cell.removeprefix(AS_TEXT)
    names = {fold_case(name): name for name in players}
    is_a_tie = re.fullmatch("(?i)tie|draw|égalité|unentschieden|empate", cell)
    if (cell in BLANK_CELLS or is_a_tie or is_an_error(cell)) and fold_case(cell) not in names:
        return []
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    one_name = re.compile(rf"({any_name})(?:{_BETWEEN_NAMES}|$)")
    winners = []
    rest = fold_case(cell)
    while rest and names and (found := one_name.match(rest)) and found[0]:
        winners.append(names[found[1]])
        rest = rest[found.end() :]
    return re.split(_BETWEEN_NAMES, cell) if rest else winners
