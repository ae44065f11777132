"""The link that logs a play in the app BG Stats. It holds the result, and nothing of the page's."""

import json
from datetime import UTC, date, datetime, time
from urllib.parse import quote

from kdscore.formats.logs.play import TITLES
from kdscore.messages.terms import colour_named
from kdscore.model.contestant import Contestant
from kdscore.referee.result import GameResult

_KINGDOMINO_ON_BOARDGAMEGEEK = 204583


def bgstats_link(result: GameResult, play_id: str, day: date) -> str:
    """The link for a game, or nothing while its winner is open: the app would name one.

    The Android app is said to reject a play without any of the keys that are false here.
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
    noon = datetime.combine(day, time(12))  # the same day, whether it is read as UTC or as local
    play = {
        "sourceName": "kdscore",
        "sourcePlayId": play_id,
        "playDate": f"{noon.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "game": game,
        "players": players,
    }
    return f"https://app.bgstatsapp.com/createPlay.html?data={quote(json.dumps(play), safe='')}"


def _player_id(player: Contestant, play_id: str) -> str:
    """The app remembers whom it matched to an id, but a colour is another person next time."""
    return f"{play_id}-{player.key}" if colour_named(player.name) else player.key
