"""The people who play in this home, each with a colour, a head start and a counting level."""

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
    """The `known` players, kept only in memory, and if `is_stored` those of the household's file.

    A known player counts before a stored one of the same name.
    """

    def __init__(self, known: Iterable[Player] = (), *, is_stored: bool = False) -> None:
        self._known = {each.key: member_of(each) for each in known}
        self._is_stored = is_stored

    def _stored(self) -> Members:
        """Read the members in the household's file, or return none if it is not stored."""
        return read_members() if self._is_stored else {}

    def _member(self, name: str) -> Member | None:
        """Return the known or else the stored member of this name, or None."""
        return self._known.get(fold_case(name)) or self._stored().get(fold_case(name))

    def members(self) -> list[Player]:
        """Return everyone as a player without a kingdom, the most recently seated first."""
        others = (each for key, each in self._stored().items() if key not in self._known)
        return list(map(_as_a_player, [*self._known.values(), *others]))

    def absent_from(self, contents: GameFile) -> list[Player]:
        """Return the members who have no seat in a game, the most recently seated first."""
        return [each for each in self.members() if not contents.find(each.name)]

    def find(self, name: str) -> Player | None:
        """Return the member of this name as a player without a kingdom, or else None."""
        member = self._member(name)
        return _as_a_player(member) if member else None

    def is_new_in(self, game_id: str, name: str) -> bool:
        """Return whether a name is unknown, or was first used in the game with this id."""
        member = self._member(name)
        return not member or member.joined_in == game_id

    def prefer(self, player: Player) -> None:
        """Remember a player's settings in memory only, where they count before the stored ones."""
        self._known[player.key] = member_of(player)

    def set_counting(self, players: Sequence[Player]) -> None:
        """Store the counting levels of these players, and add any who are not members yet."""
        with one_writer():
            stored = self._stored()
            members = stored | self._known
            new = {}
            for player in players:
                member = members.get(player.key, member_of(player))
                new[player.key] = member._replace(counting=player.preferences.counting)
            if self._is_stored:
                save_members(stored | new)
        for key, member in new.items():
            if key in self._known or not self._is_stored:
                self._known[key] = member

    def remove(self, name: str) -> None:
        """Remove somebody from the household. The games that they played stay as they are."""
        key = fold_case(name)
        self._known.pop(key, None)
        with one_writer():
            if self._is_stored:
                save_members({k: each for k, each in read_members().items() if k != key})

    def as_remembered(self, player: Player) -> Player:
        """Return the player, with the name's stored colour, head start and level where unset."""
        known = self.find(player.name) or player
        own = player.preferences
        colour = own.colour or ("" if colour_named(player.name) else known.preferences.colour)
        counting = own.counting or known.preferences.counting
        player = replace(player, preferences=Preferences(colour, counting))
        return replace(player, head_start=player.head_start or known.head_start)

    def with_colours(self, players: Sequence[Player]) -> tuple[Player, ...]:
        """Return the players, each with a colour of their own for as long as colours are left.

        Whoever needs one first gets a colour that no absent member has.
        """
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
    """Return a member as a player without a kingdom."""
    preferences = Preferences(member.colour, member.counting)
    return Player(member.name, NO_KINGDOM, head_start=member.head_start, preferences=preferences)


def without_shared_colours(players: Sequence[Player]) -> tuple[Player, ...]:
    """Return the players, with a colour taken from anybody who has another player's.

    A colour stays with the player who is named after it, or else with the first who has it.
    """
    taken = {colour_of(each) for each in players if not each.preferences.colour}
    kept = []
    for player in players:
        colour = player.preferences.colour
        kept.append(player.with_colour("") if colour in taken else player)
        taken.add(colour)
    return tuple(kept)
