"""Many games, from files, folders and logs, added up to a season."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from kdscore.advice.review import review
from kdscore.formats.contents import NO_OPTIONS, GameFile, RuleOptions
from kdscore.formats.dates import can_be_a_games_day, has_an_unclear_year, read_date
from kdscore.formats.files import join, read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.logs.play import TITLES, Log, Play, Reply, Request
from kdscore.formats.logs.reader import game_of, ids_of, place_among_alike, read_log
from kdscore.games.file_cache import FileCache
from kdscore.games.folder import games_folder, games_in, is_in_the_folder
from kdscore.games.import_record import ImportRecord
from kdscore.games.recognising import Recogniser, arrivals_among
from kdscore.language import spoken
from kdscore.model.errors import InputError
from kdscore.model.season import Appearance, Flaw, FlawedFile, Played, Season
from kdscore.model.text import fold_case, quoted
from kdscore.referee import season as seasons
from kdscore.referee.copies import each_game_once
from kdscore.referee.result import GameResult
from kdscore.referee.standings import named_winners
from kdscore.storage import changed_at, real_path

GAMES = tuple(TITLES)
_COMMONEST_TITLES = 5


class Found(NamedTuple):
    """What one file holds."""

    file: str
    games: list[Played]
    flaws: Sequence[tuple[Flaw, str]] = ()  # of the file as a whole
    replies: Sequence[Reply] = ()
    plays: Sequence[Play] = ()  # of a log: one for each of its games


def games_of(
    file: str,
    added: RuleOptions = NO_OPTIONS,
    names: Sequence[str] = (),
    players: Collection[str] = (),
    named: Collection[str] = (),
) -> Found:
    """The one game of a file, or else the plays of a log. `named` files were given by name."""
    try:
        (contents,) = read_files([open_input(file)], added, names=names)
    except InputError:
        log = read_log(Request(file, players, file in named))
        if log is None:
            raise
        return games_of_a_log(file, log)
    return Found(file, [_saved(file, contents, added)])


def _saved(file: str, contents: GameFile, added: RuleOptions) -> Played:
    edition = contents.options.plus(added).rules().game
    day = read_date(contents.date) if contents.date else None
    played = Played(file, None, contents.date, day, edition.family)
    played = played._replace(id=contents.id, changed_at=changed_at(file))
    if contents.is_imported:
        among_alike = place_among_alike(contents, edition.family)
        played = played._replace(is_imported=True, among_alike=among_alike)
    if contents.is_half_entered:
        seats = tuple(Appearance(each.name, 0, 0, 0) for each in contents.players)
        done = sum(not (each.unfinished or each.is_waiting) for each in contents.players)
        left_out = Flaw.HALF_ENTERED, ""
        return played._replace(appearances=seats, left_out=left_out, kingdoms_done=done)
    if any(each.points_by_hand is None for each in contents.players):
        draft = contents.draft or ()
        picks = tuple((pick.domino, pick.player, pick.at) for line in draft for pick in line.picks)
        grids = frozenset((p.key, p.kingdom, p.points_by_hand) for p in contents.players)
        played = played._replace(kingdoms=hash((grids, picks)))
    played = _judged(played, review(join([contents], [file], added)))
    if contents.changed_from:
        played = played._replace(flaws=((Flaw.CHANGED, ""), *played.flaws))
    return played._replace(is_hidden=contents.is_hidden)


def games_of_a_log(file: str, log: Log) -> Found:
    plays = zip(log.plays, ids_of(log.plays), strict=True)
    games = [_logged(file, play, game_id) for play, game_id in plays]
    flaws = list(log.flaws)
    if (Flaw.NO_ROWS, "") not in flaws and not any(play.game for play in log.plays):
        flaws.append((Flaw.NO_PLAYS, commonest(log.other_games)))
    return Found(file, games, flaws, log.replies, log.plays)


def commonest(titles: Counter[str]) -> str:
    most = titles.most_common(_COMMONEST_TITLES)
    return ", ".join(f"{quoted(title)} ({count})" for title, count in most)


def _logged(file: str, play: Play, game_id: str) -> Played:
    played = Played(file, play.number, play.date, play.day, play.game, id=game_id)
    played = played._replace(worksheet=play.worksheet, is_imported=True)
    if play.is_a_sum:
        return played._replace(left_out=(Flaw.SUM, ""))
    try:
        played = _judged(played, review(join([game_of(play)], [])))
    except InputError as error:
        return played._replace(left_out=(Flaw.BAD_PLAY, error.message))
    if play.same_as:
        return played._replace(left_out=(Flaw.COPY, f"{file}:{play.same_as}"))
    return played


def _judged(played: Played, result: GameResult) -> Played:
    game = result.game
    flaws = [(Flaw.UNREAD_TEXT, text) for text in game.unread]
    if game.frame_is_in_doubt:
        flaws.append((Flaw.FRAME_IN_DOUBT, ""))
    if result.open_problems:
        flaws.append((Flaw.PROVISIONAL, ""))
    is_a_serial_number = played.is_imported and game.date.isdecimal() and not played.day
    if has_an_unclear_year(game.date) or is_a_serial_number:
        flaws.append((Flaw.UNCLEAR_YEAR, game.date))
    if played.is_imported and played.day and not can_be_a_games_day(played.day):
        flaws.append((Flaw.IMPOSSIBLE_DATE, str(played.day)))
    winners = set(map(fold_case, result.winners))
    losers = [name for name in named_winners(game) if fold_case(name) not in winners]
    playing = {each.key for each in game.players}
    for name in losers:
        flaw = Flaw.WINNER_DISAGREES if fold_case(name) in playing else Flaw.STRANGER
        flaws.append((flaw, name))
    return played._replace(
        appearances=tuple(seasons.appearances(result)),
        left_out=(Flaw.ALONE, "") if len(game.players) < 2 else None,
        flaws=tuple(flaws),
        has_open_error=result.has_open_error,
        winner_is_open=result.winner_is_open,
    )


def read_all(files: Iterable[str], read: Callable[[str], Found] = games_of) -> list[Found]:
    found = []
    seen = set()
    for file in files:
        path = real_path(file)
        if path in seen:
            found.append(Found(file, [], [(Flaw.REPEATED, "")]))
            continue
        seen.add(path)
        try:
            found.append(read(file))
        except InputError as error:
            line = f"Line {error.line}: " if error.line else ""
            found.append(Found(file, [], [(Flaw.UNREADABLE, line + error.message)]))
    return [_without_what_was_imported(each, found) if each.plays else each for each in found]


def saved_games(found: Sequence[Found]) -> list[Played]:
    """Those with a file of their own. A copy is marked as left out."""
    (games,) = each_game_once([[game for each in found if not each.plays for game in each.games]])
    return games


def _without_what_was_imported(log: Found, found: Sequence[Found]) -> Found:
    """A log may lie among the games that it became, and either may have been corrected since."""
    if not is_in_the_folder(log.file):
        return log
    try:
        record = ImportRecord(games_folder())
    except InputError:
        return log  # the games' ids still tell most
    if real_path(log.file) not in record.logs:
        return log
    games = [game for game in saved_games(found) if is_in_the_folder(game.file)]
    if not games:
        return log
    arrivals = arrivals_among(log.plays, log.games)
    known = Recogniser(real_path(log.file), arrivals, record, games).known
    imported = {arrivals[index].played.place for index in known}
    # A corrected game keeps its first id, which a later row may have again.
    return log._replace(games=[g._replace(id="-") for g in log.games if g.place not in imported])


def season_of(
    found: Sequence[Found], *, since: date | None = None, game: str | None = None, by: str = "wins"
) -> Season:
    """The standings, with the games behind them and whatever was left out."""
    flawed: list[FlawedFile] = []
    listed: list[Played] = []
    has_open_error = False
    for file, games in zip(found, each_game_once([each.games for each in found]), strict=True):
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


def _flaws_to_tell(game: Played) -> Sequence[tuple[Flaw, str]]:
    if not game.left_out:
        return game.flaws
    unread = [(flaw, detail) for flaw, detail in game.flaws if flaw is Flaw.UNREAD_TEXT]
    return [*unread, game.left_out]


def _missing_pages(found: Sequence[Found]) -> Iterator[FlawedFile]:
    """BoardGameGeek says how many plays all the pages have together."""
    pages: dict[tuple[str, int], list[tuple[str, Reply]]] = {}
    for file in found:
        for reply in file.replies:
            pages.setdefault((reply.user, reply.total), []).append((file.file, reply))
    for (_, total), replies in pages.items():
        held = len({play for _, reply in replies for play in reply.plays})
        if held < total:
            first_file, _ = replies[0]
            yield FlawedFile(first_file, Flaw.MISSING_PAGES, f"{held} / {total}")


_found = FileCache[Found]()


def folder_games() -> list[Found]:
    return read_all(games_in(games_folder()), _as_last_read)


def folder_season() -> Season:
    return season_of(folder_games())


def own_games(season: Season) -> list[Played]:
    """Those that have a file of their own, the newest first."""
    return [game for game in season.played if game.number is None]


def _as_last_read(file: str) -> Found:
    """Read a file unless that was done. Why it is left out is a sentence, and so has a language."""
    return _found.get(file, lambda _: games_of(file), also=spoken())
