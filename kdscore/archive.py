"""Many games, from files, folders and logs, added up to a season."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date

from kdscore.formats.contents import NO_OPTIONS, RuleOptions
from kdscore.formats.dates import has_an_unclear_year, read_date
from kdscore.formats.files import join, read_files
from kdscore.formats.inputs import open_input
from kdscore.formats.logs.play import Play
from kdscore.formats.logs.reader import game_of, read_log
from kdscore.model.errors import InputError
from kdscore.model.season import Appearance, Flaw, FlawedFile, Played, Season
from kdscore.model.text import fold_case
from kdscore.referee import season as seasons
from kdscore.referee.judge import referee
from kdscore.referee.result import Result
from kdscore.referee.standings import named_winners
from kdscore.storage import changed_at, real_path

GAMES = "kingdomino", "queendomino", "origins"


def games_of(file: str, added: RuleOptions = NO_OPTIONS, names: Sequence[str] = ()) -> list[Played]:
    """The one game of a file, or else the plays of a log."""
    try:
        (contents,) = read_files([open_input(file)], added, names=names)
    except InputError:
        if (plays := read_log(file)) is None:
            raise
        return [_logged(file, play) for play in plays]
    edition = contents.options.plus(added).rules().game
    day = read_date(contents.date) if contents.date else None
    played = Played(file, None, contents.date, day, edition.family)
    played = played._replace(id=contents.id, changed_at=changed_at(file))
    if contents.is_half_entered:
        seats = tuple(Appearance(each.name, 0, 0, 0) for each in contents.players)
        done = sum(not (each.unfinished or each.is_waiting) for each in contents.players)
        left_out = Flaw.HALF_ENTERED, ""
        return [played._replace(appearances=seats, left_out=left_out, kingdoms_done=done)]
    picks = tuple(pick[:3] for line in contents.draft or () for pick in line.picks)
    kingdoms = hash((frozenset((p.key, p.kingdom) for p in contents.players), picks))
    return [_judged(played._replace(kingdoms=kingdoms), referee(join([contents], [file], added)))]


def _logged(file: str, play: Play) -> Played:
    played = Played(file, play.number, play.date, play.day, play.game)
    try:
        return _judged(played, referee(game_of(play)))
    except InputError as error:
        return played._replace(left_out=(Flaw.BAD_PLAY, error.message))


def _judged(played: Played, result: Result) -> Played:
    game = result.game
    flaws = [(Flaw.UNREAD_TEXT, text) for text in game.unread]
    flaws += [(Flaw.PROVISIONAL, "")] * result.provisional
    flaws += [(Flaw.UNCLEAR_YEAR, game.date)] * has_an_unclear_year(game.date)
    winners = set(map(fold_case, result.winners))
    losers = [name for name in named_winners(game) if fold_case(name) not in winners]
    flaws += [(Flaw.WINNER_DISAGREES, name) for name in losers]
    return played._replace(
        appearances=tuple(seasons.appearances(result)),
        left_out=(Flaw.ALONE, "") if len(game.players) < 2 else None,
        flaws=tuple(flaws),
        has_open_error=result.has_open_error,
    )


def season_of(
    files: Iterable[str],
    read: Callable[[str], list[Played]] = games_of,
    *,
    since: date | None = None,
    game: str | None = None,
    by: str = "wins",
) -> Season:
    """The standings, with the games behind them and whatever was left out."""
    flawed: list[FlawedFile] = []
    listed: list[Played] = []
    counted: list[Played] = []
    earlier: dict[object, list[Played]] = {}
    found = list(_read_all(files, read))
    newest = _newest_copies(each for each in found if isinstance(each, Played))
    for each in found:
        if isinstance(each, FlawedFile):
            flawed.append(each)
            continue
        kept = newest.get((each.id, each.day or each.date), each)
        if kept is not each:
            each = each._replace(left_out=(Flaw.OLDER, kept.place))
        if (since and each.day and each.day < since) or (game and each.game not in ("", game)):
            continue
        if since and not each.day and each.is_finished:
            flawed.append(FlawedFile(each.place, Flaw.UNDATED, each.date))
            continue
        left_out = each.left_out or _copied(each, earlier)
        unread = [flaw for flaw in each.flaws if flaw[0] is Flaw.UNREAD_TEXT]
        flawed += [
            FlawedFile(each.place, *f) for f in ([*unread, left_out] if left_out else each.flaws)
        ]
        listed += [each] * bool(each.appearances)
        counted += [each] * (not left_out)
    for games in listed, counted:
        games.sort(key=lambda each: each.day or date.min)
    return seasons.season([each.appearances for each in counted], flawed, by)._replace(
        played=tuple(reversed(listed)),
        kinds=tuple(kind for kind in GAMES if any(each.game == kind for each in counted)),
        has_open_error=any(each.has_open_error for each in counted),
    )


def _read_all(
    files: Iterable[str], read: Callable[[str], list[Played]]
) -> Iterator[Played | FlawedFile]:
    seen = set()
    for file in files:
        if real_path(file) in seen:
            yield FlawedFile(file, Flaw.REPEATED)
            continue
        seen.add(real_path(file))
        try:
            yield from read(file)
        except InputError as error:
            line = f"Line {error.line}: " if error.line else ""
            yield FlawedFile(file, Flaw.UNREADABLE, line + error.message)


def _newest_copies(games: Iterable[Played]) -> dict[tuple[str, date | str], Played]:
    """Of the files with one id and one date, the one that was changed last."""
    by_age = sorted(games, key=lambda game: game.changed_at)
    return {(game.id, game.day or game.date): game for game in by_age if game.id}


def _copied(game: Played, earlier: dict[object, list[Played]]) -> tuple[Flaw, str] | None:
    """The same date, names and grids in another file. A log has only the points to compare."""
    points = frozenset((fold_case(each.name), each.points) for each in game.appearances)
    alike = earlier.setdefault((game.day or game.date, game.game, points), [])
    for other in alike:
        if other.file != game.file and (
            other.number or game.number or other.kingdoms == game.kingdoms
        ):
            return Flaw.COPY, other.place
    if not alike or alike[-1].file != game.file:
        alike.append(game)
    return None
