"""The link that logs a play in the app BG Stats.

The link holds the result, and nothing about the phone page.
"""

import json
from datetime import UTC, date, datetime, time
from urllib.parse import quote

from kdscore.formats.logs.play import TITLES
from kdscore.messages.terms import colour_named
from kdscore.model.contestant import Contestant
from kdscore.referee.result import GameResult

_KINGDOMINO_ON_BOARDGAMEGEEK = 204583


def bgstats_link(result: GameResult, play_id: str, day: date) -> str:
    """Return the link that logs a game in BG Stats, or "" while the game's winner is open.

    The app would name a winner even then. The keys whose value is false are included because the
    Android app is said to reject a play that lacks any of them.
    """
    if result.winner_is_open:
        return ""
    kind = result.game.rules.game.family
    game = {
        "name": TITLES.get(kind, kind),
        "sourceGameId": kind,
        "highestWins": True,
        "noPoints": False,
    }
    if kind == "kingdomino":
        game["bggId"] = _KINGDOMINO_ON_BOARDGAMEGEEK
    players = [
        {
            "name": each.name,
            "sourcePlayerId": _player_id(each.player, play_id),
            "score": each.score.total,
            "rank": each.rank,
            "winner": each.rank == 1,
            "startPlayer": False,
        }
        for each in result.players
    ]
    noon = datetime.combine(day, time(12))  # noon is on the same day in UTC and in local time
    play = {
        "sourceName": "kdscore",
        "sourcePlayId": play_id,
        "playDate": f"{noon.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "game": game,
        "players": players,
    }
    return f"https://app.bgstatsapp.com/createPlay.html?data={quote(json.dumps(play), safe='')}"


def _player_id(player: Contestant, play_id: str) -> str:
    """Return the id by which BG Stats recognises a player from one play to the next.

    The app remembers whom it matched to an id. A player named after a colour may be another person
    next time, and so gets an id for this play only.
    """
    return f"{play_id}-{player.key}" if colour_named(player.name) else player.key
