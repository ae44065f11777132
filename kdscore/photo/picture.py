"""Decodes a photo, and gives views of it: whole at several sizes, or straightened."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from math import ceil

import numpy as np
from PIL import AvifImagePlugin, ExifTags, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from kdscore.photo.facts import MAX_BYTES, MAX_MEGAPIXELS, PhotoError
from kdscore.photo.lattice import Array, project
from kdscore.photo.networks import Pixels

# The long side of each copy, in pixels. In one of the copies, a square is 14 to 22 pixels wide.
SIZES = (1184, 736, 460, 288, 180, 112)
DETAIL = 1500  # A photo is reduced by a whole factor, to a long side of no less than this.
_TURNS = {  # How to make a photo upright, by its EXIF orientation.
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Picture:
    """An upright photo. Positions in it are measured in pixels of its largest copy."""

    def __init__(self, data: bytes) -> None:
        self.copies = [_decode(data)]
        self.width, self.height = self.copies[0].size
        for side in SIZES:
            scale = side / max(self.width, self.height)
            if scale < 0.9:
                size = (max(1, round(self.width * scale)), max(1, round(self.height * scale)))
                self.copies.append(self.copies[-1].resize(size, Image.Resampling.HAMMING))

    def overviews(self) -> list[tuple[Pixels, Array]]:
        """Return each small copy with a border added, and the homography from it to the photo."""
        views = []
        for copy in self.copies:
            if max(copy.size) < SIZES[0] * 0.7:
                pixels = np.pad(np.asarray(copy.convert("RGBA")), ((8, 8), (8, 8), (0, 0)))
                across = self.width / copy.width
                down = self.height / copy.height
                to_photo = np.array([(across, 0, -8 * across), (0, down, -8 * down), (0, 0, 1)])
                views.append((pixels, to_photo))
        return views

    def straighten(self, to_photo: Array, width: int, height: int) -> Pixels:
        """Return a view of `width` × `height` pixels, given the homography from it to the photo."""
        centre = np.array([width, height]) / 2
        middle = project(to_photo, centre + np.array([(0, 0), (1, 0), (0, 1)]))
        step = np.linalg.norm(middle[1:] - middle[0], axis=1).min()
        # Sampling a copy much larger than the view would alias.
        sharp_enough = [copy for copy in self.copies if copy.width * step >= self.width]
        copy = sharp_enough[-1] if sharp_enough else self.copies[0]
        matrix = np.diag([copy.width / self.width, copy.height / self.height, 1]) @ to_photo
        how = (
            (width, height),
            Image.Transform.PERSPECTIVE,
            (matrix / matrix[2, 2]).ravel()[:8].tolist(),
        )
        view = copy.transform(*how, Image.Resampling.BILINEAR)
        view.putalpha(Image.new("L", copy.size, 255).transform(*how))
        return np.asarray(view)


def _decode(data: bytes) -> Image.Image:
    """Return a photo as an upright, reduced RGB image, or raise `PhotoError`."""
    if len(data) > MAX_BYTES:
        raise PhotoError("too-many-bytes")
    try:
        with warnings.catch_warnings(action="ignore"):
            return _open_heic(data) if _is_heic(data) else _open(data)
    except PhotoError:
        raise
    except MemoryError:
        raise PhotoError("no-memory") from None
    except Exception as error:  # The decoders raise many kinds of error on a damaged file.
        raise PhotoError("damaged") from error


def time_taken(data: bytes) -> datetime | None:
    """Return when a photo was taken, by the camera's clock, or None if its EXIF does not say.

    Nothing else in the EXIF is used.
    """
    # A damaged file is reported when its pixels are decoded.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        exif = Image.Exif()
        exif.load(_exif_of(data))
        original = exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal)
        for written in original, exif.get(ExifTags.Base.DateTime):
            with suppress(TypeError, ValueError):  # A camera writes spaces for an unknown time.
                return datetime.strptime((written or "")[:19], "%Y:%m:%d %H:%M:%S")
    return None


def _exif_of(data: bytes) -> bytes:
    """Return a photo's raw EXIF data. Raise an exception if it has none."""
    if _is_heic(data):
        import pillow_heif  # It is slow to import, and most photos are JPEG.

        return bytes(pillow_heif.open_heif(BytesIO(data)).info["exif"])
    return bytes(_header(data)[0].info["exif"])


