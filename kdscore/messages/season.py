"""The warnings and the verdict of a season or a dynasty, in words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import PurePath

from kdscore.language import tr, tr_count, tr_later
from kdscore.messages.terms import counted, decimal, listed, points, squares
from kdscore.model.season import Flaw, FlawedFile, PlayedGame, Season, SeasonRow
from kdscore.model.text import quoted
from kdscore.referee.answers import Dynasty

_MOST_NAMED = 10
_FLAWS = {
    Flaw.UNREADABLE: tr_later("{file} is left out, because it cannot be read. {detail}"),
    Flaw.REPEATED: tr_later("{file} was given twice, and counts once."),
    Flaw.HALF_ENTERED: tr_later(
        "{file} is left out, because it is half entered. To go on: kdscore enter {file}"
    ),
    Flaw.UNDATED: tr_later(
        "{file} is left out, because '{detail}' is not one clear day. Write it like 2026-12-24."
    ),
    Flaw.COPY: tr_later("{file} is left out, because it is the same game as {detail}."),
    Flaw.LIKELY_COPY: tr_later(
        "{file} is left out as the same game as {detail}, but the two differ in who scored those "
        "points. Check the names."
    ),
    Flaw.CONFLICT: tr_later(
        "{file} is left out, because {detail} has the same id and another result. Delete the wrong "
        "one. If they are two games, remove the line 'id' from one."
    ),
    Flaw.DOUBTFUL: tr_later(
        "{file} is left out, because it may be a game that is saved already. To settle that: "
        "kdscore import {detail}"
    ),
    Flaw.UNDATED_TWIN: tr_later(
        "{file} has the names and points of {detail}, and neither has a date. Both count."
    ),
    Flaw.BAD_RECORD: tr_later("Games that were deleted may count again from {file}. {detail}"),
    Flaw.ALONE: tr_later("{file} is left out, because it has only one player."),
    Flaw.OPEN_WINNER: tr_later(
        "{file} is left out until its winner is settled. To see how: kdscore score {file}"
    ),
    Flaw.BAD_PLAY: tr_later("{file} is left out. {detail}"),
    Flaw.SUM: tr_later("{file} sums up other rows, so it is no game. Nothing is lost."),
    Flaw.WORKSHEETS: tr_later("In {file}, just these worksheets are read: {detail}."),
    Flaw.BAD_WORKSHEET: tr_later("In {file}, this worksheet is left out: {detail}"),
    Flaw.IMPOSSIBLE_DATE: tr_later(
        "{file} has the date {detail}, which is before 2016 or still to come. It counts, but "
        "check the year."
    ),
    Flaw.UNREAD_TEXT: tr_later(
        "{file} has text that is no name, row or setting, and does not count: '{detail}'."
    ),
    Flaw.WINNER_DISAGREES: tr_later(
        "{file} names '{detail}' as the winner, but the points say otherwise."
    ),
    Flaw.STRANGER: tr_later("{file} names '{detail}' as the winner, who did not play in it."),
    Flaw.PROVISIONAL: tr_later(
        "{file} counts as entered, but has a problem to settle. To see it: kdscore score {file}"
    ),
    Flaw.FRAME_IN_DOUBT: tr_later(
        "{file} counts as 7×7, but every kingdom fits 5×5. To settle that: kdscore enter {file}"
    ),
    Flaw.NO_ROWS: tr_later("{file} has headings, but no games below them."),
    Flaw.NO_PLAYS: tr_later(
        "{file} has no play of Kingdomino, Queendomino or Origins. It has mostly: {detail}."
    ),
    Flaw.MISSPELT_GAME: tr_later(
        "{file} has plays of '{detail}', which are left out. If that is a slip, correct it."
    ),
    Flaw.NOT_PLAYERS: tr_later(
        "In {file}, these columns are taken for no player: {detail}. To say otherwise, name all "
        "the players with --players."
    ),
    Flaw.HEAD_STARTS: tr_later(
        "In {file}, these columns are added as head starts: {detail}. To leave one out, rename it."
    ),
    Flaw.NO_SUCH_COLUMN: tr_later("{file} has no column for the player '{detail}'."),
    Flaw.OPEN_QUOTE: tr_later(
        "{file} has a quote in line {detail} that is never closed. It is read as plain text."
    ),
    Flaw.GUESTS: tr_later(
        "{file} has anonymous guests, who are numbered within each play. One number may be "
        "several people."
    ),
    Flaw.MISSING_PAGES: tr_later(
        "{file} and the files beside it hold only {detail} plays. Give the other pages too."
    ),
    Flaw.UNCLEAR_YEAR: tr_later(
        "{file} has the date '{detail}', whose year is unclear. Write it like 2026-12-24."
    ),
}
_NAMED_WITH_THE_DETAIL = (
    Flaw.UNREAD_TEXT,
    Flaw.WINNER_DISAGREES,
    Flaw.STRANGER,
    Flaw.IMPOSSIBLE_DATE,
)
_ABOUT_ONE_FILE = (
    Flaw.NO_PLAYS,
    Flaw.NOT_PLAYERS,
    Flaw.HEAD_STARTS,
    Flaw.MISSING_PAGES,
    Flaw.WORKSHEETS,
    Flaw.BAD_WORKSHEET,
)


def warning_about(flawed: FlawedFile) -> str:
    """Return the warning for one flaw of a season's file or play."""
    file, flaw, detail = flawed
    if flaw is Flaw.UNDATED and not detail:
        return tr(
            "{file} is left out, because it has no date. Give it one like 2026-12-24.", file=file
        )
    if flaw is Flaw.NO_PLAYS and not detail:
        return tr("{file} has no play of Kingdomino, Queendomino or Origins.", file=file)
    return tr(_FLAWS[flaw], file=file, detail=detail)


