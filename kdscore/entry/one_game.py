"""Whether photos that were chosen together can be those of one game."""

from kdscore.entry.album import PhotoResults
from kdscore.entry.rules import without_an_outgrown_duel
from kdscore.formats.contents import GameFile
from kdscore.language import tr
from kdscore.model.errors import InputError


class SeveralGamesError(InputError):
    def __init__(self, reason: str) -> None:
        advice = tr("Choose one game's photos at a time.")
        super().__init__(f"{reason} {advice}")


def check_is_of_one_game(read: PhotoResults, contents: GameFile) -> None:
    """Refuse photos of different days, and more kingdoms without a player than the game seats.

    A kingdom that is too unclear to use does not count, because its retake may be among them.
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
