"""The games of one file or log, each judged and cut down to what a season keeps."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from kdscore.advice.review import review
from kdscore.formats.contents import GameFile
from kdscore.formats.dates import can_be_a_games_day, has_an_unclear_year, read_date
from kdscore.formats.files import join, read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.logs.play import Log, Play, Reply, Request
from kdscore.formats.logs.reader import game_of, ids_of, place_among_alike, read_log
from kdscore.formats.rule_options import NO_OPTIONS, RuleOptions
from kdscore.model.errors import InputError
from kdscore.model.season import Appearance, Flaw, PlayedGame
from kdscore.model.text import fold_case, quoted
from kdscore.referee import season as seasons
from kdscore.referee.result import GameResult
from kdscore.referee.standings import named_winners

_COMMONEST_TITLES = 5


class GamesInFile(NamedTuple):
    """The games that one file or log holds, and what is wrong with the file."""

    file: str
    games: list[PlayedGame]
    flaws: Sequence[tuple[Flaw, str]] = ()  # those of the file as a whole
    replies: Sequence[Reply] = ()  # the pages of BoardGameGeek's plays that it holds
    is_a_log: bool = False


def games_of(
    file: str,
    added: RuleOptions = NO_OPTIONS,
    names: Sequence[str] = (),
    players: Collection[str] = (),
    named: Collection[str] = (),
) -> GamesInFile:
    """Read and judge the one game of a file, or else the plays of a log.

    `names` go to bare grids, `players` choose a sheet's columns, and `named` has the files that the
    user gave by name. A game that was begun and never played is left out.
    """
    try:
        (contents,) = read_files([open_input(file)], added, names=names)
    except InputError:
        log = read_log(Request(file, players, file in named))
        if log is None:
            raise
        return games_of_a_log(file, log)
    if contents.is_empty and contents.is_half_entered:  # it has been begun, and not played
        return GamesInFile(file, [])
    return GamesInFile(file, [saved_game(file, contents, added)])


def saved_game(file: str, contents: GameFile, added: RuleOptions = NO_OPTIONS) -> PlayedGame:
    """Judge a game that has a file of its own, and return what a season keeps of it.

    A half-entered game is not judged, and is marked as left out.
    """
    edition = contents.options.plus(added).rules().game
    day = read_date(contents.date) if contents.date else None
    played = PlayedGame(file, None, contents.date, day, edition.family, id=contents.identity.id)
    if contents.identity.is_imported:
        among_alike = place_among_alike(contents, edition.family)
        played = played._replace(is_imported=True, among_alike=among_alike)
    if contents.is_half_entered:
        seats = tuple(Appearance(each.name, 0, 0, 0) for each in contents.players)
        so_far = tuple(
            len(p.kingdom.squares) if p.unfinished or p.is_waiting else None
            for p in contents.players
        )
        played = played._replace(begun_at=contents.identity.begun_at, squares_so_far=so_far)
        return played._replace(appearances=seats, left_out=(Flaw.HALF_ENTERED, ""))
    if any(each.points_by_hand is None for each in contents.players):
        draft = contents.draft or ()
        picks = tuple((pick.domino, pick.player, pick.at) for line in draft for pick in line.picks)
        grids = frozenset((p.key, p.kingdom, p.points_by_hand) for p in contents.players)
        played = played._replace(kingdoms=hash((grids, picks)))
    played = _with_its_result(played, review(join([contents], [file], added)))
    coloured = tuple(
        appearance._replace(colour=player.preferences.colour)
        for appearance, player in zip(played.appearances, contents.players, strict=True)
    )
    return played._replace(appearances=coloured, is_hidden=contents.secrecy.is_hidden)


def games_of_a_log(file: str, log: Log) -> GamesInFile:
    """Judge each play of a log, and note it as a flaw if the log has no play of our games."""
    plays = zip(log.plays, ids_of(log.plays), strict=True)
    games = [_judge_a_play(file, play, game_id) for play, game_id in plays]
    flaws = list(log.flaws)
    if (Flaw.NO_ROWS, "") not in flaws and not any(play.game for play in log.plays):
        flaws.append((Flaw.NO_PLAYS, commonest(log.other_games)))
    return GamesInFile(file, games, flaws, log.replies, is_a_log=True)


def commonest(titles: Counter[str]) -> str:
    """Return the five most frequent titles with their counts, as one text."""
    most = titles.most_common(_COMMONEST_TITLES)
    return ", ".join(f"{quoted(title)} ({count})" for title, count in most)


def _judge_a_play(file: str, play: Play, game_id: str) -> PlayedGame:
    """Judge one play of a log. A row of totals, a bad play or a copy is marked as left out."""
    played = PlayedGame(file, play.number, play.date, play.day, play.game, id=game_id)
    played = played._replace(worksheet=play.worksheet, is_imported=True, play_id=play.id)
    if play.is_a_sum:
        return played._replace(left_out=(Flaw.SUM, ""))
    try:
        played = _with_its_result(played, review(join([game_of(play)], [])))
    except InputError as error:
        return played._replace(left_out=(Flaw.BAD_PLAY, error.message))
    if play.same_as:
        return played._replace(left_out=(Flaw.COPY, f"{file}:{play.same_as}"))
    return played


def _with_its_result(played: PlayedGame, result: GameResult) -> PlayedGame:
    """Return a game with the scores and ranks of its result, and with all that needs a warning."""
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
