"""The scores of a game's kingdoms."""

from collections.abc import Sequence

from kdscore.editions.rules import STANDARD, Rules
from kdscore.language import tr_later
from kdscore.model.edition import Award
from kdscore.model.geometry import Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.player import Player
from kdscore.model.score import LineItem, PointSource, Score


def score(kingdom: Kingdom, rules: Rules | None = None) -> Score:
    """Score a kingdom on its own, legal or not: its territories, and all else in play."""
    rules = rules or STANDARD
    if not (rules.bonuses or rules.scorers):
        return Score(kingdom, (), kingdom.territory_points())
    return score_players([Player("", kingdom)], rules)[0]


def score_players(players: Sequence[Player], rules: Rules) -> list[Score]:
    """Score everybody together, because an award depends on the others."""
    held = awards_held(players, rules)
    return [score_player(*each, rules) for each in zip(players, held, strict=True)]


def awards_held(players: Sequence[Player], rules: Rules) -> list[frozenset[str]]:
    holders = {award.name: holder(award, players) for award in rules.awards}
    return [frozenset(name for name in holders if holders[name] is each) for each in players]


def score_player(player: Player, held: frozenset[str], rules: Rules) -> Score:
    if player.points_by_hand is not None:
        total = player.points_by_hand + player.head_start
        return Score(player.kingdom, _head_start(player), total, by_hand=True)
    sources = (
        *(PointSource(s.name, s.title, tuple(s.items(player, held))) for s in rules.scorers),
        *_bonuses(player.kingdom, rules),
        *_head_start(player),
    )
    total = player.kingdom.territory_points() + sum(source.points for source in sources)
    return Score(player.kingdom, sources, total)


def _head_start(player: Player) -> tuple[PointSource, ...]:
    if not player.head_start:
        return ()
    title = tr_later("Head start")
    return (PointSource("head-start", title, (LineItem(title, player.head_start),)),)


def leaders(award: Award, players: Sequence[Player]) -> list[Player]:
    """Those with the most of what the award is for. With none of it, nobody leads."""
    most = max(map(award.measure, players), default=0)
    return [player for player in players if most and award.measure(player) == most]


def holder(award: Award, players: Sequence[Player]) -> Player | None:
    """The sole leader, or else the only leader who claims it. A score by hand may hide a leader."""
    found = leaders(award, players)
    found += [each for each in players if each.points_by_hand is not None and each not in found]
    if len(found) > 1:
        found = [player for player in found if award.name in player.claims]
    return found[0] if len(found) == 1 else None


def _bonuses(kingdom: Kingdom, rules: Rules) -> list[PointSource]:
    """The frame lies wherever it scores best, in one position for all bonuses."""
    frames = kingdom.extent.enclosures(rules.size) if rules.bonuses and kingdom.castle else []

    def total_in(frame: Frame) -> int:
        return sum(bonus.points(kingdom, frame) for bonus in rules.bonuses)

    best = max(frames, key=total_in, default=None)
    sources = []
    for bonus in rules.bonuses:
        points = bonus.points(kingdom, best) if best else 0
        cells = tuple(bonus.cells(kingdom, best)) if best and points and bonus.cells else ()
        item = LineItem(bonus.title, points, cells=cells)
        sources.append(PointSource(bonus.name, bonus.title, (item,)))
    return sources


def owed_to_the_frame(scored: Score, rules: Rules) -> list[str]:
    """The titles of the bonuses that a frame drawn tight around the squares would have denied."""
    kingdom, earned = scored.kingdom, scored.bonuses
    return [
        bonus.title
        for bonus in rules.bonuses
        if earned.get(bonus.name) and earned[bonus.name] > bonus.points(kingdom, kingdom.extent)
    ]
