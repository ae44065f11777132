"""The few facts about a game that listing a folder needs. Reading each whole would take seconds."""

from datetime import date, datetime
from typing import NamedTuple

from kdscore.formats.dates import read_date
from kdscore.formats.yaml.tree import YES, skim
from kdscore.games.file_cache import FileCache, FileState

_KEYS = "id", "date", "begun-at", "played", "imported", "players"
_HEX_DIGITS = "0123456789abcdef"


class GameSummary(NamedTuple):
    """What a file says about its game, even if the rest of the file cannot be read."""

    file: str
    id: str  # empty unless the file has an id of the kind that kdscore makes
    day: date | None
    is_imported: bool
    seats: tuple[str, ...]  # the players' names, if they are the keys of `players`
    begun_at: datetime | None
    played: datetime | None  # when it was last played, which only format 5 noted


_summaries = FileCache[GameSummary]()


def summary_of(file: str) -> GameSummary:
    """Return what a file says about its game now. For a log or a missing file, that is nothing."""
    return _summaries.get(file, lambda state: _read_summary(file, state))


def _read_summary(file: str, state: FileState | None) -> GameSummary:
    """Make a summary from a file's bytes. `state` is None for a file that cannot be read."""
    values = skim(state.data.decode("utf-8-sig", "replace") if state else "", _KEYS)
    texts = {key: value for key, value in values.items() if isinstance(value, str)}
    game_id = texts.get("id", "")
    players = values.get("players")
    return GameSummary(
        file=file,
        id=game_id if _is_like_ours(game_id) else "",
        day=read_date(texts.get("date", "")),
        is_imported=texts.get("imported", "").casefold() in YES,
        seats=tuple(players) if isinstance(players, dict) else (),
        begun_at=_moment(texts.get("begun-at")),
        played=_moment(texts.get("played")),
    )


def _is_like_ours(game_id: str) -> bool:
    """Return whether an id is 8 to 32 hexadecimal digits, so that it can stand in a link."""
    return 8 <= len(game_id) <= 32 and not game_id.strip(_HEX_DIGITS)


def _moment(text: str | None) -> datetime | None:
    """Return the time that an ISO text names, without any time zone, or None if it names none."""
    try:
        moment = datetime.fromisoformat(text) if text else None
    except ValueError:
        return None
    return moment.replace(tzinfo=None) if moment and moment.tzinfo else moment
