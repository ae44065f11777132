"""Changes to how far a game has been entered: opening it, going on with a player, and finishing."""

from collections.abc import Sequence
from dataclasses import replace

from kdscore.entry.seats import empty_seat
from kdscore.entry.squares import as_done
from kdscore.formats.contents import GameFile
from kdscore.formats.grid.players import checked_name
from kdscore.language import tr
from kdscore.messages.terms import listed
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.text import fold_case


class EmptySeatError(InputError):
    """A game cannot be finished while these players have only a name."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tr("There is no kingdom yet for {players}.", players=listed(names)))
        self.names = names


def as_opened(contents: GameFile) -> GameFile:
    """Return a file's contents ready for entering, with what formats 1 to 3 leave unsaid.

    Those formats give the player being entered no seat yet, and mark no kingdom as unfinished.
    """
    players = list(contents.players)
    entering = contents.entering
    if not players and entering is None:
        entering = ""
    if entering and not contents.find(entering):
        players.append(empty_seat(checked_name(entering, NOWHERE)))
    for index, player in enumerate(players):
        if player.kingdom == NO_KINGDOM:  # a file has one hole in place of a kingdom to come
            player = replace(player, kingdom=NO_KINGDOM)
        if entering is not None and not contents.identity.id:
            was_being_typed = player.key == fold_case(entering) and player.points_by_hand is None
            if was_being_typed or player.is_waiting or player.hopeless_doubt:
                player = replace(player, unfinished=True)
        players[index] = player
    return contents._replace(players=tuple(players), entering=entering)


def go_on_with(contents: GameFile, name: str) -> GameFile:
    """Store whose kingdom is being entered or, with "", that a name comes next."""
    return contents._replace(entering=name)


def finish(contents: GameFile) -> GameFile:
    """Store that no more players will come, and mark every kingdom as done.

    It raises `InputError` if there is no player, a seat is empty, or a row may lack a square.
    """
    if not contents.players:
        raise InputError(tr("No kingdom was entered."))
    if empty := [each.name for each in contents.players if each.is_waiting]:
        raise EmptySeatError(empty)
    players = tuple(as_done(each, contents) for each in contents.players)
    return contents._replace(players=players, entering=None)
