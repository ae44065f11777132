"""Fitting a board to a frame that has become smaller."""

from dataclasses import replace

from kdscore.entry import grid_edits
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player


def without_spare_margins(player: Player, size: int) -> Player:
    """For a frame that has become smaller. What refers to cells would not move with them."""
    if (
        player.reading.doubts
        or player.reading.guessed
        or player.reading.overruled
        or player.taken_off
    ):
        return player
    kingdom = Kingdom(grid_edits.trimmed(player.kingdom.rows, size))
    return player if kingdom == player.kingdom else replace(player, kingdom=kingdom, progress=None)
