"""An export of the app BG Stats, which is JSON."""

import json
import re
from collections.abc import Iterator

from kdscore.formats.dates import read_date
from kdscore.formats.logs.play import Play, game_named
from kdscore.model.errors import InputError, SourceLocation

_LAYOUT = (
    "A BG Stats export has games, players and plays. A play has playDate, gameRefId and "
    "playerScores, each with playerRefId and score. Export it again."
)


def is_an_export(text: str) -> bool:
    return text.lstrip().startswith("{") and bool(re.search(r'"(?:plays|games)"\s*:\s*\[', text))


def read_export(text: str, file: str) -> Iterator[Play]:
    try:
        export = json.loads(text)
        games = {each["id"]: game_named(each["name"]) for each in export["games"]}
        names = {each["id"]: str(each["name"] or "") for each in export["players"]}
        for number, play in enumerate(export["plays"], 1):
            if (game := games[play["gameRefId"]]) and not play.get("ignored"):
                seats = [
                    (names[each["playerRefId"]], each) for each in play.get("playerScores") or []
                ]
                scores = [
                    (name, "" if s.get("score") is None else str(s["score"])) for name, s in seats
                ]
                winners = [name for name, seat in seats if seat.get("winner")]
                date = str(play["playDate"] or "")
                yield Play(
                    number, date, read_date(date), game, scores, winners, not play.get("incomplete")
                )
    except json.JSONDecodeError as error:
        place = SourceLocation(file, error.lineno, error.colno)
        raise InputError(f"This is not valid JSON. {_LAYOUT}", place) from None
    except KeyError as error:
        raise InputError(f"This log lacks {error}. {_LAYOUT}", SourceLocation(file)) from None
    except (TypeError, AttributeError, ValueError, RecursionError):
        raise InputError(f"This log has another layout. {_LAYOUT}", SourceLocation(file)) from None
