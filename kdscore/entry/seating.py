"""Seats, and what a name brings to one."""

from collections.abc import Sequence
from dataclasses import replace

from kdscore.editions.kingdomino import MIGHTY_DUEL
from kdscore.formats.contents import GameFile, RuleOptions
from kdscore.games.household import Household
from kdscore.messages.terms import colour_named, colour_of
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.player import Player
from kdscore.model.text import fold_case


def empty_seat(name: str) -> Player:
    return Player(name, NO_KINGDOM, unfinished=True)


def with_seats(
    contents: GameFile, names: Sequence[str], last: GameFile | None, household: Household
) -> GameFile:
    """Each name has its colour and its head start. The last game's legend comes with them."""
    seats = [household.as_remembered(empty_seat(name)) for name in names]
    legend = RuleOptions(legend=last.options.legend if last else {})
    options = legend.plus(contents.options)
    return contents._replace(players=household.with_colours(seats), options=options)


def renamed(player: Player, name: str, contents: GameFile, household: Household) -> Player:
    """Give a seat another name and its head start. That of a name new to this game stays."""
    if fold_case(name) == player.key:
        return replace(player, name=name)
    new = household.as_remembered(empty_seat(name))
    was_set_here = player.head_start and household.is_new_in(contents.identity.id, player.name)
    head_start = player.head_start if was_set_here else new.head_start
    colour = "" if colour_named(name) else new.preferences.colour or colour_of(player)
    preferences = new.preferences._replace(colour=colour)
    return replace(player, name=name, head_start=head_start, preferences=preferences)


def with_an_unused_colour_renamed(contents: GameFile, name: str, household: Household) -> GameFile:
    """A seat that is only a colour, and has no kingdom, was nobody's so far."""
    unused = [each for each in contents.players if each.is_waiting and _is_only_a_colour(each)]
    if not unused:
        return contents
    wanted = colour_of(household.as_remembered(empty_seat(name)))
    seat = next((each for each in unused if colour_of(each) == wanted), unused[0])
    taken = renamed(seat, name, contents, household)
    return contents._replace(players=tuple(taken if p is seat else p for p in contents.players))


def _is_only_a_colour(player: Player) -> bool:
    return bool(colour_named(player.name)) and not player.preferences.colour


def for_so_many(contents: GameFile, players: int) -> GameFile:
    """Mighty Duel is kept from the last game only while two play."""
    if contents.duel_is_inherited and players > MIGHTY_DUEL.exact_players:
        options = without_the_duel(contents.options)
        return contents._replace(options=options, duel_is_inherited=False)
    return contents


def without_the_duel(options: RuleOptions) -> RuleOptions:
    return options.without(MIGHTY_DUEL.name)._replace(frame=None)
