"""The warnings and the verdict of a season, in words."""

import re
from collections import Counter
from collections.abc import Iterator

from kdscore.model.season import Flaw, Played, Season, SeasonRow
from kdscore.model.text import join_with_and, pluralise

_MOST_NAMED = 10


_FLAWS = {
    Flaw.UNREADABLE: "{file} is left out, because it cannot be read. {detail}",
    Flaw.REPEATED: "{file} was given twice, and counts once.",
    Flaw.HALF_ENTERED: (
        "{file} is left out, because it is half entered. To go on: kdscore enter {file}"
    ),
    Flaw.UNDATED: (
        "{file} is left out, because '{detail}' is not one clear day. Write it like 2026-12-24."
    ),
    Flaw.COPY: "{file} is left out, because it is the same game as {detail}.",
    Flaw.ALONE: "{file} is left out, because it has only one player.",
    Flaw.BAD_PLAY: "{file} is left out. {detail}",
    Flaw.UNREAD_TEXT: (
        "{file} has text that is no name, row or setting, and does not count: '{detail}'."
    ),
    Flaw.WINNER_DISAGREES: "{file} names '{detail}' as the winner, but the points say otherwise.",
    Flaw.UNCLEAR_YEAR: (
        "{file} has the date '{detail}', whose year is unclear. Write it like 2026-12-24."
    ),
}


def season_warnings(season: Season) -> Iterator[str]:
    """Each game that was left out, those in doubt, and names that may be one person's."""
    said: Counter[tuple[str, Flaw]] = Counter()  # a log may have thousands of one kind
    for file, flaw, detail in season.flawed:
        said[key := (re.sub(":[0-9]+$", "", file), flaw)] += 1
        if flaw is Flaw.UNDATED and not detail and said[key] <= _MOST_NAMED:
            yield f"{file} is left out, because it has no date. Write 'date: 2026-12-24'."
        elif flaw in _FLAWS and said[key] <= _MOST_NAMED:
            yield _FLAWS[flaw].format(file=file, detail=detail)
    for (file, _flaw), count in said.items():
        if count > _MOST_NAMED:
            yield f"{file} has {count - _MOST_NAMED} more like that."
    if len(season.kinds) > 1:
        games = join_with_and(kind.capitalize() for kind in season.kinds)
        yield f"This season mixes {games}. To count only one, add --game {season.kinds[0]}."
    if files := [each.file for each in season.flawed if each.flaw is Flaw.PROVISIONAL]:
        more = [f"{len(files) - _MOST_NAMED} more"] if len(files) > _MOST_NAMED else []
        named = join_with_and([*files[:_MOST_NAMED], *more])
        yield (
            f"Counted as entered, with a problem to settle: {named}. kdscore enter FILE settles it."
        )
    for one, other in season.similar_names:
        yield f"{one} and {other} are counted apart. If they are one player, use one spelling."


def season_outcome(season: Season) -> str:
    """Who leads."""
    if not season.rows:
        return "There are no games to count. To start one, run kdscore phone or kdscore enter."
    leaders = [row.name for row in season.rows if row.rank == 1]
    lead = "leads" if len(leaders) == 1 else "lead"
    return f"{join_with_and(leaders)} {lead} after {pluralise(season.games, 'game')}."


def season_record(row: SeasonRow) -> str:
    return f"{row.wins} of {pluralise(row.games, 'game')} won"


def season_points(row: SeasonRow) -> str:
    return f"Average {row.average:.1f}, best {row.best}"


def game_date(game: Played) -> str:
    return str(game.day or game.date or "No date")


def game_outcome(game: Played) -> str:
    """One game of a list, in a few words."""
    if not game.is_finished:
        return f"Unfinished: {join_with_and(each.name for each in game.appearances)}"
    winners = join_with_and(each.name for each in game.winners)
    return f"{winners}, {pluralise(game.winners[0].points, 'point')}"
