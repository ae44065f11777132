"""A sample grid, and a short way to compare what is read from a text."""

from tests.helpers import read

GRID = """\
W F1 M2 . .
F F1 W W F
F L L L1 L
L L1 L F W
G2 F C F F1
"""


def kingdoms(text):
    """Return the name and the kingdom of each player in the text of a game."""
    return [(player.name, player.kingdom) for player in read(text).players]
