"""The values that the photo reader returns. This module needs only the standard library."""

from typing import NamedTuple

# A 200-megapixel phone writes 16320×12240 pixels in a JPEG of up to about 80 MB.
MAX_BYTES = 150_000_000
# Only a plain JPEG can be decoded at a reduced size. The limits for the other formats keep the
# process under 1 GB of memory.
MAX_MEGAPIXELS = {
    "JPEG": 250,
    "progressive JPEG": 110,
    "PNG": 130,
    "HEIC": 200,
    "HEIC (HDR, alpha)": 65,
    "AVIF": 52,
    "WebP": 40,
}

Cell = tuple[int, int]  # (row, column), from 1


class PhotoError(Exception):
    """A photo that cannot be read.

    `code` is "damaged" (also for a format other than JPEG, HEIC, AVIF, PNG and WebP),
    "too-many-bytes", "too-many-pixels", "no-memory" or "no-kingdom".
    """

    def __init__(self, code: str, kind: str = "JPEG") -> None:
        super().__init__(code)
        self.code = code
        self.kind = kind


class Doubt(NamedTuple):
    """Squares that may be misread. `cells` is never empty and lies inside the grid.

    `reason` is one of:

    - "close-call": another reading is nearly as likely.
    - "hidden": something lies on these squares.
    - "unknown-tile": these squares are not from the base game.
    - "edge": the kingdom may go on past the photo's edge, next to these squares.
    - "oversize": these are the ends of a shape 9 or more squares long, perhaps two kingdoms.
    - "loose": dominoes lie a little apart from these squares, and are left out.
    - "no-fit": no likely reading is one castle and dominoes of the box; these are the least sure.
    - "steep", "small": these squares are seen at too low an angle, or in too few pixels.

    Each of `alternatives` is a change to the grid that gives another likely reading, likeliest
    first.
    """

    reason: str
    cells: tuple[Cell, ...]
    alternatives: tuple[dict[Cell, str], ...]


class Overruled(NamedTuple):
    """A square that was not read as it looked, because the box of dominoes cannot supply that."""

    cell: Cell
    seen: str
    chosen: str


class Reading(NamedTuple):
    """One kingdom as it lies in the photo, with no empty row or column around it."""

    rows: tuple[tuple[str, ...], ...]
    doubts: tuple[Doubt, ...]
    overruled: tuple[Overruled, ...]
    origin: Cell = (0, 0)  # the top left cell of `rows`, in the sighting's numbering
