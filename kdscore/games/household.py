"""Who plays in this home, and what a name brings to a seat: a colour, a head start and a level."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from kdscore.formats.contents import GameFile
from kdscore.games.folder import one_writer
from kdscore.games.household_file import Member, Members, member_of, read_members, save_members
from kdscore.messages.terms import colour_named, colour_of
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.player import COLOURS, Player, Preferences
from kdscore.model.text import fold_case


class Household:
    """The `known` players, who are only in memory, and then those of the games folder's file."""

    def __init__(self, known: Iterable[Player] = (), *, is_stored: bool = False) -> None:
        self._known = {each.key: member_of(each) for each in known}
        self._is_stored = is_stored

    def _stored(self) -> Members:
        return read_members() if self._is_stored else {}

    def _member(self, name: str) -> Member | None:
        return self._known.get(fold_case(name)) or self._stored().get(fold_case(name))

    def members(self) -> list[Player]:
        """Return everyone, the most recently seated first."""
        others = (each for key, each in self._stored().items() if key not in self._known)
        return list(map(_as_a_player, [*self._known.values(), *others]))

    def absent_from(self, contents: GameFile) -> list[Player]:
        """Return the members who have no seat in a game, the most recently seated first."""
        return [each for each in self.members() if not contents.find(each.name)]

    def find(self, name: str) -> Player | None:
        member = self._member(name)
        return _as_a_player(member) if member else None

    def is_new_in(self, game_id: str, name: str) -> bool:
        """Say whether the name was unknown before this game."""
        member = self._member(name)
        return not member or member.joined_in == game_id

    def prefer(self, player: Player) -> None:
        """Remember a player until the program ends."""
        self._known[player.key] = member_of(player)

    def set_counting(self, players: Sequence[Player]) -> None:
        """Store the counting levels of these players."""
        with one_writer():
            stored = self._stored()
            members = stored | self._known
            new = {
                p.key: members.get(p.key, member_of(p))._replace(counting=p.preferences.counting)
                for p in players
            }
            if self._is_stored:
                save_members(stored | new)
        self._known |= {
            k: each for k, each in new.items() if k in self._known or not self._is_stored
        }

    def remove(self, name: str) -> None:
        """Forget somebody. The games that they played stay as they are."""
        key = fold_case(name)
        self._known.pop(key, None)
        with one_writer():
            if self._is_stored:
                save_members({k: each for k, each in read_members().items() if k != key})

    def as_remembered(self, player: Player) -> Player:
        """A newly seated player, with the colour, head start and level that the name had before."""
        known = self.find(player.name) or player
        own = player.preferences
        colour = own.colour or ("" if colour_named(player.name) else known.preferences.colour)
        counting = own.counting or known.preferences.counting
        player = replace(player, preferences=Preferences(colour, counting))
        return replace(player, head_start=player.head_start or known.head_start)

    def with_colours(self, players: Sequence[Player]) -> tuple[Player, ...]:
        """Whoever has no colour gets a free one, and first one that nobody absent has."""
        coloured = without_shared_colours(players)
        if all(map(colour_of, coloured)):
            return coloured
        seated = [each.key for each in players]
        of_the_absent = {colour_of(each) for each in self.members() if each.key not in seated}
        free = [colour for colour in COLOURS if colour not in map(colour_of, coloured)]
        free.sort(key=lambda colour: colour in of_the_absent)
        given = []
        for player in coloured:
            if free and not colour_of(player):
                player = player.with_colour(free.pop(0))
            given.append(player)
        return tuple(given)


def _as_a_player(member: Member) -> Player:
    preferences = Preferences(member.colour, member.counting)
    return Player(member.name, NO_KINGDOM, head_start=member.head_start, preferences=preferences)


def without_shared_colours(players: Sequence[Player]) -> tuple[Player, ...]:
    """A colour stays with the player who is named after it, and else with the first."""
    taken = {colour_of(each) for each in players if not each.preferences.colour}
    kept = []
    for player in players:
        colour = player.preferences.colour
        kept.append(player.with_colour("") if colour in taken else player)
        taken.add(colour)
    return tuple(kept)
