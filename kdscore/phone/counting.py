"""A score as the steps in which a child counts it. Every figure is the referee's."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from kdscore.editions.rules import TIEBREAKS
from kdscore.model.geometry import Cell
from kdscore.model.kingdom import Territory
from kdscore.model.score import LineItem, Score
from kdscore.referee.result import GameResult


class Shows(StrEnum):
    SQUARES = auto()
    CROWNS = auto()
    QUESTION = auto()
    ANSWER = auto()
    TOTAL = auto()
    # After everyone has counted
    POINTS = auto()
    LARGEST = auto()
    MOST_CROWNS = auto()
    WINNER = auto()


class CountingStep(NamedTuple):
    shows: Shows
    before: int  # the running total
    territory: Territory | None = None
    item: LineItem | None = None

    @property
    def cells(self) -> tuple[Cell, ...]:
        part = self.territory or self.item
        return part.cells if part else ()

    @property
    def points(self) -> int:
        part = self.territory or self.item
        return part.points if part else 0

    @property
    def total(self) -> int:
        """The running total as this step shows it."""
        return self.before + self.points if self.shows is Shows.ANSWER else self.before

    @property
    def sum(self) -> str:
        """`5 × 4`, `3 + 2 × 3` or `11 ÷ 3`. A plain bonus has none."""
        if self.territory:
            return f"{self.territory.squares} × {self.territory.crowns}"
        item = self.item
        if not item or not item.unit:
            return ""
        product = f"{item.number} ÷ {item.per}" if item.per > 1 else f"{item.number} × {item.each}"
        return f"{item.base} + {product}" if item.base else product

    @property
    def rows(self) -> list[int]:
        """The sum as rows of things, each row by its length."""
        if self.territory:
            return [self.territory.squares] * self.territory.crowns
        item = self.item
        if not item:
            return []
        if item.per > 1:  # a column is a point, and the rest earn nothing
            columns, rest = divmod(item.number, item.per)
            return [columns + 1] * rest + [columns] * (item.per - rest)
        tens, ones = divmod(item.base, 10)
        rows = [10] * tens
        if ones:
            rows.append(ones)
        if item.number:
            rows += [item.number] * item.each
        return rows


def steps_of(score: Score) -> list[CountingStep]:
    """The crowned territories, one without a crown, everything else, and the total."""
    total = score.points_by_hand
    steps = []
    crowned = [each for each in score.territories if each.crowns]
    bare = [each for each in score.territories if not each.crowns and each.terrain.scores]
    for territory in [*crowned, *bare[:1]]:
        for shows in Shows.SQUARES, Shows.CROWNS, Shows.QUESTION, Shows.ANSWER:
            steps.append(CountingStep(shows, total, territory))
        total += territory.points
    for item in score.items:
        for shows in Shows.QUESTION, Shows.ANSWER:
            steps.append(CountingStep(shows, total, item=item))
        total += item.points
    return [*steps, CountingStep(Shows.TOTAL, total)]


def last_steps(result: GameResult) -> Iterator[Shows]:
    """Everyone's points, whatever breaks a tie, and last the crown."""
    yield Shows.POINTS
    tied = result.tied
    if len(tied) > 1 and not any(each.score.by_hand for each in tied):
        yield Shows.LARGEST
        compares_crowns = "crowns" in TIEBREAKS[result.game.rules.tiebreak]
        if compares_crowns and result.decided_by != "largest-territory":
            yield Shows.MOST_CROWNS
    yield Shows.WINNER
