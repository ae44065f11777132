"""Reads an export of the app BG Stats, which is JSON."""

import json
import re
from typing import Any

from kdscore.formats.dates import read_date
from kdscore.formats.logs.play import Log, Play, Seat, game_named, guest_name
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.season import Flaw

_LAYOUT = (
    "A BG Stats export has games, players and plays. A play has playDate, gameRefId and "
    "playerScores, each with playerRefId and score. Export it again."
)


def is_an_export(text: str) -> bool:
    """Return whether a text looks like a BG Stats export: JSON with a list of plays or games."""
    return text.lstrip().startswith("{") and bool(re.search(r'"(?:plays|games)"\s*:\s*\[', text))


def read_export(text: str, file: str) -> Log:
    """Return the log in the text of a BG Stats export, or raise `InputError` if it is malformed.

    `file` is only for the error's place.
    """
    try:
        return _log_of(json.loads(text))
    except json.JSONDecodeError as error:
        place = SourceLocation(file, error.lineno, error.colno)
        raise InputError(f"This is not valid JSON. {_LAYOUT}", place) from None
    except KeyError as error:
        raise InputError(f"This log lacks {error}. {_LAYOUT}", SourceLocation(file)) from None
    except (TypeError, AttributeError, ValueError, RecursionError):
        raise InputError(f"This log has another layout. {_LAYOUT}", SourceLocation(file)) from None


def _log_of(export: dict[str, Any]) -> Log:
    """Return the log in a parsed BG Stats export, without the plays that are marked as ignored.

    Plays of games that kdscore does not know are only counted, by title.
    """
    games = {each["id"]: each for each in export["games"]}
    players = {each["id"]: each for each in export["players"]}
    log = Log()
    has_guests = False
    for number, play in enumerate(export["plays"], 1):
        if play.get("ignored"):
            continue
        titles = games[play["gameRefId"]]
        game = game_named(titles.get("bggName") or "") or game_named(titles["name"])
        if not game:
            log.other_games[titles["name"]] += 1
            continue
        seats = []
        winners = []
        guests = 0
        for score in play.get("playerScores") or []:
            player = players[score["playerRefId"]]
            name = str(player["name"] or "")
            if player.get("isAnonymous"):
                has_guests = True
                guests += 1
                name = guest_name(name, guests)
            seats.append(Seat(name, "" if score.get("score") is None else str(score["score"])))
            if score.get("winner"):
                winners.append(name)
        date = str(play["playDate"] or "")
        is_complete = not play.get("incomplete")
        day = read_date(date, in_local_time=True)
        own_id = str(play.get("uuid") or "")
        found = Play(number, date, day, game, seats, winners, is_complete, id=own_id)
        log.plays.append(found._replace(edited=str(play.get("modificationDate") or "")))
    if has_guests:
        log.flaws.append((Flaw.GUESTS, ""))
    return log
