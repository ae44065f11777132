import pytest

for library in ("numpy", "PIL", "pillow_heif"):
    pytest.importorskip(library, reason="needs the photo extra")
