"""Reading a plain-text file of one or more grids, with or without names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile, zip_longest

from kdscore.editions.rules import SMALL_FRAME
from kdscore.formats.contents import FreeText, GameFile
from kdscore.formats.grid.counts import is_counts, with_counts
from kdscore.formats.grid.lines import TextLine, lines_of, plain_lines, without_comment
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.players import (
    check_players,
    check_row,
    checked_name,
    hand_scored,
    read_player,
)
from kdscore.formats.rule_options import RuleOptions
from kdscore.formats.source import Source, player_name_from_file
from kdscore.formats.text.blocks import Block, is_mostly_squares, is_row_of
from kdscore.formats.text.names import (
    bare_name,
    explicit_name,
    has_time_stamp,
    name_and_rest,
    names_a_kingdom,
)
from kdscore.formats.text.row_finder import find_rows
from kdscore.formats.text.scores import (
    ScoreLine,
    may_be_a_player,
    players_of_score_file,
    with_scores_apart,
)
from kdscore.formats.text.settings import is_setting, read_settings, refuse_a_second_game
from kdscore.formats.text.sheets import one_below_the_other
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.player import Player
from kdscore.model.square import CASTLE

COLON_MAKES_A_NAME = "If this line is a name, put a colon after it."

_LINES_TO_LOOK_AT = 8  # more lines than a kingdom has rows
_OUR_REPORT = re.compile(
    r"(?m)^[^#\n]*?(?:\b(?:error|warning)\[[a-z-]+\]: | of [0-9]+ dominoes +[0-9])"
    r"|^[> ]*[0-9]+(?:st|nd|rd|th) [^:\n]+: [0-9+= ]+points?\b"
)


@dataclass
class Section:
    """A name, if there is one, and the lines of squares below it."""

    name: str | None
    place: SourceLocation
    lines: list[TextLine] = field(default_factory=list)


class TextFile:
    """A reader for a game in plain text.

    The settings are read first, because they decide how the grids are read.
    """

    def __init__(self, source: Source) -> None:
        """Read the file's settings. Raise `InputError` if it is a report that kdscore printed."""
        self.source = source
        if report := _OUR_REPORT.search(source.text):
            message = (
                "This is a report that kdscore printed, not a game. "
                "Give the file that it was printed from, or paste each board below its name."
            )
            raise InputError(message, source.place(report.start()))
        plain = Notation()
        written = (without_comment(line, plain) for line in plain_lines(source.whole, plain))
        self._settings = [line for line in written if is_setting(line)]
        settings = read_settings(self._settings)
        self.options = settings.options
        self.rules_place = settings.places.get("rules", SourceLocation(source.file))

    def read(self, options: RuleOptions, earlier_players: int = 0) -> GameFile:
        """Read the whole file, and return its players, settings and free text.

        `options` are those of the whole game, which may have other files. `earlier_players` is how
        many players came before this file, for numbering "Player 3".
        """
        source = self.source
        notation = options.notation()
        settings = read_settings(line for line in self._settings if is_setting(line, notation))
        lines = lines_of(source.whole, notation)
        refuse_a_second_game([line.written for line in lines], notation)
        lines = [line for line in lines if not is_setting(line.written, notation)]
        said = {offset for line in lines for offset in line.written.offsets[:-1]}
        if players := players_of_score_file(lines, notation):
            return settings._replace(players=players, text=FreeText(comments=source.comments(said)))
        lines = one_below_the_other(lines, notation)
        lines, counts = _with_counts_apart(lines, notation)
        lines, scores = with_scores_apart(lines, notation)
        lines, names = _with_names_apart(lines, notation)
        rows = find_rows(lines, set(names), notation)
        _refuse_slips([lines[index] for index in sorted(rows)], notation)
        sections, title, unread = _sections(lines, names, rows, notation)
        grids = [grid for section in sections for grid in _split_into_grids(section, notation)]
        if not grids:
            _refuse_slips(lines[-1:], notation)
            message = "There is no kingdom here. Write one row a line, like: C W1 F"
            raise InputError(message, SourceLocation(source.file))

        players, own_counts = _players(grids, scores, counts, source, notation, earlier_players)
        text = FreeText(
            title=" ".join(line.label.text for line in title),
            unread=tuple(line.label.text for line in [*unread, *own_counts]),
            comments=source.comments(said),
        )
        return settings._replace(players=players, text=text)


