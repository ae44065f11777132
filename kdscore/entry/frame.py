"""Which frame a game has, which in some games depends on how many play."""

from dataclasses import replace

from kdscore.editions.rules import LARGE_FRAME, SMALL_FRAME
from kdscore.entry import grid_edits
from kdscore.formats.contents import GameFile
from kdscore.model.kingdom import NO_KINGDOM, Kingdom
from kdscore.model.player import Player


def frame_size(contents: GameFile) -> int:
    """That of the result. While more players may come, it is that of the grids so far."""
    players = contents.players
    rules = contents.options.rules(players)
    if contents.entering is None or contents.options.frame or len(rules.frame_sizes) == 1:
        return rules.size
    grids = [each.kingdom.rows for each in players if each.kingdom != NO_KINGDOM]
    if grids:
        side = max(max(len(rows), len(rows[0])) for rows in grids)
        return LARGE_FRAME if side >= LARGE_FRAME else SMALL_FRAME
    were_seated_together = len(players) > 1 and all(each.is_waiting for each in players)
    return rules.size if were_seated_together else rules.frame_sizes[0]


def without_spare_margins(player: Player, size: int) -> Player:
    """For a frame that has become smaller. What refers to cells would not move with them."""
    if player.doubts or player.guessed or player.overruled:
        return player
    kingdom = Kingdom(grid_edits.trimmed(player.kingdom.rows, size))
    return player if kingdom == player.kingdom else replace(player, kingdom=kingdom, progress=None)
