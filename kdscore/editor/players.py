"""Changes to the players: names, counts, scores by hand, and whole kingdoms that arrive."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kdscore.editor.dialogs import Action, Dialog, Form, Menu, Option
from kdscore.editor.session import Session, frame_for, is_empty
from kdscore.formats.contents import GameFile
from kdscore.formats.grid.counts import whole_number
from kdscore.formats.grid.players import checked_name
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.player import Player


class PlayerActions:
    """Most act on the player whose board is shown."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def _change_player(self, **fields: Any) -> None:
        self.session.change(players=self.session.with_player(self.session.state.current, **fields))

    def rename(self, player: Player) -> Form:
        def submit(fields: dict[str, str]) -> None:
            self._change_player(name=self.session.free_name(fields["Name"], player))

        return Form(f"Rename {player.name}", {"Name": player.name}, submit)

    def by_hand(self, player: Player) -> Form:
        def submit(fields: dict[str, str]) -> None:
            points = whole_number(fields["Points"], "points", NOWHERE)
            players = list(self.session.state.players)
            players[self.session.state.current] = Player(
                player.name, NO_KINGDOM, points_by_hand=points
            )
            self.session.change(players=tuple(players), cursor=(1, 1))

        return Form(f"{player.name}'s score, in place of a kingdom", {"Points": ""}, submit)

    def counts(self, then: Action = lambda: None) -> Form:
        player = self.session.player
        assert player

        def submit(fields: dict[str, str]) -> Dialog | None:
            names = {label.lower(): text for label, text in fields.items()}
            self._change_player(
                counts={n: whole_number(names[n] or "0", n, NOWHERE) for n in names}
            )
            return then()

        fields = {
            c.name.capitalize(): str(player.counts.get(c.name, 0))
            for c in self.session.rules.counts
        }
        return Form(f"What else does {player.name} have?", fields, submit)

    def swap(self, player: Player) -> Menu:
        def swap(other: Player) -> None:
            given = {
                player.name: replace(other, name=player.name),
                other.name: replace(player, name=other.name),
            }
            players = tuple(given.get(each.name, each) for each in self.session.state.players)
            self.session.change(players=players, cursor=(1, 1))

        others = [
            Option(p.name, partial(swap, p)) for p in self.session.state.players if p is not player
        ]
        if not others:
            raise InputError("There is no other player yet.")
        return Menu(f"Whose kingdom is this, if not {player.name}'s?", others)

    def remove(self, player: Player) -> None:
        players = tuple(each for each in self.session.state.players if each is not player)
        finished = self.session.state.finished and bool(players)
        self.session.change(players=players, cursor=(1, 1), finished=finished)

    def ask_names(self, indexes: Sequence[int]) -> Form:
        """Ask whose kingdoms these are. Until then, they are named after their files."""

        def submit(fields: dict[str, str]) -> None:
            players = list(self.session.state.players)
            for index, name in zip(indexes, fields.values(), strict=True):
                players[index] = replace(
                    players[index], name=checked_name(name, NOWHERE), named=True
                )
            if len({player.key for player in players}) < len(players):
                raise InputError("Two players have the same name. Change one.")
            self.session.change(players=tuple(players))

        names = [self.session.state.players[index].name for index in indexes]
        return Form("Whose kingdom is this?", {f"From {name}": name for name in names}, submit)

    def play_again(self, last: GameFile) -> None:
        """Take the players and rules of an earlier game, without its quests or its ruling."""
        options = last.options._replace(misplays=None, quests=()).plus(self.session.state.options)
        names = (Player(player.name, NO_KINGDOM) for player in last.players)
        self.session.add_players(names, options=options, size=frame_for(options, last.players))

    def take(self, new: Sequence[Player], shown: int | None) -> list[int]:
        """Add kingdoms, and return their indexes.

        Those without a name fill the empty boards, starting at the one that is shown.
        """
        players = list(self.session.state.players)
        empty = (index for index, each in enumerate(players) if is_empty(each))
        free = sorted(empty, key=lambda index: index != shown)
        added, filled = [], []
        for player in new:
            if free and not player.named:
                filled.append(index := free.pop(0))
                players[index] = replace(player, name=players[index].name, named=True)
            else:
                added.append(player)
        if filled:
            self.session.change(players=tuple(players))
        if added:
            self.session.add_players(added)
        return [*filled, *range(len(players), len(players) + len(added))]
