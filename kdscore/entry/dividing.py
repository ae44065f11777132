"""Photos from the gallery, divided into games by their times and the number of players."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import groupby, pairwise
from math import ceil

from kdscore.formats.contents import GameFile
from kdscore.formats.dates import read_date
from kdscore.model.player import Player

_SHORTEST_GAME = timedelta(minutes=8)
_PAST_MIDNIGHT = timedelta(hours=6)


def time_of(kingdom: Player) -> datetime:
    """One that was taken on the page comes after all those from the gallery."""
    return kingdom.taken or datetime.max


def from_the_gallery(contents: GameFile) -> list[Player]:
    """The waiting kingdoms whose game is not known yet, in the order of their times."""
    return [each for each in contents.unclaimed if each.taken]


def likely_cuts(contents: GameFile) -> list[int]:
    """Which of those kingdoms start another game, by index."""
    times = [time_of(each) for each in from_the_gallery(contents)]
    gaps = [n for n in range(1, len(times)) if times[n] - times[n - 1] >= _SHORTEST_GAME]
    cuts = []
    for start, end in pairwise([0, *gaps, len(times)]):
        if start:
            cuts.append(start)
        cuts += [start + cut for cut in _by_number(times[start:end], len(contents.players))]
    return cuts


def _by_number(times: Sequence[datetime], players: int) -> list[int]:
    """One kingdom too many is likelier a retake or a guest. One photo shows only one game."""
    players = max(players, 2)
    if len(times) <= players + 1:
        return []
    games = ceil(len(times) / players)
    size = ceil(len(times) / games)
    cuts = []
    start = 0
    end = 0
    for _, of_one_photo in groupby(times):
        if end - start >= size:
            cuts.append(end)
            start = end
        end += len(list(of_one_photo))
    return cuts


def divided(contents: GameFile, cuts: Sequence[int]) -> list[list[Player]]:
    kingdoms = from_the_gallery(contents)
    return [kingdoms[start:end] for start, end in pairwise([0, *cuts, len(kingdoms)])]


def day_of(kingdoms: Sequence[Player]) -> date:
    return time_of(kingdoms[0]).date()


def is_of_its_day(contents: GameFile, taken: datetime) -> bool:
    day = read_date(contents.date) or date.today()
    since_it_began = taken - datetime.combine(day, time.min)
    return timedelta(0) <= since_it_began < timedelta(days=1) + _PAST_MIDNIGHT


def needs_dividing(contents: GameFile) -> bool:
    """Whether the photos look like several games, or like a game of another day."""
    kingdoms = from_the_gallery(contents)
    if not kingdoms:
        return False
    return bool(likely_cuts(contents)) or not is_of_its_day(contents, time_of(kingdoms[0]))


def likely_of_one_game(contents: GameFile, taken: datetime) -> list[Player]:
    """The kingdoms that a photo of this time may share its box with."""
    near = [p for p in from_the_gallery(contents) if abs(time_of(p) - taken) < _SHORTEST_GAME]
    if is_of_its_day(contents, taken):
        near += [p for p in contents.kingdoms if not p.taken]
    found = [each for each in near if not each.is_waiting]
    return found if len(found) < contents.options.rules().most_players else []


def part_that_stays(contents: GameFile, parts: Sequence[Sequence[Player]]) -> Sequence[Player]:
    """The last part, if it can be the rest of a game that has kingdoms already."""
    free_seats = sum(each.has_a_free_seat for each in contents.players)
    has_begun = not all(each.is_waiting for each in contents.players)
    last = parts[-1]
    fits = len(last) <= free_seats and is_of_its_day(contents, time_of(last[0]))
    return last if has_begun and fits else ()
