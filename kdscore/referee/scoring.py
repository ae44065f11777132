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
    """Return the names of the awards that each player holds, in the order of the players."""
    holders = {award.name: holder(award, players) for award in rules.awards}
    return [frozenset(name for name in holders if holders[name] is each) for each in players]


def score_player(player: Contestant, held: frozenset[str], rules: Rules) -> Score:
    """Score one player, who holds the awards that are named in `held`."""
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
    """Return the player's head start as one source of points, or no source if there is none."""
    if not player.head_start:
        return ()
    title = tr_later("Head start")
    return (PointSource("head-start", title, (LineItem(title, player.head_start),)),)


def leaders(award: Award, players: Sequence[Contestant]) -> list[Contestant]:
    """Return the players with the most of what the award is for, or none if nobody has any."""
    most = max(map(award.measure, players), default=0)
    return [player for player in players if most and award.measure(player) == most]


def contenders(award: Award, players: Sequence[Contestant]) -> list[Contestant]:
    """Return the players who may hold an award: its leaders, then those with a score by hand."""
    found = leaders(award, players)
    by_hand = [each for each in players if each.points_by_hand is not None and each not in found]
    return found + by_hand


def holder(award: Award, players: Sequence[Contestant]) -> Contestant | None:
    """Return the only contender for an award, or else the only one who claims it, or else None."""
    found = contenders(award, players)
    if len(found) > 1:
        found = [player for player in found if award.name in player.claims]
    return found[0] if len(found) == 1 else None


def _bonuses(kingdom: Kingdom, rules: Rules) -> list[PointSource]:
    """Return the points of each bonus and quest in play.

    The frame lies wherever it scores best, in one position for all bonuses.
    """
    frame = _best_frame(kingdom, rules)
    sources = []
    for bonus in rules.bonuses:
        item = _bonus_item(bonus, kingdom, frame)
        sources.append(PointSource(bonus.name, bonus.title, (item,)))
    return sources


def _best_frame(kingdom: Kingdom, rules: Rules) -> Frame | None:
    """Return the position of the frame in which the bonuses give the most points.

    Return None if no bonus is in play, or the kingdom is too large or lacks its one castle.
    """
    if not rules.bonuses or not kingdom.castle:
        return None

    def total_in(frame: Frame) -> int:
        return sum(bonus.points(kingdom, frame) for bonus in rules.bonuses)

    return max(kingdom.extent.enclosures(rules.size), key=total_in, default=None)


def _bonus_item(bonus: Bonus, kingdom: Kingdom, frame: Frame | None) -> LineItem:
    """Return the sum that a bonus earns in this frame, which is 0 if the frame is None."""
    if not frame:
        return LineItem(bonus.title)
    points = bonus.points(kingdom, frame)
    if not points or not bonus.cells:
        return LineItem(bonus.title, points)
    return LineItem(bonus.title, points, cells=tuple(bonus.cells(kingdom, frame)))


def owed_to_the_frame(scored: Score, rules: Rules) -> list[str]:
    """Return the titles of the bonuses that would earn less in a frame tight around the squares."""
    kingdom = scored.kingdom
    points = scored.bonuses
    titles = []
    for bonus in rules.bonuses:
        earned = points.get(bonus.name)
        if earned and earned > bonus.points(kingdom, kingdom.extent):
            titles.append(bonus.title)
    return titles
