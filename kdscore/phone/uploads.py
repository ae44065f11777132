"""Reading uploaded photos and putting them into their game.

Photos that were chosen together are read one by one, and then put in all at once.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from enum import Enum, auto
from hashlib import blake2b
from typing import NamedTuple

from kdscore.entry.album import PhotoResults, joined
from kdscore.entry.entry import Entry
from kdscore.entry.one_game import check_is_of_one_game
from kdscore.entry.photos import add_photo, other_kingdoms
from kdscore.formats.dates import can_be_a_games_day
from kdscore.formats.grid.players import checked_name
from kdscore.formats.photos import Photo
from kdscore.games.folder import game_with_the_photo
from kdscore.language import tr
from kdscore.model.errors import NOWHERE
from kdscore.model.player import Player
from kdscore.phone.drafts import Draft
from kdscore.phone.received import ReceivedPhoto
from kdscore.phone.shared_state import SharedState
from kdscore.phone.stamps import player_stamp
from kdscore.photo.picture import time_taken


class Upload(NamedTuple):
    """Photos that were chosen together, with what the screen showed at that time."""

    ids: Sequence[str]
    address: str
    phone: str
    player: str = ""  # the player for whom the photo was taken, if any
    stamp: str = ""  # the stamp of that player's kingdom, as the screen showed it
    is_from_the_gallery: bool = False
    was_sent_before: bool = False
    may_be_used_twice: bool = False


class PhotoLocation(Enum):
    """Where an upload's photos are after the request to use them."""

    SAVED = auto()
    IN_A_DRAFT = auto()
    IN_AN_UNSAVED_GAME = auto()
    IN_NO_GAME = auto()  # the photos were in a draft that ended without saving them


class UsedBeforeError(Exception):
    """The error for a photo that a game already has. Its text says which game."""


def read_photo(shared: SharedState, upload: Upload, read_bytes: Callable[[], bytes]) -> None:
    """Read the kingdoms in the upload's last photo, and remember them. No game changes.

    The work waits its turn on the thread for pictures, which calls `read_bytes` for the photo.
    """
    shared.with_pictures(lambda: _read_photo(shared, upload, read_bytes()))


def _read_photo(shared: SharedState, upload: Upload, data: bytes) -> None:
    """Read the kingdoms in a photo's bytes, and remember them under the upload's last id.

    They are read against the dominoes that the game's other kingdoms and the upload's earlier
    photos leave. A photo for no particular player raises `UsedBeforeError` if a game has it.
    """
    *earlier_ids, photo_id = upload.ids
    with shared.lock:
        game = shared.drafts.shown_to(upload.phone, shared.games.open(upload.address))
        entry = game.entry
        sent = shared.photos.find(upload.address, earlier_ids)
        earlier = joined(each.read for each in _not_used_yet(sent))
        player = entry.find_even_if_renamed(upload.player)
        others = other_kingdoms(entry.contents, player.name if player else "")
        others += earlier.all_kingdoms
        rules = entry.rules
    read = entry.album.read([Photo(data, None)], others, rules, phone=upload.phone)
    read.check()
    fingerprint = blake2b(data, digest_size=8).hexdigest()
    day = _day_of(data) if upload.is_from_the_gallery else None
    photo = ReceivedPhoto(read.sent_as(fingerprint, day), fingerprint)
    with shared.lock:
        if upload.is_from_the_gallery:
            entry.album.days[fingerprint] = day
        if _has_arrived(fingerprint, upload, entry):
            photo.taken_by = game
        elif not upload.player:
            if not upload.may_be_used_twice:
                _check_is_new(fingerprint, [*entry.contents.kingdoms, *earlier.all_kingdoms])
            # This is checked already here, so that the phone need not send the other photos.
            check_is_of_one_game(joined([earlier, photo.read]), entry.contents)
        shared.photos.add(upload.address, photo_id, photo)


def _not_used_yet(photos: Iterable[ReceivedPhoto]) -> list[ReceivedPhoto]:
    """Return the photos that have not been put into a game or a draft."""
    return [each for each in photos if not each.taken_by]


