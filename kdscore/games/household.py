"""Who has played, and what each had last time. It is worked out from the saved games."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from kdscore.games.folder import Listed, listed_games, read_game_file
from kdscore.messages.terms import colour_named, colour_of
from kdscore.model.player import COLOURS, Player
from kdscore.model.text import fold_case


class Household:
    """`games` gives those to remember from, the most recent first. `known` come before them."""

    def __init__(
        self, games: Callable[[], Sequence[Listed]] = tuple, known: Sequence[Player] = ()
    ) -> None:
        self._games = games
        self._known = list(known)

    def listed_once(self) -> "Household":
        """Return a copy for several questions in a row, which lists the games only once."""
        return Household(cache(self._games), self._known)

    def prefer(self, player: Player) -> None:
        self._known.insert(0, player)

    def find(self, name: str) -> Player | None:
        """As in the last game in which the name had a seat. A log knows of no head start."""
        imported = None
        for player, is_imported in self._seats():
            if player.key == fold_case(name):
                if not is_imported:
                    return player
                imported = imported or player
        return imported

    def members(self) -> list[Player]:
        """Each as `find` gives it, the most recent first."""
        members: dict[str, Player] = {}
        settled = set()
        for player, is_imported in self._seats():
            members.setdefault(player.key, player)
            if not is_imported and player.key not in settled:
                members[player.key] = player
                settled.add(player.key)
        return list(members.values())

    def _seats(self) -> Iterator[tuple[Player, bool]]:
        """A game is read whole only if a glance shows that it may have another name."""
        yield from ((player, False) for player in self._known)
        seen: dict[bool, set[str]] = {True: set(), False: set()}
        for game in self._games():
            names_seen = seen[game.is_imported]
            if game.seats and names_seen.issuperset(game.seats):
                continue
            if contents := read_game_file(game):
                names_seen.update(game.seats)
                yield from ((player, game.is_imported) for player in contents.players)

    def as_remembered(self, player: Player) -> Player:
        """A newly seated player, with the colour, head start and level that the name had before."""
        known = self.find(player.name) or player
        colour = player.colour or ("" if colour_named(player.name) else known.colour)
        player = replace(player, colour=colour, counting=player.counting or known.counting)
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
                player = replace(player, colour=free.pop(0))
            given.append(player)
        return tuple(given)


def without_shared_colours(players: Sequence[Player]) -> tuple[Player, ...]:
    """A colour stays with the player who is named after it, and else with the first."""
    taken = {colour_of(each) for each in players if not each.colour}
    kept = []
    for player in players:
        kept.append(replace(player, colour="") if player.colour in taken else player)
        taken.add(player.colour)
    return tuple(kept)


def games_before(file: str | None, *, with_later: bool = True) -> list[Listed]:
    """The most recent first. For a name that none of those has, the later ones follow."""
    games = listed_games()
    own = next((index for index, each in enumerate(games) if each.file == file), len(games))
    later = games[own + 1 :] if with_later else []
    return [*reversed(games[:own]), *later]
