"""Peak memory of `score` on a photo at each format's limit: python -m benchmarks.photo_memory"""

import subprocess
import sys
import tempfile
from math import isqrt
from pathlib import Path

import pillow_heif
from PIL import Image

from benchmarks.speed import KDSCORE, PEAK
from kdscore.photo.facts import MAX_MEGAPIXELS

FORMS = {
    "JPEG": ("RGB", "JPEG", {}),
    "progressive JPEG": ("RGB", "JPEG", {"progressive": True, "subsampling": 0}),
    "PNG": ("RGBA", "PNG", {"compress_level": 1}),
    "HEIC": ("RGB", "HEIF", {"enc_params": {"preset": "ultrafast"}, "tile_size": 1024}),
    "HEIC (HDR, alpha)": ("RGBA", "HEIF", {"enc_params": {"preset": "ultrafast"}}),
    "AVIF": ("RGBA", "AVIF", {"speed": 10, "subsampling": "4:4:4"}),
    "WebP": ("RGBA", "WEBP", {"method": 0}),
}

if __name__ == "__main__":
    pillow_heif.register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None
    for kind in sys.argv[1:] or FORMS:
        mode, form, options = FORMS[kind]
        side = isqrt(MAX_MEGAPIXELS[kind] * 10**6)
        picture = (
            Image.open("examples/drawing.png").convert(mode).resize((side, side), Image.NEAREST)
        )
        if mode == "RGBA":
            picture.putpixel((0, 0), (0, 0, 0, 0))
        with tempfile.TemporaryDirectory() as folder:
            picture.save(file := Path(folder, "photo"), form, **options)
            peak = subprocess.check_output([sys.executable, "-c", PEAK, *KDSCORE, "check", file])
        print(f"{kind}, {MAX_MEGAPIXELS[kind]} megapixels: {int(peak) / 1000:.0f} MB")
