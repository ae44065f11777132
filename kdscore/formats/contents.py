"""What a file says, before it is joined with the options and with other files into a game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kdscore.editions.game import Game
from kdscore.editions.rules import (
    LARGE_FRAME,
    SMALL_FRAME,
    Rules,
)
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.model.contestant import DraftLine
from kdscore.model.errors import SourceLocation, unknown
from kdscore.model.kingdom import NO_KINGDOM, Kingdom
from kdscore.model.player import Player
from kdscore.model.text import fold_case

_DOMINOES_OF_A_FINISHED_KINGDOM = 8  # of 12, which leaves room for many discards


class FreeText(NamedTuple):
    """The words in a game's file that change no result."""

    title: str = ""
    notes: str = ""
    comments: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # lines that are neither the title nor a part of the game


class Identity(NamedTuple):
    """What tells a game from the others in the games folder, and puts it in order among them."""

    id: str = ""
    begun_at: str = ""  # when its file in the games folder was first written; `SavedGame` sets it
    played: str = ""  # when it was last played, if format 5 noted that
    is_imported: bool = False


class Secrecy(NamedTuple):
    """Whether the phone page hides the scores and the winner until the children have counted."""

    counts_first: bool = False  # the setting, which the next game inherits
    is_hidden: bool = False  # whether the result is still a secret
    counted: tuple[str, ...] = ()  # the keys of the players who have counted while it was hidden


class GameFile(NamedTuple):
    """All that one file says, in any format."""

    players: tuple[Player, ...] = ()
    options: RuleOptions = NO_OPTIONS
    draft: tuple[DraftLine, ...] | None = None
    winners: tuple[str, ...] = ()  # as the table named them
    date: str = ""
    unclaimed: tuple[Player, ...] = ()  # photographed kingdoms that have no player yet
    entering: str | None = None  # while more players may come: whose row is next, or "" for a name
    duel_is_inherited: bool = False  # from the last game; then it lasts only while two play
    text: FreeText = FreeText()
    identity: Identity = Identity()
    secrecy: Secrecy = Secrecy()
    places: Mapping[str, SourceLocation] = {}  # where each key stands in the file

    def find(self, name: str) -> Player | None:
        """Return the player of this name, ignoring case, or None if there is none."""
        key = fold_case(name)
        return next((each for each in self.players if each.key == key), None)

    def player(self, name: str) -> Player:
        """Return the player of this name, or raise `InputError` if there is none."""
        player = self.find(name)
        if not player:
            raise unknown(name, [each.name for each in self.players] or ["a name"], "player")
        return player

    def with_player(self, player: Player) -> "GameFile":
        """Return the game with this player in place of the one who has the same name."""
        return self.with_players(
            player if each.key == player.key else each for each in self.players
        )

    def with_players(self, players: Iterable[Player]) -> "GameFile":
        """Return the game with these players in place of all its own."""
        return self._replace(players=tuple(players))

    def with_id(self, game_id: str) -> "GameFile":
        return self._replace(identity=self.identity._replace(id=game_id))

    def with_begun_at(self, moment: str) -> "GameFile":
        """Return the game with this text as the time at which it was begun."""
        return self._replace(identity=self.identity._replace(begun_at=moment))

    def with_the_result_hidden(self, is_hidden: bool) -> "GameFile":
        return self._replace(secrecy=self.secrecy._replace(is_hidden=is_hidden))

    @property
    def kingdoms(self) -> tuple[Player, ...]:
        """Return all players, followed by the photographed kingdoms that have no player yet."""
        return *self.players, *self.unclaimed

    @property
    def is_empty(self) -> bool:
        """Return whether the game has no more than names and rules: no square, score or photo."""
        return not self.unclaimed and all(each.is_waiting for each in self.players)

    @property
    def lacks_a_kingdom(self) -> bool:
        """Return whether some kingdom is not marked as done, or has no player yet."""
        return bool(self.unclaimed) or any(each.unfinished for each in self.players)

    @property
    def is_half_entered(self) -> bool:
        """Return whether more players may come, or some kingdom is not done or has no player."""
        return self.entering is not None or self.lacks_a_kingdom

    @property
    def is_finished(self) -> bool:
        """Return whether the game has players, and nothing is still to be entered."""
        return bool(self.players) and not self.is_half_entered

    @property
    def may_lose_squares(self) -> bool:
        """Return whether squares may come off for a misplay, which can lower a score."""
        return self.options.misplays == "remove" or any(each.taken_off for each in self.players)

    @property
    def frame_size(self) -> int:
        """Return the side of the frame that the kingdoms must fit, which is 5 or 7.

        If it depends on how many play and more players may come, it follows the grids so far.
        """
        players = self.players
        rules = self.options.rules(players)
        if self.entering is None or self.options.frame or len(rules.frame_sizes) == 1:
            return rules.size
        grids = [each.kingdom.rows for each in players if each.kingdom != NO_KINGDOM]
        if grids:
            side = max(max(len(rows), len(rows[0])) for rows in grids)
            return LARGE_FRAME if side >= LARGE_FRAME else SMALL_FRAME
        were_seated_together = len(players) > 1 and all(each.is_waiting for each in players)
        return rules.size if were_seated_together else rules.frame_sizes[0]

    @property
    def rules(self) -> Rules:
        """Return the rules that the options give for these players and this frame."""
        rules = self.options.rules(self.players)
        return rules if self.entering is None else rules.for_frame(self.frame_size)

    def game(self, files: Sequence[str] = ()) -> Game:
        """Return the game for the referee to judge, which names the `files` that it came from.

        Every command makes its game here, so that all reach the same verdict.
        """
        rules = self.rules
        return Game(
            tuple(each.as_a_contestant() for each in self.players),
            rules,
            self.draft,
            tuple(files),
            title=self.text.title,
            date=self.date,
            half_entered=self.is_half_entered,
            unread=self.text.unread,
            winners=self.winners,
            is_imported=self.identity.is_imported,
            frame_is_in_doubt=rules.size != SMALL_FRAME and self._may_be_an_ordinary_game,
        )

    @property
    def _may_be_an_ordinary_game(self) -> bool:
        """Return whether every kingdom is a finished 5×5 one, and the table named no frame.

        It is False without an id, because only a game that kdscore saved can have inherited its
        frame.
        """
        if not self.identity.id or not self.is_finished or self.options.frame:
            return False
        kingdoms = [each.kingdom for each in self.players if each.points_by_hand is None]
        return bool(kingdoms) and all(map(_is_a_finished_small_kingdom, kingdoms))


def _is_a_finished_small_kingdom(kingdom: Kingdom) -> bool:
    """Return whether a kingdom fits 5×5, and has enough dominoes to be a finished one."""
    dominoes = kingdom.landscape.bit_count() // 2
    return dominoes >= _DOMINOES_OF_A_FINISHED_KINGDOM and kingdom.extent.fits(SMALL_FRAME)
