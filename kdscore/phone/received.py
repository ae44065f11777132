"""The photos that the computer has read, by the ids that the phones gave them."""

from collections.abc import Sequence
from dataclasses import dataclass

from kdscore.entry.album import PhotoResults
from kdscore.phone.open_games import OpenGame

_MOST_PHOTOS = 200


class UnknownPhotoError(Exception):
    """The computer has not read a photo, or a restart has forgotten it."""


@dataclass
class ReceivedPhoto:
    read: PhotoResults
    fingerprint: str
    taken_by: OpenGame | None = None  # the game or the draft, once it is in one


class ReceivedPhotos:
    def __init__(self) -> None:
        self._photos: dict[tuple[str, str], ReceivedPhoto] = {}  # by the game's address and the id

    def add(self, address: str, photo_id: str, photo: ReceivedPhoto) -> None:
        self._photos[address, photo_id] = photo
        if len(self._photos) > _MOST_PHOTOS:
            del self._photos[next(iter(self._photos))]

    def find(self, address: str, ids: Sequence[str]) -> list[ReceivedPhoto]:
        try:
            return [self._photos[address, each] for each in ids]
        except KeyError:
            raise UnknownPhotoError from None
