"""Changes to who plays: adding, removing, renaming and swapping players, and their settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from kdscore.entry import ties
from kdscore.entry.album import Improvement, with_improvements
from kdscore.entry.rules import without_an_outgrown_duel
from kdscore.formats.contents import GameFile
from kdscore.formats.grid.players import checked_name
from kdscore.formats.retakes import retake_advice
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.games.household import Household, without_shared_colours
from kdscore.language import tr
from kdscore.messages.terms import colour_named, colour_of
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.kingdom import NO_KINGDOM
from kdscore.model.player import Player
from kdscore.model.text import fold_case, quoted


def empty_seat(name: str) -> Player:
    """Return a player whose kingdom is still to come."""
    return Player(name, NO_KINGDOM, unfinished=True)


def free_name(contents: GameFile, name: str, own: str = "") -> str:
    """Return a typed name in its clean form, or raise `InputError` if it is bad or taken.

    `own` is the present name of a player who is being renamed, and does not count as taken.
    """
    name = checked_name(name, NOWHERE)
    taken = contents.find(name)
    if taken and taken.name != own:
        raise InputError(
            tr("There is already a player {text}. Choose another name.", text=quoted(name))
        )
    return name


def check_retake(contents: GameFile, new: Player, name: str) -> None:
    """Raise `InputError` if an unusable photo would replace the named player's kingdom or score."""
    doubt = new.hopeless_doubt
    seated = contents.find(name)
    if doubt and seated and not seated.has_a_free_seat:
        kept = tr("What {player} had is kept.", player=seated.name)
        raise InputError(f"{retake_advice(doubt.reason, seated.name)} {kept}")


def add_player(
    contents: GameFile, household: Household, name: str, *, with_a_colour: bool = False
) -> GameFile:
    """Add an empty seat under a new name. `with_a_colour` gives a colour to all who lack one."""
    contents = seat_each(contents, household, [empty_seat(free_name(contents, name))])
    return give_out_colours(contents, household) if with_a_colour else contents


def add_with_a_kingdom(contents: GameFile, household: Household, player: Player) -> GameFile:
    """Add a player who brings a kingdom or a score. A name that is taken is refused."""
    name = free_name(contents, player.name)
    return put_players(contents, household, [replace(player, name=name)])


def put_players(
    contents: GameFile,
    household: Household,
    new: Sequence[Player],
    rules: RuleOptions = NO_OPTIONS,
    improvements: Sequence[Improvement] = (),
) -> GameFile:
    """Seat players who bring kingdoms or scores, and add the rules that came with them.

    `improvements` are the better readings that their photos gave the kingdoms already there.
    """
    for player in new:
        check_retake(contents, player, player.name)
    contents = seat_each(with_improvements(contents, improvements), household, new)
    return contents._replace(options=rules._replace(legend={}).plus(contents.options))


def seat_each(contents: GameFile, household: Household, new: Iterable[Player]) -> GameFile:
    """Put each new player in place of the one with the same name, or else in a new seat.

    A player gets the colour, head start and counting level of that seat, or else of the household.
    """
    by_key = {player.key: player for player in contents.players}
    for player in new:
        seated = by_key.get(player.key)
        if seated:
            player = Household([seated]).as_remembered(player)
            player = player.with_colour(player.preferences.colour or seated.preferences.colour)
            player = replace(player, name=seated.name, seat=seated.seat)
        else:
            player = replace(household.as_remembered(player), seat=0)
        by_key[player.key] = replace(player, named=True)
    players = tuple(by_key.values())
    if len(players) == len(contents.players):
        return contents.with_players(players)
    contents = contents.with_players(without_shared_colours(players))
    return without_an_outgrown_duel(contents, len(players))


def give_out_colours(contents: GameFile, household: Household) -> GameFile:
    """Give a free colour to each player who has none, or who has another player's."""
    return contents.with_players(household.with_colours(contents.players))


def set_empty_seats(
    contents: GameFile, household: Household, names: Sequence[str], last: GameFile | None
) -> GameFile:
    """Replace the players with an empty seat for each name, and take the `last` game's legend."""
    seats = [household.as_remembered(empty_seat(name)) for name in names]
    legend = RuleOptions(legend=last.options.legend if last else {})
    options = legend.plus(contents.options)
    return contents._replace(players=household.with_colours(seats), options=options)


def remove(contents: GameFile, *names: str) -> GameFile:
    """Remove the players of these names, with their kingdoms."""
    gone = [contents.player(name) for name in names]
    return contents.with_players(each for each in contents.players if each not in gone)


