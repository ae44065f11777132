"""A game's result in a few words, before and after a correction."""

from kdscore.entry.entry import Entry
from kdscore.language import tr, tr_count
from kdscore.messages.results import rules_in_play
from kdscore.messages.terms import listed


def before_and_after(before: Entry, after: Entry) -> tuple[list[str], list[str]]:
    """Return short phrases that sum up a game before a correction, and others for after it.

    Each list has the players' totals and the outcome. The date and the rules are included only if
    they differ. While the result is hidden, a total only shows whether it has changed.
    """
    pairs = [(_date(before), _date(after)), (_rules(before), _rules(after))]
    old = [one for one, other in pairs if one != other]
    new = [other for one, other in pairs if one != other]
    was = _totals(before)
    for entry, phrases in (before, old), (after, new):
        for name, total in _totals(entry).items():
            if entry.contents.secrecy.is_hidden and total != "?":
                total = "?" if total == was.get(name) else tr("(changed)")
            phrases.append(f"{name} {total}")
        phrases.append(_outcome(entry))
    return old, new


def _date(entry: Entry) -> str:
    """Return the game's date as it is written, or the words "No date"."""
    return entry.contents.date or tr("No date")


def _rules(entry: Entry) -> str:
    """Return the rules in play as a phrase, or the words "No bonuses"."""
    return rules_in_play(entry.rules) or tr("No bonuses")


def _totals(entry: Entry) -> dict[str, str]:
    """Return each player's total as text, by name. It is "?" while the kingdom is not done."""
    standings = entry.result().players if entry.playing else ()
    done = {each.name: str(each.score.total) for each in standings if not each.player.unfinished}
    return {each.name: done.get(each.name, "?") for each in entry.players}


def _outcome(entry: Entry) -> str:
    """Return a sentence that names the winner, or says why no winner can be named."""
    if not entry.finished:
        return tr("The game is open again.")
    if entry.contents.secrecy.is_hidden:
        return tr("Its result is hidden until it has been counted.")
    result = entry.result()
    if result.winner_is_open:
        return tr("The winner is not settled.")
    names = result.winners
    return tr_count("{players} wins.", "{players} win.", len(names), players=listed(names))
