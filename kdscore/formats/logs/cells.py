"""A part of a sheet, and what its cells hold. Each rule has samples, which the tests run."""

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

NOBODY = "", "-", "\N{EN DASH}", "\N{EM DASH}"
NO_DATE = "no date"  # in the Date column: a game all the same
_MOST_NAMED = 12
_A_YEAR_OR_A_MONTH = re.compile(r"\D*(?:[0-9]{1,2}[-./]|[QqTt][1-4] )?[0-9]{4}(?:-[0-9]{1,2})?\D*")
_A_GAMES_NUMBER = re.compile(r"(?i)(?:game|partie|spiel|partida)?\W*[0-9]+(?:[.,]0+)?\W*")
_BETWEEN_NAMES = r" *(?:[,;&/+]| (?:and|et|und|y) ) *"


class Cells(dict[int, str]):
    """Those of a row that are not empty, by column. So a wide row costs the others nothing."""

    def __missing__(self, _column: int) -> str:
        return ""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Cells":
        tidy = (
            each.strip() if each.startswith(AS_TEXT) else " ".join(each.split()) for each in texts
        )
        return cls((index, text) for index, text in enumerate(tidy) if text)

    def at(self, column: int | None) -> str:
        return "" if column is None else self[column]


class Row(NamedTuple):
    line: int
    cells: Cells
    has_an_open_quote: bool = False


@dataclass
class Section:
    """A row of headings, and the rows up to the next."""

    line: int
    headings: Cells
    rows: list[Row] = field(default_factory=list)

    @cached_property
    def date(self) -> int | None:
        return date_column(self.headings)

    @cached_property
    def keys(self) -> set[str]:
        return set(map(fold_case, self.headings.values()))

    def listed(self, columns: Collection[int]) -> str:
        """For a message. A column without a heading has its number."""
        names = [quoted(self.headings[n]) if self.headings[n] else str(n + 1) for n in columns]
        return ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)


class SamePointsError(InputError):
    def __init__(self, section: Section, columns: Collection[int]) -> None:
        super().__init__(
            tr(
                "Several columns may hold the same points: {columns}. Rename those that do not.",
                columns=section.listed(columns),
            )
        )


def filled_columns(rows: Iterable[Cells]) -> dict[int, list[str]]:
    columns: dict[int, list[str]] = {}
    for cells in rows:
        for index, cell in cells.items():
            if cell not in NOBODY:
                columns.setdefault(index, []).append(cell)
    return columns


def is_most(flags: Iterable[object]) -> bool:
    votes = list(map(bool, flags))
    return 2 * sum(votes) > len(votes)


def is_points(cell: str) -> bool:
    """
    >>> is_points("5x3+12"), is_points("2026-03-06")
    (True, False)
    """
    return bool(re.fullmatch(r"[0-9](?:[0-9+= xX×*]|-(?![0-9]+-))*([.,]0+)?", cell))


def pair_in(cell: str) -> tuple[int, int] | None:
    """Return the two numbers of a cell that may be a game's result.

    >>> pair_in("52 - 47"), pair_in("52+47")
    ((52, 47), None)
    """
    found = re.fullmatch("([0-9]{1,9}) ?- ?([0-9]{1,9})", cell)
    return (int(found[1]), int(found[2])) if found else None


def is_an_error(cell: str) -> bool:
    """What a spreadsheet shows in place of a number.

    >>> is_an_error("#DIV/0!"), is_an_error("#3")
    (True, False)
    """
    return bool(re.fullmatch(r"#[^\W\d]\S*[!?]|#N[/.]?[ADV]|#ERROR|Err:[0-9]+", cell))


def stands_for_points(cell: str) -> bool:
    return is_points(cell) or is_an_error(cell)


def holds_points(filled: Sequence[str]) -> bool:
    """
    >>> holds_points(["41", "ill"]), holds_points(["Home", "Park", "2"])
    (True, False)
    """
    return bool(filled) and 2 * sum(map(stands_for_points, filled)) >= len(filled)


def is_a_games_number(cell: str) -> bool:
    """
    >>> is_a_games_number("Game 3"), is_a_games_number("Wheat")
    (True, False)
    """
    return bool(_A_GAMES_NUMBER.fullmatch(cell))


def is_a_games_date(text: str) -> bool:
    """
    >>> is_a_games_date("6 March"), is_a_games_date("March 2026"), is_a_games_date("Total 2026")
    (True, False, False)
    """
    is_a_label = is_a_summary(text) or is_an_error(text) or _A_YEAR_OR_A_MONTH.fullmatch(text)
    return fold_case(text) == NO_DATE or bool(re.search("[0-9]", text) and not is_a_label)


def names_games(column: Iterable[str]) -> bool:
    """Whether a Game column has titles, and does not just count.

    >>> names_games(["Kingdomino", "Azul"]), names_games(["1", "2"])
    (True, False)
    """
    return any(cell and not is_a_games_number(cell) and not is_an_error(cell) for cell in column)


def game_in(cell: str, *, has_titles: bool) -> str:
    """Which of our games a row is of, or nothing."""
    return (game_named(cell) or "") if has_titles else "kingdomino"


def winners_in(cell: str, players: Iterable[str]) -> list[str]:
    """The players that a cell names, whose names may have an &. A stranger is kept.

    >>> winners_in("blue & pink", ["Blue", "Pink"]), winners_in("Tie", ["Blue", "Pink"])
    (['Blue', 'Pink'], [])
    """
    cell = cell.removeprefix(AS_TEXT)
    names = {fold_case(name): name for name in players}
    is_a_tie = re.fullmatch("(?i)tie|draw|égalité|unentschieden|empate", cell)
    if (cell in NOBODY or is_a_tie or is_an_error(cell)) and fold_case(cell) not in names:
        return []
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    one_name = re.compile(rf"({any_name})(?:{_BETWEEN_NAMES}|$)")
    winners = []
    rest = fold_case(cell)
    while rest and names and (found := one_name.match(rest)) and found[0]:
        winners.append(names[found[1]])
        rest = rest[found.end() :]
    return re.split(_BETWEEN_NAMES, cell) if rest else winners