def remove_empty_seats(contents: GameFile) -> GameFile:
    """Remove the players who have only a name. It is refused while a photo waits for a player."""
    if contents.unclaimed:
        raise InputError(tr("First say whose the other kingdoms are."))
    return contents.with_players(each for each in contents.players if not each.is_waiting)


def rename(contents: GameFile, household: Household, name: str, new: str) -> GameFile:
    """Give a player a new name, which brings its own colour and head start from the household.

    The head start stays in an imported game, and when a finished game only has a spelling mended.
    """
    player = contents.player(name)
    new = free_name(contents, new, player.name)
    renamed = _renamed(player, new, contents, household)
    is_a_spelling = contents.is_finished and not household.find(new)
    if contents.identity.is_imported or is_a_spelling:
        renamed = replace(renamed, head_start=player.head_start)
    colours_of_others = [colour_of(each) for each in contents.players if each is not player]
    if renamed.preferences.colour in colours_of_others:
        renamed = renamed.with_colour(colour_of(player))
    players = tuple(renamed if each is player else each for each in contents.players)
    winners = tuple(new if contents.find(each) is player else each for each in contents.winners)
    contents = contents._replace(players=players, winners=winners)
    if without_shared_colours(players) != players:  # the new name is another player's colour
        return give_out_colours(contents, household)
    return contents


def _renamed(player: Player, name: str, contents: GameFile, household: Household) -> Player:
    """Return the player under another name, with what the household has stored for that name.

    A head start stays if the old name was first used in this game, because it was set here.
    """
    if fold_case(name) == player.key:
        return replace(player, name=name)
    new = household.as_remembered(empty_seat(name))
    was_set_here = player.head_start and household.is_new_in(contents.identity.id, player.name)
    head_start = player.head_start if was_set_here else new.head_start
    colour = "" if colour_named(name) else new.preferences.colour or colour_of(player)
    preferences = new.preferences._replace(colour=colour)
    return replace(player, name=name, head_start=head_start, preferences=preferences)


def rename_an_unused_colour(contents: GameFile, household: Household, name: str) -> GameFile:
    """Give this name to an empty seat that is only called after a colour, if there is one.

    The seat of the colour that the name has in the household is taken first.
    """
    unused = [each for each in contents.players if each.is_waiting and _is_only_a_colour(each)]
    if not unused:
        return contents
    wanted = colour_of(household.as_remembered(empty_seat(name)))
    seat = next((each for each in unused if colour_of(each) == wanted), unused[0])
    taken = _renamed(seat, name, contents, household)
    return contents.with_players(taken if each is seat else each for each in contents.players)


def _is_only_a_colour(player: Player) -> bool:
    """Return whether the player is named after a colour, and has chosen no other colour."""
    return bool(colour_named(player.name)) and not player.preferences.colour


def swap_kingdoms(contents: GameFile, name: str, other: str) -> GameFile:
    """Exchange the kingdoms or scores of two players. An answer to a tie of either is dropped."""
    one = contents.player(name)
    two = contents.player(other)
    swapped = {one.key: two.in_the_seat_of(one), two.key: one.in_the_seat_of(two)}
    after = contents.with_players(swapped.get(each.key, each) for each in contents.players)
    # `ties.ends_the_named_tie` cannot see a swap of two equal scores by hand.
    if contents.winners and ties.leaders(contents).keys() & {one.seat, two.seat}:
        return after._replace(winners=())
    return after


def set_head_start(contents: GameFile, name: str, points: int) -> GameFile:
    player = contents.player(name)
    if points == player.head_start:
        return contents
    return contents.with_player(replace(player, head_start=points))


def set_colour(contents: GameFile, name: str, colour: str) -> GameFile:
    """Give a player a colour. Whoever had that colour gets this player's old one in exchange."""
    player = contents.player(name)
    players = []
    for each in contents.players:
        if each is player:
            each = each.with_colour(colour)
        elif each.preferences.colour == colour:
            each = each.with_colour(player.preferences.colour)
        players.append(each)
    return contents.with_players(players)


def set_counting_levels(contents: GameFile, levels: Mapping[str, str]) -> GameFile:
    """Store who counts and who multiplies. `levels` has one of `COUNTING_LEVELS` for each name."""
    players = tuple(
        each.with_counting_level(levels.get(each.name, each.preferences.counting))
        for each in contents.players
    )
    return contents if players == contents.players else contents.with_players(players)
