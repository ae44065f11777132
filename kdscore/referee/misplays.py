"""The search for the dominoes that were misplaced, given that all kingdoms share one box.

A cut's `stranded` squares here are all that must come off: those outside the frame, those that
the table has named, and whatever is then not connected.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product

from kdscore.editions.rules import Rules
from kdscore.model.box import Hand
from kdscore.model.geometry import Area, Cell, Frame
from kdscore.model.kingdom import Kingdom
from kdscore.referee import shape
from kdscore.referee.legality import KingdomCheck
from kdscore.referee.sharing import HandIndex, share
from kdscore.referee.tilings import StepBudget, Tiling, coverings, tilings

Cuts = dict[Area, dict[Hand, Tiling]]
"""A kingdom's cuts by the squares that come off, and then by their hands."""

_STEPS_FOR_A_KINGDOM = 5  # the cost of building and preparing a kingdom, or of scoring one


def fewest_misplaced(
    checks: Sequence[KingdomCheck],
    rules: Rules,
    budget: StepBudget,
    *,
    suspects: Collection[int],
    shared: bool,
) -> Iterator[dict[int, Tiling]]:
    """Yield every way to take the fewest squares off in the game, for each place of the frames.

    Each way is a cut for each kingdom, by index. Only the `suspects` may have other cuts than those
    of their checks. With `shared`, one box must supply all the kingdoms, and the caller must know
    that it can.
    """
    box = rules.box
    # Kingdoms that are not suspects have the same hands in every try, so they are indexed once.
    others = {}
    if shared:
        others = {i: check.hands for i, check in enumerate(checks) if i not in suspects}
    indexes = {i: HandIndex(hands, box) for i, hands in others.items()}

    @cache
    def cuts(index: int, outside: Area, most: int) -> Cuts:
        """Return a kingdom's cuts that take off `outside`, and at most `most` squares in all."""
        return _cuts(checks[index], rules, outside, most, budget)

    @cache
    def own_fewest(index: int, outside: Area) -> int:
        """Return the fewest squares that must come off one kingdom, with `outside` among them.

        The check's own figure is only a start, because without the box it may come from a search
        that stopped early.
        """
        tiling = checks[index].tiling
        most = (tiling.stranded if tiling else outside).bit_count()
        while not cuts(index, outside, most):
            most += 1
        return min(area.bit_count() for area in cuts(index, outside, most))

    def deal(choice: dict[int, dict[Hand, Tiling]]) -> dict[int, Tiling] | None:
        """Choose one of these cuts for each suspect so that the box suffices, or return None."""
        options = others | choice
        in_box = [i for i in options if shared and checks[i].hands]
        dealt = share([indexes.get(i) or HandIndex(options[i], box) for i in in_box], budget)
        if dealt is None:
            return None
        chosen = {i: next(iter(options[i].values())) for i in choice}
        for position, hand in dealt.items():
            index = in_box[position]
            chosen[index] = options[index][hand]
        return chosen

    for areas in product(*(_outside_each_frame(checks[i].kingdom, rules.size) for i in suspects)):
        outside = dict(zip(suspects, areas, strict=True))
        fewest = {i: own_fewest(i, outside[i]) for i in suspects}
        more = 0
        is_found = False
        while not is_found:
            allowed = {i: cuts(i, outside[i], fewest[i] + more) for i in suspects}
            for choice in _choices(allowed, sum(fewest.values()) + more, budget):
                if (chosen := deal(choice)) is not None:
                    is_found = True
                    budget.spend(_STEPS_FOR_A_KINGDOM * len(checks))
                    yield chosen
            more += 2  # one domino


def cuts_without(
    check: KingdomCheck, cells: Collection[Cell], rules: Rules, budget: StepBudget
) -> dict[Hand, Tiling]:
    """Return, by hand, the cuts in which these cells are whole dominoes and the rest is legal."""
    kingdom = check.kingdom
    if not kingdom.without(cells).extent.fits(rules.size):
        return {}
    area = kingdom.area(cells)
    return _cuts(check, rules, area, len(cells), budget).get(area, {})


def _outside_each_frame(kingdom: Kingdom, size: int) -> list[Area]:
    """Return, for each place of the frame, the area of the squares that it leaves out.

    A kingdom that fits has one place. A place does not count if the frame reaches past the kingdom
    on one side while it cuts squares off on the other.
    """
    assert kingdom.castle
    extent = kingdom.extent
    largest = min(extent.height, size), min(extent.width, size)
    areas = []
    for frame in Frame.around([kingdom.castle]).enclosures(size):
        held = frame.within(extent)
        if (held.height, held.width) == largest:
            areas.append(kingdom.area(shape.outside(held, kingdom)))
    return list(dict.fromkeys(areas))


def _cuts(check: KingdomCheck, rules: Rules, going: Area, most: int, budget: StepBudget) -> Cuts:
    """Return the cuts that take off at most `most` squares, including every domino on `going`."""
    if not most and check.hands and check.is_legal:
        return {0: check.hands}
    kingdom = check.kingdom
    box = rules.box if check.hands else None
    found: Cuts = {}
    for gone, ways in coverings(kingdom, box, going, most, budget).items():
        budget.spend(_STEPS_FOR_A_KINGDOM)
        left = kingdom.without(kingdom.cells(gone))
        for rest in tilings(left, box, most_stranded=most - gone.bit_count(), budget=budget):
            budget.spend(len(ways) // 16)
            area = gone | rest.stranded
            for way in ways:
                hand = way.hand + rest.hand
                if not box or box.holds(hand):
                    cut = Tiling((*rest.dominoes, *way.dominoes), hand, area)
                    found.setdefault(area, {})[hand] = cut
    return found


def _choices(
    cuts: dict[int, Cuts], total: int, budget: StepBudget
) -> Iterator[dict[int, dict[Hand, Tiling]]]:
    """Yield every way to take off exactly `total` squares, as each kingdom's cuts that do so."""
    for areas in product(*map(sorted, cuts.values())):
        budget.spend(1)
        if sum(area.bit_count() for area in areas) == total:
            yield {index: cuts[index][area] for index, area in zip(cuts, areas, strict=True)}
