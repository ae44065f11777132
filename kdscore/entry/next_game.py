"""What a new game takes from the one that was played last."""

from collections.abc import Sequence

from kdscore.editions.kingdomino import ANY_DOMINOES, MIGHTY_DUEL
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.player import Player


def empty_seat(name: str) -> Player:
    return Player(name, NO_KINGDOM, unfinished=True)


def inherited_seats(last: GameFile) -> tuple[Player, ...]:
    return tuple(empty_seat(player.name) for player in last.players)


def inherited_rules(last: GameFile, players: int, added: RuleOptions = NO_OPTIONS) -> RuleOptions:
    """The game, its bonuses and its tie-break, but no quest and no answer to a question.

    Rules that are `added` take their place, because the two might clash.
    """
    if added.variants:
        return NO_OPTIONS
    variants = [name for name in last.options.rules().variants if name != ANY_DOMINOES.name]
    options = RuleOptions(tuple(variants), tiebreak=last.options.tiebreak)
    if players != MIGHTY_DUEL.exact_players:
        options = without_the_duel(options)
    if added.quests and not options.rules().game.takes_expansions:
        return NO_OPTIONS
    return options


def outgrows_the_duel(options: RuleOptions, players: Sequence[Player]) -> bool:
    return MIGHTY_DUEL.name in options.variants and len(players) > MIGHTY_DUEL.exact_players


def without_the_duel(options: RuleOptions) -> RuleOptions:
    variants = tuple(name for name in options.variants if name != MIGHTY_DUEL.name)
    return options._replace(variants=variants, frame=None)
