"""The plays of logs, saved as ordinary games in the games folder."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kdscore.formats.contents import GameFile
from kdscore.formats.files import read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.logs.play import LOGS_THAT_ARE_READ, Log
from kdscore.formats.logs.reader import game_of, read_log
from kdscore.games.folder import NewGameFiles, games_folder, games_in
from kdscore.games.household import Household, games_before
from kdscore.games.season import Found, games_of_a_log, read_all, season_of
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.season import Flaw, Played, Season
from kdscore.referee.copies import each_game_once, likely_corrections
from kdscore.storage import real_path

Progress = Callable[[int, int], None]


class Imported(NamedTuple):
    added: Season  # with the warnings about the logs
    already_there: int
    other_games: Counter[str]
    perhaps_corrected: list[str]  # the files of games that a new one seems to replace


def import_logs(files: Sequence[str], players: Collection[str], progress: Progress) -> Imported:
    """Nothing is saved unless every log can be read. An import that was stopped can be repeated."""
    paths = {real_path(file): file for file in files}
    logs = {file: _log(file, players) for file in paths.values()}
    in_the_folder = [file for file in games_in(games_folder()) if real_path(file) not in paths]
    had = read_all(in_the_folder)
    found = [games_of_a_log(file, log) for file, log in logs.items()]
    new = _without_copies(found, had)
    games = [game for file in new for game in _game_files(file, logs[file.file])]
    household = Household(known=Household(partial(games_before, None)).members())
    folder = NewGameFiles()
    for done, game in enumerate(games):
        progress(done, len(games))
        folder.save(_with_colours(game, household))
    already_there = sum(len(each.games) for each in found) - sum(len(each.games) for each in new)
    other_games = sum((log.other_games for log in logs.values()), Counter[str]())
    return Imported(season_of(new), already_there, other_games, _corrected(had, found, new))


def _without_copies(found: Sequence[Found], had: Sequence[Found]) -> list[Found]:
    """The logs, less the plays that the folder or an earlier log has already."""
    once = list(each_game_once([each.games for each in [*had, *found]]))
    new = []
    for file, games in zip(found, once[len(had) :], strict=True):
        new.append(file._replace(games=[game for game in games if not _is_a_copy(game)]))
    return new


def _is_a_copy(game: Played) -> bool:
    if not game.left_out:
        return False
    flaw, _ = game.left_out
    return flaw is Flaw.COPY


def _game_files(file: Found, log: Log) -> Iterator[GameFile]:
    plays = {play.number: play for play in log.plays}
    for game in file.games:
        if not game.left_out:
            assert game.number is not None
            yield game_of(plays[game.number])._replace(id=game.id)


def _corrected(had: Sequence[Found], found: Sequence[Found], new: Sequence[Found]) -> list[str]:
    """The files of games that the logs no longer have, and that a new play is much like."""
    in_the_logs = {game.id for file in found for game in file.games}
    others = [game for file in had for game in file.games if game.id not in in_the_logs]
    added = [game for file in new for game in file.games if not game.left_out]
    return [game.place for game in likely_corrections(added, others)]


def _with_colours(game: GameFile, household: Household) -> GameFile:
    """A log's points are final, so nobody gets a head start."""
    players = [replace(p, colour=household.as_remembered(p).colour) for p in game.players]
    coloured = household.with_colours(players)
    for player in coloured:
        if not household.find(player.name):
            household.prefer(player)
    return game._replace(players=coloured)


def _log(file: str, players: Collection[str]) -> Log:
    """As in a season, a file is a log only if it is no game."""
    try:
        read_files([open_input(file)])
    except InputError as error:
        log = read_log(file, players)
        if log:
            return log
        raise InputError(f"{error.message} {LOGS_THAT_ARE_READ}", error.place) from None
    message = f"This is one game, and no log. To count it, copy it into {games_folder()}."
    raise InputError(message, SourceLocation(file))
