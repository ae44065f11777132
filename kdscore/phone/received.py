"""The photos that the computer has read, by the ids that the phones gave them."""

from collections.abc import Sequence
from dataclasses import dataclass

from kdscore.entry.album import PhotoResults
from kdscore.phone.open_games import OpenGame

_MOST_PHOTOS = 200


class UnknownPhotoError(Exception):
    """The error for a photo that the computer has not read, or has forgotten in a restart."""


@dataclass
class ReceivedPhoto:
    """The kingdoms that were read in one photo, with a hash of the photo's bytes."""

    read: PhotoResults
    fingerprint: str
    taken_by: OpenGame | None = None  # the game or draft that the photo has been put into


class ReceivedPhotos:
    """The latest photos that have been read, by their game's address and their id."""

    def __init__(self) -> None:
        self._photos: dict[tuple[str, str], ReceivedPhoto] = {}  # by the game's address and the id

    def add(self, address: str, photo_id: str, photo: ReceivedPhoto) -> None:
        """Remember a photo of the game at this address, and forget the oldest if there are many."""
        self._photos[address, photo_id] = photo
        if len(self._photos) > _MOST_PHOTOS:
            del self._photos[next(iter(self._photos))]

    def find(self, address: str, ids: Sequence[str]) -> list[ReceivedPhoto]:
        """Return the game's photos with these ids. Raise `UnknownPhotoError` if one is missing."""
        try:
            return [self._photos[address, each] for each in ids]
        except KeyError:
            raise UnknownPhotoError from None
