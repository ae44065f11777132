"""The colours of the squares, for the terminal and the score sheet."""

from kdscore.model.square import Square

GOLD = "#ffd700"
INK = "#1c1b1a"
_CASTLE = "#f4f1ea"


def ground(square: Square) -> str:
    return square.terrain.colour if square.terrain else _CASTLE


def ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else "#ffffff"
