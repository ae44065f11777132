"""The warnings and the verdict of a season, in words."""

from collections.abc import Iterator

from kdscore.model.season import Flaw, Season
from kdscore.model.text import join_with_and, pluralise, quoted

_MOST_NAMED = 10


def season_warnings(season: Season) -> Iterator[str]:
    """Each file that was left out, the games in doubt, and names that may be one person's."""
    for file, flaw, detail in season.flawed:
        match flaw:
            case Flaw.UNREADABLE:
                yield f"{file} is left out, because it cannot be read. {detail}"
            case Flaw.REPEATED:
                yield f"{file} was given twice, and counts once."
            case Flaw.HALF_ENTERED:
                advice = f"To go on: kdscore enter {file}"
                yield f"{file} is left out, because it is half entered. {advice}"
            case Flaw.UNDATED:
                why = f"{quoted(detail)} is not one clear day" if detail else "it has no date"
                yield f"{file} is left out, because {why}. Write 'date: 2026-12-24'."
            case Flaw.COPY:
                yield f"{file} is left out, because it is the same game as {detail}."
            case Flaw.ALONE:
                yield f"{file} is left out, because it has only one player."
            case Flaw.UNREAD_TEXT:
                yield (
                    f"{file} has text that is no name, row or setting, and does not count: "
                    f"{quoted(detail)}."
                )
            case Flaw.UNCLEAR_YEAR:
                yield (
                    f"{file} has the date {quoted(detail)}, whose year is unclear. Write it like "
                    "2026-12-24."
                )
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
        return "There are no games to count. To start one, run kdscore enter."
    leaders = [row.name for row in season.rows if row.rank == 1]
    lead = "leads" if len(leaders) == 1 else "lead"
    return f"{join_with_and(leaders)} {lead} after {pluralise(season.games, 'game')}."
