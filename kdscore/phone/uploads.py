"""A photo's way into its game. Those chosen together are read one by one, and used all at once."""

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
    player: str = ""  # empty unless the photo was taken for one
    stamp: str = ""  # of that player's kingdom
    is_from_the_gallery: bool = False
    was_sent_before: bool = False
    may_be_used_twice: bool = False


class Whereabouts(Enum):
    SAVED = auto()
    IN_A_DRAFT = auto()
    IN_AN_UNSAVED_GAME = auto()
    IN_NO_GAME = auto()  # their draft has ended without them


class UsedBeforeError(Exception):
    """Its text says which game has the photo."""


def read_photo(shared: SharedState, upload: Upload, read_bytes: Callable[[], bytes]) -> None:
    """Read the last of the upload's photos, beside those before it. No game changes."""
    shared.with_pictures(lambda: _read_photo(shared, upload, read_bytes()))


def _read_photo(shared: SharedState, upload: Upload, data: bytes) -> None:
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
    return [each for each in photos if not each.taken_by]


def _day_of(photo: bytes) -> date | None:
    """Return the day on which a photo was taken. A camera whose clock was never set gives none."""
    taken = time_taken(photo)
    return taken.date() if taken and can_be_a_games_day(taken.date()) else None


def _is_among(fingerprint: str, kingdoms: Iterable[Player]) -> bool:
    return any(each.photo.fingerprint == fingerprint for each in kingdoms)


def _check_is_new(fingerprint: str, kingdoms: Iterable[Player]) -> None:
    if _is_among(fingerprint, kingdoms):
        raise UsedBeforeError(tr("This photo is already in this game."))
    if other := game_with_the_photo(fingerprint):
        raise UsedBeforeError(
            tr("This photo is already in the game of {date}.", date=other.day or "?")
        )


def _has_arrived(fingerprint: str, upload: Upload, entry: Entry) -> bool:
    """Say whether the game has a photo that is sent again because the reply to it was lost."""
    player = entry.find_even_if_renamed(upload.player)
    if not upload.was_sent_before or (player and upload.stamp == player_stamp(player)):
        return False
    return _is_among(fingerprint, entry.contents.kingdoms)


def use_photos(shared: SharedState, upload: Upload) -> Whereabouts:
    """Put photos that were read into their game, unless that is done. Say where they are."""
    with shared.lock:
        game = shared.games.open(upload.address)
        if game.read_error:
            raise game.read_error
        photos = shared.photos.find(upload.address, upload.ids)
        if unused := _not_used_yet(photos):
            _put_in(shared, upload, unused)
        draft = shared.drafts.find(upload.phone, game)
        if draft and any(each.taken_by is draft for each in photos):
            return Whereabouts.IN_A_DRAFT
        kingdoms = game.entry.contents.kingdoms
        of_a_draft = (each for each in photos if isinstance(each.taken_by, Draft))
        if not all(_is_among(each.fingerprint, kingdoms) for each in of_a_draft):
            return Whereabouts.IN_NO_GAME
        return Whereabouts.IN_AN_UNSAVED_GAME if game.entry.save_error else Whereabouts.SAVED


def _put_in(shared: SharedState, upload: Upload, photos: Sequence[ReceivedPhoto]) -> None:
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
    """A photo replaces what its screen showed, or the same phone's photo just before it."""
    if upload.stamp == player_stamp(player):
        return True
    if not upload.stamp or not entry.album.is_untouched(player, entry.rules):
        return False
    return entry.album.shots[player.photo.shot].phone == upload.phone
