"""Reading a log of many games in any known format, and turning its plays into games."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import blake2s
from pathlib import Path

from kdscore.formats import limits
from kdscore.formats.contents import FreeText, GameFile, Identity
from kdscore.formats.grid.counts import head_start_of, whole_number
from kdscore.formats.grid.players import check_players, hand_scored
from kdscore.formats.logs import bgstats, boardgamegeek, sheet
from kdscore.formats.logs.play import LOGS_THAT_ARE_READ, Log, Play, Request, Seat
from kdscore.formats.rule_options import RuleOptions
from kdscore.formats.source import decoded
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.player import Player

_MOST_ALIKE = 5


def parse_log(text: str, request: Request) -> Log | None:
    """Parse a text as a BoardGameGeek reply, a BG Stats export or a sheet of scores.

    Return None if it is none of these, and raise `InputError` if it is one but cannot be read. The
    text must not be a single game's file, which could be mistaken for a sheet.
    """
    if boardgamegeek.is_a_reply(text):
        return boardgamegeek.read_plays(text, request.file)
    if bgstats.is_an_export(text):
        return bgstats.read_export(text, request.file)
    if text.lstrip().startswith("{"):
        return None
    return sheet.read_sheet(text, request) if sheet.is_a_table(text) else None


def read_log(request: Request) -> Log | None:
    """Read the requested file as a log of many games, in text or in a workbook.

    Return None if the file is not a log or cannot be opened. Raise `InputError` if it is too large,
    is JSON of an unknown layout, or is a log that cannot be read.
    """
    file = request.file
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

        return read_workbook(request)
    text = decoded(data)
    if text is None:
        return None
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if _is_other_json(text):
        message = f"This JSON has another layout. {LOGS_THAT_ARE_READ}"
        raise InputError(message, SourceLocation(file))
    return sheet.read_cleared_sheet(text, file) or parse_log(text, request)


def _is_other_json(text: str) -> bool:
    """Return whether the text looks like JSON that is neither a game nor a BG Stats export.

    A list of objects always counts as such.
    """
    if re.match(r"\s*\[\s*\{", text):
        return True
    is_a_game = re.search('(?i)"(?:players|kingdom)"', text) and text.count('"date"') < 2
    return bool(re.match(r'\s*\{\s*"', text)) and not is_a_game and not bgstats.is_an_export(text)


def ids_of(plays: Sequence[Play]) -> Iterator[str]:
    """Yield the game id of each play of a log. A play has the same id in any copy of its log.

    Two plays with the same day, game, names and points are two games, and get different ids.
    """
    earlier: Counter[object] = Counter()
    for play in plays:
        earlier[play.as_written, play.game] += 1
        yield id_of(play, earlier[play.as_written, play.game])


def id_of(play: Play, among_alike: int) -> str:
    """Hash a play into the id of its game. Saved games are known by it, so it must never change.

    `among_alike` numbers, from 1, the log's plays with the same day, game, names and points.
    """
    day, seats = play.as_written
    written = repr((day, play.game, list(seats)))
    return blake2s(f"{written} {among_alike}".encode(), digest_size=8).hexdigest()


def place_among_alike(game: GameFile, kind: str) -> int:
    """Return which of its log's identical plays an imported game was, counted from 1.

    The number is found by hashing the game's date, names and points again until the id matches.
    Return 0 if none of the first five numbers does. `kind` is the game, such as "kingdomino".
    """
    seats = [Seat(each.name, str(each.points_by_hand)) for each in game.players]
    play = Play(0, game.date, None, kind, seats, [])
    return next((n for n in range(1, _MOST_ALIKE + 1) if id_of(play, n) == game.identity.id), 0)


def game_of(play: Play) -> GameFile:
    """Convert a play of a log into a game with scores and no grids, marked as imported.

    Raise `InputError` with the reason if the play cannot count, as when it lacks a score.
    """
    if not play.is_complete:
        raise InputError(tr("It is incomplete, or has no date or no game."))
    if not play.seats or not all(seat.points.strip() for seat in play.seats):
        raise InputError(tr("It lacks a score."))
    players = check_players(map(_player_of_seat, play.seats))
    if not play.may_be_all_zeros and not any(each.points_by_hand for each in players):
        raise InputError(tr("It lacks a score."))
    return GameFile(
        players,
        RuleOptions(() if play.game == "kingdomino" else (play.game,)),
        date=str(play.day or play.date),
        winners=tuple(name.strip() for name in play.winners),
        text=FreeText(notes=play.notes),
        identity=Identity(is_imported=True),
    )


def _player_of_seat(seat: Seat) -> Player:
    """Return a player with the name, score and head start that a log gives, and no grid.

    A final `.0` or `+` of the score is dropped, and the score may be a sum that subtracts. Any
    other text in it raises `InputError`.
    """
    written = re.sub(r"[.,]0{1,2}$|\+$", "", seat.points.strip())
    terms, equals, stated = written.partition("=")
    if "-" in terms[1:]:
        terms = str(_sum_with_signs(terms))
    player = hand_scored(seat.name, terms + equals + stated, NOWHERE)
    head_start = re.sub(r"[.,]0{1,2}$", "", seat.head_start) or "0"
    return replace(player, head_start=head_start_of(head_start, NOWHERE))


def _sum_with_signs(terms: str) -> int:
    """Return the value of a sum of whole numbers with plus and minus signs, such as `50-3+10`."""
    total = 0
    for term in re.findall(r"[-+][^-+]*|[^-+]+", terms):
        number = whole_number(term.lstrip("-+"), NOWHERE)
        total += -number if term.startswith("-") else number
    return total
