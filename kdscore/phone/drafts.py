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
        return game_stamp(self.before) != game_stamp(game.entry)


class Drafts:
    """Between two taps, every draft differs from its game."""

    def __init__(self) -> None:
        self._drafts: dict[tuple[str, str], Draft] = {}  # by phone and address

    def find(self, phone: str, game: OpenGame) -> Draft | None:
        return self._drafts.get((phone, game.address))

    def shown_to(self, phone: str, game: OpenGame) -> OpenGame:
        """Return the phone's draft of a game, or else the game."""
        return self.find(phone, game) or game

    def of_the_phone(self, phone: str) -> list[Draft]:
        return [draft for (owner, _), draft in self._drafts.items() if owner == phone]

    def to_change(self, phone: str, game: OpenGame) -> OpenGame:
        """Return what takes a phone's change: the game while it is entered, or else a draft."""
        if game.entry.finished and not self.find(phone, game):
            game.entry.review()  # or a game with a problem would have no winner before
            entry = game.entry.as_a_draft()
            before = game.entry.as_a_draft()
            draft = Draft(game.address, game.saved, entry, said=game.said, before=before)
            self._drafts[phone, game.address] = draft
        return self.shown_to(phone, game)

    def drop_if_unchanged(self, phone: str, game: OpenGame) -> None:
        draft = self.find(phone, game)
        if not draft or game_stamp(draft.entry) != game_stamp(draft.before):
            return
        self.drop(phone, game.address)
        if draft.entry.contents == draft.before.contents is game.entry.contents:
            game.entry.take_over(draft.entry)  # so that what was undone can be redone

    def save(self, phone: str, game: OpenGame) -> None:
        draft = self._drafts[phone, game.address]
        if draft.is_out_of_date(game):
            raise InputError(tr("Not saved, because the game has been changed elsewhere."))
        self.drop(phone, game.address)
        game.entry.take_over(draft.entry)

    def drop(self, phone: str, address: str) -> Draft | None:
        return self._drafts.pop((phone, address), None)
