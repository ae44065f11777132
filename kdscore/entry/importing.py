"""The plays of logs, saved as ordinary games in the games folder."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from kdscore.archive import games_of, games_of_a_log, read_all, season_of
from kdscore.formats.contents import GameFile
from kdscore.formats.files import read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.logs.play import LOGS_THAT_ARE_READ, Log
from kdscore.formats.logs.reader import game_of, read_log
from kdscore.model.errors import InputError, SourceLocation
from kdscore.model.season import Flaw, Season
from kdscore.referee.copies import each_game_once, likely_corrections
from kdscore.storage import NewGameFiles, games_folder, games_in, real_path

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
    had = [each.games for each in read_all(in_the_folder, games_of)]
    found = [games_of_a_log(file, log) for file, log in logs.items()]
    once = list(each_game_once([*had, *(each.games for each in found)]))[len(had) :]
    new = [
        file._replace(games=[g for g in games if not g.left_out or g.left_out[0] is not Flaw.COPY])
        for file, games in zip(found, once, strict=True)
    ]
    games: list[GameFile] = []
    for file in new:
        plays = {play.number: play for play in logs[file.file].plays}
        good = (game for game in file.games if not game.left_out)
        games += [game_of(plays[game.number or 0])._replace(id=game.id) for game in good]
    folder = NewGameFiles()
    for done, game in enumerate(games):
        progress(done, len(games))
        folder.save(game)
    already_there = sum(len(each.games) for each in found) - sum(len(each.games) for each in new)
    other_games = sum((log.other_games for log in logs.values()), Counter[str]())
    in_the_logs = {game.id for file in found for game in file.games}
    others = [game for games in had for game in games if game.id not in in_the_logs]
    added = [game for file in new for game in file.games if not game.left_out]
    corrected = [game.place for game in likely_corrections(added, others)]
    return Imported(season_of(new), already_there, other_games, corrected)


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