def _players(
    grids: list[Section],
    scores: list[ScoreLine],
    counts: dict[int, list[TextLine]],
    source: Source,
    notation: Notation,
    earlier_players: int,
) -> tuple[tuple[Player, ...], list[TextLine]]:
    """Make the players from a file's grids and score lines, in the order of the file.

    Return them, and the score lines that are no player's, such as `Total: 90`. `counts` holds lines
    such as `coins: 5`, by the offset at which the line above them ends. Raise `InputError` if some
    counts belong to no player.
    """
    unclaimed = dict(counts)

    def with_its_counts(player: Player, own_lines: list[TextLine]) -> Player:
        """Return the player with the counts written below its lines, and mark those as used."""
        for own in own_lines:
            for line in unclaimed.pop(own.written.offsets[-1], []):
                player = with_counts(player, line.written, notation.rules)
        return player

    def with_a_grid(number: int, grid: Section) -> Player:
        """Read a grid into a player. Without a name it is named after the file or `number`."""
        default = player_name_from_file(source.file) if len(grids) == 1 else f"Player {number}"
        name = checked_name(default if grid.name is None else grid.name, grid.place)
        found = read_player(name, grid.place, Block(grid.lines, notation).rows, notation)
        return replace(with_its_counts(found, grid.lines), named=grid.name is not None)

    numbered = enumerate(grids, earlier_players + 1)
    players = list(check_players(with_a_grid(*each) for each in numbered))
    keys = {each.key for each in players}
    others = []
    for score in scores:
        if may_be_a_player(score.name, keys):
            by_hand = hand_scored(score.name, score.points, score.line.label.place)
            players.append(with_its_counts(by_hand, [score.line]))
        else:
            others.append(score.line)
    if unclaimed:
        message = "These counts belong to no grid. Put them on the line below a kingdom."
        raise InputError(message, unclaimed[min(unclaimed)][0].label.place)
    players.sort(key=lambda each: each.place.line or 0)
    return check_players(players), others


def _with_counts_apart(
    lines: list[TextLine], notation: Notation
) -> tuple[list[TextLine], dict[int, list[TextLine]]]:
    """Separate the lines of counts below a kingdom, such as `coins: 5`, from the other lines.

    Return the other lines, and the lines of counts by the offset at which the line above them ends.
    """
    kept: list[TextLine] = []
    counts: dict[int, list[TextLine]] = {}
    for line, below in zip_longest(lines, lines[1:]):
        above_rows = bool(below) and below.is_squares and not below.after_gap
        below_rows = kept and (is_mostly_squares(kept[-1]) or name_and_rest(kept[-1], notation))
        if (
            not line.is_squares
            and below_rows
            and not names_a_kingdom(line, notation)
            and is_counts(line.written, notation.rules, above_rows=above_rows)
        ):
            counts.setdefault(kept[-1].written.offsets[-1], []).append(line)
        else:
            kept.append(line)
    return kept, counts


def _with_names_apart(
    lines: list[TextLine], notation: Notation
) -> tuple[list[TextLine], dict[int, str]]:
    """Find the lines that are certainly names, and split `Blue: w1fff` into a name and a row.

    Return the new list of lines, and the names by their index in it. A heading that is only a
    comment is dropped, and so is a name that a chat repeats on a further message.
    """
    kept: list[TextLine] = []
    names: dict[int, str] = {}
    for index, line in enumerate(lines):
        name = explicit_name(line)
        rest = None
        below = _leading_rows(lines[index + 1 : index + 1 + _LINES_TO_LOOK_AT], notation)
        if line.is_heading and not _heading_is_a_name(kept, names, below):
            continue  # a comment
        parts = name_and_rest(line, notation) if name is None else None
        if parts and is_rows_after_a_name(parts[1], below):
            name = parts[0].text
            rest = parts[1]
        if name is None:
            kept.append(line)
            continue
        last_name = next(reversed(names.values()), None)
        is_a_further_message = rest and has_time_stamp(line) and name == last_name
        if not is_a_further_message:
            names[len(kept)] = name
            kept.append(line)
        if rest:
            kept.append(rest)
    return kept, names


