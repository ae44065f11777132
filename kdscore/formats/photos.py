"""Reading photos into `GameFile`s, by means of the `photo` package, which needs its extra."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from kdscore.editions.rules import Rules
from kdscore.formats.contents import GameFile
from kdscore.formats.source import player_name_from_file
from kdscore.language import tr, tr_later
from kdscore.model.errors import NOWHERE, InputError, SourceLocation
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Changes, Kingdom
from kdscore.model.player import Player
from kdscore.model.reading import Doubt, KingdomReading, Overruled
from kdscore.model.square import CASTLE, MAX_CROWNS, Square, spell
from kdscore.photo import facts

if TYPE_CHECKING:
    from kdscore.photo.classifier import Sighting
    from kdscore.photo.picture import Picture

Progress = Callable[[int, int], None]
"""A function that is called with the number of photos read so far, and the number in all."""

_SIGNATURES = re.compile(
    rb"(?s)\xff\xd8\xff|\x89PNG|RIFF....WEBP|\0...ftyp(?:hei[cxms]|hev[cx]|mif1|msf1|avif)"
)
_FAILURES = {
    "damaged": tr_later(
        "This photo is damaged or incomplete. Copy it again, or take a new one from above."
    ),
    "too-many-pixels": tr_later(
        "This photo is past the limit of {most} megapixels for {kind}. Make it smaller."
    ),
    "no-memory": tr_later("There is not enough free memory to read this photo. Make it smaller."),
    "no-kingdom": tr_later(
        "No kingdom was found in this photo. Take it from straight above, in even light, "
        "with the whole kingdom and some table around it."
    ),
}


class Photo(NamedTuple):
    """The bytes of a photo, not yet decoded, and the name of its file if it has one."""

    data: bytes
    file: str | None


def is_photo(data: bytes) -> bool:
    """Return whether the bytes start like a JPEG, PNG, WebP, HEIC or AVIF picture."""
    return bool(_SIGNATURES.match(data))


def check_photo_size(size: int, file: str | None) -> None:
    """Raise `InputError` if a photo of `size` bytes is too large to be read."""
    if size > facts.MAX_BYTES:
        message = tr(
            "This photo is past the limit of {most} MB. Make it smaller.",
            most=facts.MAX_BYTES // 10**6,
        )
        raise InputError(message, SourceLocation(file))


def read_photos(photos: Sequence[Photo], rules: Rules, progress: Progress | None) -> list[GameFile]:
    """Read the kingdoms in the photos of one game, and return one `GameFile` for each photo.

    The squares of all the photos are chosen together, because they come from one box of dominoes.
    `progress` is called before each photo is read.
    """
    first = SourceLocation(photos[0].file)
    check_photos_apply(rules, first)
    reader = load_reader(first)
    found = []
    for done, photo in enumerate(photos):
        if progress:
            progress(done, len(photos))
        _, sightings = find_kingdoms(photo)
        found.append(sightings)
    every_sighting = [each for sightings in found for each in sightings]
    readings = iter(reader.choose_grids(every_sighting, box_of(rules)))
    files = []
    for photo, sightings in zip(photos, found, strict=True):
        names = [name_for(photo, index, len(sightings)) for index in range(len(sightings))]
        players = [player_of(next(readings), name, photo.file, rules) for name in names]
        files.append(GameFile(tuple(players)))
    return files


def load_reader(place: SourceLocation) -> ModuleType:
    """Import and return the module that reads photos.

    Raise `InputError` at `place` if the image libraries are not installed.
    """
    try:
        return import_module("kdscore.photo.reader")  # loads the image libraries
    except ImportError:
        raise missing_extra_error(place) from None


def find_kingdoms(photo: Photo) -> "tuple[Picture, list[Sighting]]":
    """Decode a photo, and return the picture and a sighting of each kingdom in it.

    A sighting says what each square looks like, before any check against the box. Raise
    `InputError` if the file is no photo, is too large or damaged, or shows no kingdom.
    """
    from kdscore.photo import picture, reader  # loads the image libraries

    if not is_photo(photo.data):
        message = tr("This is no photo. Choose a JPEG, HEIC, AVIF, PNG or WebP picture.")
        raise InputError(message, SourceLocation(photo.file))
    check_photo_size(len(photo.data), photo.file)
    with explained_failure(photo.file):
        decoded = picture.Picture(photo.data)
        return decoded, reader.kingdoms_in(decoded)


def check_photos_apply(rules: Rules, place: SourceLocation = NOWHERE) -> None:
    """Raise `InputError` if the photo reader does not know the game that these rules are for."""
    if not rules.game.in_photos:
        message = tr(
            "kdscore cannot read photos of {game}. Enter the squares instead.",
            game=tr(rules.game.title),
        )
        raise InputError(message, place)


def box_of(rules: Rules) -> list[tuple[str, str]] | None:
    """Return each domino of the rules' box as the text of its halves, such as ("W1", "F").

    The photo reader takes the box in this form. Return None if the rules do not check the box.
    """
    return [(str(d.first), str(d.second)) for d in rules.box.dominoes] if rules.checks_box else None


@contextmanager
def explained_failure(file: str | None) -> Iterator[None]:
    """Turn a `PhotoError` in the `with` block into an `InputError` that says what to do."""
    try:
        yield
    except facts.PhotoError as error:
        message = _FAILURES.get(error.code, _FAILURES["no-kingdom"])
        message = tr(message, kind=error.kind, most=facts.MAX_MEGAPIXELS[error.kind])
        raise InputError(message, SourceLocation(file)) from None


def missing_extra_error(place: SourceLocation = NOWHERE) -> InputError:
    """Return the error that tells the user how to install the optional photo libraries."""
    message = tr(
        "This needs the extra kdscore[photo]. In the clone, run: {command}",
        command=_install_command(),
    )
    return InputError(message, place)


def _install_command() -> str:
    """Return the shell command that installs the photo extra with pipx, uv or pip.

    The tool is the one that made this environment: pipx and uv each leave a file of their own in
    it.
    """
    tools = {
        "pipx_metadata.json": "pipx install --force",
        "uv-receipt.toml": "uv tool install --force",
    }
    tool = next((tools[mark] for mark in tools if Path(sys.prefix, mark).exists()), "pip install")
    return f'{tool} ".[photo]"'


def name_for(photo: Photo, index: int, kingdoms: int) -> str:
    """Return a default player name for one kingdom of a photo, made from the file's name.

    `kingdoms` is how many the photo shows. If there are several, the name ends in `index + 1`.
    """
    name = player_name_from_file(photo.file)
    return name if kingdoms == 1 else f"{name[:70]} {index + 1}"


def player_of(reading: facts.Reading, name: str, file: str | None, rules: Rules) -> Player:
    """Convert the photo reader's result for one kingdom into a player, with all its doubts.

    The name is marked as made up. A doubt is added for the squares that may hold a piece of an
    expansion that the reader does not know.
    """
    printed = (Square(t, crowns) for t in rules.terrains for crowns in range(MAX_CROWNS + 1))
    squares = {spell(square): square for square in [None, CASTLE, *printed]}
    kingdom = Kingdom(tuple(squares[word] for word in row) for row in reading.rows)

    def changes(words: Mapping[Cell, str]) -> Changes:
        return {cell: squares[word] for cell, word in words.items()}

    doubts = []
    for reason, cells, others in reading.doubts:
        doubts.append(Doubt(reason, cells, tuple(map(changes, others))))
    if cells := _room_for_unseen_pieces(kingdom, rules):
        doubts.append(Doubt("expansion", cells))
    overruled = tuple(
        Overruled(cell, squares[seen], squares[chosen]) for cell, seen, chosen in reading.overruled
    )
    as_read = KingdomReading(is_of_a_photo=True, doubts=tuple(doubts), overruled=overruled)
    return Player(name, kingdom, SourceLocation(file), reading=as_read, named=False)


def _room_for_unseen_pieces(kingdom: Kingdom, rules: Rules) -> tuple[Cell, ...]:
    """Return the cells that could hold a piece which is in play but unknown to the photo reader."""
    unseen = [piece for each in rules.editions if not each.in_photos for piece in each.pieces]
    squares = kingdom.squares.items()
    return tuple(cell for cell, square in squares if any(map(square.can_take, unseen)))
