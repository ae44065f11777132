"""The check that photos which were chosen together can be those of one game."""

from kdscore.entry.album import PhotoResults
from kdscore.entry.rules import without_an_outgrown_duel
from kdscore.formats.contents import GameFile
from kdscore.language import tr
from kdscore.model.errors import InputError


class SeveralGamesError(InputError):
    """Photos that were chosen together seem to be of more than one game."""

    def __init__(self, reason: str) -> None:
        advice = tr("Choose one game's photos at a time.")
        super().__init__(f"{reason} {advice}")


def check_is_of_one_game(read: PhotoResults, contents: GameFile) -> None:
    """Raise `SeveralGamesError` for photos of different days, or more kingdoms than the game seats.

    The kingdoms that already wait for a player count too. One that is too unclear to use does not
    count, because its retake may be among the photos.
    """
    if len(read.days) > 1:
        raise SeveralGamesError(tr("These photos are of different days."))
    new = sum(not each.hopeless_doubt for each in read.all_kingdoms)
    waiting = sum(not each.hopeless_doubt for each in contents.unclaimed)
    rules = without_an_outgrown_duel(contents, new + waiting).options.rules()
    seats = max(rules.most_players, len(contents.players))
    if new > seats:
        raise SeveralGamesError(tr("These are more kingdoms than this game can seat."))
    if new + waiting > seats:
        raise SeveralGamesError(tr("First say whose the other kingdoms are."))
