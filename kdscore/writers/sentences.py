"""The sums and the verdict in words, the same on the screen, on the score sheet and in JSON."""

from kdscore.model.bonuses import BONUSES
from kdscore.model.box import Domino
from kdscore.model.kingdom import Kingdom, Territory
from kdscore.model.problem import Fix
from kdscore.model.result import Result, Score
from kdscore.model.rules import DEFAULT_TIEBREAK, TIEBREAKS, VARIANTS, Rules
from kdscore.model.square import spell
from kdscore.model.words import counted, listed, where


def rules_in_play(rules: Rules) -> str:
    titles = [VARIANTS[name].title for name in rules.variants]
    titles += [BONUSES[name].title for name in rules.quests]
    if rules.tiebreak != DEFAULT_TIEBREAK:
        titles.append("first-edition ties")
    return ", ".join(dict.fromkeys(titles))


def totals(kingdom: Kingdom, rules: Rules) -> str:
    """The quickest way to compare a grid with the table."""
    dominoes, odd = divmod(kingdom.landscape.bit_count(), 2)
    giants = f", {counted(kingdom.giants, 'giant')}" if kingdom.giants else ""
    laid = f"{dominoes}{'.5' if odd else ''} of {rules.dominoes_each} dominoes"
    return f"{counted(kingdom.crowns, 'crown')}{giants}, {laid}"


def territory_sum(territory: Territory) -> str:
    crowns = counted(territory.crowns, "crown")
    return f"{territory.squares} {territory.terrain} × {crowns} = {territory.points}"


def bonus_sums(score: Score) -> list[str]:
    return [f"{BONUSES[name].title} = {points}" for name, points in score.bonuses.items()]


def addition(score: Score) -> str:
    """`20 + 6 + 10 = `, or nothing when there is nothing to add."""
    terms = [*(territory.points for territory in score.territories), *score.bonuses.values()]
    earned = [str(term) for term in terms if term]
    return f"{' + '.join(earned)} = " if len(earned) > 1 else ""


def named(domino: Domino) -> str:
    return f"{domino} ({domino.number})" if domino.number else str(domino)


def ordinal(rank: int) -> str:
    return f"{rank}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(rank, 'th') }"


def outcome(result: Result) -> str:
    """Who won, and what decided it."""
    first, *others = result.ranked
    best, points = first.score, counted(first.score.total, "point")
    if not others:
        return f"{first.name} scores {points}."
    rival, second = others[0].name, others[0].score
    largest = counted(best.largest_territory, "square")
    match result.decided_by:
        case "score":
            return (
                f"{first.name} wins with {points}, {best.total - second.total} more than {rival}."
            )
        case "largest-territory":
            return (
                f"{first.name} wins the tie at {points} with the largest territory: "
                f"{largest} against {rival}'s {second.largest_territory}."
            )
        case "crowns":
            return (
                f"{first.name} wins the tie at {points} with the most crowns: "
                f"{best.crowns} against {rival}'s {second.crowns}. "
                f"The largest territories are equal, at {largest}."
            )
    level = [points, f"a largest territory of {largest}"]
    if "crowns" in TIEBREAKS[result.game.rules.tiebreak]:
        level.append(counted(best.crowns, "crown"))
    return f"{listed(result.winners)} share the victory: each has {listed(level)}."


def legality(result: Result) -> str:
    if problems := result.all_problems:
        at_stake = any(p.likeliest_fix and p.likeliest_fix.changes_winner for p in problems)
        stakes = " The winner may change." if at_stake else ""
        return f"The result is provisional: {counted(len(problems), 'problem')} to settle.{stakes}"
    if len(result.players) == 1:
        return "The kingdom is legal."
    return f"Every kingdom is legal{', and all come from one box' if result.one_box else ''}."


def notes(result: Result) -> list[str]:
    """Each remark once, with the players that it is about."""
    names: dict[str, list[str]] = {}
    for standing in result.players:
        for remark in standing.remarks:
            names.setdefault(remark, []).append(standing.name)
    on_players = [f"Note on {listed(names[remark])}: {remark}" for remark in names]
    return on_players + [f"Note: {remark}" for remark in result.remarks]


def advice(fix: Fix, *, first: bool, with_winner: bool) -> str:
    (cell, square), *swapped = fix.changes.items()
    if swapped:
        change = f"{where(cell)} and {where(swapped[0][0])}: with the two swapped"
    else:
        change = f"{where(cell)}: with {spell(square) if square else 'a hole'} there"
    effect = "everything fits" if fix.clears_all else "this problem goes away"
    sentence = f"{'Check' if first else 'Or'} {fix.player}'s {change}, {effect}."
    if not (with_winner and fix.changes_winner):
        return sentence
    wins = "would win" if len(fix.winners) == 1 else "would share the victory"
    return f"{sentence} That changes the winner: {listed(fix.winners)} {wins}."
