"""Decodes a photo, and gives views of it: whole at several sizes, or straightened."""

import warnings
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from kdscore.photo.facts import MAX_BYTES, MAX_PIXELS, PhotoError
from kdscore.photo.lattice import Array, project
from kdscore.photo.networks import Pixels

# The long side of each copy. A square of 14 to 22 pixels is found in one of them.
SIZES = (1184, 736, 460, 288, 180, 112)
DETAIL = 1500  # A photo is reduced by a whole factor to no less than this.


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
        """The small copies with a border, each with the homography from it to the photo."""
        views = []
        for copy in self.copies:
            if max(copy.size) < SIZES[0] * 0.7:
                pixels = np.pad(np.asarray(copy.convert("RGBA")), ((8, 8), (8, 8), (0, 0)))
                across, down = self.width / copy.width, self.height / copy.height
                to_photo = np.array([(across, 0, -8 * across), (0, down, -8 * down), (0, 0, 1)])
                views.append((pixels, to_photo))
        return views

    def straighten(self, to_photo: Array, width: int, height: int) -> Pixels:
        """A view of `width` × `height` pixels, given the homography from it to the photo."""
        middle = project(
            to_photo, np.array([(0, 0), (1, 0), (0, 1)]) + np.array([width, height]) / 2
        )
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
    if len(data) > MAX_BYTES:
        raise PhotoError("too-many-bytes")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = _open_heic(data) if data[4:8] == b"ftyp" else _open(data)
            if image.has_transparency_data:
                table = Image.new("RGBA", image.size, "white")
                image = Image.alpha_composite(table, image.convert("RGBA"))
            if image.mode != "RGB":
                image = image.convert("RGB")
            return image.reduce(max(1, max(image.size) // DETAIL))
    except PhotoError:
        raise
    except Exception as error:  # The decoders raise many kinds of error on a damaged file.
        raise PhotoError("damaged") from error


def _open(data: bytes) -> Image.Image:
    # `Image.open` has a process-wide pixel limit, lower than a phone's largest photos.
    image: Image.Image
    if data.startswith(b"\xff\xd8"):
        image = JpegImagePlugin.JpegImageFile(BytesIO(data))
    elif data.startswith(b"RIFF"):
        image = WebPImagePlugin.WebPImageFile(BytesIO(data))
    else:
        image = PngImagePlugin.PngImageFile(BytesIO(data))
    _check_size(image.size)
    scale = DETAIL / max(image.size)
    image.draft("RGB", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _open_heic(data: bytes) -> Image.Image:
    import pillow_heif  # Slow to import, and most photos are JPEG.

    file = pillow_heif.open_heif(BytesIO(data))
    _check_size(file.size)
    # The decoder applies the orientation itself.
    return Image.frombytes(file.mode, file.size, file.data, "raw", file.mode, file.stride)


def _check_size(size: tuple[int, int]) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise PhotoError("too-many-pixels")