def season_warnings(season: Season) -> Iterator[str]:
    """Yield a warning for each flaw of a season, for output that programs read.

    After ten flaws of one kind in one file, the rest are only counted.
    """
    said: Counter[tuple[str, Flaw]] = Counter()  # a log may have thousands of flaws of one kind
    for flawed in season.flawed:
        key = re.sub(":[0-9]+$", "", flawed.file), flawed.flaw
        said[key] += 1
        if said[key] <= _MOST_NAMED:
            yield warning_about(flawed)
    for (file, _), count in said.items():
        if count > _MOST_NAMED:
            yield tr("{file} has {count} more like that.", file=file, count=count - _MOST_NAMED)
    yield from _about_the_whole(season)


def warnings_by_kind(season: Season) -> Iterator[str]:
    """Yield a season's warnings for people to read, with one for each kind of flaw.

    Each gives the first case in full, and then lists where else the flaw was found.
    """
    kinds: dict[object, list[FlawedFile]] = {}
    for flawed in season.flawed:
        reason = re.sub("'.*'|[0-9]+", "", flawed.detail) if flawed.flaw is Flaw.BAD_PLAY else ""
        own_line = flawed.detail if flawed.flaw in _ABOUT_ONE_FILE else ""
        kinds.setdefault((flawed.flaw, reason, own_line), []).append(flawed)
    for first, *others in kinds.values():
        places = [_further_case(each, first) for each in others[:_MOST_NAMED]]
        if len(others) > _MOST_NAMED:
            places.append(tr("{count} more", count=len(others) - _MOST_NAMED))
        likewise = tr("(Likewise {files}.)", files=listed(places)) if places else ""
        yield f"{warning_about(first)} {likewise}".strip()
    yield from _about_the_whole(season)


def _further_case(flawed: FlawedFile, first: FlawedFile) -> str:
    """Return the file name of a further case of a flaw, with its detail where that is needed.

    `first` is the case that was given in full.
    """
    name = PurePath(flawed.file).name
    is_told_apart = flawed.flaw in _NAMED_WITH_THE_DETAIL or flawed.file == first.file
    return f"{name} ({quoted(flawed.detail)})" if is_told_apart and flawed.detail else name


def _about_the_whole(season: Season) -> Iterator[str]:
    """Yield warnings if a season mixes different games, or has names that may be one player."""
    if len(season.kinds) > 1:
        advice = tr("To count only one, add --game {game}.", game=season.kinds[0])
        yield f"{season_mix(season)} {advice}"
    if season.similar_names:
        yield tr(
            "{players} are counted apart. If they are one player, use one spelling.",
            players="; ".join(map(listed, season.similar_names)),
        )


def season_mix(season: Season) -> str:
    """Return the sentence that lists the different games, such as Origins, that a season mixes."""
    return tr("This season mixes {games}.", games=listed(map(str.capitalize, season.kinds)))


def season_outcome(season: Season) -> str:
    """Return the sentence on who leads the season, or that there are no games."""
    if not season.rows:
        return tr("There are no games to count. To start one, run kdscore phone or kdscore enter.")
    leaders = [row.name for row in season.rows if row.rank == 1]
    values = {"players": listed(leaders), "games": counted(season.games, "game")}
    return tr_count(
        "{players} leads after {games}.", "{players} lead after {games}.", len(leaders), **values
    )


def season_record(row: SeasonRow) -> str:
    """Return a player's wins as a phrase, such as `3 of 7 games won`."""
    return tr_count(
        "{wins} of {count} game won", "{wins} of {count} games won", row.games, wins=row.wins
    )


def season_points(row: SeasonRow) -> str:
    """Return a phrase with a player's average and best scores."""
    return tr("Average {average}, best {best}", average=decimal(row.average), best=row.best)


def game_date(game: PlayedGame) -> str:
    """Return a game's day, or else its date as written, or else "No date"."""
    return str(game.day or game.date or tr("No date"))


