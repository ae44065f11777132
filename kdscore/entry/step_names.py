"""What Undo and Redo say that they did. No message names a score, which may still be a secret."""

from kdscore.entry.entry import Entry
from kdscore.entry.history import UndoStep
from kdscore.entry.progress import progress_of
from kdscore.language import tr
from kdscore.messages.terms import listed, where
from kdscore.model.player import Player


def taken_back(step: UndoStep) -> str:
    """Return the sentence that says which step was undone."""
    return tr("Taken back: {change}.", change=_name_of(step))


def done_again(step: UndoStep) -> str:
    """Return the sentence that says which step was redone."""
    return tr("Done again: {change}.", change=_name_of(step))


def whom_undo_changes(entry: Entry) -> list[str]:
    """Return the names of the players whom the next undo would change."""
    step = entry.step_to_undo()
    return [each.name for each in entry.players if step and step.changes(each)]


def _name_of(step: UndoStep) -> str:
    """Return a few words for what a step changed, such as "the change of rules"."""
    before = step.before
    after = step.after
    if before.options != after.options or step.switches_counting_first:
        return tr("the change of rules")
    if before.unclaimed != after.unclaimed:
        return tr("the last step with a photo")
    if step.changes_the_settings:
        return _of_the_players(step)
    changed = [(old, new) for old, new in step.pairs if old.seat in step.kingdoms]
    if len(changed) == 1:
        return _of_a_kingdom(*changed[0])
    if changed:
        return tr("the change for {players}", players=listed(new.name for _, new in changed))
    return tr("the answer to the tie") if before.winners != after.winners else tr("the new date")


def _of_the_players(step: UndoStep) -> str:
    """Return a few words for a step that changed who plays, or a player's settings."""
    staying = [old.seat for old, _ in step.pairs]
    if added := [each.name for each in step.after.players if each.seat not in staying]:
        return tr("adding {players}", players=listed(added))
    if removed := [each.name for each in step.before.players if each.seat not in staying]:
        return tr("removing {players}", players=listed(removed))
    for old, new in step.pairs:
        if old.name != new.name:
            return tr("the name {player}", player=new.name)
        if old.head_start != new.head_start:
            return tr("{player}'s head start", player=new.name)
        if old.preferences.counting != new.preferences.counting:
            return tr("the choice of who counts")
    return tr("the change of colours")


def _of_a_kingdom(old: Player, new: Player) -> str:
    """Return a few words for the change to one player's kingdom or score."""
    if old.points_by_hand != new.points_by_hand:
        return tr("{player}'s score", player=new.name)
    cells = {cell for cell, _ in old.kingdom.squares.items() ^ new.kingdom.squares.items()}
    if new.progress and not cells:
        cells = set(progress_of(old).holes ^ new.progress.holes)
    if len(cells) == 1:
        return tr("{player}'s {place}", player=new.name, place=where(cells.pop()))
    if not cells and old.unfinished and not new.unfinished:
        return tr("the end of {player}'s kingdom", player=new.name)
    return tr("the change for {players}", players=new.name)
