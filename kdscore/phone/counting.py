"""A score as the steps in which a child counts it. Every figure is the referee's."""

from collections.abc import Iterator
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

from kdscore.editions.rules import TIEBREAKS
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Territory
from kdscore.model.player import MULTIPLIES, Player
from kdscore.model.score import LineItem, Score
from kdscore.referee.result import GameResult, Standing

_CHOICES = 3


class Shows(StrEnum):
    NO_CROWN = auto()
    TERRITORY = auto()
    ITEM = auto()
    ITEM_ADDED = auto()
    TOTAL = auto()
    # After everyone has counted
    BARS = auto()
    LARGEST = auto()
    MOST_CROWNS = auto()
    TIE = auto()
    WINNER = auto()


class CountingStep(NamedTuple):
    shows: Shows
    before: int  # the running total
    cells: tuple[Cell, ...] = ()  # that are lit
    territory: Territory | None = None
    item: LineItem | None = None

    @property
    def points(self) -> int:
        part = self.territory or self.item
        return part.points if part else 0

    @property
    def after(self) -> int:
        return self.before + self.points

    @property
    def products(self) -> range:
        """The numerals among which a child finds the points."""
        return _around(self.points, f"{self.before} {self.sum}")

    @property
    def totals(self) -> range:
        """Never the same three again, or the last tap would seem to be lost."""
        totals = _around(self.after, f"{self.before} + {self.sum}")
        if totals != self.products:
            return totals
        first = self.after - (totals.start == self.after)
        return range(first, first + _CHOICES)

    @property
    def sum(self) -> str:
        """`5 × 4`, `3 + 2 × 3` or `11 ÷ 3`. A plain bonus has none."""
        if self.shows is Shows.NO_CROWN:
            return f"{len(self.cells)} × 0"
        if self.territory:
            return f"{self.territory.squares} × {self.territory.crowns}"
        item = self.item
        if not item or not item.unit:
            return ""
        product = f"{item.number} ÷ {item.per}" if item.per > 1 else f"{item.number} × {item.each}"
        return f"{item.base} + {product}" if item.base else product

    @property
    def things_a_point(self) -> int:
        """How many of its things, such as coins, earn one point."""
        return self.item.per if self.item else 1

    @property
    def rows(self) -> list[int]:
        """The sum as rows of things, each row by its length. In a division, a row is a point."""
        if self.territory:
            return [self.territory.squares] * self.territory.crowns
        item = self.item
        if not item:
            return []
        if item.per > 1:
            points, rest = divmod(item.number, item.per)
            return [item.per] * points + ([rest] if rest else [])
        tens, ones = divmod(item.base, 10)
        rows = [10] * tens
        if ones:
            rows.append(ones)
        if item.number:
            rows += [item.number] * item.each
        return rows

    @property
    def size_of_the_rows(self) -> tuple[int, int]:
        """Their width and height in things. Those of a division stand upright, side by side."""
        longest = max(self.rows, default=0)
        number = len(self.rows)
        return (number, longest) if self.things_a_point > 1 else (longest, number)


def _around(answer: int, seed: str) -> range:
    """Neighbouring numbers, with the answer in a place that stays the same through a reload."""
    first = max(answer - Random(seed).randrange(_CHOICES), 0)
    return range(first, first + _CHOICES)


def steps_of(score: Score, player: Player) -> list[CountingStep]:
    """A child has a step for each sum, the easiest first. Anyone else has only the total."""
    multiplies = player.preferences.counting == MULTIPLIES
    sums = _sums(score, multiplies=multiplies) if player.counts_along else ()
    return [*sums, CountingStep(Shows.TOTAL, score.total)]


def _sums(score: Score, *, multiplies: bool) -> Iterator[CountingStep]:
    total = score.points_by_hand
    bare = [each for each in score.territories if not each.crowns and each.terrain.scores]
    if bare:
        yield CountingStep(Shows.NO_CROWN, total, tuple(c for each in bare for c in each.cells))
    crowned = [each for each in score.territories if each.crowns]
    for territory in sorted(crowned, key=lambda each: (each.points, each.crowns)):
        yield CountingStep(Shows.TERRITORY, total, territory.cells, territory)
        total += territory.points
    for item in score.items:
        yield CountingStep(Shows.ITEM, total, item.cells, item=item)
        if not multiplies:  # one who does finds the new total in the step before
            yield CountingStep(Shows.ITEM_ADDED, total, item.cells, item=item)
        total += item.points


class LastStep(NamedTuple):
    shows: Shows
    compared: tuple[Standing, ...] = ()  # so far, in a tie; the last one is counted now


def last_steps(result: GameResult, *, asks_about_a_tie: bool) -> Iterator[LastStep]:
    """The totals in their order, whatever breaks a tie, and last the crown if there is a winner."""
    yield LastStep(Shows.BARS)
    tied = [each for each in result.players if each in result.tied]
    if asks_about_a_tie:
        yield LastStep(Shows.TIE)
    elif len(tied) > 1 and not any(each.score.by_hand for each in tied):
        yield from _one_by_one(Shows.LARGEST, tied)
        largest = result.ranked[0].score.largest_territory
        still_tied = [each for each in tied if each.score.largest_territory == largest]
        if len(still_tied) > 1 and "crowns" in TIEBREAKS[result.game.rules.tiebreak]:
            yield from _one_by_one(Shows.MOST_CROWNS, still_tied)
    if not result.winner_is_open:
        yield LastStep(Shows.WINNER)


def _one_by_one(shows: Shows, tied: list[Standing]) -> Iterator[LastStep]:
    for count in range(1, len(tied) + 1):
        yield LastStep(shows, tuple(tied[:count]))
