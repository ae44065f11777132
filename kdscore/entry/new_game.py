"""The one way to begin a game, for the editor and the phone page."""

from collections.abc import Sequence

from kdscore.editions.kingdomino import ANY_DOMINOES, MIGHTY_DUEL
from kdscore.entry.entry import Entry
from kdscore.entry.rules import without_the_duel
from kdscore.entry.seats import set_empty_seats
from kdscore.entry.secrecy import set_counting_first
from kdscore.formats.contents import GameFile
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.games.household import Household
from kdscore.games.saved_game import SavedGame
from kdscore.model.player import Player


def new_game(
    saved: SavedGame,
    last: GameFile | None,
    *,
    added: RuleOptions = NO_OPTIONS,
    names: Sequence[str] = (),
    known: Sequence[Player] = (),
) -> Entry:
    """Return an entry for a new game with the `last` game's rules. It is saved at its first change.

    `names` are seated at once. The colours and head starts of `known` players count before those of
    the household's file.
    """
    household = Household(known, is_stored=saved.is_in_the_folder)
    contents = saved.contents
    if last:
        contents = _with_the_rules_of(last, contents, len(names or last.players), added)
    if names:
        contents = set_empty_seats(contents, household, names, last)._replace(entering=None)
    entry = Entry(contents, saved.save, added)
    entry.household = household
    entry.dates_itself = saved.is_in_the_folder
    return entry


def _with_the_rules_of(
    last: GameFile, contents: GameFile, players: int, added: RuleOptions
) -> GameFile:
    """Return a new game for so many players, with the `last` game's rules and "Count first".

    It takes the edition, the bonuses and the tie-break, but no quest and no answer to a question.
    If any rules are `added`, it takes none of the last game's, because the two might clash.
    """
    options = RuleOptions(last.options.rules().variants, tiebreak=last.options.tiebreak)
    options = options.without(ANY_DOMINOES.name)
    if players != MIGHTY_DUEL.exact_players:
        options = without_the_duel(options)
    if added.variants or (added.quests and not options.rules().game.takes_expansions):
        options = NO_OPTIONS
    contents = set_counting_first(contents, last.secrecy.counts_first)
    return contents._replace(
        options=options._replace(legend=contents.options.legend),
        duel_is_inherited=MIGHTY_DUEL.name in options.variants,
    )
