"""Taking a photo that a phone has sent into the game that its screen showed."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from kdscore.entry import dividing
from kdscore.entry.entry import Entry
from kdscore.formats.dates import can_be_a_games_day
from kdscore.formats.photos import Photo
from kdscore.model.player import Player
from kdscore.phone.open_games import OpenGame, UnknownGameError
from kdscore.phone.stamps import player_stamp
from kdscore.phone.table import Table
from kdscore.photo.picture import time_taken


class Upload(NamedTuple):
    """A photo, with what the screen showed when it was taken."""

    read: Callable[[], bytes]
    address: str
    player: str  # empty for one from the gallery
    stamp: str
    phone: str
    game_was_new: bool = False  # whether it had no file yet
    tap: str = ""  # its id, which is the same when it is sent again
    is_a_correction: bool = False  # whether somebody has said that it is for a game that was left


def take_photo(table: Table, upload: Upload) -> None:
    table.with_pictures(lambda: _take_photo(table, upload))


def _take_photo(table: Table, upload: Upload) -> None:
    if upload.tap in table.answered:
        return
    data = upload.read()
    taken = None if upload.player else _time_of(data)
    with table.lock:
        game = _game_of(table, upload)
        entry = game.entry
        player = entry.find_even_if_renamed(upload.player)
        if upload.is_a_correction:
            table.let_correct(game, upload.phone)
        table.check_may_change(game, upload.phone)
        rules = entry.rules
        others = entry.beside_a_photo_of(player.name if player else "")
        if taken:
            others = dividing.likely_of_one_game(entry.contents, taken)
    read = entry.album.read([Photo(data, None)], others, rules, phone=upload.phone)
    with table.changing(game.address, upload.phone) as game:
        table.check_may_change(game, upload.phone)  # it may have been left meanwhile
        entry = game.entry
        player = entry.find_even_if_renamed(upload.player)
        if player:
            entry.add_photo(read, player.name, may_replace=_may_replace(player, upload, entry))
        else:
            entry.add_photo(read, taken=taken)
        table.note_the_answer(upload.tap, None)


def _game_of(table: Table, upload: Upload) -> OpenGame:
    """A game that had no file yet has another address after a restart."""
    try:
        return table.open_to_change(upload.address)
    except UnknownGameError:
        if upload.game_was_new:
            return table.evening.in_place_of(upload.address)
        raise


def _time_of(photo: bytes) -> datetime:
    """A photo without a date, or from a camera whose clock was never set, is of today."""
    taken = time_taken(photo)
    return taken if taken and can_be_a_games_day(taken.date()) else datetime.now()


def _may_replace(player: Player, upload: Upload, entry: Entry) -> bool:
    """A photo replaces what its screen showed, or the same phone's photo just before it."""
    if upload.stamp == player_stamp(player):
        return True
    is_untouched = entry.album.is_untouched(player, entry.rules)
    return is_untouched and entry.album.shots[player.photo_id].phone == upload.phone
