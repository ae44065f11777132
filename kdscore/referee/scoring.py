"""The score of one kingdom."""

from kdscore.model.bonuses import BONUSES
from kdscore.model.kingdom import Kingdom
from kdscore.model.result import Score
from kdscore.model.rules import STANDARD, Rules


def score(kingdom: Kingdom, rules: Rules | None = None) -> Score:
    """Score a kingdom, legal or not: its territories, and any bonuses in play."""
    rules = rules or STANDARD
    if not rules.bonuses:
        return Score(kingdom, {}, kingdom.territory_points())
    bonuses = _bonuses(kingdom, rules)
    return Score(kingdom, bonuses, kingdom.territory_points() + sum(bonuses.values()))


def _bonuses(kingdom: Kingdom, rules: Rules) -> dict[str, int]:
    """The frame lies wherever it scores best, in one position for all bonuses."""
    frames = kingdom.extent.enclosures(rules.size) if kingdom.castle else []
    return max(
        ({name: BONUSES[name].points(kingdom, f) for name in rules.bonuses} for f in frames),
        key=lambda earned: sum(earned.values()),
        default=dict.fromkeys(rules.bonuses, 0),
    )


def owed_to_the_frame(scored: Score) -> list[str]:
    """The bonuses that a frame drawn tight around the squares would have denied."""
    kingdom = scored.kingdom
    return [
        name
        for name, points in scored.bonuses.items()
        if points and points > BONUSES[name].points(kingdom, kingdom.extent)
    ]
