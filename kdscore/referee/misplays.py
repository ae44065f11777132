"""Which dominoes of the illegal kingdoms were misplaced, given that all share one box."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product

from kdscore.editions.rules import Rules
from kdscore.model.box import Hand
from kdscore.model.geometry import Area
from kdscore.model.player import Player
from kdscore.referee.legality import KingdomCheck
from kdscore.referee.scoring import awards_held, score_player
from kdscore.referee.sharing import HandIndex, share
from kdscore.referee.tilings import StepBudget, Tiling, tilings

Cuts = dict[Area, dict[Hand, Tiling]]
"""A kingdom's cuts by the squares that they strand, and then by their hands."""


def least_stranded(
    players: Sequence[Player],
    checks: Sequence[KingdomCheck],
    rules: Rules,
    budget: StepBudget,
    *,
    suspects: Mapping[int, int],
    shared: bool,
) -> dict[int, Tiling]:
    """The cuts that strand the fewest squares in all and, among those, cost the fewest points.

    `suspects` are the kingdoms that may strand some, by index, each with its own fewest. With
    `shared`, the box must hold all the kingdoms, and the caller knows that it can.
    """
    box = rules.box
    # Those who strand nothing have the same hands in every try, so they are indexed once.
    others = {}
    if shared:
        others = {i: check.hands for i, check in enumerate(checks) if i not in suspects}
    indexes = {i: HandIndex(hands, box) for i, hands in others.items()}

    @cache
    def left(index: int, stranded: Area) -> Player:
        return players[index].without(players[index].kingdom.cells(stranded))

    @cache
    def total(index: int, stranded: Area, held: frozenset[str]) -> int:
        return score_player(left(index, stranded), held, rules).total

    def points(choice: dict[int, Area]) -> int:
        """What the suspects keep. An award depends on what is left of every kingdom."""
        held = awards_held([left(i, choice.get(i, 0)) for i in range(len(players))], rules)
        return sum(total(index, area, held[index]) for index, area in choice.items())

    def deal(choice: dict[int, Area], cuts: dict[int, Cuts]) -> dict[int, Tiling] | None:
        """A cut for each kingdom that strands just these squares, if the box allows them all."""
        options = others | {i: cuts[i][area] for i, area in choice.items()}
        in_box = [i for i in options if shared and checks[i].hands]
        dealt = share([indexes.get(i) or HandIndex(options[i], box) for i in in_box], budget)
        if dealt is None:
            return None
        chosen = {i: next(iter(options[i].values())) for i in choice}
        for position, hand in dealt.items():
            index = in_box[position]
            chosen[index] = options[index][hand]
        return chosen

    fewest = dict(suspects)
    more = 0
    while True:
        cuts = {i: _cuts(checks[i], rules, own + more, budget) for i, own in fewest.items()}
        if not more:
            fewest = {i: _fewest(checks[i], cuts[i], own) for i, own in fewest.items()}
        choices = _choices(cuts, sum(fewest.values()) + more, budget)
        for choice in sorted(choices, key=points, reverse=True):
            chosen = deal(choice, cuts)
            if chosen is not None:
                return chosen
        more += 2  # one domino


def _cuts(check: KingdomCheck, rules: Rules, most: int, budget: StepBudget) -> Cuts:
    found: Cuts = {}
    box = rules.box if check.hands else None
    for tiling in tilings(check.kingdom, box, most_stranded=most, budget=budget):
        alike = found.setdefault(tiling.stranded, {})
        alike[tiling.hand] = tiling
    return found


def _fewest(check: KingdomCheck, cuts: Cuts, so_far: int) -> int:
    """Without the box, the figure so far may come from a search that stopped early."""
    if check.hands:
        return so_far
    return min((area.bit_count() for area in cuts), default=so_far)


def _choices(cuts: dict[int, Cuts], total: int, budget: StepBudget) -> Iterator[dict[int, Area]]:
    """Every way to strand just this many squares."""
    for areas in product(*map(sorted, cuts.values())):
        budget.spend(1)
        if sum(area.bit_count() for area in areas) == total:
            yield dict(zip(cuts, areas, strict=True))
