"""Which kind of log a file is, and its plays as games."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from kdscore.editions.game import Game
from kdscore.editions.rules import STANDARD
from kdscore.formats import limits
from kdscore.formats.grid.players import check_players, hand_scored
from kdscore.formats.logs import bgstats, boardgamegeek, sheet
from kdscore.formats.logs.play import Play
from kdscore.formats.source import decoded
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError, SourceLocation

Reader = Callable[[str, str], Iterator[Play]]


def reader_of(text: str) -> Reader | None:
    """For a text that is no single game."""
    if boardgamegeek.is_xml(text):
        return boardgamegeek.read_plays
    if text.lstrip().startswith("{"):
        return bgstats.read_export if bgstats.is_an_export(text) else None
    return sheet.read_sheet if sheet.is_a_table(text) else None


def read_log(file: str) -> list[Play] | None:
    """The plays of our games, or None if the file is no log."""
    try:
        if not Path(file).is_file():
            return None
        if Path(file).stat().st_size > limits.LOG_BYTES:
            message = f"This is past the limit of {limits.LOG_BYTES // 10**6} MB a log. Split it."
            raise InputError(message, SourceLocation(file))
        text = (decoded(Path(file).read_bytes()) or "").lstrip("\ufeff").rstrip("\x1a")
    except OSError:
        return None
    return list(reader(text, file)) if (reader := reader_of(text)) else None


def game_of(play: Play) -> Game:
    """Raises `InputError` with the reason why a play cannot count."""
    if not play.is_complete:
        raise InputError(tr("It is incomplete, or has no date or no game."))
    if not play.scores or not all(points.strip() for _, points in play.scores):
        raise InputError(tr("It lacks a score."))
    scores = ((name, re.sub(r"[.,]0{1,2}$", "", points)) for name, points in play.scores)
    players = check_players(hand_scored(*each, NOWHERE) for each in scores)
    winners = (play.winners[0].strip(),) if len(play.winners) == 1 else ()
    return Game(players, STANDARD, date=play.date, winners=winners)
