"""The colours of the squares and the players, for the terminal and the score sheet."""

from kdscore.model.square import Square

GOLD = "#ffd700"
INK = "#1c1b1a"
PLAYERS = {
    "blue": "#3a82dc",
    "green": "#35a548",
    "pink": "#ee6fae",
    "yellow": "#f0c419",
    "red": "#d62828",
    "brown": "#8b5a2b",
    "purple": "#7b4bc4",
    "orange": "#f28a1e",
}
_CASTLE = "#f4f1ea"


def ground(square: Square) -> str:
    """Return the background colour of a square, as `#rrggbb`."""
    return square.terrain.colour if square.terrain else _CASTLE


def ink_on(colour: str) -> str:
    """Return the colour for text on this background: near black if it is light, or else white."""
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else "#ffffff"
