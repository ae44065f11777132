"""The plays that BoardGameGeek lists as XML."""

from collections.abc import Iterator

from kdscore.formats.dates import read_date
from kdscore.formats.logs.play import Play, game_named
from kdscore.model.errors import InputError, SourceLocation

_LAYOUT = (
    "BoardGameGeek's XML has plays/play with a date, an item, and players/player with name and "
    "score."
)


def is_xml(text: str) -> bool:
    return text.lstrip().startswith(("<?xml", "<plays", "<!"))


def read_plays(text: str, file: str) -> Iterator[Play]:
    from defusedxml import DefusedXmlException, ElementTree  # only a log needs it

    try:
        plays = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise InputError(
            f"This XML defines entities, which are not read. {_LAYOUT}", SourceLocation(file)
        ) from None
    except ElementTree.ParseError as error:
        raise InputError(
            f"This is not valid XML. {_LAYOUT}", SourceLocation(file, error.position[0])
        ) from None
    if plays.tag != "plays" or len(plays.findall("play")) != len(plays.findall("play/item[@name]")):
        raise InputError(f"This XML has another layout. {_LAYOUT}", SourceLocation(file))
    for number, play in enumerate(plays.findall("play"), 1):
        games = (game_named(item.get("name", "")) for item in play.findall("item"))
        if (game := next(games, None)) and play.get("nowinstats") != "1":
            seats = [
                (p.get("name") or p.get("username", ""), p) for p in play.findall("players/player")
            ]
            scores = [(name, seat.get("score", "")) for name, seat in seats]
            winners = [name for name, seat in seats if seat.get("win") == "1"]
            date = play.get("date", "")
            yield Play(
                number, date, read_date(date), game, scores, winners, play.get("incomplete") != "1"
            )
