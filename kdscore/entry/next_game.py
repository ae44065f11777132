"""What a new game takes from the one that was played last."""

from collections.abc import Sequence
from dataclasses import replace

from kdscore.editions.kingdomino import ANY_DOMINOES, MIGHTY_DUEL
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.messages.terms import colour_of
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.player import COLOURS, Player


def empty_seat(name: str) -> Player:
    return Player(name, NO_KINGDOM, unfinished=True)


def inherited_seats(last: GameFile) -> tuple[Player, ...]:
    """Each player keeps a name, a colour and a head start."""
    return tuple(empty_seat(player.name).in_the_seat_of(player) for player in last.players)


def as_remembered(player: Player, earlier: Sequence[Player]) -> Player:
    """A newly seated player, with the colour and the head start that the name had before."""
    known = next((each for each in earlier if each.key == player.key), player)
    head_start = player.head_start or known.head_start
    return replace(player, head_start=head_start, colour=player.colour or known.colour)


def with_colours(players: Sequence[Player]) -> tuple[Player, ...]:
    """Whoever has no colour gets one that is free, as long as there is one."""
    free = [colour for colour in COLOURS if colour not in map(colour_of, players)]
    coloured = []
    for player in players:
        if free and not colour_of(player):
            player = replace(player, colour=free.pop(0))
        coloured.append(player)
    return tuple(coloured)


def inherited_rules(last: GameFile, players: int, added: RuleOptions = NO_OPTIONS) -> RuleOptions:
    """The game, its bonuses and its tie-break, but no quest and no answer to a question.

    Rules that are `added` take their place, because the two might clash.
    """
    if added.variants:
        return NO_OPTIONS
    options = RuleOptions(last.options.rules().variants, tiebreak=last.options.tiebreak)
    options = options.without(ANY_DOMINOES.name)
    if players != MIGHTY_DUEL.exact_players:
        options = without_the_duel(options)
    if added.quests and not options.rules().game.takes_expansions:
        return NO_OPTIONS
    return options


def outgrows_the_duel(options: RuleOptions, players: Sequence[Player]) -> bool:
    return MIGHTY_DUEL.name in options.variants and len(players) > MIGHTY_DUEL.exact_players


def without_the_duel(options: RuleOptions) -> RuleOptions:
    return options.without(MIGHTY_DUEL.name)._replace(frame=None)
