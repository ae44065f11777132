"""A text file: one grid, or several, with or without names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from kdscore.editions.rules import FRAME_SIZES
from kdscore.formats.contents import GameFile
from kdscore.formats.grids import check_players, checked_name, read_player
from kdscore.formats.lines import Line, lines_of
from kdscore.formats.names import (
    is_mistyped_row,
    is_mostly_squares,
    label,
    name_before_colon,
    refuse_as_row,
)
from kdscore.formats.notation import Notation
from kdscore.formats.rows import WrittenRow, read_line
from kdscore.formats.source import Source
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.game import Player
from kdscore.model.square import CASTLE


@dataclass
class Section:
    """A name, if there is one, and the lines of squares below it."""

    name: str | None
    place: SourceLocation
    lines: list[Line] = field(default_factory=list)
    bare: Line | None = None  # the name's line, if it has no colon

    @property
    def rows(self) -> list[WrittenRow]:
        return [row for line in self.lines for row in line.rows]


def read_text_file(source: Source, notation: Notation, earlier_players: int = 0) -> GameFile:
    sections = _sections(lines_of(source.whole, notation), notation)
    if not sections:
        message = "There is no kingdom here. Write one row a line, like: C W1 F"
        raise InputError(message, SourceLocation(source.file))
    title = ""
    if len(sections) > 1 and sections[0].bare and not sections[0].lines:
        title = sections.pop(0).name or ""
    _refuse_rows_as_names(sections, notation)
    grids = [grid for section in sections for grid in _grids(section)]

    def player(number: int, grid: Section) -> Player:
        default = source.owner if len(grids) == 1 else f"Player {number}"
        name = checked_name(default if grid.name is None else grid.name, grid.place)
        return read_player(name, grid.place, grid.rows, notation)

    players = check_players(player(*each) for each in enumerate(grids, earlier_players + 1))
    return GameFile(players, title=title, comments=source.comments())


def _sections(lines: list[Line], notation: Notation) -> list[Section]:
    widths = {len(row.tokens) for line in lines if line.is_squares for row in line.rows}
    # Without one sound row, the last line is the best guess at what a row looks like.
    widths = widths or {row.fields for line in lines[-1:] for row in line.rows}
    sections: list[Section] = []
    for line in lines:
        place = label(line).place
        if (name := name_before_colon(line)) is not None:
            sections.append(Section(name, place))
        elif line.is_squares:
            if not sections:
                sections.append(Section(None, place))
            sections[-1].lines.append(line)
        elif section := _name_and_rows(line, notation, widths):
            sections.append(section)
        else:
            if is_mistyped_row(line, widths):
                refuse_as_row(line, notation)
            sections.append(Section(label(line).text, place, bare=line))
    return sections


def _name_and_rows(line: Line, notation: Notation, widths: set[int]) -> Section | None:
    """A kingdom, or its first row, after its name: `Blue: l1ff1/lcw/lm2s`."""
    written = line.written.strip()
    if not (match := re.match(r"([^:]+): ", written.text)):
        return None
    rest = written.part(match.end(), len(written.text))
    grid = Line(rest, read_line(rest, notation), after_gap=False)
    if grid.is_squares and (_has_castle([grid]) or len(grid.rows[0].tokens) in widths):
        return Section(match[1], written.place, [grid])
    return None


def _refuse_rows_as_names(sections: list[Section], notation: Notation) -> None:
    """A name without a colon is a row after all, if the rows around it need one there."""
    for above, section in pairwise([Section(None, NOWHERE), *sections]):
        if section.bare and (_splits_a_kingdom(above, section) or _is_the_lost_row(section)):
            refuse_as_row(section.bare, notation)


def _splits_a_kingdom(above: Section, section: Section) -> bool:
    """It stands between rows, with a castle on only one side."""
    among_rows = section.bare and not section.bare.after_gap and above.lines and section.lines
    return bool(among_rows) and _has_castle(above.lines) != _has_castle(section.lines)


def _is_the_lost_row(section: Section) -> bool:
    """It is mostly squares and not written like a name, and the grid below lacks one row."""
    if not section.bare or str(section.name).istitle() or not is_mostly_squares(section.bare):
        return False
    rows = section.rows
    return len(rows) + 1 in FRAME_SIZES and len(rows[0].tokens) == len(rows) + 1


def _grids(section: Section) -> Iterator[Section]:
    """Blank lines separate grids only when each part has a castle."""
    parts: list[list[Line]] = []
    for line in section.lines:
        if line.after_gap or not parts:
            parts.append([])
        parts[-1].append(line)
    if len(parts) < 2 or not all(map(_has_castle, parts)):
        yield section
        return
    yield Section(section.name, section.place, parts[0])
    yield from (Section(None, label(part[0]).place, part) for part in parts[1:])


def _has_castle(lines: list[Line]) -> bool:
    return any(p.square == CASTLE for line in lines for row in line.rows for p in row.tokens)