def _is_heic(data: bytes) -> bool:
    return data[4:8] == b"ftyp" and b"avif" not in data[8:32]


def _header(data: bytes) -> tuple[Image.Image, str]:
    """Return a picture that is opened but not yet decoded, and the name of its format."""
    # `Image.open` has a process-wide pixel limit, lower than a phone's largest photos.
    if data.startswith(b"\xff\xd8"):
        image = JpegImagePlugin.JpegImageFile(BytesIO(data))
        return image, "progressive JPEG" if image.info.get("progressive") else "JPEG"
    if data.startswith(b"RIFF"):
        return WebPImagePlugin.WebPImageFile(BytesIO(data)), "WebP"
    if data[4:8] == b"ftyp":
        return AvifImagePlugin.AvifImageFile(BytesIO(data)), "AVIF"
    return PngImagePlugin.PngImageFile(BytesIO(data)), "PNG"


def _open(data: bytes) -> Image.Image:
    """Decode a JPEG, PNG, WebP or AVIF photo into an upright, reduced RGB image."""
    image, kind = _header(data)
    _check_size(image.size, kind)
    scale = DETAIL / max(image.size)
    image.draft("RGB", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    small = _reduced(image.size, lambda top, bottom: image.crop((0, top, image.width, bottom)))
    # `exif_transpose` would rewrite the EXIF, and fail on one odd tag.
    with suppress(SyntaxError, KeyError, TypeError):
        return small.transpose(_TURNS[image.getexif()[ExifTags.Base.Orientation]])
    return small


def _open_heic(data: bytes) -> Image.Image:
    """Decode a HEIC photo into an upright, reduced RGB image."""
    import pillow_heif  # It is slow to import, and most photos are JPEG.

    file = pillow_heif.open_heif(BytesIO(data))
    is_plain = file.info["bit_depth"] == 8 and not file.has_alpha
    _check_size(file.size, "HEIC" if is_plain else "HEIC (HDR, alpha)")
    pixels = memoryview(file.data)  # The decoder applies the orientation itself.

    def strip(top: int, bottom: int) -> Image.Image:
        rows = bytes(pixels[top * file.stride : bottom * file.stride])
        return Image.frombytes(
            file.mode, (file.size[0], bottom - top), rows, "raw", file.mode, file.stride
        )

    return _reduced(file.size, strip)


def _reduced(size: tuple[int, int], strip: Callable[[int, int], Image.Image]) -> Image.Image:
    """Return an RGB copy of a picture, reduced by a whole factor towards `DETAIL` pixels.

    `strip(top, bottom)` gives those rows of the picture. The copy is made a strip at a time, so
    that no second large image is needed.
    """
    factor = max(1, max(size) // DETAIL)
    small = Image.new("RGB", (ceil(size[0] / factor), ceil(size[1] / factor)), "white")
    for top in range(0, size[1], 64 * factor):
        part = strip(top, min(top + 64 * factor, size[1]))
        part = part.convert("RGBA" if part.has_transparency_data else "RGB").reduce(factor)
        small.paste(part, (0, top // factor), part if part.mode == "RGBA" else None)
    return small


def _check_size(size: tuple[int, int], kind: str) -> None:
    """Raise `PhotoError` if a picture has more pixels than the limit for its format."""
    if size[0] * size[1] > MAX_MEGAPIXELS[kind] * 10**6:
        raise PhotoError("too-many-pixels", kind)
