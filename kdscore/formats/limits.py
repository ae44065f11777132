"""The limits on the size of input. Input that is past a limit is refused at once."""

FILE_BYTES = 256 * 1024
FILE_SIZE = f"{FILE_BYTES // 1024} KiB"
LOG_BYTES = 32_000_000
NESTING = 20
GRID_SIDE = 32
PLAYERS = 16
UNCLAIMED = 100  # photographed kingdoms without a player
NAME_LENGTH = 80

# These follow from the limits above, with room to spare, and keep a refusal quick.
VALUES = PLAYERS * (GRID_SIDE + 4) ** 2  # values in a YAML file, or tokens in a text file
LEGEND_ENTRIES = 200

GRID_TOO_BIG = f"This grid is past the limit of {GRID_SIDE}×{GRID_SIDE} squares. Trim it."
