"""A sheet as PNG, which chat apps show. It needs the `photo` extra."""

import struct
import zlib
from functools import cache

from kdscore.formats.photos import missing_extra
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.output.svg import FONTS, SIGNATURE

MARK = b"tEXtComment\0" + SIGNATURE.encode()  # how a picture of ours is told from others
_HEADER_BYTES = 33
_PIXELS_WIDE = 1080


def as_png(svg: str) -> bytes:
    check_that_it_can_draw()
    png = _drawn(svg, _PIXELS_WIDE)
    chunk = struct.pack(">I", len(MARK) - 4) + MARK + struct.pack(">I", zlib.crc32(MARK))
    return png[:_HEADER_BYTES] + chunk + png[_HEADER_BYTES:]


@cache
def check_that_it_can_draw() -> None:
    """Without a font, the library draws no text and says nothing."""
    sample = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" font-family="{}">{}</svg>'
    blank = _drawn(sample.format(FONTS, ""), 20)
    with_a_letter = _drawn(sample.format(FONTS, '<text y="15">W</text>'), 20)
    if with_a_letter == blank:
        raise InputError(tr("A PNG picture needs a font, and none was found. Install DejaVu Sans."))


def _drawn(svg: str, width: int) -> bytes:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise missing_extra() from None
    return bytes(svg_to_bytes(svg_string=svg, width=width))
