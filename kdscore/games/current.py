"""The current game, which is the one that was begun last, and what a new game is offered."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.games.folder import listed_games, read_game_file
from kdscore.games.household_file import read_members
from kdscore.games.summary import GameSummary


class Offer(NamedTuple):
    """A saved game that the start of a new game offers to go on with, or to take the players of."""

    file: str
    contents: GameFile


class Offers(NamedTuple):
    last: Offer | None = None  # the game whose players and rules a new game takes
    unfinished: Offer | None = None  # the current game, if it is still being entered


def begun_games(games: Sequence[GameSummary]) -> Iterator[GameSummary]:
    """Yield the games that were entered in kdscore and not imported, the latest begun first.

    A file that kdscore saved is among them even if it is damaged, so that it is not passed over.
    """
    entered = (each for each in reversed(games) if not each.is_imported)
    return (each for each in entered if each.id or each.begun_at or _can_be_opened(each))


def _can_be_opened(game: GameSummary) -> bool:
    """Return whether a file is one readable game, and no log or move-by-move record."""
    contents = read_game_file(game)
    return contents is not None and contents.draft is None


def current_game() -> GameSummary | None:
    """Return the game of the games folder that was begun last, or None if there is none."""
    return next(begun_games(listed_games()), None)


def find_offers() -> Offers:
    """Return the games folder's last finished game, and its current game if that is unfinished.

    If the current game has its seats but no kingdom yet, it also stands in for the last one.
    """
    games = listed_games()
    unfinished = _offer(next(begun_games(games), None))
    if unfinished and unfinished.contents.is_finished:
        unfinished = None
    if unfinished and unfinished.contents.is_empty and unfinished.contents.entering is None:
        return Offers(unfinished, unfinished)
    readable = filter(None, map(_offer, reversed(games)))
    last = next((each for each in readable if each.contents.is_finished), None)
    return Offers(last and _without_the_removed(last), unfinished)


def _without_the_removed(offer: Offer) -> Offer:
    """Return the offer without the players who have left the household, unless all have."""
    members = read_members()
    players = tuple(each for each in offer.contents.players if each.key in members)
    return offer._replace(contents=offer.contents._replace(players=players)) if players else offer


def _offer(game: GameSummary | None) -> Offer | None:
    """Read a game's file as an offer, or return None if it is unreadable or has no players."""
    contents = read_game_file(game) if game else None
    return Offer(game.file, contents) if game and contents and contents.players else None


def time_to_begin() -> str:
    """Return the time to store for a new game, as text.

    It is after the current game's, even if the clock has gone back.
    """
    moment = datetime.now()
    last = current_game()
    if last and last.begun_at:
        moment = max(moment, last.begun_at + timedelta(milliseconds=1))
    return moment.isoformat(" ", "milliseconds")