def _leading_rows(lines: list[TextLine], notation: Notation) -> Block:
    """Return the lines at the start of the list that are mostly squares, as a block of rows."""
    return Block(takewhile(is_mostly_squares, lines), notation)


def _heading_is_a_name(above: list[TextLine], names: dict[int, str], below: Block) -> bool:
    """Return whether a `##` heading is the name of the rows below it, and not a comment.

    `above` are the lines before the heading, and `names` the names among them, by index. `## Blue`
    below a whole kingdom is a name. A heading inside a grid or directly below a name is a comment.
    """
    if len(above) - 1 in names or not below:
        return False
    if below.lines[0].label.text.isalpha() and not below.lines[0].is_squares:
        return False
    upward = list(reversed(above[-_LINES_TO_LOOK_AT:]))
    earlier = _leading_rows(upward, below.notation)
    return not earlier or earlier.is_complete or (earlier.stands_alone and below.stands_alone)


def is_rows_after_a_name(rest: TextLine, below: Block) -> bool:
    """Return whether the text after `Name:` is the start of a kingdom, and not more of a title.

    It is in `Blue: w1fff`, and not in `Game 3: the rematch`. `rest` is that text, and `below` holds
    the rows on the following lines.
    """
    squares = Block([rest], below.notation).squares
    if rest.is_squares:
        return CASTLE in squares or len(rest.tokens) > 2 or len(rest.tokens) == below.width
    if not below:
        one_slip = rest.slips == 1 and len(rest.tokens) >= SMALL_FRAME
        return is_mostly_squares(rest) and (one_slip or not rest.label.text.istitle())
    return is_row_of(rest, below)


def _refuse_slips(rows: list[TextLine], notation: Notation) -> None:
    """Raise `InputError` at the first of these rows that has an invalid square or is too long.

    If the line could be a name, the error for a square advises putting a colon after it.
    """
    for line in rows:
        text = line.label.text
        may_be_a_name = not re.search(r"[,;\t|/]", text) and len(text.split()) < 3
        for row in line.rows:
            check_row(row, notation, COLON_MAKES_A_NAME if may_be_a_name else "")


def _sections(
    lines: list[TextLine], names: dict[int, str], rows: set[int], notation: Notation
) -> tuple[list[Section], list[TextLine], list[TextLine]]:
    """Group a file's lines into sections, each of a name and the rows below it.

    Return the sections, the lines of the title before them, and any other free text. `names` and
    `rows` say, by index, which lines are certainly names and which are rows.
    """
    sections: list[Section] = []
    title: list[TextLine] = []
    unread: list[TextLine] = []
    for index, line in enumerate(lines):
        waiting = bool(sections) and not sections[-1].lines
        if index in rows:
            if not sections:
                sections.append(Section(None, line.label.place))
            sections[-1].lines.append(line)
        elif index in names and (index + 1 in rows or not _is_prose(line)):
            sections.append(Section(names[index], line.label.place))
        elif index + 1 in rows and not waiting:
            sections.append(Section(bare_name(line.label.text), line.label.place))
        elif sections:
            if is_mostly_squares(line):
                _refuse_slips([line], notation)
            unread.append(line)
        else:
            title.append(line)
    return sections, title, unread


def _is_prose(line: TextLine) -> bool:
    """Return whether a line that was taken for a name may be ordinary text, with no grid below.

    It may if it does not end in a colon, like a bold title, or if it has more than three words,
    like "On Friday, Blue wrote:".
    """
    return ":" not in line.label.text[-3:] or len(line.label.text.split()) > 3


def _split_into_grids(section: Section, notation: Notation) -> Iterator[Section]:
    """Yield the grids of a section, split at blank lines if each part is a kingdom by itself.

    Otherwise the section is yielded whole. After a split, only the first grid has the name.
    """
    parts: list[list[TextLine]] = []
    for line in section.lines:
        if line.after_gap or not parts:
            parts.append([])
        parts[-1].append(line)
    if len(parts) < 2 or not all(Block(part, notation).stands_alone for part in parts):
        yield section
        return
    yield Section(section.name, section.place, parts[0])
    yield from (Section(None, part[0].label.place, part) for part in parts[1:])