def game_in_short(game: PlayedGame) -> str:
    """Return a game's date and everyone's points, in the order of the seats."""
    scores = [f"{each.name} {each.points}" for each in game.appearances if game.is_finished]
    return ", ".join([game_date(game), *scores])


def game_outcome(game: PlayedGame) -> str:
    """Return a few words for a list of games: the winners and their points.

    For a game that is unfinished, or whose winner is open, the words say so instead.
    """
    if not game.is_finished:
        return _how_far(game)
    if game.winner_is_open:
        players = listed(each.name for each in game.appearances)
        return tr("Winner not settled: {players}", players=players)
    return f"{listed(each.name for each in game.winners)}, {points(game.winners[0].points)}"


def _how_far(game: PlayedGame) -> str:
    """Return words on how far each player of an unfinished game is, and when it was begun."""
    seats = []
    for seat, count in zip(game.appearances, game.squares_so_far, strict=True):
        if count is None:
            seats.append(tr("{player} done", player=seat.name))
        elif count:
            seats.append(f"{seat.name} {squares(count)}")
        else:
            seats.append(tr("{player} to come", player=seat.name))
    day, _, time = game.begun_at.partition(" ")
    if day != str(game.day):
        return tr("Unfinished: {players}", players=", ".join(seats))
    return tr("Unfinished, begun at {time}: {players}", time=time[:5], players=", ".join(seats))


def game_scores(game: PlayedGame) -> str:
    """Return everyone's name and points, the winner first, or how far an unfinished game is."""
    if not game.is_finished:
        return game_outcome(game)
    ranked = sorted(game.appearances, key=lambda each: each.rank)
    return ", ".join(f"{each.name} {each.points}" for each in ranked)


def season_dates(season: Season) -> str:
    """Return the span of days of the games that count, or "" if none has a date."""
    return span_of([game.day for game in season.counted if game.day])


def span_of(days: Sequence[date]) -> str:
    """Return `first to last` for these days, or the one day if all are equal, or "" for none."""
    if not days:
        return ""
    if min(days) == max(days):
        return str(days[0])
    return tr("{first} to {last}", first=min(days), last=max(days))


def dynasty_warnings(dynasty: Dynasty) -> Iterator[str]:
    """Yield a warning for each player who missed a game, and each game that is not settled."""
    games = []
    for number, result in enumerate(dynasty.games, 1):
        files = ", ".join(result.game.files)
        games.append(f"{number} ({files})")
    for row in dynasty.rows:
        missed = [index for index, score in enumerate(row.scores) if score is None]
        if len(missed) > 5:
            yield tr(
                "{player} is missing from {count} of the {most} games, and scores nothing there.",
                player=row.name,
                count=len(missed),
                most=len(games),
            )
        elif missed:
            yield tr_count(
                "{player} is missing from game {games}, and scores nothing there.",
                "{player} is missing from games {games}, and scores nothing there.",
                len(missed),
                player=row.name,
                games=games[missed[0]] if len(missed) == 1 else listed(n + 1 for n in missed),
            )
    for game, result in zip(games, dynasty.games, strict=True):
        codes = ", ".join(dict.fromkeys(problem.code for problem in result.open_problems))
        if result.has_open_error:
            yield tr(
                "The totals count game {game}, which is illegal ({codes}). Run kdscore score "
                "on it.",
                game=game,
                codes=codes,
            )
        elif result.provisional and not codes:
            yield tr(
                "The totals count game {game}, which has an open question. Run kdscore score "
                "on it.",
                game=game,
            )
        elif result.provisional:
            yield tr(
                "The totals count game {game}, which is in doubt ({codes}). Run kdscore "
                "score on it.",
                game=game,
                codes=codes,
            )


def dynasty_outcome(dynasty: Dynasty) -> str:
    """Return the sentence on who wins the dynasty, or on who leads while the winner is open."""
    if dynasty.winner_is_open:
        return tr_count(
            "{players} leads the dynasty, but its winner is not settled. It depends on the "
            "open questions of the games above.",
            "{players} lead the dynasty, but its winner is not settled. It depends on the "
            "open questions of the games above.",
            len(dynasty.leaders),
            players=listed(dynasty.leaders),
        )
    return tr_count(
        "{players} wins the dynasty with {points}.",
        "{players} share the dynasty with {points} each.",
        len(dynasty.winners),
        players=listed(dynasty.winners),
        points=points(max(row.total for row in dynasty.rows)),
    )


def unclear_dates_warning(dates: Sequence[str]) -> str:
    """Return the warning that the games with these unclear dates count in no year."""
    return tr(
        "Games whose date is not one clear day, such as {text}: {count}. They count, but in no "
        "year until they get a date like 2026-12-24.",
        text=quoted(max(dates)),
        count=len(dates),
    )
