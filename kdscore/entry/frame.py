"""Fitting the boards to a frame that has become smaller."""

from dataclasses import replace

from kdscore.entry import grid_edits
from kdscore.formats.contents import GameFile
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player


def fitted_to_a_smaller_frame(contents: GameFile) -> GameFile:
    """Return the game without the empty rows and columns that lie outside its frame."""
    size = contents.frame_size
    return contents.with_players(_without_spare_margins(each, size) for each in contents.players)


def _without_spare_margins(player: Player, size: int) -> Player:
    """Return the player with as much empty margin cut off as it takes to fit a frame of this size.

    A kingdom with doubts, guesses or squares taken off stays, because their cells would not move.
    """
    reading = player.reading
    if reading.doubts or reading.guessed or reading.overruled or player.taken_off:
        return player
    kingdom = Kingdom(grid_edits.trimmed(player.kingdom.rows, size))
    return player if kingdom == player.kingdom else replace(player, kingdom=kingdom, progress=None)
