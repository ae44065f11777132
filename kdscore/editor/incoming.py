"""Kingdoms that arrive from photos, files or a paste, and the question of whose each is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kdscore.editor.dialogs import Board, Dialog, Field, Option
from kdscore.editor.session import Session
from kdscore.entry import photos, seats
from kdscore.entry.album import Improvement
from kdscore.entry.seats import check_retake, free_name
from kdscore.formats import limits
from kdscore.formats.contents import GameFile
from kdscore.formats.grid.players import checked_name
from kdscore.formats.rule_options import NO_OPTIONS
from kdscore.language import tr
from kdscore.messages.terms import listed
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.player import Player
from kdscore.model.text import quoted


class IncomingKingdoms:
    """Kingdoms that have just been read, and the questions that give each to a player.

    The game does not change until every kingdom has its player, so cancelling is harmless.
    """

    def __init__(
        self, session: Session, files: Sequence[GameFile], improvements: Sequence[Improvement] = ()
    ) -> None:
        self.session = session
        self.entry = session.entry
        self.files = files
        self.improvements = improvements
        self.new = [player for file in files for player in file.players]
        self.seated: list[Player] = []

    def seat(self, typed_name: Field | None = None) -> Dialog | None:
        """Give the kingdoms to players, and return a dialog for the first whose player is unclear.

        Return None once all are in the game. A lone kingdom without a name takes the text of the
        field `typed_name`.
        """
        entry = self.entry
        shown = self.session.player
        new = self.new
        if typed_name and typed_name.text.strip() and len(new) == 1 and not new[0].named:
            name = checked_name(typed_name.text.strip().removesuffix(":"), NOWHERE)
            new[0] = replace(new[0], name=name, named=True)
            typed_name.text = ""
        arriving = {each.key for each in new}
        free = [each.name for each in entry.players if each.is_waiting and each.key not in arriving]
        free.sort(key=lambda name: not shown or name != shown.name)
        may_be_a_retake = len(new) == 1 and shown and not shown.is_waiting
        if len(new) == len(self.files) and not may_be_a_retake:  # a table's photo has no order
            for index, player in enumerate(new):
                namesake = entry.contents.find(player.name)
                if not player.named and namesake and namesake.is_waiting:
                    new[index] = replace(player, named=True)
                elif not player.named and free:
                    new[index] = replace(player, name=free.pop(0), named=True)
        return self._seat_the_next()

    def _seat_the_next(self) -> Dialog | None:
        """Give the next kingdom to its player, or return the dialog that asks whose it is.

        When none is left, add them all to the game, say who was filled in, and return None.
        """
        if len(self.seated) < len(self.new):
            player = self.new[len(self.seated)]
            is_plain = player.named and not self._has_a_kingdom(player)
            return self._give(player.name) if is_plain else self._ask_whose(player)
        if self.seated:
            rules = NO_OPTIONS.plus(*(file.options for file in self.files))
            household = self.entry.household
            self.entry.apply(seats.put_players, household, self.seated, rules, self.improvements)
            first = next((each for each in self.seated if each.reading.doubts), self.seated[0])
            self.session.go_to(self.session.index_of(first.name))
            self.session.is_protected = not first.is_waiting and not first.reading.doubts
        if filled := [each.name for each in self.seated if not each.is_waiting]:
            self.session.message = tr("Filled in: {players}.", players=listed(filled))
        for file in self.files:
            for text in file.text.unread:
                self.session.message += " " + tr("Left out: {text}.", text=quoted(text))
        return None

    def _has_a_kingdom(self, player: Player) -> bool:
        """Return whether this name already has a kingdom or a score, in the game or just given."""
        others = [*self.entry.players, *self.seated]
        return any(each.key == player.key and not each.is_waiting for each in others)

    def _give(self, name: str) -> Dialog | None:
        """Give the next kingdom to this name, and return the next question, or None if done."""
        kingdom = replace(self.new[len(self.seated)], name=name)
        check_retake(self.entry.contents, kingdom, name)
        self.seated.append(kingdom)
        return self._seat_the_next()

    def _ask_whose(self, player: Player) -> Dialog:
        """Return the dialog that shows a kingdom and asks whose it is."""
        given = {each.key for each in self.seated}
        shown = self.session.player
        others = [each for each in self.entry.players if each.key not in given]
        others.sort(key=lambda each: (each.key != player.key, each is not shown))
        options = [Option(p.name, partial(self._give, p.name)) for p in others if p.is_waiting]
        name = player.spoken_name[: limits.NAME_LENGTH]
        if not self._has_a_kingdom(player) and not self.entry.players:
            options.append(Option(tr("Call it {player}", player=name), partial(self._give, name)))
        options.append(Option(tr("Leave this kingdom out"), self._skip))
        for each in others:
            if not each.is_waiting:
                label = tr("Replace {player}'s kingdom", player=each.name)
                options.append(Option(label, partial(self._give, each.name)))
        count = f" ({len(self.seated) + 1}/{len(self.new)})" if len(self.new) > 1 else ""
        notes = [tr("Type a name, or choose below.")]
        field = Field(tr("Name"), self._give_to_the_typed_name)
        return Dialog(tr("Whose kingdom is this?") + count, options, field, notes, [Board(player)])

    def _give_to_the_typed_name(self, name: str) -> Dialog | None:
        """Give the next kingdom to a typed name, and return the next question, or None if done.

        If that player already has a kingdom, return the question whether to replace it.
        """
        named = replace(self.new[len(self.seated)], name=checked_name(name, NOWHERE))
        if not self._has_a_kingdom(named):
            return self._give(named.name)
        if any(each.key == named.key for each in self.seated):
            raise InputError(
                tr("{player} has just been given a kingdom. Type another name.", player=named.name)
            )
        keep = Option(
            tr("No, keep the old one"), partial(self._ask_whose, self.new[len(self.seated)])
        )
        options = [keep, Option(tr("Yes, replace it"), partial(self._give, named.name))]
        return Dialog(
            tr("Replace {player}'s kingdom with this one?", player=named.name),
            options,
            boards=[Board(named)],
        )

    def _skip(self) -> Dialog | None:
        """Leave the next kingdom out, and return the next question, or None if done."""
        del self.new[len(self.seated)]
        self.session.message = tr("That kingdom was left out.")
        return self._seat_the_next()


def ask_about_unclaimed(session: Session) -> Dialog | None:
    """Return the dialog that asks whose a photographed kingdom is, or None if all have players.

    A phone may have left such kingdoms in the game. Each answer leads to the next one's dialog.
    """
    entry = session.entry
    if not entry.contents.unclaimed:
        return None

    def give(name: str | None) -> Dialog | None:
        """Give the kingdom to this name, or drop it for None, and return the next dialog if any."""
        entry.apply(photos.claim, entry.household, name)
        return ask_about_unclaimed(session)

    def typed(name: str) -> Dialog | None:
        """Give the kingdom to a typed name, new or of an empty seat, and return the next dialog."""
        player = entry.contents.find(name.strip())
        if player and player.is_waiting:
            return give(player.name)
        return give(free_name(entry.contents, name))

    options = [Option(tr("Decide later"), lambda: None)]
    options += [Option(p.name, partial(give, p.name)) for p in entry.players if p.is_waiting]
    options.append(Option(tr("Leave this kingdom out"), partial(give, None)))
    notes = [tr("Type a name, or choose below.")]
    boards = [Board(entry.contents.unclaimed[0])]
    return Dialog(tr("Whose kingdom is this?"), options, Field(tr("Name"), typed), notes, boards)
