"""The table's answers to questions, as values, and the change that each makes to a game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from kdscore.entry.photos import confirm
from kdscore.entry.rules import add_options, choose_frame
from kdscore.formats.contents import GameFile
from kdscore.formats.rule_options import RuleOptions
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Changes
from kdscore.model.problem import Fix


@dataclass(frozen=True)
class Confirm:
    """These doubtful squares of a photo are as shown."""

    player: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class GiveAward:
    award: str
    player: str | None  # None if nobody holds it


@dataclass(frozen=True)
class NameWinners:
    players: tuple[str, ...]


@dataclass(frozen=True)
class ChooseFrame:
    size: int


@dataclass(frozen=True)
class TakeOff:
    """These squares were misplaced, and come off before scoring."""

    cells: tuple[tuple[str, tuple[Cell, ...]], ...]  # each player's name, with that player's cells


Answer = Confirm | GiveAward | NameWinners | ChooseFrame | TakeOff | RuleOptions | Fix
"""Rule options are added to the game's. A fix is a guess at what is on the table."""


def give_answer(contents: GameFile, chosen: Answer) -> GameFile:
    """Make the change that an answer stands for."""
    match chosen:
        case Confirm(player, cells):
            return confirm(contents, player, cells)
        case GiveAward(award, holder):
            return give_award(contents, award, holder)
        case NameWinners(winners):
            return name_winners(contents, winners)
        case ChooseFrame(size):
            return choose_frame(contents, size)
        case TakeOff(cells):
            return take_off(contents, dict(cells))
        case RuleOptions():
            return add_options(contents, chosen)
        case Fix():
            return take_guess(contents, chosen.player, chosen.changes)


def give_award(contents: GameFile, award: str, name: str | None) -> GameFile:
    """Store that the named player alone holds an award or, with None, that nobody does."""
    players = []
    for player in contents.players:
        claims = player.claims - {award}
        if player.name == name:
            claims |= {award}
        players.append(replace(player, claims=claims))
    return contents.with_players(players)


def name_winners(contents: GameFile, names: Iterable[str]) -> GameFile:
    """Store who won or shares a tie that involves a score counted by hand."""
    return contents._replace(winners=tuple(names))


def take_off(contents: GameFile, cells: Mapping[str, tuple[Cell, ...]]) -> GameFile:
    """Store which squares of each named player were misplaced. With no cells, all count again."""
    return contents.with_players(
        replace(each, taken_off=cells.get(each.name, each.taken_off)) for each in contents.players
    )


def take_guess(contents: GameFile, name: str, changes: Changes) -> GameFile:
    """Put squares that kdscore suggested on a player's board, and note them as a guess.

    A guess is about a whole kingdom, so no cell is still to be entered afterwards.
    """
    guessed = contents.player(name).with_a_guess(changes)
    return contents.with_player(replace(guessed, progress=None))


def take_back_guess(contents: GameFile, name: str, index: int) -> GameFile:
    """Restore the squares and the doubts that a player had before the guess with this index."""
    restored = contents.player(name).without_a_guess(index)
    return contents.with_player(replace(restored, progress=None))
