"""The plays that BoardGameGeek lists as XML."""

import re
import string
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kdscore.formats.dates import read_date
from kdscore.formats.logs.play import (
    LOGS_THAT_ARE_READ,
    Log,
    Play,
    Reply,
    Seat,
    each_once,
    game_named,
    guest,
)
from kdscore.language import tr
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.season import Flaw

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_GUESTS = "", "anonymous player"
_LAYOUT = (
    "BoardGameGeek's XML has plays/play with a date, an item, and players/player with name and "
    "score."
)


def is_a_reply(text: str) -> bool:
    """Say whether a text is XML, or what comes in its place without a token."""
    return bool(re.match(r"(?i)\s*(?:<\?xml|<plays|<!|<error|<html|(?:401\W*)?unauthorized)", text))


def read_plays(text: str, file: str) -> Log:
    """A reply holds at most 100 plays, so several may have been joined in one file."""
    log = Log()
    seen = set()
    by_title: dict[str, list[Play]] = {}
    for reply in _replies(text, file):
        plays = {_identity(play, reply, n): play for n, play in enumerate(reply.findall("play"))}
        total = reply.get("total", "")
        if re.fullmatch("[0-9]{1,9}", total):
            log.replies.append(Reply(reply.get("username", ""), int(total), frozenset(plays)))
        for identity, play in plays.items():
            if identity not in seen:
                seen.add(identity)
                _add(play, len(seen), log, by_title)
    # A game may be logged under the base game, and again under an expansion.
    titles = sorted(by_title, key=lambda title: (":" in title, "Queendomino" not in title))
    log.plays = sorted(each_once(by_title[title] for title in titles), key=lambda play: play.number)
    log.flaws = list(dict.fromkeys(log.flaws))
    return log


def _identity(play: "Element", reply: "Element", index: int) -> object:
    return play.get("id") or (reply.get("page"), index, play.get("date"))


def _replies(text: str, file: str) -> Iterator["Element"]:
    from defusedxml import DefusedXmlException, ElementTree  # only a log needs it

    lines_before = 0
    for part in re.split(r"(?<=</plays>)(?=[\s\ufeff]*<(?:\?xml|plays))", text):
        try:
            reply = ElementTree.fromstring(part.lstrip(string.whitespace + "\ufeff"))
        except DefusedXmlException:
            message = f"This XML defines entities, which are not read. {_LAYOUT}"
            raise InputError(message, SourceLocation(file)) from None
        except ElementTree.ParseError as error:
            place = SourceLocation(file, lines_before + error.position[0])
            raise _refusal(part, f"This is not valid XML. {_LAYOUT}", place) from None
        plays = reply.findall("play")
        items = reply.findall("play/item[@name]")
        if reply.tag != "plays" or len(plays) != len(items):
            message = f"This XML has another layout. {_LAYOUT} {LOGS_THAT_ARE_READ}"
            raise _refusal(part, message, SourceLocation(file))
        lines_before += part.count("\n")
        yield reply


def _refusal(reply: str, message: str, place: SourceLocation) -> InputError:
    """Make the error with this message, unless the reply gives a reason of its own."""
    if "unauthorized" in reply.casefold():
        message = tr(
            "BoardGameGeek replied 'Unauthorized' in place of the plays, because its XML API "
            "needs a token. Get one at boardgamegeek.com/using_the_xml_api, and download the "
            "plays again with it."
        )
    return InputError(message, place)


def _add(play: "Element", number: int, log: Log, by_title: dict[str, list[Play]]) -> None:
    title = next((item.get("name", "") for item in play.findall("item")), "")
    game = game_named(title)
    if not game:
        log.other_games[title] += 1
    elif play.get("nowinstats") != "1":
        seats = []
        winners = []
        guests = 0
        for player in play.findall("players/player"):
            name = player.get("name") or player.get("username", "")
            if name.casefold() in _GUESTS:
                log.flaws.append((Flaw.GUESTS, ""))
                guests += 1
                name = guest(name, guests)
            seats.append(Seat(name, player.get("score", "")))
            if player.get("win") == "1":
                winners.append(name)
        date = play.get("date", "")
        is_complete = play.get("incomplete") != "1"
        found = Play(number, date, read_date(date), game, seats, winners, is_complete)
        by_title.setdefault(title, []).append(found._replace(id=play.get("id", "")))
