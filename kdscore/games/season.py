"""Many games, from files, folders and logs, added up to a season."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from pathlib import Path, PurePath

from kdscore.formats.logs.play import TITLES, Reply
from kdscore.games.copies import each_game_once
from kdscore.games.doubts import doubtful_plays
from kdscore.games.file_cache import FileCache
from kdscore.games.folder import games_folder, games_in
from kdscore.games.folder_index import FolderIndex
from kdscore.games.import_record import ImportRecord
from kdscore.games.pairing import name_of
from kdscore.games.played import GamesInFile, games_of
from kdscore.games.recognising import known_plays
from kdscore.language import spoken
from kdscore.model.errors import InputError
from kdscore.model.season import Flaw, FlawedFile, PlayedGame, Season
from kdscore.referee import season as seasons
from kdscore.storage import real_path

GAMES = tuple(TITLES)


def read_all(
    files: Iterable[str], read: Callable[[str], GamesInFile] = games_of, named: Collection[str] = ()
) -> list[GamesInFile]:
    """Read and judge the games of all these files. An unreadable or repeated file gets a flaw.

    `named` has the files that the user gave by name, as against those found in a folder. A log that
    lies among games is matched with what was imported from it.
    """
    found = []
    seen = set()
    for file in files:
        path = real_path(file)
        if path in seen:
            found.append(GamesInFile(file, [], [(Flaw.REPEATED, "")]))
            continue
        seen.add(path)
        try:
            found.append(read(file))
        except InputError as error:
            line = f"Line {error.line}: " if error.line else ""
            found.append(GamesInFile(file, [], [(Flaw.UNREADABLE, line + error.message)]))
    folders = {Path(each.file).parent for each in found if not each.is_a_log}
    names = {name_of(game) for each in found if not each.is_a_log for game in each.games}
    record_of, index_of = cache(ImportRecord), cache(FolderIndex)  # a folder may hold many logs
    for index, each in enumerate(found):
        if each.is_a_log and (each.file not in named or Path(each.file).parent in folders):
            found[index] = _beside_its_games(each, names, record_of, index_of)
    return found


def _beside_its_games(
    log: GamesInFile,
    saved: Container[str],
    record_of: Callable[[Path], ImportRecord],
    index_of: Callable[[Path], FolderIndex],
) -> GamesInFile:
    """Return a log with its plays matched to the games that were imported into its folder.

    A known play gets its game's name as its id, or is dropped if that game is not among the
    `saved`. A doubtful play is left out until an import has asked about it.
    """
    folder = Path(log.file).parent
    try:
        record = record_of(folder)
    except InputError as error:
        detail = f"{PurePath(str(error.file)).name}: {error.message}"
        return log._replace(flaws=[*log.flaws, (Flaw.BAD_RECORD, detail)])
    if record.is_empty:
        return log
    index = index_of(folder)
    plays = [game for game in log.games if not game.left_out]
    known = known_plays(log.file, plays, record, index)
    was_imported = bool(record.plays_of(log.file))
    doubts = doubtful_plays(log.file, plays, known, record, index) if was_imported else {}
    games = [game for game in log.games if game.left_out]
    for number, play in enumerate(plays):
        if number in doubts:
            games.append(play._replace(id="", left_out=(Flaw.DOUBTFUL, log.file)))
        elif number not in known.games:
            games.append(play._replace(id=""))  # a corrected game may still have its id
        elif known.games[number] in saved:
            games.append(play._replace(id=known.games[number]))
    return log._replace(games=games)


def season_of(
    found: Sequence[GamesInFile],
    *,
    since: date | None = None,
    game: str | None = None,
    by: str = "wins",
    looks_for_copies: bool = True,
) -> Season:
    """Return the standings over these games, with a list of them and of what was left out.

    `since` and `game` keep only the games from that day on, or of that edition. `by` orders the
    players.
    """
    flawed: list[FlawedFile] = []
    listed: list[PlayedGame] = []
    has_open_error = False
    files = [each.games for each in found]
    marked = each_game_once(files) if looks_for_copies else files
    for file, games in zip(found, marked, strict=True):
        flawed += [FlawedFile(file.file, *flaw) for flaw in file.flaws]
        for each in games:
            is_too_early = since and each.day and each.day < since
            is_another_game = game and each.game not in ("", game)
            if is_too_early or is_another_game:
                continue
            if since and not each.day and each.is_finished:
                flawed.append(FlawedFile(each.place, Flaw.UNDATED, each.date))
                continue
            has_open_error = has_open_error or (each.has_open_error and not each.left_out)
            if each.winner_is_open and not each.left_out:
                each = each._replace(left_out=(Flaw.OPEN_WINNER, ""))
            flawed += [FlawedFile(each.place, *flaw) for flaw in _flaws_to_tell(each)]
            if each.appearances:
                listed.append(each)
    flawed += _missing_pages(found)
    listed.sort(key=lambda each: each.day or date.min)
    counted = [each for each in listed if not each.left_out]
    return seasons.season([each.appearances for each in counted], flawed, by)._replace(
        played=tuple(reversed(listed)),
        kinds=tuple(kind for kind in GAMES if any(each.game == kind for each in counted)),
        has_open_error=has_open_error,
    )


def _flaws_to_tell(game: PlayedGame) -> Sequence[tuple[Flaw, str]]:
    """Return the flaws to warn of.

    For a game that is left out, that is why, and any unread text.
    """
    if not game.left_out:
        return game.flaws
    unread = [(flaw, detail) for flaw, detail in game.flaws if flaw is Flaw.UNREAD_TEXT]
    return [*unread, game.left_out]


def _missing_pages(found: Sequence[GamesInFile]) -> Iterator[FlawedFile]:
    """Yield a warning for each BoardGameGeek list that has fewer plays than its stated total."""
    pages: dict[tuple[str, int], list[tuple[str, Reply]]] = {}
    for file in found:
        for reply in file.replies:
            pages.setdefault((reply.user, reply.total), []).append((file.file, reply))
    for (_, total), replies in pages.items():
        held = len({play for _, reply in replies for play in reply.plays})
        if held < total:
            first_file, _ = replies[0]
            yield FlawedFile(first_file, Flaw.MISSING_PAGES, f"{held} / {total}")


_found = FileCache[GamesInFile]()


def folder_games() -> list[GamesInFile]:
    """Read and judge all games and logs of the games folder. Unchanged files come from memory."""
    return read_all(games_in(games_folder()), _as_last_read)


def folder_season() -> Season:
    """Return the standings over all games and logs of the games folder."""
    return season_of(folder_games())


def own_games(season: Season) -> list[PlayedGame]:
    """Return a season's games that have a file of their own, the newest first."""
    return [game for game in season.played if game.number is None]


def _as_last_read(file: str) -> GamesInFile:
    """Return a file's judged games, from memory unless the file or the language has changed.

    The language matters because the reason why a game is left out is a sentence.
    """
    return _found.get(file, lambda _: games_of(file), also=spoken())
