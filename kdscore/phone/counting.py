"""A score as the steps in which a child counts it. Every figure comes from the referee."""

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


class StepKind(StrEnum):
    """The kinds of step in counting together, named after what the screen shows."""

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
    """One screen in counting a player's score: a territory, a bonus or the total."""

    shows: StepKind
    before: int  # the running total before this step
    cells: tuple[Cell, ...] = ()  # the cells that are lit on the board
    territory: Territory | None = None
    item: LineItem | None = None

    @property
    def points(self) -> int:
        """Return the points of this step's territory or bonus, or 0 if it has neither."""
        part = self.territory or self.item
        return part.points if part else 0

    @property
    def after(self) -> int:
        """Return the running total after this step's points are added."""
        return self.before + self.points

    @property
    def products(self) -> range:
        """Return the three numbers from which a child picks this step's points."""
        return _choices_around(self.points, f"{self.before} {self.sum}")

    @property
    def totals(self) -> range:
        """Return the three numbers from which a child picks the new running total.

        They always differ from `products`. If the same three came again, the child's last tap would
        seem to be lost.
        """
        totals = _choices_around(self.after, f"{self.before} + {self.sum}")
        if totals != self.products:
            return totals
        first = self.after - (totals.start == self.after)
        return range(first, first + _CHOICES)

    @property
    def sum(self) -> str:
        """Return this step's calculation as text, such as `5 × 4`, `3 + 2 × 3` or `11 ÷ 3`.

        Return "" for a step that has no calculation, such as a fixed bonus.
        """
        if self.shows is StepKind.NO_CROWN:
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
        """Return how many things, such as coins, earn one point. It is 1 except in a division."""
        return self.item.per if self.item else 1

    @property
    def rows(self) -> list[int]:
        """Return the length of each row in a picture of this step's sum as rows of things.

        For example, `5 × 4` is four rows of five. In a division, each full row is one point.
        """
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
        """Return the width and the height of the picture of `rows`, counted in things.

        The rows of a division stand upright, side by side.
        """
        longest = max(self.rows, default=0)
        number = len(self.rows)
        return (number, longest) if self.things_a_point > 1 else (longest, number)


def _choices_around(answer: int, seed: str) -> range:
    """Return three consecutive numbers that include the answer, for a child to choose from.

    The seed decides where the answer stands, so that it stays there when the page is reloaded.
    """
    first = max(answer - Random(seed).randrange(_CHOICES), 0)
    return range(first, first + _CHOICES)


def steps_of(score: Score, player: Player) -> list[CountingStep]:
    """Return the steps in which a player's score is counted.

    A child who counts gets a step for each sum, the easiest first, and then the total. Anyone else
    gets only the total.
    """
    multiplies = player.preferences.counting == MULTIPLIES
    sums = _sums(score, multiplies=multiplies) if player.counts_along else ()
    return [*sums, CountingStep(StepKind.TOTAL, score.total)]


def _sums(score: Score, *, multiplies: bool) -> Iterator[CountingStep]:
    """Yield the counting steps for a score's territories, the fewest points first, and bonuses.

    Territories without crowns share the first step. A child who `multiplies` gets one step for each
    bonus, and any other child gets a second step that shows the new total.
    """
    total = score.points_by_hand
    bare = [each for each in score.territories if not each.crowns and each.terrain.scores]
    if bare:
        yield CountingStep(StepKind.NO_CROWN, total, tuple(c for each in bare for c in each.cells))
    crowned = [each for each in score.territories if each.crowns]
    for territory in sorted(crowned, key=lambda each: (each.points, each.crowns)):
        yield CountingStep(StepKind.TERRITORY, total, territory.cells, territory)
        total += territory.points
    for item in score.items:
        yield CountingStep(StepKind.ITEM, total, item.cells, item=item)
        if not multiplies:  # a child who multiplies has found the new total in the step before
            yield CountingStep(StepKind.ITEM_ADDED, total, item.cells, item=item)
        total += item.points


class CrowningStep(NamedTuple):
    """One screen after everyone has counted: the totals, a tie-break or the winner."""

    shows: StepKind
    # The tied players who have been compared so far. This step counts for the last of them.
    compared: tuple[Standing, ...] = ()


def crowning_steps(result: GameResult, *, asks_about_a_tie: bool) -> Iterator[CrowningStep]:
    """Yield the steps that follow the counting: ordering the totals, any tie-break, the winner.

    With `asks_about_a_tie`, the tie-break is a question to the table. The winner's step is left out
    while the winner is open.
    """
    yield CrowningStep(StepKind.BARS)
    tied = [each for each in result.players if each in result.tied]
    if asks_about_a_tie:
        yield CrowningStep(StepKind.TIE)
    elif len(tied) > 1 and not any(each.score.by_hand for each in tied):
        yield from _one_by_one(StepKind.LARGEST, tied)
        largest = result.ranked[0].score.largest_territory
        still_tied = [each for each in tied if each.score.largest_territory == largest]
        if len(still_tied) > 1 and "crowns" in TIEBREAKS[result.game.rules.tiebreak]:
            yield from _one_by_one(StepKind.MOST_CROWNS, still_tied)
    if not result.winner_is_open:
        yield CrowningStep(StepKind.WINNER)


def _one_by_one(shows: StepKind, tied: list[Standing]) -> Iterator[CrowningStep]:
    """Yield a tie-break step for each tied player, which also holds the players before them."""
    for count in range(1, len(tied) + 1):
        yield CrowningStep(shows, tuple(tied[:count]))
