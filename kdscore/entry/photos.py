"""Changes that photos bring: adding their kingdoms, saying whose each is, and confirming one."""

from dataclasses import replace

from kdscore.entry import seats
from kdscore.entry.album import PhotoResults, with_improvements
from kdscore.formats import limits
from kdscore.formats.contents import GameFile
from kdscore.formats.grid.players import checked_name
from kdscore.games.household import Household
from kdscore.language import tr
from kdscore.model.errors import NOWHERE, InputError
from kdscore.model.geometry import Cell
from kdscore.model.player import Player
from kdscore.model.text import fold_case


def other_kingdoms(contents: GameFile, name: str) -> list[Player]:
    """Return all kingdoms but the named player's. A new photo shares the box with these."""
    others = [each for each in contents.players if each.key != fold_case(name)]
    return [*others, *contents.unclaimed]


def add_photo(
    contents: GameFile,
    household: Household,
    read: PhotoResults,
    name: str = "",
    *,
    may_replace: bool = True,
) -> GameFile:
    """Add the kingdoms that were read in photos. They wait for a player, unless one is plain.

    A lone kingdom goes to the named player, if that seat is free or it `may_replace` what is there.
    """
    read.check()
    kingdoms = read.all_kingdoms
    player = contents.find(name) if len(kingdoms) == 1 else None
    if player:
        seats.check_retake(contents, kingdoms[0], player.name)
    contents = with_improvements(contents, read.improvements)
    if player and (may_replace or player.has_a_free_seat):
        seated = replace(kingdoms[0], name=player.name)
        others = tuple(each for each in contents.unclaimed if each.kingdom != seated.kingdom)
        return seats.seat_each(contents._replace(unclaimed=others), household, [seated])
    if len(contents.unclaimed) + len(kingdoms) > limits.UNCLAIMED:
        raise InputError(tr("First say whose the other kingdoms are."))
    if name and len(kingdoms) == 1:
        kingdoms = [replace(kingdoms[0], name=player.name if player else name, named=True)]
    return contents._replace(unclaimed=(*contents.unclaimed, *kingdoms))


def claim(contents: GameFile, household: Household, name: str | None) -> GameFile:
    """Give the first waiting kingdom to a player or a new name. With None, it is left out."""
    kingdom, *unclaimed = contents.unclaimed
    contents = contents._replace(unclaimed=tuple(unclaimed))
    if name is None:
        return contents
    name = checked_name(name, NOWHERE)
    seats.check_retake(contents, kingdom, name)
    if not contents.find(name):
        contents = seats.rename_an_unused_colour(contents, household, name)
    contents = seats.seat_each(contents, household, [replace(kingdom, name=name)])
    return seats.give_out_colours(contents, household)


def confirm(contents: GameFile, name: str, cells: tuple[Cell, ...]) -> GameFile:
    """Drop a player's doubt about these cells, because the table is as shown.

    For a photo that was too poor to use, all of its doubts are dropped.
    """
    player = contents.player(name)
    left = tuple(doubt for doubt in player.reading.doubts if doubt.cells != cells)
    if player.hopeless_doubt:
        left = ()
    return contents.with_player(replace(player.with_doubts(left), unfinished=player.is_in_progress))