def _day_of(photo: bytes) -> date | None:
    """Return the day on which a photo was taken, or None if it has no believable date."""
    taken = time_taken(photo)
    return taken.date() if taken and can_be_a_games_day(taken.date()) else None


def _is_among(fingerprint: str, kingdoms: Iterable[Player]) -> bool:
    """Return whether any of these kingdoms was read from the photo with this fingerprint."""
    return any(each.photo.fingerprint == fingerprint for each in kingdoms)


def _check_is_new(fingerprint: str, kingdoms: Iterable[Player]) -> None:
    """Raise `UsedBeforeError` if one of these kingdoms, or a saved game, came from this photo."""
    if _is_among(fingerprint, kingdoms):
        raise UsedBeforeError(tr("This photo is already in this game."))
    if other := game_with_the_photo(fingerprint):
        raise UsedBeforeError(
            tr("This photo is already in the game of {date}.", date=other.day or "?")
        )


def _has_arrived(fingerprint: str, upload: Upload, entry: Entry) -> bool:
    """Return whether the game already has this photo, which was sent again after a lost reply."""
    player = entry.find_even_if_renamed(upload.player)
    if not upload.was_sent_before or (player and upload.stamp == player_stamp(player)):
        return False
    return _is_among(fingerprint, entry.contents.kingdoms)


def use_photos(shared: SharedState, upload: Upload) -> PhotoLocation:
    """Put an upload's photos into their game, unless that is done, and return where they are."""
    with shared.lock:
        game = shared.games.open(upload.address)
        if game.read_error:
            raise game.read_error
        photos = shared.photos.find(upload.address, upload.ids)
        if unused := _not_used_yet(photos):
            _put_in(shared, upload, unused)
        draft = shared.drafts.find(upload.phone, game)
        if draft and any(each.taken_by is draft for each in photos):
            return PhotoLocation.IN_A_DRAFT
        kingdoms = game.entry.contents.kingdoms
        of_a_draft = (each for each in photos if isinstance(each.taken_by, Draft))
        if not all(_is_among(each.fingerprint, kingdoms) for each in of_a_draft):
            return PhotoLocation.IN_NO_GAME
        return PhotoLocation.IN_AN_UNSAVED_GAME if game.entry.save_error else PhotoLocation.SAVED


def _put_in(shared: SharedState, upload: Upload, photos: Sequence[ReceivedPhoto]) -> None:
    """Add the photos' kingdoms to the game, or to the phone's draft of a complete game.

    Each photo is then marked as taken by that game or draft.
    """
    read = joined(each.read for each in photos)
    with shared.changing(upload.address, upload.phone) as opened:
        game = shared.drafts.to_change(upload.phone, opened)
        _add_to(game.entry, read, upload)
        for photo in photos:
            photo.taken_by = game


def _add_to(entry: Entry, read: PhotoResults, upload: Upload) -> None:
    """Add the kingdoms of an upload to a game, for the player whom the upload names, if any."""
    household = entry.household
    if player := entry.find_even_if_renamed(upload.player):
        may_replace = _may_replace(player, upload, entry)
        entry.apply(add_photo, household, read, player.name, may_replace=may_replace)
    elif upload.player:
        entry.apply(add_photo, household, read, checked_name(upload.player, NOWHERE))
    else:
        check_is_of_one_game(read, entry.contents)
        entry.apply_dated(min(read.days, default=None), add_photo, household, read)


def _may_replace(player: Player, upload: Upload, entry: Entry) -> bool:
    """Return whether an uploaded photo may replace the player's present kingdom.

    It may if the phone's screen showed that kingdom, or if that kingdom is the same phone's earlier
    photo and has not been changed.
    """
    if upload.stamp == player_stamp(player):
        return True
    if not upload.stamp or not entry.album.is_untouched(player, entry.rules):
        return False
    return entry.album.shots[player.photo.shot].phone == upload.phone
