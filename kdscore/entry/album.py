"""Reading the photos of a game, which may arrive one by one and are all read against one box."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from secrets import token_hex
from typing import TYPE_CHECKING, NamedTuple

from kdscore.editions.rules import Rules
from kdscore.formats import photos
from kdscore.formats.contents import GameFile
from kdscore.formats.photos import Photo, Progress
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.player import Player
from kdscore.photo.facts import Reading

if TYPE_CHECKING:
    from kdscore.photo.classifier import Sighting
    from kdscore.photo.picture import Picture


class Shot(NamedTuple):
    """What is kept in memory of a photographed kingdom.

    The original picture is not kept, because it may carry a GPS position.
    """

    sighting: "Sighting"
    reading: Reading
    jpeg: bytes  # the straightened picture if a phone sent the photo, and otherwise empty
    phone: str  # the id of that phone

    @property
    def size(self) -> tuple[int, int]:
        """Return the number of rows and of columns in the grid that was read."""
        return len(self.reading.rows), len(self.reading.rows[0])


class Improvement(NamedTuple):
    """An earlier kingdom, and how it is read once new photos share the box with it."""

    before: Player
    after: Player

    @property
    def adds_no_doubt(self) -> bool:
        return len(self.after.reading.doubts) <= len(self.before.reading.doubts)


def improved(kingdoms: Iterable[Player], improvements: Sequence[Improvement]) -> list[Player]:
    """Return the kingdoms, with each that has an improvement replaced by its better reading.

    A kingdom that has changed since the improvement was found stays as it is.
    """

    def best(player: Player) -> Player:
        """Return the player's better reading, or the player unchanged if there is none."""
        return next((after for before, after in improvements if before == player), player)

    return list(map(best, kingdoms))


def with_improvements(contents: GameFile, improvements: Sequence[Improvement]) -> GameFile:
    """Return the game with the better readings in its players' and its waiting kingdoms."""
    players = tuple(improved(contents.players, improvements))
    unclaimed = tuple(improved(contents.unclaimed, improvements))
    return contents._replace(players=players, unclaimed=unclaimed)


class PhotoResults(NamedTuple):
    """What was read in some photos, and what that changes in the game's earlier kingdoms."""

    kingdoms: list[list[Player]]  # a list for each photo, which is empty if the photo failed
    improvements: list[Improvement]
    failures: list[InputError]
    days: frozenset[date] = frozenset()  # the days on which the gallery's photos were taken

    @property
    def all_kingdoms(self) -> list[Player]:
        """Return the kingdoms of all the photos in one list."""
        return [each for found in self.kingdoms for each in found]

    def check(self) -> None:
        """Raise the error of the first photo that failed, if one did."""
        if self.failures:
            raise self.failures[0]

    def sent_as(self, fingerprint: str, day: date | None) -> "PhotoResults":
        """Return the result of one photo, with its file's hash and the day when it was taken."""
        kingdoms = [
            replace(each, photo=each.photo._replace(fingerprint=fingerprint))
            for each in self.all_kingdoms
        ]
        return self._replace(kingdoms=[kingdoms], days=frozenset([day] if day else []))


def joined(reads: Iterable[PhotoResults]) -> PhotoResults:
    """Join the results of photos, of which each was read together with those before it."""
    whole = PhotoResults([], [], [])
    for read in reads:
        earlier = [improved(found, read.improvements) for found in whole.kingdoms]
        whole = read._replace(kingdoms=[*earlier, *read.kingdoms], days=whole.days | read.days)
    return whole


class _SightingsInPhoto(NamedTuple):
    sightings: Sequence["Sighting"]
    picture: "Picture | None" = None


