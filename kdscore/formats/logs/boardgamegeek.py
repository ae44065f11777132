"""Reads the plays that BoardGameGeek lists as XML."""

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
    game_named,
    guest_name,
    with_repeats_marked,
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
    """Return whether a text starts like a reply from BoardGameGeek.

    A reply is XML, or the HTML or "Unauthorized" that is sent to a request without a token.
    """
    return bool(re.match(r"(?i)\s*(?:<\?xml|<plays|<!|<error|<html|(?:401\W*)?unauthorized)", text))


def read_plays(text: str, file: str) -> Log:
    """Return the log in BoardGameGeek's XML, or raise `InputError` if it cannot be read.

    A reply holds at most 100 plays, so the text may be several replies joined together. A play that
    is in more than one of them is read once.
    """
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
                _add_play(play, len(seen), log, by_title)
    # A game may be logged under the base game, and again under an expansion.
    titles = sorted(by_title, key=lambda title: (":" in title, "Queendomino" not in title))
    log.plays = sorted(
        with_repeats_marked(by_title[title] for title in titles), key=lambda play: play.number
    )
    log.flaws = list(dict.fromkeys(log.flaws))
    return log


def _identity(play: "Element", reply: "Element", index: int) -> object:
    """Return a key that identifies a play: its id, or else its page, its index and its date."""
    return play.get("id") or (reply.get("page"), index, play.get("date"))


def _replies(text: str, file: str) -> Iterator["Element"]:
    """Yield the parsed `<plays>` element of each of the XML replies that are joined in a text.

    Raise `InputError` if a reply is not valid XML, defines entities or has another layout.
    """
    from defusedxml import DefusedXmlException, ElementTree  # imported late: most runs read no XML

    lines_before = 0
    for part in re.split(r"(?<=</plays>)(?=[\s\ufeff]*<(?:\?xml|plays))", text):
        try:
            reply = ElementTree.fromstring(part.lstrip(string.whitespace + "\ufeff"))
        except DefusedXmlException:
            message = f"This XML defines entities, which are not read. {_LAYOUT}"
            raise InputError(message, SourceLocation(file)) from None
        except ElementTree.ParseError as error:
            place = SourceLocation(file, lines_before + error.position[0])
            raise _reply_error(part, f"This is not valid XML. {_LAYOUT}", place) from None
        plays = reply.findall("play")
        items = reply.findall("play/item[@name]")
        if reply.tag != "plays" or len(plays) != len(items):
            message = f"This XML has another layout. {_LAYOUT} {LOGS_THAT_ARE_READ}"
            raise _reply_error(part, message, SourceLocation(file))
        lines_before += part.count("\n")
        yield reply


def _reply_error(reply: str, message: str, place: SourceLocation) -> InputError:
    """Return an error with this message, or about a missing token if the reply is Unauthorized."""
    if "unauthorized" in reply.casefold():
        message = tr(
            "BoardGameGeek replied 'Unauthorized' in place of the plays, because its XML API "
            "needs a token. Get one at boardgamegeek.com/using_the_xml_api, and download the "
            "plays again with it."
        )
    return InputError(message, place)


def _add_play(play: "Element", number: int, log: Log, by_title: dict[str, list[Play]]) -> None:
    """Read one `<play>` element, and append it as a `Play` to its title's list in `by_title`.

    A play of a game that kdscore does not know is only counted in `log`, and a play that is marked
    to be left out of statistics is skipped. Anonymous players add a warning to `log`.
    """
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
                name = guest_name(name, guests)
            seats.append(Seat(name, player.get("score", "")))
            if player.get("win") == "1":
                winners.append(name)
        date = play.get("date", "")
        is_complete = play.get("incomplete") != "1"
        found = Play(number, date, read_date(date), game, seats, winners, is_complete)
        by_title.setdefault(title, []).append(found._replace(id=play.get("id", "")))
