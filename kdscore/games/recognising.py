"""Finding the plays of a log that were seen before, by their id or their day, names and points."""

from collections.abc import Hashable, Iterable, Sequence

from kdscore.games.folder_index import FolderIndex
from kdscore.games.import_record import ImportedPlay, ImportRecord
from kdscore.games.pairing import Offers, Pairing, grouped, name_of, scoreline_of
from kdscore.model.season import Flaw, PlayedGame


def known_plays(
    log: str, plays: Sequence[PlayedGame], record: ImportRecord, folder: FolderIndex
) -> Pairing:
    """Pair each play that was seen before with its game, even one corrected or deleted since."""
    own = record.plays_of(log)
    elsewhere = record.plays_beside(log)
    dated_elsewhere = [each for each in elsewhere if each.scoreline.day]
    known = Pairing(plays)
    with_ids = ((each.play_id, each.game) for each in [*own, *elsewhere] if each.play_id)
    known.pair(grouped(with_ids), lambda play: [play.play_id])
    known.pair(_offers(each for each in own if not each.is_gone), exact_keys)
    known.pair(_offers([*own, *dated_elsewhere]), exact_keys)

    # A game's id is a hash of the play that it was made from, so it identifies that play even
    # without a record.
    ids = [play.id for play in known.plays_left.values() if play.date]
    seen = ((each, each) for each in ids if folder.has_the_id(each) or each in record.deleted)
    known.pair(grouped(seen), lambda play: [play.id])

    days = {day for play in known.plays_left.values() for day in scoreline_of(play).days}
    games = free_games(folder.on(days), known)
    saved = ((key, name_of(game)) for game in games if game.date for key in exact_keys(game))
    known.pair(grouped(saved), exact_keys)
    return known


def exact_keys(play: PlayedGame) -> list[Hashable]:
    """Return the keys that two plays share if they have the same day, names and points.

    The date as written gives a key too, because a shorter log may have left open which number is
    the month.
    """
    scoreline = scoreline_of(play)
    return [(day, scoreline.scores) for day in dict.fromkeys([scoreline.day, play.date])]


def _offers(plays: Iterable[ImportedPlay]) -> Offers:
    """Return the names of the recorded plays' games, grouped by day, names and points."""
    return grouped((each.key, each.game) for each in plays)


def originals_of(games: Sequence[PlayedGame]) -> dict[str, str]:
    """Return the name of the game that counts in place of each copy, by the copy's name."""
    names = {game.place: name_of(game) for game in games}
    originals = {}
    for game in games:
        if game.left_out and game.left_out[0] is Flaw.COPY:
            original = names[game.left_out[1]]
            if original != name_of(game):  # two files may have one id
                originals[name_of(game)] = original
    return originals


def free_games(games: Sequence[PlayedGame], pairing: Pairing) -> list[PlayedGame]:
    """Return the games that are paired with no play. A game and its copies count as one."""
    originals = originals_of(games)
    accounted = {originals.get(name, name) for name in pairing.taken} | originals.keys()
    return [game for game in games if name_of(game) not in accounted]


class RecordedVersions:
    """The versions of a log's plays that earlier imports recorded, from this log or another."""

    def __init__(self, log: str, record: ImportRecord) -> None:
        own = record.plays_of(log)
        every = [*record.plays_beside(log), *own]
        self._own = set(own)
        self._by_row = {(each.game, each.key): each for each in own if not each.is_gone}
        self._by_id = {(each.game, each.play_id): each for each in every if each.play_id}
        self._versions = {(each.game, each.agreed) for each in every}

    def last_of(self, play: ImportedPlay, played: PlayedGame) -> ImportedPlay | None:
        """Return a play as it was last imported, or None if it never was.

        It is found by its id, or else as a row of this log with the same day, names and points.
        """
        rows = (self._by_row.get((play.game, key)) for key in exact_keys(played))
        return self._by_id.get((play.game, play.play_id)) or next(filter(None, rows), None)

    def is_outdated(self, play: ImportedPlay) -> bool:
        """Return whether a play with an id comes from an old copy of its log.

        It does if it says that it is older, or if another file has brought a later version.
        """
        last = self._by_id.get((play.game, play.play_id))
        if not last or last.agreed == play.agreed:
            return False
        if play.edited and last.edited and play.edited != last.edited:
            return play.edited < last.edited
        return last not in self._own and (play.game, play.agreed) in self._versions
