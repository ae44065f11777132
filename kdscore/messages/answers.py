"""The sentences of the `place` and `best` commands, which are not translated."""

from collections.abc import Iterator

from kdscore.editions.rules import Rules
from kdscore.messages.problems import in_words
from kdscore.messages.results import domino_name
from kdscore.model.text import join_with_and, join_with_or, plural, pluralise
from kdscore.referee.answers import BestComparison, PlacementOptions
from kdscore.referee.result import GameResult


def placement_verdict(options: PlacementOptions, rules: Rules) -> tuple[str, str]:
    """Return a sentence on whether the domino must be placed, and one with the scores or reason."""
    standing = options.standing
    domino = domino_name(options.domino)
    if options.placements:
        places = pluralise(len(options.placements), "legal place")
        best = options.placements[0]
        return (
            f"{standing.name} must place {domino}: it has {places}.",
            f"The score is {standing.score.total} now, and at best {best.score} afterwards.",
        )
    verdict = f"{standing.name}'s {domino} must be discarded."
    frame = f"{rules.size}×{rules.size}"
    if not options.has_gap:
        return verdict, f"There is no gap of two squares left in the {frame} frame."
    terrains = join_with_or(dict.fromkeys(half.terrain for half in options.domino.halves))
    return verdict, (
        f"In no gap of the {frame} frame would one of its halves touch the "
        f"{rules.game.nouns.castle} or its own terrain ({terrains})."
    )


def placement_warnings(options: PlacementOptions) -> list[str]:
    """Return a warning if every copy of the domino is laid already, so that it may be mistyped."""
    if not options.is_on_the_table:
        return []
    return [
        f"{domino_name(options.domino)} is already on the table, and the box has no more like it."
    ]


def best_headline(comparison: BestComparison) -> str:
    """Return the line that compares a player's points with the best that the dominoes allowed."""
    best = comparison.best
    if not best:
        return comparison.name
    reach = f"found {best.points}, at most {best.upper_bound}"
    if not comparison.played:
        figures = pluralise(best.points, "point") if best.proven else reach
        return f"The best kingdom: {figures}"
    points = comparison.played.territory_points()
    figures = f"{points} of a possible {best.points}" if best.proven else f"{points}; {reach}"
    return f"{comparison.name}: {figures}"


def best_remark(comparison: BestComparison, rules: Rules) -> str:
    """Return why there is no best kingdom, or why the played kingdom may beat it, or else ""."""
    standing = comparison.standing
    if not standing:
        return ""
    name = standing.name
    count = len(comparison.dominoes)
    if comparison.best and standing.verdict.legal:
        return ""
    if comparison.best:
        return f"{name}'s kingdom is not legal, so its points may be out of any legal one's reach."
    if standing.score.by_hand:
        return f"{name}'s score was counted by hand, so there are no dominoes to work with."
    if count > rules.dominoes_each:
        obstacle = f"{name} has {count} dominoes, which is more than a player gets"
    else:
        problem = in_words(standing.verdict.problems[-1], rules)
        obstacle = f"There is no telling which dominoes were used. {problem.message}"
    return f"{obstacle}. Run kdscore score for details."


BEST_UNPROVEN = "The search stopped before it had a proof. --seconds gives it longer."


def best_footnotes(rules: Rules, result: GameResult | None) -> Iterator[str]:
    """Yield sentences on what the figures of the `best` command leave out."""
    others = " and all other points" if rules.scorers else ""
    printed = " as printed" if rules.scorers or rules.game.pieces else ""
    yield f"These are {rules.game.nouns.territory} points{printed}: bonuses{others} are left out."
    kingdoms = [standing.kingdom for standing in result.players] if result else []
    pieces = [piece for kingdom in kingdoms for piece in kingdom.pieces]
    if pieces:
        crowns = plural(rules.game.nouns.crown).capitalize()
        names = {plural(piece.name) if piece.covers_a_crown else "pieces" for piece in pieces}
        yield f"{crowns} count as printed, without the {join_with_and(sorted(names))}."
    if result and result.game.draft is None:
        yield (
            "A grid does not show its discards, so they are not used. Nor does it show its "
            "seams: another way to divide it may give other dominoes."
        )
