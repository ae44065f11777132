"""Corrections of complete games. Each belongs to one phone, and is in memory until it is saved."""

from dataclasses import dataclass

from kdscore.entry.entry import Entry
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.phone.open_games import OpenGame
from kdscore.phone.stamps import game_stamp


@dataclass(eq=False, kw_only=True)
class Draft(OpenGame):
    """A copy of a complete game, which takes one phone's changes."""

    before: Entry  # the game when the correction began
    left_for: str = ""  # the page that the phone wanted, when it was asked about leaving

    def is_out_of_date(self, game: OpenGame) -> bool:
        """Return whether the real game has changed since this draft was begun."""
        return game_stamp(self.before) != game_stamp(game.entry)


class Drafts:
    """The drafts of all phones. A draft that changes nothing is dropped after each tap."""

    def __init__(self) -> None:
        self._drafts: dict[tuple[str, str], Draft] = {}  # by phone and address

    def find(self, phone: str, game: OpenGame) -> Draft | None:
        """Return the phone's draft of this game, or None if it has none."""
        return self._drafts.get((phone, game.address))

    def shown_to(self, phone: str, game: OpenGame) -> OpenGame:
        """Return the phone's draft of a game, or else the game."""
        return self.find(phone, game) or game

    def of_the_phone(self, phone: str) -> list[Draft]:
        """Return all the drafts that this phone has, of any game."""
        return [draft for (owner, _), draft in self._drafts.items() if owner == phone]

    def to_change(self, phone: str, game: OpenGame) -> OpenGame:
        """Return the game or the draft that a phone's change should be applied to.

        That is the game itself while it is being entered. For a complete game it is the phone's
        draft, which is begun if there is none yet.
        """
        if game.entry.finished and not self.find(phone, game):
            game.entry.review()  # otherwise "Before" would name no winner for a game with a problem
            entry = game.entry.as_a_draft()
            before = game.entry.as_a_draft()
            draft = Draft(game.address, game.saved, entry, said=game.said, before=before)
            self._drafts[phone, game.address] = draft
        return self.shown_to(phone, game)

    def drop_if_unchanged(self, phone: str, game: OpenGame) -> None:
        """Drop the phone's draft of this game if it is the same as when it was begun."""
        draft = self.find(phone, game)
        if not draft or game_stamp(draft.entry) != game_stamp(draft.before):
            return
        self.drop(phone, game.address)
        if draft.entry.contents == draft.before.contents is game.entry.contents:
            game.entry.take_over(draft.entry)  # so that what was undone can be redone

    def save(self, phone: str, game: OpenGame) -> None:
        """Replace the game with the phone's draft, save it, and end the draft.

        Raise `InputError` if the game has changed since the draft was begun.
        """
        draft = self._drafts[phone, game.address]
        if draft.is_out_of_date(game):
            raise InputError(tr("Not saved, because the game has been changed elsewhere."))
        self.drop(phone, game.address)
        game.entry.take_over(draft.entry)

    def drop(self, phone: str, address: str) -> Draft | None:
        """Remove and return the phone's draft of the game at this address, or None if none."""
        return self._drafts.pop((phone, address), None)
