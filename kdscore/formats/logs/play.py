"""One game of a log, as it is written there."""

import datetime
from typing import NamedTuple

from kdscore.model.errors import normalise_key

_GAMES = {"kingdomino": "kingdomino", "queendomino": "queendomino", "kingdominoorigins": "origins"}


class Play(NamedTuple):
    number: int  # its line in a sheet, and else its place among the plays
    date: str
    day: datetime.date | None
    game: str
    scores: list[tuple[str, str]]  # names and points
    winners: list[str]
    is_complete: bool = True


def game_named(title: str) -> str | None:
    """Which of our games a title is. Kingdomino Duel is none of them."""
    return _GAMES.get(normalise_key(title.replace(":", "")))
