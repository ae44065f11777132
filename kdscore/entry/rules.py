"""Changes to the rules of a game."""

from dataclasses import replace

from kdscore.editions.kingdomino import MIGHTY_DUEL
from kdscore.editions.rules import LARGE_FRAME, Rules
from kdscore.formats.contents import GameFile
from kdscore.formats.rule_options import RuleOptions
from kdscore.model.player import Player


def set_options(contents: GameFile, options: RuleOptions) -> GameFile:
    """Replace the game's rule options.

    A frame that the table had chosen is dropped if the new rules allow other frames.
    """
    rules = options.rules()
    if options.frame == contents.options.frame and rules.frame_sizes != contents.rules.frame_sizes:
        options = options._replace(frame=None)
    if MIGHTY_DUEL.name not in options.variants:
        contents = contents._replace(duel_is_inherited=False)
    players = tuple(_without_what_the_rules_lack(each, rules) for each in contents.players)
    return contents._replace(options=options, players=players)


def _without_what_the_rules_lack(player: Player, rules: Rules) -> Player:
    """Return the player without the claims, and the counts of 0, that these rules do not have."""
    known = [count.name for count in rules.counts]
    counts = {name: number for name, number in player.counts.items() if number or name in known}
    claims = player.claims & {award.name for award in rules.awards}
    return replace(player, counts=counts, claims=claims)


def add_options(contents: GameFile, added: RuleOptions) -> GameFile:
    """Add rule options to those of the game."""
    return set_options(contents, contents.options.plus(added))


def choose_frame(contents: GameFile, size: int) -> GameFile:
    """Store that the table played in a frame of this size.

    For the small frame, Mighty Duel is switched off, and the size is stored only if still needed.
    """
    if size == LARGE_FRAME:
        return set_options(contents, contents.options._replace(frame=size))
    options = without_the_duel(contents.options)
    if options.rules(contents.players).size != size:
        options = options._replace(frame=size)
    return set_options(contents, options)


def without_an_outgrown_duel(contents: GameFile, players: int) -> GameFile:
    """Switch off a Mighty Duel that came from the last game, if more than two now play."""
    if contents.duel_is_inherited and players > MIGHTY_DUEL.exact_players:
        options = without_the_duel(contents.options)
        return contents._replace(options=options, duel_is_inherited=False)
    return contents


def without_the_duel(options: RuleOptions) -> RuleOptions:
    """Return the options without Mighty Duel, and without any frame that the table chose."""
    return options.without(MIGHTY_DUEL.name)._replace(frame=None)
