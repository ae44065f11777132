"""Reads dates in any usual spelling."""

import re
import warnings
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

_YEAR_FIRST = re.compile(r"\D*[0-9]{4}")
_WITH_DOTS = re.compile(r"\D*[0-9]{1,2}\. ?[0-9]{1,2}\. ?[0-9]{2}")


def can_be_a_games_day(day: date) -> bool:
    """Return whether a game could have been played on this day: from 2016 up to tomorrow.

    Kingdomino came out in 2016, and it may be tomorrow already where the game was played.
    """
    return date(2016, 1, 1) <= day <= date.today() + timedelta(days=1)


def has_an_unclear_year(text: str) -> bool:
    """Return whether a date's year could be its first number or its last, as in `26-12-04`.

    Only dates with hyphens are unclear. With dots or slashes, a two-digit year comes last.
    """
    numbers = re.match(r"\D*([0-9]{2})-[0-9]{1,2}-([0-9]{2})(?![0-9])", text)
    if not numbers:
        return False
    first, last = map(int, numbers.groups())
    return first != last and 1 <= first <= 31 and 1 <= last <= 31


def day_comes_first(text: str) -> bool | None:
    """Return whether a date has its day before its month, or None if the date does not show it.

    True for `13/03/2026`, false for `03/13/2026`, and None for `01/02/2026`.
    """
    numbers = re.match(r"\D*([0-9]{1,2})[-/ ]([0-9]{1,2})[-/ ][0-9]", text)
    if not numbers or has_an_unclear_year(text):
        return None
    first_is_a_day = int(numbers[1]) > 12
    second_is_a_day = int(numbers[2]) > 12
    return None if first_is_a_day == second_is_a_day else first_is_a_day


def read_date(
    text: str,
    *,
    may_be_partial: bool = False,
    day_first: bool | None = None,
    in_local_time: bool = False,
) -> date | None:
    """Return the day that a text names, or None if it names none or is ambiguous.

    `01/02/2026` is ambiguous unless `day_first` says whether the day comes before the month. With
    `may_be_partial`, a date such as `May 2026` gives its first day. With `in_local_time`, a time
    that has a UTC offset is converted to local time before its day is taken.
    """
    if re.fullmatch("[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}( [0-9:]{8})?", text):  # ISO dates are quick
        with suppress(ValueError):
            return datetime.fromisoformat(text).date()
    if not text:
        return None
    from dateutil.parser import parse  # imported late, since most runs do not need it

    if has_an_unclear_year(text):
        return None
    year_first = bool(_YEAR_FIRST.match(text))
    if year_first:
        day_firsts = [False]
    elif _WITH_DOTS.match(text):  # everybody who writes dots puts the day first
        day_firsts = [True]
    elif day_first is None:
        day_firsts = [True, False]
    else:
        day_firsts = [day_first]
    # dateutil would reverse the sign of an offset that follows GMT or UTC.
    text = re.sub(r"(?:GMT|UTC)(?=[-+][0-9])", "", text[:80])
    # The text is parsed with two defaults, so that an incomplete date gives two different days.
    defaults = (
        datetime(2000, 1, 1),
        datetime(2004, 1, 1) if may_be_partial else datetime(2004, 3, 2),
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # dateutil warns of unknown time zones
            moments = [
                parse(text, default=default, dayfirst=each, yearfirst=year_first)
                for each in day_firsts
                for default in defaults
            ]
        days = {(m.astimezone() if in_local_time and m.tzinfo else m).date() for m in moments}
    except (ValueError, OverflowError, OSError):
        return None
    return days.pop() if len(days) == 1 else None


@lru_cache(maxsize=10_000)
def possible_days(text: str) -> tuple[date, ...]:
    """Return each day that a text could name: two for 01/02/2026, and none for `Friday`."""
    days = {read_date(text, day_first=each) for each in (True, False)}
    return tuple(sorted(filter(None, days)))
