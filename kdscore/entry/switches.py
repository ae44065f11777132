"""The rules that a menu offers to change, each with the options that would result."""

from collections.abc import Iterator
from typing import NamedTuple

from kdscore.editions.kingdomino import HARMONY, KINGDOMINO, MIDDLE_KINGDOM, MIGHTY_DUEL
from kdscore.editions.rules import EDITIONS, LARGE_FRAME, QUESTS, SMALL_FRAME, TIEBREAKS
from kdscore.formats.contents import GameFile
from kdscore.formats.rule_options import RuleOptions
from kdscore.language import tr
from kdscore.messages.terms import labelled, nouns
from kdscore.model.edition import Edition, Kind

_COMMON = MIDDLE_KINGDOM.name, HARMONY.name, MIGHTY_DUEL.name


class Switch(NamedTuple):
    """One rule in a menu. To flip it, give its options to `rules.set_options`."""

    name: str
    label: str
    options: RuleOptions
    is_on: bool | None = None  # None for a switch that goes through several values
    is_changed: bool = False  # whether a switch with several values is not at its default


def plain_rules(contents: GameFile) -> Iterator[Switch]:
    """Yield the switches for the base game's variants, the tie-break, misplays and the frame.

    The frame is offered only if the rules allow more than one.
    """
    for edition in EDITIONS.values():
        if edition.is_plain:
            yield _edition(edition, contents)
    yield _tiebreak(contents)
    yield _misplays(contents.options)
    if len(contents.rules.frame_sizes) > 1:
        yield _frame(contents)


def _tiebreak(contents: GameFile) -> Switch:
    """Return the switch that shows the present tie-break, and changes to the other."""
    rules = contents.rules
    if "crowns" in TIEBREAKS[rules.tiebreak]:
        label = tr(
            "Ties: the largest {territory}, then the most {crowns}, and then shared.",
            **nouns(rules),
        )
    else:
        label = tr("Ties: the largest {territory}, and then shared.", **nouns(rules))
    other = next(name for name in TIEBREAKS if name != rules.tiebreak)
    changed = contents.options._replace(tiebreak=other)
    return Switch("tiebreak", label, changed, is_changed=bool(rules.chosen_tiebreak))


def _misplays(options: RuleOptions) -> Switch:
    """Return the switch that steps through the choices for a misplay: ask, stand and remove."""
    following: str | None
    if options.misplays == "stand":
        label = tr("A misplaced domino: score it as it lies.")
        following = "remove"
    elif options.misplays == "remove":
        label = tr("A misplaced domino: take it off before scoring.")
        following = None
    else:
        label = tr("A misplaced domino: ask when there is one.")
        following = "stand"
    changed = options._replace(misplays=following)
    return Switch("misplays", label, changed, is_changed=bool(options.misplays))


def _frame(contents: GameFile) -> Switch:
    """Return the switch that shows the present frame, and changes to the other size."""
    label = tr("Frame: {size}×{size}. It depends on how many play.", size=contents.frame_size)
    other_size = LARGE_FRAME if contents.frame_size == SMALL_FRAME else SMALL_FRAME
    changed = contents.options._replace(frame=other_size)
    return Switch("frame", label, changed, is_changed=bool(contents.options.frame))


def games(contents: GameFile) -> Iterator[Switch]:
    """Yield a switch for each game of the family, of which one is on.

    Choosing a game switches off the expansions and quests that it does not take.
    """
    options = contents.options
    for game in KINGDOMINO, *(each for each in EDITIONS.values() if each.kind is Kind.GAME):
        kept = [Kind.VARIANT, Kind.EXPANSION] if game.takes_expansions else [Kind.VARIANT]
        variants = [name for name in options.variants if EDITIONS[name].kind in kept]
        if game is not KINGDOMINO:
            variants.append(game.name)
        drawn = options.quests if game.takes_expansions else ()
        changed = options._replace(variants=tuple(variants), quests=drawn)
        yield Switch(f"game {game.name}", tr(game.title), changed, game is contents.rules.game)


def common_and_rare(contents: GameFile) -> tuple[list[Switch], list[Switch]]:
    """Return the switches of the common rules, and those of the rest, without games and quests."""
    expansions = [
        each for each in other_games(contents) if EDITIONS[each.name].kind is not Kind.GAME
    ]
    switches = [*plain_rules(contents), *expansions]
    common = [each for each in switches if each.name in _COMMON]
    return common, [each for each in switches if each.name not in _COMMON]


def other_games(contents: GameFile) -> Iterator[Switch]:
    """Yield a switch for each expansion, and for each game other than the base game."""
    return (_edition(each, contents) for each in EDITIONS.values() if not each.is_plain)


def quests(contents: GameFile) -> Iterator[Switch]:
    """Yield a switch for each quest, or nothing if their expansion is not in play."""
    if not any(edition.quests for edition in contents.rules.editions):
        return
    chosen = contents.options.quests
    for name, quest in QUESTS.items():
        others = tuple(each for each in chosen if each != name)
        after = others if name in chosen else (*chosen, name)
        label = labelled(tr(quest.title), tr(quest.summary))
        yield Switch(
            f"quest {name}", label, contents.options._replace(quests=after), name in chosen
        )


def _edition(edition: Edition, contents: GameFile) -> Switch:
    """Return the switch that turns one variant, expansion or game on or off."""
    options = contents.options.without(edition.name)
    is_on = edition.name in contents.rules.variants
    if not is_on:
        variants = list(options.variants)
        if edition.kind is Kind.GAME:  # one game replaces another
            variants = [name for name in variants if EDITIONS[name].kind is not Kind.GAME]
        options = options._replace(variants=(*variants, edition.name))
    elif edition.quests:
        options = options._replace(quests=())
    title = dict(contents.rules.game.bonus_titles).get(edition.name, edition.title)
    return Switch(edition.name, labelled(tr(title), tr(edition.summary)), options, is_on)
