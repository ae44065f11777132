"""A game's result in a few words, before and after a correction."""

from kdscore.entry.entry import Entry
from kdscore.language import tr, tr_count
from kdscore.messages.results import rules_in_play
from kdscore.messages.terms import listed


def before_and_after(before: Entry, after: Entry) -> tuple[list[str], list[str]]:
    """Return the phrases for each. The date and the rules are among them only if they differ."""
    pairs = [(_date(before), _date(after)), (_rules(before), _rules(after))]
    old = [one for one, other in pairs if one != other]
    new = [other for one, other in pairs if one != other]
    return [*old, *_scores(before), _outcome(before)], [*new, *_scores(after), _outcome(after)]


def _date(entry: Entry) -> str:
    return entry.contents.date or tr("No date")


def _rules(entry: Entry) -> str:
    return rules_in_play(entry.rules) or tr("No bonuses")


def _scores(entry: Entry) -> list[str]:
    standings = entry.result().players if entry.playing and not entry.contents.is_hidden else ()
    totals = {each.name: each.score.total for each in standings if not each.player.unfinished}
    return [f"{each.name} {totals.get(each.name, '?')}" for each in entry.players]


def _outcome(entry: Entry) -> str:
    if not entry.finished:
        return tr("The game is open again.")
    if entry.contents.is_hidden:
        return tr("Its result is hidden until it has been counted.")
    result = entry.result()
    if result.winner_is_open:
        return tr("The winner is not settled.")
    names = result.winners
    return tr_count("{players} wins.", "{players} win.", len(names), players=listed(names))
