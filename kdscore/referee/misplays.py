"""Which dominoes of the illegal kingdoms were misplaced, given that all share one box."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count, product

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
    hands = {i: check.hands for i, check in enumerate(checks) if shared and i not in suspects}
    indexes = {i: HandIndex(each, box) for i, each in hands.items()}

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

    for more in count(0, 2):
        cuts = {i: _cuts(checks[i], rules, own + more, budget) for i, own in suspects.items()}
        if not more:  # the caller's figures may come from a search that stopped early
            suspects = {
                i: min((a.bit_count() for a in cuts[i]), default=own)
                if not checks[i].hands
                else own
                for i, own in suspects.items()
            }
        choices = list(_choices(cuts, sum(suspects.values()) + more, budget))
        for choice in sorted(choices, key=points, reverse=True):
            options = hands | {i: cuts[i][area] for i, area in choice.items()}
            in_box = [i for i in options if shared and checks[i].hands]
            dealt = share([indexes.get(i) or HandIndex(options[i], box) for i in in_box], budget)
            if dealt is not None:
                own_choice = {i: next(iter(options[i].values())) for i in choice}
                return own_choice | {
                    in_box[n]: options[in_box[n]][hand] for n, hand in dealt.items()
                }
    raise AssertionError("count() never ends")


def _cuts(check: KingdomCheck, rules: Rules, most: int, budget: StepBudget) -> Cuts:
    found: Cuts = {}
    box = rules.box if check.hands else None
    for tiling in tilings(check.kingdom, box, most_stranded=most, budget=budget):
        found.setdefault(tiling.stranded, {})[tiling.hand] = tiling
    return found


def _choices(cuts: dict[int, Cuts], total: int, budget: StepBudget) -> Iterator[dict[int, Area]]:
    """Every way to strand just this many squares."""
    for areas in product(*map(sorted, cuts.values())):
        budget.spend(1)
        if sum(area.bit_count() for area in areas) == total:
            yield dict(zip(cuts, areas, strict=True))
