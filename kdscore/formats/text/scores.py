"""Reads scores that were counted by hand, such as `Green: 45`, alone or beside grids."""

from collections.abc import Collection
from itertools import zip_longest
from typing import NamedTuple

from kdscore.formats.grid.counts import is_only_a_head_start, with_counts
from kdscore.formats.grid.lines import TextLine
from kdscore.formats.grid.notation import Notation
from kdscore.formats.grid.players import check_players, hand_scored
from kdscore.formats.text.blocks import is_mostly_squares, reads_as_a_name
from kdscore.formats.text.names import (
    explicit_name,
    is_a_frame_size,
    name_and_rest,
    name_and_score,
    names_a_kingdom,
)
from kdscore.model.errors import InputError
from kdscore.model.player import Player
from kdscore.model.text import fold_case, quoted

_NO_PLAYERS = {"total", "score", "sum", "points", "game", "round", "table"}


class ScoreLine(NamedTuple):
    """A line such as `Green: 45`, with its name and its points as they are written."""

    name: str
    points: str
    line: TextLine


def may_be_a_player(name: str, with_a_grid: Collection[str] = ()) -> bool:
    """Return whether a name before a number can be a player who was scored by hand.

    It cannot if it is a word such as Total or Round, or is in `with_a_grid`, which holds the
    case-folded names of the players who have a grid.
    """
    key = fold_case(name)
    return key not in _NO_PLAYERS and key not in with_a_grid


def players_of_score_file(lines: list[TextLine], notation: Notation) -> tuple[Player, ...]:
    """Return the players of a file that has only scores such as `Blue: 45`, and no grid.

    Return an empty tuple for any other file. Raise `InputError` if a line among the scores is
    neither a score nor a head start.
    """
    scores = [name_and_score(line.written.text) for line in lines]
    odd = [line for line, score in zip(lines, scores, strict=True) if not score]
    has_rows = any(is_mostly_squares(line) or names_a_kingdom(line, notation) for line in odd)
    if has_rows or 2 * len(odd) > len(lines) or all(line.is_squares for line in lines):
        return ()
    players: list[Player] = []
    for line, score in zip(lines, scores, strict=True):
        if players and not score and is_only_a_head_start(line.written):
            players[-1] = with_counts(players[-1], line.written, notation.rules)
            continue
        name, colon, points = line.label.text.rpartition(":")
        if not colon or not points.strip():
            advice = "Write it like 'Blue: 45', or put a # before it."
            raise InputError(f"{quoted(line.label.text)} has no score. {advice}", line.label.place)
        name, points = score or (name, points)
        players.append(hand_scored(name, points, line.label.place))
    return check_players(players)


def with_scores_apart(
    lines: list[TextLine], notation: Notation
) -> tuple[list[TextLine], list[ScoreLine]]:
    """Separate the scores such as `Green: 45` from a file with grids: return (other lines, scores).

    A name with a number stays among the other lines if it names the rows below it, or is a title.
    """
    kept: list[TextLine] = []
    scores = []
    is_below_a_grid = False
    left_a_gap = False
    for line, below in zip_longest(lines, lines[1:]):
        score = _score_in(line, notation)
        has_a_name = bool(kept) and explicit_name(kept[-1]) is not None
        names_rows = below and not has_a_name and _starts_rows(below)
        is_a_title = score and not (may_be_a_player(score.name) or has_a_name or is_below_a_grid)
        if score and not names_rows and not is_a_title:
            scores.append(score)
            left_a_gap = left_a_gap or line.after_gap
            continue
        kept.append(line._replace(after_gap=line.after_gap or left_a_gap))
        left_a_gap = False
        is_below_a_grid = is_below_a_grid or line.is_squares or names_a_kingdom(line, notation)
    return kept, scores


def _starts_rows(line: TextLine) -> bool:
    """Return whether a line is a valid row that follows directly on the line above it.

    False if a blank line is between them, or if the line may be a name such as `Gold`.
    """
    return line.is_squares and not line.after_gap and not reads_as_a_name(line)


def _score_in(line: TextLine, notation: Notation) -> ScoreLine | None:
    """Return the name and points on a line such as `Green: 45`, or None if it is no score.

    The name may be in bold, or follow a bullet or a chat's time stamp.
    """
    if line.is_squares:
        return None
    text = line.label.text
    if parts := name_and_rest(line._replace(written=line.label), notation):
        text = f"{parts[0].text}: {parts[1].written.text}"
    score = name_and_score(text.removeprefix("- "))
    if not score or is_a_frame_size(score[1]):
        return None
    return ScoreLine(*score, line)