def _look_at_each(
    new: Sequence[Photo], progress: Progress | None, *, keeps_pictures: bool
) -> tuple[list[_SightingsInPhoto], list[InputError]]:
    """Return the kingdoms seen in each photo, and the errors of the photos that failed.

    A photo that failed has no sightings. The decoded pictures are kept only on request.
    """
    seen = []
    failures = []
    for done, photo in enumerate(new):
        if progress:
            progress(done, len(new))
        try:
            picture, sightings = photos.find_kingdoms(photo)
            seen.append(_SightingsInPhoto(sightings, picture if keeps_pictures else None))
        except InputError as error:
            seen.append(_SightingsInPhoto([]))
            failures.append(error)
    return seen, failures


class Album:
    """The shots of one game, by the id that a player keeps through renaming, swap and undo."""

    def __init__(self) -> None:
        self.shots: dict[str, Shot] = {}
        self.days: dict[str, date | None] = {}  # each gallery photo's day, by fingerprint

    def read(
        self,
        new: Sequence[Photo],
        earlier: Sequence[Player],
        rules: Rules,
        *,
        phone: str = "",
        progress: Progress | None = None,
    ) -> PhotoResults:
        """Read new photos against one box with the `earlier` kingdoms, and keep their shots.

        An earlier kingdom may then read better, unless a person has set or confirmed anything in
        it. No game is changed.
        """
        place = SourceLocation(new[0].file)
        photos.check_photos_apply(rules, place)
        reader = photos.load_reader(place)
        seen, failures = _look_at_each(new, progress, keeps_pictures=bool(phone))
        untouched = [each for each in earlier if self.is_untouched(each, rules)]
        sightings = [sighting for each in seen for sighting in each.sightings]
        sightings += [self.shots[each.photo.shot].sighting for each in untouched]
        # The new kingdoms take their readings first, and the rest are the earlier ones'.
        readings = iter(reader.choose_grids(sightings, photos.box_of(rules)))
        kingdoms = []
        for photo, (found, picture) in zip(new, seen, strict=True):
            of_this_photo = []
            for index, sighting in enumerate(found):
                reading = next(readings)
                jpeg = reader.straightened(picture, sighting, reading) if picture else b""
                name = photos.name_for(photo, index, len(found))
                player = photos.player_of(reading, name, photo.file, rules)
                of_this_photo.append(self._keep(player, Shot(sighting, reading, jpeg, phone)))
            kingdoms.append(of_this_photo)
        again = self._read_again(untouched, readings, rules)
        better = [each for each in again if each.adds_no_doubt]
        return PhotoResults(kingdoms, better, failures)

    def is_untouched(self, player: Player, rules: Rules) -> bool:
        """Return whether a kingdom comes from a shot in this album, and nobody has changed it."""
        shot = self.shots.get(player.photo.shot)
        if not shot or player.taken_off:
            return False
        read = photos.player_of(shot.reading, "", None, rules)
        is_same = read.kingdom == player.kingdom and read.reading.doubts == player.reading.doubts
        return is_same and read.reading.overruled == player.reading.overruled

    def _keep(self, player: Player, shot: Shot) -> Player:
        """Store a shot under a new id, and return the player with that id.

        The kingdom of a photo that is too poor to use is marked as unfinished.
        """
        photo = player.photo._replace(shot=token_hex(6))
        self.shots[photo.shot] = shot
        return replace(player, photo=photo, unfinished=bool(player.hopeless_doubt))

    def _read_again(
        self, players: Sequence[Player], readings: Iterable[Reading], rules: Rules
    ) -> Iterator[Improvement]:
        """Yield each earlier kingdom whose new reading differs but still fits its picture."""
        for player, reading in zip(players, readings, strict=True):
            old = self.shots[player.photo.shot]
            new = old._replace(reading=reading)
            fits_its_picture = new.size == old.size and reading.origin == old.reading.origin
            if fits_its_picture and reading != old.reading:
                read = photos.player_of(reading, "", None, rules)
                as_read = replace(player.reading, doubts=read.reading.doubts)
                as_read = replace(as_read, overruled=read.reading.overruled)
                changed = replace(player, kingdom=read.kingdom, reading=as_read)
                yield Improvement(player, self._keep(changed, new))
