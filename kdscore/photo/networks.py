"""The two convolutional networks: their layers, their input, and inference in NumPy."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]
# Height × width × RGBA. Alpha is 0 where a view reaches past the edge of the photo.
Pixels = NDArray[np.uint8]

CASTLE = "C"
HOLE = "."
SQUARES = (
    *("W", "W1", "W2", "F", "F1", "F2", "L", "L1", "L2"),
    *("G", "G1", "G2", "S", "S1", "S2", "M", "M1", "M2", "M3"),
    *(CASTLE, HOLE),
)
# The classifier has two more outputs: a class for tiles of other games, and a separate logit
# for something lying on the square.
UNKNOWN = len(SQUARES)
COVERED = UNKNOWN + 1

SQUARE_PIXELS = 40  # The side of a square in the classifier's input.
HEAT_STRIDE = 4  # Input pixels to one pixel of the finder's heat map.


class Layer(NamedTuple):
    """A convolution. All but the last of a network are followed by a ReLU."""

    channels: int
    kernel: int = 3
    stride: int = 1
    residual: bool = False

    @property
    def padding(self) -> int:
        return 0 if self.kernel == self.stride else self.kernel // 2


LAYERS = {
    # The four outputs at each position are 2×2 pixels of the heat map.
    "finder": (
        Layer(16, stride=2),
        Layer(24, stride=2),
        Layer(24, residual=True),
        Layer(48, stride=2),
        Layer(48, residual=True),
        Layer(48, residual=True),
        Layer(48, residual=True),
        Layer(4, kernel=1),
    ),
    # After the 5×5 layer there is one position per square; the next layer sees its neighbours.
    "classifier": (
        Layer(16, stride=2),
        Layer(32, stride=2),
        Layer(32, residual=True),
        Layer(64, stride=2),
        Layer(64, residual=True),
        Layer(64, residual=True),
        Layer(128, kernel=5, stride=5),
        Layer(128, residual=True),
        Layer(COVERED + 1, kernel=1),
    ),
}


def normalise(pixels: Pixels) -> Floats:
    """Return a network's input: colours at a standard brightness and contrast, and a mask.

    The mask is the fourth channel, and is 1 outside the photo.
    """
    sample = pixels[::4, ::4].reshape(-1, 4)
    colours = sample[sample[:, 3] > 127, :3]
    mean, spread = (colours.mean(), colours.std() + 4) if colours.size else (0, 1)
    values = pixels.astype(np.float32)
    values -= np.float32(mean)
    values *= np.float32(1 / spread)
    values[..., 3] = 0
    values[pixels[..., 3] <= 127] = (0, 0, 0, 1)
    return values


def run(name: str, pixels: Pixels) -> Floats:
    """Run the network called `name`, and return its logits as height × width × outputs."""
    values = normalise(pixels)
    weights = _load(name)
    for index, layer in enumerate(LAYERS[name]):
        output = _convolve(values, weights[f"kernel{index}"], layer)
        output += weights[f"bias{index}"]
        if layer.residual:
            output += values
        if index < len(LAYERS[name]) - 1:
            np.maximum(output, 0, out=output)
        values = output
    return values


def sigmoid(logits: Floats) -> Floats:
    """Return the probabilities for these logits, computed without overflow."""
    return np.asarray((1 + np.tanh(logits / 2)) / 2, np.float32)


@cache
def _load(name: str) -> dict[str, Floats]:
    """Return the kernels and biases of the network called `name`, from its packaged file."""
    path = files(__package__) / f"{name}.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        return {key: arrays[key].astype(np.float32) for key in arrays}


def _convolve(values: Floats, kernel: Floats, layer: Layer) -> Floats:
    """Return one layer's convolution of `values`, without its bias or ReLU.

    `kernel` is height × width × inputs × outputs.
    """
    edge = (layer.padding, layer.padding)
    padded = np.pad(values, (edge, edge, (0, 0)))
    windows = sliding_window_view(padded, kernel.shape[:3])[:: layer.stride, :: layer.stride, 0]
    height, width = windows.shape[:2]
    matrix = kernel.reshape(-1, layer.channels)
    output = np.empty((height, width, layer.channels), np.float32)
    # A band of rows at a time keeps the copied windows in the processor's cache.
    band = max(1, 100_000 // (width * len(matrix)))
    for top in range(0, height, band):
        rows = windows[top : top + band].reshape(-1, len(matrix))
        np.matmul(rows, matrix, out=output[top : top + band].reshape(-1, layer.channels))
    return output
