"""The photos of a game that arrive one by one, and are read against one box."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from kdscore.editions.rules import Rules
from kdscore.formats import photos
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.player import Player
from kdscore.photo import reader
from kdscore.photo.classifier import Sighting
from kdscore.photo.facts import Reading
from kdscore.photo.picture import Picture


class Shot(NamedTuple):
    """All that is kept of a photographed kingdom. The original may carry a GPS position."""

    sighting: Sighting
    reading: Reading
    jpeg: bytes  # straightened

    @property
    def size(self) -> tuple[int, int]:
        return len(self.reading.rows), len(self.reading.rows[0])


class Album:
    """A photographed player's `place` names its shot, through any renaming, swap or undo."""

    _numbers = count(1)

    def __init__(self) -> None:
        self.shots: dict[str | None, Shot] = {}

    def read(
        self, data: bytes, others: Sequence[Player], rules: Rules
    ) -> tuple[list[Player], list[tuple[Player, Player]]]:
        """A photo's kingdoms, and each of the `others` that now reads better, before and after.

        A kingdom in which a person has set or confirmed anything is not read again.
        """
        photos.check_photos_apply(rules)
        if not photos.is_photo(data):
            raise InputError(
                tr("This is no photo. Choose a JPEG, HEIC, AVIF, PNG or WebP picture.")
            )
        with photos.explained_failure(None):
            sightings = reader.kingdoms_in(picture := Picture(data))
        untouched = [each for each in others if self._is_untouched(each, rules)]
        earlier = [self.shots[each.place.file].sighting for each in untouched]
        readings = reader.choose_grids([*sightings, *earlier], photos.box_of(rules))
        new, better = [], []
        for sighting, reading in zip(sightings, readings, strict=False):
            key = str(next(self._numbers))
            self.shots[key] = Shot(
                sighting, reading, reader.straightened(picture, sighting, reading)
            )
            new.append(photos.player_of(reading, "", key, rules))
        for player, reading in zip(untouched, readings[len(sightings) :], strict=True):
            old = self.shots[player.place.file]
            shot = old._replace(reading=reading)
            fits_its_picture = (shot.size, reading.origin) == (old.size, old.reading.origin)
            if (
                fits_its_picture
                and reading != old.reading
                and len(reading.doubts) <= len(old.reading.doubts)
            ):
                self.shots[player.place.file] = shot
                seen = photos.player_of(reading, player.name, player.place.file, rules)
                better.append((player, replace(seen, counts=player.counts, claims=player.claims)))
        return new, better

    def _is_untouched(self, player: Player, rules: Rules) -> bool:
        if not (shot := self.shots.get(player.place.file)):
            return False
        seen = photos.player_of(shot.reading, "", None, rules)
        return (seen.kingdom, seen.doubts, seen.overruled) == (
            player.kingdom,
            player.doubts,
            player.overruled,
        )
