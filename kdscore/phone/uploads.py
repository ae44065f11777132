"""Taking a photo that a phone has sent into the game that its screen showed."""

from collections.abc import Callable
from datetime import datetime
from hashlib import blake2b
from typing import NamedTuple

from kdscore.entry import dividing
from kdscore.entry.entry import Entry
from kdscore.formats.dates import can_be_a_games_day
from kdscore.formats.grid.players import checked_name
from kdscore.formats.photos import Photo
from kdscore.games.folder import game_with_the_photo
from kdscore.language import tr
from kdscore.model.errors import NOWHERE
from kdscore.model.player import Player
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
    tap: str = ""  # its id, which is the same when it is sent again
    is_late: bool = False  # whether it has waited, so that a later photo may have come first
    may_be_used_twice: bool = False


class UsedBeforeError(Exception):
    """Its text says which game has the photo."""


def take_photo(table: Table, upload: Upload) -> None:
    table.with_pictures(lambda: _take_photo(table, upload))


def _take_photo(table: Table, upload: Upload) -> None:
    if upload.tap in table.answered:
        return
    data = upload.read()
    fingerprint = blake2b(data, digest_size=8).hexdigest()
    dated = None if upload.player else _time_of(data)
    taken = None if upload.player else dated or datetime.now()
    with table.lock:
        if not upload.player and not upload.may_be_used_twice:
            _check_is_new(table, fingerprint, upload.address)
        game = table.games.open(upload.address)
        entry = table.drafts.shown_to(upload.phone, game).entry
        player = entry.find_even_if_renamed(upload.player)
        if upload.player and _has_arrived(fingerprint, player, upload, entry):
            return
        rules = entry.rules
        others = entry.beside_a_photo_of(player.name if player else "")
        if taken:
            others = dividing.likely_of_one_game(entry.contents, taken)
    read = entry.album.read([Photo(data, None)], others, rules, phone=upload.phone)
    read = read.sent_as(fingerprint, taken, is_undated=taken != dated)
    with table.changing(game.address, upload.phone) as game:
        entry = table.drafts.to_change(upload.phone, game).entry
        player = entry.find_even_if_renamed(upload.player)
        if player:
            entry.add_photo(read, player.name, may_replace=_may_replace(player, upload, entry))
        else:
            entry.add_photo(read, upload.player and checked_name(upload.player, NOWHERE))
        table.note_the_answer(upload.tap, None)


def _time_of(photo: bytes) -> datetime | None:
    """A camera whose clock was never set gives no time."""
    taken = time_taken(photo)
    return taken if taken and can_be_a_games_day(taken.date()) else None


def _check_is_new(table: Table, fingerprint: str, address: str) -> None:
    if table.games.is_open(address):
        contents = table.games.open(address).entry.contents
        if any(each.fingerprint == fingerprint for each in contents.kingdoms):
            raise UsedBeforeError(tr("This photo is already in this game."))
    if other := game_with_the_photo(fingerprint):
        raise UsedBeforeError(
            tr("This photo is already in the game of {date}.", date=other.day or "?")
        )


def _has_arrived(fingerprint: str, player: Player | None, upload: Upload, entry: Entry) -> bool:
    """Only the reply was lost, and a restart has forgotten the photo's id."""
    if not upload.is_late or (player and upload.stamp == player_stamp(player)):
        return False
    own = [player] if player else []
    return any(each.fingerprint == fingerprint for each in (*own, *entry.contents.unclaimed))


def _may_replace(player: Player, upload: Upload, entry: Entry) -> bool:
    """A photo replaces what its screen showed, or the same phone's photo just before it."""
    if upload.stamp == player_stamp(player):
        return True
    if upload.is_late or not entry.album.is_untouched(player, entry.rules):
        return False
    return entry.album.shots[player.photo_id].phone == upload.phone
