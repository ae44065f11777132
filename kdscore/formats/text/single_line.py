"""Reads one line that is typed or piped into `enter`, as it would be read in a text file."""

from typing import NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.formats.grid.counts import is_counts, is_only_a_head_start
from kdscore.formats.grid.lines import TextLine, leading_number, lines_of, without_first_token
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.players import check_row, hand_scored
from kdscore.formats.source import Snippet, Source
from kdscore.formats.text.blocks import Block, is_row_of, is_spelt_like, reads_as_a_name
from kdscore.formats.text.names import (
    bare_name,
    explicit_name,
    has_time_stamp,
    is_a_frame_size,
    name_and_rest,
    name_and_score,
    names_a_kingdom,
)
from kdscore.formats.text.settings import is_setting, read_settings
from kdscore.formats.text.sheets import starts_a_layout
from kdscore.formats.text.text_file import COLON_MAKES_A_NAME, is_rows_after_a_name
from kdscore.model.errors import NOWHERE
from kdscore.model.kingdom import Row
from kdscore.model.player import Player
from kdscore.model.square import CASTLE


class TypedLine(NamedTuple):
    """What one typed line holds. For a comment or a border, every field keeps its default."""

    name: str | None = None
    rows: tuple[tuple[Row, int], ...] = ()  # each row, and how many empty fields follow it
    is_certain: bool = False  # whether the name cannot be a title or a comment instead
    is_chat: bool = False  # whether the name and rows follow a chat's time stamp
    settings: GameFile | None = None
    counts: Snippet | None = None
    score: Player | None = None  # a player whose score was counted by hand
    starts_a_sheet: bool = False  # whether the line can be read only with the lines that follow


def read_typed(
    text: str, notation: Notation, rows: list[Row] | None, *, after_rows: bool = False
) -> TypedLine:
    """Return what one typed line holds: a name, rows, a setting, counts or a score.

    `rows` holds the rows so far of the kingdom that is being typed, or is None if a name comes
    next. `after_rows` says that a player has just been entered, so that the line may give their
    counts. Raise `InputError` for a faulty row, setting or score.
    """
    lines = lines_of(Source(text).whole, notation, {len(row) for row in rows or ()})
    if not lines:
        return TypedLine()
    line = lines[0]
    so_far = _as_block(rows or [], notation)
    if is_setting(line.written, notation):
        return TypedLine(settings=read_settings([line.written]))
    if after_rows and _is_counts(line, notation):
        return TypedLine(counts=line.written)
    score = None if line.is_squares else name_and_score(line.written.text)
    if score and not is_a_frame_size(score[1]):
        return TypedLine(score=hand_scored(*score, NOWHERE))
    if line.is_heading and rows is not None and not so_far.stands_alone:
        return TypedLine()
    name = explicit_name(line)
    if name is not None:
        return TypedLine(name, is_certain=not line.is_heading)
    if not rows and starts_a_layout(line, notation):
        return TypedLine(starts_a_sheet=True)
    if leading_number(line) == len(rows or []) + 1:
        line = without_first_token(line)
    if parts := name_and_rest(line, notation):
        label, rest = parts
        if is_rows_after_a_name(rest, _as_block([], notation)):
            is_chat = has_time_stamp(line)
            return TypedLine(
                label.text, _checked_rows(rest, notation), is_certain=True, is_chat=is_chat
            )
    if _is_a_name(line, rows, so_far):
        # Nobody types comments at a prompt, so a # in a name is part of the name.
        return TypedLine(text.strip() if "#" in text else bare_name(line.label.text))
    return TypedLine(rows=_checked_rows(line, notation))


def _is_counts(line: TextLine, notation: Notation) -> bool:
    """Return whether a typed line gives a head start, or counts such as `coins 11`.

    Counts are recognised only under rules that have extra scoring.
    """
    if line.is_squares or names_a_kingdom(line, notation):
        return False
    if not notation.rules.scorers and not is_only_a_head_start(line.written):
        return False
    return is_counts(line.written, notation.rules, above_rows=False)


def _is_a_name(line: TextLine, rows: list[Row] | None, so_far: Block) -> bool:
    """Return whether a typed line with no mark of a name, such as a colon, is a player's name.

    `rows` holds the rows typed so far, or is None if a name is due; `so_far` is the same rows as a
    block. Where a name is due, `Gold` is a name. Where a row is due, `Pink` is a name and `wfxll`
    is not.
    """
    notation = so_far.notation
    word = line.label.text
    if line.is_squares:
        return rows is None and reads_as_a_name(line)
    if rows is None:
        full_width = _as_block([(CASTLE,) * notation.rules.size], notation, word.isupper())
        return (word.isalpha() and word.istitle()) or not is_spelt_like(line, full_width)
    # Where a row is due, only a capitalised word or phrase starts the next player.
    looks_like_a_name = word[:1].isupper() and word[1:2].islower()
    may_end = not rows or so_far.is_whole
    reference = so_far or _as_block([(CASTLE,) * notation.rules.size], notation)
    return looks_like_a_name and may_end and not is_row_of(line, reference)


def _as_block(rows: list[Row], notation: Notation, capitals: bool = False) -> Block:
    """Return rows of squares as a `Block`, as if typed run together.

    They are spelt in small letters, unless `capitals` is true.
    """
    text = "\n".join("".join(map(notation.spell, row)) for row in rows)
    text = text.upper() if capitals else text.lower()
    return Block(lines_of(Source(text).whole, notation), notation)


def _checked_rows(line: TextLine, notation: Notation) -> tuple[tuple[Row, int], ...]:
    """Return the squares of each row on a line, with the number of empty fields after that row.

    Raise `InputError` if a row is faulty.
    """
    for row in line.rows:
        check_row(row, notation, COLON_MAKES_A_NAME if line.label.text.isalpha() else "")
    return tuple((row.squares, row.spare) for row in line.rows)
