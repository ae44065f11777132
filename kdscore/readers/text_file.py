"""A text file: one grid, or several, with or without names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from kdscore.model.errors import InputError, Place
from kdscore.model.game import Player, Sheet
from kdscore.model.notation import Notation
from kdscore.model.square import CASTLE
from kdscore.readers.grids import checked_name, read_player, seated
from kdscore.readers.lines import Line, lines_of
from kdscore.readers.names import is_mistyped_row, label, name_before_colon, refuse_as_row
from kdscore.readers.rows import read_line
from kdscore.readers.source import Source


@dataclass
class Section:
    """A name, if there is one, and the lines of squares below it."""

    name: str | None
    place: Place
    lines: list[Line] = field(default_factory=list)
    bare: Line | None = None  # the name's line, if it has no colon


def read_text_file(source: Source, notation: Notation, seats_taken: int = 0) -> Sheet:
    sections = _sections(lines_of(source.whole, notation), notation)
    if not sections:
        message = "There is no kingdom here. Write one row a line, like: C W1 F"
        raise InputError(message, Place(source.file))
    title = ""
    if len(sections) > 1 and sections[0].bare and not sections[0].lines:
        title = sections.pop(0).name or ""
    _refuse_split_kingdoms(sections, notation)
    grids = [grid for section in sections for grid in _grids(section)]

    def player(number: int, grid: Section) -> Player:
        default = source.owner if len(grids) == 1 else f"Player {number}"
        name = checked_name(default if grid.name is None else grid.name, grid.place)
        rows = [row for line in grid.lines for row in line.rows]
        return read_player(name, grid.place, rows, notation)

    players = seated(player(*each) for each in enumerate(grids, seats_taken + 1))
    return Sheet(players, title=title, comments=source.comments())


def _sections(lines: list[Line], notation: Notation) -> list[Section]:
    widths = {len(row.pieces) for line in lines if line.is_squares for row in line.rows}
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
        elif section := _name_and_grid(line, notation):
            sections.append(section)
        else:
            if is_mistyped_row(line, widths):
                refuse_as_row(line, notation)
            sections.append(Section(label(line).text, place, bare=line))
    return sections


def _name_and_grid(line: Line, notation: Notation) -> Section | None:
    """A whole kingdom after its name: `Blue: l1ff1/lcw/lm2s`."""
    written = line.written.strip()
    if not (match := re.match(r"([^:]+): ", written.text)):
        return None
    rest = written.part(match.end(), len(written.text))
    grid = Line(rest, read_line(rest, notation), after_gap=False)
    whole = grid.is_squares and _has_castle([grid])
    return Section(match[1], written.place, [grid]) if whole else None


def _refuse_split_kingdoms(sections: list[Section], notation: Notation) -> None:
    """A bare name between rows, with a castle on only one side, is a row after all."""
    for above, section in pairwise(sections):
        among_rows = section.bare and not section.bare.after_gap and above.lines and section.lines
        if section.bare and among_rows and _has_castle(above.lines) != _has_castle(section.lines):
            refuse_as_row(section.bare, notation)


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
    return any(p.square == CASTLE for line in lines for row in line.rows for p in row.pieces)
