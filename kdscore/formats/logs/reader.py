"""Which kind of log a file is, and its plays as games."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2s
from pathlib import Path

from kdscore.formats import limits
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.formats.grid.counts import head_start_of, whole_number
from kdscore.formats.grid.players import check_players, hand_scored
from kdscore.formats.logs import bgstats, boardgamegeek, sheet
from kdscore.formats.logs.play import LOGS_THAT_ARE_READ, Log, Play, Seat
from kdscore.formats.source import decoded
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.player import Player
from kdscore.model.text import fold_case


def log_in(text: str, file: str, players: Collection[str] = ()) -> Log | None:
    """For a text that is no single game. Raises `InputError` for a log that cannot be read."""
    if boardgamegeek.is_xml(text):
        return boardgamegeek.read_plays(text, file)
    if bgstats.is_an_export(text):
        return bgstats.read_export(text, file)
    if text.lstrip().startswith("{"):
        return None
    return sheet.read_sheet(text, file, players) if sheet.is_a_table(text) else None


def read_log(file: str, players: Collection[str] = ()) -> Log | None:
    """The log in a file, or None if it is none."""
    try:
        if not Path(file).is_file():
            return None
        if Path(file).stat().st_size > limits.LOG_BYTES:
            message = f"This is past the limit of {limits.LOG_BYTES // 10**6} MB a log. Split it."
            raise InputError(message, SourceLocation(file))
        data = Path(file).read_bytes()
    except OSError:
        return None
    if data.startswith(b"PK\x03\x04"):
        from kdscore.formats.logs.workbook import read_workbook  # most logs are text

        return read_workbook(file, players)
    text = (decoded(data) or "").lstrip("\ufeff").rstrip("\x1a")
    if _is_other_json(text):
        message = f"This JSON has another layout. {LOGS_THAT_ARE_READ}"
        raise InputError(message, SourceLocation(file))
    return log_in(text, file, players)


def _is_other_json(text: str) -> bool:
    """Whether it is a list of objects, or an object that is neither a game nor an export."""
    if re.match(r"\s*\[\s*\{", text):
        return True
    is_a_game = re.search('(?i)"(?:players|kingdom)"', text) and text.count('"date"') < 2
    return bool(re.match(r'\s*\{\s*"', text)) and not is_a_game and not bgstats.is_an_export(text)


def ids_of(plays: Sequence[Play]) -> Iterator[str]:
    """The same for a play in any copy of its log. Two alike plays of one log are two games."""
    earlier: Counter[str] = Counter()
    for play in plays:
        seats = sorted((fold_case(seat.name), seat.points) for seat in play.seats)
        written = repr((str(play.day or play.date), play.game, seats))
        earlier[written] += 1
        yield blake2s(f"{written} {earlier[written]}".encode(), digest_size=8).hexdigest()


def game_of(play: Play) -> GameFile:
    """Raises `InputError` with the reason why a play cannot count."""
    if not play.is_complete:
        raise InputError(tr("It is incomplete, or has no date or no game."))
    if not play.seats or not all(seat.points.strip() for seat in play.seats):
        raise InputError(tr("It lacks a score."))
    players = check_players(map(_player, play.seats))
    if not any(each.points_by_hand for each in players):
        raise InputError(tr("It lacks a score."))
    return GameFile(
        players,
        RuleOptions(() if play.game == "kingdomino" else (play.game,)),
        date=str(play.day or play.date),
        notes=play.notes,
        winners=tuple(name.strip() for name in play.winners),
        is_imported=True,
    )


def _player(seat: Seat) -> Player:
    """A score in a log may end in `.0` or in `+`, and may subtract."""
    written = re.sub(r"[.,]0{1,2}$|\+$", "", seat.points.strip())
    terms, equals, stated = written.partition("=")
    if "-" in terms[1:]:
        terms = str(_sum_with_signs(terms))
    player = hand_scored(seat.name, terms + equals + stated, NOWHERE)
    head_start = re.sub(r"[.,]0{1,2}$", "", seat.head_start) or "0"
    return replace(player, head_start=head_start_of(head_start, NOWHERE))


def _sum_with_signs(terms: str) -> int:
    total = 0
    for term in re.findall(r"[-+][^-+]*|[^-+]+", terms):
        number = whole_number(term.lstrip("-+"), NOWHERE)
        total += -number if term.startswith("-") else number
    return total
