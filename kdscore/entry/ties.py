"""The table's answer to a tie, which lasts only as long as that tie."""

from collections.abc import Iterable

from kdscore.formats.contents import GameFile
from kdscore.model.player import Player
from kdscore.referee.judge import referee
from kdscore.referee.standings import named_indexes


def ends_the_named_tie(before: GameFile, after: GameFile) -> bool:
    """Return whether a change makes the winners that the table named out of date.

    It does if it alters who is tied or their kingdoms, or leaves a named winner behind on points.
    """
    if not after.winners:
        return False
    was = leaders(before)
    now = leaders(after)
    if after.winners != before.winners:  # by an answer, a new name, a file or undo
        has_other_kingdoms = _on_the_table(before.players) != _on_the_table(after.players)
        return has_other_kingdoms and after.entering is None and not _named(after) <= now.keys()
    named = _named(before)
    if not named or not named <= was.keys():
        return False  # the names never answered a tie, and the result says so
    if len(was) == 1 or after.entering is not None:  # there was no tie, or it may still grow
        return not named <= now.keys()
    return now != was


def leaders(contents: GameFile) -> dict[int, object]:
    """Return by seat number the players with the most points, each with a value to compare.

    The value changes whenever that player's squares or score by hand do.
    """
    standings = referee(contents.game()).players if contents.players else ()
    most = max((each.score.total for each in standings), default=0)
    pairs = zip(contents.players, standings, strict=True)
    return _on_the_table(player for player, standing in pairs if standing.score.total == most)


def _on_the_table(players: Iterable[Player]) -> dict[int, object]:
    """Return by seat number each player's squares, squares taken off and score by hand."""
    return {p.seat: (p.kingdom.squares, p.taken_off, p.points_by_hand) for p in players}


def _named(contents: GameFile) -> set[int]:
    """Return the seat numbers of the players whom the table named as winners."""
    return {contents.players[index].seat for index in named_indexes(contents.game())}
