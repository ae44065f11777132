"""Converting a score sheet to PNG, which chat apps can show. This needs the `photo` extra."""

import struct
import zlib
from functools import cache

from kdscore.formats.photos import missing_extra_error
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.output.svg import FONTS, SIGNATURE

MARK = b"tEXtComment\0" + SIGNATURE.encode()  # marks a picture as made by kdscore
_HEADER_BYTES = 33
_PIXELS_WIDE = 1080


def as_png(svg: str) -> bytes:
    """Draw an SVG sheet as a PNG picture, with a comment that marks it as made by kdscore."""
    check_that_it_can_draw()
    png = _render(svg, _PIXELS_WIDE)
    chunk = struct.pack(">I", len(MARK) - 4) + MARK + struct.pack(">I", zlib.crc32(MARK))
    return png[:_HEADER_BYTES] + chunk + png[_HEADER_BYTES:]


@cache
def check_that_it_can_draw() -> None:
    """Raise `InputError` if the drawing library is missing or finds no font.

    Without a font, the library would leave out all text and report no error.
    """
    sample = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" font-family="{}">{}</svg>'
    blank = _render(sample.format(FONTS, ""), 20)
    with_a_letter = _render(sample.format(FONTS, '<text y="15">W</text>'), 20)
    if with_a_letter == blank:
        raise InputError(tr("A PNG picture needs a font, and none was found. Install DejaVu Sans."))


def _render(svg: str, width: int) -> bytes:
    """Return the bytes of a PNG picture of the SVG, `width` pixels wide."""
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise missing_extra_error() from None
    return bytes(svg_to_bytes(svg_string=svg, width=width))
