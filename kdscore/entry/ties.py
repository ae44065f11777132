"""The table's answer to a tie, which lasts only as long as that tie."""

from kdscore.formats.contents import GameFile
from kdscore.model.player import Player
from kdscore.referee.judge import referee
from kdscore.referee.standings import may_be_named, named_indexes


def ends_the_named_tie(before: GameFile, after: GameFile) -> bool:
    """Say whether a change alters the tie or its kingdoms, or leaves a named winner behind."""
    if not after.winners:
        return False
    if after.entering is None and _changes_who_may_win(before, after):
        return True
    if after.winners != before.winners:
        return False
    named = _named(before)
    tied_before = _tied(before)
    if not named or not named <= tied_before.keys():
        return False  # they never were an answer, and the result says so
    tied_after = _tied(after)
    if after.entering is not None:  # the others of the tie may still be coming
        return any(tied_after.get(seat) != tied_before[seat] for seat in named)
    return tied_after != tied_before


def is_in_the_tie(player: Player, contents: GameFile) -> bool:
    return player.seat in _tied(contents)


def _changes_who_may_win(before: GameFile, after: GameFile) -> bool:
    """A winner who never had the most points stays as written, and the result says so."""
    if _totals(after) == _totals(before):
        return False
    was_right = after.winners != before.winners or _names_leaders(before)
    return was_right and not _names_leaders(after)


def _totals(contents: GameFile) -> dict[int, int]:
    """Return the points of each seat whose kingdom is done."""
    standings = referee(contents.game()).players if contents.players else ()
    return {each.player.seat: each.score.total for each in standings if not each.player.unfinished}


def _names_leaders(contents: GameFile) -> bool:
    totals = _totals(contents)
    leaders = {seat for seat, total in totals.items() if total == max(totals.values())}
    named = _named(contents)
    return bool(named) and named <= leaders


def _named(contents: GameFile) -> set[int]:
    """Return the seats of those whom the table named as winners."""
    game = contents.game()
    return {game.players[index].seat for index in named_indexes(game)}


def _tied(contents: GameFile) -> dict[int, object]:
    """Return what each seat of the tie has on the table."""
    game = contents.game()
    scores = [each.score for each in referee(game).players] if game.players else []
    tied = (game.players[index] for index in may_be_named(scores, game.rules))
    return {p.seat: (p.kingdom.squares, p.taken_off, p.points_by_hand) for p in tied}
