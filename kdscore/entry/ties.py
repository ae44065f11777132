"""The table's answer to a tie, which lasts only as long as that tie."""

from kdscore.entry.changed_result import outcome_of
from kdscore.formats.contents import GameFile
from kdscore.referee.judge import referee
from kdscore.referee.standings import may_be_named, named_indexes


def ends_the_named_tie(before: GameFile, after: GameFile) -> bool:
    """Whether a change gives another tie, or none, or leaves a named winner with fewer points."""
    if not after.winners:
        return False
    if after.entering is None and _changes_who_may_win(before, after):
        return True
    if after.winners != before.winners:
        return False
    named = _named(before)
    if not named:
        return False
    tied_before = _tied(before)
    if not named <= tied_before:
        return False  # they never were an answer, and the result says so
    tied_after = _tied(after)
    if after.entering is not None:  # the others of the tie may still be coming
        return not named <= tied_after
    return tied_after != tied_before


def _changes_who_may_win(before: GameFile, after: GameFile) -> bool:
    """A winner who never had the most points stays as written, and the result says so."""
    if outcome_of(after).totals == outcome_of(before).totals:
        return False
    was_right = after.winners != before.winners or _names_leaders(before)
    return was_right and not _names_leaders(after)


def _names_leaders(contents: GameFile) -> bool:
    totals = outcome_of(contents).totals
    most = max((total or 0 for total in totals), default=0)
    leaders = {p.key for p, total in zip(contents.players, totals, strict=True) if total == most}
    named = _named(contents)
    return bool(named) and named <= leaders


def _named(contents: GameFile) -> set[str]:
    game = contents.game()
    return {game.players[index].key for index in named_indexes(game)}


def _tied(contents: GameFile) -> set[str]:
    game = contents.game()
    scores = [each.score for each in referee(game).players] if game.players else []
    return {game.players[index].key for index in may_be_named(scores, game.rules)}
