"""The scores of a game's kingdoms."""

from collections.abc import Sequence

from kdscore.editions.rules import STANDARD, Rules
from kdscore.language import tr_later
from kdscore.model.contestant import Contestant
from kdscore.model.edition import Award, Bonus
from kdscore.model.geometry import Frame
from kdscore.model.kingdom import Kingdom
from kdscore.model.score import LineItem, PointSource, Score


def score(kingdom: Kingdom, rules: Rules | None = None) -> Score:
    """Score a kingdom on its own, legal or not: its territories, and all else in play."""
    rules = rules or STANDARD
    if not (rules.bonuses or rules.scorers):
        return Score(kingdom, (), kingdom.territory_points())
    return score_players([Contestant("", kingdom)], rules)[0]


def score_players(players: Sequence[Contestant], rules: Rules) -> list[Score]:
    """Score everybody together, because an award depends on the others."""
    held = awards_held(players, rules)
    return [score_player(player, own, rules) for player, own in zip(players, held, strict=True)]


def awards_held(players: Sequence[Contestant], rules: Rules) -> list[frozenset[str]]:
    holders = {award.name: holder(award, players) for award in rules.awards}
    return [frozenset(name for name in holders if holders[name] is each) for each in players]


def score_player(player: Contestant, held: frozenset[str], rules: Rules) -> Score:
    if player.points_by_hand is not None:
        total = player.points_by_hand + player.head_start
        return Score(player.kingdom, _head_start(player), total, by_hand=True)
    sources = []
    for scorer in rules.scorers:
        items = tuple(scorer.items(player, held))
        sources.append(PointSource(scorer.name, scorer.title, items))
    sources += _bonuses(player.kingdom, rules)
    sources += _head_start(player)
    total = player.kingdom.territory_points() + sum(source.points for source in sources)
    return Score(player.kingdom, tuple(sources), total)


def _head_start(player: Contestant) -> tuple[PointSource, ...]:
    if not player.head_start:
        return ()
    title = tr_later("Head start")
    return (PointSource("head-start", title, (LineItem(title, player.head_start),)),)


def leaders(award: Award, players: Sequence[Contestant]) -> list[Contestant]:
    """Those with the most of what the award is for. With none of it, nobody leads."""
    most = max(map(award.measure, players), default=0)
    return [player for player in players if most and award.measure(player) == most]


def contenders(award: Award, players: Sequence[Contestant]) -> list[Contestant]:
    """Those who may hold an award: its leaders, and then those with a score by hand."""
    found = leaders(award, players)
    by_hand = [each for each in players if each.points_by_hand is not None and each not in found]
    return found + by_hand


def holder(award: Award, players: Sequence[Contestant]) -> Contestant | None:
    """The sole contender, or else the only one who claims it."""
    found = contenders(award, players)
    if len(found) > 1:
        found = [player for player in found if award.name in player.claims]
    return found[0] if len(found) == 1 else None


def _bonuses(kingdom: Kingdom, rules: Rules) -> list[PointSource]:
    """The frame lies wherever it scores best, in one position for all bonuses."""
    frame = _best_frame(kingdom, rules)
    sources = []
    for bonus in rules.bonuses:
        item = _bonus_item(bonus, kingdom, frame)
        sources.append(PointSource(bonus.name, bonus.title, (item,)))
    return sources


def _best_frame(kingdom: Kingdom, rules: Rules) -> Frame | None:
    """None if no bonus can be earned: the kingdom is too large, or lacks its one castle."""
    if not rules.bonuses or not kingdom.castle:
        return None

    def total_in(frame: Frame) -> int:
        return sum(bonus.points(kingdom, frame) for bonus in rules.bonuses)

    return max(kingdom.extent.enclosures(rules.size), key=total_in, default=None)


def _bonus_item(bonus: Bonus, kingdom: Kingdom, frame: Frame | None) -> LineItem:
    if not frame:
        return LineItem(bonus.title)
    points = bonus.points(kingdom, frame)
    if not points or not bonus.cells:
        return LineItem(bonus.title, points)
    return LineItem(bonus.title, points, cells=tuple(bonus.cells(kingdom, frame)))


def owed_to_the_frame(scored: Score, rules: Rules) -> list[str]:
    """The titles of the bonuses that a frame drawn tight around the squares would have denied."""
    kingdom = scored.kingdom
    points = scored.bonuses
    titles = []
    for bonus in rules.bonuses:
        earned = points.get(bonus.name)
        if earned and earned > bonus.points(kingdom, kingdom.extent):
            titles.append(bonus.title)
    return titles
