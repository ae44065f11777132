"""One player's score while the game is still being entered."""

from kdscore.entry.entry import Entry
from kdscore.model.player import Player
from kdscore.referee.result import Standing, Verdict
from kdscore.referee.scoring import score_players


def standing_of(player: Player, entry: Entry) -> Standing | None:
    """Return a standing with the player's score as the result has it, or None for an empty seat.

    Only its score can be relied on: to be quick, the game is judged only if squares may come off.
    """
    if player not in entry.playing:
        return None
    index = entry.playing.index(player)
    if entry.contents.may_lose_squares:
        return entry.result().players[index]
    scores = score_players(entry.playing, entry.rules)
    return Standing(player, 0, scores[index], Verdict(()))
