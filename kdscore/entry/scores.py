"""Changes to the numbers that a person types: a score by hand, and counts such as coins."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from kdscore.entry.seats import put_players
from kdscore.formats.contents import GameFile
from kdscore.formats.grid.players import hand_scored
from kdscore.games.household import Household
from kdscore.model.errors import NOWHERE


def set_score(contents: GameFile, household: Household, name: str, points: str) -> GameFile:
    """Put a number or a sum in place of a player's kingdom, or add a player with that score."""
    scored = hand_scored(name, points, NOWHERE)
    if seated := contents.find(name):
        scored = replace(scored, counts=seated.counts, claims=seated.claims)
    return put_players(contents, household, [scored])


def set_counts(
    contents: GameFile, name: str, counts: Mapping[str, int], claims: Iterable[str] = ()
) -> GameFile:
    """Replace a player's counts, and add to the awards that the player claims."""
    player = contents.player(name)
    return contents.with_player(replace(player, counts=counts, claims=player.claims.union(claims)))
